"""A digest of the code that reads a kernel, rewrites it, and verifies the result."""

import hashlib
import os
from functools import cache
from pathlib import Path

# These choose, keep or show variants, but have no part in what a variant's code is or whether it
# is right. The last two are only in a wheel. Any other package counts, a new one too.
_WITHOUT_A_PART = frozenset(
    ("cli", "cluster", "reports", "store", "studies", "search/predict", "search/strategies")
) | {"cmake", "kernels"}
_SOURCES = (".py", ".c", ".h")


@cache
def generator_digest(package: Path = Path(__file__).parents[1]) -> str:
    """The same for a wheel and a checkout, whatever its line endings."""
    digest = hashlib.sha256()
    for folder, folders, files in os.walk(package):
        inner = Path(folder).relative_to(package).as_posix()
        folders[:] = sorted(
            name
            for name in folders
            if name != "__pycache__" and Path(inner, name).as_posix() not in _WITHOUT_A_PART
        )
        for name in sorted(files):
            is_version = (inner, name) == (".", "__init__.py")
            if name.endswith(_SOURCES) and not name.startswith(".") and not is_version:
                text = Path(folder, name).read_bytes().replace(b"\r\n", b"\n")
                digest.update(f"{inner}/{name} {len(text)}\n".encode() + text)
    return digest.hexdigest()[:32]
