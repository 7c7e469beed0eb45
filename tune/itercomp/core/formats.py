"""Files of JSON that name their format, so that one from a later release is not misread."""

from pathlib import Path
from typing import TypeVar

import msgspec

from itercomp.core.errors import UserError

T = TypeVar("T")


class Versioned(msgspec.Struct):
    format: int


def decode_up_to(newest: int, text: bytes | str, kind: type[T], path: Path) -> T:
    """Raises `msgspec.DecodeError` where it is damaged: the remedy depends on the file."""
    check_format(msgspec.json.decode(text, type=Versioned).format, newest, path)
    return msgspec.json.decode(text, type=kind)


def check_format(found: int, newest: int, path: Path) -> None:
    if found > newest:
        cause = f"{path} has format {found}, and this itercomp reads up to {newest}"
        raise UserError(cause, "upgrade itercomp")
