"""An explanation as text."""

from collections.abc import Iterator
from textwrap import indent

from tabulate import tabulate

from itercomp.pipeline.explain import Explanation, NestFacts


def render(explanation: Explanation) -> str:
    parts = [part for nest in explanation.nests for part in _nest(explanation.function, nest)]
    for reason in explanation.left_as_it_is:
        remedy = f"\n  {reason.remedy}" if reason.remedy else ""
        parts.append(f"{reason.location}: left as it is: {reason.text}{remedy}")
    return "\n\n".join(parts) or f"{explanation.function} has no loops"


def _nest(function: str, nest: NestFacts) -> Iterator[str]:
    yield f"{function}: the loop nest at line {nest.line}"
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


def _table(headers: tuple[str, ...], rows: list[tuple[object, ...]]) -> str:
    return indent(tabulate(rows, headers) if rows else f"{headers[0]}: none", "  ")
