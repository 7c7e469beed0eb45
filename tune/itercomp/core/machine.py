"""The CPU that runs a kernel, and the compiler that builds it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from itercomp.core.semantics import Semantics

# About what an emulator runs on a busy machine. It only turns counts into time-outs.
INSTRUCTIONS_PER_SECOND = 5e7


@dataclass(frozen=True, slots=True)
class Cache:
    size: int
    ways: int
    line: int


_SYSTEMS = ("__unix__", "__linux__", "__APPLE__", "_WIN32", "__QNX__", "__wasi__")
USUAL_CACHES = (Cache(32 << 10, 8, 64), Cache(512 << 10, 8, 64))


@dataclass(frozen=True, slots=True)
class Meter:
    """A search reckons in seconds, to plan its time. Its results are turned into `metric`."""

    metric: str = "seconds"
    ticks_per_second: float = 1e9
    counts_per_second: float = 1.0

    @property
    def is_exact(self) -> bool:
        """Every run gives the same number."""
        return self.metric == "instructions"

    def seconds(self, ticks: float) -> float:
        seconds = ticks / self.ticks_per_second
        return max(self.count(seconds), 1) / self.counts_per_second if self.is_exact else seconds

    def count(self, seconds: float) -> float:
        count = seconds * self.counts_per_second
        return round(count, 0) if self.is_exact else count


@dataclass(frozen=True, slots=True)
class Machine:
    cpu: str
    key: str  # the same on machines that may share a winner
    caches: tuple[Cache, ...]  # data caches, L1 first; empty where there are none or none is known
    cores: int  # that we may use: affinity and container limits count
    vector_name: str  # the widest that the CPU has, such as "AVX2"
    vector_bytes: int
    meter: Meter = Meter()
    ram: int | None = None  # bytes, on bare metal alone
    remote_cores: int | None = None  # where `cores` only compile
    cross_compiling: bool = False  # the build says so, though this machine runs its programs

    @property
    def is_native(self) -> bool:
        return self.remote_cores is None and not self.cross_compiling

    @property
    def target_cores(self) -> int:
        return self.remote_cores or self.cores

    @property
    def bare_metal(self) -> bool:
        """There, no `caches` means that it has none."""
        return self.ram is not None


@dataclass(frozen=True, slots=True)
class Route:
    """The way to where programs run. `target.choice` makes it, and `target.connection` opens it."""

    kind: str = "local"
    words: tuple[str, ...] = ()  # what that kind needs
    setting: str = "local"  # the ITERCOMP_RUNNER that gives it on another machine
    device: str = ""  # names what runs the programs; empty where this machine does


@dataclass(frozen=True, slots=True)
class CompileCommand:
    """How the build compiles one file. `flags` holds no input, output or dependency-file option."""

    compiler: tuple[str, ...]  # without a launcher such as ccache
    flags: tuple[str, ...]
    source: Path
    directory: Path

    @property
    def words(self) -> tuple[str, ...]:
        """Flags may also come with the compiler's name, as in `CC="gcc -mavx2"`."""
        return *self.compiler, *self.flags


@dataclass(frozen=True, slots=True)
class Dialect:
    """What a compiler makes of C under a given set of flags."""

    family: Literal["gcc", "clang"]
    version: str
    triple: str
    macros: Mapping[str, str]  # predefined, without the project's -D
    vector_bytes: int  # the widest that the flags allow; 0 for none
    vector_registers: int
    pointer_size: int
    sets_errno: bool  # math calls must set it
    reassociates: bool  # the flags let sums be reordered
    wraps: bool  # signed overflow is defined
    extensions: tuple[str, ...] = ()  # beyond the flags: only for code behind a check of the CPU
    needs_vzeroupper: bool = False  # after such code; gcc leaves it out below -O2
    integer_registers: int = 14  # that a function may use
    float_registers: Mapping[int, int] = field(default_factory=dict)  # by size; none if in software
    semantics: Semantics = field(default_factory=Semantics)

    @property
    def is_bare_metal(self) -> bool:
        is_hosted = any(name in self.macros for name in _SYSTEMS)
        return not is_hosted and bool(re.search("^[^-]*$|none|elf|eabi", self.triple))

    @property
    def lacks_library(self) -> bool:
        return self.is_bare_metal or self.macros.get("__STDC_HOSTED__") == "0"

    @property
    def must_not_fuse(self) -> bool:
        """Its extensions bring fused multiply-adds with them, which were not asked for."""
        return "avx512f" in self.extensions and "__FMA__" not in self.macros

    @property
    def interchange_floats(self) -> frozenset[str]:
        """Types of their own in the formats of `float` and `double`, and no typedefs."""
        first = 13 if "__cplusplus" in self.macros else 7
        if self.family != "gcc" or self.major_version < first:
            return frozenset()
        alike = {"32": "FLT", "64": "DBL", "32x": "DBL"}
        digits = self.macros.get
        return frozenset(
            f"_Float{bits}"
            for bits, standard in alike.items()
            if digits(f"__FLT{bits.upper()}_MANT_DIG__", "") == digits(f"__{standard}_MANT_DIG__")
        )

    @property
    def major_version(self) -> int:
        return int(self.version.partition(".")[0])
