"""The benchmarks of the selection study: a kernel of kernels/selection at one size."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from itercomp.core.errors import UserError
from itercomp.core.installed import kernels_folder
from itercomp.request.options.node import suggestion


@dataclass(frozen=True, slots=True)
class StudyCase:
    kernel: str
    size: int
    source: Path

    @property
    def name(self) -> str:
        return f"{self.kernel}-{self.size}"


@dataclass(frozen=True, slots=True)
class _Listed:
    source: str
    sizes: tuple[int, ...]  # the paper's
    size: int  # the one to take where there is time for only one


def choose_cases(patterns: Sequence[str], sizes: Sequence[int], all_sizes: bool) -> list[StudyCase]:
    """Without patterns, every kernel. Without sizes, one size of each, or the paper's three."""
    folder = kernels_folder("selection")
    text = (folder / "kernels.json").read_bytes()
    catalogue = msgspec.json.decode(text, type=dict[str, _Listed])
    for pattern in patterns:
        if not any(fnmatchcase(kernel, pattern) for kernel in catalogue):
            raise UserError(f"the study has no kernel '{pattern}'", suggestion(pattern, catalogue))
    return [
        StudyCase(kernel, size, folder / listed.source)
        for kernel, listed in catalogue.items()
        if any(fnmatchcase(kernel, pattern) for pattern in patterns or ["*"])
        for size in dict.fromkeys(sizes or (listed.sizes if all_sizes else [listed.size]))
    ]
