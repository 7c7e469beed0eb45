"""What `itercomp explain` finds: loops, dependences, and what they allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from itercomp.analysis.dependences import dependences, directions, shared_depth
from itercomp.analysis.nests import find_nests
from itercomp.codegen.lanes import can_vectorise
from itercomp.core.affine import Affine
from itercomp.core.errors import Reason
from itercomp.core.kernel import Kernel
from itercomp.core.machine import Cache, Dialect
from itercomp.core.nest import Dependence, Nest, Operation
from itercomp.core.plan import Plan
from itercomp.core.schedule import Band, nodes
from itercomp.core.spec import Spec
from itercomp.polyhedra.sets import greatest, least
from itercomp.simulation.pitches import Conflict, find_conflict
from itercomp.transform.bands import Freedom
from itercomp.transform.structures import prepare, scratch_structures, structures


@dataclass(frozen=True, slots=True)
class StatementFacts:
    name: str
    line: int
    loops: tuple[str, ...]
    domain: str
    writes: tuple[str, ...]
    reads: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class DependenceFacts:
    kind: str
    source: str
    sink: str
    distance: str


@dataclass(frozen=True, slots=True)
class Verdict:
    statement: str
    change: str
    legal: bool
    why_not: str = ""


@dataclass(frozen=True, slots=True)
class NestFacts:
    line: int
    statements: tuple[StatementFacts, ...]
    dependences: tuple[DependenceFacts, ...]
    structures: tuple[str, ...]
    verdicts: tuple[Verdict, ...]
    checks: tuple[str, ...]
    conflict: Conflict | None


@dataclass(frozen=True, slots=True)
class Explanation:
    function: str
    nests: tuple[NestFacts, ...]
    left_as_it_is: tuple[Reason, ...]


def explain(kernel: Kernel, dialect: Dialect, spec: Spec, cache: Cache | None) -> Explanation:
    findings = find_nests(kernel, dialect, spec.args, spec.no_alias)
    reassociate = spec.fp == "reassociate" or (spec.fp is None and dialect.reassociates)
    nests = tuple(_nest(nest, reassociate, cache) for nest in findings.nests)
    return Explanation(kernel.function, nests, findings.refusals)


def _nest(nest: Nest, reassociate: bool, cache: Cache | None) -> NestFacts:
    operations = prepare(nest, reassociate)
    found = dependences(operations, frozenset(), nest.guard.context)
    split = structures(nest, reassociate)
    bands = [node for node in nodes(split["split"]) if isinstance(node, Band)]
    return NestFacts(
        nest.location.line,
        tuple(map(_statement, operations)),
        tuple(dict.fromkeys(map(_dependence, found))),
        (*split, *(name for name, _, _ in scratch_structures(nest, reassociate))),
        tuple(verdict for band in bands for verdict in _verdicts(band, nest)),
        tuple(_checks(nest)),
        find_conflict(nest, cache) if cache else None,
    )


def _statement(operation: Operation) -> StatementFacts:
    return StatementFacts(
        operation.name,
        operation.steps[0].location.line,
        operation.counters,
        ", ".join(_range(counter, operation) for counter in operation.counters),
        tuple(map(str, operation.writes)),
        tuple(map(str, operation.reads)),
    )


def _range(counter: str, operation: Operation) -> str:
    inner = set(operation.counters[operation.counters.index(counter) + 1 :])
    sides = defaultdict(list)
    for bound in (c for c in operation.domain if c[counter] and not c.names & inner):
        factor, rest = bound[counter], bound.without(counter)
        value = str(-rest if factor > 0 else rest)
        sides[factor > 0].append(value if abs(factor) == 1 else f"({value}) / {abs(factor)}")
    low, high = (" and ".join(sides[side]) for side in (True, False))
    return " <= ".join(part for part in (low, counter, high) if part)


def _dependence(dependence: Dependence) -> DependenceFacts:
    source, sink = dependence.source, dependence.sink
    shared = source.counters[: shared_depth(source, sink)]
    return DependenceFacts(
        dependence.kind,
        f"{source.name} {dependence.source_reference}",
        f"{sink.name} {dependence.sink_reference}",
        ", ".join(f"{counter} {_distance(dependence, counter)}" for counter in shared),
    )


def _distance(dependence: Dependence, counter: str) -> str:
    distance = dependence.distance(Affine.name(counter), Affine.name(counter))
    low, high = least(dependence.pairs, distance), greatest(dependence.pairs, distance)
    if low is not None and low == high:
        return f"{low:+}" if low else "0"
    if low is not None and low >= 0:
        return f">= {low}"
    return f"<= {high}" if high is not None and high <= 0 else "any"


def _verdicts(band: Band, nest: Nest) -> Iterator[Verdict]:
    operation, counters = band.operation, band.counters
    freedom = Freedom(band, nest.guard.context)
    fixed = frozenset(operation.counters) - frozenset(counters)
    found = dependences([operation], fixed, nest.guard.context)

    def verdict(change: str, plan: Plan) -> Verdict:
        if freedom.allows(plan):
            return Verdict(operation.name, change, legal=True)
        return Verdict(operation.name, change, False, _obstacle(found, counters, plan))

    for counter in (c for c in operation.counters if c in fixed):
        why_not = "other statements in that loop depend on it, and it on them"
        yield Verdict(operation.name, f"split {counter} from other statements", False, why_not)
    for index, outer in enumerate(counters):
        for inner in counters[index + 1 :]:
            order = tuple({outer: inner, inner: outer}.get(c, c) for c in counters)
            yield verdict(f"interchange {outer} and {inner}", Plan(order, {}, {}))
    if len(counters) > 1:
        yield verdict(f"tile {', '.join(counters)}", Plan(counters, dict.fromkeys(counters, 2), {}))
    for counter in counters[:-1]:
        yield verdict(f"unroll and jam {counter}", Plan(counters, {}, {counter: 2}))
    for counter in counters:
        if can_vectorise(operation):
            yield verdict(f"vectorise {counter}", Plan(counters, {}, {}, counter, 2))
        else:
            why_not = "it reads, divides or calls under a condition, or computes with bool"
            yield Verdict(operation.name, f"vectorise {counter}", False, why_not)


def _obstacle(found: Sequence[Dependence], counters: tuple[str, ...], plan: Plan) -> str:
    for dependence in found:
        signs = (dict(zip(counters, d, strict=True)) for d in directions(dependence, counters))
        if not all(map(plan.keeps, signs)):
            facts = _dependence(dependence)
            return f"{facts.kind} dependence from {facts.source} to {facts.sink} ({facts.distance})"
    raise AssertionError("an illegal plan breaks some dependence")


def _checks(nest: Nest) -> Iterator[str]:
    guard = nest.guard
    yield from (f"{first} and {second} do not overlap" for first, second in guard.apart)
    yield from (f"the rows of {name} do not overlap" for name in guard.distinct)
    yield from (f"{constraint} >= 0" for constraint in guard.required)
    if guard.forbidden or guard.unwrapped:
        yield "no counter or index wraps around"
