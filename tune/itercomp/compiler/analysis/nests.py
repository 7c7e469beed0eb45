"""Finds the loop nests of a kernel that can be rewritten, and why the others cannot."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from itercomp.compiler.analysis.dereferences import reaching_conditions
from itercomp.compiler.analysis.entry import enter
from itercomp.compiler.analysis.flag_checks import check_floats, check_overflow, forbidden_by_flags
from itercomp.compiler.analysis.guards import derive_guard, may_overlap
from itercomp.compiler.analysis.integers import Integers, NotAffine, Sizes
from itercomp.compiler.analysis.lifting import Lifted, lift, refuse
from itercomp.compiler.analysis.liveness import assigned, live_after, names_in, read_by, variables
from itercomp.compiler.analysis.side_effects import errors_of, order_errno, without_dead_steps
from itercomp.compiler.analysis.sites import Site, first_site
from itercomp.compiler.analysis.source_names import in_source_names
from itercomp.compiler.analysis.subscripts import Flat, Value, split_indices
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Expression, Position, Reference, Variable
from itercomp.compiler.ir.kernel import (
    Array,
    Declare,
    For,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    While,
    children,
    statements,
)
from itercomp.compiler.ir.nest import Nest, Operation, Storage
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import Dialect
from itercomp.core.spec import Arguments


@dataclass(frozen=True, slots=True)
class Findings:
    nests: tuple[Nest, ...]
    refusals: tuple[Reason, ...]
    refused: Mapping[Location, Reason] = field(default_factory=dict)  # by loop


def find_nests(kernel: Kernel, dialect: Dialect, args: Arguments, no_alias: bool) -> Findings:
    """A loop that cannot be rewritten whole may still hold nests that can."""
    if frozen := kernel.frozen or forbidden_by_flags(kernel, dialect):
        return Findings((), (frozen,))

    refused: dict[Location, Reason] = {}

    def noted(loop: Statement, reason: Reason) -> Reason:
        reason = replace(reason, text=in_source_names(kernel, reason.text))
        refused.setdefault(loop.location, reason)
        return reason

    def search(body: Sequence[Statement], site: Site) -> Iterator[Nest | Reason]:
        for statement in body:
            if isinstance(statement, For | While):
                try:
                    if nest := _analyse(kernel, statement, dialect, site, no_alias):
                        yield nest
                except CannotTune as refusal:
                    yield noted(statement, refusal.reason)
                    yield from search(statement.body, site.inside(statement))
            else:
                if isinstance(statement, Opaque) and statement.kind == "loop":
                    yield noted(statement, refuse(statement.reason, statement.location).reason)
                yield from search(children(statement), site.inside(statement))
            site = site.after(statement)

    found = list(search(kernel.body, first_site(kernel, args)))
    return Findings(
        tuple(nest for nest in found if isinstance(nest, Nest)),
        tuple(dict.fromkeys(reason for reason in found if isinstance(reason, Reason))),
        refused,
    )


def _analyse(
    kernel: Kernel,
    source: For | While,
    dialect: Dialect,
    site: Site,
    no_alias: bool,
) -> Nest | None:
    """None for a nest that does nothing."""
    _check_private_copies(kernel, source)
    check_overflow(source, dialect)
    entered = enter(kernel, source, site.known())
    kernel, loop = entered.kernel, entered.loop
    lifted = lift(kernel, loop, entered.live, dialect)
    if loop.span is None:
        raise refuse("this loop comes from a macro, or a directive holds it", loop.location)
    sizes = lifted.sizes
    guesses = {name: site.guess(scalar) for name, scalar in kernel.scalars.items()} | site.known()

    def value(name: str) -> int:
        definition = sizes.defined[name]
        if isinstance(definition, Polynomial):
            return definition.evaluate({other: value(other) for other in definition.names})
        return evaluate(definition, guesses) or 0

    references, storage = _arrays(kernel, loop, lifted, dialect, value)

    def resolve(part: Expression) -> Expression | None:
        if isinstance(part, Variable) and part.name in sizes.defined:
            return Position(Affine.name(part.name), part.type)
        return references.get(part.array) if isinstance(part, Reference) else None

    operations = without_dead_steps([op.rewritten(resolve) for op in lifted.operations])
    if not operations:
        return None
    check_floats(operations, dialect, loop.location)
    if dialect.sets_errno:
        operations = order_errno(operations)
    for reference in (reference for op in operations for reference in op.references):
        scalar = kernel.scalars.get(reference.array)
        storage.setdefault(reference.array, Storage(reference.array, reference.type, (), scalar))
    storage = {r.array: storage[r.array] for op in operations for r in op.references}

    inputs = tuple(kernel.scalars[name] for name in _inputs(operations, sizes))
    conditions = (*reaching_conditions(kernel, source, loop, site.valid), *entered.conditions)
    symbols: dict[str, Scalar | Array] = {**kernel.scalars, **kernel.arrays}
    named = names_in(*conditions).union(*map(read_by, entered.finals), assigned(entered.finals))
    sources = [held.source for held in storage.values() if held.source]
    own = {s.name for s in statements([source]) if isinstance(s, Declare)}
    for symbol in (*inputs, *sources, *(symbols[name] for name in sorted(named))):
        _check_reachable(symbol, own, site, loop)
    watched = _watched(kernel, source, {symbol.name for symbol in inputs} | assigned([loop]))
    for held in storage.values():
        if isinstance(held.source, Scalar) and held.source.register:
            text = f"'{held.source.spelling}' is used outside the loop, and has no address"
            raise refuse(text, loop.location, "declare it without 'register'")
    is_parallel = _is_parallel(source, operations, storage, bool(entered.finals))
    is_whole = isinstance(source, For) and source.parallel is not None
    if is_parallel and not is_whole and dialect.sets_errno and any(map(errors_of, operations)):
        raise refuse("a call that may set errno would move to another thread", loop.location)
    changed = assigned(kernel.body)
    try:
        guard = derive_guard(
            operations,
            storage,
            (*inputs, *watched),
            lifted.obligations,
            sizes,
            value,
            lambda first, second: not no_alias and may_overlap(first, second, changed),
        )
    except NotAffine as error:
        raise refuse(f"an index {error}", loop.location) from None
    values = {name: value(name) for name in sizes.defined}
    return Nest(
        loop.number,
        loop.location,
        tuple(operations),
        storage,
        inputs,
        sizes.defined,
        values,
        guard,
        site.calls,
        conditions,
        watched,
        entered.finals,
        {name: symbols[name].spelling for name in sorted(named)},
        is_parallel=is_parallel,
        counters=lifted.counters,
    )


def _check_private_copies(kernel: Kernel, source: For | While) -> None:
    for loop in statements([source]):
        if isinstance(loop, For) and loop.parallel:
            live = (kernel.scalars.get(name) for name in live_after(kernel, loop))
            if any(scalar and scalar.spelling in loop.parallel for scalar in live):
                raise refuse("a private variable of its OpenMP loop is read later", loop.location)


def _is_parallel(
    source: For | While, operations: Sequence[Operation], storage: dict[str, Storage], steps: bool
) -> bool:
    """A thread's private copy is lost after the loop, whereas a rewrite would leave its value."""
    loops = [s for s in statements([source]) if isinstance(s, For) and s.parallel is not None]
    private = {name for loop in loops for name in loop.parallel or ()}
    written = (storage[write.array].source for op in operations for write in op.writes)
    escapes = any(isinstance(w, Scalar) or (w and w.spelling in private) for w in written)
    if loops and (steps or escapes):
        text = "a variable that its OpenMP loop sets may be used elsewhere"
        raise refuse(text, loops[0].location)
    return bool(loops)


