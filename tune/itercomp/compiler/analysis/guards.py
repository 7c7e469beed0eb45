"""What must be checked at run time before a rewritten nest may run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from itercomp.compiler.analysis.gather_extents import IndexRanges, declared_length, gathers_of
from itercomp.compiler.analysis.integers import NotAffine, Sizes
from itercomp.compiler.analysis.places import Obligation
from itercomp.compiler.analysis.row_tables import row_tables
from itercomp.compiler.analysis.subscripts import Flat, Value, split_indices
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.kernel import Array, Scalar
from itercomp.compiler.ir.nest import Box, Constraints, GatherExtent, Guard, Operation, Storage
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.polyhedra.sets import VALUE, implies, is_empty, limits, project, simplify

# No size comes near this, since the generated code bounds them all.
_OUT_OF_REACH = 1 << 62
_ONE = Affine(constant=1)


@dataclass(frozen=True, slots=True)
class _Subscripted:
    subscripts: tuple[Affine, ...]
    counters: tuple[str, ...]
    domain: Constraints


def derive_guard(
    operations: Sequence[Operation],
    storage: Mapping[str, Storage],
    inputs: Sequence[Scalar],
    obligations: Sequence[Obligation],
    sizes: Sizes,
    value: Value,
    may_overlap: Callable[[Array | Scalar, Array | Scalar], bool],
) -> Guard:
    known = type_limits(sizes.defined)
    required = simplify(_not_degenerate(operations, value), known)
    context = known + required

    forbidden: list[Constraints] = []
    unwrapped = []
    for obligation in dict.fromkeys(obligations):
        flat = Flat(obligation.in_range.value, obligation.counters, obligation.domain)
        low, high = obligation.in_range.type.limits
        if (affine := flat.index.affine) is not None:
            beyond = [-affine + low - 1] if low > -_OUT_OF_REACH else []
            beyond += [affine - high - 1] if high < _OUT_OF_REACH else []
            cases = (project((*flat.domain, excess), flat.counters) for excess in beyond)
            forbidden += [simplify(c, context) for c in cases if not is_empty(context + c)]
        else:
            strides, (subscripts,) = split_indices([flat], sizes, value)
            use = _Subscripted(subscripts, flat.counters, flat.domain)
            unwrapped.append((_box(strides, [use], context, sizes, value), low, high))

    written = {reference.array for operation in operations for reference in operation.writes}
    shared: dict[str, Array | Scalar] = {s.name: s for s in inputs}
    named = {reference.array for operation in operations for reference in operation.references}
    shared |= {name: held.source for name, held in storage.items() if held.source and name in named}
    apart = [
        (first, second)
        for first, second in combinations(sorted(shared), 2)
        if written & {first, second} and may_overlap(shared[first], shared[second])
    ]
    distinct = [name for name in sorted(written) if _rows_may_overlap(storage[name])]
    stores = {name: shared[name] for name in sorted(written & shared.keys())}
    gathered = _gather_extents(
        operations,
        storage,
        lambda array: tuple(name for name, own in stores.items() if may_overlap(array, own)),
        lambda uses: _box((_ONE,), uses, context, sizes, value),
    )
    tested = {name for names in (*apart, *(each.apart_from for each in gathered)) for name in names}
    tables = tuple(row_tables(operations, storage))
    tested.update(stores if tables else ())
    boxes = {
        name: _box(storage[name].strides, list(_uses(operations, name)), context, sizes, value)
        if name in storage
        else Box((), (), ())
        for name in sorted({*distinct, *tested})
    }
    return Guard(
        context,
        required,
        _weakest(forbidden, context),
        boxes,
        tuple(distinct),
        tuple(apart),
        tuple(dict.fromkeys(unwrapped)),
        gathered,
        tables,
    )


def _gather_extents(
    operations: Sequence[Operation],
    storage: Mapping[str, Storage],
    stores_near: Callable[[Array], tuple[str, ...]],
    box: Callable[[Sequence[_Subscripted]], Box],
) -> tuple[GatherExtent, ...]:
    """Gathers that differ only in their offsets share one."""
    found: list[GatherExtent] = []
    for place, operation in enumerate(operations):
        ranges = IndexRanges(operations, storage, place)
        uses: dict[GatherExtent, list[_Subscripted]] = {}
        for gather, where in gathers_of(operation) if operation.gathers else ():
            array = storage[gather.array].source
            assert isinstance(array, Array)
            if not (others := stores_near(array)):
                continue
            extent = GatherExtent(gather.array, Box((), (), ()), (), others)
            if length := declared_length(array):
                ends = [Affine(), Affine(constant=length - 1)]
            else:
                indices = (ranges.of(index, where) for index in gather.indices)
                extent = replace(extent, terms=tuple(zip(indices, gather.strides, strict=True)))
                ends = [gather.offset.value]
            own = (_Subscripted((end,), operation.counters, operation.domain) for end in ends)
            uses.setdefault(extent, []).extend(own)
        found += (replace(extent, offsets=box(own)) for extent, own in uses.items())
    return tuple(dict.fromkeys(found))


def type_limits(sizes: Mapping[str, object]) -> Constraints:
    """What the types of the sizes say of them."""
    known: list[Affine] = []
    for name, definition in sizes.items():
        if kind := getattr(definition, "type", None):
            low, high = kind.limits
            known += [Affine.name(name) - low] if low > -_OUT_OF_REACH else []
            known += [-Affine.name(name) + high] if high < _OUT_OF_REACH else []
    return tuple(known)


def _not_degenerate(operations: Sequence[Operation], value: Value) -> Constraints:
    """Sizes at which no deepest statement is idle. Other calls are trivial, and run the original.

    A condition on a size that bounds no loop is a choice between branches, and is left open.
    """
    deepest = max(len(operation.counters) for operation in operations)
    required: list[Affine] = []
    for operation in operations:
        bounds = tuple(c for c in operation.domain if c.names & set(operation.counters))
        running = project(bounds, operation.counters)
        holds = all(c.evaluate({name: value(name) for name in c.names}) >= 0 for c in running)
        if holds and len(operation.counters) == deepest:
            required += [c for c in running if all(factor > 0 for _, factor in c.terms)]
    return tuple(required)


def _weakest(cases: Sequence[Constraints], context: Constraints) -> tuple[Constraints, ...]:
    kept: list[Constraints] = []
    for case in sorted(dict.fromkeys(cases), key=len):
        if not any(all(implies(context + case, c) for c in other) for other in kept):
            kept.append(case)
    return tuple(kept)


def may_overlap(first: Array | Scalar, second: Array | Scalar, changed: frozenset[str]) -> bool:
    """`changed` has the pointers that the function may aim elsewhere."""
    pair = (first, second)
    if any(isinstance(one, Scalar) and one.storage == "field" for one in pair):
        return not any(isinstance(one, Scalar) and _unreachable(one) for one in pair)
    pointers = [one for one in pair if isinstance(one, Array) and one.is_pointer]
    objects = [one for one in pair if one not in pointers]
    if not pointers or any(isinstance(one, Scalar) and _unreachable(one) for one in objects):
        return False
    if any(pointer.storage != "parameter" or pointer.name in changed for pointer in pointers):
        return True
    # A caller cannot point into our frame.
    return not (
        any(pointer.restrict for pointer in pointers)
        or any(one.storage in ("local", "parameter") for one in objects)
    )


def _unreachable(scalar: Scalar) -> bool:
    return scalar.const or (scalar.storage in ("local", "parameter") and not scalar.address_taken)


def _rows_may_overlap(storage: Storage) -> bool:
    return isinstance(storage.source, Array) and storage.strides != (_ONE,)


def _uses(operations: Sequence[Operation], array: str) -> Iterator[_Subscripted]:
    for operation in operations:
        for reference in operation.references:
            if reference.array == array:
                yield _Subscripted(reference.subscripts, operation.counters, operation.domain)


def _box(
    strides: tuple[Affine, ...],
    uses: Sequence[_Subscripted],
    context: Constraints,
    sizes: Sizes,
    value: Value,
) -> Box:
    def lowest(sign: int, dimension: int) -> tuple[Affine, ...]:
        bounds = {_floor(use, use.subscripts[dimension] * sign, sizes, value) for use in uses}
        kept: list[Affine] = []
        for bound in sorted(bounds, key=lambda b: (Polynomial.lift(b).evaluate(_at(b, value)), b)):
            if not any(implies(context, bound - other) for other in kept):
                kept.append(bound)
        return tuple(bound * sign for bound in kept)

    dimensions = range(len(strides))
    return Box(
        strides, tuple(lowest(1, d) for d in dimensions), tuple(lowest(-1, d) for d in dimensions)
    )


def _at(affine: Affine, value: Value) -> dict[str, int]:
    return {name: value(name) for name in affine.names}


def _floor(use: _Subscripted, subscript: Affine, sizes: Sizes, value: Value) -> Affine:
    """A bound below `subscript` over the sizes alone: the tightest in the call that is tuned."""
    bounds = limits(use.domain, subscript, frozenset(use.counters))
    whole = [-bound.without(VALUE) for bound in bounds if bound[VALUE] == 1]
    if not whole:
        # Loops with steps give bounds with fractions. Their own limits give a looser, whole one.
        whole = list(_by_substitution(use, subscript)) or [
            sizes.quotient(-bound.without(VALUE), bound[VALUE])
            for bound in bounds
            if bound[VALUE] > 1
        ]
    if not whole:
        raise NotAffine("has a range that cannot be checked at run time")
    return max(whole, key=lambda bound: bound.evaluate(_at(bound, value)))


def _by_substitution(use: _Subscripted, subscript: Affine) -> Iterator[Affine]:
    for counter in reversed(use.counters):
        if factor := subscript[counter]:
            outer = use.counters[use.counters.index(counter) + 1 :]
            opposing = [c for c in project(use.domain, outer) if c[counter] * factor > 0]
            exact = [c for c in opposing if factor % c[counter] == 0]
            if not exact:
                return
            subscript -= exact[0] * (factor // exact[0][counter])
    yield subscript
