"""Turns the trials of a stage and their winner into the record that is stored."""

from dataclasses import replace

from itercomp.core.errors import Reason
from itercomp.core.meter import counted
from itercomp.core.outcome import TuningRecord
from itercomp.core.space import Point
from itercomp.core.variant import Variant
from itercomp.search.finals.single import Finalist
from itercomp.search.strategies.imported import by_name
from itercomp.search.trials import Trials


def record_of(trials: Trials, result: Finalist | Reason) -> TuningRecord:
    mix, job = trials.mix, trials.mix.bench.job
    record = TuningRecord(
        variant=Variant(),
        parameters={},
        reason=None,
        strategy=job.spec.strategy,
        effort=job.effort,
        workloads=tuple(workload.baseline.case.args for workload in mix.workloads),
        weights=tuple(workload.weight for workload in mix.workloads),
        trials=trials.listed(),
        executions=trials.executions,
        steps=max(trials.state.steps, len(trials.outcomes)),
        exhausted=trials.exhausted and job.imported is None,
        filtered=trials.filtered(),
        original_time=mix.original_time,
        original_cut_short=mix.cut_short,
        code_size=mix.original_size,
        original_code_size=mix.original_size,
    )
    if isinstance(result, Reason):
        return counted(replace(record, reason=result), job.machine.meter)
    original_time = mix.mean([race.original for race in result.races])
    ratio = mix.mean([race.winner / race.original for race in result.races])
    lows, highs = zip(*(race.gain_range for race in result.races), strict=True)
    low, high = (1 / mix.mean([1 / gain for gain in gains]) for gains in (lows, highs))
    record = replace(
        record,
        variant=result.variant,
        parameters=trials.state.space.parameters(result.point),
        speedup=1 / ratio,
        speedup_range=(low, high),
        speedups=tuple(race.gain for race in result.races),
        original_time=original_time,
        winner_time=original_time * ratio,
        verified_sizes=result.verified_sizes,
        code_size=result.code_size,
        dispatch=result.dispatch,
        points=tuple(by_name(trials.state.space, point) for point in _winning(trials, result)),
        rounds=result.races[0].rounds if len(mix.workloads) == 1 else (),
    )
    return counted(record, job.machine.meter)


def _winning(trials: Trials, winner: Finalist) -> list[Point]:
    branches = [branch.parameters for branch in winner.dispatch]
    others = (
        p for p in trials.outcomes if branches and trials.state.space.parameters(p) in branches
    )
    return list(dict.fromkeys([winner.point, *others]))
