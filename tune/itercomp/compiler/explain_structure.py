"""For `itercomp explain`: one structure's loops, and which changes to them are legal."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from itercomp.compiler.analysis.dependences import dependences, directions, shared_depth
from itercomp.compiler.codegen.lanes import can_vectorise
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Dependence, Nest, Operation, Storage
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band, Loop, Schedule, Tile, operations
from itercomp.compiler.polyhedra.sets import greatest, least
from itercomp.compiler.source_terms import SourceTerms, verbatim
from itercomp.compiler.transform.bands import band_dependences
from itercomp.compiler.transform.reductions import with_free_reductions
from itercomp.compiler.transform.scratch import AFTER_ALL, SCRATCH_SUFFIX

_NO_VECTORS = "it reads, divides or calls under a condition, or computes with bool"


@dataclass(frozen=True, slots=True)
class DependenceFacts:
    kind: str
    source: str
    sink: str
    distance: str


@dataclass(frozen=True, slots=True)
class Legality:
    change: str
    why_not: str = ""  # empty where it is legal


@dataclass(frozen=True, slots=True)
class BandFacts:
    statement: str
    where: str  # which of the statement's runs these are, unless all
    loops: tuple[str, ...]  # that can be arranged
    changes: tuple[Legality, ...]


@dataclass(frozen=True, slots=True)
class SharedLoopFacts:
    over: str
    in_blocks: bool
    body: tuple["SharedLoopFacts | BandFacts", ...]


Outline = tuple[SharedLoopFacts | BandFacts, ...]


@dataclass(frozen=True, slots=True)
class _AsWritten:
    """An operation over the nest's own counters again: without a skew or a pivot."""

    label: str
    operation: Operation
    counters: Mapping[str, Affine]  # the present ones, in terms of those


