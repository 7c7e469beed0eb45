"""Reads the result.json files of a build folder."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from itercomp.core.errors import UserError
from itercomp.core.formats import check_format
from itercomp.core.space import Value
from itercomp.output.results import RESULT_SCHEMA_VERSION, result_path, sources_path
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


def read_results(build: Path, kernel: str | None) -> list[StoredResult]:
    paths = {path.parent.name: path for path in sorted(build.glob("itercomp/*/result.json"))}
    if not paths:
        remedy = "name the build folder of a project that has been configured"
        raise UserError(f"there is no {result_path(build, '<kernel>')}", remedy)
    if kernel and kernel not in paths:
        raise UserError(f"{build} has no kernel '{kernel}'", suggestion(kernel, paths))
    return [_result(path) for name, path in paths.items() if kernel in (None, name)]


def _result(path: Path) -> StoredResult:
    check_format(_read(path, _Head).schema_version, RESULT_SCHEMA_VERSION, path)
    return _read(path, StoredResult)


def read_sources(build: Path, kernel: str) -> Sources:
    path = sources_path(build, kernel)
    return _read(path, Sources) if path.is_file() else Sources()


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise UserError(f"{path} is damaged: {error}", "configure the project again") from None
