"""The seam between measuring and the place where programs run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Finished:
    output: str
    errors: str
    status: int | None  # negative for a signal; None where we ended it for taking too long


class Runner(Protocol):
    def run(self, program: Path, arguments: Sequence[str], timeout: float) -> Finished:
        """Run a built program. The runner's own failure is a `CannotTune`, never a status."""