def _watched(kernel: Kernel, source: For | While, covered: Set[str]) -> tuple[Scalar, ...]:
    """What the source reads again and again, and a rewrite takes to stay the same."""
    found = []
    for name in sorted({name for s in statements([source]) for name in read_by(s)} - covered):
        if name in kernel.scalars:
            scalar = kernel.scalars[name]
            found += [scalar] if scalar.address_taken or scalar.storage == "global" else []
        elif (array := kernel.arrays[name]).in_memory:
            found.append(Scalar(f"{name}@held", array.spelling, kernel.pointer_difference, "field"))
    return tuple(found)


def _check_reachable(symbol: Scalar | Array, own: Set[str], site: Site, loop: For) -> None:
    """The call that stands for the loop comes before it, and so cannot name the loop's `own`."""
    if symbol.name in own:
        text = f"'{symbol.spelling}' may be read before the loop has set it"
        raise refuse(text, loop.location, "declare it before the loop, with a value")
    if site.visible.get(symbol.spelling, symbol.name) != symbol.name:
        text = f"the loop uses two variables named '{symbol.spelling}'"
        raise refuse(text, loop.location, "rename one of them")


def _inputs(operations: Sequence[Operation], sizes: Sizes) -> list[str]:
    in_sizes = (d for d in sizes.defined.values() if not isinstance(d, Polynomial))
    read = (part for operation in operations for part in operation.parts)
    return sorted(variables(*in_sizes, *(part for part in read if isinstance(part, Variable))))


def _arrays(
    kernel: Kernel, loop: For, lifted: Lifted, dialect: Dialect, value: Value
) -> tuple[dict[str, Reference], dict[str, Storage]]:
    """What each access refers to, and how each array is laid out."""
    varying = {name: kernel.scalars[name].spelling for name in assigned([loop])}
    references: dict[str, Reference] = {}
    storage: dict[str, Storage] = {}
    for name in dict.fromkeys(access.array for access in lifted.accesses):
        array = kernel.arrays[name]
        accesses = {f"#{n}": a for n, a in enumerate(lifted.accesses) if a.array == name}
        try:
            if len(array.dimensions) == 1:
                flats = [Flat(a.indices[0], a.counters, a.domain) for a in accesses.values()]
                strides, subscripts = split_indices(flats, lifted.sizes, value)
            else:
                reader = Integers(lifted.sizes, varying, frozenset(), False, dialect.pointer_size)
                strides = _declared_strides(array, reader)
                subscripts = [
                    tuple(map(replace(reader, counters=frozenset(a.counters)).linear, a.indices))
                    for a in accesses.values()
                ]
        except NotAffine as error:
            location = next(iter(accesses.values())).location
            raise refuse(f"an index of '{array.spelling}' {error}", location) from None
        storage[name] = Storage(name, array.element, strides, array)
        for key, found in zip(accesses, subscripts, strict=True):
            references[key] = Reference(name, found, array.element)
    return references, storage


def _declared_strides(array: Array, reader: Integers) -> tuple[Affine, ...]:
    strides = [Polynomial.lift(1)]
    for dimension in reversed(array.dimensions[1:]):
        assert dimension is not None
        length = reader.exact(dimension)
        if reader.in_range:
            # It might wrap, so C's own arithmetic must compute it.
            length = Polynomial.lift(reader.sizes.name(dimension))
            reader.in_range.clear()
        strides.insert(0, strides[0] * length)
    return tuple(reader.sizes.name(stride, "pitch") for stride in strides)
