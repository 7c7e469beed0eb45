"""Runs one case, and counts what became of it."""

import shutil
import traceback
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from differential import NoPoint, Result, Setup, compare, is_sound

from fuzzer.cases import random_case
from fuzzer.shrinking import shrink, symptom
from itercomp.core.errors import CannotTune

COLUMNS = ("kernels", "whole", "rewritten", "vectorised", "pairs", "ran", "faults", "unsound")
BUILDS = {
    "sanitized": Setup.build,
    "address": ("-O0", "-fsanitize=address"),  # quicker
    "O2": ("-O2",),
    "O3": ("-O3",),
}


@dataclass(frozen=True)
class Hunt:
    points: int
    kept: Path  # gets a folder for each fault
    tries: int = 0  # to shrink one
    build: str = "sanitized"
    having: str = ""  # see `Setup`

    def attempt(self, idiom: str, seed: int) -> Counter[str]:
        text, setup = random_case(idiom, seed, self.points)
        setup = replace(setup, having=self.having, build=BUILDS[self.build])
        with TemporaryDirectory() as folder:
            try:
                return _tally(compare(text, Path(folder), setup))
            except (CannotTune, NoPoint):
                return Counter(kernels=1)
            except Exception as error:
                kept, fault = self.kept / f"{idiom}-{seed}", symptom(error)
                shutil.copytree(folder, kept, dirs_exist_ok=True)
                (kept / "fault.txt").write_text(f"{setup}\n{traceback.format_exc()}")
            if not is_sound(text, Path(folder), setup):
                (kept / "unsound").touch()
                return Counter(kernels=1, unsound=1)
        if self.tries:
            text, setup = shrink(text, setup, fault, self.tries)
            (kept / "shrunk.c").write_text(f"// {fault}: {setup}\n{text}\n")
        return Counter(kernels=1, faults=1)


def _tally(result: Result) -> Counter[str]:
    return Counter(
        kernels=1,
        whole=int(result.is_whole and bool(result.ran)),
        rewritten=int(bool(result.ran)),
        vectorised=int(any("vector_size" in result.sources[n - 1] for n in result.ran)),
        pairs=len(result.sources),
        ran=len(result.ran),
    )
