"""Runs the builds of a program in turn, and checks their outputs."""

import hashlib
import re
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.programs.project import Call

# A rounded time can be the same in every untuned run, so its line is also known by its words.
TIMING = re.compile(rb"\b(time|elapsed|took|seconds)\b|/s\b", re.IGNORECASE)


@dataclass(frozen=True)
class ProgramRace:
    seconds: dict[str, float]  # the least of each contender's rounds
    wrong: list[str]


def race(call: Call, builds: Mapping[str, Path], rounds: int) -> ProgramRace:
    """The first build gives the right answers, but for lines that differ between its own runs."""
    names = list(builds)
    times: dict[str, list[float]] = {name: [] for name in names}
    outputs: dict[str, list[list[bytes]]] = {name: [] for name in names}
    for number in range(rounds):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            runs = [_run(call, builds[name], arguments) for arguments in call.runs]
            times[name].append(sum(seconds for seconds, _ in runs))
            outputs[name].append([line for _, lines in runs for line in lines])

    right = outputs[names[0]]
    steady = [i for i, same in enumerate(zip(*right, strict=False)) if len(set(same)) == 1]

    def agrees(lines: list[bytes]) -> bool:
        return len(lines) == len(right[0]) and all(lines[i] == right[0][i] for i in steady)

    wrong = [name for name in names if not all(map(agrees, outputs[name]))]
    return ProgramRace({name: min(each) for name, each in times.items()}, wrong)


def _run(call: Call, build: Path, arguments: list[str]) -> tuple[float, list[bytes]]:
    """Its time, and as lines its status, its output and a digest of each file."""
    with TemporaryDirectory() as scratch:
        folder = call.working_directory or Path(scratch)
        files = [folder / name for name in call.output_files]
        for path in files:
            path.unlink(missing_ok=True)
        command = [build / call.executable, *arguments]
        start = time.perf_counter()
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
        seconds = time.perf_counter() - start
        lines = [line for line in done.stdout.splitlines() if not TIMING.search(line)]
        return seconds, [b"%d" % done.returncode, *lines, *map(_digest, files)]


def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest() if path.exists() else b"missing"
