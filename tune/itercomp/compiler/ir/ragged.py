"""A ragged nest: a loop over rows whose lengths come from data, as those of a sparse matrix do.

No set of affine constraints describes it, so nothing in it is reordered. It keeps the source's
statements, and so may gather from an array that it writes, or scatter.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from itercomp.compiler.ir.expressions import Binary, Element, Variable
from itercomp.compiler.ir.kernel import Array, Scalar
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.ssa import Assign, SourceLoop, loops_in


@dataclass(frozen=True, slots=True)
class Row:
    """An innermost loop whose number of passes is known where it starts."""

    loop: SourceLoop
    counter: Variable
    stepping: Assign  # the one statement that changes the counter
    step: int
    test: Binary  # the loop's condition, with the counter on the left
    streams: tuple[Element, ...]  # that each pass touches, at places which no load decides
    # Statements that are sure to gather from the array of `RaggedNest.recurrence`, and the gather.
    fed: tuple[tuple[Assign, Element], ...] = ()


@dataclass(frozen=True, slots=True)
class RaggedNest:
    loop: SourceLoop
    rows: Mapping[int, Row]  # by the numbers of their loops
    call: Nest  # has no operations: it says what the helper is given, and under which conditions
    variables: tuple[Scalar | Array, ...]  # that the helper keeps for itself
    recurrence: Assign | None  # the only store that can reach an array which the rows gather from

    @property
    def loops(self) -> frozenset[int]:
        return frozenset(loop.number for loop in loops_in([self.loop]))


@dataclass(frozen=True, slots=True)
class RowPlan:
    unroll: int = 1
    tail: Literal["loop", "halves"] = "loop"  # for the passes that unrolling leaves over
    prefetch: int = 0  # so many entries of later rows, at the start of each
    forward: Literal["none", "first", "last"] = "none"  # the pass that may read the last store


def given(name: str) -> str:
    """The parameter that holds a variable's first value, or for a scalar its address."""
    return f"{name}@given"
