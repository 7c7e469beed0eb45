"""Where a function reads its variables, writes them and takes their addresses."""

from collections import defaultdict
from functools import cached_property
from typing import Literal

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.cplusplus import is_bound
from itercomp.compiler.frontend.library import callee, is_from_library
from itercomp.compiler.frontend.pragmas import attributes_in
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit

Use = Literal["read", "write", "address"]
LOOPS = ("for", "while", "do")
_SCOPES = ("block", "for", "range-for")
_TESTS = ("!", "&&", "||", "==", "!=", "<", "<=", ">", ">=", "-")


def bare(node: Node) -> Node:
    """Without parentheses and implicit conversions."""
    while node.operands and (
        node.kind == "parentheses" or node.is_conversion or node.operator == "__extension__"
    ):
        node = node.operands[0]
    return node


def is_assignment(node: Node) -> bool:
    return node.kind == "compound-assignment" or node.operator in ("=", "++", "--")


def is_in_loop(node: Node) -> bool:
    return any(owner.kind in (*LOOPS, "range-for") for owner in node.ancestors())


def variable_of(node: Node) -> Node | None:
    """The declaration of the variable that `node` names."""
    declaration = node.declaration if node.kind == "name" else None
    return declaration if declaration and declaration.kind in ("variable", "parameter") else None


def access(lvalue: Node) -> Use:
    """Whatever is not plainly a read or a write counts as taking the address."""
    while lvalue.parent and lvalue.parent.kind == "parentheses":
        lvalue = lvalue.parent
    parent = lvalue.parent
    if parent is None or parent.is_conversion or parent.kind == "sizeof":
        return "read"
    if parent.kind in ("variable", "parameter", "typedef", "cast"):
        return "read"  # in an array's length or in `typeof`
    return "write" if is_assignment(parent) and parent.operands[0] is lvalue else "address"


def _is_chosen_target(lvalue: Node) -> bool:
    """As `a` in C++'s `(c ? a : b) = 1`."""
    while (user := lvalue.parent) and (
        user.kind in ("parentheses", "conditional") or user.operator == ","
    ):
        lvalue = user
    return access(lvalue) == "write"


def reaches_elements(name: Node) -> bool:
    """Whether this use of an array or pointer writes elements or passes on their address."""
    node = name
    while (parent := node.parent) and parent.is_expression and parent.kind != "call":
        if is_assignment(parent) or parent.type.inner is None:
            break
        node = parent
    if parent is None or parent.kind in ("sizeof", "if", *LOOPS):
        return False
    if parent.kind == "subscript" or parent.operator == "*":
        return access(parent) != "read"
    return (
        parent.operator not in _TESTS and parent.type.spelling != "void"
    ) or parent.kind == "call"


def may_change_globals(node: Node, unit: Unit) -> bool:
    if node.kind != "call":
        return node.kind == "asm"
    function = callee(node)
    calls_back = any(")(" in argument.type.spelling for argument in node.operands[1:])
    return function is None or calls_back or not is_from_library(function, unit)


def returns_member(function: Node) -> bool:
    returned = (
        node.operands[0] for node in function.walk() if node.kind == "return" and node.operands
    )
    return all(bare(each).kind == "member" for each in returned)


def has_cleanup(variable: Node, unit: Unit) -> bool:
    statement = variable.parent or variable
    given = attributes_in(unit.text, statement.start, statement.end)
    return any(attribute == "cleanup" for attribute, _, _ in given)


def _indirect_types(node: Node) -> list[CType]:
    """Pointers are variables, members or elements. A cast or a reference gets round their const."""
    if is_assignment(node):
        target = node.operands[0]
        is_disguised = any(
            (part.kind == "cast" and part.type.inner)
            or (part.declaration and part.declaration.type.spelling.endswith("&"))
            for part in target.walk()
        )
        return [target.type] if is_disguised else []
    declared = variable_of(node)
    if declared or node.kind in ("member", "subscript", "unary"):
        type_ = (declared or node).type
        is_pointer = type_.form == "pointer" or (declared and declared.kind == "parameter")
        if is_pointer and type_.inner and node.operator in ("", "*"):
            return [] if type_.levels[-1].const else [type_.levels[-1]]
    return []


class Usage:
    """Variables are known by their `Node.identity`."""

    def __init__(self, function: Node, unit: Unit) -> None:
        self.variables: dict[int, Node] = {}  # in source order
        self.address_taken: set[int] = set()
        self.declared: list[Node] = []  # the function's own ordinary names
        self._function = function
        self._named: dict[str, list[Node]] = defaultdict(list)
        self._written: set[int] = set()
        self._calls = False  # something that may change globals
        for node in function.walk():
            if node.kind in ("variable", "parameter", "typedef", "enumerator"):
                self.declared.append(node)
                self._named[node.name].append(node)
            if node.kind == "variable" and has_cleanup(node, unit):
                self.address_taken.add(node.identity)
                self._calls = True
            if node.kind == "variable" or (node.kind == "parameter" and node.parent is function):
                self.variables.setdefault(node.identity, node)
            elif variable := variable_of(node):
                self.variables.setdefault(variable.identity, variable)
                if is_bound(node) if unit.is_cplusplus else access(node) == "address":
                    self.address_taken.add(variable.identity)
                elif access(node) == "write" or (unit.is_cplusplus and _is_chosen_target(node)):
                    self._written.add(variable.identity)
            elif may_change_globals(node, unit):
                self._calls = True

    @cached_property
    def indirect_types(self) -> list[CType]:
        """Of what it may store to without naming it."""
        return [type_ for node in self._function.walk() for type_ in _indirect_types(node)]

    def may_change(self, variable: Node) -> bool:
        """Once it is initialised."""
        if variable.type.volatile and variable.type.form in ("plain", "pointer"):
            return True
        if variable.type.const and variable.type.form in ("plain", "pointer"):
            return False
        is_shared = variable.has_linkage or variable.storage == "static"
        key = variable.identity
        return key in self._written or key in self.address_taken or (is_shared and self._calls)

    def is_hidden(self, variable: Node) -> bool:
        """Whether its name means something else anywhere in the function."""
        return any(other.identity != variable.identity for other in self._named[variable.name])

    def visible_at(self, offset: int) -> list[Node]:
        """The variables that their names mean at that offset."""
        innermost = {each.name: each for each, scope in self._scopes if offset in scope}
        own = [each for each in innermost.values() if each.identity in self.variables]
        return own + self._unhidden_globals

    @cached_property
    def _scopes(self) -> list[tuple[Node, range]]:
        """Each declaration, in source order, with the offsets at which it is in scope."""
        found = []
        for each in self.declared:
            owners = (node for node in each.ancestors() if node.kind in _SCOPES or node.is_function)
            found.append((each, range(each.name_offset + 1, next(owners, each).end)))
        return found

    @cached_property
    def _unhidden_globals(self) -> list[Node]:
        return [v for v in self.variables.values() if not self._named[v.name] and v.has_linkage]
