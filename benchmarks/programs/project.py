"""A CMake project with one itercomp_tune_program(), and what that call says."""

import shlex
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Project:
    name: str
    source: Path
    options: tuple[str, ...] = ()  # for CMake
    is_limit_case: bool = False  # of the tuner's time and memory, so it has no rivals


@dataclass(frozen=True)
class Call:
    target: str
    executable: Path  # within any of its build folders
    runs: list[list[str]]
    working_directory: Path | None
    output_files: list[str]


PROGRAMS = {
    name: Project(name, HERE / name)
    for name in ("transformer", "imaging", "codec", "particles", "solver", "mail_filter")
}
LIMIT_CASES = {
    "tiny_calls": Project("tiny_calls", HERE / "tiny_calls", is_limit_case=True),
    "minute": Project("minute", HERE / "solver", ("-DSTEPS=180",), is_limit_case=True),
}


def read_call(build: Path) -> Call:
    """As stub/itercompConfig.cmake noted it."""
    values = defaultdict(list)
    for line in (build / "call.txt").read_text().splitlines():
        keyword, _, value = line.partition(" ")
        values[keyword].append(value)
    return Call(
        target=values["TARGET"][0],
        executable=Path(values["EXECUTABLE"][0]).relative_to(build),
        runs=[shlex.split(arguments) for arguments in values["RUN"] or [""]],
        working_directory=next(map(Path, values["WORKING_DIRECTORY"]), None),
        output_files=values["OUTPUT_FILES"],
    )
