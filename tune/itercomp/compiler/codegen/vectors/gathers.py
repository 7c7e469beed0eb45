"""Loads the elements that data picks: one for each lane, or a few neighbours at a time.

    {p[3 * j0], p[3 * j1], ...}, {p[3 * j0 + 1], p[3 * j1 + 1], ...}

are one load of 8 bytes for each lane, and two shuffles. Only elements that the block reads anyway
are read. The gather instructions of x86 are slower than this on many cores.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from itercomp.compiler.codegen.vectors.expressions import VectorExpander, converted
from itercomp.compiler.codegen.vectors.masked_loads import masked_load
from itercomp.compiler.codegen.vectors.neighbours import run_length
from itercomp.compiler.codegen.vectors.shuffles import has_quick_shuffles, transposed
from itercomp.compiler.codegen.vectors.tables import looked_up
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, form_at, value_at
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Type
from itercomp.compiler.ir.lowered.effects import always_evaluated
from itercomp.compiler.ir.lowered.gathers import GatherParts, gather_parts
from itercomp.compiler.ir.lowered.statements import AssignStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type, is_float
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    index,
    is_op,
    lane_of,
    operands_of,
    parts_of,
)

_PAIR = integer_type(8, signed=False)


@dataclass(frozen=True, slots=True)
class _Row:
    """The gathers that differ only by a constant."""

    array: str
    type: Type
    terms: tuple[tuple[Expr, Affine], ...]  # each index, at its copy, and its stride
    offset: Affine
    moment: object  # tells apart the values of an index that the block changes


class Gathers:
    """For one register block. The arrays that it gathers from are never written."""

    def __init__(
        self,
        transfers: Transfers,
        statements: Sequence[AssignStmt],
        locals_: Set[str],
        promoted: Collection[MemRef],
    ) -> None:
        self._shape, self._builder, dialect = transfers.shape, transfers.builder, transfers.dialect
        self._statements, self._locals, self._promoted = statements, locals_, promoted
        is_little = not dialect.macros.keys().isdisjoint(("__x86_64__", "__AARCH64EL__"))
        self._takes_words = is_little and has_quick_shuffles(dialect)
        self._transfers = transfers
        self._starts: dict[object, list[Affine]] = {}
        self._loaded: dict[tuple[_Row, int], Expr] = {}
        self._words: dict[tuple[_Row, int], Var] = {}

    def load(self, value: Expr, expander: VectorExpander, at: Offsets) -> Expr | None:
        """Of a gather, and of one that is widened. None for any other value."""
        load = operands_of(value)[0] if is_op(value, "convert") else value
        if not is_op(load, "load"):
            return None
        gather, kind = gather_parts(load), element_of(value.type)
        if shuffled := looked_up(gather, expander.value, self._transfers):
            return shuffled if load is value else converted(shuffled, kind, self._builder)
        row, constant = self._place(gather, at)
        is_sure = load in expander.certain or constant in self._read.get(row, ())
        if expander.live and expander.live is not expander.active and not is_sure:
            if load is not value:
                return None
            elements = self._elements(self._lane_starts(gather, at, expander), row, constant)
            return masked_load(elements, expander.live, self._builder)
        if (key := (row.terms, row.moment)) not in self._starts:
            self._starts[key] = self._lane_starts(
                gather, at, replace(expander, live=expander.active)
            )
        if load is value:
            if (row, constant) not in self._loaded:
                self._load(self._starts[key], row, constant)
            return self._loaded[row, constant]
        is_widened = row.type.size < INT.size <= kind.size and row.type.kind != "bool"
        numbers = self._from_words(self._starts[key], row, constant) if is_widened else None
        return numbers and converted(numbers, kind, self._builder)

    def _place(self, gather: GatherParts, at: Offsets) -> tuple[_Row, int]:
        terms = tuple((value_at(each, at), stride) for each, stride in gather.terms)
        parts = [part for each, _ in gather.terms for part in parts_of(each)]
        names = {_name(part) for part in parts}
        moment: object = tuple(at.items()) if names & self._locals else None
        if names & self._changing:
            moment = object()
        offset = form_at(gather.offset, at)
        return _Row(gather.array, gather.type, terms, Affine(offset.terms), moment), offset.constant

    @cached_property
    def _changing(self) -> set[str]:
        """The arrays that the block writes, and the variables that it sets more than once."""
        counts = Counter(_name(each.target) for each in self._statements)
        own = {name for name, count in counts.items() if count > 1 or name not in self._locals}
        return own | {element.array for element in self._promoted}

    @cached_property
    def _read(self) -> dict[_Row, set[int]]:
        """The constants at which each row is read in all lanes."""
        values = (each.where or each.value for each in self._statements)
        loads = {part for v in values for part in always_evaluated(v) if is_op(part, "load")}
        found = defaultdict(set)
        for at in self._shape.copies():
            for row, constant in (self._place(gather_parts(load), at) for load in loads):
                found[row].add(constant)
        return found

    def _run(self, row: _Row, constant: int) -> range:
        """The neighbours that the block reads, around that one."""
        read = self._read.get(row, set()) if self._takes_words else set()
        first, end = constant, constant + 1
        while first - 1 in read:
            first -= 1
        while end in read:
            end += 1
        return range(first, end)

    def _elements(self, starts: Sequence[Affine], row: _Row, constant: int) -> list[MemRef]:
        """One for each lane."""
        offset, vector = row.offset + constant, self._shape.vector
        return [
            MemRef(row.array, start + offset + lane * offset[vector], row.type)
            for lane, start in enumerate(starts)
        ]

    def _lane_starts(
        self, gather: GatherParts, at: Offsets, expander: VectorExpander
    ) -> list[Affine]:
        indices = [self._lane_indices(each, at, expander) for each, _ in gather.terms]
        positions = [gather.position(own[n] for own in indices) for n in range(self._shape.lanes)]
        names = {each: self._builder.declare("at", each).name for each in dict.fromkeys(positions)}
        return [Affine.name(names[each]) for each in positions]

    def _lane_indices(self, value: Expr, at: Offsets, expander: VectorExpander) -> list[Expr]:
        """Integers that lie in memory are not worth a way through a vector."""
        lanes, own, parts = range(self._shape.lanes), self._locals | self._changing, parts_of(value)
        needs_mask = expander.live is not expander.active and any(is_op(p, "load") for p in parts)
        if needs_mask or any(_name(part) in own or is_float(part.type) for part in parts):
            vector = self._builder.named(expander.value(value), "indices")
            return [lane_of(vector, index(lane)) for lane in lanes]
        return [value_at(value_at(value, at), {self._shape.vector: lane}) for lane in lanes]

    def _load(self, starts: Sequence[Affine], row: _Row, constant: int) -> None:
        builder, kind = self._builder, VectorType(row.type, self._shape.lanes)
        elements, run = self._elements(starts, row, constant), self._run(row, constant)
        if _are_adjacent(elements):
            self._loaded[row, constant] = builder.declare(row.array, elements[0].as_type(kind))
            return
        length = run_length(row.type.size, kind.lanes) if row.type.size >= INT.size else 0
        for count in (length, 2) if length else ():
            if (first := constant - (constant - run.start) % count) + count <= run.stop:
                part = VectorType(row.type, count)
                rows = [each.as_type(part) for each in self._elements(starts, row, first)]
                vectors = (
                    transposed(rows, row.array, builder)
                    if count == length
                    else self._unzipped(rows)
                )
                self._loaded |= {(row, n): each for n, each in enumerate(vectors, first)}
                return
        self._loaded[row, constant] = builder.declare(row.array, Op("gather", (*elements,), kind))

    def _unzipped(self, pairs: Sequence[MemRef]) -> list[Var]:
        """The first of each pair of 4-byte numbers, and the second. No lane leaves its 16 bytes."""
        builder, lanes, stem = self._builder, len(pairs), pairs[0].array
        assert isinstance(pairs[0].type, VectorType)
        kind, halves = VectorType(pairs[0].type.element, lanes), []
        for half in (0, 1):
            words = (bitcast(each, _PAIR) for n, each in enumerate(pairs) if n // 2 % 2 == half)
            joined = Op("vector", tuple(words), VectorType(_PAIR, lanes // 2))
            halves.append(builder.declare(stem, bitcast(joined, kind)))
        firsts = [n // 2 % 2 * lanes + n // 4 * 4 + n % 2 * 2 for n in range(lanes)]
        return [
            builder.declare(stem, Op("shuffle", (*halves, *(index(n + by) for n in firsts)), kind))
            for by in (0, 1)
        ]

    def _from_words(self, starts: Sequence[Affine], row: _Row, constant: int) -> Expr | None:
        """As `int`s. Each lane loads 4 bytes of neighbours, which may overlap the 4 before."""
        count = INT.size // row.type.size
        if len(run := self._run(row, constant)) < count:
            return None
        first = min(constant - (constant - run.start) % count, run.stop - count)
        if (row, first) not in self._words:
            if _are_adjacent(elements := self._elements(starts, row, first)):
                return None
            each = (bitcast(e.as_type(VectorType(row.type, count)), INT) for e in elements)
            loaded = Op("vector", tuple(each), VectorType(INT, self._shape.lanes))
            self._words[row, first] = self._builder.declare(row.array, loaded)
        return _field(self._words[row, first], row.type, constant - first)


def _field(words: Var, kind: Type, number: int) -> Expr:
    """Each lane holds several numbers of that narrow type. This is one of them."""
    assert isinstance(words.type, VectorType)
    bits, unsigned = 8 * kind.size, VectorType(integer_type(INT.size, False), words.type.lanes)
    if kind.kind == "unsigned":
        return binary(
            "&", binary(">>", words, Const(bits * number, INT)), Const(kind.limits[1], INT)
        )
    on_top = binary("<<", bitcast(words, unsigned), Const(32 - bits * (number + 1), INT))
    return binary(">>", bitcast(on_top, words.type), Const(32 - bits, INT))


def _are_adjacent(elements: Sequence[MemRef]) -> bool:
    return all(each.offset == elements[0].offset + n for n, each in enumerate(elements))


def _name(part: Expr) -> str:
    if isinstance(part, MemRef):
        return part.array
    return part.name if isinstance(part, Var) else ""
