"""Keeps a block's bytes and shorts in the wide lanes that it computes in.

They are widened as they are loaded, and packed once, several registers at a time, to be stored.
Channels are picked out and widened by one instruction.

    4 copies of 8 lanes:                     y0 = a0 * k; ...; y3 = a3 * k
        y[i] = clamp(a[i] * k, 0, 255)  ->   y[i:u8x32] = pack(pack(y0, y1), pack(y2, y3))
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from itercomp.compiler.codegen.vectors.changed_lanes import store_changed
from itercomp.compiler.codegen.vectors.dot_products import is_dot_product
from itercomp.compiler.codegen.vectors.expressions import converted
from itercomp.compiler.codegen.vectors.neighbours import channels_of, run_around, shifted
from itercomp.compiler.codegen.vectors.packs import REGISTER, Packer, powers_of_two
from itercomp.compiler.codegen.vectors.shuffles import has_shuffles
from itercomp.compiler.codegen.vectors.transfers import element_at
from itercomp.compiler.codegen.vectors.wide_values import is_narrower, widened
from itercomp.compiler.ir.expressions import COMPARISONS, LOGICAL, Type
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    BlockShape,
    CopiesStmt,
    PromotedElement,
    PromoteStmt,
    Stmt,
    values_of,
)
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type, size_of
from itercomp.compiler.ir.lowered.values import (
    BINARY_OPERATORS,
    UNARY_OPERATORS,
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    is_op,
    operands_of,
    parts_of,
)
from itercomp.core.machine import Dialect

_LANE_BY_LANE = {
    *BINARY_OPERATORS,
    *UNARY_OPERATORS,
    "convert",
    "select",
    "round",
    "barrier",
    "call",
    "load",
}
_Copies = Mapping[MemRef, PromotedElement]  # the first lane of each copy, and how it is used


def has_packs(dialect: Dialect) -> bool:
    return "__AVX2__" in dialect.macros and has_shuffles(dialect)


@dataclass(frozen=True, slots=True)
class NarrowElements:
    """`statement` names them by the type `wide`, and no longer loads or stores them."""

    statement: CopiesStmt | PromoteStmt
    elements: _Copies
    wide: Type
    dialect: Dialect

    @staticmethod
    def of(statement: Stmt, dialect: Dialect) -> NarrowElements | None:
        """Those that it promotes for one pass of a block, or the channels that a block reads."""
        if not (isinstance(statement, CopiesStmt | PromoteStmt) and has_packs(dialect)):
            return None
        own = statement.body if isinstance(statement, PromoteStmt) else (statement,)
        blocks = [each for each in own if isinstance(each, CopiesStmt) and _assignments(each)]
        shape = statement.shape
        if [block.shape for block in blocks] != [shape] or not (wide := _lane_type(blocks[0])):
            return None
        wanted = statement.elements if isinstance(statement, PromoteStmt) else _read(statement)
        held = _movable([each for each in wanted if is_narrower(each.element, wide)], shape)
        if not held:
            return None
        rest: CopiesStmt | PromoteStmt = widened(blocks[0], [e.element for e in held], wide)
        if isinstance(statement, PromoteStmt):
            body = tuple(rest if each is blocks[0] else each for each in own)
            rest = PromoteStmt(shape, tuple(each for each in wanted if each not in held), body)
        return NarrowElements(rest, _copies(held, shape), wide, dialect)

    @contextmanager
    def holding(self, builder: StmtBuilder) -> Iterator[dict[MemRef, Var]]:
        """Loads them into variables, and afterwards stores those that are written."""
        shape, variables = self.statement.shape, dict[MemRef, Var]()
        loaded = _loaded(self.elements)
        for element in self.elements:
            if element in variables:
                continue
            values: Mapping[MemRef, Expr]
            if element not in loaded:
                values = {element: Const(0, VectorType(self.wide, shape.lanes))}
            elif count := channels_of(element, shape.vector):
                run = run_around(element, count, loaded)
                channels = self._packer(element, builder).channels(run[0], count)
                values = dict(zip(run, channels, strict=True))
            else:
                vector = element.as_type(VectorType(element_of(element.type), shape.lanes))
                values = {element: converted(vector, self.wide, builder)}
            for each, value in values.items():
                if each not in variables:
                    variables[each] = builder.declare(each.array, value, "")
        yield {element.as_type(self.wide): each for element, each in variables.items()}
        self._store(variables, builder)

    def _packer(self, element: MemRef, builder: StmtBuilder) -> Packer:
        return Packer(element_of(element.type), self.wide, builder, self.dialect)

    def _store(self, variables: Mapping[MemRef, Var], builder: StmtBuilder) -> None:
        shape, checked = self.statement.shape, {}
        left = {element for element, each in self.elements.items() if each.stored != "never"}
        for element, use in self.elements.items():
            if element not in left:
                continue
            packer = self._packer(element, builder)
            if count := channels_of(element, shape.vector):
                run = run_around(element, count, left)
                packer.store_channels(run[0], [variables[each] for each in run])
                left.difference_update(run)
                continue
            run = [element]
            while len(run) < packer.ratio and (later := shifted(run[-1], shape.lanes)) in left:
                if self.elements[later] != use:
                    break
                run.append(later)
            left.difference_update(run)
            for start, length in powers_of_two(len(run)):
                first, values = run[start], [variables[e] for e in run[start : start + length]]
                new = builder.declare(first.array, packer.in_a_row(values))
                if use.stored == "if_changed":
                    checked[first] = new
                else:
                    assert isinstance(new.type, VectorType)
                    builder.add(AssignStmt(first.as_type(new.type), new))
        store_changed(checked, builder, self.dialect)


def _assignments(block: CopiesStmt) -> list[AssignStmt]:
    return [each for each in block.body if isinstance(each, AssignStmt)]


def _lane_type(block: CopiesStmt) -> Type | None:
    """Where lanes of 16 or 32 bits fill a register, and the block computes in such lanes."""
    shape, assignments = block.shape, _assignments(block)
    size = REGISTER // shape.lanes
    if size not in (2, 4) or shape.edge or any(each.order != "fixed" for each in assignments):
        return None
    parts = [part for each in assignments for value in values_of(each) for part in parts_of(value)]
    if not all(
        p.name in _LANE_BY_LANE and not is_dot_product(p) for p in parts if isinstance(p, Op)
    ):
        return None
    # A lane reads its index from memory quicker than from a register.
    indices = (each for part in parts if is_op(part, "load") for each in parts_of(part))
    if any(isinstance(each, MemRef) and size_of(each.type) < size for each in indices):
        return None

    def varies(value: Expr) -> bool:
        if isinstance(value, MemRef):
            return value.varies_with(shape.vector)
        is_counted = isinstance(value, Index) and bool(value.form[shape.vector])
        return is_counted or any(map(varies, operands_of(value)))

    data = (p for p in parts if not is_op(p, "!", *COMPARISONS, *LOGICAL))
    computes = any(size_of(part.type) == size and varies(part) for part in data)
    return integer_type(size, signed=True) if computes else None


def _read(block: CopiesStmt) -> list[PromotedElement]:
    """The channels of the arrays that it does not write."""
    assignments = _assignments(block)
    written = {each.target.array for each in assignments if isinstance(each.target, MemRef)}
    parts = (part for each in assignments for value in values_of(each) for part in parts_of(value))
    return [
        PromotedElement(part, loaded=True, stored="never")
        for part in dict.fromkeys(parts)
        if isinstance(part, MemRef) and part.array not in written
        if channels_of(part, block.shape.vector)
    ]


def _copies(elements: Sequence[PromotedElement], shape: BlockShape) -> _Copies:
    return {element_at(each.element, at): each for each in elements for at in shape.copies()}


def _loaded(copies: _Copies) -> Collection[MemRef]:
    return {element for element, each in copies.items() if each.loaded}


def _movable(elements: Sequence[PromotedElement], shape: BlockShape) -> list[PromotedElement]:
    """Those of the arrays whose vectors lie in a row, or are channels of whole pixels."""
    copies = _copies(elements, shape)
    loaded = _loaded(copies)
    left = {element for element, each in copies.items() if each.stored == "always"}
    refused, stored = set(), set()
    for element, each in copies.items():
        if count := channels_of(element, shape.vector):
            if element in left:
                stored.update(run := run_around(element, count, left))
                left.difference_update(run)
            can_load = not each.loaded or run_around(element, count, loaded)
            is_movable = bool(can_load) and (each.stored == "never" or element in stored)
        else:
            is_movable = element.is_contiguous(shape.vector) and not element.panel
        if not is_movable:
            refused.add(element.array)
    return [each for each in elements if each.element.array not in refused]
