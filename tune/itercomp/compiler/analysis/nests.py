"""Finds the loop nests of a kernel that can be rewritten, and why the others cannot."""

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace

from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.analysis.block_calls import check_block_calls
from itercomp.compiler.analysis.constants import known_values
from itercomp.compiler.analysis.dereferences import reaching_conditions
from itercomp.compiler.analysis.errno_order import errors_of, order_errno
from itercomp.compiler.analysis.estimates import Estimates
from itercomp.compiler.analysis.filter_nests import filter_nest
from itercomp.compiler.analysis.flag_checks import check_floats, check_overflow, forbidden_by_flags
from itercomp.compiler.analysis.guards import derive_guard, may_overlap
from itercomp.compiler.analysis.integers import Integers, NotAffine, Sizes
from itercomp.compiler.analysis.lifting import Lifted, lift
from itercomp.compiler.analysis.openmp import check_private_copies, is_parallel
from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.analysis.source_names import in_source_names
from itercomp.compiler.analysis.subscripts import Flat, Value, declared_strides, split_indices
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    Expression,
    Position,
    Reference,
    Variable,
    names_in,
    values_in,
)
from itercomp.compiler.ir.filters import as_filter
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.nest import Nest, Operation, Storage
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.schedule import Band
from itercomp.compiler.ir.ssa import (
    Opaque,
    SourceLoop,
    Statement,
    children,
    is_loop,
    loops_in,
    path_to,
)
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import Dialect
from itercomp.core.spec import Arguments

_GUESSED_SIZE = 256  # of what only a run would tell
_GUESSED_PASSES = 16  # of a loop around a nest
_GUESSED_RUN = 64  # of a loop whose start is unknown too, as in a sparse row
_FEW_PASSES = 8

_Refusal = tuple[Location, Reason]  # of the loop


@dataclass(frozen=True, slots=True)
class Findings:
    nests: tuple[Nest, ...]
    refusals: tuple[Reason, ...]
    refused: Mapping[Location, Reason] = field(default_factory=dict)  # by loop


def find_nests(
    kernel: Kernel,
    dialect: Dialect,
    args: Arguments,
    no_alias: bool,
    constants: Mapping[str, int] | None = None,
) -> Findings:
    """A loop that cannot be rewritten whole may still hold nests that can."""
    if frozen := kernel.frozen or forbidden_by_flags(kernel, dialect):
        return Findings((), (frozen,))

    estimates, known = estimates_at(kernel, args), known_values(kernel, constants or {})

    def noted(loop: Statement, reason: Reason) -> _Refusal:
        return loop.location, replace(reason, text=in_source_names(kernel, reason.text))

    def tests_of(loop: SourceLoop) -> Nest | None:
        if dialect.lacks_library or not (found := as_filter(kernel, loop)):
            return None
        with suppress(CannotTune):
            return filter_nest(
                kernel,
                found,
                constants or {},
                lambda own: estimates_at(own, args),
                lambda region, own: nest_of(region, dialect, no_alias=False, apart=own),
            )
        return None

    def search(body: Sequence[Statement], in_loop: bool = False) -> Iterator[Nest | _Refusal]:
        for statement in body:
            inner = search(children(statement), in_loop or is_loop(statement))
            if isinstance(statement, SourceLoop):
                if statement.inlined_from and (in_loop or statement.is_call):
                    continue  # It stays with the loop around it, whose reason has been given.
                try:
                    nest = nest_of(Region(kernel, [statement], estimates, known), dialect, no_alias)
                    if nest:
                        check_block_calls(nest, statement)
                    if nest and nest.gathered:
                        inner = iter(found := list(inner))
                        _check_within(nest, found)
                    if nest and nest.guard.tables:
                        inner = iter(found := list(inner))
                        _check_rows_alone(nest, found)
                    yield from [nest] if nest else []
                    continue
                except CannotTune as refusal:
                    yield tests_of(statement) or noted(statement, refusal.reason)
            elif isinstance(statement, Opaque) and statement.kind == "loop":
                yield noted(statement, refuse(statement.reason, statement.location).reason)
            yield from inner

    found = list(search(kernel.body))
    refusals = [each for each in found if not isinstance(each, Nest)]
    refused: dict[Location, Reason] = {}
    for location, reason in refusals:
        refused.setdefault(location, reason)
    return Findings(
        tuple(nest for nest in found if isinstance(nest, Nest)),
        tuple(dict.fromkeys(reason for _, reason in refusals)),
        refused,
    )


def _check_within(nest: Nest, found: Sequence[Nest | _Refusal]) -> None:
    """Far more can be done for a nest without gathers, unless it is very short."""
    for inner in (each for each in found if isinstance(each, Nest) and not each.gathered):
        shapes = (band_shape(Band(op, op.counters), (), inner) for op in inner.operations)
        if any(shape.runs > _FEW_PASSES * inner.calls for shape in shapes):
            text = f"the index of '{min(nest.gathered)}' depends on data"
            raise refuse(text, nest.location)


