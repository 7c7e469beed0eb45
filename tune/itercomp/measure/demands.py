"""Fails a variant that needs too much stack, or the heap, or a C library that is not there."""

from pathlib import Path

from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure import library_calls, stack_frames


class Demands:
    """A program shows the kernel's demands, and an object those of its whole file."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._originals: dict[str, Path] = {}

    def needs_original(self, variant: Variant, kind: str) -> bool:
        """Whether the original's build of this kind must be shown to `excess` first."""
        is_compared = kind == "object" and (bool(variant.macros) or self._job.dialect.lacks_library)
        return is_compared and variant != Variant() and kind not in self._originals

    def excess(self, variant: Variant, kind: str, output: Path) -> str | None:
        if variant == Variant():
            self._originals[kind] = output
            return None
        if variant.copy:  # which holds other kernels too
            return None
        original = self._originals.get(kind)
        if kind == "program" and (complaint := self.stack_excess(stack_frames.report(output))):
            return complaint
        if original and kind == "object":
            return self._calls(variant, output, original) or self._allocations(output, original)
        if original and kind == "program":
            return self._calls(variant, Path(f"{output}.o"), Path(f"{original}.o"))
        return None

    def stack_excess(self, report: str) -> str | None:
        original = self._originals.get("program")
        return stack_frames.excess(
            self._job, report, stack_frames.report(original) if original else ""
        )

    def _calls(self, variant: Variant, own: Path, original: Path) -> str | None:
        if not self._job.dialect.lacks_library:
            return None
        # A macro's value may choose any function of the user's.
        among = library_calls.BLOCK_MOVES if variant.macros else None
        return library_calls.excess(own, original, among)

    def _allocations(self, own: Path, original: Path) -> str | None:
        if self._job.spec.heap or library_calls.allocates(original):
            return None
        complaint = library_calls.excess(own, original, library_calls.ALLOCATORS)
        return complaint and f"{complaint}; 'heap: true' in the spec allows that"
