"""Why a test program did not build."""

import re
from pathlib import Path

from itercomp.core.outcome import BuildFailed


def is_unlinked(program: Path | BuildFailed) -> bool:
    pattern = r"(?i)undefined (reference|symbol)"
    return isinstance(program, BuildFailed) and bool(re.search(pattern, program.detail))
