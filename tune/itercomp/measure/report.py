"""Reads what the harness printed."""

import signal
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from itercomp.core.machine import Meter
from itercomp.core.outcome import Crashed, TimedOut, WrongAnswer
from itercomp.measure.request import Kind
from itercomp.target.runner import Finished

Failure = Crashed | TimedOut | WrongAnswer


@dataclass(frozen=True, slots=True)
class Output:
    kind: Kind
    size: int  # of one element
    count: int
    hash: int
    abnormal: int  # elements that are infinite, NaN or subnormal
    changed: bool
    squares: float  # the sum of the squares of its finite elements
    digests: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Report:
    outputs: Mapping[int, Output]  # by slot
    samples: tuple[float, ...]  # seconds a call
    untimed: float = 0.0  # seconds in the driver's set-up and check
    calls: tuple[tuple[int, ...], ...] = ()  # the integers that a watched kernel was called with

    @property
    def time(self) -> float:
        """The least sample: noise only ever adds."""
        return min(self.samples)


def read_report(
    finished: Finished, names: Sequence[str], watchdog: float, meter: Meter
) -> Report | Failure:
    if finished.status in (None, -signal.SIGALRM):
        limit = (
            f"{meter.count(watchdog):,.0f} instructions" if meter.is_exact else f"{watchdog:.2g} s"
        )
        return TimedOut(f"did not finish in {limit}")
    if finished.status or not finished.output.endswith("done\n"):
        return Crashed(_describe_end(finished))
    outputs, samples, untimed, calls = {}, [], 0.0, []
    try:
        for line in finished.output.splitlines():
            name, *words = line.split()
            numbers = [int(word, 16) for word in words]
            if name == "stray":
                return WrongAnswer(f"writes outside '{names[numbers[0]]}'")
            if name == "time":
                samples.append(meter.seconds(max(numbers[0], 1) / numbers[1]))
            if name == "untimed":
                untimed = numbers[0] / meter.ticks_per_second
            if name == "call":
                calls.append(tuple((number + 2**63) % 2**64 - 2**63 for number in numbers))
            if name == "output":
                slot, kind, size, count, digest, abnormal, changed = numbers[:7]
                squares, *digests = (struct.unpack(">d", bytes.fromhex(w))[0] for w in words[7:])
                outputs[slot] = Output(
                    Kind(kind), size, count, digest, abnormal, bool(changed), squares, (*digests,)
                )
    except (ValueError, IndexError, ZeroDivisionError, struct.error):
        samples.clear()
    if not samples:
        return Crashed("garbled the harness's report")
    return Report(outputs, tuple(samples), untimed, tuple(calls))


def _describe_end(finished: Finished) -> str:
    if finished.cause:
        return finished.cause
    status = finished.status or 0
    end = signal.strsignal(-status) if status < 0 else f"exited with status {status}"
    last_words = finished.errors.strip().splitlines()[-1:]
    return ": ".join([(end or "killed").lower(), *(line[:200] for line in last_words)])
