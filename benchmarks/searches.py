"""Races the winners of several searches of one kernel."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.contenders import compiled, tuned
from benchmarks.kernels import load
from benchmarks.race import race

NO_LIMIT = 3600


def speedups_of(
    name: str, searches: Mapping[str, Sequence[str]], cache_dir: Path | None, race_seconds: float
) -> tuple[dict[str, float], str]:
    """Over gcc, and which were wrong. Each has its own cache, so none learns from another."""
    kernel = load(name)
    with TemporaryDirectory() as scratch:
        libraries = {"gcc": compiled(kernel.source, "gcc", Path(scratch, "gcc.so"))}
        for search, options in searches.items():
            folder = Path(scratch, search)
            cache = (cache_dir or folder).absolute() / name / search
            libraries[search] = tuned(kernel, folder, cache, NO_LIMIT, *options).library
        outcome = race(kernel, libraries, race_seconds)
    speedups = {each: outcome.seconds["gcc"] / outcome.seconds[each] for each in searches}
    return speedups, ", ".join(outcome.wrong)
