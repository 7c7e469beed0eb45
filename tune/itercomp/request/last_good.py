"""Notes each call that worked, so that in the mode cached no later edit stops the build.

A call that never had one is still a mistake, so each build folder notes the calls that it served.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from itercomp.core.errors import Reason, UserError
from itercomp.core.files import write_if_changed
from itercomp.core.space import Value
from itercomp.request.request import Request, TuneCall


@dataclass(frozen=True, slots=True)
class LastGood:
    """What the original needed the last time."""

    words: tuple[str, ...]
    inputs: tuple[str, ...]
    flags: Mapping[str, tuple[str, ...]]  # by copy
    defaults: Mapping[str, Value]


def note_good(call: TuneCall, good: LastGood | None, request: Request) -> None:
    """None for a kernel that must be tuned."""
    write_if_changed(_path(call, request), msgspec.json.encode(good))


def last_good(call: TuneCall, request: Request) -> LastGood | None:
    """None where a mistake is an error."""
    if call.settings.mode == "cached" and not call.settings.required:
        with suppress(OSError, msgspec.DecodeError):
            good = msgspec.json.decode(_path(call, request).read_bytes(), type=LastGood)
            return good if good.words == call.words else None
    return None


def as_reason(error: UserError) -> Reason:
    return Reason("not-cached", f"{error.cause}, and the mode is cached", remedy=error.remedy)


def _path(call: TuneCall, request: Request) -> Path:
    return request.private / "served" / f"{call.name}.json"
