"""The nest that computes a filter's tests for a chunk of its passes.

It is analysed together with the filter's stores, as if every test held. So its guard checks that
they cannot reach what the tests and the loop's limit read. The stores are then taken out again.
"""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from itercomp.compiler.analysis.constants import known_values
from itercomp.compiler.analysis.dereferences import reaching_conditions
from itercomp.compiler.analysis.errno_order import errno_values
from itercomp.compiler.analysis.estimates import Estimates
from itercomp.compiler.analysis.evolution import evolve
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Pointer,
    Select,
    Type,
    Variable,
    names_in,
    rewrite,
    walk,
)
from itercomp.compiler.ir.filters import CHUNK, COUNT, FLAGS, HIT, Filter, filter_number
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.ssa import (
    Assign,
    Body,
    Declare,
    If,
    SourceLoop,
    Statement,
    expressions,
    loops_in,
    statements,
    with_children,
)
from itercomp.compiler.ir.ssa_construction import into_ssa

_BYTE = Type("unsigned char", "unsigned", 1)
_LIMITS = "_itercomp_limits"  # stored to only so that the loop's limit is read
_PASS = "candidate"


def filter_nest(
    kernel: Kernel,
    found: Filter,
    constants: Mapping[str, int],
    estimates_of: Callable[[Kernel], Estimates],
    nest_of: Callable[[Region, Set[str]], Nest | None],
) -> Nest | None:
    """`nest_of` is told the arrays that overlap no other. Raises `CannotTune`."""

    def region(part: Filter) -> Region:
        own, number = _with_test_loop(kernel, part), filter_number(kernel, part.loop)
        loop = next(each for each in loops_in(own.body) if each.number == number)
        return Region(own, [loop], estimates_of(own), known_values(own, constants))

    # The last call to fail decides `errno`, and the tests of the hits run twice.
    if _errors(found.test) and len(_errors(found.loop.body)) > 1:
        return None
    if _has_row_table(kernel, names_in(*_roots(found.stores))):
        return None  # The guard would read row pointers that only a hit reads.
    if found.appends and _has_row_table(kernel, found.outer):
        return None  # One of the rows may be the vector that grows.
    _, aliases = _through_aliases(kernel, found)
    if aliases and found.counter.name in names_in(*_roots(found.stores)):
        return None  # It stores where its tests read, so the guard would decline every chunk.
    if owners := _owners(kernel, _roots(found.stores)):
        # The guard follows these pointers, which the stores themselves may never do.
        if not owners <= _owners(kernel, [found.comparison, *_roots(found.test)]):
            return None
        reaching_conditions(region(replace(found, stores=())).without_constants())
    if not (nest := nest_of(region(found), {FLAGS, _LIMITS})):
        return None
    written = {write.array for each in nest.operations for write in each.writes}
    shared = {name for name in written - {FLAGS} if nest.storage[name].source}
    tests = [each for each in nest.operations if not shared & {w.array for w in each.writes}]
    if any(read.array in shared for each in nest.operations for read in each.reads):
        return None  # The guard does not compare an array with itself.
    return replace(nest, operations=_needed(tests), finals=(), filtered=found.loop.number)


def _roots(body: Body) -> list[Expression]:
    """With the targets of its assignments."""
    inner = list(statements(body))
    targets = (each.target for each in inner if isinstance(each, Assign))
    return [*targets, *(root for each in inner for root in expressions(each))]


def _has_row_table(kernel: Kernel, names: Set[str]) -> bool:
    return any(kernel.arrays[name].row_entry for name in names if name in kernel.arrays)


def _owners(kernel: Kernel, roots: Sequence[Expression]) -> set[str]:
    symbols = map(kernel.symbol, names_in(*roots) - {HIT.name})
    return {symbol.owner for symbol in symbols if symbol.owner}


def _errors(body: Body) -> frozenset[str]:
    calls = (part for root in _roots(body) for part in walk(root) if isinstance(part, Call))
    return frozenset().union(*map(errno_values, calls))


def _needed(operations: list[Operation]) -> tuple[Operation, ...]:
    """Without those that only the stores had a use for."""
    read = {FLAGS, *(read.array for each in operations for read in each.reads)}
    kept = [each for each in operations if any(write.array in read for write in each.writes)]
    return tuple(kept) if len(kept) == len(operations) else _needed(kept)