def _check_rows_alone(nest: Nest, found: Sequence[Nest | _Refusal]) -> None:
    """One pass over each row gains as much by itself, and then wherever the rows lie."""
    inner = [each for each in found if isinstance(each, Nest) and not each.guard.tables]
    written = (n.storage[w.array].source for n in inner for op in n.operations for w in op.writes)
    is_shallow = all(len(operation.counters) <= 2 for operation in nest.operations)
    if inner and is_shallow and not any(isinstance(each, Scalar) for each in written):
        raise refuse("the rows that its pointers lead to are rewritten one by one", nest.location)


def estimates_at(kernel: Kernel, args: Arguments) -> Estimates:
    """Sizes in structs are taken to be like the largest that is given."""
    largest = max((value for value in args.values() if isinstance(value, int)), default=0)
    like = largest if largest > 1 else _GUESSED_SIZE
    scalars = kernel.scalars.values()
    given = {s.name: _guess(s, like) if s.storage == "field" else s.initial for s in scalars}
    known = (given | dict(args)).items()
    return Estimates(kernel, {name: value for name, value in known if isinstance(value, int)})


def _guess(scalar: Scalar, size: int) -> int:
    return 0 if scalar.type.is_float else min(size, scalar.type.limits[1])


def _guessed_runs(region: Region) -> dict[str, int]:
    """With one guess for both of its ends, a loop would be empty."""
    guesses: dict[str, int] = {}
    for passes in (region.range(loop) for loop in loops_in(region.loops)):
        ends = (passes.start, passes.condition)[:: 1 if passes.step > 0 else -1]
        low, high = (
            {v.name for v in values_in(end) if v not in region.inside} - region.values.keys()
            for end in ends
        )
        if low - high:
            guesses |= dict.fromkeys(high, _GUESSED_RUN) | dict.fromkeys(low - high, 0)
    return guesses


def nest_of(
    region: Region, dialect: Dialect, no_alias: bool, apart: Set[str] = frozenset()
) -> Nest | None:
    """None for loops that do nothing. The arrays `apart` overlap nothing. Raises `CannotTune`."""
    kernel, first, at = region.kernel, region.loops[0], region.location
    check_private_copies(region)
    check_overflow(region.loops, dialect)
    lifted, finals = lift(region, dialect), region.finals()
    _check_span(first)
    sizes, scalars = lifted.sizes, region.scalars
    guesses = {name: _guess(each, _GUESSED_SIZE) for name, each in scalars.items()}
    guesses |= _guessed_runs(region) | region.values

    def value(name: str) -> int:
        definition = sizes.defined[name]
        if isinstance(definition, Polynomial):
            return definition.evaluate({other: value(other) for other in definition.names})
        return evaluate(definition, guesses) or 0

    references, storage = _arrays({**kernel.arrays, **region.local_arrays}, lifted, dialect, value)

    def resolve(part: Expression) -> Expression | None:
        if isinstance(part, Variable) and part.name in sizes.defined:
            return Position(Affine.name(part.name), part.type)
        return references.get(part.array) if isinstance(part, Reference) else None

    operations = [operation.rewritten(resolve) for operation in lifted.operations]
    if not (operations := _without_dead_steps(operations, lifted.private)):
        return None
    check_floats((part for op in operations for part in op.parts), dialect, at)
    if dialect.sets_errno:
        operations = order_errno(operations)
    for reference in (reference for op in operations for reference in op.references):
        scalar = scalars.get(reference.array)
        storage.setdefault(reference.array, Storage(reference.array, reference.type, (), scalar))
    for array in (kernel.arrays[gather.array] for op in operations for gather in op.gathers):
        strides = declared_strides(array, Integers(sizes, frozenset(), False, dialect.pointer_size))
        storage.setdefault(array.name, Storage(array.name, array.element, strides, array))
    used = [reference.array for operation in operations for reference in operation.references]
    used += (gather.array for operation in operations for gather in operation.gathers)
    storage = {name: storage[name] for name in used}
    _check_writable(operations, storage, at)

    inputs = tuple(scalars[name] for name in _inputs(operations, sizes))
    # A member may be tested only once its struct is known to be there, whatever the sizes.
    reaching = reaching_conditions(region.without_constants())
    conditions = (*reaching, *region.equalities, *region.conditions)
    named = names_in(*conditions, *(part for f in finals for part in (f.target, f.value)))
    watched = _watched(region, {symbol.name for symbol in inputs})
    is_threaded = is_parallel(region, operations, storage, bool(finals), dialect)
    changed = frozenset(
        name
        for name, array in kernel.arrays.items()
        if array.in_memory or kernel.definitions.settings[name]
    )
    try:
        guard = derive_guard(
            operations,
            storage,
            (*inputs, *watched),
            lifted.obligations,
            sizes,
            value,
            lambda a, b: (
                not no_alias and apart.isdisjoint((a.name, b.name)) and may_overlap(a, b, changed)
            ),
        )
    except NotAffine as error:
        raise refuse(f"an index {error}", at) from None
    return Nest(
        first.number,
        at,
        tuple(operations),
        storage,
        inputs,
        sizes.defined,
        {name: value(name) for name in sizes.defined},
        guard,
        _GUESSED_PASSES ** sum(map(is_loop, path_to(kernel.body, first)[:-1])),
        conditions,
        watched,
        finals,
        {name: (scalars.get(name) or kernel.arrays[name]).spelling for name in sorted(named)},
        last_loop=region.loops[-1].number if region.loops[1:] else None,
        is_parallel=is_threaded,
        counters=lifted.counters,
        local_arrays=tuple(each for name, each in region.local_arrays.items() if name in storage),
    )


