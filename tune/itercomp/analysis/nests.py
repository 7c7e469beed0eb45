"""Finds the loop nests of a kernel that can be rewritten, and why the others cannot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from itercomp.analysis.guards import derive_guard, may_overlap
from itercomp.analysis.integers import Integers, NotAffine, Sizes
from itercomp.analysis.lifting import Lifted, lift, refuse
from itercomp.analysis.liveness import assigned, variables
from itercomp.analysis.side_effects import order_errno, without_dead_steps
from itercomp.analysis.subscripts import Flat, Value, split_indices
from itercomp.core.affine import Affine
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.evaluation import evaluate
from itercomp.core.expressions import Expression, Position, Reference, Variable
from itercomp.core.kernel import (
    Array,
    Assign,
    Declare,
    For,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    children,
)
from itercomp.core.machine import Dialect
from itercomp.core.nest import Nest, Operation, Storage
from itercomp.core.polynomial import Polynomial
from itercomp.core.spec import Arguments

# For sizes that only a run would tell. They steer the models, never legality.
_GUESSED_SIZE = 256
_GUESSED_PASSES = 16


@dataclass(frozen=True, slots=True)
class Findings:
    nests: tuple[Nest, ...]
    refusals: tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class _Site:
    """What is known where a statement stands, in the call that is tuned."""

    values: Mapping[str, int]
    visible: Mapping[str, str]  # spelling to name, for locals
    calls: int = 1


def find_nests(kernel: Kernel, dialect: Dialect, args: Arguments, no_alias: bool) -> Findings:
    """A loop that cannot be rewritten whole may still hold nests that can."""

    def search(body: Sequence[Statement], site: _Site) -> Iterator[Nest | Reason]:
        for statement in body:
            if isinstance(statement, For):
                try:
                    if nest := _analyse(kernel, statement, dialect, site, no_alias):
                        yield nest
                except CannotTune as refusal:
                    yield refusal.reason
                    yield from search(statement.body, _inside(kernel, statement, site))
            else:
                if isinstance(statement, Opaque) and statement.kind == "loop":
                    yield Reason("not-analysable", statement.reason, statement.location)
                yield from search(children(statement), _inside(kernel, statement, site))
            site = _after(kernel, statement, site)

    given = {s.name: s.initial for s in kernel.scalars.values()} | dict(args)
    values = {name: value for name, value in given.items() if isinstance(value, int)}
    found = list(search(kernel.body, _Site(values, {})))
    return Findings(
        tuple(nest for nest in found if isinstance(nest, Nest)),
        tuple(dict.fromkeys(reason for reason in found if isinstance(reason, Reason))),
    )


def _after(kernel: Kernel, statement: Statement, site: _Site) -> _Site:
    match statement:
        case Declare(name=name) if symbol := kernel.scalars.get(name) or kernel.arrays.get(name):
            return replace(site, visible={**site.visible, symbol.spelling: name})
        case Assign(target=Variable(name=name)):
            if (value := evaluate(statement.value, site.values)) is not None:
                return replace(site, values={**site.values, name: value})
    return site


def _inside(kernel: Kernel, statement: Statement, site: _Site) -> _Site:
    if isinstance(statement, For):
        start = evaluate(statement.start, site.values) or 0
        site = _after(kernel, Declare(statement.counter.name, statement.location), site)
        site = replace(site, values={**site.values, statement.counter.name: start})
    if isinstance(statement, For) or (isinstance(statement, Opaque) and statement.kind == "loop"):
        return replace(site, calls=site.calls * _GUESSED_PASSES)
    return site


def _analyse(
    kernel: Kernel, loop: For, dialect: Dialect, site: _Site, no_alias: bool
) -> Nest | None:
    """None for a nest that does nothing."""
    lifted = lift(kernel, loop, dialect)
    if loop.span is None:
        raise refuse("this loop comes from a macro, or a directive holds it", loop.location)
    sizes = lifted.sizes

    def value(name: str) -> int:
        definition = sizes.defined[name]
        if isinstance(definition, Polynomial):
            return definition.evaluate({other: value(other) for other in definition.names})
        guessed = dict.fromkeys(variables(definition), _GUESSED_SIZE)
        return evaluate(definition, guessed | dict(site.values)) or 0

    references, storage = _arrays(kernel, loop, lifted, dialect, value)

    def resolve(part: Expression) -> Expression | None:
        if isinstance(part, Variable) and part.name in sizes.defined:
            return Position(Affine.name(part.name), part.type)
        return references.get(part.array) if isinstance(part, Reference) else None

    operations = without_dead_steps([op.rewritten(resolve) for op in lifted.operations])
    if not operations:
        return None
    if dialect.sets_errno:
        operations = order_errno(operations)
    for reference in (reference for op in operations for reference in op.references):
        scalar = kernel.scalars.get(reference.array)
        storage.setdefault(reference.array, Storage(reference.array, reference.type, (), scalar))
    storage = {r.array: storage[r.array] for op in operations for r in op.references}

    inputs = tuple(kernel.scalars[name] for name in _inputs(operations, sizes))
    for symbol in (*inputs, *(held.source for held in storage.values() if held.source)):
        _check_reachable(symbol, site, loop)
    for held in storage.values():
        if isinstance(held.source, Scalar) and held.source.register:
            text = f"'{held.source.spelling}' is used outside the loop, and has no address"
            raise refuse(text, loop.location, "declare it without 'register'")
    changed = assigned(kernel.body)
    try:
        guard = derive_guard(
            operations,
            storage,
            inputs,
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
    )


def _check_reachable(symbol: Scalar | Array, site: _Site, loop: For) -> None:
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
