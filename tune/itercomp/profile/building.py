"""Builds a program in a folder of ours, as it is or with other texts for some of its sources.

The project's own build is not run: its output folders and its custom commands may lie anywhere.
"""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from itercomp.core.files import file_digest, text_digest, write_if_changed
from itercomp.core.machine import CompileCommand
from itercomp.core.outcome import BuildFailed
from itercomp.core.project import Project
from itercomp.measure.builder import short_digest
from itercomp.measure.linking import LONGEST_BUILD
from itercomp.measure.timing_lock import timing_lock
from itercomp.profile import build_flags
from itercomp.request.program import LinkStep, Program
from itercomp.request.request import CompileUnit
from itercomp.target.machine import usable_cores
from itercomp.toolchain.build_queue import active_queue, queued_builds
from itercomp.toolchain.fortran_modules import Modules
from itercomp.toolchain.language import language_of
from itercomp.toolchain.ninja import BuildTarget, begin, build
from itercomp.toolchain.relocation import Relocation, relocation

_LONGEST_EDIT = 600  # seconds, to compile a text of ours
_FEW_CORES = 4  # the budget of memory leaves room for about as many compilers
_SAMPLE = 16  # sources
_PATIENCE = 120  # seconds


@dataclass(frozen=True, slots=True)
class Edit:
    text: bytes | None = None  # in place of the source
    flags: tuple[str, ...] = ()  # after its own


@dataclass(frozen=True, slots=True)
class Executable:
    path: Path
    libraries: tuple[Path, ...] = ()  # the project's shared ones, which it finds beside itself


@dataclass(frozen=True, slots=True)
class FailedBuild:
    logs: Mapping[CompileUnit | None, str]  # None: the link