class Outliner:
    """`nest` is simplified. Its operations are the statements that the user is shown.

    `storage` is that of the structure, which may have copies of a scratch array.
    """

    def __init__(self, nest: Nest, terms: SourceTerms, storage: Mapping[str, Storage]) -> None:
        self._nest, self._terms, self._storage = nest, terms, storage
        self._statements = {operation.name: operation for operation in nest.operations}

    def outline(self, schedule: Schedule, tiles: tuple[Tile, ...] = ()) -> Outline:
        found: list[SharedLoopFacts | BandFacts] = []
        for node in schedule:
            if isinstance(node, Band):
                found.append(self._band(node, tiles))
                continue
            assert isinstance(node, Tile | Loop)
            body = self.outline(node.body, (*tiles, node) if isinstance(node, Tile) else tiles)
            found.append(SharedLoopFacts(self._over(node), isinstance(node, Tile), body))
        return tuple(found)

    def dependence(self, dependence: Dependence) -> DependenceFacts:
        def end(operation: Operation, reference: Reference) -> str:
            own = self._as_written(operation)
            array, subscripts = reference.array, list(reference.subscripts)
            if array in self._storage and (lengths := self._storage[array].lengths):
                array = array.removesuffix(SCRATCH_SUFFIX)
                del subscripts[lengths.index(0)]
            moved = tuple(each.substitute(own.counters) for each in subscripts)
            shown = Reference(array, moved, reference.type)
            return f"{own.label} {self._terms.reference(own.operation, shown)}"

        source, sink = dependence.source, dependence.sink
        written = self._as_written(source).operation
        present = dict(zip(written.counters, source.iterations, strict=True))
        distances = (
            f"{self._terms.counter(written, counter)} "
            + _distance(dependence, self._terms.value(written, counter).substitute(present))
            for counter in written.counters[: shared_depth(source, sink)]
        )
        return DependenceFacts(
            dependence.kind,
            end(source, dependence.source_reference),
            end(sink, dependence.sink_reference),
            ", ".join(distances),
        )

    def _statement_of(self, operation: Operation) -> Operation:
        """A transformation that makes a new operation adds a suffix to the name."""
        return self._statements[re.sub("_.*", "", operation.name)]

    def _as_written(self, operation: Operation) -> _AsWritten:
        statement = self._statement_of(operation)
        back: dict[str, Affine] = {}
        levels = zip(operation.counters, statement.counters, operation.iterations, strict=True)
        for present, written, iteration in levels:
            back[present] = Affine.name(written) - iteration.without(present).substitute(back)
        moved = operation.substitute(back)
        moved = replace(moved, counters=statement.counters, ranks=statement.ranks)
        return _AsWritten(self._label(operation, statement), moved, back)

    def _label(self, operation: Operation, statement: Operation) -> str:
        if operation.steps[0].rank >= AFTER_ALL:
            return f"the copy of {statement.name}'s result"
        ranks = {step.rank for step in operation.steps}
        return "+".join(
            other.name
            for other in self._nest.operations
            if other.steps[0].rank in ranks and set(other.domain) == set(statement.domain)
        )

    def _text(self, value: Affine, operation: Operation) -> str:
        own = self._as_written(operation)
        return self._terms.affine(value.substitute(own.counters), own.operation)

    def _loop_name(self, counter: str, operation: Operation) -> str:
        own = self._as_written(operation)
        if len(names := own.counters[counter].names) == 1:
            return self._terms.counter(own.operation, *names)
        return self._text(Affine.name(counter), operation)

    def _position(self, node: Tile | Loop, operation: Operation) -> str:
        if isinstance(node, Loop):
            return self._loop_name(node.counter, operation)
        return self._text(node.position(operation), operation)

    def _over(self, node: Tile | Loop) -> str:
        labels: dict[str, dict[str, None]] = {}
        for operation in operations([node]):
            label = self._as_written(operation).label
            labels.setdefault(self._position(node, operation), {})[label] = None
        if len(labels) == 1:
            return next(iter(labels))
        return ", ".join(f"{text} in {' and '.join(own)}" for text, own in labels.items())

    def _band(self, band: Band, tiles: Sequence[Tile]) -> BandFacts:
        operation = band.operation
        names = {counter: self._loop_name(counter, operation) for counter in band.counters}
        changes = (
            Legality(change, self._why_not(band, plan))
            for change, plan in _changes(band.counters, names)
        )
        label, where = self._as_written(operation).label, self._where(operation, tiles)
        return BandFacts(label, where, tuple(names.values()), tuple(changes))

    def _where(self, operation: Operation, tiles: Sequence[Tile]) -> str:
        """The constraints that cut a piece off its statement."""
        own, starts = self._as_written(operation), {}
        usual = set(self._statement_of(operation).domain)
        for tile in tiles:
            offset = tile.position(operation).substitute(own.counters) - Affine.name(tile.origin)
            usual |= {offset, tile.size - 1 - offset}
            starts[tile.origin] = verbatim(f"start({self._position(tile, operation)})")
        cuts = [c for c in own.operation.domain if c not in usual]
        if any(cut.names & starts.keys() for cut in cuts):
            self._terms.legend["start(x)"] = "is the first value of x in the present block"
        return self._terms.conditions([cut.substitute(starts) for cut in cuts], own.operation)

    def _why_not(self, band: Band, plan: Plan) -> str:
        operation, context = band.operation, self._nest.guard.context
        if plan.vector and not can_vectorise(operation):
            return _NO_VECTORS
        if band_dependences(band, context).allows(plan):
            return ""
        fixed = frozenset(operation.counters) - frozenset(band.counters)
        facts = next(
            self.dependence(dependence)
            for dependence in dependences([operation], fixed, context)
            for signs in directions(dependence, band.counters)
            if not plan.keeps(dict(zip(band.counters, signs, strict=True)))
        )
        text = f"{facts.kind} dependence from {facts.source} to {facts.sink} ({facts.distance})"
        (reordered,) = with_free_reductions([operation], reassociate=True)
        is_lifted = band_dependences(Band(reordered, band.counters), context).allows(plan)
        return f"{text}, unless FP is reassociate" if is_lifted else text


def _changes(counters: tuple[str, ...], names: Mapping[str, str]) -> Iterator[tuple[str, Plan]]:
    for outer, inner in combinations(counters, 2):
        order = tuple({outer: inner, inner: outer}.get(c, c) for c in counters)
        yield f"interchange {names[outer]} and {names[inner]}", Plan(order, {}, {})
    if len(counters) > 1:
        yield f"tile {', '.join(names.values())}", Plan(counters, dict.fromkeys(counters, 2), {})
    for counter in counters[:-1]:
        yield f"unroll and jam {names[counter]}", Plan(counters, {}, {counter: 2})
    for counter in counters:
        yield f"vectorise {names[counter]}", Plan(counters, {}, {}, counter, 2)


def _distance(dependence: Dependence, value: Affine) -> str:
    distance = dependence.distance(value, value)
    low, high = least(dependence.pairs, distance), greatest(dependence.pairs, distance)
    if low is not None and low == high:
        return f"{low:+}" if low else "0"
    if low is not None and low >= 0:
        return f">= {low}"
    return f"<= {high}" if high is not None and high <= 0 else "any"
