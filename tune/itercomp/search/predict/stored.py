"""Models and training data on disk: compressed JSON, which later releases must still open."""

import gzip
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from itercomp.core.errors import UserError
from itercomp.core.formats import decode_up_to

T = TypeVar("T")

FORMAT = 1


def packed(value: object) -> bytes:
    """The same bytes on any day."""
    return gzip.compress(msgspec.json.encode(value), mtime=0)


def read(path: Path, kind: type[T]) -> T:
    try:
        return decode_up_to(FORMAT, gzip.decompress(path.read_bytes()), kind, path)
    except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError) as error:
        remedy = "remove it, and run itercomp train again"
        raise UserError(f"{path} is damaged: {error}", remedy) from None
