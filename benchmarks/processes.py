"""The wall time and peak memory of a command and all that it starts. Linux only."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

# Rare enough to leave the tuner's timings alone, yet several times in each compiler's life.
SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def environment() -> dict[str, str]:
    """Default settings, and this interpreter's itercomp, cmake and ninja."""
    settings = ("ITERCOMP_", "CMAKE_", "CFLAGS", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return kept | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run(*command: str | Path) -> Cost:
    """Its output goes to standard error, which leaves standard output to the report."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=sys.stderr, env=environment()) as process:
        while process.poll() is None:
            peak = max(peak, _resident_bytes(process.pid))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, peak / 1e6)


def _resident_bytes(root: int) -> int:
    """An upper bound: pages that processes share count once for each."""
    parents, pages = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):  # it may have just ended
            fields = stat.read_text().rpartition(")")[2].split()
            parents[int(stat.parent.name)] = int(fields[1])
            pages[int(stat.parent.name)] = int(fields[21])
    tree = [root]
    for pid in tree:
        tree.extend(child for child, parent in parents.items() if parent == pid)
    return sum(pages.get(pid, 0) for pid in tree) * os.sysconf("SC_PAGE_SIZE")