def _check_span(loop: SourceLoop) -> None:
    if loop.inlined_from:
        text = f"this loop is in the function '{loop.inlined_from}'"
        raise refuse(text, loop.location, "tune that function instead")
    if loop.span is None:
        text = "this loop comes from a macro, or a directive or a constexpr function holds it"
        raise refuse(text, loop.location)


def _check_writable(
    operations: Sequence[Operation], storage: Mapping[str, Storage], at: Location
) -> None:
    for operation in operations:
        for source in (storage[write.array].source for write in operation.writes):
            if isinstance(source, Array) and source.const:
                text = f"it writes to '{source.name}', which is const"
                raise refuse(text, operation.steps[0].location)
    for source in (held.source for held in storage.values()):
        if isinstance(source, Scalar) and source.register:
            text = f"'{source.spelling}' is used outside the loop, and has no address"
            raise refuse(text, at, "declare it without 'register'")


def _without_dead_steps(operations: Sequence[Operation], private: Set[str]) -> list[Operation]:
    """Drops the assignments to `private` scalars that nothing reads."""
    unread = private - {read.array for operation in operations for read in operation.reads}
    kept = [
        op for op in operations if errors_of(op) or any(w.array not in unread for w in op.writes)
    ]
    return kept if len(kept) == len(operations) else _without_dead_steps(kept, private)


def _watched(region: Region, inputs: Set[str]) -> tuple[Scalar, ...]:
    """What the source reads again and again, and a rewrite takes to stay the same."""
    kernel, found = region.kernel, []
    flags = (kernel.scalars[name] for name in region.effects.reads if name in kernel.scalars)
    reads = {*region.effects.reads, *(flag.tested for flag in flags if flag.tested)}
    for name in sorted(reads - region.effects.assigns - region.effects.declares - inputs):
        symbol = kernel.symbol(name)
        if isinstance(symbol, Scalar):
            found += [symbol] if symbol.address_taken or symbol.storage == "global" else []
        elif symbol.in_memory:
            found.append(
                Scalar(
                    f"{name}@held",
                    symbol.holder or symbol.spelling,
                    kernel.pointer_difference,
                    "field",
                )
            )
    return tuple(found)


def _inputs(operations: Sequence[Operation], sizes: Sizes) -> list[str]:
    in_sizes = (d for d in sizes.defined.values() if not isinstance(d, Polynomial))
    read = (part for operation in operations for part in operation.parts)
    return sorted(names_in(*in_sizes, *(part for part in read if isinstance(part, Variable))))


def _arrays(
    arrays: Mapping[str, Array], lifted: Lifted, dialect: Dialect, value: Value
) -> tuple[dict[str, Reference], dict[str, Storage]]:
    """What each access refers to, and how each array is laid out."""
    references: dict[str, Reference] = {}
    storage: dict[str, Storage] = {}
    for name in dict.fromkeys(access.array for access in lifted.accesses):
        array = arrays[name]
        accesses = {f"#{n}": a for n, a in enumerate(lifted.accesses) if a.array == name}
        try:
            if len(array.dimensions) == 1:
                flats = [Flat(a.indices[0], a.counters, a.domain) for a in accesses.values()]
                strides, subscripts = split_indices(flats, lifted.sizes, value)
            else:
                reader = Integers(lifted.sizes, frozenset(), False, dialect.pointer_size)
                strides = declared_strides(array, reader)
                subscripts = [
                    tuple(map(replace(reader, counters=frozenset(a.counters)).linear, a.indices))
                    for a in accesses.values()
                ]
        except NotAffine as error:
            location = next(iter(accesses.values())).location
            raise refuse(
                f"an index of '{array.label or array.spelling}' {error}", location
            ) from None
        storage[name] = Storage(name, array.element, strides, array)
        for key, found in zip(accesses, subscripts, strict=True):
            references[key] = Reference(name, found, array.element)
    return references, storage
