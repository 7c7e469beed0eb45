"""What a build system asks of the tuner: its calls of itercomp_tune(), and its compile commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from itercomp.core.errors import Location
from itercomp.core.machine import CompileCommand
from itercomp.request.options.node import OptionNode
from itercomp.request.options.settings import Settings

if TYPE_CHECKING:
    from itercomp.request.program import Program, ProgramCall


@dataclass(frozen=True, slots=True)
class CompileUnit:
    """One source file, as one target compiles it in one configuration."""

    command: CompileCommand
    source: Path  # as the build names it; the command may name a copy made by the nested configure
    copy: Path  # where its generated copy goes
    target: str = ""
    config: str = ""
    selected: bool = True  # false in a configuration that is not to be tuned
    libraries: tuple[str, ...] = ()  # as flags for the linker, where Make names some for a driver


@dataclass(frozen=True, slots=True)
class TuneCall:
    """One itercomp_tune()."""

    name: str
    keywords: Mapping[str, OptionNode]
    settings: Settings
    location: Location | None = None
    words: tuple[str, ...] = ()  # as typed, after the name
    project: Path = Path()  # the source folder of the project that calls
    lock: Path | None = None


@dataclass(frozen=True, slots=True)
class CMake:
    """The CMake that asks."""

    program: str
    modules: Path  # ours, as it found them
    targets: Mapping[str, str]  # all that can be built: a name or alias, to the real name
    probe: Path | None = None  # the build folder of the nested configure


def _no_program(target: str, config: str) -> "Program":
    raise LookupError(f"this request does not say how {target} is linked")


@dataclass(frozen=True, slots=True)
class Request:
    """All of a project's kernels and programs."""

    calls: tuple[TuneCall, ...]
    units: tuple[CompileUnit, ...]  # selected ones first
    build: Path
    private: Path  # for our own files
    targets: Mapping[str, str] = field(default_factory=dict)  # a name or alias, to the real name
    cross_compiling: bool = False
    retune_once: bool = False  # the mode is a setting that outlives this request
    folders: tuple[Path, ...] = ()  # that hold sources: known even where `units` are not
    emulator: tuple[str, ...] = ()  # the command that runs a cross build's programs
    source: Path = Path()  # the top source folder
    cmake: CMake | None = None
    by_make: bool = False  # then `cmake` only judges the lock
    total_time_limit: float | None = None
    scheduler: str = ""  # the address of a Dask cluster
    programs: tuple["ProgramCall", ...] = ()
    # By target and configuration. It builds nothing, and raises UserError or CannotTune.
    program_of: Callable[[str, str], "Program"] = _no_program

    @property
    def include(self) -> Path:
        return self.build / "itercomp" / "include"

    def is_ours(self, path: Path) -> bool:
        real = path.resolve()
        return any(real.is_relative_to(own.resolve()) for own in (self.private, self.include))
