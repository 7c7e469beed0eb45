"""Fails a variant whose compiled code asks more of its caller than the original's does."""

from pathlib import Path

from itercomp.codegen.freestanding import lacks_library
from itercomp.core.job import Job
from itercomp.core.variant import Variant
from itercomp.measure import library_calls, stack_frames


class Demands:
    """A program shows the kernel's demands, and an object those of its whole file."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._originals: dict[str, Path] = {}

    def needs_original(self, variant: Variant, kind: str) -> bool:
        """Whether the original's build of this kind must be shown to `excess` first."""
        is_compared = kind == "object" and lacks_library(self._job.dialect)
        return is_compared and variant != Variant() and kind not in self._originals

    def excess(self, variant: Variant, kind: str, output: Path) -> str | None:
        if variant == Variant():
            self._originals[kind] = output
            return None
        # Macros choose among the user's own code, and a finished copy holds other kernels too.
        if variant.macros or variant.copy:
            return None
        original = self._originals.get(kind)
        if kind == "program" and (complaint := stack_frames.excess(self._job, output, original)):
            return complaint
        if not (original and lacks_library(self._job.dialect)):
            return None
        if kind == "program":
            return library_calls.excess(Path(f"{output}.o"), Path(f"{original}.o"))
        return library_calls.excess(output, original) if kind == "object" else None
