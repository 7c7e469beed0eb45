"""What the spaces of loops share: the way from a point's schedules to C, or to a hit rate."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from itercomp.compiler import driver
from itercomp.compiler.analysis.loop_shares import hot_loops
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Schedule, ScheduledNest
from itercomp.core.errors import Reason
from itercomp.core.space import Point, Space, UnchangedLoop, Value
from itercomp.core.variant import Rewrite, Variant

_NO_GAIN = Reason("no-gain", "no faster variant of it was found")


class ChosenSchedule(NamedTuple):
    nest: Nest
    schedule: Schedule
    parameters: Mapping[str, Value]  # that made it


class RewritingSpace(Space):
    def __init__(self, hot: HotNests) -> None:
        self._hot = hot

    @property
    def hot(self) -> HotNests:
        return self._hot

    @abstractmethod
    def schedules(self, point: Point) -> Iterator[ChosenSchedule]:
        """Of the nests that `point` rewrites. The others run as they are written."""

    def paddings(self, point: Point) -> Mapping[str, int]:
        return {}

    def variant(self, point: Point) -> Variant:
        kernel, scheduled = self._hot.kernel, []
        for nest, schedule, parameters in self.schedules(point):
            scheduled.append((ScheduledNest(nest, schedule), self.comment(nest.loop, parameters)))
        return Variant(driver.generate(kernel, self._hot.options, scheduled, self.paddings(point)))

    def comment(self, loop: int, parameters: Mapping[str, Value]) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in parameters.items())
        own = next((nest.filtered for nest, _ in self._hot.nests if nest.loop == loop), None)
        which = f"Loop {loop + 1}" if own is None else f"Tests of loop {own + 1}"
        return f"{which} of {self._hot.kernel.function}, by itercomp: {settings}."

    def unchanged_loops(self, winner: Rewrite | None) -> list[UnchangedLoop]:
        findings = self._hot.findings
        left = dict(findings.refused)
        for nest in findings.nests:
            if winner and not any(r.first <= nest.loop <= r.last for r in winner.replacements):
                left[nest.location] = _NO_GAIN
        rewritten = {nest.location for nest in findings.nests} - left.keys()
        found = hot_loops(self._hot.kernel, self._hot.args, left, rewritten) if left else []
        return [UnchangedLoop(loop.location, loop.reason, loop.share) for loop in found]

    def hit_rate(self, point: Point) -> float | None:
        return self._simulated(self.schedules(point))

    def original_hit_rate(self) -> float | None:
        return self._original_hit_rate

    @cached_property
    def _original_hit_rate(self) -> float | None:
        return self._simulated(())

    def _simulated(self, chosen: Iterable[ChosenSchedule]) -> float | None:
        if not (caches := self._hot.options.caches):
            return None
        # Imported here: most strategies never load the simulator.
        from itercomp.compiler.model.simulation.hit_rate import simulate
        from itercomp.compiler.model.simulation.source_order import source_schedule

        given = [(nest, schedule) for nest, schedule, _ in chosen]
        replaced = {loop for nest, _ in given for loop in nest.loops}
        others = [(n, source_schedule(n)) for n, _ in self._hot.nests if n.loop not in replaced]
        return simulate(sorted(given + others, key=lambda pair: pair[0].loop), caches[:1])[0]
