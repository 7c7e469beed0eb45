"""About how many assignments one call of a kernel runs."""

import math
from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.analysis.indexed import indexed
from itercomp.compiler.analysis.sizes import integer_values
from itercomp.compiler.ir.evaluation import convert, evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    Binary,
    Constant,
    Expression,
    Variable,
    walk,
)
from itercomp.compiler.ir.kernel import Assign, For, If, Kernel, Opaque, Statement
from itercomp.core.spec import Arguments

UNKNOWN_TRIPS = 8


def count_operations(kernel: Kernel, args: Arguments) -> float:
    """Each loop's middle iteration stands for all. Infinite where a loop would never end."""
    return _count(indexed(kernel).body, integer_values(kernel, args))


def loop_condition(loop: For) -> Expression:
    """The loop's test, with `i != n` as the `i < n` or `i > n` that it amounts to."""

    def ordered(test: Expression) -> Expression:
        if isinstance(test, Binary) and test.operator == "&&":
            return replace(test, left=ordered(test.left), right=ordered(test.right))
        if not (isinstance(test, Binary) and test.operator in {*COMPARISONS, "||"}):
            test = Binary("!=", test, Constant(0, test.type), INT)
        if test.operator == "!=":
            for side, other in (test.left, test.right), (test.right, test.left):
                if side == loop.counter or getattr(side, "operand", None) == loop.counter:
                    return Binary("<" if loop.step > 0 else ">", side, other, INT)
        return test

    return ordered(loop.condition)


def _count(body: Sequence[Statement], values: dict[str, int]) -> float:
    total = 0.0
    for statement in body:
        match statement:
            case Assign(target=Variable(name=name)):
                _assign(values, name, evaluate(statement.value, values))
                total += 1
            case Assign():
                total += 1
            case If():
                total += max(_count(statement.then, values), _count(statement.otherwise, values))
            case For():
                total += _count_loop(statement, values)
            case Opaque():
                trips = _guess(statement.mentions, values) if statement.kind == "loop" else 1
                total += trips * (1 + _count(statement.body, values))
    return total


def _count_loop(loop: For, values: dict[str, int]) -> float:
    if any(evaluate(condition, values) == 0 for condition in loop.requires):
        return math.inf
    start = evaluate(loop.start, values)
    trips = None if start is None else _trips(loop, start, values)
    if trips in (0, math.inf):
        return trips or 0
    middle = None if start is None or trips is None else start + int(trips) // 2 * loop.step
    _assign(values, loop.counter.name, middle)
    if trips is None:
        trips = _guess({e.name for e in walk(loop.condition) if isinstance(e, Variable)}, values)
    return trips * max(_count(loop.body, values), 1)


def _trips(loop: For, start: int, values: dict[str, int]) -> float | None:
    condition = loop_condition(loop)

    def runs(trip: int) -> int | None:
        wrapped = convert(start + trip * loop.step, loop.counter.type)
        return evaluate(condition, {**values, loop.counter.name: wrapped})

    if not (first := runs(0)):
        return first
    least, greatest = loop.counter.type.limits
    low, high = 0, ((greatest if loop.step > 0 else least) - start) // loop.step + 1
    beyond, probe = high, 1
    while high - low > 1:
        probe = min(probe, (low + high) // 2)
        low, high = (probe, high) if runs(probe) else (low, probe)
        probe *= 2
    return math.inf if high == beyond and runs(high) else high


def _guess(names: set[str] | frozenset[str], values: dict[str, int]) -> int:
    return max((abs(values[name]) for name in names if name in values), default=UNKNOWN_TRIPS)


def _assign(values: dict[str, int], name: str, value: int | None) -> None:
    if value is None:
        values.pop(name, None)
    else:
        values[name] = value
