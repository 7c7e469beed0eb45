"""Flashing is slow, so one image does several runs, of several programs."""

import shutil
import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from itercomp.core.job import Job
from itercomp.measure.bare_metal import image_part
from itercomp.measure.clock import Clock
from itercomp.measure.programs import Programs
from itercomp.target.board_runner import BoardRunner
from itercomp.target.runner import Finished
from itercomp.toolchain.ninja import Target, build

MOST_RUNS = 24
_ENTRIES = ("itercomp_locate", "itercomp_call")

Run = tuple[Path, Sequence[str]]  # a program, and its arguments


class SharedImages:
    def __init__(
        self, job: Job, programs: Programs, runner: BoardRunner, folder: Path, clock: Clock
    ) -> None:
        self._job, self._programs, self._runner, self._clock = job, programs, runner, clock
        self._folder = folder.absolute()
        self._most = MOST_RUNS  # halved whenever an image does not fit the board
        self._count = 0

    def run(self, runs: Sequence[Run], timeouts: Sequence[float]) -> dict[int, Finished]:
        """By index, the runs that went well. The others must be made alone."""
        answers: dict[int, Finished] = {}
        waiting = _from_a_fresh_start(runs)
        while len(group := waiting[: self._most]) > 1 and self._clock.remaining() > 0:
            programs = list(dict.fromkeys(runs[index][0] for index in group))
            calls = [(programs.index(runs[index][0]), runs[index][1]) for index in group]
            image = self._link(programs, 2 + sum(2 + len(words) for _, words in calls))
            if image is None:
                self._most = len(group) // 2
                continue
            timeout = min(sum(timeouts[index] for index in group), self._clock.remaining())
            finished = self._runner.run_many(image, calls, timeout)
            answers.update(zip(group, finished, strict=False))
            if not finished:
                break
            waiting = waiting[min(len(finished) + 1, len(group)) :]
        return answers

    def _link(self, programs: Sequence[Path], words: int) -> Path | None:
        if self._objcopy is None:
            return None
        self._count += 1
        folder = self._folder / f"image-{self._count}"
        folder.mkdir(exist_ok=True)
        suffixes = [f"_{index}" for index in range(len(programs))]
        table = image_part(self._job, folder, suffixes, words)
        steps, objects = list(table.commands), [*self._programs.harness_objects[:-1], table.output]
        for program, suffix in zip(programs, suffixes, strict=True):
            # Each keeps its own copy of the file's functions and variables.
            renames = (f"--redefine-sym={name}={name}{suffix}" for name in _ENTRIES)
            kept = (f"--keep-global-symbol={name}{suffix}" for name in _ENTRIES)
            objects.append(folder / f"program{suffix}.o")
            steps.append((self._objcopy, *renames, *kept, f"{program}.o", str(objects[-1])))
        image = folder / "image"
        steps.append(self._programs.linker.command(objects, image))
        target = Target(image, tuple(steps), self._job.command.directory)
        logs = build([target], folder, jobs=1, timeout=self._clock.remaining(), cpu_seconds=60)
        return image if logs.get(image, "too late") is None else None

    @cached_property
    def _objcopy(self) -> str | None:
        question = [*self._job.command.compiler, "-print-prog-name=objcopy"]
        answer = subprocess.run(question, capture_output=True, text=True, check=False)
        return shutil.which(answer.stdout.strip())


def _from_a_fresh_start(runs: Sequence[Run]) -> list[int]:
    """A program with variables of its own runs only once: a second run would find them changed."""
    first = {program: index for index, (program, _) in reversed(list(enumerate(runs)))}
    stateless = {program for program in first if not _has_variables(Path(f"{program}.o"))}
    return [i for i, (program, _) in enumerate(runs) if program in stateless or first[program] == i]


def _has_variables(object_file: Path) -> bool:
    with object_file.open("rb") as stream:
        sections = ELFFile(stream).iter_sections()
        return any(each["sh_flags"] & SH_FLAGS.SHF_WRITE and each["sh_size"] for each in sections)
