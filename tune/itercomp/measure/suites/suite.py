"""The interface through which measuring and verification get their test calls."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.calls import Shapes
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite, Variant
from itercomp.job.job import Job
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Placement
from itercomp.measure.sanitizer import Sanitizer
from itercomp.target.runner import Runner


@dataclass(frozen=True, slots=True)
class ComparedBuilds:
    """A reference build fuses no multiply-adds, so its results can be compared bit for bit."""

    program: Path  # the variant, as it is timed
    reference: Path  # the variant's reference build
    original: Path  # the original's reference build


class Suite(ABC):
    """The calls of one workload. The class methods prepare it, before the original has run.

    The defaults are those of a source whose sizes and data are fixed.
    """

    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench, self._baseline = bench, baseline

    @classmethod
    def for_all_macros(cls, job: Job) -> Job:
        """`job`, with inputs that suit every value of its PARAMS.

        Raises `CannotTune` where a macro could change results that no check would see.
        """
        return job

    @classmethod
    @abstractmethod
    def open_benches(
        cls, job: Job, shapes: Sequence[Shapes], folder: Path, runner: Runner, clock: Clock
    ) -> tuple[list[Bench], list[Arguments]]:
        """For each workload: its bench, and the arguments that the kernel gets there."""

    @classmethod
    @abstractmethod
    def run_original(cls, bench: Bench, args: Arguments, at_least: float) -> Baseline: ...

    @classmethod
    def shrunk(cls, bench: Bench, args: Arguments, operations: float) -> Arguments | None:
        """A smaller call of the same proportions, with at most so many operations."""
        return None

    @classmethod
    def sliced(cls, bench: Bench, args: Arguments, operations: float) -> Arguments | None:
        """A call that does a part of the work of `args`, and whose time foretells the whole."""
        return None

    # For every candidate of a search:

    def screening_cases(self, variant: Variant) -> list[Case]:
        """A few quick calls that a wrong macro is apt to fail."""
        return []

    def strict_difference(self, case: Case, expected: Report, actual: Report) -> str | None:
        """One that not even fused arithmetic excuses."""
        return None

    @abstractmethod
    def check_repeatable(self) -> None:
        """Asked before a variant is blamed. Raises `UserError` if the original's answers vary."""

    # For verifying a finalist:

    @abstractmethod
    def cases(self, variant: Variant, builds: ComparedBuilds) -> Iterable[Case]:
        """The ordinary ones, at which the original finishes cleanly."""

    @abstractmethod
    def fault(self, variant: Variant, case: Case, builds: ComparedBuilds) -> Failure | None:
        """At one of `cases`."""

    def was_compared(self, case: Case, builds: ComparedBuilds) -> bool:
        """False where `fault` could tell nothing."""
        return True

    def unusual_sizes(self, variant: Variant) -> Iterable[Case]:
        """The original may be undefined on these, and on those of `unusual_data`."""
        return ()

    def unusual_data(self, variant: Variant) -> Iterable[Case]:
        return ()

    @property
    def sanitizer(self) -> Sanitizer:
        return Sanitizer(self._bench, self._baseline, self._baseline.checked)

    # For making sure that a finalist is nowhere slower:

    @abstractmethod
    def small_cases(self, sizes: Sequence[int]) -> list[Case]:
        """With no size above each of `sizes`."""

    def branch_cases(self, guarding_only: bool) -> list[tuple[Case, Case]]:
        """Data that takes other branches, each with a call of its size on the usual data."""
        return []

    @abstractmethod
    def misses_shortcut(self, rewrite: Rewrite) -> bool:
        """Whether it may do work that the original skips, on data that `branch_cases` lack."""

    @property
    def other_placements(self) -> Sequence[Placement]:
        """Of the arrays in memory, at which a winner is timed too."""
        return ()

    def original_answer(
        self, original: Path, case: Case, placement: Placement = Placement.AT_END
    ) -> Report | Failure:
        return self._bench.answer(original, case, self._baseline.timeout(case), placement)

    def is_valid(self, original: Path, case: Case) -> bool:
        return isinstance(self.original_answer(original, case), Report)

    def _difference(
        self, case: Case, expected: Report, actual: Report, is_reference: bool
    ) -> str | None:
        compare, may_reorder = self._bench.compare, self._bench.job.fp == "reassociate"
        if is_reference and not may_reorder:
            return compare.exact(case, expected, actual)
        if not case.overlaps:
            return (compare.close if is_reference else compare.similar)(case, expected, actual)
        # Results that feed back into their inputs magnify rounding, at worst until they overflow.
        is_tame = all(not o.abnormal and o.squares < 1e12 for o in expected.outputs.values())
        return compare.similar(case, expected, actual) if is_reference and is_tame else None
