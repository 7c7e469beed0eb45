"""Configures and runs the firmware example."""

import re
from itertools import islice

from projects import Project

RUNNER = "-DITERCOMP_RUNNER=qemu-mps2-an386"


def configure(project: Project, *options: str, fails: bool = False) -> str:
    toolchain = project.source / "cortex-m4.cmake"
    return project.configure(
        f"--toolchain={toolchain}", "-DCMAKE_BUILD_TYPE=", *options, fails=fails
    )


def run_on_board(project: Project) -> tuple[dict[str, int], dict[str, int]]:
    """Each kernel's checksum, and its instructions."""
    output = project.build("--target", "run")
    rows = re.findall(r"(\w+): checksum (\d+), instructions (\d+)", output)
    return {row[0]: int(row[1]) for row in rows}, {row[0]: int(row[2]) for row in rows}


def right_checksums() -> dict[str, int]:
    """Worked out without C."""

    def samples():
        state = 1
        while True:
            state = (state * 1664525 + 1013904223) % 2**32
            yield (state >> 16) - 32768

    def checksum(values):
        total = 0
        for value in values:
            total = (total * 31 + value) % 2**32
        return total

    stream = samples()
    x, h = list(islice(stream, 287)), [value >> 2 for value in islice(stream, 32)]
    sums = (2**14 + sum(h[k] * x[i + k] for k in range(32)) for i in range(256))
    both = [value >> 8 for value in islice(stream, 2048)]
    a, b, n = both[::2], both[1::2], range(32)
    product = (sum(a[i * 32 + k] * b[k * 32 + j] for k in n) for i in n for j in n)
    return {
        "fir_q15": checksum(max(-32768, min(32767, total >> 15)) for total in sums),
        "matmul_f32": checksum(product),
    }
