"""Keeps the compiled parts of the harness from one tuning to the next."""

import hashlib
import shutil
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from itercomp.core.machine import Dialect
from itercomp.measure.compiling import HARNESS
from itercomp.toolchain import object_cache
from itercomp.toolchain.ninja import BuildTarget
from itercomp.toolchain.options import SETTINGS_FILES, options


class HarnessCache:
    def __init__(self, parts: Iterable[BuildTarget], dialect: Dialect) -> None:
        """Writes the object files of those `parts` that have been kept."""
        keys = {part.output: key for part in parts if (key := _key(part, dialect))}
        found = (output for output, key in keys.items() if object_cache.restore(key, output))
        self.restored: Mapping[Path, None] = dict.fromkeys(found)  # as the logs of a build
        self._missing = {output: key for output, key in keys.items() if output not in self.restored}

    def store(self, logs: Mapping[Path, str | None]) -> None:
        """Keeps the parts that `logs` show to be built."""
        for output in [output for output in self._missing if logs.get(output, "") is None]:
            object_cache.store(self._missing.pop(output), output)


def _key(part: BuildTarget, dialect: Dialect) -> str | None:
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
