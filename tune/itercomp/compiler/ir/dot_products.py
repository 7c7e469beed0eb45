"""A short dot product as one value: `@dot(a[i][0], b[0], 32)`.

It is the sum, modulo 2^32, of the products of so many elements that follow each other in memory,
from those two on. They fit a `short`, and nothing in the nest writes their arrays.

A packed copy holds such runs as shorts. One that follows the lanes of a vector holds them as words,
each a pair of neighbours, with the same pair of each lane's run side by side.
"""

from collections.abc import Mapping
from functools import lru_cache

from itercomp.compiler.ir.expressions import (
    INT,
    Call,
    Constant,
    Expression,
    Reference,
    Type,
    operands,
)
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.plan import Plan

DOT = "@dot"
PAIRS = "@pairs"  # in the lowered IR, `copy = @pairs(a[i][0], 32)` packs the run of each lane
SHORT, PAIR = Type("short", "signed", 2), Type("unsigned int", "unsigned", 4)


def dot_product(first: Reference, second: Reference, length: int, kind: Type) -> Call:
    return Call(DOT, (first, second, Constant(length, INT)), kind)


def dot_length(part: Expression) -> int:
    """0 for anything else."""
    match part:
        case Call(function, (_, _, Constant(length))) if function == DOT:
            return int(length)
    return 0


@lru_cache(256)
def runs_of(operation: Operation) -> Mapping[Reference, int]:
    """The references that stand for a run of elements, and how long each run is."""
    return {
        each: dot_length(part)
        for part in sorted(filter(dot_length, operation.parts), key=dot_length)
        if isinstance(part, Call)
        for each in part.arguments
        if isinstance(each, Reference)
    }


def is_run_an_element(operation: Operation) -> bool:
    """Whether the first element of some run is also read by itself."""
    within = (each for part in operation.parts if not dot_length(part) for each in operands(part))
    whole = (each for step in operation.steps for each in step.operands)
    return not runs_of(operation).keys().isdisjoint((*within, *whole))


def partners(operation: Operation, run: Reference) -> list[Reference]:
    """The runs that `run` is multiplied with."""
    calls = (part for part in operation.parts if isinstance(part, Call) and dot_length(part))
    pairs = (call.arguments[:2] for call in calls)
    sides = (side for pair in pairs for own, side in (pair, pair[::-1]) if own == run)
    return [side for side in sides if isinstance(side, Reference)]


def transposed_runs(operation: Operation, plan: Plan) -> list[Reference]:
    """The packed runs that follow the lanes."""
    runs = runs_of(operation) if plan.packs else {}
    return [pack for pack in plan.packs if runs and pack in runs and plan.vector in pack.names]
