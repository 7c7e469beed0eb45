"""Builds the program with a hook in each site, and with the variants that are to be measured."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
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


@dataclass(eq=False, slots=True)
class _Variant:
    site: Site
    body: Rewrite  # for the user's file
    number: int  # of its loops
    command: CompileCommand | None = None  # for its own file, until that is collected
    object: Path | None = None
    failure: BuildFailed | None = None


class HookedProgram:
    def __init__(
        self, bench: ProgramBench, sites: Sequence[Site], untuned: Executable, flags: Flags = ()
    ) -> None:
        """`flags` are added for the sites' files, and for their variants."""
        self._bench, self._flags = bench, flags
        self._pruner: Pruner | None = Pruner(bench.builder, untuned)
        self.is_pruned = False  # so it builds faster than the program does
        self._bodies: list[_Body] = []  # that the latest build has
        self._sites = list(sites)
        self._unhookable: dict[Site, BuildFailed] = {}
        self._variants: dict[tuple[Site, str], _Variant] = {}
        self._numbers: dict[tuple[Site, str], int] = {}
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
        return (
            self._failure(self._variant(site, rewrite)) if rewrite else self._unhookable.get(site)
        )

    def setting(self, site: Site, rewrite: Rewrite | None) -> HookSetting:
        """In the latest build."""
        if rewrite is None:
            return HookSetting()
        variant = self._variant(site, rewrite)
        own = [each for owner, each in self._bodies if owner is site and each]
        return HookSetting(1 + own.index(variant.body), variant.number)

    def begin(self, site: Site, rewrite: Rewrite) -> None:
        """Starts to compile a variant's own file in the background. A `build` must follow."""
        self._variant(site, rewrite)

    def build(self, wanted: Sequence[tuple[Site, Rewrite]] = ()) -> Executable:
        """With all of `wanted` but those that have a `failure` afterwards."""
        shrink_footprint()
        with self._bench.clock.compiling():
            variants = [self._variant(*pair) for pair in wanted]
            # The body of a variant whose own file then fails is never called.
            bodies = self._arranged(variants)
            self._bench.builder.begin_lenient(self._edits(bodies))
            self._collect()
        while True:
            good = [each for each in variants if not self._failure(each)]
            result = self._built(bodies, [*dict.fromkeys(e.object for e in good if e.object)])
            if isinstance(result, Executable):
                self._bodies = bodies
                return result
            if self.is_pruned and (None in result.logs or not self._bodies):
                # A library that is not built here may call what was dropped.
                self._pruner, self.is_pruned = None, False
                continue
            self._blame(bodies, result, good)
            bodies = self._arranged(variants)

    def _failure(self, variant: _Variant) -> BuildFailed | None:
        return self._unhookable.get(variant.site) or variant.failure

    def _variant(self, site: Site, rewrite: Rewrite) -> _Variant:
        if (key := (site, rewrite_key(rewrite))) not in self._variants:
            self._variants[key] = self._begun(site, rewrite)
        return self._variants[key]

    def _begun(self, site: Site, rewrite: Rewrite) -> _Variant:
        # Variants that differ only in their copies share one file, which is compiled once.
        job, loops = site.job, (site, rewrite_key(replace(rewrite, copies=())))
        number = self._numbers.setdefault(loops, len(self._numbers) + 1)
        if number >= MOST_VARIANTS:
            return _Variant(site, rewrite, 0, failure=BuildFailed("there are too many variants"))
        is_cxx = language_of(job.command) == "c++"
        body, text = hooks.hooked_parts(rewrite, job.kernel.function, site.number, number, is_cxx)
        if not text:
            return _Variant(site, body, number)
        source = self._bench.folder / "variants" / f"{number}{'.cpp' if is_cxx else '.c'}"
        write_if_changed(source, text.encode())
        flags = *helper_flags(job.command.flags, job.dialect.family), *stack_frames.flags(job)
        command = replace(job.command, flags=flags + self._flags, source=source)
        self._bench.builder.begin_optional(command, _LONGEST_COMPILE)
        return _Variant(site, body, number, command)

    def _arranged(self, wanted: Sequence[_Variant]) -> list[_Body]:
        """A unit that has all that is needed stays as it is, and so is not compiled again."""
        needed: list[_Body] = [(s, None) for s in self._sites if s not in self._unhookable]
        needed += ((each.site, each.body) for each in wanted if not self._failure(each))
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
        begun = {each: each.command for each in self._variants.values() if each.command}
        built = self._bench.builder.compile([*begun.values()], _LONGEST_COMPILE, is_optional=True)
        for variant, output in zip(begun, built, strict=True):
            variant.command = None
            if isinstance(output, BuildFailed):
                variant.failure = build_failure(output.detail)
            elif complaint := stack_frames.excess(variant.site.job, stack_frames.report(output)):
                variant.failure = BuildFailed(complaint)
            else:
                variant.object = output

    def _built(self, bodies: Sequence[_Body], objects: Sequence[Path]) -> Executable | FailedBuild:
        bench = self._bench
        with bench.building(is_optional=bool(objects) or any(body for _, body in bodies)):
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
        self, bodies: Sequence[_Body], result: FailedBuild, wanted: Sequence[_Variant]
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
            for variant in wanted:
                variant.failure = build_failure(log)
            return
        low, high = 0, len(suspects)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if fails(middle) else (middle, high)
        site, body = suspects[low]
        if body is None:
            self._unhookable[site] = build_failure(log)
        for variant in wanted:
            if variant.site is site and variant.body == body:
                variant.failure = build_failure(log)
