"""The parts of a loop in the syntax tree."""

from dataclasses import dataclass

from itercomp.compiler.frontend.positions import Positions
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import bare
from itercomp.compiler.ir.ssa import LoopHeader, RangeText, Span

_ENDS_IN_A_STATEMENT = ("for", "range-for", "while", "if", "switch", "label", "case", "attributed")


@dataclass(frozen=True, slots=True)
class Clauses:
    initial: Node | None
    condition: Node | None
    increment: Node | None
    body: Node


def clauses_of(loop: Node, positions: Positions) -> Clauses:
    """The tree does not say which clauses are omitted, but the text around the others does."""
    *header, body = loop.children
    initial = increment = None
    if header and positions.character_before(header[0].start) == "(":
        initial = header.pop(0)
    if header and positions.character_after(header[-1].end) == ")":
        increment = header.pop()
    return Clauses(initial, header[0] if header else None, increment, body)


def header_of(loop: Node, clauses: Clauses, span: Span | None, unit: Unit) -> LoopHeader | None:
    test = clauses.condition and bare(clauses.condition)
    if not test or (loop.kind, test.kind) != ("for", "binary"):
        return None
    limit, end = test.operands[1], _end_of_header(loop, span, unit)
    return LoopHeader(_words(limit.start, limit.end, unit), end) if end else None


def range_header(loop: Node, spelling: str, span: Span | None, unit: Unit) -> LoopHeader | None:
    """Of a range-`for` over a container, which has that `spelling` unless it has a path."""
    variable, container, _ = loop.children
    if container.type.inner or not (end := _end_of_header(loop, span, unit)):
        return None
    declaration = _words(variable.start, unit.positions.previous_end(container.start) - 1, unit)
    text = spelling or _words(container.start, container.end, unit)
    return LoopHeader("", end, RangeText(declaration, variable.name, text, is_fixed=not spelling))


def _end_of_header(loop: Node, span: Span | None, unit: Unit) -> int | None:
    """None under a pragma, which may forbid the body to change the counter."""
    body = loop.children[-1]
    if not (span and unit.text[loop.start : body.start].isascii()):
        return None
    is_free = not unit.positions.pragmas_before(loop.start)
    return unit.positions.spot_between(body.start, span) if is_free else None


def _words(start: int, end: int, unit: Unit) -> str:
    return " ".join(unit.text[start:end].splitlines())


def end_of(statement: Node, positions: Positions) -> int:
    """Just past the closing `;` or `}`. The tree leaves out most semicolons."""
    while statement.kind in _ENDS_IN_A_STATEMENT:
        statement = statement.children[-1]
    if statement.kind in ("block", "empty", "declarations"):
        return statement.end
    return positions.next_start(statement.end) + 1


def has_label(body: Node) -> bool:
    for node in body.walk():
        if node.kind == "label":
            return True
        if node.kind == "case":
            switch = next(owner for owner in node.ancestors() if owner.kind == "switch")
            if not body.contains(switch):
                return True
    return False
