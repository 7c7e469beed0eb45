"""Models and training data on disk: compressed JSON, which later releases must still open."""

import gzip
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from itercomp.core.errors import UserError

T = TypeVar("T")

FORMAT = 1


class _Versioned(msgspec.Struct):
    format: int


def packed(value: object) -> bytes:
    """The same bytes on any day."""
    return gzip.compress(msgspec.json.encode(value), mtime=0)


def read(path: Path, kind: type[T]) -> T:
    try:
        text = gzip.decompress(path.read_bytes())
        if (found := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            cause = f"{path} has format {found}, and this itercomp reads up to {FORMAT}"
            raise UserError(cause, "upgrade itercomp")
        return msgspec.json.decode(text, type=kind)
    except (gzip.BadGzipFile, zlib.error, EOFError, msgspec.DecodeError) as error:
        remedy = "remove it, and run itercomp train again"
        raise UserError(f"{path} is damaged: {error}", remedy) from None