def _with_test_loop(kernel: Kernel, found: Filter) -> Kernel:
    """The new loop starts the filter's body, as its call will."""
    loop, at, kind = found.loop, found.loop.location, found.counter.type
    name = _PASS
    while name in kernel.scalars or name in kernel.arrays or name in kernel.reserved:
        name += "_"
    count, place, zero = Variable(COUNT, kind), Variable(name, kind), Constant(0, INT)
    scalars = {v.name: Scalar(v.name, v.name, v.type, "local") for v in (count, place, HIT)}
    counter = kernel.scalars[found.counter.name]
    scalars[counter.name] = replace(counter, spelling=found.spelling)
    arrays = {n: Array(n, FLAGS, _BYTE, (None,), "local", True) for n in (FLAGS, _LIMITS)}

    def flag(array: str, value: Expression) -> Assign:
        return Assign(Element(Pointer(array), (place,), _BYTE, at), Cast(value, _BYTE), at)

    def moved(part: Expression) -> Expression | None:
        is_counter = isinstance(part, Variable) and part.name == found.counter.name
        return Binary("+", part, place, kind) if is_counter else None

    stores, aliases = _through_aliases(kernel, found)
    body: Body = Declare(HIT, at), Assign(HIT, zero, at), *_as_values(found.test), flag(FLAGS, HIT)
    limit = found.comparison.right
    if stores or _owners(kernel, [limit]):
        body += (flag(_LIMITS, limit),)
    tests = SourceLoop(
        filter_number(kernel, loop),
        Binary("<", place, count, INT),
        _rewritten(body + stores, moved),
        at,
        loop.span,
        prologue=(Declare(place, at), Assign(place, Constant(0, kind), at)),
        step=(Assign(place, Binary("+", place, Constant(1, kind), kind), at),),
    )
    first = Declare(count, at), Assign(count, Constant(CHUNK, kind), at), tests

    def placed(inner: Body) -> Body:
        return tuple(map(place_in, inner))

    def place_in(statement: Statement) -> Statement:
        new = with_children(statement, placed)
        if isinstance(new, SourceLoop):
            return replace(new, body=first * (statement is loop) + new.body, range=None)
        return new

    arrays |= {**kernel.arrays, **aliases}
    own = replace(
        kernel, scalars={**kernel.scalars, **scalars}, arrays=arrays, body=placed(kernel.body)
    )
    return evolve(into_ssa(own))


def _as_values(test: Body) -> Body:
    """if (c) hit = 1;    ->    hit = c ? 1 : hit;    which vectors take in one statement"""

    def converted(statement: Statement) -> Statement:
        match statement:
            case If(condition, (Assign(target, one),), ()) if target == HIT:
                return Assign(HIT, Select(condition, one, HIT, INT), statement.location)
            case If(condition, (), (Assign(target, one),)) if target == HIT:
                return Assign(HIT, Select(condition, HIT, one, INT), statement.location)
        return with_children(statement, _as_values)

    return tuple(map(converted, test))


def _through_aliases(kernel: Kernel, found: Filter) -> tuple[Body, dict[str, Array]]:
    """An array that the test reads is stored to under another name, which the guard compares."""
    read = names_in(found.comparison, *_roots(found.test))
    aliases: dict[str, Array] = {}

    def renamed(part: Expression) -> Expression | None:
        if not (isinstance(part, Pointer) and part.name in read):
            return None
        name = f"_itercomp_{part.name}"
        aliases[name] = replace(
            kernel.arrays[part.name], name=name, storage="field", is_pointer=True
        )
        return Pointer(name)

    return _rewritten(found.stores, renamed), aliases


def _rewritten(body: Body, rule: Callable[[Expression], Expression | None]) -> Body:
    def changed(statement: Statement) -> Statement:
        match statement:
            case Assign(target, value):
                new = rewrite(target, rule) if isinstance(target, Element) else target
                assert isinstance(new, Variable | Pointer | Element)
                return replace(statement, target=new, value=rewrite(value, rule))
            case If():
                statement = replace(statement, condition=rewrite(statement.condition, rule))
        return with_children(statement, lambda inner: _rewritten(inner, rule))

    return tuple(map(changed, body))
