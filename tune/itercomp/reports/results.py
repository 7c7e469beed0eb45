"""Reads the result.json and program.json files of a build folder."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from itercomp.core.errors import UserError
from itercomp.core.formats import check_format
from itercomp.core.space import Value
from itercomp.output.results import RESULT_SCHEMA_VERSION, result_path, sources_path
from itercomp.reports.programs import StoredProgram
from itercomp.request.options.node import suggestion

T = TypeVar("T")


class StoredTrial(Struct):
    parameters: dict[str, Value]
    outcome: str
    time: float | None = None
    detail: str = ""
    samples: list[float] = []
    cut_short: bool = False
    predicted: float | None = None
    code_size: int | None = None
    object_size: int | None = None
    working_set: int | None = None
    hit_rate: float | None = None


class Round(Struct):
    original: float | None
    winner: float | None


class StoredWorkload(Struct):
    args: dict[str, int | float]


class _Head(Struct):
    schema_version: int = RESULT_SCHEMA_VERSION


class StoredResult(Struct):
    kernel: str
    origin: str
    strategy: str = ""
    metric: str = "seconds"
    reason: str | None = None
    speedup: float = 1.0
    speedup_is_lower_bound: bool = False
    speedup_range: tuple[float, float] | None = None
    original_time: float | None = None
    winner_time: float | None = None
    code_size: int | None = None
    workloads: list[StoredWorkload] = []
    parameters: dict[str, Value] = {}
    rounds: list[Round] = []
    filtered: list[dict[str, Value]] = []
    trials: list[StoredTrial] = []


class Sources(Struct):
    source: str = ""
    copy: str | None = None


def read_results(build: Path, name: str | None) -> tuple[list[StoredResult], list[StoredProgram]]:
    """All kernels and programs, or those of that name."""
    kernels, programs = (
        {path.parent.name: path for path in sorted(build.glob(f"itercomp/*/{file}.json"))}
        for file in ("result", "program")
    )
    if not kernels and not programs:
        remedy = "name the build folder of a project that has been configured"
        missing = f"{result_path(build, '<kernel>')}, nor any program.json"
        raise UserError(f"there is no {missing}", remedy)
    if name and name not in (known := kernels | programs):
        raise UserError(f"{build} has no kernel or program '{name}'", suggestion(name, known))
    return (
        [_checked(path, StoredResult) for each, path in kernels.items() if name in (None, each)],
        [
            msgspec.structs.replace(_checked(path, StoredProgram), program=each)
            for each, path in programs.items()
            if name in (None, each)
        ],
    )


def _checked(path: Path, kind: type[T]) -> T:
    check_format(_read(path, _Head).schema_version, RESULT_SCHEMA_VERSION, path)
    return _read(path, kind)


def read_sources(build: Path, kernel: str) -> Sources:
    path = sources_path(build, kernel)
    return _read(path, Sources) if path.is_file() else Sources()


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is damaged: {error}", "configure the project again") from None
