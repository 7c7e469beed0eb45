"""Runs a hooked program: to count its calls, or to replay some of them under several variants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from itercomp.profile import hooks
from itercomp.profile.building import Executable
from itercomp.profile.census import Census
from itercomp.profile.plan import (
    Assignment,
    ReplayEnd,
    ReplayOrder,
    census_plan,
    read_results,
    replay_plan,
    seconds_in,
)
from itercomp.profile.running import ProgramRun, ProgramRunner

_RECORDS = 250  # that a census aims at, for each function


@dataclass(frozen=True, slots=True)
class Replayed:
    """One captured call under one trial."""

    end: ReplayEnd = ReplayEnd.NOT_RUN
    seconds: float = 0  # of the calls that were timed, if it came to their end


def count_calls(
    runner: ProgramRunner,
    executable: Executable,
    workload: int,
    settings: Assignment,
    value_counts: Mapping[int, int],
    expected: Mapping[int, float],
    timeout: float,
) -> tuple[ProgramRun, dict[int, Census]]:
    """By site. `expected` has the seconds that each is thought to take."""
    strides = {site: min(expected[site], timeout) / _RECORDS for site in settings}
    plan = census_plan(settings, value_counts, strides)
    run = runner.run(executable, workload, timeout, {"plan": plan}, hooks.ENVIRONMENT)
    if (results := read_results(run.exchange)) is None:
        return run, dict.fromkeys(settings, Census())
    is_whole = run.status is not None
    return run, {
        site: Census.read(results, site, value_counts[site], workload, run.seconds, is_whole)
        for site in settings
    }


def replay(
    runner: ProgramRunner,
    executable: Executable,
    workload: int,
    orders: Sequence[ReplayOrder],
    timeout: float,
    must_finish: bool,
    sweep: int,
) -> list[list[list[Replayed]]]:
    """By order, call and trial. Unless it `must_finish`, the program ends after the last call.

    So many bytes as `sweep` are read before each replay, to empty the caches.
    """
    plan, places = replay_plan(orders, must_finish, sweep)
    run = runner.run(executable, workload, timeout, {"plan": plan}, hooks.ENVIRONMENT)
    found = [[[Replayed()] * len(order.trials) for _ in order.calls] for order in orders]
    if (results := read_results(run.exchange)) is None:
        return found
    for capture, (order, call) in zip(results.capture, places, strict=False):
        found[order][call] = [
            Replayed(
                ReplayEnd(trial.verdict),
                trial.ticks and seconds_in(results, trial.ticks, capture.calls),
            )
            for trial in capture.trial[: len(orders[order].trials)]
        ]
    return found
