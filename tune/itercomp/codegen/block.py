"""The innermost body: the copies of an operation that a register block runs side by side."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import product

from itercomp.codegen.lanes import is_temporary, without_quiet_calls, wrapping
from itercomp.codegen.memory import Buffer, Memory
from itercomp.codegen.scalar import integer_type, scalar
from itercomp.codegen.vector import Vectors, VectorTypes
from itercomp.core.affine import Affine
from itercomp.core.expressions import (
    Cast,
    Expression,
    Position,
    Reference,
    Select,
    Variable,
    replaced,
    walk,
)
from itercomp.core.nest import Operation, Step, moved

At = Mapping[str, Affine]  # the value of each counter in one copy


@dataclass(frozen=True, slots=True)
class Lanes:
    counter: str
    count: int
    aligned: bool = False  # the block starts where a packed panel does
    active: tuple[str, str] | None = None  # at an edge: the first lane that counts, and the end


@dataclass(frozen=True, slots=True)
class Block:
    """The iterations that the enclosing loops run side by side, and what they have at hand."""

    jams: Mapping[str, int] = field(default_factory=dict)
    lanes: Lanes | None = None
    renamed: At = field(default_factory=dict)
    held: Mapping[Expression, str] = field(default_factory=dict)  # by the reference in a copy
    sums: Mapping[tuple[Expression, Affine], str] = field(default_factory=dict)  # a sum a lane
    packs: Mapping[Reference, Buffer] = field(default_factory=dict)

    def width(self, counter: str) -> int:
        lanes = self.lanes.count if self.lanes and self.lanes.counter == counter else 1
        return self.jams.get(counter, 1) * lanes

    def copies(self) -> Iterator[At]:
        vector = self.lanes.counter if self.lanes else None
        counters = sorted(self.jams, key=lambda counter: counter == vector)
        starts = (range(0, self.width(c), self.width(c) // self.jams[c]) for c in counters)
        for offsets in product(*starts):
            shifted = {
                c: Affine.name(c) + offset for c, offset in zip(counters, offsets, strict=True)
            }
            yield {**self.renamed, **shifted}


class Body:
    """Writes the loads, arithmetic and stores of one block."""

    def __init__(
        self, operation: Operation, block: Block, memory: Memory, types: VectorTypes
    ) -> None:
        self.operation = operation
        self.block = block
        self.memory = memory
        self.types = types
        self.writer = types.writer
        self._loaded: dict[Expression, str] = {}
        self._temporaries: dict[str, str] = {}

    def run(self) -> None:
        for at in self.block.copies():
            self._temporaries = {}
            for step in self.operation.steps:
                self._step(step, at)

    @contextmanager
    def holding(self, references: Sequence[Reference]) -> Iterator[Block]:
        """Loads `references` into variables, and afterwards stores those that are written."""
        held = {}
        for reference, at in self._distinct(references):
            name = held[self._key(reference, at)] = self.writer.variable(reference.array)
            is_read = reference in self.operation.reads
            self._declare(name, reference, at, load=is_read or self._is_conditional(reference))
        yield replace(self.block, held={**self.block.held, **held})
        for reference, at in self._distinct(references):
            if reference in self.operation.writes:
                name = held[self._key(reference, at)]
                self._store(reference, at, name, only_changes=self._is_conditional(reference))

    @contextmanager
    def summing(self, references: Sequence[Reference]) -> Iterator[Block]:
        """Gives each lane a sum of its own, and afterwards adds them to the held totals."""
        assert self.block.lanes
        vectors, sums = self._vectors({}), {}
        for reference, at in product(references, self.block.copies()):
            if (key := (self._key(reference, at), at[vectors.counter])) not in sums:
                sums[key] = self.writer.variable(f"{reference.array.partition('@')[0]}_part")
                # Adding negative zero changes nothing, not even a zero's sign.
                sign = "-" if reference.type.is_float else ""
                kind = vectors.type(reference.type)
                self.writer.line(f"{kind} {sums[key]} = {sign}({kind}){{0}};")
        yield replace(self.block, sums=sums)
        for total in dict.fromkeys(key for key, _ in sums):
            kind, name = total.type, self.block.held[total]
            exact = kind if kind.is_float else integer_type(max(kind.size, 4), signed=False)
            parts = [part for (key, _), part in sums.items() if key == total]
            with vectors.each_lane():
                terms = (
                    f"({exact.name}){term}"
                    for term in (name, *(f"{p}[{vectors.lane}]" for p in parts))
                )
                self.writer.line(f"{name} = ({kind.name})({' + '.join(terms)});")

    def _distinct(self, references: Sequence[Reference]) -> list[tuple[Reference, At]]:
        copies = product(references, self.block.copies())
        return list(
            {self._key(reference, at): (reference, at) for reference, at in copies}.values()
        )

    def _key(self, reference: Reference, at: At) -> Expression:
        return moved(reference, at) or reference

    def _is_conditional(self, reference: Reference) -> bool:
        return all(s.predicate is not None for s in self.operation.steps if s.target == reference)

    def _is_vector(self, reference: Reference) -> bool:
        return self.block.lanes is not None and self.block.lanes.counter in reference.names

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
        value = without_quiet_calls(step.value)
        predicate = step.predicate and without_quiet_calls(step.predicate)
        if step.reorderable:
            value = wrapping(value, deep=False)
        if isinstance(target, Variable):
            first = target.name not in self._temporaries
            if first and predicate is None and target not in _parts(step):
                text = self._text(value, at)
                self._new_temporary(target, text)
                return
            variable = self._temporary(target)
        else:
            variable = self.block.held.get(self._key(target, at), "")

        if not self.block.lanes:
            with self.writer.when(self._text(predicate, at) if predicate else "1"):
                assert variable or isinstance(target, Reference)
                place = variable or self.memory.element(target, at)  # type: ignore[arg-type]
                self.writer.line(f"{place} = {self._text(value, at)};")
            return

        if isinstance(target, Reference) and not self._is_vector(target):
            variable = self.block.sums[self._key(target, at), at[self.block.lanes.counter]]
            total = Variable(f"{variable}@sum", target.type)
            self._temporaries[total.name] = variable
            value, target = replaced(value, target, total), total
        if predicate is not None:
            value = Select(predicate, value, target, target.type)
        text = self._text(value, at)
        if variable:
            self.writer.line(f"{variable} = {text};")
        else:
            assert isinstance(target, Reference)
            name = self._vectors(at).named(text, target.type)
            self._store(target, at, name, only_changes=predicate is not None)
            self._loaded = {
                r: n for r, n in self._loaded.items() if getattr(r, "array", "") != target.array
            }

    def _text(self, value: Expression, at: At) -> str:
        if not self.block.lanes:
            return scalar(value, lambda part: self._scalar_leaf(part, at))
        has_conditions = any(step.predicate for step in self.operation.steps) or any(
            isinstance(part, Select) or getattr(part, "operator", "") in ("&&", "||")
            for part in self.operation.parts
        )
        speculates = has_conditions or self.block.lanes.active is not None
        return self._vectors(at).value(wrapping(value, deep=True) if speculates else value)

    def _temporary(self, variable: Variable) -> str:
        if variable.name not in self._temporaries:
            self._new_temporary(variable, "{0}" if self.block.lanes else "0")
        return self._temporaries[variable.name]

    def _new_temporary(self, variable: Variable, text: str) -> None:
        kind = self._vectors({}).type(variable.type) if self.block.lanes else variable.type.name
        name = self._temporaries[variable.name] = self.writer.variable(variable.name)
        self.writer.line(f"{kind} {name} = {text};")

    def _scalar_leaf(self, part: Expression, at: At) -> str | None:
        match part:
            case Variable():
                return (
                    self._temporary(part) if is_temporary(part) else self.writer.names.of(part.name)
                )
            case Position():
                return f"({part.type.name}){self.writer.names.factor(part.value.substitute(at))}"
            case Cast(operand=Reference() as inner) if self._is_widened(inner):
                return self._place(inner, at)
            case Reference():
                return self.block.held.get(self._key(part, at)) or self._place(part, at)
        return None

    def _is_widened(self, reference: Reference) -> bool:
        return reference in self.block.packs and self.block.packs[reference].type != reference.type

    def _place(self, reference: Reference, at: At, lane: Affine | None = None) -> str:
        lanes = self.block.lanes
        if lanes and lane is not None:
            at = {**at, lanes.counter: at[lanes.counter] + lane}
        if buffer := self.block.packs.get(reference):
            start = Affine.name(lanes.counter) if lanes and lanes.aligned else None
            return self.memory.in_buffer(buffer, at, start)
        return self.memory.element(reference, at)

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
            case Cast(operand=Reference() as inner) if self._is_widened(inner):
                return self._vector_leaf(inner, at)
            case Reference():
                key = self._key(part, at)
                if key not in self.block.held and key not in self._loaded:
                    self._loaded[key] = self.writer.variable(part.array)
                    self._declare(self._loaded[key], part, at, load=True)
                return self.block.held.get(key) or self._loaded[key]
        return None

    def _declare(self, name: str, reference: Reference, at: At, load: bool) -> None:
        if not self._is_vector(reference):
            value = self._place(reference, at) if load else "0"
            self.writer.line(f"{reference.type.name} {name} = {value};")
            return
        assert self.block.lanes
        vectors, active = self._vectors(at), self.block.lanes.active
        packed = self.block.packs.get(reference)
        kind = vectors.type(packed.type if packed else reference.type)
        by_lanes = active and self._needs_care(reference)
        if by_lanes or not load:
            value = "{0}"
        elif self.memory.is_contiguous(reference, vectors.counter, packed):
            value = f"*(const {kind} *)&{self._place(reference, at)}"
        else:
            lanes = (self._place(reference, at, Affine(constant=n)) for n in range(vectors.lanes))
            value = f"{{{', '.join(lanes)}}}"
        self.writer.line(f"{kind} {name} = {value};")
        if active and by_lanes and load:
            with vectors.each_lane(*active):
                place = self._place(reference, at, Affine.name("lane"))
                self.writer.line(f"{name}[{vectors.lane}] = {place};")

    def _needs_care(self, reference: Reference) -> bool:
        """Whether the idle lanes of an edge may lie outside what the loops touch.

        An edge among panels keeps to their grid. Any other is moved back into the loop's range.
        """
        return reference not in self.block.packs and any(b.panel for b in self.block.packs.values())

    def _store(self, reference: Reference, at: At, name: str, only_changes: bool) -> None:
        """With `only_changes`, an element that the source would not write is not written."""
        if not self._is_vector(reference):
            self._put(self._place(reference, at), name, reference, only_changes)
            return
        assert self.block.lanes
        vectors, active = self._vectors(at), self.block.lanes.active
        if (
            active
            or only_changes
            or not self.memory.is_contiguous(reference, vectors.counter, None)
        ):
            # A copy, since indexing the variable itself would keep it out of a register.
            lanes = self.writer.variable("t")
            self.writer.line(f"const {vectors.type(reference.type)} {lanes} = {name};")
            with vectors.each_lane(*active or ()):
                place = self._place(reference, at, Affine.name("lane"))
                self._put(place, f"{lanes}[{vectors.lane}]", reference, only_changes)
        else:
            self.writer.line(
                f"*({vectors.type(reference.type)} *)&{self._place(reference, at)} = {name};"
            )

    def _put(self, place: str, value: str, reference: Reference, only_changes: bool) -> None:
        if only_changes:
            name = self.writer.variable("new")
            self.writer.line(f"const {reference.type.name} {name} = {value};")
            self.writer.line(f"if (__builtin_memcmp(&{place}, &{name}, sizeof {name}))")
            self.writer.line(f"    {place} = {name};")
        else:
            self.writer.line(f"{place} = {value};")


def _parts(step: Step) -> set[Expression]:
    return {part for operand in step.operands for part in walk(operand)}
