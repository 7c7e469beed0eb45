"""Builds the program with a variant of the kernel's whole file, and runs it as it is.

Macros may change the layout of data, so no replay from another build can judge them.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.function import Kernel
from itercomp.compiler.rewrites import splice, splice_hooks
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.outcome import BuildFailed, Crashed, Timed, TimedOut, WrongAnswer
from itercomp.core.params import macro_flags, macro_prefix
from itercomp.core.variant import Variant
from itercomp.job.calling_program import read_called
from itercomp.measure.build_errors import build_failure
from itercomp.measure.compiling import UNFUSED_FLAGS
from itercomp.profile import hooks
from itercomp.profile.building import Edit, Executable, FailedBuild
from itercomp.profile.census import Census
from itercomp.profile.plan import MOST_SITES, MOST_VALUES, Assignment, HookSetting
from itercomp.profile.race import race_programs
from itercomp.profile.replay import count_calls
from itercomp.profile.running import ProgramRun
from itercomp.profile.running_faults import ending
from itercomp.search.from_program.calls import RealCalls
from itercomp.search.program.outputs import OutputCheck
from itercomp.search.spaces.loops import compiler_options

Fault = BuildFailed | WrongAnswer | Crashed | TimedOut

_RACE = 1 / 12  # of the time limit
_LEAST_ROUNDS = 5


class VariantBuilds:
    def __init__(self, calls: RealCalls) -> None:
        self._calls, self._bench, self._job = calls, calls.bench, calls.job
        self._hooked: dict[str, Executable | BuildFailed] = {}
        self._unfused: dict[str, str | None] = {}
        self._unfused_check: OutputCheck | None = None

    def time(self, variant: Variant) -> Timed | Fault:
        """One run of each workload. Times are of one call, as if there were as many as before."""
        if (key := repr(variant)) not in self._hooked:
            self._hooked[key] = self._with_hook(variant)
        if isinstance(executable := self._hooked[key], BuildFailed):
            return executable
        site, whole = self._calls.site, Census()
        setting = {0: HookSetting(1 if variant.rewrite else 0)}
        for workload in self._bench.workloads:
            run, found = self._counted(executable, workload, setting, len(site.values))
            if fault := self._fault_of(variant, workload, run):
                return fault
            whole += found[0]
        if not whole.calls:
            return WrongAnswer("with it, the program never calls the kernel")
        seconds = whole.seconds / (site.census if site.census.is_whole else whole).calls
        return Timed(tuple((part,) for part in self._by_group(whole, seconds)), seconds)

    def fault(self, variant: Variant) -> Fault | None:
        """Of the program as the project will build it: in its outputs, or in its whole time."""
        bench = self._bench
        if isinstance(built := self._plain(variant), BuildFailed):
            return built
        for workload in bench.workloads:
            if fault := self._fault_of(variant, workload, self._run(built, workload)):
                return fault
        # The rest of the program may pay for what the kernel saves.
        if 2 * _LEAST_ROUNDS * bench.seconds < (seconds := _RACE * bench.clock.limit):
            untuned = self._calls.check.untuned
            race = race_programs(bench.runner, built, untuned, seconds, bench.untuned_runs)
            if race.is_won:
                text = f"the whole program takes {race.gain:.2f} times as long with it"
                return TimedOut(text, slowdown=race.gain)
        return None

    def outputs_ignore_kernel(self) -> bool:
        """As those of a benchmark do that prints only its time."""
        outline, text = self._calls.site.outline, self._job.text
        assert outline.copyable
        start, is_void = outline.copyable.body.start, outline.copyable.signature.result == "void"
        for statement in (b" return; ",) if is_void else (b" return 0; ", b" return {}; "):
            skipping = splice(self._source, [], text[:start] + statement + text[start:])
            if isinstance(built := self._build(Variant(), skipping, ("-w",)), Executable):
                check, workloads = self._calls.check, self._bench.workloads
                return not any(check.difference(w, self._run(built, w), False) for w in workloads)
        return False

    def called(self, kernels: Sequence[Kernel]) -> set[str]:
        """Those functions of the kernel's file that the untuned program calls."""
        kernels = [k for k in kernels if k.outline and not k.outline.no_copy][:MOST_SITES]
        hooked = [(kernel, hooks.hook_of(at, ()), ()) for at, kernel in enumerate(kernels)]
        text = splice_hooks(self._source, hooked, self._job.text)
        if isinstance(built := self._build(Variant(), text, has_hooks=True), BuildFailed):
            return set()
        settings = dict.fromkeys(range(len(kernels)), HookSetting())
        counts = [self._counted(built, w, settings, 0)[1] for w in self._bench.workloads]
        return {kernels[at].function for each in counts for at in each if each[at].calls}

    @property
    def _source(self) -> Path:
        return self._calls.program.unit.source

    def _with_hook(self, variant: Variant) -> Executable | BuildFailed:
        """Under other macros, another arm of an #if may define the function."""
        job, kernel, values = self._job, self._job.kernel, self._calls.site.values
        try:
            if variant.macros:
                flags = job.command.flags + macro_flags(variant.macros)
                command = replace(job.command, flags=flags)
                kernel = read_called(command, job.dialect, self._calls.program.function)
            own = kernel.outline
            known = {name: own.on_entry(name) for name in own.integers[:MOST_VALUES]} if own else {}
            hook = hooks.hook_of(0, [known.get(value, "0") for value in values])
            rewrites = [variant.rewrite] if variant.rewrite else []
            text = splice_hooks(self._source, [(kernel, hook, rewrites)], job.text)
        except (CannotTune, UserError) as error:
            plain = self._plain(variant)
            return plain if isinstance(plain, BuildFailed) else BuildFailed(str(error))
        return self._build(variant, text, has_hooks=True)

    def _plain(self, variant: Variant, more: tuple[str, ...] = ()) -> Executable | BuildFailed:
        rewrites = [(self._job.kernel, variant.rewrite)] if variant.rewrite else []
        return self._build(variant, splice(self._source, rewrites, self._job.text), more)

    def _build(
        self, variant: Variant, text: bytes, more: tuple[str, ...] = (), has_hooks: bool = False
    ) -> Executable | BuildFailed:
        bench, program = self._bench, self._calls.program
        prefix = f"{macro_prefix(self._job.name)}_"
        in_header = {name: v for name, v in variant.macros.items() if name.startswith(prefix)}
        added = dict.fromkeys(program.readers, macro_flags(in_header))
        added[program.unit] = (*macro_flags(variant.macros), *variant.flags, *more)
        edits = bench.edits()
        for unit, flags in added.items():
            own_text = text if unit == program.unit else None
            edits[unit] = Edit(own_text, edits.get(unit, Edit()).flags + flags)
        with bench.building():
            if has_hooks:
                runtime = self._calls.measurer.hooked.runtime
                built = bench.builder.build(edits, runtime, hooks.LINK_FLAGS, lenient=True)
            else:
                built = bench.builder.build(edits)
        if isinstance(built, FailedBuild):
            return build_failure(next(iter(built.logs.values())))
        return built

    def _run(self, executable: Executable, workload: int) -> ProgramRun:
        return self._bench.runner.run(executable, workload, self._timeout(workload))

    def _counted(
        self, executable: Executable, workload: int, settings: Assignment, values: int
    ) -> tuple[ProgramRun, dict[int, Census]]:
        bench, timeout = self._bench, self._timeout(workload)
        seconds = self._calls.site.share * max(bench.untuned_runs[workload][0].cpu_seconds, 1e-3)
        counts, expected = dict.fromkeys(settings, values), dict.fromkeys(settings, seconds)
        return count_calls(bench.runner, executable, workload, settings, counts, expected, timeout)

    def _timeout(self, workload: int) -> float:
        # The hook of a tiny function takes longer than the function.
        return 3 + 4 * self._bench.seconds_of(workload) + 2e-7 * self._calls.site.census.calls

    def _by_group(self, census: Census, seconds: float) -> list[float]:
        """Parts of `seconds`. Where its samples miss a group, all are taken to gain alike."""
        groups = self._calls.site.groups
        parts = [
            sum(
                call.weight
                for call in census.samples
                if all(call.values[at] == value for at, value in group.values.items())
            )
            for group in groups
        ]
        parts = parts if all(parts) else [group.share for group in groups]
        return [seconds * part / sum(parts) for part in parts]

    def _fault_of(self, variant: Variant, workload: int, run: ProgramRun) -> Fault | None:
        if run.status is None:
            return TimedOut(f"the program {ending(run)}")
        if run.status != self._bench.untuned_runs[workload][0].status:
            return Crashed(f"the program {ending(run)}")
        found = self._calls.check.difference(workload, run, self._job.fp == "reassociate")
        if found and self._job.fp == "contract" and compiler_options(self._job).fuses:
            if (key := repr(variant)) not in self._unfused:
                self._unfused[key] = self._unfused_difference(variant, found)
            found = self._unfused[key]
        return WrongAnswer(f"when the program runs, {found}") if found else None

    def _unfused_difference(self, variant: Variant, fused: str) -> str | None:
        """Where the last bits may differ, two builds that fuse nothing must agree in all."""
        bench = self._bench
        untuned, tuned = (self._plain(each, UNFUSED_FLAGS) for each in (Variant(), variant))
        if isinstance(untuned, BuildFailed) or isinstance(tuned, BuildFailed):
            return fused
        if self._unfused_check is None:
            runs = [[self._run(untuned, workload)] for workload in bench.workloads]
            self._unfused_check = OutputCheck(replace(bench, untuned_runs=runs), untuned)
        check = self._unfused_check
        found = (check.difference(w, self._run(tuned, w), False) for w in bench.workloads)
        return next(filter(None, found), None)
