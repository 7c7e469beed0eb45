"""Chooses the functions that are hooked and searched, and reads them.

A hot function is tuned where it stands. One whose calls are short is also tuned as a part of its
callers, since a test at its own entry could cost what it saves, and would stop its inlining.
"""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from itercomp.compiler.function import Kernel, Outline
from itercomp.compiler.source import has_loops
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.program_record import FunctionPlace
from itercomp.job.flags import unoptimised
from itercomp.job.footprint import shrink_footprint
from itercomp.job.job import Job
from itercomp.job.program_job import ProgramJob
from itercomp.job.tuned_files import UnitText, read_unit, unit_folder
from itercomp.profile.census import CallGroup, Census, usual_seconds
from itercomp.profile.hot_functions import Shares, without_helpers
from itercomp.profile.plan import MOST_SITES, MOST_VALUES
from itercomp.profile.stacks import Function, Profile
from itercomp.request.program import ProgramRuns
from itercomp.request.request import CompileUnit
from itercomp.search.program.site_jobs import calls_excluded, place_of, site_job
from itercomp.toolchain.compiler import optimisation_level, probe
from itercomp.toolchain.language import language_of

_CALLER_LEVELS = 3
_EAGER_READING = 0.7  # seconds of CPU time, for callers that may not be needed
_LEAST_SHARE = 0.004  # of the untuned program's time: a profile says little of less
_SHORT_CALL = 5e-6  # seconds: a caller may do better
_SHORT_CALLER = 1e-6  # and then its own caller may
_TINY_CALL = 4e-8  # too short for a test, or to be timed
_LEAST_REACH = 0.04  # of the time of its calls: with less, no variant could be 3% faster
DROWNED = Reason("no-gain", "its own part of its calls is too small for a gain to show")
_IN_ANOTHER_HEADER = Reason(
    "below-min-share", "it became hot too late for its header to be read", remedy="lower MIN_SHARE"
)


@dataclass(eq=False)
class Site:
    """A function that has a hook."""

    number: int
    function: Function
    place: FunctionPlace
    text: UnitText
    job: Job
    share: float  # of the program's time, with what it calls
    is_hot: bool  # else it only calls one that is
    census: Census = field(default_factory=Census)
    runs: ProgramRuns = field(default_factory=ProgramRuns)  # that make its calls
    analysis_seconds: float = 0.0  # that a search of it has taken to give its first variant

    @property
    def kernel(self) -> Kernel:
        return self.job.kernel

    @property
    def outline(self) -> Outline:
        assert self.kernel.outline
        return self.kernel.outline

    @property
    def values(self) -> Sequence[str]:
        """The integers that its hook shows at each call."""
        return self.outline.integers[:MOST_VALUES]

    @cached_property
    def groups(self) -> list[CallGroup]:
        return self.census.groups() if self.census.calls else []

    @cached_property
    def usual_seconds(self) -> float:
        return usual_seconds(self.groups)

    @property
    def has_short_calls(self) -> bool:
        """So that its callers may do better with it inlined."""
        return self.usual_seconds < _SHORT_CALL

    def note_census(self, census: Census) -> None:
        self.census = census
        for derived in ("groups", "usual_seconds"):
            vars(self).pop(derived, None)

    def weighted(self, ratios: Sequence[float]) -> float:
        """The mean of one ratio for each group, by the groups' shares."""
        return sum(r * group.share for r, group in zip(ratios, self.groups, strict=True))


def saved_by_callers(function: Function, scores: Mapping[Site, float], shares: Shares) -> float:
    """It is a part of the winners of its callers in the same file."""
    near = (pair for pair in scores.items() if pair[0].function.unit == function.unit)
    return max((shares.within(function, [s.function]) * (1 - own) for s, own in near), default=0)


def _hottest_first(pairs: Iterable[tuple[Function, float]]) -> list[tuple[Function, float]]:
    return sorted(pairs, key=lambda pair: (-pair[1], pair[0].name))


