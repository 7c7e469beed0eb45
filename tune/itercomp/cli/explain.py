"""An explanation as text."""

from collections.abc import Iterator
from textwrap import indent

from tabulate import tabulate

from itercomp.compiler.explain import Explanation, NestFacts
from itercomp.compiler.model.simulation.pitches import Conflict


def render(explanation: Explanation) -> str:
    parts = [part for nest in explanation.nests for part in _nest(explanation.function, nest)]
    for reason in explanation.left_as_it_is:
        remedy = f"\n  {reason.remedy}" if reason.remedy else ""
        parts.append(f"{reason.location}: left as it is: {reason.text}{remedy}")
    return "\n\n".join(parts) or f"{explanation.function} has no loops"


def _nest(function: str, nest: NestFacts) -> Iterator[str]:
    yield f"{function}: the loop nest at line {nest.line}"
    if nest.legend:
        yield "\n".join(f"  {name} {meaning}" for name, meaning in nest.legend.items())
    yield _table(
        ("Statement", "Line", "Loops", "Writes", "Reads"),
        [
            (s.name, s.line, s.domain, " ".join(s.writes), " ".join(s.reads))
            for s in nest.statements
        ],
    )
    yield _table(
        ("Dependence", "From", "To", "Distance"),
        [(d.kind, d.source, d.sink, d.distance) for d in nest.dependences],
    )
    yield _table(
        ("Statement", "Change", "Legal"),
        [(v.statement, v.change, "yes" if v.legal else f"no: {v.why_not}") for v in nest.verdicts],
    )
    yield f"  Structures: {', '.join(nest.structures)}"
    yield f"  Checked at run time: {'; '.join(nest.checks) or 'nothing'}"
    if nest.conflict:
        yield indent("\n".join(_conflict(nest.conflict)), "  ")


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
