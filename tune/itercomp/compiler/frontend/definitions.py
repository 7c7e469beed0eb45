"""Finds a function's definition by its place: in C++ also members, templates and operators."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Declaration, Unit


@dataclass(frozen=True, slots=True)
class Definition:
    function: Node
    body: Node  # a block, or the `try` of a function-try-block
    start: int  # with the attributes before it
    owner: Declaration  # at file or namespace scope: the function itself, or its class

    @property
    def is_plain(self) -> bool:
        """It is neither a member nor a template."""
        return self.owner.body is self.body

    @property
    def text_only(self) -> Declaration:
        """For those who take a declaration, and need not find the body in it."""
        return Declaration(self.start, self.body.end, [self.function])


def definitions_in(declaration: Declaration, unit: Unit) -> Iterator[Definition]:
    pending = list(reversed(declaration.nodes))
    while pending:
        node = pending.pop()
        if node.holds_members:
            pending += reversed(node.children)
        elif node.is_function and node.children and node.children[-1].is_body:
            start = declaration.start
            if node not in declaration.nodes:
                start = max(unit.text.rfind(stop, start, node.start) for stop in ";{}") + 1
            yield Definition(node, node.children[-1], start, declaration)


def definitions_named(unit: Unit, name: str, file: Path) -> list[Definition]:
    """All that `file` defines, if the name is empty."""
    wanted = _real(str(file))
    return [
        each
        for declaration in unit.declarations
        if _may_hold(declaration, wanted, unit)
        for each in definitions_in(declaration, unit)
        if _real(unit.positions.origin(each.function.name_offset).file) == wanted
        if not name or _is_named(each.function, name)
    ]


def definition_at(unit: Unit, name: str, file: Path, line: int) -> Definition | None:
    """A header that is included twice, or a macro, may define several functions on one line."""
    line_of = unit.positions.line

    def holds_line(each: Definition) -> bool:
        return line_of(each.function.start) <= line <= line_of(each.body.end - 1)

    named = definitions_named(unit, name, file)
    here = list(filter(holds_line, named)) or (named if name and len(named) == 1 else [])
    if not here and "operator" in name:  # debug information has its own spellings of these
        here = list(filter(holds_line, definitions_named(unit, "", file)))
    return min(here, key=lambda e: abs(line_of(e.function.name_offset) - line), default=None)


def heads_of(definition: Definition, unit: Unit) -> list[Declaration]:
    """Each declaration of the function, without a body."""
    function, first = definition.function, definition.function.first_declaration
    others = [d for node, d in unit.named(function.name) if node.identity == function.identity]
    heads = [d for d in others if not d.body]
    if first.start < definition.start and not heads:
        start = max(unit.text.rfind(stop, 0, first.start) for stop in ";{}") + 1
        heads.append(Declaration(start, unit.text.find(";", first.end), [first]))
    return [*heads, Declaration(definition.start, definition.body.start, [function])]


def qualified_name(function: Node) -> str:
    return "::".join([*function.owners, plain_name(function)])


def plain_name(function: Node) -> str:
    """libclang gives a template's constructor the arguments of its class."""
    name = function.name
    return name if name.startswith("operator") else name.partition("<")[0]


def _may_hold(declaration: Declaration, file: str, unit: Unit) -> bool:
    """A class may include its members from another file."""
    origin = unit.positions.origin(declaration.nodes[-1].name_offset)
    return _real(origin.file) == file or (unit.is_cplusplus and not origin.system)


def _is_named(function: Node, name: str) -> bool:
    own = qualified_name(function).replace(" ", "")
    given = re.sub(r"\(anonymous namespace\)::|\{anonymous\}::|^::| ", "", name)
    return f"::{own}".endswith(f"::{given}") or f"::{given}".endswith(f"::{own}")


@cache
def _real(file: str) -> str:
    return os.path.realpath(file)