class HotFunctions:
    def __init__(self, job: ProgramJob, profile: Profile, folder: Path) -> None:
        self._job, self._folder = job, folder
        self._units = {unit.source.resolve(): unit for unit in reversed(job.program.units)}
        self._units |= {unit.command.source.resolve(): unit for unit in self._units.values()}
        self._loops: dict[Function, bool] = {}
        self.shares = Shares(without_helpers(profile.stacks, job.tuned_already), self._has_loops)
        # Rewritten loops may do without their calls of the math library.
        self._in_libm = {} if job.call.has_min_share else self.shares.in_libm()
        self._own = dict.fromkeys(self._in_libm, 0.0) | dict(self.shares.hottest())
        self.hot = _hottest_first(
            (function, share)
            for function, share in self._own.items()
            if share + self._in_libm.get(function, 0) >= job.call.min_share
        )
        self.refusals: dict[Function, Reason] = {}  # of those that get no site
        self._texts: dict[CompileUnit, UnitText] = {}
        self._scores: dict[Function, float] = {}  # as `risen` last saw them
        self._put_off: set[Function] = set()  # callers that are read only if they prove needed
        self._reading_callers = 0.0  # seconds

    def sites(self) -> list[Site]:
        """With each hot function's callers, which `worth_searching` thins out."""
        return self._sites_of(self.hot, self._job.call.min_share / 2, ())

    def risen(self, scores: Mapping[Site, float], remaining: float) -> list[tuple[Function, float]]:
        """Those that are hot only now that the program takes the share `remaining` of its time.

        `scores` have each site's time by now, over its original's.
        """
        if self._job.call.has_min_share:
            return []
        self._scores = {site.function: score for site, score in scores.items()}
        least, taken = self._job.call.min_share * remaining, {function for function, _ in self.hot}

        def is_risen(function: Function, share: float) -> bool:
            share += self._in_libm.get(function, 0)
            if share < max(least, _LEAST_SHARE) or function in taken:
                return False
            own = self.shares.compilations(function)
            saved = (saved_by_callers(each, scores, self.shares) for each in own)
            return share - max(saved, default=0) >= least

        risen = [pair for pair in self._own.items() if is_risen(*pair)]
        taken |= {function for function, _ in risen}
        # Several small loops that are inlined in one function may make it hot together.
        risen += (pair for pair in self.shares.with_inlined(taken) if is_risen(*pair))
        return _hottest_first(risen)

    def take_on(self, risen: Sequence[tuple[Function, float]], known: Sequence[Site]) -> list[Site]:
        """As `sites`, for more functions beside those that are `known`."""
        self.hot = _hottest_first([*self.hot, *risen])
        least = max(min(share for _, share in risen), _LEAST_SHARE)
        return self._sites_of(risen, least / 2, known)

    def _sites_of(
        self, functions: Sequence[tuple[Function, float]], least: float, known: Sequence[Site]
    ) -> list[Site]:
        hot = [
            each
            for function, share in functions
            for each, part in self.shares.compilations(function).items()
            if part >= min(least, share / 4) and not self._is_refused(each)
        ]
        wanted, level = dict.fromkeys(hot), hot
        for _ in range(_CALLER_LEVELS):
            level = [
                caller
                for function in level
                for caller, share in self.shares.callers(function).items()
                if caller.unit == function.unit and share >= least and caller not in wanted
                if not self._is_refused(caller)
            ]
            wanted |= dict.fromkeys(level)
        return self._numbered(wanted, hot, known)

    def callers_put_off(self, sites: Sequence[Site], known: Sequence[Site]) -> list[Site]:
        """Those that are needed after all, as the calls of one of `sites` have proved short."""
        short = (s for s in sites if s.has_short_calls)
        short = (s for s in short if s.is_hot or s.usual_seconds < _SHORT_CALLER)
        callers = [c for s in short for c in self.shares.callers(s.function) if c in self._put_off]
        found = self._numbered(dict.fromkeys(callers), (), [*known, *sites])
        self._put_off -= set(callers)
        return found

    def _numbered(
        self, wanted: Iterable[Function], hot: Sequence[Function], known: Sequence[Site]
    ) -> list[Site]:
        by_unit: dict[CompileUnit, list[Function]] = {}
        numbers = sorted(set(range(MOST_SITES)) - {site.number for site in known})
        new = [each for each in wanted if all(each != site.function for site in known)]
        for function in new[: len(numbers)]:
            by_unit.setdefault(self._known_unit(function), []).append(function)
        sites: list[Site] = []
        for unit, own in by_unit.items():
            for site in self._read(unit, own, hot):
                sites.append(replace(site, number=numbers[len(sites)]))
            shrink_footprint()
        return sites

    def worth_searching(self, sites: Sequence[Site], known: Collection[Site] = ()) -> list[Site]:
        """Once their calls are counted."""
        by_function = {site.function: site for site in sites}
        kept, level = dict[Site, None](), [site for site in sites if site.is_hot]
        for longest in (_SHORT_CALL, *[_SHORT_CALLER] * _CALLER_LEVELS):
            kept |= dict.fromkeys(level)
            short = (site for site in level if site.usual_seconds < longest)
            callers = (caller for site in short for caller in self.shares.callers(site.function))
            level = [by_function[each] for each in dict.fromkeys(callers) if each in by_function]
        return [site for site in kept if not self._is_left_to_callers(site, [*kept, *known])]

    def _is_left_to_callers(self, site: Site, sites: Iterable[Site]) -> bool:
        near = (each.function for each in sites if each.text is site.text)
        is_tiny = site.usual_seconds < _TINY_CALL
        return is_tiny and self.shares.within(site.function, near) > 0.7 * site.share

    def _read(
        self, unit: CompileUnit, functions: Sequence[Function], hot: Sequence[Function]
    ) -> list[Site]:
        places = {function: place_of(self._job, function, unit) for function in functions}
        try:
            # All the sites of a unit share one text, so no header can be added to it later.
            text = self._texts.get(unit) or read_unit(
                self._job, unit, list(places.values()), self._folder
            )
        except CannotTune as refusal:
            in_headers = [function for function, place in places.items() if place.file]
            self.refusals |= dict.fromkeys(in_headers or functions, refusal.reason)
            rest = [function for function in functions if function not in self.refusals]
            return self._read(unit, rest, hot) if rest else []
        is_new = unit not in self._texts
        sites, runs, self._texts[unit] = [], self._job.call.runs, text
        for function, place in places.items():
            # With all that it calls inlined, a caller can take seconds to read.
            if hot and function not in hot and self._reading_callers > _EAGER_READING:
                self._put_off.add(function)
                continue
            start = time.thread_time()
            try:
                if place.file and not is_new and text.file_of(place) not in self._inlined(text):
                    raise CannotTune(_IN_ANOTHER_HEADER)
                job = site_job(self._job, text, place)
            except CannotTune as refusal:
                self.refusals[function] = refusal.reason
                continue
            is_hot, share = function in hot, self.shares.total(function)
            self._reading_callers += (time.thread_time() - start) * (not is_hot)
            if is_hot or not calls_excluded(self._job, job.kernel):
                sites.append(Site(0, function, place, text, job, share, is_hot, runs=runs))
        return sites

    def _inlined(self, text: UnitText) -> tuple[Path, ...]:
        base = self._job.base.get(text.unit)
        return text.inlined + (base.inlined if base else ())

    def _is_refused(self, function: Function) -> bool:
        if reason := self._refusal(function):
            self.refusals[function] = reason
        return reason is not None

    def _refusal(self, function: Function) -> Reason | None:
        call, unit = self._job.call, self._unit(function)
        if function.library:
            place = "a library" if function.name == function.library else f"in {function.library}"
            return Reason("in-library", f"it is {place}, which this project does not build")
        if unit is None or function.file is None:
            return Reason("in-library", "its source is not one of this build's")
        names = {function.name, function.name.rpartition("::")[2]}
        if unit.target in call.exclude or any(
            f"::{function.name}".endswith(f"::{e}") for e in call.exclude
        ):
            return Reason("excluded", "EXCLUDE leaves it alone")
        if names & self._job.tuned_already:
            return Reason("excluded", "another call tunes it")
        if language_of(unit.command) not in ("c", "c++"):
            return Reason("not-c", f"{unit.source.name} is not C or C++")
        if optimisation_level(unit.command.flags) is None:
            text, remedy = "the file is compiled with no -O", "set CMAKE_BUILD_TYPE to Release"
            return Reason("not-optimised", text, remedy=remedy)
        total = self.shares.total_given(function, self._scores)
        is_drowned = self.shares.reached(function) < _LEAST_REACH * total
        return unoptimised(unit) or (DROWNED if is_drowned else None)

    def _unit(self, function: Function) -> CompileUnit | None:
        if function.unit is None:
            return None
        # An earlier call's text is compiled from a folder of ours, under the source's name.
        changed = (unit for unit in self._job.base if unit.source.name == function.unit.name)
        return self._units.get(function.unit.resolve()) or next(changed, None)

    def _known_unit(self, function: Function) -> CompileUnit:
        unit = self._unit(function)
        assert unit
        return unit

    def _has_loops(self, function: Function) -> bool:
        if function not in self._loops:
            self._loops[function] = True
            if (unit := self._unit(function)) and function.file:
                with suppress(CannotTune, UserError):
                    command = self._job.command(unit, unit_folder(self._folder, self._job, unit))
                    found = has_loops(command, probe(command), function.file, function.line)
                    self._loops[function] = found
                shrink_footprint()
        return self._loops[function]
