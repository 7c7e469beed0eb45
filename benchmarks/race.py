"""Times contenders in turn, in this process and on the same memory, and checks their outputs."""

import ctypes
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.kernels import Kernel

TURN_SECONDS = 0.05  # fast contenders repeat within a turn, so that they are timed warm too
TOLERANCES = {"float32": 1e-4, "float64": 1e-10}  # compilers fuse, and OpenBLAS reorders sums


@dataclass(frozen=True)
class Race:
    seconds: dict[str, float]  # the least of each contender's calls
    wrong: list[str]


def race(
    kernel: Kernel, libraries: Mapping[str, Path], duration: float, least_rounds: int = 2
) -> Race:
    """The first library gives the right answers."""
    arguments = kernel.arguments()
    arrays = [value for value in arguments if isinstance(value, np.ndarray)]
    inputs = [array.copy() for array in arrays]
    passed = [value.ctypes if isinstance(value, np.ndarray) else value for value in arguments]
    functions = {name: ctypes.CDLL(str(path))[kernel.name] for name, path in libraries.items()}

    def call(name: str) -> float:
        for array, fresh in zip(arrays, inputs, strict=True):
            np.copyto(array, fresh)
        start = time.perf_counter()
        functions[name](*passed)
        return time.perf_counter() - start

    best, wrong, expected = {}, [], []
    for name in functions:
        best[name] = call(name)
        expected = expected or [array.copy() for array in arrays]
        if not all(map(agree, arrays, expected)):
            wrong.append(name)

    rounds, end = 0, time.perf_counter() + duration
    while rounds < least_rounds or time.perf_counter() < end:
        for name in functions:
            repeats = min(math.ceil(TURN_SECONDS / best[name]), 20)
            best[name] = min(best[name], *(call(name) for _ in range(repeats)))
        rounds += 1
    return Race(best, wrong)


def agree(actual: np.ndarray, expected: np.ndarray) -> bool:
    if expected.dtype.kind != "f":
        return np.array_equal(actual, expected)
    bound = TOLERANCES[expected.dtype.name] * np.abs(expected).max()
    return bool(np.isfinite(bound) and np.abs(actual - expected).max() <= bound)
