"""Keeps the idle lanes at the edge of a loop from raising floating-point exceptions.

They hold padding, or results that are already complete, and `0 * infinity` would trap. Mere
arithmetic raises nothing for a quiet NaN and passes it on, so one operation for each load makes
them silent. Comparisons and conversions do raise for a NaN, so they need a mask each.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.effects import can_raise
from itercomp.compiler.ir.lowered.statements import ACTIVE_LANES, AssignStmt, BlockShape, values_of
from itercomp.compiler.ir.lowered.types import (
    VectorType,
    element_of,
    integer_type,
    is_float,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    is_op,
    operands_of,
    parts_of,
    read,
    unary,
)


class IdleLanes:
    def __init__(
        self,
        statements: Sequence[AssignStmt],
        shape: BlockShape,
        varies: Callable[[Expr], bool],
        builder: StmtBuilder,
        trapping_math: bool,
    ) -> None:
        self._statements, self._lanes = statements, shape.lanes
        self._varies, self._builder = varies, builder
        self._masks: dict[int, Var] = {}
        may_trap = shape.edge in ("masked", "shifted") and trapping_math
        values = (v for s in statements for v in values_of(s)) if may_trap else ()
        self._raising = [part for value in values for part in parts_of(value) if can_raise(part)]

    def silence(self, loaded: Var) -> None:
        """For a vector that has just been loaded. A float of all ones is a quiet NaN."""
        if self._raising and self._passes_nans:
            active = self._active(element_of(loaded.type).size)
            silent = binary("|", bitcast(loaded, active.type), unary("~", active))
            self._builder.add(AssignStmt(loaded, bitcast(silent, loaded.type)))

    def mask(self) -> Var | None:
        """The lanes to which operations must be confined, where NaNs do not do that."""
        if not self._raising or self._passes_nans:
            return None
        return self._active(max(size_of(operands_of(part)[0].type) for part in self._raising))

    @cached_property
    def _passes_nans(self) -> bool:
        """Each value in an idle lane is then a NaN, or else the same as in the other lanes."""

        def passes(part: Expr) -> bool:
            if not self._varies(part):
                return True
            chooses = is_op(part, "select") or (is_op(part, "call") and can_raise(part))
            return is_float(part.type) and not chooses and all(map(passes, operands_of(part)))

        return all(not s.where and passes(s.target) and passes(s.value) for s in self._statements)

    def _active(self, size: int) -> Var:
        if size not in self._masks:
            self._masks[size] = active_lanes(size, self._lanes, self._builder)
        return self._masks[size]


def active_lanes(size: int, lanes: int, builder: StmtBuilder) -> Var:
    """As a mask of integers of `size` bytes."""
    element = integer_type(size, signed=True)
    kind = VectorType(element, lanes)
    numbers = Op("vector", tuple(Const(n, element) for n in range(lanes)), kind)
    first, end = (convert(read(bound), element) for bound in ACTIVE_LANES)
    test = binary("&", binary(">=", numbers, first), binary("<", numbers, end))
    return builder.declare("active", bitcast(test, kind))
