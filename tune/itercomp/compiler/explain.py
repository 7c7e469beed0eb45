"""What `itercomp explain` finds: loops, dependences, and what they allow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler import driver
from itercomp.compiler.analysis.dependences import dependences, directions, shared_depth
from itercomp.compiler.codegen.lanes import can_vectorise
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Dependence, Nest, Operation
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.ir.schedule import Band, nodes
from itercomp.compiler.model.simulation.pitches import Conflict, find_conflict
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.sets import greatest, least
from itercomp.compiler.source_terms import SourceTerms
from itercomp.compiler.transform.bands import BandDependences
from itercomp.core.errors import Reason
from itercomp.core.machine import Cache
from itercomp.core.spec import Arguments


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
    legend: dict[str, str]  # what the names mean that the source lacks


@dataclass(frozen=True, slots=True)
class Explanation:
    function: str
    nests: tuple[NestFacts, ...]
    left_as_it_is: tuple[Reason, ...]


def explain(
    kernel: Kernel, options: CompilerOptions, args: Arguments, cache: Cache | None
) -> Explanation:
    findings = driver.nests(kernel, options, args)
    nests = tuple(
        _nest(nest, SourceTerms(kernel, nest, findings.counters[nest.loop]), options, cache)
        for nest in findings.nests
    )
    return Explanation(kernel.function, nests, findings.refusals)


def _nest(
    nest: Nest, terms: SourceTerms, options: CompilerOptions, cache: Cache | None
) -> NestFacts:
    operations = driver.simplify(nest, options).operations
    found = dependences(operations, frozenset(), nest.guard.context)
    split = driver.structures(nest, options)
    bands = [node for node in nodes(split["split"].schedule) if isinstance(node, Band)]
    if conflict := find_conflict(nest, cache) if cache else None:
        conflict = replace(conflict, sizes={terms.name(n): v for n, v in conflict.sizes.items()})
    return NestFacts(
        nest.location.line,
        tuple(_statement(operation, terms) for operation in operations),
        tuple(dict.fromkeys(_dependence(each, terms) for each in found)),
        tuple(split),
        tuple(verdict for band in bands for verdict in _verdicts(band, nest, terms)),
        tuple(dict.fromkeys(_checks(nest, terms))),
        conflict,
        terms.legend,
    )


def _statement(operation: Operation, terms: SourceTerms) -> StatementFacts:
    return StatementFacts(
        operation.name,
        operation.steps[0].location.line,
        tuple(terms.counter(operation, counter) for counter in operation.counters),
        ", ".join(terms.range(operation, counter) for counter in operation.counters),
        tuple(terms.reference(operation, write) for write in operation.writes),
        tuple(terms.reference(operation, read) for read in operation.reads),
    )


def _dependence(dependence: Dependence, terms: SourceTerms) -> DependenceFacts:
    source, sink = dependence.source, dependence.sink
    shared = source.counters[: shared_depth(source, sink)]
    return DependenceFacts(
        dependence.kind,
        f"{source.name} {terms.reference(source, dependence.source_reference)}",
        f"{sink.name} {terms.reference(sink, dependence.sink_reference)}",
        ", ".join(f"{terms.counter(source, c)} {_distance(dependence, c, terms)}" for c in shared),
    )


def _distance(dependence: Dependence, counter: str, terms: SourceTerms) -> str:
    value = terms.value(dependence.source, counter)
    distance = dependence.distance(value, value)
    low, high = least(dependence.pairs, distance), greatest(dependence.pairs, distance)
    if low is not None and low == high:
        return f"{low:+}" if low else "0"
    if low is not None and low >= 0:
        return f">= {low}"
    return f"<= {high}" if high is not None and high <= 0 else "any"


def _verdicts(band: Band, nest: Nest, terms: SourceTerms) -> Iterator[Verdict]:
    operation, counters = band.operation, band.counters
    freedom = BandDependences(band, nest.guard.context)
    fixed = frozenset(operation.counters) - frozenset(counters)
    found = dependences([operation], fixed, nest.guard.context)
    named = {counter: terms.counter(operation, counter) for counter in operation.counters}

    def verdict(change: str, plan: Plan) -> Verdict:
        if freedom.allows(plan):
            return Verdict(operation.name, change, legal=True)
        return Verdict(operation.name, change, False, _obstacle(found, counters, plan, terms))

    for counter in (c for c in operation.counters if c in fixed):
        why_not = "other statements in that loop depend on it, and it on them"
        yield Verdict(
            operation.name, f"split {named[counter]} from other statements", False, why_not
        )
    for index, outer in enumerate(counters):
        for inner in counters[index + 1 :]:
            order = tuple({outer: inner, inner: outer}.get(c, c) for c in counters)
            yield verdict(f"interchange {named[outer]} and {named[inner]}", Plan(order, {}, {}))
    if len(counters) > 1:
        every = ", ".join(named[counter] for counter in counters)
        yield verdict(f"tile {every}", Plan(counters, dict.fromkeys(counters, 2), {}))
    for counter in counters[:-1]:
        yield verdict(f"unroll and jam {named[counter]}", Plan(counters, {}, {counter: 2}))
    for counter in counters:
        if can_vectorise(operation):
            yield verdict(f"vectorise {named[counter]}", Plan(counters, {}, {}, counter, 2))
        else:
            why_not = "it reads, divides or calls under a condition, or computes with bool"
            yield Verdict(operation.name, f"vectorise {named[counter]}", False, why_not)


def _obstacle(
    found: Sequence[Dependence], counters: tuple[str, ...], plan: Plan, terms: SourceTerms
) -> str:
    for dependence in found:
        signs = (dict(zip(counters, d, strict=True)) for d in directions(dependence, counters))
        if not all(map(plan.keeps, signs)):
            facts = _dependence(dependence, terms)
            return f"{facts.kind} dependence from {facts.source} to {facts.sink} ({facts.distance})"
    raise AssertionError("an illegal plan breaks some dependence")


def _checks(nest: Nest, terms: SourceTerms) -> Iterator[str]:
    guard, name = nest.guard, terms.name
    yield from (f"{name(one)} and {name(other)} do not overlap" for one, other in guard.apart)
    yield from (f"the rows of {name(array)} do not overlap" for array in guard.distinct)
    yield from (f"{terms.affine(constraint)} >= 0" for constraint in guard.required)
    if guard.forbidden or guard.unwrapped:
        yield "no counter or index wraps around"
