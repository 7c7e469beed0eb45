"""Whether two runs gave the same outputs."""

import math
from collections.abc import Callable

from itercomp.compiler.function import Kernel
from itercomp.job.job import Job
from itercomp.measure.callers import caller_of
from itercomp.measure.inputs.made_up import all_expressions
from itercomp.measure.report import Output, Report
from itercomp.measure.request import Case, Kind

EPSILON = {4: 2.0**-23, 8: 2.0**-52}
GROSS = 0.02  # no rounding explains a greater difference on well-conditioned inputs
REORDERED = ", but within the tolerance: FP reassociate would allow it"

Excuse = Callable[[Output, Output], bool]


def float_sizes(kernel: Kernel) -> set[int]:
    types = [part.type for part in all_expressions(kernel)]
    types += (array.element for array in kernel.arrays.values())
    types += (scalar.type for scalar in kernel.scalars.values())
    return {each.size for each in types if each.is_float}


class Comparison:
    """Each method returns how `actual` differs, or None where it passes."""

    def __init__(self, job: Job) -> None:
        self._caller = caller_of(job)
        self._tolerance = job.spec.relative_tolerance
        self._least_size = min(float_sizes(job.kernel), default=8)

    def exact(self, case: Case, expected: Report, actual: Report) -> str | None:
        return self._judge(case, expected, actual, lambda *_: False)

    def close(self, case: Case, expected: Report, actual: Report) -> str | None:
        """Floats within the tolerance, which by default grows with the length of a sum."""

        def passes(output: Output, other: Output) -> bool:
            tolerance = self._tolerance
            if tolerance is None:
                epsilon = EPSILON.get(min(self._least_size, output.size), EPSILON[8])
                terms = case.operations / max(output.count, 1)
                tolerance = min(epsilon * (64 + 8 * math.sqrt(terms)), GROSS)
            return output.kind == Kind.FLOAT and _distance(output, other) <= tolerance

        return self._judge(case, expected, actual, passes)

    def similar(self, case: Case, expected: Report, actual: Report) -> str | None:
        """For a program whose unfused build is right: only a miscompilation would fail this."""
        # Inputs are near 1, so a result far below that has cancelled, and is mostly rounding.
        return self._judge(case, expected, actual, lambda a, b: _distance(a, b, 0.01) <= GROSS)

    def same_bytes(self, case: Case, expected: Report, actual: Report) -> str | None:
        """For what a driver names as bytes, which not even fused arithmetic may change."""
        return self._judge(case, expected, actual, lambda output, _: output.kind == Kind.FLOAT)

    def first_unequal(
        self, expected: Report, actual: Report, passes: Excuse = lambda *_: False
    ) -> str | None:
        """The name of an output."""
        for slot in sorted({*expected.outputs, *actual.outputs}):
            output, other = expected.outputs.get(slot), actual.outputs.get(slot)
            if (
                not (output and other)
                or (output.kind, output.size, output.count) != (other.kind, other.size, other.count)
                or (output.hash != other.hash and not passes(output, other))
            ):
                return self._caller.output_name(slot)
        return None

    def _judge(self, case: Case, expected: Report, actual: Report, passes: Excuse) -> str | None:
        name = self.first_unequal(expected, actual, passes)
        return name and f"{name} differs from the original's at {case.description}"


def _distance(expected: Output, actual: Output, floor: float = 1e-300) -> float:
    """An estimate of |actual - expected| / |expected|, in the Euclidean norm."""
    if expected.abnormal != actual.abnormal or expected.squares == math.inf:
        return math.inf
    return math.dist(expected.digests, actual.digests) / max(math.sqrt(expected.squares), floor)
