"""Runs the original under the undefined-behaviour sanitizer, to rule out invalid test inputs."""

from pathlib import Path

from itercomp.compiler.calls import infer_extents, may_leave_object
from itercomp.core.outcome import Crashed, WrongAnswer
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import ORIGINAL, Bench
from itercomp.measure.builder import Build
from itercomp.measure.report import Failure
from itercomp.measure.request import Case

SLOWDOWN = 4  # the checks keep loops from being vectorised
# Traps need no run-time library. Compilers define a left shift of a negative number.
_FLAGS = (
    "-fsanitize=shift-exponent,integer-divide-by-zero,float-cast-overflow",
    "-fsanitize=bounds,vla-bound,unreachable,builtin",
    "-fsanitize-undefined-trap-on-error",
    "-UNDEBUG",
)
_BOUNDS = ("-fsanitize=bounds", "-fsanitize-undefined-trap-on-error")
_OVERFLOW = "-fsanitize=signed-integer-overflow"
_WRAPPING = {"-fwrapv", "-fno-strict-overflow"}


class Sanitizer:
    def __init__(self, bench: Bench, baseline: Baseline, ordinary: Case) -> None:
        """`ordinary` is a call like the tuned one, on the usual made-up data."""
        self._bench, self._baseline, self._ordinary = bench, baseline, ordinary

    def objection(self, case: Case) -> Failure | None:
        """How the original fails on `case` under the checks.

        A check that ordinary data fails too excuses nothing: a hash may rely on signed overflow.
        """
        wraps = not _WRAPPING.isdisjoint(self._bench.job.command.flags)
        for flags in [_FLAGS] if wraps else [(*_FLAGS, _OVERFLOW), _FLAGS]:
            if (failure := self._failure(flags, case)) is None:
                return None
            if self._failure(flags, self._ordinary) is None:
                return failure
        return None

    def stray_index(self, case: Case) -> Failure | None:
        """Past a declared array, each build would read other data, and none need crash."""
        kernel, spec = self._bench.job.kernel, self._bench.job.spec
        if not may_leave_object(kernel, spec, case.args, infer_extents(kernel, spec, case.args)):
            return None
        return self._failure(_BOUNDS, case) and WrongAnswer("an index leaves its array")

    def fails_assertion(self, case: Case) -> bool:
        return self._failure(("-UNDEBUG",), case) is not None

    def _failure(self, flags: tuple[str, ...], case: Case) -> Failure | None:
        (program,) = self._bench.build(Build(ORIGINAL, flags=flags))
        if not isinstance(program, Path):
            return None
        result = self._bench.answer(program, case, SLOWDOWN * self._baseline.timeout(case))
        return result if isinstance(result, Crashed | WrongAnswer) else None
