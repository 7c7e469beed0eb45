"""Links programs: with the harness, and where need be with the rest of the kernel's target."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from itercomp.core.machine import CompileCommand
from itercomp.core.params import header_guard
from itercomp.job.job import Job
from itercomp.measure import bare_metal
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import (
    first_error,
    has_c_library,
    measuring_flags,
    target_flags,
)
from itercomp.measure.file_logger import FileLogger, file_logger
from itercomp.measure.link_line import given_libraries, link_line
from itercomp.measure.link_log import LinkLog, note_program, note_rest
from itercomp.measure.symbol_tables import symbol_table
from itercomp.measure.timing_lock import timing_lock
from itercomp.toolchain.fortran_modules import Modules
from itercomp.toolchain.language import language_of
from itercomp.toolchain.ninja import BuildTarget, build
from itercomp.toolchain.profiles import without_profiles
from itercomp.toolchain.texts import read_texts

LONGEST_BUILD = 3600  # seconds
MEMBERS_AT_ONCE = 200  # a command line has a limit
_RUNTIME = re.compile(r"-fopenmp.*|-stdlib=.*")


class Linker:
    def __init__(self, job: Job, folder: Path, modules: Modules, clock: Clock) -> None:
        self._job, self._folder, self._modules, self._clock = job, folder, modules, clock
        self._apple = "apple" in job.dialect.triple
        self._commands = [job.command]
        self._has_rest = False
        self._header_readers: list[CompileCommand] = []
        self.flags = ["-Wl,-dead_strip"] if self._apple else ["-Wl,--gc-sections", "-no-pie"]
        if job.inputs.links_project or language_of(job.command) == "fortran":
            self.flags += given_libraries(job)
            # The first wins: the harness's `main`, and a driver's stand-in for a real function.
            self.flags += () if self._apple else ["-Wl,--allow-multiple-definition"]
        self.overridable: frozenset[str] = frozenset()  # weak symbols of the kernel's own file
        self.left_out: dict[Path, str] = {}  # the target's files that do not compile, and why

    def command(self, objects: Sequence[Path], output: Path) -> tuple[str, ...]:
        by_language = {language_of(command): command for command in reversed(self._commands)}
        linker = (
            by_language.get("c++") or by_language.get("fortran") or self._job.command
        ).compiler
        runtime = [f for c in self._commands for f in c.flags if _RUNTIME.fullmatch(f)]
        if "c++" in by_language and not any("++" in Path(word).name for word in linker):
            runtime.append("-lstdc++")
        runtime += ["-lgfortran"] if "fortran" in by_language else []
        flags = (
            *self.flags,
            *self.file_logger.flags,
            *dict.fromkeys(runtime),
            *(["-lm"] if has_c_library(self._job.command) else []),
            *target_flags(self._job.command.flags),
        )
        if self._has_rest:
            # A reader of the header stands for a source of the rest.
            own = (path for path in objects if not path.name.startswith(f"{output.name}-"))
            note_program(self._folder, output, own)
        return (*linker, *map(str, objects), *flags, "-o", str(output))

    def header_readers(self, flags: Sequence[str], output: Path) -> list[BuildTarget]:
        """Other sources that read the kernel's header will see its winner, so each program has its
        own objects of them. Linked first, they win over those of the rest."""
        values = [flag for flag in flags if flag.startswith(("-DITERCOMP_", "-UITERCOMP_"))]
        return [
            self._object(replace(c, flags=(*c.flags, *values)), Path(f"{output}-{index}.o"), index)
            for index, c in enumerate(self._header_readers if values else ())
        ]

    def allow_missing_functions(self) -> None:
        """For a file whose constructors or tables keep calls to other files alive."""
        flag = "-undefined,dynamic_lookup" if self._apple else "--unresolved-symbols=ignore-all"
        self.flags.append(f"-Wl,{flag}")

    def add_rest_of_target(self) -> None:
        """Nothing is built yet, so the files are compiled here. That is not counted as tuning.

        The project's own build is not run: its custom commands may write anywhere.
        """
        if self._has_rest:
            return
        self._has_rest = True
        project, own = self._job.project, self._job.command.source
        with self._clock.paused():
            line = link_line(project)
            commands = [c for t in line.targets for c in project.commands[t] if c.source != own]
            objects = self._compile(commands)
            self._commands += (commands[index] for index in objects)
            self._header_readers = [commands[i] for i in objects if self._reads_header(commands[i])]
            # On a board, the project's own vector table would come too.
            on_board = self._job.machine.bare_metal
            whole = project.commands[project.target] if line.takes_every_object else ()
            direct = [path for index, path in objects.items() if commands[index] in whole]
            direct = [path for path in direct if not on_board or self._overrides(path)]
            members = [path for path in objects.values() if path not in direct]
            sources = {path: commands[index].source for index, path in objects.items()}
            note_rest(self._folder, {path: sources[path] for path in (*direct, *members)})
            libraries = bare_metal.libraries(line.flags, self.flags) if on_board else line.flags
            self.flags += (*self._listed(direct), *self._archive(members), *libraries)

    def used_sources(self) -> set[Path]:
        """Those of the rest of which something is in a program."""
        log = LinkLog(self._folder)
        log.read()
        return log.sources

    @cached_property
    def file_logger(self) -> FileLogger:
        with self._clock.paused():
            return file_logger(self._job, self._folder, self.flags, self._build)

    def _overrides(self, output: Path) -> bool:
        table = symbol_table(output) if self.overridable else None
        return bool(table and table.strong & self.overridable)

    def _reads_header(self, command: CompileCommand) -> bool:
        return header_guard(self._job.name) in read_texts(command, command.source).names

    def _compile(self, commands: Sequence[CompileCommand]) -> dict[int, Path]:
        targets = [self._object(c, self._folder / f"rest-{i}.o", i) for i, c in enumerate(commands)]
        logs = self._build(targets)
        for command, target in zip(commands, targets, strict=True):
            if log := logs.get(target.output, "it took too long"):
                self.left_out[command.source] = first_error(log)
        return {i: t.output for i, t in enumerate(targets) if logs.get(t.output, "") is None}

    def _object(self, command: CompileCommand, output: Path, index: int) -> BuildTarget:
        flags = measuring_flags(without_profiles(command.flags))
        if language_of(command) == "fortran":
            flags = self._modules.flags(command, flags, output)
        else:
            flags.append(f"-Dmain=itercomp_main_{index}")
        step = (*command.compiler, *flags, "-c", str(command.source), "-o", str(output))
        return BuildTarget(output, (step,), command.directory)

    def _listed(self, objects: Sequence[Path]) -> list[str]:
        listing = self._folder / "rest.rsp"
        quoted = (re.sub(r"""[\s\\'"]""", r"\\\g<0>", str(path)) for path in objects)
        listing.write_text("\n".join(quoted) + "\n", errors="surrogateescape")
        return [f"@{listing}"] if objects else []

    def _archive(self, members: Sequence[Path]) -> list[str]:
        """One archive for all libraries: the linker then takes what is needed, in any order."""
        archive, program = self._folder / "rest.a", shutil.which("ar")
        if not members or not program:
            return [str(member) for member in members]
        archive.unlink(missing_ok=True)
        steps = tuple(
            (program, "qcs", archive.name, *(p.name for p in members[at : at + MEMBERS_AT_ONCE]))
            for at in range(0, len(members), MEMBERS_AT_ONCE)
        )
        self._build([BuildTarget(archive, steps, self._folder)])
        return [str(archive)]

    def _build(self, targets: Sequence[BuildTarget]) -> dict[Path, str | None]:
        jobs, limit = self._job.machine.cores, LONGEST_BUILD
        with timing_lock(shared=True):
            return build(targets, self._folder, jobs=jobs, timeout=limit, cpu_seconds=limit)
