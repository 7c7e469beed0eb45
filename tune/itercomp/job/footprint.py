"""The memory that a program's tuning may take, and how the tuner keeps its own part small."""

from itercomp.compiler.source import forget_oldest_unit
from itercomp.toolchain.memory import MEGABYTE, own_bytes, release_freed

_ALLOWANCE = 400 * MEGABYTE
_OTHERS = 40 * MEGABYTE  # for CMake or Make, and for a compiler's growth between two looks at it
_LEAN = 180 * MEGABYTE  # which leaves room for two usual compilers


def memory_budget(program_peak: int) -> int:
    """In bytes, for the tuner and its compilers."""
    return _ALLOWANCE - _OTHERS + 2 * program_peak


def shrink_footprint() -> None:
    """A parsed C++ file takes tens of megabytes, and can be parsed again when it is needed."""
    if own_bytes() > _LEAN:
        release_freed()
    while own_bytes() > _LEAN and forget_oldest_unit():
        release_freed()
