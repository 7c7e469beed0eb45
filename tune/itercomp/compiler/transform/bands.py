"""Arranges one statement's own loops (a band): order, tiles, packing, unrolling and vectors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from itercomp.compiler.analysis.dependences import Direction, dependences, directions
from itercomp.compiler.analysis.packed_values import packed_value
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.dot_products import transposed_runs
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.linear_recurrences import linear_recurrences
from itercomp.compiler.ir.nest import Constraints, Nest, Operation
from itercomp.compiler.ir.ordered_sums import ordered_sums
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band, Loop, Node, Pack, Promote, Schedule, ScheduledNest
from itercomp.compiler.polyhedra.sets import projection
from itercomp.compiler.transform.tiling import tile

_LEAST_ROWS = 4


class BandDependences:
    """What a band's dependences allow. It asks isl once, and then answers for any plan."""

    def __init__(self, band: Band, context: Constraints) -> None:
        self.counters = band.counters
        fixed = frozenset(band.operation.counters) - frozenset(band.counters)
        self._between: defaultdict[frozenset[Reference], set[Direction]] = defaultdict(set)
        self._binding: defaultdict[frozenset[Reference], set[Direction]] = defaultdict(set)
        self._read_ahead: set[Direction] = set()
        for dependence in dependences([band.operation], fixed, context):
            pair = frozenset((dependence.source_reference, dependence.sink_reference))
            self._between[pair] |= (found := directions(dependence, band.counters))
            (self._read_ahead if dependence.suits_lanes else self._binding[pair]).update(found)
        self._signs = [
            dict(zip(band.counters, direction, strict=True))
            for direction in set().union(*self._binding.values())
        ]
        self._operation, self._sums = band.operation, ordered_sums(band.operation)

    def allows(self, plan: Plan) -> bool:
        in_turn = [{total} for total in self._sums if plan.vector not in total.names]
        if plan.vector:
            in_turn += ({state} for state in linear_recurrences(self._operation, plan.vector))
        ahead = (dict(zip(self.counters, way, strict=True)) for way in self._read_ahead)
        if not all(plan.keeps(signs, lanes_take_turns=True) for signs in ahead):
            return False
        if not (plan.vector and in_turn):
            return all(map(plan.keeps, self._signs))
        return all(
            plan.keeps(dict(zip(self.counters, direction, strict=True)), pair in in_turn)
            for pair, found in self._binding.items()
            for direction in found
        )

    def carries(self, counter: str) -> bool:
        """Whether its iterations wait for each other while all other counters stand still."""
        return any(signs[counter] and sum(map(abs, signs.values())) == 1 for signs in self._signs)

    def is_isolated(self, reference: Reference, fixed: Iterable[str]) -> bool:
        """While `fixed` stand still, no other reference writes what it reads, or the reverse."""
        still = [self.counters.index(counter) for counter in fixed]
        return not any(
            not any(direction[index] for index in still)
            for pair, found in self._between.items()
            if reference in pair and len(pair) == 2
            for direction in found
        )


@lru_cache(1024)
def band_dependences(band: Band, context: Constraints) -> BandDependences:
    return BandDependences(band, context)


def can_pack(band: Band, plan: Plan, reference: Reference, dependences: BandDependences) -> bool:
    spanned = reference.names & set(plan.inside)
    others = frozenset(plan.inside) - spanned
    return (
        bool(spanned)
        and spanned <= plan.tiles.keys()
        and dependences.is_isolated(reference, plan.outside)
        # Otherwise the copy could read elements that the loops do not.
        and projection(band.operation.domain, others)[1]
    )


def promotions(band: Band, plan: Plan, dependences: BandDependences) -> dict[int, list[Reference]]:
    """The references to keep in variables, by the position in `plan.inside` from which on."""
    operation, inside = band.operation, plan.inside
    written = {reference.array for reference in operation.writes}
    found = defaultdict(list)
    for reference in operation.references:
        if reference.array not in written or reference not in operation.certain:
            continue
        blocked = {c for c in reference.names & set(inside) if plan.width(c) > 1}
        if reference in plan.packs or not _copies_are_disjoint(reference, blocked, plan):
            continue
        varies_until = max((inside.index(c) + 1 for c in reference.names & set(inside)), default=0)
        for position in range(varies_until, len(inside) + 1):
            deeper = frozenset(inside[position + 1 :])
            fixed = [*plan.outside, *(c for c in inside[:position] if plan.width(c) == 1)]
            ragged = any(c.names & deeper and c.names & blocked for c in operation.domain)
            if (
                not ragged
                and dependences.is_isolated(reference, fixed)
                and (not deeper or projection(operation.domain, deeper)[1])
            ):
                found[position].append(reference)
                break
    return found


