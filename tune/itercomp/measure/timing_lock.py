"""Lock files that keep one tuning from disturbing another's timing."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextmanager
def timing_lock(board: str | None = None, *, shared: bool = False) -> Iterator[None]:
    """On `board`, or else on this machine. A shared lock waits only for an exclusive one."""
    import fcntl  # Windows lacks it, and never comes here

    digest = "-" + hashlib.sha256(os.fsencode(board)).hexdigest()[:12] if board else ""
    path = Path(tempfile.gettempdir(), f"itercomp-timing{digest}.lock")
    if path in _held.get():
        yield
        return
    with open(_opened(path), "rb") as file:
        fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        before = _held.set(_held.get() | {path})
        try:
            yield
        finally:
            _held.reset(before)


def _opened(path: Path) -> int:
    flags = os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW
    with suppress(OSError):
        path.touch(exist_ok=False)
        path.chmod(0o666)
    try:
        return os.open(path, flags)
    except OSError:
        # Some systems keep users from each other's files in a shared folder, whatever the mode.
        return os.open(path.with_stem(f"{path.stem}-{os.getuid()}"), flags, 0o600)
