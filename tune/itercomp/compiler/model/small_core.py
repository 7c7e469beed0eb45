"""The cost model for a microcontroller, which runs one scalar instruction at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, prod

from itercomp.compiler.ir.expressions import Binary, Call, Select, Type, Unary
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.model.cost import CostModel

_LOOP_ENTRY = 10
_LOOP_TEST = 2
_SPILL = 2  # a store and a load
_CALL = 20
_FLASH_PRICE = 0.003  # cycles of each run in the function, for one more instruction of code


@dataclass(frozen=True)
class SmallCoreModel(CostModel):
    """Counts instructions. `registers` are the integer ones, which also hold the addresses."""

    float_registers: Mapping[int, int]  # by the size of a value
    work: float  # runs of all operations of the function

    @cached_property
    def _arithmetic(self) -> float:
        count = 0.0
        for part in self.operation.parts:
            match part:
                case Binary(operator="+" | "-"):
                    operators = (getattr(side, "operator", "") for side in (part.left, part.right))
                    count += "*" not in operators
                case Call():
                    count += _CALL
                case Binary() | Unary() | Select():
                    count += 1
        return count

    def _core(self, plan: Plan) -> float:
        inner, box = plan.order[-1], {counter: plan.width(counter) for counter in plan.order}
        copies, paired = prod(box.values()), self._paired(plan)
        accesses = entry = pointers = 0.0
        kept, shared = [], []
        for stream in self.streams:
            first = stream.references[0]
            *rows, columns = stream.extents(box)
            count = prod(rows) * columns
            uses = 1 + any(r in self.operation.writes for r in stream.references)
            if paired and paired in stream.steps:
                # Pairs that overlap, as in a filter, are loaded one by one.
                count = min(count, prod(box[counter] for counter in stream.steps) // 2)
                uses = 1 if self._loads_pairs(stream, plan, paired) else 3
            if inner not in stream.steps:
                entry += count * uses
                kept.append((count, first.type))
                continue
            accesses += count * uses
            pointers += 1 if first in plan.packs else prod(rows)
            if count < copies / (2 if paired else 1):
                shared.append((count, first.type))
        # All but the most numerous operand wait in registers while that one streams by.
        spills = self._spills(kept + sorted(shared, key=lambda each: each[0])[:-1], pointers)
        one_pass = self._arithmetic * copies / (2 if paired else 1) + accesses + _SPILL * spills
        code = (one_pass * plan.unroll + entry) * 1.5 ** len(plan.jams)
        one_pass += (_LOOP_TEST + pointers / 2) / plan.unroll
        entry += _LOOP_ENTRY + 2 * pointers + 6 * (plan.unroll > 1)
        one_pass += entry / max(1.0, self._trip(plan, inner) / box[inner])
        cycles = one_pass / copies * prod(self._waste(plan, c, 1) for c in plan.order)
        return cycles + _FLASH_PRICE * code * self.work / max(1.0, self.shape.runs)

    def _spills(self, waiting: list[tuple[int, Type]], pointers: float) -> float:
        integers, floats = pointers + 2, 0.0  # the latter as a share of their registers
        for count, kind in waiting:
            if kind.is_float and kind.size in self.float_registers:
                floats += count / (self.float_registers[kind.size] - 2)
            else:
                integers += count * ceil(kind.size / 4)
        most = max(self.float_registers.values(), default=0)
        return max(0, integers - self.registers) + max(0, floats - 1) * most

    def _packing(self, plan: Plan) -> float:
        return 5 * super()._packing(plan)
