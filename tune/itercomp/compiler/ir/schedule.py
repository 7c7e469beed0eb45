"""The order in which a nest's operations run: a tree of loops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference
from itercomp.compiler.ir.nest import Constraints, Nest, Operation, Storage


@dataclass(frozen=True, slots=True)
class Team:
    """Threads that run the passes of a loop at once."""

    threads: int
    schedule: str  # OpenMP's name for it


@dataclass(frozen=True, slots=True)
class Tile:
    """A loop that moves `origin` in steps of `size`.

    Each operation within has a position, and its domain says that this position lies in
    `origin .. origin + size - 1`. `size` is a name until a point gives it a value.
    """

    origin: str
    size: Affine
    positions: tuple[tuple[str, Affine], ...]  # by the operation's name
    body: Schedule
    team: Team | None = None

    def position(self, operation: Operation) -> Affine:
        return dict(self.positions)[operation.name]


@dataclass(frozen=True, slots=True)
class Loop:
    """A loop over a counter of every operation within.

    Each pass takes `jam * lanes` iterations, and runs them side by side in the innermost body:
    `jam` copies of it, on vectors where `lanes` is above 1. That needs a single operation within.
    """

    counter: str
    body: Schedule
    jam: int = 1
    lanes: int = 1
    unroll: int = 1

    @property
    def width(self) -> int:
        return self.jam * self.lanes


@dataclass(frozen=True, slots=True)
class Pack:
    """Copies what `body` reads through `reference` into a buffer, in the order of its use."""

    reference: Reference
    value: Expression  # what every use computes from the element is computed once, here
    body: Schedule
    padding: int = 0  # bytes after each row or panel


@dataclass(frozen=True, slots=True)
class Promote:
    """Keeps `references` in registers while `body`, one loop or operation, runs."""

    references: tuple[Reference, ...]
    body: Schedule
    ahead: tuple[str, int] | None = None  # prefetch them, this many values of this counter on


@dataclass(frozen=True, slots=True)
class Band:
    """An operation with loops of its own, over `counters`, which are yet to be arranged."""

    operation: Operation
    counters: tuple[str, ...]

    @property
    def body(self) -> Schedule:
        return (self.operation,)


Node = Tile | Loop | Pack | Promote | Band | Operation
Schedule = tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class ScheduledNest:
    """`schedule` holds the operations that run. Those of `nest` are as they were before it."""

    nest: Nest
    schedule: Schedule


def nodes(schedule: Sequence[Node]) -> Iterator[Node]:
    for node in schedule:
        yield node
        if not isinstance(node, Operation):
            yield from nodes(node.body)


def operations(schedule: Sequence[Node]) -> tuple[Operation, ...]:
    return tuple(node for node in nodes(schedule) if isinstance(node, Operation))


def paths(
    schedule: Sequence[Node], around: tuple[Node, ...] = ()
) -> Iterator[tuple[Operation, tuple[Node, ...]]]:
    """Each operation, with the nodes around it from the outside in."""
    for node in schedule:
        if isinstance(node, Operation):
            yield node, around
        else:
            yield from paths(node.body, (*around, node))


def outside_tiles(operation: Operation, origins: frozenset[str]) -> Constraints:
    """The operation's domain over all values of `origins`, or more."""
    return tuple(constraint for constraint in operation.domain if not constraint.names & origins)


def tile_origins(schedule: Sequence[Node]) -> frozenset[str]:
    return frozenset(node.origin for node in nodes(schedule) if isinstance(node, Tile))


def untiled(schedule: Sequence[Node]) -> list[Operation]:
    """The operations, over all the tiles within."""
    origins = tile_origins(schedule)
    return [replace(op, domain=outside_tiles(op, origins)) for op in operations(schedule)]


def private_windows(schedule: Schedule, private: Storage) -> tuple[Tile | None, ...] | None:
    """How many copies of something private are alive at once.

    For each subscript that picks a copy: the tile that spans its live values, or None where a loop
    around all uses fixes it. None altogether where no buffer of a fixed size would do.
    """
    uses = [
        (operation, reference, path)
        for operation, path in paths(schedule)
        for reference in operation.references
        if reference.array == private.name
    ]
    shared = [node for node in uses[0][2] if all(any(n is node for n in use[2]) for use in uses)]
    windows: list[Tile | None] = []
    for subscript in private.iteration(uses[0][1]):
        fixed = {n.counter for n in shared if isinstance(n, Loop) and n.width == 1}
        spanning = [
            tile
            for tile in shared
            if isinstance(tile, Tile) and all(tile.position(use[0]) == subscript for use in uses)
        ]
        if subscript.names <= fixed:
            windows.append(None)
        elif spanning:
            windows.append(spanning[-1])
        else:
            return None
    return tuple(windows)
