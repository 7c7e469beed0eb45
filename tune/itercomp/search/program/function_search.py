"""The search of one function of a program, which goes on a batch at a time."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from itercomp.core.errors import Reason
from itercomp.core.outcome import BuildFailed, Crashed, Outcome, Timed, Trial, WrongAnswer
from itercomp.core.space import Point
from itercomp.core.variant import FunctionCopy
from itercomp.job.job import Job
from itercomp.search.program.candidates import (
    Candidate,
    LoopSearch,
    loop_searches,
    plain_copies,
    specialised,
)
from itercomp.search.program.measuring import Batch, Choice, Measured, Ratios
from itercomp.search.program.sites import DROWNED, Site
from itercomp.search.spaces.loops import compiler_options

ORIGINAL = Candidate()
LATE = Reason("time-limit", "there was no time for it", remedy="raise TIME_LIMIT")
_NOISE = 0.985  # a challenger must take less than this share of the leader's time
_FIRST_HOPE = 0.3  # the share of its time that a function's next batch is expected to save
_MEMORY = 0.92  # how much of that expectation outlasts a variant
_DISTANT = 1.25  # times the leader's time: a space whose best is slower is given up
_OUTCLASSED = 2.0
_FAR_AHEAD = 0.5
_FIRST_COPIES = 3  # the rest are tried unless loops do far better


def may_round_otherwise(job: Job) -> bool:
    """Only with floats: a wrong byte among others can look like a float's last bits."""
    has_floats = job.kernel.outline is not None and job.kernel.outline.has_floats
    return has_floats and (job.fp == "reassociate" or compiler_options(job).fuses)


@dataclass(frozen=True, slots=True)
class Backdrop:
    """The leaders of what a function calls in other files. Beside them its gains show better."""

    leaders: Choice = field(default_factory=dict)
    part: float = 1.0  # of the function's time that is left with them


NO_BACKDROP = Backdrop()


