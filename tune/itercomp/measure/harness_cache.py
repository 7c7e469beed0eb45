"""Says which parts of the harness compile to the same object file in every tuning."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

from itercomp.core.machine import Dialect
from itercomp.measure.compiling import HARNESS
from itercomp.toolchain.ninja import BuildTarget
from itercomp.toolchain.options import SETTINGS_FILES, options


def cache_key(part: BuildTarget, dialect: Dialect) -> str | None:
    """None for a part that reads files of the project or the board, which may be edited."""
    *words, source, _, _ = part.commands[0]  # ... -c core.c -o core.o
    reads_settings = any(option.name in SETTINGS_FILES for option in options(words))
    if Path(source).parent != HARNESS or reads_settings:
        return None
    if (compiler := shutil.which(words[0])) is None:
        return None
    status = Path(compiler).stat()
    # The macros tell what `-march=native` means here, and which compiler is behind a wrapper.
    identity = compiler, status.st_mtime_ns, status.st_size, sorted(dialect.macros.items())
    return repr((words, Path(source).name, identity, _sources_digest()))


@cache
def _sources_digest() -> str:
    texts = [path.read_bytes() for path in sorted(HARNESS.rglob("*.[ch]"))]
    return hashlib.sha256(b"\0".join(texts)).hexdigest()
