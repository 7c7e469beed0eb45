"""Turns variants into programs that the harness drives."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Literal

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from itercomp.compiler.codegen.splice import splice
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.outcome import BuildFailed
from itercomp.core.params import macro_flags
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure import bare_metal, compiling, driver_text, stack_frames
from itercomp.measure.clock import Clock
from itercomp.measure.compiling import HARNESS, first_error, harness_part
from itercomp.measure.demands import Demands
from itercomp.measure.entry import entry_stub, fortran_entry, keeping_stub, missing_definitions
from itercomp.measure.harness_cache import cache_key
from itercomp.measure.linking import Linker
from itercomp.target.board import Board
from itercomp.toolchain import object_cache
from itercomp.toolchain.fortran_modules import Modules
from itercomp.toolchain.language import language_of
from itercomp.toolchain.ninja import BuildTarget, build
from itercomp.toolchain.options import MACROS, flatten, options
from itercomp.toolchain.relocation import relocation

RUNNABLE = ("program", "unfused", "watched")


@dataclass(frozen=True, slots=True)
class Build:
    """An `unfused` build fuses no multiply-adds.

    A `watched` kernel reports the sizes that a driver gives it.

    An `object` is compiled just as the project will. So is `sized`, but without link-time
    optimisation; `standalone` also keeps an inlined kernel.
    """

    variant: Variant
    kind: Literal["program", "unfused", "watched", "object", "sized", "standalone"] = "program"
    flags: tuple[str, ...] = ()  # for one that is run, after all others


class Programs:
    def __init__(
        self, job: Job, folder: Path, clock: Clock, largest_array: int, board: Board | None = None
    ) -> None:
        self.batch_seconds = 0.0  # what one round of parallel compilations took lately
        self.compile_seconds = clock.limit / 6  # of processor time, for one command
        self._rounds: list[float] = []
        self._job = job
        self._folder = folder.absolute()
        self._clock = clock
        self._built: dict[Path, str | None] = {}
        self._demands = Demands(job)
        self._language = language_of(job.command) or "c"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._relocation = relocation(job.command, self._folder)
        self._modules = Modules(job.project, self._folder / "modules")
        self.linker = Linker(job, self._folder, self._modules, clock)

        if job.driver:
            core, definitions = "driven.c", driver_text.definitions(job.driver, job.spec)
        else:
            core, definitions = "core.c", missing_definitions(job.kernel, largest_array)
            definitions += driver_text.set_up_definitions(job.set_up) if job.set_up else ""
        sources = [HARNESS / core, HARNESS / "report.c"]
        sources.append(self._written("definitions.c", definitions))
        if board:
            self._harness = bare_metal.harness_parts(job, board, sources, self._folder)
            self.linker.flags += bare_metal.link_flags(job, board)
        else:
            sources += HARNESS / "posix.c", HARNESS / "fork_server.c"
            self.linker.flags += compiling.specs_flags(job.command.flags)
            self._harness = [harness_part(job.command, each, self._folder) for each in sources]
        self._keys = {t.output: key for t in self._harness if (key := cache_key(t, job.dialect))}
        for output, key in self._keys.items():
            if object_cache.restore(key, output):
                self._built[output] = None
        # The project's libraries may start threads or open files as they load, which forks share.
        links_project = job.links_driver or self._language == "fortran"
        self.has_fork_server = "__linux__" in job.dialect.macros and not links_project
        self.harness_objects = [target.output for target in self._harness]
        self._entry = [self._fortran_entry()] if self._language == "fortran" else []

    def build(self, builds: Sequence[Build]) -> list[Path | BuildFailed | None]:
        """None for one that the deadline kept from finishing."""
        kinds = {b.kind for b in builds if self._demands.needs_original(b.variant, b.kind)}
        builds = [*(Build(Variant(), kind) for kind in kinds), *builds]
        wanted = [self._equal_object(each) or self._target(each) for each in builds]
        targets = (*self._harness, *self._entry, *wanted)
        missing = {t.output: t for t in targets if t.output not in self._built}
        if missing and (timeout := self._clock.remaining()) > 0:
            start, jobs = self._clock.elapsed(), self._job.machine.cores
            limit = int(min(max(self.compile_seconds, 5, 5 * self.batch_seconds), 3600))
            with self._clock.compiling():
                self._built |= build(
                    [*missing.values()],
                    self._folder,
                    jobs=jobs,
                    timeout=timeout,
                    cpu_seconds=limit,
                )
            for output in self._keys.keys() & missing.keys():
                if self._built.get(output, "too late") is None:
                    object_cache.store(self._keys[output], output)
            self._rounds.append((self._clock.elapsed() - start) / -(-len(missing) // jobs))
            # One variant that is slow to compile must not end the search.
            self.batch_seconds = median(self._rounds[-3:])
        for target in self._harness:
            if log := self._built.get(target.output):
                text = f"the harness does not compile for this target: {first_error(log)}"
                raise CannotTune(Reason("cannot-run", text))
        pairs = zip(builds, wanted, strict=True)
        return [self._result(each, target.output) for each, target in pairs][len(kinds) :]

    def object_file(self, program: Build) -> Path:
        """Of the kernel's own file. It is there even if the program did not link."""
        return Path(f"{self._target(program).output}.o")

    def code_digest(self, program: Path) -> str:
        """Equal for programs that load the same code and data."""
        digest = hashlib.sha256()
        with program.open("rb") as stream:
            try:
                for section in ELFFile(stream).iter_sections():
                    if (
                        section["sh_flags"] & SH_FLAGS.SHF_ALLOC
                        and section["sh_type"] != "SHT_NOTE"
                    ):
                        digest.update(b"%x %x " % (section["sh_addr"], section["sh_size"]))
                        digest.update(b"" if section["sh_type"] == "SHT_NOBITS" else section.data())
            except ELFError:
                digest.update(program.read_bytes())
        return digest.hexdigest()

    def _result(self, wanted: Build, output: Path) -> Path | BuildFailed | None:
        if output not in self._built:
            return None
        earlier = (
            self._built.get(target.output) for target in self._entry if wanted.kind in RUNNABLE
        )
        log = next(filter(None, earlier), self._built[output])
        if log is not None:
            return BuildFailed(first_error(log))
        if wanted.flags:  # such as a sanitizer's, which the project will not use
            return output
        complaint = self._demands.excess(wanted.variant, wanted.kind, output)
        return BuildFailed(complaint) if complaint else output

    def _written(self, name: str, text: str) -> Path:
        path = self._folder / name
        path.write_bytes(os.fsencode(text))
        return path

    def _fortran_entry(self) -> BuildTarget:
        """C cannot go at the end of a Fortran file, so it is compiled once, on its own."""
        job = self._job
        text = driver_text.inclusion(job.driver) if job.driver else fortran_entry(job.kernel)
        shared = (o for o in options(job.command.flags) if o.name in (*MACROS, "-I", "-isystem"))
        flags = (compiling.DRIVER_INCLUDE, *flatten(shared)) if job.driver else ()
        return harness_part(job.command, self._written("entry.c", text), self._folder, flags)

    def _equal_object(self, wanted: Build) -> BuildTarget | None:
        """Without link-time optimisation, an `object` that is built will do for `sized`."""
        as_object = replace(wanted, kind="object")
        if wanted.kind != "sized" or any(
            map(compiling.NEEDS_LTO.fullmatch, self._flags(as_object))
        ):
            return None
        target = self._target(as_object)
        return target if self._built.get(target.output, "not built") is None else None

    def _target(self, wanted: Build) -> BuildTarget:
        command = self._job.command
        digest = hashlib.sha256(repr((wanted, self.linker.flags)).encode()).hexdigest()
        output = self._folder / f"{wanted.kind}-{digest[:16]}"
        flags = self._flags(wanted)
        if self._language == "fortran":
            source, flags = command.source, self._modules.flags(command, flags, output)
        else:
            source = output.with_suffix(command.source.suffix)
            if output not in self._built:
                source.write_bytes(self._relocation.text(self._text(wanted)))
        compile_to = (*command.compiler, *flags, "-c", str(source), "-o")
        if wanted.kind not in RUNNABLE:
            return BuildTarget(output, ((*compile_to, str(output)),), command.directory)
        needs = tuple(target.output for target in (*self._harness, *self._entry))
        readers = self.linker.header_readers(flags, output)
        objects = [*needs, Path(f"{output}.o"), *(reader.output for reader in readers)]
        steps = [(*compile_to, f"{output}.o")]
        for reader in readers:
            steps += (("cd", str(reader.directory)), *reader.commands)
        steps += (("cd", str(command.directory)), self.linker.command(objects, output))
        return BuildTarget(output, tuple(steps), command.directory, needs)

    def _text(self, wanted: Build) -> bytes:
        job, kernel, rewrite = self._job, self._job.kernel, wanted.variant.rewrite
        is_cxx = self._language == "c++"
        text = splice(kernel.source, [(kernel, rewrite)] if rewrite else [], job.text or None)
        text = Path(wanted.variant.copy).read_bytes() if wanted.variant.copy else text
        if wanted.kind not in RUNNABLE:
            return text + (keeping_stub(kernel, is_cxx) * (wanted.kind == "standalone")).encode()
        if job.set_up:
            stub = driver_text.set_up_stub(job.set_up, kernel, job.dialect.family, is_cxx)
            return text + os.fsencode(stub)
        if not job.driver:
            return text + entry_stub(kernel, job.dialect.family, is_cxx).encode()
        if wanted.kind == "watched":
            text = driver_text.watched(kernel, text, is_cxx)
        apart = driver_text.apart_in_cxx if is_cxx else driver_text.apart
        text = apart(kernel, text, job.dialect.family)
        return text + os.fsencode(driver_text.inclusion(job.driver))

    def _flags(self, wanted: Build) -> list[str]:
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
        if job.driver:
            return [*flags, *driver_text.flags(job.kernel, job.dialect.family)]
        if job.set_up:
            return [*flags, compiling.DRIVER_INCLUDE]
        return [*flags, "-fwhole-program"] if job.dialect.family == "gcc" else flags
