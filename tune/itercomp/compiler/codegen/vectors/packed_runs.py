"""Dot products from packed copies, which need no sums across lanes.

The copy of `w` has a row in each lane, so each pair of `x` goes to all rows at once:

    @dot(w[i][0], x[t][0], 32), for 8 lanes of i    ->    for k in 0..16:
                                                              s += pairs(w_copy[k], x[t][2k..2k+2])

All the dot products of a block are in that one loop, and share what it loads.
"""

from dataclasses import dataclass, field, replace
from functools import cache

from itercomp.compiler.codegen.vectors.dot_products import paired_products
from itercomp.compiler.codegen.vectors.expressions import broadcast, converted
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, transposed
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, element_at
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.dot_products import PAIR, PAIRS, SHORT
from itercomp.compiler.ir.lowered.statements import AssignStmt, ForStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    index,
    operands_of,
    with_element,
)

_STEP = "@pair"  # counts the pairs of a run
_IN_A_SEGMENT = SEGMENT // PAIR.size
_UNROLL = 4  # gcc spills the sums if it unrolls the whole loop


def is_pairs(value: Expr) -> bool:
    return isinstance(value, Op) and (value.name, value.attribute) == ("call", PAIRS)


def pack_pairs(statement: AssignStmt, transfers: Transfers) -> None:
    """Widens a few pairs of each lane's run at a time, and transposes them."""
    builder, shape, target = transfers.builder, transfers.shape, statement.target
    run, length = operands_of(statement.value)
    assert isinstance(run, MemRef) and isinstance(target, MemRef) and isinstance(length, Const)
    step, end = Affine.name(_STEP), index(int(length.value) // 2)
    with builder.within(lambda body: ForStmt(_STEP, index(0), end, body, _IN_A_SEGMENT, 1)):
        kind = VectorType(element_of(run.type), 2 * _IN_A_SEGMENT)
        first = replace(run, offset=run.offset + step * 2, type=kind)
        own = (element_at(first, {shape.vector: lane}) for lane in range(shape.lanes))
        shorts = (builder.named(converted(each, SHORT, builder), run.array) for each in own)
        rows = [bitcast(each, VectorType(PAIR, _IN_A_SEGMENT)) for each in shorts]
        for number, pairs in enumerate(transposed(rows, "pairs", builder)):
            builder.add(AssignStmt(_pairs_at(target, step + number, shape.lanes), pairs))


def _pairs_at(run: MemRef, number: Affine, lanes: int) -> MemRef:
    assert run.panel
    return replace(run, offset=run.offset + number * run.panel.width, type=VectorType(PAIR, lanes))


@dataclass(frozen=True, slots=True)
class PackedDotProducts:
    transfers: Transfers
    _sums: dict[tuple[tuple[MemRef, MemRef], int], Var] = field(default_factory=dict)

    def vector(self, call: Op, at: Offsets) -> Expr | None:
        """None unless one of its runs is packed across the lanes."""
        first, second, length = call.operands
        assert isinstance(first, MemRef) and isinstance(second, MemRef)
        assert isinstance(length, Const)
        if not (first.panel or second.panel):
            return None
        across, shared = (first, second) if first.panel else (second, first)

        def runs(copy: Offsets) -> tuple[MemRef, MemRef]:
            return element_at(across, copy), element_at(shared, copy)

        if (runs(at), count := int(length.value) // 2) not in self._sums:
            self._sum_all([*map(runs, self.transfers.shape.copies())], count)
        return with_element(self._sums[runs(at), count], element_of(call.type))

    def _sum_all(self, products: list[tuple[MemRef, MemRef]], count: int) -> None:
        builder, lanes = self.transfers.builder, self.transfers.shape.lanes
        step = Affine.name(_STEP)
        zero = Const(0, VectorType(PAIR, lanes))
        sums = {runs: builder.declare("products", zero, "") for runs in dict.fromkeys(products)}
        self._sums.update({(runs, count): total for runs, total in sums.items()})

        @cache
        def loaded(run: MemRef) -> Var:
            words: Expr
            if run.panel:
                words = _pairs_at(run, step, lanes)
            else:
                pair = replace(run, offset=run.offset + step * 2, type=VectorType(SHORT, 2))
                words = broadcast(bitcast(pair, PAIR), lanes, builder)
            return builder.declare(run.array, bitcast(words, VectorType(SHORT, 2 * lanes)))

        unroll = _UNROLL if count > _UNROLL else 0
        with builder.within(lambda body: ForStmt(_STEP, index(0), index(count), body, 1, unroll)):
            for runs, total in sums.items():
                added = binary("+", total, paired_products(*map(loaded, runs)))
                builder.add(AssignStmt(total, added))
