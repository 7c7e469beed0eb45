"""Gives a job the machine that its programs run on. A lock entry is found without this."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.job.job import Job
from itercomp.target.board import board_path, read_board
from itercomp.target.choice import choose_destination


def with_target_machine(
    job: Job,
    runner: str,
    emulator: Sequence[str] = (),
    cross_compiling: bool = False,
    base: Path = Path(),
    memory: Path | None = None,
    fresh: bool = False,
) -> Job:
    """Raises `CannotTune` where there is nowhere to run. See `choose_destination` for the rest."""
    site = choose_destination(runner, job.dialect, emulator, cross_compiling, base, memory, fresh)
    return replace(job, machine=site.machine, runner=site.runner)


def runner_files(runner: str, base: Path) -> tuple[Path, ...]:
    """Those whose change makes it another board."""
    path = board_path(runner, base)
    return (path, *read_board(path).files) if path else ()
