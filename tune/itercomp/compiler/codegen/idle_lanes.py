"""Keeps the idle lanes at the edge of a loop from raising floating-point exceptions.

They hold padding, or results that are already complete, and `0 * infinity` would trap. Mere
arithmetic raises nothing for a quiet NaN and passes it on, so one operation for each load makes
them silent. Comparisons and conversions do raise for a NaN, so they need a mask each.
"""

from functools import cached_property

from itercomp.compiler.codegen.copies import Block
from itercomp.compiler.codegen.lanes import varies
from itercomp.compiler.codegen.scalar import integer_type
from itercomp.compiler.codegen.vector import Mask, VectorTypes
from itercomp.compiler.ir.expressions import (
    Call,
    Expression,
    Select,
    Type,
    may_raise,
    operands,
)
from itercomp.compiler.ir.nest import Operation


class IdleLanes:
    def __init__(self, operation: Operation, block: Block, types: VectorTypes) -> None:
        self._operation, self._block, self._types = operation, block, types
        self._masks: dict[int, Mask] = {}

    def silence(self, name: str, kind: Type) -> None:
        """For a vector that has just been loaded. A float of all ones is a quiet NaN."""
        if self._may_trap and self._passes_nans:
            assert self._block.lanes
            own, bits = (
                self._types.name(each, self._block.lanes.count)
                for each in (kind, integer_type(kind.size, signed=True))
            )
            mask = self._active(kind.size).name
            self._types.writer.line(f"{name} = ({own})(({bits}){name} | ~{mask});")

    def mask(self) -> Mask | None:
        """The lanes to which operations must be confined, where NaNs do not do that."""
        if not self._may_trap or self._passes_nans:
            return None
        types = (operands(part)[0].type for part in self._operation.parts if may_raise(part))
        return self._active(max(kind.size for kind in types))

    @cached_property
    def _may_trap(self) -> bool:
        lanes = self._block.lanes
        return bool(
            lanes
            and lanes.active
            and self._types.dialect.semantics.trapping_math
            and any(map(may_raise, self._operation.parts))
        )

    @cached_property
    def _passes_nans(self) -> bool:
        """Each value in an idle lane is then a NaN, or else the same as in the other lanes."""
        assert self._block.lanes
        counter = self._block.lanes.counter
        loaded = {buffer.value for buffer in self._block.packs.values()}

        def passes(part: Expression) -> bool:
            if not varies(part, counter):
                return True
            chooses = isinstance(part, Select) or (isinstance(part, Call) and may_raise(part))
            return part.type.is_float and (
                part in loaded or (not chooses and all(map(passes, operands(part))))
            )

        return all(
            step.predicate is None and passes(step.target) and passes(step.value)
            for step in self._operation.steps
        )

    def _active(self, size: int) -> Mask:
        if size not in self._masks:
            lanes, writer = self._block.lanes, self._types.writer
            assert lanes
            assert lanes.active
            kind = integer_type(size, signed=True)
            vector, name = self._types.name(kind, lanes.count), writer.variable("active")
            numbers = f"({vector}){{{', '.join(map(str, range(lanes.count)))}}}"
            first, end = (f"({kind.name}){bound}" for bound in lanes.active)
            test = f"({numbers} >= {first}) & ({numbers} < {end})"
            writer.line(f"const {vector} {name} = ({vector})({test});")
            self._masks[size] = Mask(name, size)
        return self._masks[size]
