"""Keeps object files in the temporary folder, so that the next tuning need not compile them."""

import hashlib
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def restore(key: str, output: Path) -> bool:
    """Whether `output` has now been written with what was stored under `key`."""
    try:
        stored = _entry(key).read_bytes()
    except OSError:
        return False
    content = stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(content).digest() != stored[:_CHECKSUM_BYTES]:
        return False
    output.write_bytes(content)
    return True


def store(key: str, output: Path) -> None:
    """Two tunings may write at once. The checksum then fails a reader, who compiles instead."""
    with suppress(OSError):
        content = output.read_bytes()
        _entry(key).write_bytes(hashlib.sha256(content).digest() + content)


def _entry(key: str) -> Path:
    """The code will be run, so it comes only from a folder that no other user can write to."""
    folder = Path(tempfile.gettempdir(), f"itercomp-objects-{os.getuid()}")
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise PermissionError(f"{folder} is not private")
    return folder / hashlib.sha256(os.fsencode(key)).hexdigest()[:32]
