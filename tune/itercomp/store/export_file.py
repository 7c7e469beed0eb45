"""Exports and imports winners' parameters, never code, for machines of the same kind."""

from pathlib import Path

import msgspec

from itercomp.core.errors import UserError
from itercomp.core.formats import Versioned, decode_up_to
from itercomp.core.space import Value
from itercomp.store.cache import CacheEntry, TuningCache

FORMAT = 1


class _Winner(msgspec.Struct):
    kernel: str
    key: str  # a digest, of the CPU too
    points: list[dict[str, Value]]  # none where the original won
    generator: str | None = None  # without it, `key` is a digest of a numbered generator too


class _ExportFile(Versioned):
    winners: list[_Winner]


def export_winners(cache: TuningCache) -> tuple[bytes, int]:
    """With their number. A search that ran out of time has no winner to pass on."""
    winners = [
        _exported(entry)
        for entry in cache.entries()
        if not (entry.record.reason and entry.record.reason.code == "time-limit")
    ]
    return msgspec.json.format(msgspec.json.encode(_ExportFile(FORMAT, winners))) + b"\n", len(
        winners
    )


def _exported(entry: CacheEntry) -> _Winner:
    key, points = entry.key, [dict(point) for point in entry.record.points]
    if key.is_numbered:
        return _Winner(entry.kernel, key.digest, points)
    return _Winner(entry.kernel, key.shared_digest, points, key.generator)


def import_winners(path: Path, cache: TuningCache) -> int:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        winners = decode_up_to(FORMAT, text, _ExportFile, path).winners
    except msgspec.DecodeError as error:
        raise UserError(
            f"cannot read {path}: {error}", "write it with: itercomp cache export"
        ) from None
    for winner in winners:
        cache.put_import(winner.kernel, winner.key, winner.points, winner.generator)
    return len(winners)
