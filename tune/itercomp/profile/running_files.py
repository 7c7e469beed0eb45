"""Keeps what a run wrote, and gives the user's own files back as they were."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from itercomp.core.errors import UserError

_LONG_AGO = 946684800  # as a file's time, it shows that no run has written the file


def keep(file: Path, folder: Path) -> Path:
    """Moves `file` to a name made from its contents, so that equal outputs take no more room."""
    with file.open("rb") as stream:
        kept = folder / hashlib.file_digest(stream, "sha256").hexdigest()[:32]
    if kept.exists():
        file.unlink()
    else:
        shutil.move(file, kept)
    return kept


def is_written(file: Path) -> bool:
    """Whether the run that `set_aside` surrounds has written it."""
    return file.is_file() and file.stat().st_mtime != _LONG_AGO


@contextmanager
def set_aside(files: Sequence[Path]) -> Iterator[None]:
    """A run gets a copy of each file that exists, since it may read the file or append to it."""
    with ExitStack() as stack:
        for file in dict.fromkeys(files):
            if file.is_dir():
                raise UserError(f"OUTPUT_FILES names a folder, {file}", "name the files in it")
            if file.is_file() or not file.exists():  # and no device or pipe
                stack.enter_context(_set_aside(file))
        yield


@contextmanager
def _set_aside(file: Path) -> Iterator[None]:
    original = file.with_name(f"{file.name}.itercomp-original")
    if original.exists():
        _recover(file, original)
    existed = file.exists()
    try:
        if existed:
            file.rename(original)
            shutil.copy(original, file)
            os.utime(file, (_LONG_AGO, _LONG_AGO))
        yield
    finally:
        if original.exists():
            original.replace(file)
        elif not existed and file.is_file():
            file.unlink()


def _recover(file: Path, original: Path) -> None:
    """After a tuning that was killed. What is there now may be the user's too, so it stays."""
    if file.exists() and not filecmp.cmp(file, original, shallow=False):
        found = file.with_name(f"{file.name}.itercomp-interrupted")
        while found.exists():
            found = found.with_name(f"{found.name}~")
        file.rename(found)
    original.replace(file)
