"""A stored value ends with a checksum of itself and of the key that it is stored under."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

import msgspec

T = TypeVar("T")

_SIZE = 16


def with_checksum(key: str, value: bytes) -> bytes:
    return value + hashlib.sha256(key.encode() + b"\0" + value).digest()[:_SIZE]


def checked(key: str, stored: object) -> bytes | None:
    """The value. None if it is damaged, or belongs to another key."""
    if not isinstance(stored, bytes):
        return None
    value = stored[:-_SIZE]
    return value if with_checksum(key, value) == stored else None


def encoded(key: str, value: object) -> bytes:
    return with_checksum(key, msgspec.msgpack.encode(value))


def decoded(decode: Callable[[bytes], T], data: bytes | None) -> T | None:
    """A damaged row is a miss, and is then overwritten."""
    try:
        return None if data is None else decode(data)
    except (msgspec.DecodeError, TypeError, ValueError, RecursionError):
        return None
