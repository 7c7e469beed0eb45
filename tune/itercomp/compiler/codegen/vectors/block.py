"""The statements of a register block, for each of its copies."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import product

from itercomp.compiler.codegen.vectors.dot_products import DotProducts, is_dot_product
from itercomp.compiler.codegen.vectors.expressions import VectorExpander, counted
from itercomp.compiler.codegen.vectors.gathers import Gathers
from itercomp.compiler.codegen.vectors.grouped_sums import GroupedSums, find_grouping
from itercomp.compiler.codegen.vectors.idle_lanes import IdleLanes
from itercomp.compiler.codegen.vectors.lane_totals import Parts, summing
from itercomp.compiler.codegen.vectors.neighbours import Neighbours
from itercomp.compiler.codegen.vectors.ordered_sums import OrderedSums, keeps_order
from itercomp.compiler.codegen.vectors.packed_runs import PackedDotProducts, is_pairs, pack_pairs
from itercomp.compiler.codegen.vectors.recurrences import (
    FOLD,
    SCAN,
    RecurrenceLanes,
    recurrence_call,
)
from itercomp.compiler.codegen.vectors.shuffles import has_quick_shuffles, kept_whole
from itercomp.compiler.codegen.vectors.signs import safe_roots
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, element_at, value_at
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.effects import always_evaluated
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    BlockShape,
    CopiesStmt,
    DeclStmt,
    EvalStmt,
    PromotedElement,
    values_of,
)
from itercomp.compiler.ir.lowered.types import VectorType, element_of, is_integer, with_lanes
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    map_operands,
    parts_of,
    select,
    substituted,
)
from itercomp.core.machine import Dialect


@dataclass(frozen=True, slots=True)
class Registers:
    """The variables that the statements around a block keep elements in."""

    promoted: Mapping[MemRef, Var] = field(default_factory=dict)
    sums: Parts = field(default_factory=dict)


class BlockExpander:
    """`shape` is that of `copies`, or of a block around it."""

    def __init__(
        self,
        shape: BlockShape,
        copies: CopiesStmt,
        registers: Registers,
        builder: StmtBuilder,
        dialect: Dialect,
    ) -> None:
        self._shape, self._copies, self._registers = shape, copies, registers
        self._builder, self._dialect = builder, dialect
        self._transfers = Transfers(shape, builder, dialect)
        self._statements = [s for s in copies.body if isinstance(s, AssignStmt)]
        self._locals = {s.variable.name for s in copies.body if isinstance(s, DeclStmt)}
        trapping = dialect.semantics.trapping_math
        self._idle = IdleLanes(self._statements, shape, self._varies, builder, trapping)
        self._neighbours = Neighbours(self._transfers) if has_quick_shuffles(dialect) else None
        self._dots = DotProducts(self._transfers)
        self._gathers = Gathers(self._transfers, self._statements, self._locals, registers.promoted)
        self._packed_dots = PackedDotProducts(self._transfers)
        self._ordered = OrderedSums(self._transfers)
        self._safe = safe_roots(self._statements, self._locals)
        self._loaded: dict[MemRef, Var] = {}
        self._variables: dict[str, Var] = {}  # for the locals of the present copy

    def run(self) -> None:
        copies = self._shape.copies()
        others = [s.value for s in self._copies.body if isinstance(s, EvalStmt)]
        for value in dict.fromkeys(value_at(value, at) for at in copies for value in others):
            self._builder.add(EvalStmt(value))
        if any(is_pairs(statement.value) for statement in self._statements):
            pack_pairs(self._statements[0], self._transfers)
            return
        if grouping := find_grouping(self._copies, self._dialect):
            sums = GroupedSums(grouping, self._transfers, self._vector)
            for at, (statement, elements) in product(filter(sums.begins_at, copies), grouping.sums):
                total = self._current(statement.target, at)
                self._assign(statement.target, sums.added_to(total, elements, at), at)
            return
        statements = self._statements
        if self._shape.lanes > 1:
            statements = list(map(self._unconditional, statements))
        for at in copies:
            self._variables = {}
            for statement in statements:
                self._statement(statement, at)
            self._ordered.add_all()

    @contextmanager
    def promoting(self, elements: Sequence[PromotedElement]) -> Iterator[Registers]:
        """Loads them into variables, and afterwards stores those that are written."""
        pairs = product(elements, self._shape.copies())
        every = {element_at(each.element, at): each for each, at in pairs}
        loaded = {element for element, e in every.items() if e.loaded}
        variables: dict[MemRef, Var] = {}
        for element in every:
            if element not in variables:
                found = self._load(element, loaded - variables.keys())
                variables |= found or {element: self._declare(element, element in loaded)}
        yield replace(self._registers, promoted={**self._registers.promoted, **variables})
        whole = {
            element: variables[element] for element, e in every.items() if e.stored == "always"
        }
        done = self._neighbours.store(whole) if self._neighbours else set()
        checked = (element for element, each in every.items() if each.stored == "if_changed")
        done |= self._transfers.store_changed({each: variables[each] for each in checked})
        for element, each in every.items():
            if each.stored != "never" and element not in done:
                self._transfers.store(element, variables[element], each.stored == "if_changed")

    @contextmanager
    def summing(self, totals: Sequence[MemRef]) -> Iterator[Registers]:
        values = (each.value for each in self._statements)
        recurrences = [self._recurrence(v) for v in values if recurrence_call(v) not in ("", SCAN)]
        plain = [total for total in totals if all(total != each.state for each in recurrences)]
        promoted = self._registers.promoted
        with summing(plain, promoted, self._transfers) as sums, ExitStack() as stack:
            for each in recurrences:
                sums = {**sums, **stack.enter_context(each.in_parts())}
            yield replace(self._registers, sums=sums)

    def _recurrence(self, call: Expr) -> RecurrenceLanes:
        return RecurrenceLanes(call, self._transfers, self._registers.promoted)

    def _advance(self, statement: AssignStmt, at: Offsets) -> None:
        """Takes a recurrence past this copy's lanes."""
        way, own = recurrence_call(statement.value), self._recurrence(statement.value)
        is_shared = way == SCAN and not self._varies(own.term)
        terms = self._scalar(own.term, at) if is_shared else self._vector(own.term, at)
        if way == FOLD:
            own.fold(terms, self._registers.sums, at)
            return
        local = statement.target
        assert isinstance(local, Var)
        lanes = own.scan(terms, at) if way == SCAN else own.shares(terms, self._registers.sums, at)
        self._variables[local.name] = self._builder.declare(local.name, lanes, "")

    def _load(self, element: MemRef, read: Collection[MemRef]) -> dict[MemRef, Var]:
        """With its neighbours in `read`; nothing where it has too few."""
        found = self._neighbours.load(element, read) if self._neighbours else {}
        variables = {
            each: self._builder.declare(each.array, kept_whole(vector, self._dialect), "")
            for each, vector in found.items()
        }
        for variable in variables.values():
            self._idle.silence(variable)
        return variables

    @cached_property
    def _only_read(self) -> frozenset[MemRef]:
        """The elements of all copies, in the arrays that the block does not write."""
        written = {s.target.array for s in self._statements if isinstance(s.target, MemRef)}
        parts = (part for s in self._statements for v in values_of(s) for part in parts_of(v))
        elements = {part for part in parts if isinstance(part, MemRef)}
        pairs = product(elements, self._shape.copies())
        return frozenset(element_at(each, at) for each, at in pairs if each.array not in written)

    def _declare(self, element: MemRef, load: bool) -> Var:
        variable = self._transfers.declare(element, load)
        if load and isinstance(variable.type, VectorType):
            self._idle.silence(variable)
        return variable

    def _varies(self, value: Expr) -> bool:
        """Each local is a vector."""
        if isinstance(value, Op):
            return any(map(self._varies, value.operands))
        if isinstance(value, MemRef):
            return value.varies_with(self._shape.vector)
        if isinstance(value, Index):
            return bool(value.form[self._shape.vector])
        return isinstance(value, Var) and value.name in self._locals

    def _is_summed(self, target: Expr) -> bool:
        return self._shape.lanes > 1 and isinstance(target, MemRef) and not self._varies(target)

    def _unconditional(self, statement: AssignStmt) -> AssignStmt:
        """if (c) x = y;    ->    x = c ? y : x;"""
        current, value = statement.target, statement.value
        if self._is_summed(current):
            if keeps_order(statement, self._shape):
                return statement
            current = _partial_sum(current)
            self._locals.add(current.name)
            value = substituted(value, {statement.target: current})
        if not statement.where:
            return replace(statement, value=value)
        value = select(statement.where, value, current)
        return AssignStmt(statement.target, value, if_changed=True, order=statement.order)

    def _statement(self, statement: AssignStmt, at: Offsets) -> None:
        target, value, where = statement.target, statement.value, statement.where
        is_new = isinstance(target, Var) and target.name not in self._variables
        if recurrence_call(value):
            self._advance(statement, at)
        elif isinstance(target, Var) and is_new and not where and target not in parts_of(value):
            self._variables[target.name] = self._builder.declare(
                target.name, self._value(value, at), ""
            )
        elif self._is_summed(target) and keeps_order(statement, self._shape):
            self._ordered.note(statement, self._scalar(target, at), partial(self._vector, at=at))
        elif self._shape.lanes > 1:
            if self._is_summed(target):
                self._variables[_partial_sum(target).name] = self._sum(target, at)
            self._assign(target, self._value(value, at), at, statement.if_changed)
        else:
            # Declared out here, where later statements can see them.
            for root in values_of(statement) if self._locals else ():
                for part in parts_of(root):
                    if isinstance(part, Var) and part.name in self._locals:
                        self._local(part)
            with self._builder.when(self._scalar(where, at)) if where else nullcontext():
                self._assign(target, self._scalar(value, at), at)

    def _assign(self, target: Expr, value: Expr, at: Offsets, if_changed: bool = False) -> None:
        place = self._sum(target, at) if self._is_summed(target) else self._scalar(target, at)
        if isinstance(place, MemRef) and self._shape.lanes > 1:
            vector = self._builder.named(value)
            if if_changed or not (self._neighbours and self._neighbours.store({place: vector})):
                self._transfers.store(place, vector, if_changed)
            self._loaded = {e: v for e, v in self._loaded.items() if e.array != place.array}
        else:
            self._builder.add(AssignStmt(place, value))

    def _sum(self, total: Expr, at: Offsets) -> Var:
        assert isinstance(total, MemRef)
        return self._registers.sums[element_at(total, at), at[self._shape.vector]]

    def _current(self, target: Expr, at: Offsets) -> Expr:
        return self._sum(target, at) if self._is_summed(target) else self._value(target, at)

    def _local(self, local: Var) -> Var:
        if local.name not in self._variables:
            zero = Const(0, with_lanes(element_of(local.type), self._shape.lanes))
            self._variables[local.name] = self._builder.declare(local.name, zero, "")
        return self._variables[local.name]

    def _value(self, value: Expr, at: Offsets) -> Expr:
        if self._shape.lanes == 1:
            return self._scalar(value, at)
        return self._vector(value, at)

    def _vector(self, value: Expr, at: Offsets) -> Expr:
        certain = frozenset(always_evaluated(value))
        scalar, leaf, mask = (
            partial(self._scalar, at=at),
            partial(self._leaf, at=at),
            self._idle.mask(),
        )
        lanes, varies = self._shape.lanes, self._varies
        gather = partial(self._gathers.load, at=at)
        expander = VectorExpander(
            self._builder, lanes, self._dialect, varies, scalar, leaf, gather, certain, mask, mask
        )
        return replace(expander, safe=self._safe).value(value)

    def _scalar(self, value: Expr, at: Offsets) -> Expr:
        if isinstance(value, Op):
            if is_dot_product(value):
                return self._dots.scalar(value, at)
            return map_operands(value, lambda operand: self._scalar(operand, at))
        if isinstance(value, MemRef):
            element = element_at(value, at)
            return self._registers.promoted.get(element, element)
        if isinstance(value, Var) and value.name in self._locals:
            return self._local(value)
        return value_at(value, at)

    def _leaf(self, value: Expr, at: Offsets) -> Expr | None:
        shape = self._shape
        match value:
            case Var():
                return self._local(value)
            case MemRef():
                element = element_at(value, at)
                if found := self._registers.promoted.get(element) or self._loaded.get(element):
                    return found
                together = self._load(element, self._only_read)
                self._loaded |= together or {element: self._declare(element, load=True)}
                return self._loaded[element]
            case Op() if is_dot_product(value):
                return self._packed_dots.vector(value, at) or self._dots.vector(value, at)
            case Op("convert", (Index(form),)) if is_integer(value.type):
                first = self._builder.named(value_at(value, at), "s")
                return counted(first, form[shape.vector], shape.lanes)
            case Op("convert", (Index(),)):
                each = (
                    value_at(value_at(value, at), {shape.vector: n}) for n in range(shape.lanes)
                )
                return Op("vector", tuple(each), VectorType(element_of(value.type), shape.lanes))
        return None


def _partial_sum(total: Expr) -> Var:
    assert isinstance(total, MemRef)
    return Var(f"{total.array}@sum", total.type)
