"""Writes generated files only when they change, and takes their digests."""

import hashlib
import os
from pathlib import Path


def kernel_folder(build: Path, kernel: str) -> Path:
    """For what a user may read of one kernel's tuning."""
    return build / "itercomp" / kernel


def write_if_changed(path: Path, content: bytes) -> None:
    """An unchanged file keeps its time, so nothing is rebuilt. No reader sees half a file."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def text_digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def file_digest(path: Path) -> str | None:
    return text_digest(path.read_bytes()) if path.is_file() else None