class FunctionSearch:
    def __init__(
        self, site: Site, job: Job, may_flatten: bool = True, backdrop: Backdrop = NO_BACKDROP
    ) -> None:
        """`job` may allow more than the site's own does. All ratios are against the `backdrop`."""
        self.site, self.job, self.backdrop = site, job, backdrop
        self.is_tolerant = may_round_otherwise(job)
        self.leader = ORIGINAL
        self.refusal: Reason | None = None  # why its loops are not rewritten
        self.trials: list[Trial] = []
        self.hope, self.memory, self.is_exhausted = _FIRST_HOPE, _MEMORY, False
        self.is_drowned = False  # by what it calls in other files, so that no gain would show
        self.may_try_copies = True  # in its next batch
        self.copies = plain_copies(job, may_flatten)
        self.loops: list[LoopSearch] = []
        self._tried = {ORIGINAL.key: (ORIGINAL, (1.0,) * len(site.groups))}
        self._outcomes: dict[str, Outcome] = {}
        self._step: Iterator[Candidate] = iter(())  # none of which depends on another's result
        self._steps = self._all_steps()

    def ratios(self, candidate: Candidate) -> Ratios:
        """For each group of calls: its time, over the original's."""
        return self._tried[candidate.key][1]

    def has_tried(self, candidate: Candidate) -> bool:
        return candidate.key in self._tried

    def score(self, candidate: Candidate) -> float:
        return self.site.weighted(self.ratios(candidate))

    def overall(self, ratios: Ratios) -> float:
        """As a score in the untuned program."""
        return 1 - (1 - self.site.weighted(ratios)) * self.backdrop.part

    @property
    def saved(self) -> float:
        """By its leader, as a share of the untuned program's time."""
        return self.site.share * (1 - self.overall(self.ratios(self.leader)))

    def choices(self, candidates: Iterable[Candidate]) -> list[Choice]:
        return [{**self.backdrop.leaders, self.site: each.rewrite} for each in candidates]

    def ranking(self) -> list[Candidate]:
        return sorted((candidate for candidate, _ in self._tried.values()), key=self.score)

    @property
    def best_copy(self) -> Candidate | None:
        return next((each for each in self.ranking() if each.copies and not each.has_loops), None)

    def start_from(self, candidate: Candidate, score: float) -> None:
        self._tried[candidate.key] = candidate, (score,) * len(self.site.groups)
        self.leader = candidate

    def candidates(self) -> Iterator[Candidate]:
        """Those to measure next. Each that is taken must be noted or put back before more are."""
        taken: set[str] = set()
        while not taken and not self.is_exhausted:
            for candidate in self._step:
                if not any(candidate.key in each for each in (taken, self._outcomes, self._tried)):
                    taken.add(candidate.key)
                    yield candidate
            if not taken:
                step = next(self._steps, None)
                self._step, self.is_exhausted = iter(step or ()), step is None

    def put_back(self, candidates: Sequence[Candidate]) -> None:
        """They were taken, and not measured."""
        self._step = chain(candidates, self._step)

    @property
    def reference(self) -> Candidate:
        """The leader, once it is far quicker than the original, with which it has agreed.

        Before that, each leader's lucky timing would be passed on to the next, and add up.
        """
        return self.leader if self.score(self.leader) < _FAR_AHEAD else ORIGINAL

    def batch_of(self, candidates: Sequence[Candidate]) -> Batch:
        return Batch(self.site, self.choices((self.reference, *candidates)), self.is_tolerant)

    def note(self, candidates: Sequence[Candidate], results: Sequence[Measured] | None) -> None:
        """`results` are those of `batch_of(candidates)`."""
        if results is None:
            self.is_exhausted = True
            return
        reference, before = self.ratios(self.reference), self.score(self.leader)
        for candidate, result in zip(candidates, results[1:], strict=True):
            if isinstance(result, tuple):
                ratios = tuple(a * b for a, b in zip(result, reference, strict=True))
                self._tried[candidate.key] = candidate, ratios
                outcome: Outcome = Timed(
                    ((self.site.weighted(ratios),),), self.site.weighted(ratios)
                )
            else:
                outcome = result
            self._outcomes[candidate.key] = outcome
            self.trials.append(Trial(candidate.parameters, outcome))
        if self.score(best := self.ranking()[0]) < _NOISE * before:
            self.leader = best
        gain = 1 - self.score(self.leader) / before
        kept = self.memory ** len(candidates)
        self.hope = kept * self.hope + (1 - kept) * min(gain, _FIRST_HOPE)

    def _all_steps(self) -> Iterator[Iterable[Candidate]]:
        self.loops, self.refusal = loop_searches(self.site, self.job)
        copies = [ORIGINAL.with_copies(copy) for copy in self.copies]
        copies[1:1] = list(self._specialised(next(iter(self.copies), FunctionCopy())))[:1]
        firsts = [(search, search.next_batch()) for search in self.loops]
        firsts.sort(key=lambda pair: not pair[0].constants)
        # Loops for any values may be needed only to stand by for those with constants.
        weak = self._outclassed()
        starts = [map(s.candidate, batch[: 1 if s is weak else None]) for s, batch in firsts]
        # Where time is short, the best guess of each kind comes first.
        first = _FIRST_COPIES if starts else len(copies)
        yield chain(copies[:1], _in_turn(*starts[:1], copies[1:first], *starts[1:]))

        has_loops_won = self.leader.has_loops and self.score(self.leader) < 0.7 * self._copy_score()
        self.may_try_copies = not has_loops_won
        more = iter(() if has_loops_won else self._more_copies(copies[first:]))
        for search, batch in list(firsts):
            if search is weak and batch:
                if self._is_distant(search.candidate(batch[0])):
                    firsts.remove((search, batch))
                    continue
                yield chain(more, map(search.candidate, batch))
            self._tell(search, batch)
        open_searches = [search for search, batch in firsts if batch]
        while open_searches:
            search = min(open_searches, key=lambda each: each.best * 1.06**each.batches)
            is_hopeless = search.batches > 2 and search.best > _DISTANT * self.score(self.leader)
            if is_hopeless or not (batch := search.next_batch()):
                open_searches.remove(search)
                continue
            yield chain(more, map(search.candidate, batch))
            self._tell(search, batch)
        yield more
        if not has_loops_won:  # The best copy may be another by now.
            self.may_try_copies = True
            yield self._more_copies(())

    def _more_copies(self, plain: Iterable[Candidate]) -> Iterator[Candidate]:
        yield from plain
        general = (e for e in self.ranking() if len(e.copies) == 1 and not e.copies[0].constants)
        yield from self._specialised(next((each.copies[0] for each in general), FunctionCopy()))
        self.may_try_copies = False

    def _outclassed(self) -> LoopSearch | None:
        """The search without constants, where the model expects far more of the one with them."""
        if len(self.loops) < 2 or self.loops[0].constants or not self.loops[1].constants:
            return None
        general, special = (search.modelled_cost for search in self.loops[:2])
        return self.loops[0] if general and special and general > _OUTCLASSED * special else None

    def _is_distant(self, candidate: Candidate) -> bool:
        least = _OUTCLASSED * self.score(self.leader)
        return self.has_tried(candidate) and self.score(candidate) > least

    def _copy_score(self) -> float:
        return self.score(self.best_copy) if self.best_copy else math.inf

    def _specialised(self, copy: FunctionCopy) -> Iterator[Candidate]:
        """A call with other values goes to the copy without constants."""
        general = [copy] if replace(copy, flatten=False) != FunctionCopy() else []
        return (ORIGINAL.with_copies(*own, *general) for own in specialised(self.site, copy))

    def _tell(self, search: LoopSearch, batch: Sequence[Point]) -> None:
        for point in batch:
            key = search.candidate(point).key
            search.state.outcomes[point] = self._outcomes.get(key, BuildFailed("it was not run"))


def no_gain(search: FunctionSearch, fault: str) -> Reason:
    """Why it has no winner. `fault` is what verification found, if anything."""
    if fault:
        return Reason("no-gain", f"its faster variants failed on made-up inputs: {fault}")
    if search.is_drowned:
        return DROWNED
    if not search.trials:
        if search.is_exhausted and (search.copies or search.loops):
            return Reason(
                "cannot-run", "the program's output varies too much to check its variants"
            )
        if not search.is_exhausted:
            return LATE
    outcomes = [trial.outcome for trial in search.trials]
    if outcomes and all(isinstance(each, WrongAnswer | Crashed) for each in outcomes):
        return Reason("no-gain", "every variant of it gave other results")
    if refusal := search.refusal:
        return replace(refusal, text=f"{refusal.text}, and a copy for this CPU is no faster")
    return Reason("no-gain", f"none of its {len(outcomes)} variants is clearly faster")


def _in_turn(*sources: Iterable[Candidate]) -> Iterator[Candidate]:
    waiting = deque(map(iter, sources))
    while waiting:
        if candidate := next(source := waiting.popleft(), None):
            waiting.append(source)
            yield candidate
