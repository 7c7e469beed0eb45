"""Links several programs into one firmware image, so that a board is flashed less often."""

import os
import shutil
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from itercomp.job.job import Job
from itercomp.measure.bare_metal import SCRIPT_WORDS, image_part
from itercomp.measure.clock import Clock
from itercomp.measure.programs import Programs
from itercomp.target.board_runner import BoardRunner, Call, script_words
from itercomp.target.runner import Finished
from itercomp.toolchain.children import ask
from itercomp.toolchain.ninja import BuildTarget, build

MOST_RUNS = 32
_ENTRIES = ("itercomp_locate", "itercomp_call")

Run = tuple[Path, Sequence[str]]  # a program, and its arguments


class SharedImages:
    def __init__(
        self, job: Job, programs: Programs, runner: BoardRunner, folder: Path, clock: Clock
    ) -> None:
        self._job, self._programs, self._runner, self._clock = job, programs, runner, clock
        self._folder = folder.absolute()
        self._most = MOST_RUNS  # halved whenever an image does not fit the board
        self._images: dict[tuple[tuple[Path, ...], int], Path | None] = {}
        self._has_variables = cache(_has_variables)

    def run(self, runs: Sequence[Run], timeouts: Sequence[float]) -> Iterator[tuple[int, Finished]]:
        """The runs that went well, by index. The others must be made alone."""
        waiting = range(len(runs))
        while len(group := waiting[: self._most]) > 1 and self._clock.remaining() > 0:
            programs, calls = self._script([runs[index] for index in group])
            words = max(1 << (script_words(calls) - 1).bit_length(), SCRIPT_WORDS)
            if (programs, words) not in self._images:
                self._images[programs, words] = self._link(programs, words)
            if (image := self._images[programs, words]) is None:
                self._most = len(group) // 2
                continue
            timeout = min(sum(timeouts[index] for index in group), self._clock.remaining())
            finished = self._runner.run_many(image, calls, timeout)
            if finished is None:
                return
            yield from zip(group, finished, strict=False)
            waiting = waiting[min(len(finished) + 1, len(group)) :]

    def _script(self, runs: Sequence[Run]) -> tuple[tuple[Path, ...], list[Call]]:
        """A program with variables has a copy for each run: a second would find them changed."""
        programs: list[Path] = []
        calls = []
        for program, words in runs:
            if program in programs and not self._has_variables(program):
                calls.append((programs.index(program), words))
            else:
                calls.append((len(programs), words))
                programs.append(program)
        return tuple(programs), calls

    def _link(self, programs: Sequence[Path], words: int) -> Path | None:
        if self._objcopy is None:
            return None
        folder = self._folder / f"image-{len(self._images)}"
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
        target = BuildTarget(image, tuple(steps), self._job.command.directory)
        with self._clock.compiling():
            logs = build([target], folder, jobs=1, timeout=self._clock.remaining(), cpu_seconds=60)
        return image if logs.get(image, "too late") is None else None

    @cached_property
    def _objcopy(self) -> str | None:
        question = [*self._job.command.compiler, "-print-prog-name=objcopy"]
        return shutil.which(os.fsdecode(ask(question).stdout).strip())


def _has_variables(program: Path) -> bool:
    with Path(f"{program}.o").open("rb") as stream:
        sections = ELFFile(stream).iter_sections()
        return any(each["sh_flags"] & SH_FLAGS.SHF_WRITE and each["sh_size"] for each in sections)
