"""The interface for running a built program: here, over ssh, in an emulator or on a board."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from itercomp.core.errors import Reason

Result = TypeVar("Result")

TRIES = 3
PAUSE = 0.2  # seconds before the second try; it grows


@dataclass(frozen=True, slots=True)
class Finished:
    output: str
    errors: str
    status: int | None  # negative for a signal; None where we ended it for taking too long
    cause: str = ""  # of its end, from a board, which has no signals


class RunnerFailure(Exception):
    """The way to the target broke. It says nothing of a variant, so nothing may be kept of it.

    It is no `CannotTune`, which a search may catch to go on with another space.
    """

    def __init__(self, text: str, remedy: str = "") -> None:
        super().__init__(text)
        self.reason = Reason("runner-failed", text, remedy=remedy)


class Runner(Protocol):
    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        """Run a built program. The runner's own failure is an exception, never a status."""

    def close(self) -> None:
        """Leave nothing behind on the target."""


def retried(attempt: Callable[[], Result]) -> Result:
    for failures in range(1, TRIES):
        try:
            return attempt()
        except RunnerFailure:
            time.sleep(PAUSE * failures**2)
    return attempt()


def signalled(status: int | None) -> int | None:
    """A shell adds 128 to the signal that ended its program."""
    return 128 - status if status is not None and 128 < status < 160 else status


def last_words(log: str) -> str:
    """The end of a tool's complaint, to follow our own."""
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    return f": {lines[-1][:200]}" if lines else ""
