"""The sites that a program's search has counted and hooked. More join as the hottest shrink."""

from collections.abc import Mapping, Sequence

from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.measuring import Measurer
from itercomp.search.program.sites import HotFunctions, Site

_MOST_AT_ONCE = 6
_MANY_CALLS = 10_000


class Roster:
    def __init__(self, bench: ProgramBench, hot: HotFunctions, measurer: Measurer) -> None:
        self._bench, self._hot, self._measurer = bench, hot, measurer
        self.counted: list[Site] = []
        self.has_left_out = False  # a function that had become hot
        self._hooked: list[Site] = []

    def enter(self, sites: Sequence[Site]) -> list[Site]:
        """Counts their calls, and returns those that are worth a search."""
        self._bench.progress.working("counting the hot functions' calls")
        measurer, sites, is_first = self._measurer, [*sites], True
        measurer.keep([*self._hooked, *sites])
        measurer.take_census(sites)
        while True:
            with self._bench.building():
                sites += (callers := self._hot.callers_put_off(sites, self._hooked))
            kept = self._hot.worth_searching(sites, self._hooked)
            measurer.keep([*self._hooked, *kept])
            # Hooks of tiny functions have made their callers look slow, or the run too long.
            dropped = (site.census.calls for site in sites if site not in kept)
            was_slowed = is_first and max(dropped, default=0) > _MANY_CALLS
            if uncounted := [site for site in kept if was_slowed or site in callers]:
                measurer.take_census(uncounted)
            if not callers:
                break
            is_first = False
        functions = {site.function for site in sites}
        self.counted = [*(site for site in self.counted if site.function not in functions), *sites]
        self._bench.kernels |= {(site.text.text, site.place): site.kernel for site in kept}
        self._hooked += kept
        return kept

    def enter_risen(
        self, scores: Mapping[Site, float], remaining: float, room: int
    ) -> list[Site] | None:
        """The same for up to `room` of the functions that are hot by now. None without any."""
        risen, room = self._hot.risen(scores, remaining), min(max(room, 0), _MOST_AT_ONCE)
        self.has_left_out = len(risen) > room
        if not risen[:room]:
            return None
        with self._bench.building():
            sites = self._hot.take_on(risen[:room], self._hooked)
        return self.enter(sites) if sites else []
