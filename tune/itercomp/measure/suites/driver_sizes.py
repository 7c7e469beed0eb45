"""A driver's runs with smaller ARGS than the workload's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.arguments import broken_assumptions
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.request import Case
from itercomp.measure.suites.driver_runs import driver_case

MOST_CASES = 8
SLOW = 0.6  # seconds: a driver that takes longer gets the small sizes alone


def small_cases(bench: Bench, baseline: Baseline, sizes: Sequence[int]) -> list[Case]:
    """With no integer above each of `sizes`."""
    return _cases(bench, baseline, [_capped(baseline.case.args, size) for size in sizes])


def odd_cases(bench: Bench, baseline: Baseline) -> list[Case]:
    """At sizes that are no multiple of a block. None is larger, so the driver's buffers will do."""
    args = baseline.case.args
    wanted = [_capped(args, size) for size in (37, 7, 1)]
    if baseline.time + baseline.case.untimed < SLOW:
        wanted += ({**args, name: value - 1} for name, value in _integers(args) if value > 1)
    return _cases(bench, baseline, wanted)[:MOST_CASES]


def _integers(args: Arguments) -> Iterator[tuple[str, int]]:
    return ((name, value) for name, value in args.items() if isinstance(value, int))


def _capped(args: Arguments, size: int) -> Arguments:
    return {**args, **{name: min(value, size) for name, value in _integers(args)}}


def _cases(bench: Bench, baseline: Baseline, wanted: Sequence[Arguments]) -> list[Case]:
    tuned, cases = baseline.case, {}
    for args in wanted:
        if args != tuned.args and _is_assumed(bench, args):
            case = driver_case(bench, tuned.scalars, args)
            cases[case.slots] = replace(case, operations=tuned.operations, untimed=tuned.untimed)
    return list(cases.values())


def _is_assumed(bench: Bench, args: Arguments) -> bool:
    try:
        return not broken_assumptions(bench.job.spec, args)
    except UserError:  # a formula divides by zero
        return False
