"""Turns variants into programs that the harness drives."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from itercomp.codegen.splice import splice
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.job import Job
from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Variant
from itercomp.measure.clock import Clock
from itercomp.measure.entry import entry_stub, keeping_stub, missing_definitions
from itercomp.toolchain.ninja import Target, build

HARNESS = Path(__file__).with_name("harness")
HARNESS_FLAGS = ("-O2", "-std=gnu11", "-fPIC", "-w", "-fno-strict-aliasing", "-fno-tree-vectorize")
TWIN_FLAGS = ("-fno-fast-math", "-ffp-contract=off")
# Flags that would fail the stub, need a run-time library, write files, or just take time.
LEFT_OUT = re.compile(
    r"-Werror.*|-pedantic-errors|-flto.*|-f(no-)?sanitize.*|--coverage|-ftest-coverage|-pg?"
    r"|-fprofile-(arcs|generate.*|instr-generate.*)|-fcoverage-mapping|-finstrument-functions.*"
    r"|-fwhole-program-vtables|-save-temps.*|-fanalyzer"
)
NEEDS_LTO = re.compile(
    r"-flto.*|-fwhole-program-vtables|-fvirtual-function-elimination|-fsanitize=cfi.*"
)
# Flags that choose the target and its libraries, which the harness must share.
TARGET_FLAGS = re.compile(r"-m(?!llvm).*|--target=.*|--sysroot=.*|--gcc-toolchain=.*|-B.+|-pthread")
TARGET_OPTIONS = ("-target", "--sysroot", "-isysroot", "-arch", "-B")


@dataclass(frozen=True, slots=True)
class Build:
    """A `twin` fuses no multiply-adds. An `object` is compiled just as the project will.

    So is `sized`, but without link-time optimisation; `standalone` also keeps an inlined kernel.
    """

    variant: Variant
    kind: Literal["program", "twin", "object", "sized", "standalone"] = "program"


class Programs:
    def __init__(self, job: Job, folder: Path, clock: Clock, largest_array: int) -> None:
        self.batch_seconds = 0.0  # what one round of parallel compilations took lately
        self._job = job
        self._folder = folder.absolute()
        self._clock = clock
        self._built: dict[Path, str | None] = {}
        entry = entry_stub(job.kernel, job.dialect.family)
        self._stubs = {"program": entry, "twin": entry, "standalone": keeping_stub(job.kernel)}
        self._apple = "apple" in job.dialect.triple
        self._link_flags = ["-Wl,-dead_strip"] if self._apple else ["-Wl,--gc-sections", "-no-pie"]
        self._link_flags += (f for f in job.command.flags if f.startswith("-fopenmp"))

        self._folder.mkdir(parents=True, exist_ok=True)
        definitions = self._folder / "definitions.c"
        definitions.write_text(missing_definitions(job.kernel, largest_array))
        self._harness = [
            self._support(source)
            for source in (HARNESS / "core.c", HARNESS / "posix.c", definitions)
        ]

    def build(self, builds: Sequence[Build]) -> list[Path | BuildFailed | None]:
        """None for one that the deadline kept from finishing."""
        wanted = [self._target(each) for each in builds]
        missing = {t.output: t for t in (*self._harness, *wanted) if t.output not in self._built}
        if missing and (timeout := self._clock.remaining()) > 0:
            start, jobs = self._clock.elapsed(), self._job.machine.cores
            self._built |= build(
                list(missing.values()),
                self._folder,
                jobs=jobs,
                timeout=timeout,
                cpu_seconds=int(min(max(self._clock.limit / 6, 5, 5 * self.batch_seconds), 3600)),
            )
            self.batch_seconds = (self._clock.elapsed() - start) / -(-len(missing) // jobs)
        for target in self._harness:
            if log := self._built.get(target.output):
                text = f"the harness does not compile for this target: {first_error(log)}"
                raise CannotTune(Reason("cannot-run", text))
        return [self._result(target.output) for target in wanted]

    def allow_missing_functions(self) -> None:
        """For a file whose constructors or tables keep calls to other files alive."""
        flag = "-undefined,dynamic_lookup" if self._apple else "--unresolved-symbols=ignore-all"
        self._link_flags.append(f"-Wl,{flag}")

    def _result(self, output: Path) -> Path | BuildFailed | None:
        if output not in self._built:
            return None
        log = self._built[output]
        return output if log is None else BuildFailed(first_error(log))

    def _target_flags(self) -> list[str]:
        flags = self._job.command.flags
        return [
            flag
            for previous, flag in zip(("", *flags), flags, strict=False)
            if not previous.startswith("-X")
            if TARGET_FLAGS.fullmatch(flag) or flag in TARGET_OPTIONS or previous in TARGET_OPTIONS
        ]

    def _support(self, source: Path) -> Target:
        command, output = self._job.command, self._folder / f"{source.stem}.o"
        flags = (*self._target_flags(), *HARNESS_FLAGS)
        step = (*command.compiler, *flags, "-c", str(source), "-o", str(output))
        return Target(output, (step,), command.directory)

    def _target(self, wanted: Build) -> Target:
        job, variant = self._job, wanted.variant
        digest = hashlib.sha256(repr((wanted, self._link_flags)).encode()).hexdigest()
        output = self._folder / f"{wanted.kind}-{digest[:16]}"
        source = output.with_suffix(".c")
        if output not in self._built:
            rewrites = [(job.kernel, variant.rewrite)] if variant.rewrite else []
            stub = self._stubs.get(wanted.kind, "").encode()
            source.write_bytes(splice(job.kernel.source, rewrites) + stub)

        flags = ["-iquote", os.fspath(job.kernel.source.parent), *job.command.flags, *variant.flags]
        for name, value in variant.macros.items():
            flags += [f"-U{name}"] if value is None else [f"-U{name}", f"-D{name}={value}"]
        if wanted.kind in ("sized", "standalone"):
            flags = [flag for flag in flags if not NEEDS_LTO.fullmatch(flag)] + ["-w", "-g0"]
        if wanted.kind not in ("program", "twin"):
            step = (*job.command.compiler, *flags, "-c", str(source), "-o", str(output))
            return Target(output, (step,), job.command.directory)

        flags = [flag for flag in flags if not LEFT_OUT.fullmatch(flag)]
        flags += ["-w", "-g0", "-ffunction-sections", "-fdata-sections", "-Dmain=itercomp_main"]
        flags += ["-fwhole-program"] if job.dialect.family == "gcc" else []
        flags += TWIN_FLAGS if wanted.kind == "twin" else ()
        needs = tuple(target.output for target in self._harness)
        inputs = (f"{output}.o", *map(str, needs), "-lm", *self._target_flags(), *self._link_flags)
        steps = (
            (*job.command.compiler, *flags, "-c", str(source), "-o", f"{output}.o"),
            (*job.command.compiler, *inputs, "-o", str(output)),
        )
        return Target(output, steps, job.command.directory, needs)


def first_error(log: str) -> str:
    lines = log.strip().splitlines() or [""]
    telling = (line for line in lines if re.search(r"error|undefined (reference|symbol)", line))
    return re.sub(r"^.*(?=undefined reference)", "", next(telling, lines[-1])).strip()[:300]
