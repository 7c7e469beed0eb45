"""What the report takes from a program.json."""

from typing import Annotated

from msgspec import Meta, Struct

Speedup = Annotated[float, Meta(gt=0)]


class StoredFunction(Struct):
    name: str
    share: float
    speedup: Speedup = 1.0
    reason: str | None = None
    change: str = ""
    location: str = ""
    calls: int | None = None
    arguments: str = ""


class StoredPermission(Struct):
    keyword: str
    speedup: Speedup


class ProgramRound(Struct):
    untuned: float
    tuned: float


class StoredProgram(Struct):
    origin: str
    program: str = ""
    reason: str | None = None
    speedup: Speedup = 1.0
    is_raced: bool = True
    metric: str = "seconds"
    runs: list[list[str]] = []
    functions: list[StoredFunction] = []
    permissions: list[StoredPermission] = []
    rounds: list[ProgramRound] = []


def profile_rows(program: StoredProgram) -> list[tuple[str, float, float]]:
    """Each function, the rest and the whole, before and after, in shares of the untuned run.

    The tuned program is not sampled: a function's time is its share over its own gain.
    """
    rows = [
        (each.name, each.share, each.share if program.reason else each.share / each.speedup)
        for each in program.functions
    ]
    rest = max(1 - sum(each.share for each in program.functions), 0)
    return [*rows, ("the rest", rest, rest), ("the whole program", 1, 1 / program.speedup)]
