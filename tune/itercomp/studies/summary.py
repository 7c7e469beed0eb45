"""The selection study's figures, from the results of its cases."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from itercomp.studies.runs import CaseResults, Result

LEVELS = (80, 85, 90, 95, 100)


@dataclass(frozen=True, slots=True)
class Row:
    """Means over the cases, of each case's mean over its seeds."""

    label: str
    budget: int
    cases: int
    share: float  # of the reference's speedup, in percent
    deviation: float  # of the share, over cases and seeds
    reaching: Mapping[int, float]  # the percentage of cases whose share is at least each level
    executions: float
    steps: float
    seconds: float  # of executions and models
    model_seconds: float
    saved: float  # percent of the reference's seconds


@dataclass(frozen=True, slots=True)
class CaseRow:
    case: str
    seeds: int
    measured: int
    failed: int
    original_seconds: float
    speedup: float  # the reference's
    winner: tuple[int | str, ...]  # the first seed's tile size and unroll factor


@dataclass(frozen=True, slots=True)
class OptimumRow:
    case: str
    points: int
    speedup: float
    seeds: int
    mean_share: float  # of that speedup, which the reference reaches
    least_share: float


@dataclass(frozen=True, slots=True)
class Summary:
    settings: list[str]
    missing: list[str]
    cases: list[CaseRow]
    series: dict[str, list[Row]]
    series_cases: dict[str, list[str]]
    optimum: list[OptimumRow]
    original_share: float | None  # what no search at all reaches
    retimed_ratio: float | None  # the median of a winner's second time to its first


@dataclass(frozen=True, slots=True)
class _Judged:
    result: Result
    reference: Result

    @property
    def share(self) -> float:
        return 100 * (self.reference.time / self.result.time)


def summarise(cases: Sequence[CaseResults], missing: Sequence[str]) -> Summary:
    groups: dict[tuple[str, str, int], dict[str, list[_Judged]]] = defaultdict(dict)
    for case in cases:
        references = {result.seed: result for result in _of(case, "reference")}
        for result in case.results:
            if result.series != "optimum":
                group = groups[result.series, result.label, result.budget]
                group.setdefault(case.case, []).append(_Judged(result, references[result.seed]))
    series = defaultdict(list)
    for (name, label, budget), group in groups.items():
        series[name].append(_row(label, budget, list(group.values())))

    untuned = [fmean(r.time for r in _of(c, "reference")) / c.original_time for c in cases]
    winners = {(case.case, result.winner): result for case in cases for result in case.results}
    ratios = [result.time / result.searched_time for result in winners.values()]
    return Summary(
        settings=sorted({case.setting for case in cases}),
        missing=list(missing),
        cases=[_case_row(case) for case in cases],
        series=dict(series),
        series_cases={name: [c.case for c in cases if _of(c, name)] for name in series},
        optimum=[_optimum_row(case, best) for case in cases for best in _of(case, "optimum")],
        original_share=100 * fmean(untuned) if cases else None,
        retimed_ratio=median(ratios) if cases else None,
    )


def _of(case: CaseResults, series: str) -> list[Result]:
    return [result for result in case.results if result.series == series]


def _row(label: str, budget: int, cases: Sequence[Iterable[_Judged]]) -> Row:
    def mean(figure: Callable[[_Judged], float]) -> float:
        return fmean(fmean(map(figure, seeds)) for seeds in cases)

    def reaching(level: int) -> float:
        return 100 * mean(lambda run: run.share >= level)

    share = mean(lambda run: run.share)
    seconds = mean(lambda run: run.result.execution_seconds + run.result.model_seconds)
    return Row(
        label,
        budget,
        len(cases),
        share,
        deviation=mean(lambda run: (run.share - share) ** 2) ** 0.5,
        reaching={level: reaching(level) for level in LEVELS},
        executions=mean(lambda run: run.result.executions),
        steps=mean(lambda run: run.result.steps),
        seconds=seconds,
        model_seconds=mean(lambda run: run.result.model_seconds),
        saved=100 * (1 - seconds / mean(lambda run: run.reference.execution_seconds)),
    )


def _case_row(case: CaseResults) -> CaseRow:
    references = _of(case, "reference")
    return CaseRow(
        case.case,
        len(references),
        case.measured,
        case.failed,
        case.original_time,
        fmean(case.original_time / reference.time for reference in references),
        references[0].winner,
    )


def _optimum_row(case: CaseResults, best: Result) -> OptimumRow:
    shares = [100 * best.time / reference.time for reference in _of(case, "reference")]
    speedup = case.original_time / best.time
    return OptimumRow(case.case, best.executions, speedup, len(shares), fmean(shares), min(shares))
