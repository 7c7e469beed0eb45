"""What a build system asks of the tuner, and what it is told to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from itercomp.core.errors import Location
from itercomp.core.machine import CompileCommand
from itercomp.job.job import Progress
from itercomp.job.key import Key
from itercomp.request.options.node import OptionNode
from itercomp.request.options.settings import Settings


@dataclass(frozen=True, slots=True)
class CompileUnit:
    """One source file, as one target compiles it in one configuration."""

    command: CompileCommand
    source: Path  # as the build names it; the command may name a twin made by the nested configure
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


@dataclass(frozen=True, slots=True)
class Request:
    """All of a project's kernels."""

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

    @property
    def include(self) -> Path:
        return self.build / "itercomp" / "include"

    def is_ours(self, path: Path) -> bool:
        real = path.resolve()
        return any(real.is_relative_to(own.resolve()) for own in (self.private, self.include))


@dataclass(frozen=True, slots=True)
class Premise:
    """What a winner was made for: its kernel as it is read with `flags` added."""

    key: Key
    flags: tuple[str, ...]
    names: tuple[str, ...] = ()  # that its rewrite brings in


@dataclass(frozen=True, slots=True)
class Locked:
    """The lock's entry that a copy came from. The names are those of lock/Digests.cmake."""

    kernel: str
    folder: Path
    project: Path
    build: Path
    private: Path
    error_remedy: str  # empty unless a misfit stops the build


@dataclass(frozen=True, slots=True)
class SharedValues:
    """If one of `files` has changed, a source is compiled as it is, with just these `flags`."""

    files: Mapping[str, tuple[str, ...]]  # the digests that each may have
    flags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Swap:
    """Compile `copy` in place of `source`, with `flags` added, if its winners still fit.

    This is the record that cmake_modules/launcher reads.
    """

    target: str
    config: str
    source: Path
    copy: Path
    digest: str  # of the copy
    language: str  # as CMake names it
    compiler: str
    rewritten: bool  # else only the flags differ
    flags: tuple[str, ...]
    fallback_flags: tuple[str, ...]  # those that it gets where the winners do not fit
    required: bool
    stale: Path  # touching it calls for a new request
    check: tuple[str, ...]  # the command that holds the next two against a compilation
    premises: tuple[Premise, ...]
    files: Mapping[str, tuple[str, ...]]  # the digests that each may have
    locked: Locked | None
    shared: SharedValues | None = None


@dataclass(frozen=True, slots=True)
class Selector:
    """By `macro`, a kernel's header tells this compilation of the kernel from its first."""

    target: str
    config: str
    macro: str


@dataclass(frozen=True, slots=True)
class Order:
    """Build `depends` before `targets`. Where those are not known, they are found by `function`."""

    targets: tuple[str, ...]
    function: str
    depends: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Response:
    include: Path
    targets: tuple[str, ...]  # that get `include` on their include path
    swaps: tuple[Swap, ...]
    selectors: tuple[Selector, ...]
    inputs: tuple[Path, ...]  # an edit to one calls for a new request
    absent: tuple[Path, ...]  # and so does the appearance of one of these
    orders: tuple[Order, ...]
    locks: Mapping[str, Path]  # by kernel; a change to its entries calls for a new request too
    tests: tuple[str, ...]  # the kernels that get a CTest test
    outdated: bool = False  # a file was saved meanwhile, so the next build must ask again


class Console(Protocol):
    def progress(self, kernel: str) -> Progress: ...

    def warn(self, text: str) -> None: ...


class Silent:
    """A console, and its progress, that show nothing."""

    def progress(self, kernel: str) -> Progress:
        return self

    def warn(self, text: str) -> None:
        pass

    def say(self, line: str) -> None:
        pass

    def working(self, status: str) -> None:
        pass
