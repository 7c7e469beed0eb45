"""The integers that a function reads, and that may be read on entry whatever it goes on to do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.definitions import Definition
from itercomp.compiler.frontend.library import pure_name
from itercomp.compiler.frontend.pragmas import attributes
from itercomp.compiler.frontend.signatures import parameters_of
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import LOOPS, access, bare, is_assignment, variable_of

_MOST = 16
_PAGE = 4096  # or a multiple
_NEAR = 256  # bytes: a member that is further from another is too often on the next page
# Library functions that come back, or that throw only where memory runs out.
_RETURNS = re.compile(
    r"(__builtin_)?(malloc|calloc|free|mem(set|cpy|move|cmp)|strlen|expect|prefetch|assume_aligned"
    r"|size|empty|data|c?begin|c?end|min|max|clamp|abs|operator\[\])"
)
_UNEVALUATED = ("sizeof", "lambda", "generic", "struct", "union", "typedef")
_BEFORE_TYPE_OPERAND = re.compile(r"\b_*(typeof(_unqual)?|decltype)_*[\s(]*$")
_CHECKS_READS = re.compile("-fsanitize=.*(thread|memory|address)")
_BRANCHES = ("if", "while", "switch", "conditional")
_IN_ORDER = ("block", "declarations", "variable", "empty", "attributed", "return")


@dataclass(frozen=True, slots=True)
class _Path:
    """An object as it is spelt on entry, and the pointers that are followed to reach it."""

    spelling: str
    pointers: tuple[str, ...] = ()
    unchecked: str = ""  # `this` or a reference's address, which careless callers leave null
    offset: int | None = 0  # roughly, from the last pointer. A bit-field has none.

    def member(self, name: str, offset: int | None) -> "_Path":
        total = None if offset is None else (self.offset or 0) + offset
        return replace(self, spelling=f"{self.spelling}.{name}", offset=total)


def entry_integers(
    definition: Definition, callees: Sequence[Definition], unit: Unit, is_whole: bool
) -> dict[str, str]:
    """Each with a C test that must hold before it is read, or "". Parameters come first.

    `is_whole`: the tree lacks no statement of the function.
    """
    entry = _Entry(definition, unit)
    nodes = _evaluated(definition.body)
    used = {variable.identity for node in nodes if (variable := variable_of(node))}
    found = {
        node.name: ""
        for node in entry.parameters.values()
        if node.identity in used and not node.is_invalid and _is_integer(node.type)
    }
    # A read outside the function's lock, or past a struct that was cut short, would be reported.
    if not is_whole or any(map(_CHECKS_READS.match, unit.command.flags)):
        return dict(list(found.items())[:_MOST])
    entry.follow(definition.body)
    others = [node for each in callees for node in _evaluated(each.body) if _starts_at_global(node)]
    for node in (*nodes, *others):
        is_read = node.kind in ("name", "member") and access(node) == "read"
        if is_read and _is_integer(node.type) and (path := entry.path(node)):
            test = entry.test_before(path)
            if test is not None and path.spelling not in entry.changed:
                found.setdefault(path.spelling, test)
    return dict(list(found.items())[:_MOST])


def _is_integer(type_: CType) -> bool:
    return bool(type_.arithmetic and not type_.arithmetic.is_float and not type_.volatile)


def _evaluated(body: Node) -> list[Node]:
    """But for local classes, which have another `this`."""
    found, pending = [], [body]
    while pending:
        found.append(node := pending.pop())
        if node.kind == "lambda" or node.kind not in _UNEVALUATED:
            pending += reversed(node.children)
    return found


def _starts_at_global(node: Node) -> bool:
    while node.kind == "member" and node.operands:
        node = bare(node.operands[0])
    variable = variable_of(node)
    return bool(variable and variable.has_linkage)


class _Entry:
    def __init__(self, definition: Definition, unit: Unit) -> None:
        self._unit, self._definition = unit, definition
        self.parameters = {node.identity: node for node in parameters_of(definition) if node.name}
        self._followed: set[str] = set()  # the pointers that every call follows
        self._accessed: list[_Path] = []  # the members that it reaches through them
        self._may_have_stored = False  # to a pointer in memory
        written = [n for n in _evaluated(definition.body) if n.kind in ("name", "member")]
        written = [node for node in written if _may_write(node)]
        self._written = {variable.identity for node in written if (variable := variable_of(node))}
        self._aliases: dict[int, Node] = {}
        for statement in definition.body.children:
            for local in statement.children if statement.kind == "declarations" else ():
                is_fixed = local.is_reference or local.identity not in self._written
                if local.kind == "variable" and not local.storage and is_fixed and local.operands:
                    self._aliases[local.identity] = bare(local.operands[-1])
        # They may have no value yet.
        self.changed = {path.spelling for node in written if (path := self.path(node))}

    def test_before(self, path: _Path) -> str | None:
        """None if no test makes it safe to read.

        A struct may be cut short after the members that a call uses. Another member can then be
        read only on a page that one of those reaches.
        """
        if not self._followed.issuperset(path.pointers):
            return None
        if path in self._accessed:
            return ""
        if not path.pointers:
            return f"(unsigned long){path.unchecked} >= {_PAGE}" if path.unchecked else ""
        beside = [p for p in self._accessed if p.pointers == path.pointers and p.offset is not None]
        last = max(beside, key=lambda each: each.offset or 0, default=None)
        if last is None or path.offset is None or path.offset > (last.offset or 0) + _NEAR:
            return None
        end = f"(unsigned long)&{path.spelling} + sizeof {path.spelling} - 1"
        return f"{end} <= ((unsigned long)&{last.spelling} | {_PAGE - 1})"

    def path(self, node: Node) -> _Path | None:
        node = bare(node)
        if node.type.volatile:
            return None
        if variable := variable_of(node):
            return self._variable(variable)
        if (node.kind, node.operator) == ("unary", "*"):
            return None
        field = node.declaration if node.kind == "member" else None
        if not field or not field.is_plain_member or "::" in self._unit.source_of(node):
            return None
        base = bare(node.operands[0]) if node.operands else None
        if base is None or self._unit.source_of(base) == "this":
            is_built = not self._definition.function.is_constructor
            return _Path(f"this->{node.name}", unchecked="this") if is_built else None
        if (base.kind, base.operator) == ("unary", "*"):
            base = bare(base.operands[0])
        if base.type.inner is None:
            whole = self.path(base)
            return whole and whole.member(node.name, field.byte_offset)
        return self._through(base, field) if base.type.form == "pointer" else None

    def _through(self, pointer: Node, field: Node) -> _Path | None:
        """p = &s->config; p->n    ->    s->config.n"""
        variable = variable_of(pointer)
        if variable and variable.identity in self._written:
            return None
        if variable and (value := self._aliases.get(variable.identity)):
            if not self._is_same_kind(variable, value):
                return None
            if (value.kind, value.operator) != ("unary", "&"):
                return self._through(value, field)
            whole = self.path(value.operands[0])
            return whole and whole.member(field.name, field.byte_offset)
        if not (own := self.path(pointer)):
            return None
        pointers = (*own.pointers, own.spelling)
        return _Path(f"{own.spelling}->{field.name}", pointers, offset=field.byte_offset)

    def _is_same_kind(self, alias: Node, value: Node) -> bool:
        """Not `void *`, nor a derived class, in which the member's name could mean another."""
        own, other = (
            re.sub(r"\b(const|_*restrict)\b|[ &]", "", n.type.spelling) for n in (alias, value)
        )
        named = (variable.identity for variable in map(variable_of, value.walk()) if variable)
        return own == other and alias.identity not in named

    def _variable(self, variable: Node) -> _Path | None:
        if variable.identity in self.parameters:
            address = f"__builtin_addressof({variable.name})" * variable.is_reference
            return None if variable.is_invalid else _Path(variable.name, unchecked=address)
        if value := self._aliases.get(variable.identity):
            is_alias = variable.is_reference and self._is_same_kind(variable, value)
            return self.path(value) if is_alias else None
        return self._global(variable)

    def _global(self, variable: Node) -> _Path | None:
        unit, function = self._unit, self._definition.function
        named = [(n, d) for n, d in unit.named(variable.name) if n.identity == variable.identity]
        if not variable.has_linkage or not named or named[0][0].start > function.start:
            return None
        is_constant = variable.type.const and any(node.initialiser for node, _ in named)
        is_optional = {"weak", "weakref", "deprecated"} & attributes(
            [d for _, d in named], unit
        ).keys()
        if is_constant or is_optional or variable.is_member or variable.is_reference:
            return None
        is_hidden = any(variable.name == each.name for each in self.parameters.values())
        if not unit.is_cplusplus:
            return None if is_hidden else _Path(variable.name)
        if variable.is_thread_local:  # to read one may construct it
            return None
        is_qualified = variable.scopes or function.owners or is_hidden
        scopes = ["", *variable.scopes] if is_qualified else []
        return _Path("::".join([*scopes, variable.name]))

    def follow(self, node: Node) -> bool:
        """Notes the pointers that `node` is sure to follow. Whether it is sure to come back."""
        is_code = node.is_expression or node.is_statement or node.kind == "variable"
        if node.kind in _UNEVALUATED or not is_code or self._gives_only_a_type(node):
            return True
        parts = node.children
        if node.kind == "variable" and node.is_reference:  # to bind one reads nothing
            sure: tuple[Node, ...] = ()
        elif node.kind in _BRANCHES or node.operator in ("&&", "||"):
            sure = parts[:1]
        elif node.kind == "for":
            after = self._unit.positions.character_after
            sure = tuple(part for part in parts[:-1] if after(part.end) != ")")
        elif node.kind == "unexposed":  # such as `a ?: b`
            sure = parts if node.is_conversion else ()
        else:
            sure = parts if node.is_expression or node.kind in _IN_ORDER else ()
        if not all(self.follow(part) for part in sure):
            return False
        if node.kind == "member" and _is_accessed(node) and (path := self.path(node)):
            roots = {each.name for each in self.parameters.values() if not each.is_reference}
            followed = {p for p in path.pointers if p in roots or not self._may_have_stored}
            self._followed |= followed
            self._accessed += [path] if followed.issuperset(path.pointers) else []
        rest = [inner for part in parts[len(sure) :] for inner in _evaluated(part)]
        self._may_have_stored |= any(map(self._stores_pointer, (node, *rest)))
        return not any(map(self._may_leave, (node, *rest)))

    def _gives_only_a_type(self, node: Node) -> bool:
        """As `p->n` does in `typeof(p->n)`."""
        text = self._unit.text
        return bool(_BEFORE_TYPE_OPERAND.search(text, max(node.start - 200, 0), node.start))

    def _may_leave(self, node: Node) -> bool:
        if node.kind == "call":
            called = node.declaration
            is_library = called and (
                self._unit.is_system(called) or called.name.startswith("__builtin_")
            )
            is_known = called and is_library and _RETURNS.fullmatch(called.name)
            return not (is_known or pure_name(node, self._unit))
        if node.kind in LOOPS:  # it may wait for another thread to make the pointer good
            return any(part.type.volatile for part in node.walk() if part.is_expression)
        return node.kind in ("return", "goto", "asm") or node.is_throw

    def _stores_pointer(self, node: Node) -> bool:
        if node.kind == "call":
            return not pure_name(node, self._unit)
        if not is_assignment(node) or node.type.arithmetic:
            return False
        variable = variable_of(bare(node.operands[0]))
        return not variable or variable.has_linkage or variable.is_reference or not node.type.inner


def _may_write(node: Node) -> bool:
    """To name a struct's member does not change the struct."""
    return access(node) != "read" and not (node.parent and node.parent.kind == "member")


def _is_accessed(member: Node) -> bool:
    """Rather than having its address taken."""
    if member.type.arithmetic is None and member.type.form != "pointer":
        return False
    return access(member) != "address"
