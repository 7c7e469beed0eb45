"""The searches that the selection study makes on each benchmark, and their results."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from itercomp.core.space import Point
from itercomp.core.spec import Selection

BUDGETS = (20, 40, 60, 80, 100)
REFERENCE_BUDGET = 400
SELECTIONS = ("post-sim1", "post-sim2", "post-mod", "pre-sim", "pre-mod")
CONTROL = "random"
SEARCHES = ("random", "genetic", "annealing", "pyramid", "window")
SEARCH_BUDGETS = (20, 100, 400)
SWEEP_BUDGETS = (20, 100)
ALPHAS = (0.9, 0.95, 0.99, 0.995, 0.999, 1.0, 1.001, 1.01)
BETAS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
GAMMAS = (0.0, 0.2, 0.4, 0.6, 0.8)
DELTAS = (0.3, 0.5, 0.7, 1.0)


@dataclass(frozen=True, slots=True)
class SearchRun:
    """`series` is the table that it belongs to, and `label` its row there."""

    series: str
    label: str
    strategy: str
    budget: int
    seed: int
    selection: Selection = field(default_factory=Selection)


@dataclass(frozen=True, slots=True)
class Result:
    series: str
    label: str
    budget: int
    seed: int
    winner: Point  # empty for the original
    executions: int
    steps: int
    execution_seconds: float  # to generate, build and run what it executed
    model_seconds: float
    searched_time: float  # the winner's, as the search saw it
    time: float = 0.0  # the winner's, timed again beside the other winners


@dataclass(frozen=True, slots=True)
class CaseResults:
    case: str
    key: str  # of the kernel, the machine and the runs: with another, these results are stale
    setting: str  # the CPU, its cache, the compiler and the flags
    points: int
    measured: int
    failed: int
    original_time: float
    results: tuple[Result, ...]


def plan(parts: Collection[str], seeds: int, points: int) -> list[SearchRun]:
    """Every run is judged against the reference of its own seed."""
    runs = []
    if "optimum" in parts:
        runs.append(SearchRun("optimum", "exhaustive", "exhaustive", points, 0))
    for seed in range(seeds):
        runs.append(SearchRun("reference", CONTROL, CONTROL, REFERENCE_BUDGET, seed))
        if "strategies" in parts:
            names = (*SELECTIONS, CONTROL)
            runs += (
                SearchRun("strategies", s, s, budget, seed) for s in names for budget in BUDGETS
            )
        if "sweeps" in parts:
            runs += (
                SearchRun(series, label, strategy, budget, seed, selection)
                for series, label, strategy, selection in _sweeps()
                for budget in SWEEP_BUDGETS
            )
        if "searches" in parts:
            runs += (SearchRun("searches", s, s, n, seed) for s in SEARCHES for n in SEARCH_BUDGETS)
    return runs


def _sweeps() -> Iterator[tuple[str, str, str, Selection]]:
    for alpha in ALPHAS:
        yield "alpha", f"{alpha:.1%}", "pre-sim", Selection(alpha=alpha)
    for beta in BETAS:
        yield "beta", f"{beta:.0%}", "post-mod", Selection(beta=beta)
    for gamma in GAMMAS:
        for delta in (delta for delta in DELTAS if delta > gamma):
            window = Selection(gamma=gamma, delta=delta)
            yield "gamma-delta", f"{gamma:.0%}-{delta:.0%}", "pre-mod", window
