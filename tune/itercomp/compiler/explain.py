"""What `itercomp explain` finds: loops, dependences, and what they allow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from itercomp.compiler import driver
from itercomp.compiler.analysis.dependences import dependences
from itercomp.compiler.analysis.fusion import joined
from itercomp.compiler.analysis.ragged_nests import find_ragged_nests
from itercomp.compiler.choices.fusion import fused_nests
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.explain_structure import BandFacts, DependenceFacts, Outline, Outliner
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.filters import COUNT, FLAGS
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.ir.ssa import loops_in
from itercomp.compiler.model.simulation.pitches import Conflict, find_conflict
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.source_terms import SourceTerms
from itercomp.compiler.transform.structures import KINDS
from itercomp.core.errors import Reason
from itercomp.core.machine import Cache
from itercomp.core.spec import Arguments

__all__ = ["BandFacts", "Conflict", "Explanation", "NestFacts", "Outline", "explain"]


@dataclass(frozen=True, slots=True)
class StatementFacts:
    name: str
    lines: tuple[int, ...]
    loops: tuple[str, ...]
    domain: str
    writes: tuple[str, ...]
    reads: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StructureFacts:
    name: str
    meaning: str
    outline: Outline


@dataclass(frozen=True, slots=True)
class NestFacts:
    lines: tuple[int, ...]  # several for nests that are fused
    statements: tuple[StatementFacts, ...]
    dependences: tuple[DependenceFacts, ...]
    structures: tuple[StructureFacts, ...]
    checks: tuple[str, ...]
    conflict: Conflict | None
    legend: dict[str, str]  # what the names mean that the source lacks, and where its scalars went


@dataclass(frozen=True, slots=True)
class Explanation:
    function: str
    nests: tuple[NestFacts, ...]
    not_fused: tuple[str, ...]  # why, for nests that follow each other
    left_as_it_is: tuple[Reason, ...]
    ragged: tuple[int, ...] = ()  # the lines of the nests whose rows have bounds from a table


def explain(
    kernel: Kernel, options: CompilerOptions, args: Arguments, cache: Cache | None
) -> Explanation:
    """Conflict misses are sought only in a `cache` that the target is known to have."""
    findings = driver.nests(kernel, options, args)
    hot = HotNests.of(kernel, options, args, findings)
    fused = [nest for nest, _ in fused_nests(hot)]
    facts = (
        *(_nest(nest, hot, cache) for nest in findings.nests),
        *(_nest(nest, hot, None) for nest in fused),
    )
    apart = (
        why
        for pair in pairwise(findings.nests)
        if not any(all(nest.loop in group.loops for nest in pair) for group in fused)
        if (why := _why_not_fused(*pair, hot))
    )
    ragged = [nest.loop for nest in find_ragged_nests(kernel, options.dialect, findings.nests)]
    rewritten = {loop.location for loop in loops_in(ragged)}
    lifted = [reason for at, reason in findings.refused.items() if at in rewritten]
    left = tuple(each for each in findings.refusals if each not in lifted)
    lines = tuple(loop.location.line for loop in ragged)
    return Explanation(kernel.function, facts, tuple(apart), left, lines)


def _why_not_fused(first: Nest, second: Nest, hot: HotNests) -> str | None:
    options = hot.options
    both = joined(hot.kernel, [first, second], options.dialect, hot.args, options.no_alias)
    if both is None:
        return None
    nests = f"the nests at lines {first.location.line} and {second.location.line}"
    if driver.structures(both, options):
        return f"{nests} could be fused, but no gain is expected at these sizes"
    why = "no block of an array's rows can go through both before the next block does"
    return f"{nests} cannot be fused: {why}"


def _nest(nest: Nest, hot: HotNests, cache: Cache | None) -> NestFacts:
    terms, simplified = SourceTerms(hot.kernel, nest), driver.simplify(nest, hot.options)
    found = dependences(simplified.operations, frozenset(), nest.guard.context)
    statements = tuple(_statement(operation, terms) for operation in simplified.operations)
    terms.legend |= _moved_scalars(nest, simplified, terms)
    if nest.filtered is not None:
        terms.legend[FLAGS] = f"holds the loop's tests for {COUNT} passes, and it skips the failed"
    structures = []
    for name, structure in driver.structures(nest, hot.options).items():
        outline = Outliner(simplified, terms, structure.nest.storage).outline(structure.schedule)
        structures.append(StructureFacts(name, KINDS[name].meaning, outline))
    if conflict := find_conflict(nest, cache) if cache else None:
        conflict = replace(conflict, sizes={terms.name(n): v for n, v in conflict.sizes.items()})
    return NestFacts(
        tuple(each.location.line for each in hot.findings.nests if each.loop in nest.loops),
        statements,
        tuple(dict.fromkeys(map(Outliner(simplified, terms, nest.storage).dependence, found))),
        tuple(structures),
        tuple(dict.fromkeys(_checks(nest, terms))),
        conflict,
        terms.legend,
    )


def _statement(operation: Operation, terms: SourceTerms) -> StatementFacts:
    return StatementFacts(
        operation.name,
        tuple(dict.fromkeys(step.location.line for step in operation.steps)),
        tuple(terms.counter(operation, counter) for counter in operation.counters),
        ", ".join(terms.range(operation, counter) for counter in operation.counters),
        tuple(terms.reference(operation, write) for write in operation.writes),
        (
            *(terms.reference(operation, read) for read in operation.reads),
            *dict.fromkeys(f"{terms.name(each.array)}[...]" for each in operation.gathers),
        ),
    )


def _moved_scalars(nest: Nest, simplified: Nest, terms: SourceTerms) -> Mapping[str, str]:
    """Those that the pass `in-place` put into an element, which the tables show instead."""
    written = {step.rank: step.target for op in nest.operations for step in op.steps}
    return {
        terms.name(before.array): f"is kept in {terms.reference(operation, step.target)}"
        for operation in simplified.operations
        for step in operation.steps
        if isinstance(before := written[step.rank], Reference)
        if isinstance(step.target, Reference) and step.target.array != before.array
    }


def _checks(nest: Nest, terms: SourceTerms) -> Iterator[str]:
    guard, name = nest.guard, terms.name
    yield from (f"the rows of {name(table.array)} are evenly spaced" for table in guard.tables)
    pairs = (map(name, pair) for pair in guard.apart)
    yield from (f"{one} and {other} do not overlap" for one, other in pairs if one != other)
    for extent in guard.gathered:
        read = f"what data picks from {name(extent.array)}"
        yield from (f"{read} and {name(other)} do not overlap" for other in extent.apart_from)
    yield from (f"the rows of {name(array)} do not overlap" for array in guard.distinct)
    yield from (terms.conditions([constraint]) for constraint in guard.required)
    if guard.forbidden or guard.unwrapped:
        yield "no counter or index wraps around"
