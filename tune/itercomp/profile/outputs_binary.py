"""Compares binary files of one size, whose layout is not known."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_CHUNK = 1 << 22  # bytes
_FIELD = 3  # a byte that varies belongs to a number, whose next bytes may vary another time
_FLOATS = {"f4": 1e-3, "f8": 1e-6}  # what reordering a long sum may change
_NEAR_ZERO = (
    1e-2  # of the usual magnitude: a smaller value has cancelled, and keeps its terms' error
)
_SAMPLES = ("u1", "i1", "u2", "i2")
FEW_SAMPLES = 0.05

Bytes = NDArray[np.uint8]


def binary_difference(untuned: Sequence[Path], tuned: Path, tolerant: bool) -> str | None:
    for start, old, new in _chunks(untuned, tuned, 0):
        if len(places := np.flatnonzero(old != new)):
            if tolerant and any(_is_rounding(untuned, tuned, *layout) for layout in _layouts()):
                return None
            return f"at byte {start + int(places[0])}"
    return None


def _layouts() -> Iterator[tuple[str, int]]:
    """A type, and the remainder of the header's length."""
    for order in "<>":
        for kind in (*_FLOATS, *_SAMPLES):
            yield from ((order + kind, offset) for offset in range(int(kind[1])))


def _chunks(
    untuned: Sequence[Path], tuned: Path, offset: int
) -> Iterator[tuple[int, Bytes, Bytes]]:
    """Where the untuned files vary, the tuned one gets the bytes of the first."""
    for start in range(offset, tuned.stat().st_size, _CHUNK):
        new, old, *others = (
            np.fromfile(f, np.uint8, _CHUNK, offset=start) for f in (tuned, *untuned)
        )
        for other in others:
            varying = np.flatnonzero(old != other)
            for step in range(-_FIELD, _FIELD + 1):
                near = np.clip(varying + step, 0, len(old) - 1)
                new[near] = old[near]
        yield start, old, new


def _is_rounding(untuned: Sequence[Path], tuned: Path, layout: str, offset: int) -> bool:
    kind, size = layout[1:], int(layout[2])
    changed = count = 0
    for _, old_bytes, new_bytes in _chunks(untuned, tuned, offset):
        whole = len(old_bytes) // size * size
        if (old_bytes[whole:] != new_bytes[whole:]).any():
            return False
        differs = old_bytes[:whole].view(f"u{size}") != new_bytes[:whole].view(f"u{size}")
        changed, count = changed + int(differs.sum()), count + len(differs)
        if not differs.any():
            continue
        with np.errstate(all="ignore"):
            if kind == "f8" and _holds_singles(old_bytes[:whole].view(f"{layout[0]}f4")):
                return False
            old, new = (each[:whole].view(layout).astype(float) for each in (old_bytes, new_bytes))
            error = np.abs(old[differs] - new[differs])
            if not (error <= (_allowed(old, differs, kind) if kind in _FLOATS else 1)).all():
                return False
    first_old, first_new = (np.fromfile(file, np.uint8, offset) for file in (untuned[0], tuned))
    is_few = kind in _FLOATS or changed <= FEW_SAMPLES * count
    return is_few and bool((first_old == first_new).all())


def _holds_singles(values: NDArray[np.float32]) -> bool:
    """Read as doubles, every other one would pass for rounding. Half of a double is noise."""
    sizes = np.abs(values[values != 0])
    return len(sizes) >= 16 and bool(((sizes > 1e-12) & (sizes < 1e12)).mean() > 0.9)


def _allowed(
    values: NDArray[np.float64], differs: NDArray[np.bool_], kind: str
) -> NDArray[np.float64]:
    """Integers and pixels read as floats are absurdly small or large, and get no allowance."""
    sizes = np.abs(values)
    is_plausible = (sizes > 1e-30) & (sizes < 1e30)
    plausible = sizes[is_plausible]
    if len(plausible) < 0.9 * np.count_nonzero(sizes) - 16 or not len(plausible):
        return np.zeros(1)
    usual = _NEAR_ZERO * float(np.median(plausible))
    allowed = _FLOATS[kind] * np.maximum(sizes[differs], usual)
    return np.where((is_plausible | (sizes == 0))[differs], allowed, 0.0)
