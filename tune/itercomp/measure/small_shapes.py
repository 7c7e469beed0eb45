"""Finds the sizes below which a winner's set-up costs more than it saves."""

import math
from collections.abc import Mapping
from pathlib import Path

from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import EDGE_CASE_BYTES, Bench
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.race import interleave
from itercomp.measure.request import Timing

LOSS = 0.95  # a gain below this is one
CLEARLY = 1.3  # a ratio beyond this needs no second look
SMALL = (8, 3, 1)
OPERATIONS = 2e6
TIMING = Timing(watchdog=1.0, duration=0.002)


class SmallShapes:
    def __init__(self, bench: Bench, baseline: Baseline, program: Path) -> None:
        self._bench = bench
        self._baseline = baseline
        self._program = program
        sizes = bench.shapes.roles.sizes
        self._tuned = {name: int(baseline.case.args[name]) for name in sizes}
        self._gains: dict[str, float] = {}

    def least_sizes(self) -> dict[str, int]:
        """Calls with any size below these should run the original. The tuned call never does."""
        with self._bench.clock.overtime():
            thin = {name: self._threshold(name) for name in self._tuned}
            least = self._without_small_losses(thin)
        return {name: size for name, size in least.items() if size > 1}

    def _threshold(self, name: str) -> int:
        """For one size, with the others large."""

        def loses(size: int) -> bool:
            return size < self._tuned[name] and self._gain({**self._tuned, name: size}, name) < LOSS

        size = 16 if loses(8) else 1
        while loses(size):
            size *= 2
        return min(size, self._tuned[name])

    def _without_small_losses(self, least: dict[str, int]) -> dict[str, int]:
        """A call may win while any one size is small, and lose when all are."""
        corners = (
            {name: min(max(size, small), self._tuned[name]) for name, size in least.items()}
            for small in SMALL
        )
        corner = next((each for each in corners if self._gain(each) < LOSS), least)
        while (growing := [n for n in corner if corner[n] < self._tuned[n]]) and (
            self._gain(corner) < LOSS
        ):
            name = min(growing, key=corner.__getitem__)
            corner[name] = min(max(2 * corner[name], 1), self._tuned[name])
        return corner

    def _gain(self, sizes: Mapping[str, int], keep: str = "") -> float:
        """Original over winner. Infinite at a shape that no caller may use."""
        bench, baseline, shapes = self._bench, self._baseline, self._bench.shapes
        if sizes == self._tuned or (args := shapes.at(sizes)) is None:
            return math.inf
        args = shapes.shrunk(args, OPERATIONS, keep) or args
        if not shapes.is_valid(args, EDGE_CASE_BYTES):
            return math.inf
        case = make_case(bench.job.kernel, bench.job.spec, args, baseline.style)
        if case.description not in self._gains:
            old, new = math.inf, math.inf
            for _ in range(3):
                times = interleave(bench, [baseline.program, self._program], case, TIMING, 1, 1)
                old, new = min(old, *times[0]), min(new, *times[1])
                if old > CLEARLY * new or new > CLEARLY**2 * old:
                    break
            self._gains[case.description] = math.inf if old == math.inf else old / new
        return self._gains[case.description]
