"""What every nest and every schedule must satisfy, whichever pass made it.

These ask isl nothing. That a schedule keeps the dependences is checked by the pass `legality`.
"""

from collections.abc import Iterable, Set

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Constant,
    Gather,
    Position,
    Reference,
    Select,
    Unary,
    Variable,
    walk,
)
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.schedule import (
    Band,
    Loop,
    Node,
    Pack,
    Promote,
    Schedule,
    ScheduledNest,
    Tile,
    nodes,
    operations,
)

_IN_A_NEST = (Binary, Call, Cast, Constant, Gather, Position, Reference, Select, Unary, Variable)


class InvalidIr(AssertionError):
    """A fault of the compiler's, and never of the user's."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise InvalidIr(fault)


def check_nest(nest: Nest) -> None:
    names = [operation.name for operation in nest.operations]
    require(len(names) == len(set(names)), "two operations have one name")
    require(nest.values.keys() == nest.sizes.keys(), "sizes and their values do not match")
    guarded = {*nest.guard.distinct, *(name for pair in nest.guard.apart for name in pair)}
    require(guarded <= nest.guard.boxes.keys(), "the guard tests an array of unknown extent")
    for storage in nest.storage.values():
        _check_names(storage.strides, nest.sizes.keys(), f"a stride of {storage.name}")
    for operation in nest.operations:
        _check_operation(operation, nest, nest.sizes.keys())


def check_schedule(scheduled: ScheduledNest) -> None:
    _check_body(scheduled.schedule, scheduled.nest, (), frozenset(scheduled.nest.sizes))


def check_finished(scheduled: ScheduledNest) -> None:
    check_schedule(scheduled)
    for node in nodes(scheduled.schedule):
        require(not isinstance(node, Band), "a band is not arranged")
        if isinstance(node, Tile):
            require(not node.size.names, f"the tiles of {node.origin} have no size")


def _check_names(values: Iterable[Affine], known: Set[str], where: str) -> None:
    unknown = {name for value in values for name, _ in value.terms if name not in known}
    require(not unknown, f"{where} names {', '.join(sorted(unknown))}, which nothing defines")


def _check_operation(operation: Operation, nest: Nest, outer_names: Set[str]) -> None:
    name, counters = operation.name, operation.counters
    known = {*outer_names, *counters}
    depths = {
        len(each) for each in (set(counters), counters, operation.ranks, operation.iterations)
    }
    require(len(depths) == 1, f"{name} does not have one counter for each loop of the source")
    _check_names(operation.domain + operation.iterations, known, f"the domain of {name}")
    for counter in counters:
        signs = {constraint[counter] > 0 for constraint in operation.domain if constraint[counter]}
        require(len(signs) == 2, f"{counter} lacks a bound in {name}")
    for part in operation.parts:
        require(isinstance(part, _IN_A_NEST), f"{name} has a part that is not affine")
        if isinstance(part, Position):
            _check_names([part.value], known, f"a value in {name}")
        elif isinstance(part, Reference):
            _check_names(part.subscripts, known, f"{part} in {name}")
            _check_reference(part, nest)
        elif isinstance(part, Gather):
            _check_names(part.strides, nest.sizes.keys(), f"a stride of {part.array}")
            require(part.array in nest.storage, f"{part.array} has no storage")
            written = {write.array for each in nest.operations for write in each.writes}
            require(part.array not in written, f"{part.array} is gathered, and written")

    require(operation.steps, f"{name} has no steps")
    defined = {scalar.name for scalar in nest.inputs}
    for step in operation.steps:
        read = (part for operand in step.operands for part in walk(operand))
        unset = {part.name for part in read if isinstance(part, Variable)} - defined
        require(not unset, f"{name} reads {', '.join(sorted(unset))} before it is set")
        require(step.value.type == step.target.type, f"{name} assigns a value of another type")
        if isinstance(step.target, Variable):
            defined.add(step.target.name)


def _check_reference(reference: Reference, nest: Nest) -> None:
    require(reference.array in nest.storage, f"{reference.array} has no storage")
    storage = nest.storage[reference.array]
    require(reference.type == storage.type, f"{reference} has another type than its array")
    if storage.source or storage.lengths:
        rank = len(storage.lengths or storage.strides)
        require(len(reference.subscripts) == rank, f"{reference} should have {rank} subscripts")


def _check_body(body: Schedule, nest: Nest, loops: tuple[str, ...], names: frozenset[str]) -> None:
    """`loops` are those around `body`. `names` are the sizes, and the origins of its tiles."""
    for node in body:
        if isinstance(node, Operation):
            text = f"{node.name} is in loops over ({', '.join(loops)})"
            require(sorted(loops) == sorted(node.counters), f"{text}, not over its own counters")
            _check_operation(node, nest, names)
            continue
        _check_node(node, names)
        own_loops = node.counters if isinstance(node, Band) else ()
        own_loops += (node.counter,) if isinstance(node, Loop) else ()
        own_names = {node.origin, *node.size.names} if isinstance(node, Tile) else set()
        _check_body(node.body, nest, loops + own_loops, names | own_names)


def _check_node(node: Node, names: Set[str]) -> None:
    inside = operations([node])
    require(inside, "a loop has no operation in it")
    match node:
        case Tile():
            _check_tile(node, names)
        case Loop():
            require(min(node.jam, node.lanes, node.unroll) > 0, "a loop has a factor below 1")
            require(node.width == 1 or not inside[1:], f"{node.counter} jams several operations")
            vectors = [n for n in nodes([node]) if isinstance(n, Loop) and n.lanes > 1]
            require(node.lanes == 1 or not vectors[1:], "a vector loop is inside another")
        case Pack():
            is_read = any(node.reference in operation.reads for operation in inside)
            require(is_read, f"{node.reference} is packed, and not read")
        case Promote():
            used = {reference for operation in inside for reference in operation.references}
            require(used.issuperset(node.references), "a promoted element is not used")


def _check_tile(tile: Tile, names: Set[str]) -> None:
    origin = Affine.name(tile.origin)
    require(tile.origin not in names, f"{tile.origin} is the origin of two tiles")
    require(tile.size.names or tile.size.constant > 0, f"the tiles of {tile.origin} are empty")
    for operation in operations([tile]):
        text = f"the tiles of {tile.origin}"
        require(operation.name in dict(tile.positions), f"{operation.name} has no place in {text}")
        offset = tile.position(operation) - origin
        is_confined = offset in operation.domain and tile.size - 1 - offset in operation.domain
        require(is_confined, f"{operation.name} is not confined to one of {text}")
