"""The ninja targets that compile a variant within the user's file, and link the harness to it."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.rewrites import splice
from itercomp.core.params import macro_flags
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure import bare_metal, compiling, stack_frames, unused_functions
from itercomp.measure.builder import RUNNABLE, Build, short_digest
from itercomp.measure.callers import caller_of
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import HARNESS, harness_part
from itercomp.measure.entry import keeping_stub
from itercomp.measure.linking import Linker
from itercomp.target.board import Board
from itercomp.toolchain.fortran_modules import Modules
from itercomp.toolchain.language import language_of
from itercomp.toolchain.ninja import BuildTarget
from itercomp.toolchain.relocation import relocation


class FileTargets:
    def __init__(
        self, job: Job, folder: Path, clock: Clock, largest_array: int, board: Board | None
    ) -> None:
        self._job, self._folder, self._caller = job, folder, caller_of(job)
        self._sources: set[Path] = set()
        self._language = language_of(job.command) or "c"
        self._relocation = relocation(job.command, self._folder)
        self._modules = Modules(job.project, self._folder / "modules")
        self.linker = Linker(job, self._folder, self._modules, clock)
        definitions = self._caller.definitions(largest_array)
        sources = [self._caller.core, HARNESS / "report.c"]
        sources.append(self._written("definitions.c", definitions))
        if board:
            self.harness = bare_metal.harness_parts(job, board, sources, self._folder)
            self.linker.flags += bare_metal.link_flags(job, board)
        else:
            sources += HARNESS / "posix.c", HARNESS / "fork_server.c"
            self.linker.flags += compiling.specs_flags(job.command.flags)
            self.harness = [harness_part(job.command, each, self._folder) for each in sources]
        self.entry = [self._fortran_entry()] if self._language == "fortran" else []
        self.links_project = job.inputs.links_project or self._language == "fortran"
        is_long = job.command.source.stat().st_size > unused_functions.LONG_FILE
        self.drops_unused = is_long and self._language != "fortran"
        self._linked_symbols: dict[Path, tuple[str, ...] | None] = {}

    def output(self, wanted: Build) -> Path:
        linking = (self.linker.flags, self.visible(wanted)) if wanted.kind in RUNNABLE else ()
        return self._folder / f"{wanted.kind}-{short_digest((wanted, linking))}"

    def visible(self, wanted: Build) -> tuple[str, ...] | None:
        """The symbols to keep, where the rest of a long file is to be dropped."""
        variant, is_clang = wanted.variant, self._job.dialect.family == "clang"
        if not self.drops_unused or wanted.kind not in RUNNABLE:
            return None
        if not self.links_project:  # where gcc always gets -fwhole-program
            return unused_functions.HARNESS_ENTRIES if is_clang else None
        # Other files may call any function, so the original's link must show which they do. That
        # says nothing of other macros, and C++ cannot declare a function by its mangled name.
        original = Build(Variant())
        if wanted == original or wanted.kind == "watched" or variant.macros or variant.copy:
            return None
        if not is_clang and self._language == "c++":
            return None
        if (program := self.output(original)) not in self._linked_symbols and program.exists():
            self._linked_symbols[program] = unused_functions.linked_symbols(program)
        return self._linked_symbols.get(program)

    def target(self, wanted: Build) -> BuildTarget:
        output, directory = self.output(wanted), self._job.command.directory
        if wanted.kind not in RUNNABLE:
            return BuildTarget(output, self._compile_steps(wanted, output, output), directory)
        own = Path(f"{output}.o")
        link = self._link(wanted, [own], output)
        return replace(link, commands=self._compile_steps(wanted, output, own) + link.commands)

    def stub(self, variant: Variant) -> BuildTarget:
        """The object of the variant's program, whose helpers are linked later."""
        name = self._folder / f"stub-{short_digest((variant, self.visible(Build(variant))))}"
        output = Path(f"{name}.o")
        steps = self._compile_steps(Build(variant), name, output)
        return BuildTarget(output, steps, self._job.command.directory)

    def linked(self, objects: Sequence[Path]) -> BuildTarget:
        output = self._folder / f"trials-{short_digest((objects, self.linker.flags))}"
        return replace(self._link(Build(Variant()), objects, output), needs=tuple(objects))

    def syntax_check(self, variant: Variant) -> BuildTarget:
        """With the project's own flags and warnings."""
        wanted, command = Build(variant, "object"), self._job.command
        output = self._folder / f"syntax-{short_digest(variant)}"
        source = self._source(wanted, output)
        step = (*command.compiler, *self.flags(wanted), "-fsyntax-only", str(source))
        return BuildTarget(output, (step,), command.directory)

    def flags(self, wanted: Build) -> list[str]:
        job, variant = self._job, wanted.variant
        flags = [*job.command.flags, *variant.flags, *macro_flags(variant.macros)]
        if self._language != "fortran":
            flags = [*flags, *self._relocation.flags]
        if wanted.kind in ("sized", "standalone"):
            return [flag for flag in flags if not compiling.NEEDS_LTO.fullmatch(flag)] + [
                "-w",
                "-g0",
            ]
        if wanted.kind == "object":
            return flags
        flags = compiling.measuring_flags(flags)
        flags += compiling.UNFUSED_FLAGS if wanted.kind == "unfused" else ()
        flags += wanted.flags
        flags += stack_frames.flags(job)
        if self._language == "fortran":
            return flags
        flags.append("-Dmain=itercomp_main")
        return [*flags, *self._caller.flags]

    def _link(self, wanted: Build, own: Sequence[Path], output: Path) -> BuildTarget:
        directory = self._job.command.directory
        needs = tuple(target.output for target in (*self.harness, *self.entry))
        readers = self.linker.header_readers(self.flags(wanted), output)
        objects = [*needs, *own, *(reader.output for reader in readers)]
        steps: list[tuple[str, ...]] = []
        for reader in readers:
            steps += (("cd", str(reader.directory)), *reader.commands)
        steps += (("cd", str(directory)), self.linker.command(objects, output))
        return BuildTarget(output, tuple(steps), directory, needs)

    def _compile_steps(
        self, wanted: Build, name: Path, output: Path
    ) -> tuple[tuple[str, ...], ...]:
        command, flags = self._job.command, self.flags(wanted)
        if self._language == "fortran":
            source, flags = command.source, self._modules.flags(command, flags, name)
        else:
            source = self._source(wanted, name)
        if visible := self.visible(wanted):
            if self._job.dialect.family == "clang":
                return unused_functions.clang_steps(
                    command.compiler, flags, visible, source, output
                )
            flags.append("-fwhole-program")
        return ((*command.compiler, *flags, "-c", str(source), "-o", str(output)),)

    def _source(self, wanted: Build, name: Path) -> Path:
        source = name.with_suffix(self._job.command.source.suffix)
        if source not in self._sources:
            source.write_bytes(self._relocation.text(self._text(wanted)))
            self._sources.add(source)
        return source

    def _text(self, wanted: Build) -> bytes:
        job, kernel, rewrite = self._job, self._job.kernel, wanted.variant.rewrite
        is_cxx = self._language == "c++"
        text = splice(kernel.source, [(kernel, rewrite)] if rewrite else [], job.text or None)
        text = Path(wanted.variant.copy).read_bytes() if wanted.variant.copy else text
        if wanted.kind not in RUNNABLE:
            return text + (keeping_stub(kernel, is_cxx) * (wanted.kind == "standalone")).encode()
        text = self._caller.joined(text, watched=wanted.kind == "watched")
        visible = self.visible(wanted) if job.dialect.family == "gcc" else None
        return text + unused_functions.gcc_declarations(visible or ())

    def _written(self, name: str, text: str) -> Path:
        path = self._folder / name
        path.write_bytes(os.fsencode(text))
        return path

    def _fortran_entry(self) -> BuildTarget:
        """C cannot go at the end of a Fortran file, so it is compiled once, on its own."""
        job = self._job
        text, flags = self._caller.fortran_entry()
        return harness_part(job.command, self._written("entry.c", text), self._folder, flags)
