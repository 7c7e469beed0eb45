"""Verifies variants at every workload, each of them once."""

from itercomp.core.outcome import BuildFailed
from itercomp.core.spec import Arguments
from itercomp.core.variant import Variant
from itercomp.measure.mix import Mix
from itercomp.measure.report import Failure
from itercomp.measure.verification import Verified, Verifier

Verdict = Verified | BuildFailed | Failure


class Verdicts:
    def __init__(self, mix: Mix) -> None:
        self.seconds = 0.0  # that the latest verification took
        self._clock = mix.bench.clock
        # Each keeps the original's answers, so a second variant costs less than the first.
        self._verifiers = [Verifier(load.bench, load.baseline) for load in mix.loads]
        self._known: dict[str, Verdict] = {}

    def of(self, variant: Variant) -> Verdict:
        if (key := repr(variant)) not in self._known:
            start = self._clock.elapsed()
            self._known[key] = self._verify(variant)
            self.seconds = self._clock.elapsed() - start
        return self._known[key]

    def has_passed(self, variant: Variant) -> bool:
        return isinstance(self._known.get(repr(variant)), Verified)

    def _verify(self, variant: Variant) -> Verdict:
        sizes: list[Arguments] = []
        for verifier in self._verifiers:
            verified = verifier.verify(variant)
            if not isinstance(verified, Verified):
                return verified
            program = verified.program
            sizes += [args for args in verified.sizes if args not in sizes]
        return Verified(program, tuple(sizes))