class ProgramBuilder:
    """Each file is named by a digest of what it is made from, so it is built once and stays."""

    def __init__(self, program: Program, folder: Path) -> None:
        self.program, self._folder = program, folder.absolute()
        self._logs: dict[Path, str | None] = {}  # by output: None if it was built, else why not
        self._relocations: dict[CompileUnit, Relocation] = {}
        # Two builds of a program that prints __TIME__ must print the same.
        epoch = os.environ.get("SOURCE_DATE_EPOCH") or int(time.time())
        self._prefix = ("env", f"SOURCE_DATE_EPOCH={epoch}")
        project = Project(commands={"": tuple(unit.command for unit in program.units)})
        self._modules = Modules(project, self._folder / "modules")

    def build(
        self,
        edits: Mapping[CompileUnit, Edit] = MappingProxyType({}),
        objects: Sequence[Path] = (),
        link_flags: Sequence[str] = (),
        debug: bool = False,
        lenient: bool = False,
    ) -> Executable | FailedBuild:
        """`objects` and `link_flags` are for the executable.

        A unit without an edit always has debug information, and one with an edit only if `debug`.
        With `lenient`, edited units get neither warnings nor link-time optimisation.
        """
        edited = {unit: edit for unit, edit in edits.items() if edit != Edit()}
        self.program.generate()
        compiled = {
            unit: self._edited(unit, edited[unit], debug, lenient)
            if unit in edited
            else self._unedited(unit)
            for unit in self.program.units
        }
        own = [t for u, t in compiled.items() if u not in edited and t.output not in self._logs]
        self._compile_project(own)
        self._run(compiled.values(), _LONGEST_EDIT)
        logs = {unit: self._logs[target.output] for unit, target in compiled.items()}
        if any(logs.values()):
            return FailedBuild({unit: log for unit, log in logs.items() if log})
        return self._link(compiled, objects, link_flags, lenient)

    def object_of(self, unit: CompileUnit) -> Path:
        """Where a build has put it, if that had no edit for it."""
        return self._unedited(unit).output

    def begin_lenient(self, edits: Mapping[CompileUnit, Edit]) -> None:
        """Starts on them in the background, for the lenient `build` that must follow."""
        edited = ((unit, edit) for unit, edit in edits.items() if edit != Edit())
        self._begin([self._edited(unit, edit, False, True) for unit, edit in edited], _LONGEST_EDIT)

    def begin_optional(self, source: CompileCommand, cpu_seconds: int) -> None:
        """The same, for `compile`."""
        self._begin([self._own_file(source, is_optional=True)], cpu_seconds)

    def compile(
        self, sources: Sequence[CompileCommand], cpu_seconds: int = 60, is_optional: bool = False
    ) -> list[Path | BuildFailed]:
        """Files of our own, side by side. One that is optional may fail for want of memory."""
        targets = [self._own_file(command, is_optional) for command in sources]
        self._run(targets, cpu_seconds)
        return [BuildFailed(log) if (log := self._logs[t.output]) else t.output for t in targets]

    def _compile_project(self, targets: Sequence[BuildTarget]) -> None:
        """Within the budget of memory, unless that would keep many cores idle for minutes."""
        if usable_cores() <= _FEW_CORES:
            self._run(targets, LONGEST_BUILD)
            return
        start, sample = time.monotonic(), targets[:: len(targets) // _SAMPLE or 1]
        self._run(sample, LONGEST_BUILD)
        expected = (time.monotonic() - start) * (len(targets) / max(len(sample), 1) - 1)
        with queued_builds(active_queue() if expected < _PATIENCE else None):
            self._run(targets, LONGEST_BUILD)

    def _own_file(self, command: CompileCommand, is_optional: bool) -> BuildTarget:
        target = self._object(command, (), file_digest(command.source))
        return replace(target, is_optional=is_optional)

    def _unedited(self, unit: CompileUnit) -> BuildTarget:
        extra = ("-g", "-w") if language_of(unit.command) else ()  # an assembler has other flags
        return self._object(unit.command, extra, unit.target)

    def _edited(self, unit: CompileUnit, edit: Edit, debug: bool, lenient: bool) -> BuildTarget:
        command = replace(unit.command, flags=unit.command.flags + edit.flags)
        if edit.text is not None:
            folder = self._folder / "texts" / short_digest((unit, text_digest(edit.text)))
            if unit not in self._relocations:
                folder.mkdir(parents=True, exist_ok=True)
                self._relocations[unit] = relocation(unit.command, folder)
            way, source = self._relocations[unit], folder / command.source.name
            write_if_changed(source, way.text(edit.text))
            command = replace(command, flags=command.flags + way.flags, source=source)
        return self._object(command, ("-g",) * debug, unit.target, lenient)

    def _object(
        self, command: CompileCommand, extra: Sequence[str], salt: object, lenient: bool = False
    ) -> BuildTarget:
        flags = (*build_flags.compile_flags(command.flags, lenient), *extra)
        output = self._folder / "objects" / f"{short_digest((command, flags, salt))}.o"
        if language_of(command) == "fortran":
            flags = tuple(self._modules.flags(command, flags, output))
        flags += build_flags.frugal_flags(command) if active_queue() else ()
        flags += ("-c",) * (not build_flags.is_assembler(command.compiler))
        words = (*command.compiler, *flags, str(command.source), "-o", str(output))
        return BuildTarget(output, ((*self._prefix, *words),), self._existing(command.directory))

    def _link(
        self,
        compiled: Mapping[CompileUnit, BuildTarget],
        objects: Sequence[Path],
        link_flags: Sequence[str],
        lenient: bool,
    ) -> Executable | FailedBuild:
        steps, linked = self.program.steps(), dict[str, BuildTarget]()
        libraries: list[Path] = []
        for step in steps:
            words = [
                each
                if isinstance(each, str)
                else str(
                    (linked[each.output] if isinstance(each, LinkStep) else compiled[each]).output
                )
                for each in step.inputs
            ]
            salt = None
            if step.kind == "executable":
                words = [*map(str, objects), *words, *link_flags]
                salt = [*map(file_digest, objects), *libraries]
            commands = self._commands(step, words, libraries, lenient)
            output = self._folder / "linked" / short_digest((step.output, commands, salt))
            output /= step.output
            needs = tuple(target.output for target in linked.values())
            commands = tuple(tuple(w or str(output) for w in command) for command in commands)
            linked[step.output] = BuildTarget(
                output, commands, self._existing(step.directory), needs
            )
            libraries += [output] * (step.kind == "shared")
        self._run(linked.values(), LONGEST_BUILD)
        if log := next(filter(None, (self._logs[t.output] for t in linked.values())), None):
            return FailedBuild({None: log})
        path = linked[self.program.executable.output].output
        for library in libraries:
            write_if_changed(path.with_name(library.name), library.read_bytes())
        return Executable(path, tuple(path.with_name(library.name) for library in libraries))

    def _commands(
        self, step: LinkStep, words: Sequence[str], libraries: Sequence[Path], lenient: bool
    ) -> tuple[tuple[str, ...], ...]:
        """An empty word stands for the output, whose name depends on the others."""
        if step.kind == "archive":
            flags = (flag for unit in self.program.units for flag in unit.command.flags)
            uses_lto = any(flag.startswith("-flto") for flag in flags)
            archiver = build_flags.archiver(step.compiler, uses_lto)
            return ("rm", "-f", ""), (*archiver, "qcs", "", *words)
        first, last = [], []
        if libraries or step.kind == "shared":
            is_apple = build_flags.is_for_apple(step.compiler)
            first = ["-rpath", "@loader_path" if is_apple else "$ORIGIN"]
            if not is_apple:
                # With the older tag, LD_LIBRARY_PATH cannot put an installed library before ours.
                last = ["--disable-new-dtags"]
                first += (f"-rpath-link={library.parent}" for library in libraries)
            if step.kind == "shared":
                name = f"@rpath/{step.output}" if is_apple else step.output
                last += ("-install_name" if is_apple else "-soname", name)
        before, after = ([w for word in part for w in ("-Xlinker", word)] for part in (first, last))
        own = filter(None, build_flags.link_words(words, lenient))
        shared = ["-shared"] * (step.kind == "shared")
        return ((*step.compiler, *shared, *before, *own, *after, "-o", ""),)

    def _existing(self, directory: Path) -> Path:
        return directory if directory.is_dir() else self._folder

    def _missing(self, targets: Iterable[BuildTarget]) -> dict[Path, BuildTarget]:
        missing = {target.output: target for target in targets if target.output not in self._logs}
        for output in missing:
            output.parent.mkdir(parents=True, exist_ok=True)
        return missing

    def _begin(self, targets: Iterable[BuildTarget], cpu_seconds: int) -> None:
        begin([*self._missing(targets).values()], cpu_seconds)

    def _run(self, targets: Iterable[BuildTarget], cpu_seconds: int) -> None:
        if not (missing := self._missing(targets)):
            return
        with timing_lock(shared=True):
            logs = build(
                [*missing.values()],
                self._folder,
                jobs=usable_cores(),
                timeout=LONGEST_BUILD,
                cpu_seconds=cpu_seconds,
            )
        self._logs |= {output: logs.get(output, "it took too long") for output in missing}
