"""Finds the ragged nests of a kernel, and what their helpers must be given.

    for i:
        for k in start[i]..start[i + 1]:    a row
            sum -= a[k] * x[column[k]]
        x[i] = sum                          the recurrence: the next row may gather this element

A helper loads and stores what the source does, in the same order, so it needs no test for overlap.
But in two places the front end counts on that test, and such nests are left: it reads the arguments
of a `memcpy` or its kin in each pass, and a struct that is passed by value where the caller has it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from itercomp.compiler.analysis.dereferences import follows_at_once, reaching_conditions
from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.analysis.flag_checks import check_floats, forbidden_by_flags
from itercomp.compiler.analysis.gathers import comes_from_data
from itercomp.compiler.analysis.nests import estimates_at
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.analysis.rows import Stores, as_row
from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    Address,
    Call,
    Distance,
    Element,
    Expression,
    Pointer,
    names_in,
    outside_subscripts,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.nest import Guard, Nest, Storage, certain
from itercomp.compiler.ir.ragged import RaggedNest, Row, given
from itercomp.compiler.ir.ssa import (
    Assign,
    Opaque,
    SourceLoop,
    Statement,
    expressions,
    loops_in,
    path_to,
    statements,
)
from itercomp.core.errors import CannotTune
from itercomp.core.machine import Dialect

# In parts of expressions. A longer row has little to gain from shedding its loop's own steps.
_LONGEST_ROW = 90
_LONGEST_NEST = 500
_MOST_NESTS = 4
_NO_CHECKS = Guard((), (), (), {}, (), (), ())


def find_ragged_nests(
    kernel: Kernel, dialect: Dialect, affine: Sequence[Nest] = ()
) -> list[RaggedNest]:
    """Outside the `affine` nests, whose bounds may be fixed entries of a table.

    Addresses must have 64 bits, since the rows are counted in that type.
    """
    if kernel.frozen or forbidden_by_flags(kernel, dialect) or dialect.semantics.traps_overflow:
        return []
    if dialect.pointer_size < 8 or dialect.is_bare_metal:
        return []
    found, numbers = [], {nest.loop for nest in affine}
    read = [loop for loop in loops_in(kernel.body) if loop.number in numbers]
    taken = {loop.number for loop in loops_in(read)}
    for loop in (each for each in loops_in(kernel.body) if each.number not in taken):
        inner = list(loops_in(loop.one_pass))
        if not inner or any(any(loops_in(each.one_pass)) for each in inner):
            continue
        inside = Definitions([loop])
        ragged = (each for each in inner if _is_ragged(each, inside) and _is_light(each))
        rows = [row for each in ragged if (row := as_row(kernel, each, dialect))]
        with suppress(CannotTune):
            found += [_nest(kernel, loop, rows, dialect)] if rows else []
    return [nest for nest in found if nest][:_MOST_NESTS]


def _parts(body: Sequence[Statement]) -> list[Expression]:
    return [part for each in statements(body) for root in expressions(each) for part in walk(root)]


def _is_ragged(loop: SourceLoop, around: Definitions) -> bool:
    ends = (loop.condition, *([loop.range.start] if loop.range else []))
    return any(isinstance(part, Element) for part in around.behind(ends, outside_subscripts))


def _is_light(loop: SourceLoop) -> bool:
    parts = _parts(loop.one_pass)
    has_calls = any(isinstance(p, Call) and not p.function.endswith(("abs", "absf")) for p in parts)
    return len(parts) <= _LONGEST_ROW and not has_calls


def _nest(
    kernel: Kernel, loop: SourceLoop, rows: Sequence[Row], dialect: Dialect
) -> RaggedNest | None:
    """Raises `CannotTune`."""
    parts = _parts([loop])
    if len(parts) > _LONGEST_NEST or not _is_readable(kernel, loop, parts):
        return None
    check_floats(parts, dialect, loop.location)
    stores = Stores.of(kernel, [loop], dialect)
    if (passed := _passed(kernel, loop, stores)) is None:
        return None
    inputs, storage, variables = passed
    conditions, spellings = _conditions(kernel, loop)
    call = Nest(loop.number, loop.location, (), storage, inputs, {}, {}, _NO_CHECKS, 1, conditions)
    recurrence = None
    for store, array in stores.targets:
        if (
            isinstance(array, Array)
            and array not in variables
            and stores.reaching(array) == [store]
        ):
            fed = [replace(row, fed=tuple(_gathers(row, store, array))) for row in rows]
            if any(row.fed for row in fed):
                recurrence, rows = store, fed
                break
    by_number = {row.loop.number: row for row in rows}
    return RaggedNest(loop, by_number, replace(call, spellings=spellings), variables, recurrence)


def _is_readable(kernel: Kernel, loop: SourceLoop, parts: Sequence[Expression]) -> bool:
    around = (each for each in path_to(kernel.body, loop) if isinstance(each, SourceLoop))
    if any(each.parallel is not None for each in (*around, *loops_in([loop]))):
        return False
    is_opaque = any(isinstance(each, Opaque) for each in statements([loop]))
    if is_opaque or loop.inlined_from or loop.span is None:
        return False
    if any(each.is_call for each in loops_in([loop])):
        return False
    arrays = (kernel.arrays[part.name] for part in parts if isinstance(part, Pointer))
    elements = (kernel.arrays[part.array] for part in parts if isinstance(part, Element))
    if any(isinstance(p, Distance) for p in parts) or any(a.row_entry for a in elements):
        return False
    return all(array.row_entry or _is_plain(array) for array in arrays)


def _is_plain(array: Array) -> bool:
    """Whether its rows have a length that is constant, and that no other rewrite may pad."""
    lengths = [each and evaluate(each, {}) for each in array.dimensions[1:]]
    return not array.volatile and all(lengths) and not (lengths and array.row_length)


_Passed = tuple[tuple[Scalar, ...], dict[str, Storage], tuple[Scalar | Array, ...]]


def _passed(kernel: Kernel, loop: SourceLoop, stores: Stores) -> _Passed | None:
    """What goes by value, what goes by address, and what the helper has variables for."""
    own, inside = effects(kernel, [loop]), Definitions([loop])
    leaving = names_in(*(result.target for result in loop.results))
    entering = {value.name for value in inside.uses if value not in inside}
    inputs: list[Scalar] = []
    storage: dict[str, Storage] = {}
    variables: list[Scalar | Array] = []
    for name in sorted({*own.reads, *own.assigns}):
        symbol, is_set = kernel.symbol(name), name in own.assigns
        is_own = name in own.declares or (is_set and not symbol.in_memory)
        variables += [symbol] * is_own
        if isinstance(symbol, Array):
            may_move = symbol.in_memory and (is_set or stores.reach_pointers)
            if may_move or name in leaving or (is_own and not symbol.is_pointer):
                return None
            kind = symbol.element
        elif (symbol.tested and stores.reach_pointers) or (
            symbol.stands_for_copy and stores.reaching(symbol)
        ):
            return None
        else:
            kind = symbol.type
        if is_own and (name in own.declares or name not in entering | leaving):
            continue
        if isinstance(symbol, Scalar) and not (is_set or stores.reaching(symbol)):
            inputs.append(symbol)
            continue
        if isinstance(symbol, Scalar) and (symbol.register or symbol.is_enum):
            return None
        key = given(name) if is_own else name
        storage[key] = Storage(key, kind, (), symbol)
    if _drops_const(kernel, loop):
        return None
    return tuple(inputs), storage, tuple(variables)


def _drops_const(kernel: Kernel, loop: SourceLoop) -> bool:
    for each in (each for each in statements([loop]) if isinstance(each, Assign)):
        match each.target, each.value:
            case Element(base), _ if kernel.arrays[base.name].const:
                return True
            case Pointer(name), Address(base):
                target, source = kernel.arrays[name], kernel.arrays[base.name]
                if source.const > target.const or source.element != target.element:
                    return True
            case Pointer(), _:
                return True
    return False


def _conditions(kernel: Kernel, loop: SourceLoop) -> tuple[tuple[Expression, ...], dict[str, str]]:
    """Under which the call may follow the pointers to structs, and how their names are spelt."""
    own = effects(kernel, [loop])
    if follows_at_once(kernel, loop, (*own.reads, *own.assigns)):
        return (), {}
    region = Region(kernel, [loop], estimates_at(kernel, {}))
    tests = tuple(reaching_conditions(region))
    symbols: dict[str, Array | Scalar] = {**kernel.arrays, **region.scalars}
    return tests, {name: symbols[name].spelling for name in sorted(names_in(*tests))}


def _gathers(row: Row, store: Assign, array: Array) -> Iterator[tuple[Assign, Element]]:
    if any(each is store for each in statements([row.loop])):
        return
    inside = Definitions(row.loop.one_pass)
    for each in (each for each in row.loop.one_pass if isinstance(each, Assign)):
        own = (p for p in certain(each.value) if isinstance(p, Element) and p.array == array.name)
        gathers = [p for p in own if any(map(comes_from_data, inside.behind(p.indices, walk)))]
        yield from ((each, gather) for gather in gathers[:1])
