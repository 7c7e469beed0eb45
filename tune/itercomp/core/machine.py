"""The CPU that runs a kernel, and the compiler that builds it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, slots=True)
class Cache:
    size: int
    ways: int
    line: int


@dataclass(frozen=True, slots=True)
class Machine:
    cpu: str
    key: str  # the same on machines that may share a winner
    caches: tuple[Cache, ...]  # data caches, L1 first; empty where there are none or none is known
    cores: int  # that we may use: affinity and container limits count
    vector_name: str  # the widest that the CPU has, such as "AVX2"
    vector_bytes: int


@dataclass(frozen=True, slots=True)
class CompileCommand:
    """How the build compiles one file. `flags` holds no input, output or dependency-file option."""

    compiler: tuple[str, ...]  # without a launcher such as ccache
    flags: tuple[str, ...]
    source: Path
    directory: Path


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a compiler makes of C under a given set of flags."""

    family: Literal["gcc", "clang"]
    version: str
    triple: str
    macros: Mapping[str, str]  # predefined, without the project's -D
    system_includes: tuple[Path, ...]
    vector_bytes: int  # the widest that the flags allow; 0 for none
    vector_registers: int
    pointer_size: int
    sets_errno: bool  # math calls must set it
    reassociates: bool  # the flags let sums be reordered
    wraps: bool  # signed overflow is defined