def _copies_are_disjoint(reference: Reference, blocked: set[str], plan: Plan) -> bool:
    """Each counter has a subscript of its own, or is a channel of the vector's: `3 * x + c`."""
    told_apart: set[str] = set()
    for subscript in reference.subscripts:
        names = subscript.names & blocked
        if len(names) == 2 and plan.vector in names:
            (channel,) = names - {plan.vector}
            if abs(subscript[channel]) * plan.width(channel) <= abs(subscript[plan.vector]):
                told_apart |= names
        elif len(names) == 1:
            told_apart |= names
    return told_apart == blocked


def arrange_bands(scheduled: ScheduledNest, directives: Directives) -> ScheduledNest:
    """Each band gets the loops of its plan.

    for i: for j: for k:             for j_tile: for k_tile:
        c[i][j] += a[i][k]               pack b
                 * b[k][j]     ->        for i step 6: for j step 8:
                                             keep c[i..i+6][j..j+8] in 12 vectors
                                             for k: 12 multiply-adds
    """
    plans, context = iter(directives.plans), scheduled.nest.guard.context

    def arranged(schedule: Schedule) -> Iterator[Node]:
        for node in schedule:
            if isinstance(node, Band):
                found = band_dependences(node, context)
                for band, plan in _versions(node, next(plans), scheduled.nest):
                    yield apply(band, plan, found)
            elif isinstance(node, Operation):
                yield node
            else:
                yield replace(node, body=tuple(arranged(node.body)))

    return replace(scheduled, schedule=tuple(arranged(scheduled.schedule)))


def _versions(band: Band, plan: Plan, nest: Nest) -> Iterator[tuple[Band, Plan]]:
    """Transposing the runs of dot products pays only where several rows use them.

    pack w; for t in 0..rows: ...    ->    if rows < 4: for t in 0..rows: ...
                                           else: pack w; for t in 0..rows: ...
    """
    operation, runs = band.operation, transposed_runs(band.operation, plan)
    others = [c for c in band.counters if runs and c not in runs[0].names]
    bounds = [c for c in operation.domain if c.names - nest.sizes.keys() == set(others[:1])]
    is_simple = len(others) == 1 and sorted(c[others[0]] for c in bounds) == [-1, 1]
    if not (is_simple and (rows := bounds[0] + bounds[1] + 1).terms):
        yield band, plan
        return
    few = replace(band, operation=operation.within(-rows + _LEAST_ROWS - 1))
    yield few, Plan(plan.order, {}, {}, plan.vector, plan.lanes)
    yield replace(band, operation=operation.within(rows - _LEAST_ROWS)), plan


def apply(band: Band, plan: Plan, dependences: BandDependences) -> Node:
    held = promotions(band, plan, dependences)

    def points(operation: Operation, position: int) -> Schedule:
        body: Schedule = (operation,)
        if position < len(plan.inside):
            counter = plan.inside[position]
            body = (
                Loop(
                    counter,
                    points(operation, position + 1),
                    plan.jams.get(counter, 1),
                    plan.lanes if counter == plan.vector else 1,
                    plan.unroll if counter == plan.order[-1] else 1,
                ),
            )
        if not held.get(position):
            return body
        ahead = None
        if plan.prefetch and 0 < position < len(plan.inside):
            ahead = plan.inside[position - 1], plan.width(plan.inside[position - 1])
        return (Promote(tuple(held[position]), body, ahead),)

    def tiles(
        operation: Operation, remaining: tuple[str, ...], packs: Sequence[Reference]
    ) -> Schedule:
        for reference in packs:
            if not reference.names & set(remaining):
                inner = tiles(operation, remaining, [p for p in packs if p != reference])
                return (
                    Pack(reference, packed_value(operation, reference, plan), inner, plan.padding),
                )
        if not remaining:
            return points(operation, 0)
        counter = remaining[0]
        return (
            tile(
                [operation],
                f"{counter}@tile",
                Affine(constant=plan.tiles[counter]),
                {operation.name: Affine.name(counter)},
                lambda inside: tiles(inside[0], remaining[1:], packs),
            ),
        )

    body = tiles(band.operation, plan.tile_order, plan.packs)
    for counter in reversed(plan.outside):
        body = (Loop(counter, body),)
    return body[0]
