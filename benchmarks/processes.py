"""The wall time and peak memory of a command and all that it starts. Linux only."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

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


def run(
    *command: str | Path, cwd: Path | None = None, quiet: bool = False, proportional: bool = False
) -> Cost:
    """Its output goes to standard error, which leaves standard output to the report.

    Pages that processes share count once for each, or with `proportional` once in all.
    """
    start, peak = time.perf_counter(), 0
    size = _proportional_bytes if proportional else _resident_bytes
    output = subprocess.DEVNULL if quiet else sys.stderr
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=output, cwd=cwd, env=environment()
    ) as process:
        while process.poll() is None:
            peak = max(peak, sum(map(size, _tree(process.pid))))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, peak / 1e6)


def _tree(root: int) -> list[int]:
    with suppress(psutil.NoSuchProcess):  # it may have just ended
        return [root, *(child.pid for child in psutil.Process(root).children(recursive=True))]
    return []


def _resident_bytes(pid: int) -> int:
    with suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def _proportional_bytes(pid: int) -> int:
    with suppress(OSError, IndexError):
        text = Path(f"/proc/{pid}/smaps_rollup").read_text()
        return 1024 * int(text.partition("\nPss:")[2].split()[0])
    return 0
