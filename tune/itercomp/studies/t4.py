"""A search over measurements that another tuner recorded, in the T4 results format."""

import gzip
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import msgspec

from itercomp.core.errors import UserError
from itercomp.core.outcome import Crashed, Outcome, Timed
from itercomp.core.space import Axis, Point, Space, Value
from itercomp.core.variant import Variant
from itercomp.search.strategies.exploration import Exploration, explore
from itercomp.search.strategies.registry import STRATEGIES


class _Measurement(msgspec.Struct):
    name: str
    value: object = None


class _Result(msgspec.Struct):
    configuration: dict[str, object]
    invalidity: str = "correct"
    measurements: list[_Measurement] = []


class _ResultsFile(msgspec.Struct):
    results: list[_Result]


@dataclass(frozen=True, slots=True)
class ReplayResult:
    executions: int
    best: float | None  # None where every execution failed
    optimum: float
    parameters: Mapping[str, Value]
    times: Sequence[float | None]  # of each execution


class RecordedTimes(Space):
    """A space. A configuration that is absent breaks a constraint."""

    def __init__(self, names: Sequence[str], times: Mapping[Point, float]) -> None:
        self.times = times
        self.size = len(times)
        self.points = self.listed_points = list(times)
        columns = (list(dict.fromkeys(column)) for column in zip(*times, strict=True))
        self.axes = [
            Axis(name, sorted(values), "number")
            if all(isinstance(value, int) for value in values)
            else Axis(name, values, "choice")
            for name, values in zip(names, columns, strict=True)
        ]

    def canonical(self, point: Point) -> Point | None:
        return point if point in self.times else None

    def sample(self, random: Random) -> Point:
        return random.choice(self.points)

    def variant(self, point: Point) -> Variant:
        raise AssertionError("a recorded space has no code")


def read_t4(path: Path) -> RecordedTimes:
    remedy = "give a results file in the T4 format, as .json or .json.gz"
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            results = msgspec.json.decode(file.read(), type=_ResultsFile).results
    except (OSError, EOFError, UnicodeError, msgspec.MsgspecError) as error:
        raise UserError(f"cannot read {path}: {error}", remedy) from error
    names = list(dict.fromkeys(name for result in results for name in result.configuration))
    times = {
        tuple(_value(result.configuration.get(name)) for name in names): _time(result)
        for result in results
    }
    if not names or min(times.values()) == math.inf:
        raise UserError(f"{path} has no correct result with a measurement named 'time'", remedy)
    return RecordedTimes(names, times)


def _value(given: object) -> Value:
    return int(given) if isinstance(given, int) else str(given)


def _time(result: _Result) -> float:
    times = (m.value for m in result.measurements if m.name == "time")
    time = next(times, None) if result.invalidity == "correct" else None
    return float(time) if isinstance(time, int | float) else math.inf


def replay(space: RecordedTimes, strategy: str, budget: int, seed: int) -> ReplayResult:
    def evaluate(points: Sequence[Point]) -> Iterator[tuple[Point, Outcome]]:
        for point in points:
            time = space.times[point]
            yield point, Timed(((time,),), time) if time < math.inf else Crashed("as recorded")

    state = Exploration(space, Random(seed), cache_size=None, batch=1)
    explore(STRATEGIES[strategy], state, evaluate, budget)
    optimum = min(space.times.values())
    times = [one.time if isinstance(one, Timed) else None for one in state.outcomes.values()]
    for point in state.ranking()[:1]:
        return ReplayResult(len(times), state.time(point), optimum, space.parameters(point), times)
    return ReplayResult(len(times), None, optimum, {}, times)
