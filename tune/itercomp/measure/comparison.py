"""Whether two runs gave the same outputs."""

import math

from itercomp.core.job import Job
from itercomp.core.kernel import Kernel
from itercomp.measure.inputs import all_expressions, slot_names
from itercomp.measure.report import Output, Report
from itercomp.measure.request import Case, Kind

EPSILON = {4: 2.0**-23, 8: 2.0**-52}
GROSS = 0.02  # no rounding explains a greater difference on well-conditioned inputs


def float_sizes(kernel: Kernel) -> set[int]:
    types = [part.type for part in all_expressions(kernel)]
    types += (array.element for array in kernel.arrays.values())
    types += (scalar.type for scalar in kernel.scalars.values())
    return {each.size for each in types if each.is_float}


class Comparison:
    """Each method returns how `actual` differs, or None where it passes."""

    def __init__(self, job: Job) -> None:
        self._names = slot_names(job.kernel)
        self._tolerance = job.spec.relative_tolerance
        self._epsilon = EPSILON.get(min(float_sizes(job.kernel), default=8), EPSILON[8])

    def exact(self, case: Case, expected: Report, actual: Report) -> str | None:
        for slot, output in expected.outputs.items():
            if output.hash != actual.outputs[slot].hash:
                return self._describe(case, slot)
        return None

    def close(self, case: Case, expected: Report, actual: Report) -> str | None:
        """Floats within the tolerance, which by default grows with the length of a sum."""
        for slot, output in expected.outputs.items():
            terms = case.operations / max(case.slots[slot].count, 1)
            tolerance = self._tolerance
            if tolerance is None:
                tolerance = min(self._epsilon * (64 + 8 * math.sqrt(terms)), GROSS)
            if output.hash != actual.outputs[slot].hash and (
                case.slots[slot].kind != Kind.FLOAT
                or not _distance(output, actual.outputs[slot]) <= tolerance
            ):
                return self._describe(case, slot)
        return None

    def similar(self, case: Case, expected: Report, actual: Report) -> str | None:
        """For a program whose twin is right: only a miscompilation would fail this."""
        for slot, output in expected.outputs.items():
            other = actual.outputs[slot]
            # Inputs are near 1, so a result far below that has cancelled, and is mostly rounding.
            if output.hash != other.hash and not _distance(output, other, floor=0.01) <= GROSS:
                return self._describe(case, slot)
        return None

    def _describe(self, case: Case, slot: int) -> str:
        return f"'{self._names[slot]}' differs from the original's at {case.description}"


def _distance(expected: Output, actual: Output, floor: float = 1e-300) -> float:
    """An estimate of |actual - expected| / |expected|, in the Euclidean norm."""
    if expected.abnormal != actual.abnormal or expected.squares == math.inf:
        return math.inf
    return math.dist(expected.digests, actual.digests) / max(math.sqrt(expected.squares), floor)
