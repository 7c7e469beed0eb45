"""Builds the program with a hook in each site, and with the variants that are to be measured."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from itercomp.compiler.rewrites import splice_hooks
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import write_if_changed
from itercomp.core.machine import CompileCommand
from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Rewrite, rewrite_key
from itercomp.job.footprint import shrink_footprint
from itercomp.measure import stack_frames
from itercomp.measure.build_errors import build_failure
from itercomp.measure.compiling import first_error, helper_flags
from itercomp.measure.timing_lock import timing_lock
from itercomp.profile import hooks
from itercomp.profile.building import Edit, Executable, FailedBuild
from itercomp.profile.plan import MOST_VARIANTS, HookSetting
from itercomp.profile.pruning import Pruner
from itercomp.request.request import CompileUnit
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.sites import Site
from itercomp.toolchain.language import language_of

_LONGEST_COMPILE = 12  # seconds, for one variant's loops

Flags = tuple[str, ...]
_Body = tuple[Site, Rewrite | None]  # None stands for the hook itself, with the original's body


class HookedProgram:
    def __init__(
        self, bench: ProgramBench, sites: Sequence[Site], untuned: Executable, flags: Flags = ()
    ) -> None:
        """`flags` are added for the sites' files, and for their variants."""
        self._bench, self._flags = bench, flags
        self._pruner: Pruner | None = Pruner(bench.builder, untuned)
        self.is_pruned = False  # so it builds faster than the program does
        self._begun: dict[tuple[Site, str], CompileCommand] = {}
        self._bodies: list[_Body] = []  # that the latest build has
        self._sites = list(sites)
        self._failed: dict[tuple[Site, str], BuildFailed] = {}
        self._variants: dict[tuple[Site, str], tuple[Rewrite, int, Path | None]] = {}
        self._numbers = count(1)
        self.runtime: list[Path] = []
        for built in bench.builder.compile(hooks.runtime_commands(sites[0].job.command)):
            if isinstance(built, BuildFailed):
                text = f"our hooks do not compile for this target: {first_error(built.detail)}"
                raise CannotTune(Reason("cannot-run", text))
            self.runtime.append(built)

    def keep(self, sites: Sequence[Site]) -> None:
        """Only these have hooks from now on. Others would slow their callers."""
        self._sites = list(sites)

    def failure(self, site: Site, rewrite: Rewrite | None) -> BuildFailed | None:
        hook = self._failed.get((site, rewrite_key(None)))
        return hook or self._failed.get((site, rewrite_key(rewrite)))

    def setting(self, site: Site, rewrite: Rewrite | None) -> HookSetting:
        """In the latest build."""
        if rewrite is None:
            return HookSetting()
        body, number, _ = self._variants[site, rewrite_key(rewrite)]
        own = [each for owner, each in self._bodies if owner is site and each]
        return HookSetting(1 + own.index(body), number)

    def begin(self, site: Site, rewrite: Rewrite) -> None:
        """Starts to compile a variant's own file in the background. A `build` must follow."""
        if (key := (site, rewrite_key(rewrite))) in self._variants:
            return
        job, number = site.job, next(self._numbers)
        if number >= MOST_VARIANTS:
            self._failed[key] = BuildFailed("there are too many variants")
            return
        is_cxx = language_of(job.command) == "c++"
        body, text = hooks.hooked_parts(rewrite, job.kernel.function, site.number, number, is_cxx)
        self._variants[key] = body, number, None
        if text:
            source = self._bench.folder / "variants" / f"{number}{'.cpp' if is_cxx else '.c'}"
            write_if_changed(source, text.encode())
            flags = *helper_flags(job.command.flags, job.dialect.family), *stack_frames.flags(job)
            self._begun[key] = replace(job.command, flags=flags + self._flags, source=source)
            self._bench.builder.begin_optional(self._begun[key], _LONGEST_COMPILE)

    def build(self, wanted: Sequence[tuple[Site, Rewrite]] = ()) -> Executable:
        """With all of `wanted` but those that have a `failure` afterwards."""
        shrink_footprint()
        with timing_lock(shared=True):
            for site, rewrite in wanted:
                self.begin(site, rewrite)
            # The body of a variant whose own file then fails is never called.
            bodies = self._arranged(wanted)
            self._bench.builder.begin_lenient(self._edits(bodies))
            self._collect()
        while True:
            good = [(s, rewrite_key(r)) for s, r in wanted if not self.failure(s, r)]
            objects = dict.fromkeys(path for key in good if (path := self._variants[key][2]))
            result = self._built(bodies, list(objects))
            if isinstance(result, Executable):
                self._bodies = bodies
                return result
            if self.is_pruned and (None in result.logs or not self._bodies):
                # A library that is not built here may call what was dropped.
                self._pruner, self.is_pruned = None, False
                continue
            self._blame(bodies, result, good)
            bodies = self._arranged(wanted)

    def _arranged(self, wanted: Sequence[tuple[Site, Rewrite]]) -> list[_Body]:
        """A unit that has all that is needed stays as it is, and so is not compiled again."""
        needed: list[_Body] = [(s, None) for s in self._sites if not self.failure(s, None)]
        needed += (
            (s, self._variants[s, rewrite_key(r)][0]) for s, r in wanted if not self.failure(s, r)
        )
        known = [body for body in self._bodies if body[0] in self._sites]
        changed = {site.text.unit for site, body in needed if (site, body) not in known}
        # A body without copies is quick to compile, and later variants are apt to need it.
        bodies = [
            (site, body)
            for site, body in known
            if site.text.unit not in changed or not (body and (body.copies or body.names))
        ]
        for body in needed:
            bodies += [body] * (body not in bodies)
        return bodies

    def _collect(self) -> None:
        """Waits for the variants' own files."""
        begun, self._begun = self._begun, {}
        built = self._bench.builder.compile([*begun.values()], _LONGEST_COMPILE, is_optional=True)
        for key, output in zip(begun, built, strict=True):
            if isinstance(output, BuildFailed):
                self._failed[key] = build_failure(output.detail)
            elif complaint := stack_frames.excess(key[0].job, stack_frames.report(output)):
                self._failed[key] = BuildFailed(complaint)
            else:
                self._variants[key] = (*self._variants[key][:2], output)

    def _built(self, bodies: Sequence[_Body], objects: Sequence[Path]) -> Executable | FailedBuild:
        bench = self._bench
        with bench.building():
            edits, linked = self._edits(bodies), [*self.runtime, *objects]
            return bench.builder.build(edits, linked, hooks.LINK_FLAGS, lenient=True)

    def _edits(self, bodies: Sequence[_Body]) -> Mapping[CompileUnit, Edit]:
        edits = self._bench.edits()
        sites = [site for site, body in bodies if body is None]
        for text in {id(site.text): site.text for site in sites}.values():
            hooked = [
                (
                    site.kernel,
                    hooks.hook_of(site.number, [*map(site.outline.on_entry, site.values)]),
                    [body for owner, body in bodies if owner is site and body],
                )
                for site in sites
                if site.text is text
            ]
            spliced = splice_hooks(text.unit.source, hooked, text.text)
            edits[text.unit] = edit = Edit(
                spliced, edits.get(text.unit, Edit()).flags + self._flags
            )
            if self._pruner:
                own = (site for site in sites if site.text is text)
                hot = {n for site in own for n in (site.kernel.function, *site.outline.callees)}
                edits[text.unit] = self._pruner.pruned(text.unit, edit, hot)
                self.is_pruned |= edits[text.unit] != edit
        return edits

    def _blame(
        self, bodies: Sequence[_Body], result: FailedBuild, wanted: Sequence[tuple[Site, str]]
    ) -> None:
        """Notes a failure for the first new body with which the build fails, found by halving."""
        unit, log = next(iter(result.logs.items()))
        suspects = [b for b in bodies if b not in self._bodies and unit in (None, b[0].text.unit)]
        suspects.sort(key=lambda body: body[1] is not None)
        sound = [body for body in bodies if body not in suspects]

        def fails(count: int) -> bool:
            built = self._built(sound + suspects[:count], ())
            return isinstance(built, FailedBuild) and unit in built.logs

        if not suspects or (unit is None and not fails(len(suspects))):
            if not wanted:
                text = f"it does not build with our hooks: {first_error(log)}"
                raise CannotTune(Reason("cannot-run", text))
            self._failed |= dict.fromkeys(wanted, build_failure(log))
            return
        low, high = 0, len(suspects)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if fails(middle) else (middle, high)
        site, body = suspects[low]
        keys = [key for key in wanted if key[0] is site and self._variants[key][0] == body]
        self._failed |= dict.fromkeys(
            keys if body else [(site, rewrite_key(None))], build_failure(log)
        )
