"""Recognises the header of a counted `for` loop."""

from dataclasses import dataclass

from itercomp.compiler.frontend.assignments import assignments
from itercomp.compiler.frontend.positions import Positions
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.evaluation import convert
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    Binary,
    Cast,
    Constant,
    Expression,
    Type,
    Variable,
    walk,
)
from itercomp.compiler.ir.kernel import Assign

_ENDS_IN_A_STATEMENT = ("for", "while", "if", "switch", "label", "case", "attributed")


@dataclass(frozen=True, slots=True)
class Clauses:
    initial: Node | None
    condition: Node | None
    increment: Node | None
    body: Node


@dataclass(frozen=True, slots=True)
class Counting:
    counter: Variable
    declaration: Node
    condition: Expression
    step: int
    steps_first: bool


def clauses_of(loop: Node, positions: Positions) -> Clauses:
    """The tree does not say which clauses are omitted, but the text around the others does."""
    *header, body = loop.children
    initial = increment = None
    if header and positions.character_before(header[0].start) == "(":
        initial = header.pop(0)
    if header and positions.character_after(header[-1].end) == ")":
        increment = header.pop()
    return Clauses(initial, header[0] if header else None, increment, body)


def end_of(statement: Node, positions: Positions) -> int:
    """Just past the closing `;` or `}`. The tree leaves out most semicolons."""
    while statement.kind in _ENDS_IN_A_STATEMENT:
        statement = statement.children[-1]
    if statement.kind in ("block", "empty", "declarations"):
        return statement.end
    return positions.next_start(statement.end) + 1


def counting(loop: Node, clauses: Clauses, values: Values) -> Counting:
    """Raises `UnsupportedError` unless one counter steps by a constant."""
    if clauses.condition is None:
        raise UnsupportedError("the loop has no condition", loop)
    if has_label(clauses.body):
        raise UnsupportedError("the loop has a label, so it can be entered in the middle", loop)
    stepping = bare(clauses.increment) if clauses.increment else _step_in(clauses.condition)
    if stepping and stepping.operator == ",":
        raise UnsupportedError("the loop steps more than one variable", stepping)
    if stepping is None or not is_assignment(stepping):
        raise UnsupportedError("the loop has no counter", loop)
    declaration = variable_of(bare(stepping.operands[0]))
    *chained, stepped = assignments(stepping, values)
    if not isinstance(stepped, Assign):
        raise UnsupportedError("the loop's counter is a pointer", stepping)
    counter = stepped.target
    if chained or declaration is None or not isinstance(counter, Variable):
        raise UnsupportedError("the loop's counter is not a plain variable", stepping)
    _check_counter(counter, declaration, loop, clauses.body, values)
    step = _step(counter, stepped.value)
    if not step:
        raise UnsupportedError(f"'{declaration.name}' does not step by a constant", stepping)
    steps_first = clauses.increment is None
    tests = Values(values.symbols, stepping=[stepping] if steps_first else [])
    condition = tests.test(clauses.condition)
    if steps_first and sum(part == counter for part in walk(condition)) > 1:
        raise UnsupportedError(f"the test both steps and reads '{declaration.name}'", stepping)
    return Counting(counter, declaration, condition, step, steps_first)


def _check_counter(
    counter: Variable, declaration: Node, loop: Node, body: Node, values: Values
) -> None:
    usage = values.symbols.usage
    problem = None
    if counter.type.kind not in ("signed", "unsigned"):
        problem = "is not an integer"
    elif declaration.has_linkage or declaration.storage == "static":
        problem = "is not a local variable"
    elif declaration.identity in usage.address_taken:
        problem = "has its address taken"
    elif usage.may_change(declaration, body.start, body.end):
        problem = "is changed in the loop's body"
    if problem:
        raise UnsupportedError(f"the counter '{declaration.name}' {problem}", loop)


def has_label(body: Node) -> bool:
    for node in body.walk():
        if node.kind == "label":
            return True
        if node.kind == "case":
            switch = next(owner for owner in node.ancestors() if owner.kind == "switch")
            if not body.contains(switch):
                return True
    return False


def _step_in(condition: Node) -> Node | None:
    """The `k--` of `k-- > 0`, which happens whether or not the test holds."""
    test = bare(condition)
    sides = map(bare, test.operands) if test.operator in COMPARISONS else [test]
    return next((side for side in sides if side.kind == "unary" and side.is_postfix), None)


def _step(counter: Variable, value: Expression) -> int | None:
    """The `c` of `counter + c`, whatever wider integer type the sum is computed in."""

    def uncast(part: Expression) -> Expression:
        is_wide = part.type.kind in ("signed", "unsigned") and part.type.size >= counter.type.size
        return uncast(part.operand) if isinstance(part, Cast) and is_wide else part

    value = uncast(value)
    if not isinstance(value, Binary) or value.type.is_float:
        return None
    signed = Type(counter.type.name, "signed", counter.type.size)
    match uncast(value.left), value.operator, uncast(value.right):
        case (left, "+" | "-", Constant(value=int(amount))) if left == counter:
            return convert(amount if value.operator == "+" else -amount, signed)
        case (Constant(value=int(amount)), "+", right) if right == counter:
            return convert(amount, signed)
    return None
