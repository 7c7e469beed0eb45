"""How much memory this process and its compilers take, and how much a compiler will.

psutil is imported where it is used, since a cache hit and a host that cannot tune do without it.
"""

import ctypes
import gc
import math
import os
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from statistics import fmean

MEGABYTE = 10**6
_EMPTY = 30 * MEGABYTE  # that a compiler takes for an empty file
_GUESS, _GUESS_A_BYTE = 70 * MEGABYTE, 500
_MOST_A_BYTE = 1000
_NEIGHBOURS = 3
_CLEARLY_LONGER = 1.2


def own_bytes() -> int:
    import psutil

    return int(psutil.Process().memory_info().rss)


def release_freed() -> None:
    """glibc keeps what was freed, unless it lies at the top of the heap."""
    gc.collect()
    with suppress(OSError, AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def session_members(leaders: Collection[int]) -> dict[int, list[int]]:
    import psutil

    members: dict[int, list[int]] = {leader: [] for leader in leaders}
    for pid in psutil.pids():
        with suppress(OSError):
            if pid and (leader := os.getsid(pid)) in members:
                members[leader].append(pid)
    return members


def resident_bytes(pids: Collection[int]) -> int:
    import psutil

    total = 0
    for pid in pids:
        with suppress(psutil.Error):
            total += psutil.Process(pid).memory_info().rss
    return total


class MemoryForecast:
    """A compiler's peak, from those for texts of the same kind and of about the same length."""

    def __init__(self) -> None:
        self._peaks: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._outgrown: dict[str, list[int]] = defaultdict(list)

    def note(self, kind: str, length: int, peak: int, has_finished: bool = True) -> None:
        self._peaks[kind].append((length, peak))
        if not has_finished:
            self._outgrown[kind].append(length)

    def expected(self, kind: str, length: int) -> int:
        seen = sorted(self._peaks[kind], key=lambda p: abs(math.log((p[0] + 1) / (length + 1))))
        if not seen:
            return min(_GUESS + _GUESS_A_BYTE * length, 2 * _GUESS)
        # Headers take their part whatever the length, so a shorter text is not taken to need less.
        peaks = (
            peak + min(max(peak - _EMPTY, 0) / (own + 1), _MOST_A_BYTE) * max(length - own, 0)
            for own, peak in seen[:_NEIGHBOURS]
        )
        return int(fmean(peaks))

    def is_hopeless(self, kind: str, length: int) -> bool:
        """Two clearly shorter texts have outgrown the budget, and none so long has fitted."""
        outgrown = self._outgrown[kind]
        has_fitted = any(own >= length and own not in outgrown for own, _ in self._peaks[kind])
        return not has_fitted and sum(_CLEARLY_LONGER * own < length for own in outgrown) >= 2
