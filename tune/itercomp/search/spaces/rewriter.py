"""What the spaces that rewrite loops have in common: the nests, and the way from schedules to C."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from itercomp.compiler.analysis.band_shape import band_shape
from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.choices.band_starts import Target
from itercomp.compiler.codegen.allocation import MemoryLimits, usable_stack
from itercomp.compiler.codegen.functions import Rewritten, generate
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Band, Schedule
from itercomp.compiler.polyhedra.sets import within
from itercomp.compiler.transform.legality import violation
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import USUAL_CACHES
from itercomp.core.space import Value
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.target.host_isa import with_host_isa
from itercomp.toolchain.compiler import optimisation_level

Part = tuple[Nest, Schedule, Mapping[str, Value]]  # with the parameters that made it

ANALYSIS_SECONDS = 30.0  # or half of the time limit, if that is more
_NEGLIGIBLE_SHARE = 0.002  # of the function's work: such a nest is left as it is


@dataclass(frozen=True)
class Ground:
    job: Job
    nests: Sequence[tuple[Nest, float]]  # those worth rewriting, and how many operations each runs
    target: Target
    limits: MemoryLimits
    spare_stack: int  # what padding may add to the kernel's own arrays

    def variant(self, parts: Iterable[Part], paddings: Mapping[str, int] | None = None) -> Variant:
        rewritten = []
        for nest, schedule, parameters in parts:
            broken = violation(schedule, nest.guard.context)
            assert broken is None, f"an illegal schedule at {nest.location}: {parameters}"
            settings = ", ".join(f"{name}={value}" for name, value in parameters.items())
            heading = f"Loop {nest.loop + 1} of {self.job.kernel.function}, by itercomp"
            rewritten.append(Rewritten(nest, schedule, f"{heading}: {settings}."))
        rewrite = generate(self.job.kernel, self.target.dialect, rewritten, self.limits)
        return Variant(replace(rewrite, paddings=paddings or {}))

    def hit_rate(self, parts: Iterable[Part]) -> float | None:
        """A nest that is not among `parts` runs as it is written."""
        if not self.target.caches:
            return None
        # Imported here: most strategies never load the simulator.
        from itercomp.compiler.model.simulation.hit_rate import simulate
        from itercomp.compiler.model.simulation.source_order import source_schedule

        given = [(nest, schedule) for nest, schedule, _ in parts]
        others = (n for n, _ in self.nests if not any(n.loop in own.loops for own, _ in given))
        every = given + [(nest, source_schedule(nest)) for nest in others]
        every.sort(key=lambda pair: pair[0].loop)
        return simulate(every, self.target.caches[:1])[0]

    @cached_property
    def original_hit_rate(self) -> float | None:
        return self.hit_rate(())


@contextmanager
def analysed_in_time(job: Job) -> Iterator[None]:
    seconds = max(ANALYSIS_SECONDS, job.effort.time_limit / 2)
    try:
        with within(seconds):
            yield
    except TimeoutError:
        text = f"its loops could not be analysed in {seconds:g} s"
        remedy = "split the function, or raise TIME_LIMIT and tune with ITERCOMP_MODE=retune"
        raise CannotTune(Reason("not-analysable", text, job.kernel.location, remedy)) from None


def find_ground(job: Job, args: Arguments) -> Ground:
    findings = find_nests(job.kernel, job.dialect, args, job.spec.no_alias)
    work = [_work(nest) for nest in findings.nests]
    if not any(work):
        text = "it has no loop that does anything at these sizes"
        idle = Reason("no-loops", text, job.kernel.location)
        raise CannotTune(next(iter(findings.refusals), idle))

    pairs = zip(findings.nests, work, strict=True)
    nests = [(nest, runs) for nest, runs in pairs if runs > _NEGLIGIBLE_SHARE * sum(work)]
    limits = MemoryLimits.of(job.spec, job.dialect)
    caches = job.machine.caches or (() if job.machine.bare_metal else USUAL_CACHES)
    level = optimisation_level(job.command.flags)
    target = Target(
        with_host_isa(job.dialect, job.machine) if job.spec.isa == "host" else job.dialect,
        (job.spec.cache, *caches[1:]) if job.spec.cache else caches,
        level in ("3", "fast")
        or (level is None and job.dialect.family == "gcc")
        or (level == "2" and job.dialect.family == "clang"),
        limits.most(len(nests)),
        sum(work),
    )
    return Ground(job, nests, target, limits, usable_stack(job.spec) - limits.stack)


def _work(nest: Nest) -> float:
    return sum(band_shape(Band(op, op.counters), (), nest).runs for op in nest.operations)
