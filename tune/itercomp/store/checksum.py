"""A stored value ends with a checksum of itself and of the key that it is stored under."""

import hashlib

_SIZE = 16


def with_checksum(key: str, value: bytes) -> bytes:
    return value + hashlib.sha256(key.encode() + b"\0" + value).digest()[:_SIZE]


def checked(key: str, stored: object) -> bytes | None:
    """The value. None if it is damaged, or belongs to another key."""
    if not isinstance(stored, bytes):
        return None
    value = stored[:-_SIZE]
    return value if with_checksum(key, value) == stored else None
