"""The parts of a loop in the syntax tree."""

from dataclasses import dataclass

from itercomp.compiler.frontend.positions import Positions
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import bare
from itercomp.compiler.ir.ssa import LoopHeader, Span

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
    """None under a pragma, which may forbid the body to change the counter."""
    test = clauses.condition and bare(clauses.condition)
    if not (span and test) or (loop.kind, test.kind) != ("for", "binary"):
        return None
    limit, end = test.operands[1], unit.positions.spot_between(clauses.body.start, span)
    text = " ".join(token[0] for token in tokens(unit.text, limit.start, limit.end))
    is_plain = text.isascii() and not unit.positions.pragmas_before(loop.start)
    return LoopHeader(text, end) if is_plain and end is not None else None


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
