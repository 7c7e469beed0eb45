"""The innermost body: the steps of an operation, for each copy in a register block."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import product

from itercomp.compiler.codegen.barriers import with_barriers
from itercomp.compiler.codegen.copies import At, Block
from itercomp.compiler.codegen.idle_lanes import IdleLanes
from itercomp.compiler.codegen.lanes import without_quiet_calls, wrapping
from itercomp.compiler.codegen.memory import Memory
from itercomp.compiler.codegen.pairs import Pairs
from itercomp.compiler.codegen.scalar import integer_type, scalar
from itercomp.compiler.codegen.transfers import Transfers
from itercomp.compiler.codegen.vector import Vectors, VectorTypes
from itercomp.compiler.ir.accumulations import narrow_factors
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    LOGICAL,
    Binary,
    Cast,
    Expression,
    Position,
    Reference,
    Select,
    Variable,
    replaced,
    rewrite,
    walk,
)
from itercomp.compiler.ir.nest import Operation, Step, certain, moved
from itercomp.compiler.ir.pairing import paired_counter, pairing_lanes
from itercomp.core.machine import Dialect


class Body:
    def __init__(
        self,
        operation: Operation,
        block: Block,
        memory: Memory,
        types: VectorTypes,
        dialect: Dialect,
    ) -> None:
        self.operation = operation
        self.block = block
        self.types = types
        self.dialect = dialect
        self.writer = types.writer
        self.transfers = Transfers(block, memory, types)
        self._idle = IdleLanes(operation, block, types)
        self._loaded: dict[Reference, str] = {}
        self._temporaries: dict[str, str] = {}

    def run(self) -> None:
        lanes = self.block.lanes.count if self.block.lanes else 1
        counter, pairs = paired_counter(self.operation, self.block.jams), None
        if counter and lanes in pairing_lanes(self.operation, self.dialect):
            pairs = Pairs(counter, self.transfers, self._vectors, self.dialect.family)
        for at in self.block.copies():
            self._temporaries = {}
            for step in self.operation.steps:
                if pairs is None:
                    self._step(step, at)
                elif pairs.begins_at(at):
                    self._two_steps(step, at, pairs)

    def _two_steps(self, step: Step, at: At, pairs: Pairs) -> None:
        factors, kind = narrow_factors(step), step.target.type
        assert factors
        if not self.block.lanes:
            total = str(self._scalar_leaf(step.target, at))
            self.writer.line(f"{total} = {pairs.added_to(total, kind, factors, at)};")
            return
        operator, sums = ("+", pairs.sums) if kind.size == 4 else ("-", pairs.negated_sums)
        both = Variable("both@pairs", kind)
        self._temporaries[both.name] = sums(kind, factors, at)
        self._step(replace(step, value=Binary(operator, step.target, both, kind)), at)

    def prefetch(self, references: Sequence[Reference], counter: str, distance: int) -> None:
        later = (
            {**at, counter: at.get(counter, Affine.name(counter)) + distance}
            for at in self.block.copies()
        )
        addresses = (self.transfers.memory.address(r, at) for at in later for r in references)
        for address in filter(None, dict.fromkeys(addresses)):
            self.writer.line(f"__builtin_prefetch({address});")

    @contextmanager
    def holding(self, references: Sequence[Reference]) -> Iterator[Block]:
        """Loads `references` into variables, and afterwards stores those that are written."""
        copies = {_in_copy(r, at): (r, at) for r, at in product(references, self.block.copies())}
        held: dict[Expression, str] = {}
        for key, (reference, at) in copies.items():
            held[key] = self.writer.variable(reference.array)
            load = reference in self.operation.reads or self._is_conditional(reference)
            self._declare(held[key], reference, at, load)
        yield replace(self.block, held={**self.block.held, **held})
        for key, (reference, at) in copies.items():
            if reference in self.operation.writes:
                self.transfers.store(reference, at, held[key], self._is_conditional(reference))

    @contextmanager
    def summing(self, references: Sequence[Reference]) -> Iterator[Block]:
        """Gives each lane a sum of its own, and afterwards adds them to the held totals."""
        vectors, sums = self._vectors({}), {}
        for reference, at in product(references, self.block.copies()):
            if (key := (_in_copy(reference, at), at[vectors.counter])) not in sums:
                sums[key] = self.writer.variable(f"{reference.array.partition('@')[0]}_part")
                # Adding negative zero changes nothing, not even a zero's sign.
                zero = f"{'-' * reference.type.is_float}({vectors.type(reference.type)}){{0}}"
                self.writer.line(f"{vectors.type(reference.type)} {sums[key]} = {zero};")
        yield replace(self.block, sums=sums)
        for total in dict.fromkeys(key for key, _ in sums):
            kind, name = total.type, self.block.held[total]
            exact = kind if kind.is_float else integer_type(kind.size, signed=False)
            parts = (f"({vectors.type(exact)}){p}" for (key, _), p in sums.items() if key == total)
            together = vectors.named(" + ".join(parts), exact)
            with self.types.each_lane("0", str(vectors.lanes)) as lane:
                added = f"({exact.name}){name} + {together}[{lane}]"
                self.writer.line(f"{name} = ({kind.name})({added});")

    def _declare(self, name: str, reference: Reference, at: At, load: bool) -> None:
        self.transfers.declare(name, reference, at, load)
        if load and self.transfers.is_vector(reference):
            self._idle.silence(name, self.block.packs.get(reference, reference).type)

    def _is_conditional(self, reference: Reference) -> bool:
        return all(s.predicate is not None for s in self.operation.steps if s.target == reference)

    def _vectors(self, at: At) -> Vectors:
        assert self.block.lanes
        return Vectors(
            self.types,
            self.block.lanes.counter,
            self.block.lanes.count,
            lambda part: self._scalar_leaf(part, at),
            lambda part: self._vector_leaf(part, at),
        )

    def _step(self, step: Step, at: At) -> None:
        target = step.target
        value = self._lowered(step.value, step, is_guarded=step.predicate is not None)
        value = wrapping(value, deep=False) if self._may_be_reordered(step) else value
        predicate = step.predicate and self._lowered(step.predicate, step)
        is_new = isinstance(target, Variable) and target.name not in self._temporaries
        if isinstance(target, Variable) and is_new and not predicate and target not in walk(value):
            self._new_temporary(target, self._text(value, at))
        elif self.block.lanes:
            self._vector_step(target, value, predicate, at)
        else:
            # Declared out here, where later steps can see them.
            for part in (part for root in (target, *step.operands) for part in walk(root)):
                if isinstance(part, Variable) and part.is_temporary:
                    self._temporary(part)
            with self.writer.when(self._text(predicate, at) if predicate else "1"):
                text = self._text(value, at)
                self.writer.line(f"{self._scalar_leaf(target, at)} = {text};")

    def _lowered(self, value: Expression, step: Step, is_guarded: bool = False) -> Expression:
        value = without_quiet_calls(self._from_packs(value), self.dialect.semantics.trapping_math)
        nest = self.transfers.memory.nest
        sure = {*(() if is_guarded else certain(value)), *self._packed_values().values()}
        return with_barriers(value, sure, step, nest, self.dialect, bool(self.block.lanes))

    def _may_be_reordered(self, step: Step) -> bool:
        """A sum that keeps its order stays signed, the form in which gcc finds a dot product."""
        if not step.reorderable or not isinstance(step.target, Reference):
            return False
        counters = set(self.operation.counters)
        summed = counters - step.target.names
        is_diagonal = any(len(counters & s.names) > 1 for s in step.target.subscripts)
        # Only a statement that was cut into pieces has a block's origin among its bounds.
        in_pieces = any("@block" in name for c in self.operation.domain for name in c.names)
        return bool(self.block.lanes) or len(summed) > 1 or is_diagonal or in_pieces

    def _vector_step(
        self, target: Reference | Variable, value: Expression, predicate: Expression | None, at: At
    ) -> None:
        assert self.block.lanes
        if isinstance(target, Reference) and not self.transfers.is_vector(target):
            name = self.block.sums[_in_copy(target, at), at[self.block.lanes.counter]]
            part = Variable(f"{name}@sum", target.type)
            self._temporaries[part.name] = name
            value, target = replaced(value, target, part), part
        if predicate is not None:
            value = Select(predicate, value, target, target.type)
        text = self._text(value, at)
        if isinstance(target, Variable):
            self.writer.line(f"{self._temporary(target)} = {text};")
        elif held := self.block.held.get(_in_copy(target, at)):
            self.writer.line(f"{held} = {text};")
        else:
            name = self._vectors(at).named(text, target.type)
            self.transfers.store(target, at, name, only_changes=predicate is not None)
            self._loaded = {r: n for r, n in self._loaded.items() if r.array != target.array}

    def _text(self, value: Expression, at: At) -> str:
        if not self.block.lanes:
            return scalar(value, lambda part: self._scalar_leaf(part, at))
        has_conditions = any(step.predicate for step in self.operation.steps) or any(
            isinstance(part, Select) or (isinstance(part, Binary) and part.operator in LOGICAL)
            for part in walk(value)
        )
        speculates = has_conditions or self.block.lanes.active is not None
        value = wrapping(value, deep=True) if speculates else value
        # What a packed copy holds is only loaded here.
        computed = frozenset((*certain(value), *self._packed_values().values()))
        active = self._idle.mask()
        return replace(self._vectors(at), certain=computed, active=active, live=active).value(value)

    def _temporary(self, variable: Variable) -> str:
        if variable.name not in self._temporaries:
            self._new_temporary(variable, "{0}" if self.block.lanes else "0")
        return self._temporaries[variable.name]

    def _new_temporary(self, variable: Variable, text: str) -> None:
        kind = self._vectors({}).type(variable.type) if self.block.lanes else variable.type.name
        name = self._temporaries[variable.name] = self.writer.variable(variable.name)
        self.writer.line(f"{kind} {name} = {text};")

    def _from_packs(self, expression: Expression) -> Expression:
        """What a packed copy holds becomes a conversion of its element, which is one load."""
        loads = self._packed_values()
        return rewrite(expression, loads.get) if loads else expression

    def _packed_values(self) -> dict[Expression | None, Expression]:
        return {
            buffer.value: Cast(reference, buffer.type)
            for reference, buffer in self.block.packs.items()
            if self._is_computed(reference)
        }

    def _is_computed(self, reference: Reference) -> bool:
        return reference in self.block.packs and self.block.packs[reference].value != reference

    def _scalar_leaf(self, part: Expression, at: At) -> str | None:
        match part:
            case Variable() if part.is_temporary:
                return self._temporary(part)
            case Variable():
                return self.writer.names.of(part.name)
            case Position():
                return f"({part.type.name}){self.writer.names.factor(part.value.substitute(at))}"
            case Cast(operand=Reference() as inner) if self._is_computed(inner):
                return self.transfers.place(inner, at)
            case Reference():
                return self.block.held.get(_in_copy(part, at)) or self.transfers.place(part, at)
        return None

    def _vector_leaf(self, part: Expression, at: At) -> str | None:
        assert self.block.lanes
        match part:
            case Variable():
                return self._temporary(part)
            case Position():
                counter = self.block.lanes.counter
                lanes = ({**at, counter: at[counter] + n} for n in range(self.block.lanes.count))
                values = ", ".join(str(self._scalar_leaf(part, lane)) for lane in lanes)
                return f"({self._vectors(at).type(part.type)}){{{values}}}"
            case Cast(operand=Reference() as inner) if self._is_computed(inner):
                return self._vector_leaf(inner, at)
            case Reference():
                key = _in_copy(part, at)
                if key in self.block.held:
                    return self.block.held[key]
                if packed := self.block.packs.get(part):
                    key = replace(key, array=packed.name)
                if key not in self._loaded:
                    self._loaded[key] = self.writer.variable(part.array)
                    self._declare(self._loaded[key], part, at, load=True)
                return self._loaded[key]
        return None


def _in_copy(reference: Reference, at: At) -> Reference:
    there = moved(reference, at)
    assert isinstance(there, Reference)
    return there
