"""Made-up inputs for a function of a program, whose next run will have other sizes and data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp

from itercomp.compiler.calls import Shapes
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.outcome import Outcome, TuningRecord
from itercomp.core.progress import Silent
from itercomp.core.spec import Arguments, Effort
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.inputs import MadeUp
from itercomp.job.job import Job
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock
from itercomp.measure.inputs.supplements import OPERATIONS, made_up_job
from itercomp.measure.small_shapes import SmallShapes
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workloads import measure_baseline
from itercomp.search.finals.small_calls import UNTRIED_LEAST
from itercomp.search.kernel_search import search
from itercomp.search.program.candidates import arguments_of
from itercomp.search.program.sites import Site
from itercomp.search.spaces.loops import loops_space
from itercomp.target.connection import connected


@dataclass(frozen=True, slots=True)
class CheckedRewrite:
    rewrite: Rewrite  # with its small calls sent to the original loops
    sizes: tuple[Arguments, ...] = ()  # at which it was verified on made-up data


class MadeUpCheck:
    """Where no inputs can be made up, the program's own calls are all the evidence there is."""

    def __init__(self, site: Site, bench: Bench | None, sizes: Arguments) -> None:
        self._site, self._made_up = site, None
        with suppress(CannotTune, UserError):
            self._made_up = bench and (bench, measure_baseline(bench, sizes))

    @staticmethod
    @contextmanager
    def of(site: Site, job: Job, folder: Path) -> Iterator["MadeUpCheck"]:
        with connected(job.runner, job.machine) as runner:
            clock, bench, sizes = Clock(job.effort.time_limit, job), None, {}
            with suppress(CannotTune, UserError):
                own, shapes, args = _made_up(site, job)
                sizes = dict(shapes.shrunk(args, OPERATIONS / 4) or args)
                bench = Bench(own, shapes, sizes, Path(mkdtemp(dir=folder)), runner, clock)
            with clock.overtime():
                yield MadeUpCheck(site, bench, sizes)

    def checked(
        self, rewrite: Rewrite, served: Sequence[Arguments], is_late: bool = False
    ) -> CheckedRewrite | str:
        """Or what is wrong with it. Calls of the sizes `served` stay with it.

        If it `is_late`, it is verified as ever, but its small calls are not timed.
        """
        least: Mapping[str, int]
        sizes: tuple[Arguments, ...] = ()
        if self._made_up:
            verdict = Verifier(*self._made_up).verify(Variant(rewrite))
            if not isinstance(verdict, Verified):
                return verdict.detail
            sizes = verdict.sizes
        if not rewrite.replacements:
            return CheckedRewrite(rewrite, sizes)
        if self._made_up and isinstance(verdict, Verified) and not is_late:
            least = SmallShapes(*self._made_up, verdict.program).least_sizes()
        else:
            job = self._site.job
            least = dict.fromkeys(Shapes(job.kernel, job.spec).roles.sizes, UNTRIED_LEAST)
        least = {
            n: min(size, *(int(args.get(n, 0)) for args in served)) for n, size in least.items()
        }
        least = {name: size for name, size in least.items() if size > 1}
        return CheckedRewrite(replace(rewrite, least_sizes=least), sizes)


def served_sizes(site: Site, ratios: Sequence[float]) -> list[dict[str, int]]:
    """The least sizes of the calls that gain."""
    served: list[dict[str, int]] = []
    for group, ratio in zip(site.groups, ratios, strict=True):
        if ratio < 1 or not served:
            calls = (replace(group, calls=(call,)) for call in group.calls)
            served += (arguments_of(site, each) for each in calls)
    return served


@dataclass(slots=True)
class _Unstored:
    outcomes: dict[str, Outcome] = field(default_factory=dict)

    def get(self, key: str) -> Outcome | None:
        return self.outcomes.get(key)

    def put(self, key: str, outcome: Outcome) -> None:
        self.outcomes[key] = outcome


def search_on_made_up(site: Site, seconds: float, folder: Path) -> TuningRecord | None:
    """As a kernel is searched, at the sizes that the program uses. None where that cannot be.

    It is for calls that are too long to repeat, since it can time a slice of one.
    """
    with suppress(CannotTune, UserError):
        job, _, args = _made_up(site, site.job)
        loops_space(site.job, args)
        job = replace(job, effort=Effort(time_limit=seconds))
        # The rewrite is for the function as it is, and not as our harness calls it.
        work = Path(mkdtemp(dir=folder))
        return search(job, work, _Unstored(), Silent(), lambda _, at: loops_space(site.job, at))
    return None


def _made_up(site: Site, job: Job) -> tuple[Job, Shapes, Arguments]:
    if job.kernel.frozen or job.kernel.function == "main":
        raise CannotTune(job.kernel.frozen or Reason("cannot-run", "it is the program itself"))
    return made_up_job(job, job.kernel, arguments_of(site, site.groups[0]), MadeUp())
