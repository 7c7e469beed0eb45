"""What the build system is told to do: the answer to a request, as CMake and Make read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.job.key import Key
from itercomp.job.unit_premise import UnitPremise


@dataclass(frozen=True, slots=True)
class Premise:
    """What a winner was made for: its kernel as it is read with `flags` added."""

    key: Key
    flags: tuple[str, ...]
    names: tuple[str, ...] = ()  # that its rewrite brings in


@dataclass(frozen=True, slots=True)
class LockOrigin:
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
    locked: LockOrigin | None
    shared: SharedValues | None = None
    whole: UnitPremise | None = None  # where a program's tuning has changed the file
    program_result: Path | None = None  # the program.json whose gain rests on it


@dataclass(frozen=True, slots=True)
class HeaderSelector:
    """By `macro`, a kernel's header tells this compilation of the kernel from its first."""

    target: str
    config: str
    macro: str


@dataclass(frozen=True, slots=True)
class BuildOrder:
    """Build `depends` before `targets`. Where those are not known, they are found by `function`."""

    targets: tuple[str, ...]
    function: str
    depends: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Response:
    include: Path
    targets: tuple[str, ...]  # that get `include` on their include path
    swaps: tuple[Swap, ...]
    selectors: tuple[HeaderSelector, ...]
    inputs: tuple[Path, ...]  # an edit to one calls for a new request
    absent: tuple[Path, ...]  # and so does the appearance of one of these
    orders: tuple[BuildOrder, ...]
    locks: Mapping[str, Path]  # by kernel; a change to its entries calls for a new request too
    tests: tuple[str, ...]  # the kernels that get a CTest test
    outdated: bool = False  # a file was saved meanwhile, so the next build must ask again
    program_locks: Mapping[str, Path] = field(default_factory=dict)  # as `locks`, by target
