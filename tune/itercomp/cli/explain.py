"""An explanation as text."""

from collections.abc import Iterator
from textwrap import indent

from tabulate import tabulate

from itercomp.compiler.explain import BandFacts, Conflict, Explanation, NestFacts, Outline

MOST_DEPENDENCES = 40  # of one nest: a hand-unrolled loop has hundreds


def render(explanation: Explanation) -> str:
    parts = [part for nest in explanation.nests for part in _nest(explanation.function, nest)]
    parts += [
        f"{explanation.function}: the loop at line {line} has rows whose bounds come from a table\n"
        "  They can be unrolled and prefetched. They keep their order, so nothing is checked"
        for line in explanation.ragged
    ]
    parts += [f"{explanation.function}: {why}" for why in explanation.not_fused]
    for reason in explanation.left_as_it_is:
        remedy = f"\n  {reason.remedy}" if reason.remedy else ""
        parts.append(f"{reason.location}: left as it is: {reason.text}{remedy}")
    return "\n\n".join(parts) or f"{explanation.function} has no loops"


def _nest(function: str, nest: NestFacts) -> Iterator[str]:
    *others, last = map(str, nest.lines)
    if others:
        yield f"{function}: the nests at lines {', '.join(others)} and {last}, fused"
    else:
        yield f"{function}: the loop nest at line {last}"
    if nest.legend:
        yield "\n".join(f"  {name} {meaning}" for name, meaning in nest.legend.items())
    yield _table(
        ("Statement", "Line", "Loops", "Writes", "Reads"),
        [
            (s.name, ", ".join(map(str, s.lines)), s.domain, " ".join(s.writes), " ".join(s.reads))
            for s in nest.statements
        ],
    )
    yield _table(
        ("Dependence", "From", "To", "Distance"),
        [(d.kind, d.source, d.sink, d.distance) for d in nest.dependences[:MOST_DEPENDENCES]],
    )
    if more := len(nest.dependences[MOST_DEPENDENCES:]):
        yield f"  {more} more dependences are left out here; --json has them all"
    judged: dict[object, str] = {}
    for structure in nest.structures:
        lines = (f"    {line}" for line in _outline(structure.outline, structure.name, judged))
        yield "\n".join([f"  Structure {structure.name}: {structure.meaning}", *lines])
    yield f"  Checked at run time: {'; '.join(nest.checks) or 'nothing'}"
    if nest.conflict:
        yield indent("\n".join(_conflict(nest.conflict)), "  ")


def _outline(outline: Outline, structure: str, judged: dict[object, str]) -> Iterator[str]:
    for part in outline:
        if isinstance(part, BandFacts):
            yield from _band(part, structure, judged)
            continue
        if part.in_blocks:
            yield f"for each block of {part.over}"
        else:
            yield f"for {part.over}, which its statements must share"
        yield from (f"  {line}" for line in _outline(part.body, structure, judged))


def _band(band: BandFacts, structure: str, judged: dict[object, str]) -> Iterator[str]:
    """`judged` has the structure under which each list of changes was first shown."""
    heading = f"{band.statement} where {band.where}" if band.where else band.statement
    heading += f": for {', '.join(band.loops)}" if band.loops else ""
    if band.changes and (first := judged.get((band.statement, band.changes))):
        yield f"{heading}  (changes as {'above' if first == structure else f'in {first}'})"
        return
    yield heading
    judged[band.statement, band.changes] = structure
    by_reason: dict[str, list[str]] = {}
    for each in sorted(band.changes, key=lambda each: bool(each.why_not)):
        by_reason.setdefault(each.why_not, []).append(each.change)
    for why_not, changes in by_reason.items():
        yield f"  {'; '.join(changes)}: {f'no: {why_not}' if why_not else 'yes'}"


def _conflict(conflict: Conflict) -> Iterator[str]:
    cache = conflict.cache
    sizes = ", ".join(f"{name}={value}" for name, value in conflict.sizes.items())
    yield (
        f"Conflict misses{f' at {sizes}' if sizes else ''}, in a cache of {cache.size} bytes, "
        f"{cache.ways} ways and {cache.line}-byte lines:"
    )
    for found in conflict.pitches:
        yield (
            f"  the rows of {found.array} are {found.pitch} elements apart; "
            f"a pitch of {found.cure} would cure that"
        )
    before, after = conflict.miss_rate, conflict.cured_miss_rate
    yield f"  the miss rate would fall from {before:.1%} to {after:.1%}"


def _table(headers: tuple[str, ...], rows: list[tuple[object, ...]]) -> str:
    return indent(tabulate(rows, headers) if rows else f"{headers[0]}: none", "  ")
