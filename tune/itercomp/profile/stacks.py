"""Where a program spends its time."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from itercomp.profile.running import ProgramRun


@dataclass(frozen=True, slots=True)
class Function:
    """The time of a lambda, or of an OpenMP region, is that of the function around it."""

    name: str  # with its namespaces and classes, but no template arguments or parameters
    file: Path | None = None  # this and the next: of its definition
    line: int = 0
    unit: Path | None = None  # the source whose object holds this code
    library: str = ""  # the file that holds it, if that is not the project's or has no debug data


@dataclass(frozen=True, slots=True)
class Frame:
    function: Function
    is_inlined: bool = False


@dataclass(frozen=True, slots=True)
class Profile:
    # Innermost first and without system headers' frames, to its share of all CPU time.
    stacks: Mapping[tuple[Frame, ...], float]
    samples: int
    runs: tuple[tuple[ProgramRun, ...], ...] = ()  # by workload; they serve as untuned runs
    threads: int = 1  # the most that were seen at work in one process
