"""Whether the pitch of an array's rows causes conflict misses, and which pitch would cure them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.model.simulation.hit_rate import simulate
from itercomp.compiler.model.simulation.source_order import source_schedule
from itercomp.core.machine import Cache

_PADDINGS = (1, 2, 3)  # in lines, which keeps the rows as well aligned as they were
# A cure saves this share of the misses and of all accesses: more than sampling could feign.
_OF_MISSES = 1 / 3
_OF_ACCESSES = 0.01
_NEGLIGIBLE = 0.1  # of the saving


@dataclass(frozen=True, slots=True)
class Pitch:
    """In elements."""

    array: str
    pitch: int
    cure: int


@dataclass(frozen=True, slots=True)
class Conflict:
    """The miss rates are those of the loops as written, before and after all of the cures."""

    cache: Cache
    sizes: Mapping[str, int]
    pitches: tuple[Pitch, ...]
    miss_rate: float
    cured_miss_rate: float


def find_conflict(nest: Nest, cache: Cache) -> Conflict | None:
    """Pads all arrays, since one may hide another's conflicts; then drops what is not needed."""
    arrays = {
        name: storage.source
        for name, storage in nest.storage.items()
        if isinstance(storage.source, Array) and len(storage.strides) > 1
    }
    pitches = {name: nest.storage[name].strides[-2].evaluate(nest.values) for name in arrays}
    schedule = source_schedule(nest)

    def miss_rate(cures: Mapping[str, int]) -> float:
        return 1 - simulate([(_with_pitches(nest, cures), schedule)], [cache])[0]

    def padded(lines: int) -> dict[str, int]:
        return {
            name: pitch + lines * max(1, cache.line // arrays[name].element.size)
            for name, pitch in pitches.items()
            if pitch > 0
        }

    before, rates = miss_rate({}), {lines: miss_rate(padded(lines)) for lines in _PADDINGS}
    saving = before - min(rates.values())
    if saving < max(_OF_MISSES * before, _OF_ACCESSES):
        return None
    enough = before - saving * (1 - _NEGLIGIBLE)
    cures = padded(next(lines for lines, rate in rates.items() if rate <= enough))
    for name in list(cures):
        fewer = {other: pitch for other, pitch in cures.items() if other != name}
        if miss_rate(fewer) <= enough:
            cures = fewer
    return Conflict(
        cache,
        {name: value for name, value in nest.values.items() if "@" not in name},
        tuple(Pitch(arrays[name].spelling, pitches[name], cure) for name, cure in cures.items()),
        before,
        miss_rate(cures),
    )


def _with_pitches(nest: Nest, pitches: Mapping[str, int]) -> Nest:
    """Planes grow with their rows."""
    storage = dict(nest.storage)
    for name, pitch in pitches.items():
        *outer, last = (stride.evaluate(nest.values) for stride in storage[name].strides)
        strides = (*(-(-stride * pitch // outer[-1]) for stride in outer), last)
        storage[name] = replace(storage[name], strides=tuple(Affine(constant=s) for s in strides))
    return replace(nest, storage=storage)
