"""Reads from a compiler's or linker's log why a test program did not build."""

import re
from pathlib import Path

from itercomp.core.outcome import BuildFailed, LinkError
from itercomp.measure.compiling import first_error

_LINK_ERRORS: dict[LinkError, str] = {
    "undefined": r"(?i)undefined (reference|symbol)",
    "overflow": r"overflowed by",
    "other": r"\bld\b|linker",
}


def build_failure(log: str) -> BuildFailed:
    line = first_error(log)
    found = (error for error, pattern in _LINK_ERRORS.items() if re.search(pattern, line))
    return BuildFailed(line, link_error=next(found, None))


def is_unlinked(program: Path | BuildFailed) -> bool:
    return isinstance(program, BuildFailed) and program.link_error == "undefined"
