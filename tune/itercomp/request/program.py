"""What a build system asks about a whole program, and how it builds that program."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from itercomp.core.errors import Location
from itercomp.core.spec import Spec
from itercomp.request.options.settings import Settings
from itercomp.request.request import CompileUnit

PROGRAM_TIME_LIMIT = 180.0
MIN_SHARE = 0.03


@dataclass(frozen=True, slots=True)
class ProgramRuns:
    """How the program is run. Each run is one workload."""

    arguments: tuple[tuple[str, ...], ...] = ((),)
    working_directory: Path | None = None  # None: an empty folder for each run
    output_files: tuple[Path, ...] = ()  # absolute, or relative to the working directory


@dataclass(frozen=True, slots=True)
class ProgramCall:
    """One itercomp_tune_program()."""

    target: str
    settings: Settings
    runs: ProgramRuns = ProgramRuns()
    exclude: tuple[str, ...] = ()  # functions and targets
    min_share: float = MIN_SHARE
    spec: Spec = field(default_factory=Spec)  # only FP, ISA, THREADS and SEED
    time_limit: float = PROGRAM_TIME_LIMIT
    required: bool = False
    location: Location | None = None
    words: tuple[str, ...] = ()  # as typed, after the target
    project: Path = Path()  # the source folder of the project that calls
    lock: Path | None = None
    has_min_share: bool = False  # it was given, and so is of the untuned program's time


@dataclass(frozen=True, slots=True)
class LinkStep:
    """Makes an archive, a shared library or the executable."""

    kind: Literal["archive", "shared", "executable"]
    output: str  # the file's name, which is unique in its program
    # Words for the compiler, without -o. A unit stands for its object, and a step for its output.
    # An archive lists only its members, and its compiler is asked for the archiver.
    inputs: tuple["str | CompileUnit | LinkStep", ...]
    compiler: tuple[str, ...]
    directory: Path


@dataclass(frozen=True, slots=True)
class Program:
    """An executable in one configuration, with all that the build compiles and links into it."""

    name: str
    config: str
    units: tuple[CompileUnit, ...]
    executable: LinkStep
    source: Path  # this and the next: the top folders
    build: Path
    generate: Callable[[], None] = lambda: None  # makes, once, the files that the build generates
    generated: tuple[Path, ...] = ()  # those of them that its targets list

    def steps(self) -> list[LinkStep]:
        """Each once, after those whose outputs it takes. The executable's is the last."""
        found: dict[str, LinkStep] = {}

        def visit(step: LinkStep) -> None:
            for each in step.inputs:
                if isinstance(each, LinkStep) and each.output not in found:
                    visit(each)
            found[step.output] = step

        visit(self.executable)
        return [*found.values()]

    def label(self, unit: CompileUnit) -> str:
        """Names a unit alike in every checkout and build folder."""
        if unit.source.is_relative_to(self.build) and not self.source.is_relative_to(self.build):
            return f"{unit.target}:<build>/{unit.source.relative_to(self.build)}"
        return f"{unit.target}:{os.path.relpath(unit.source, self.source)}"
