"""Holds generated code to `max_stack` on bare metal. Only the compiler knows what it spills."""

import re
from collections import Counter
from pathlib import Path

from itercomp.core.job import Job

_FIRST_CLANG = 13  # that has -fstack-usage


def flags(job: Job) -> list[str]:
    dialect = job.dialect
    is_told = dialect.family == "gcc" or dialect.major_version >= _FIRST_CLANG
    return ["-fstack-usage"] if job.machine.bare_metal and is_told else []


def excess(job: Job, program: Path) -> str | None:
    """The complaint, if `program` was compiled with `flags` and its helpers go too deep."""
    report = Path(f"{program}.su")
    if not report.is_file():
        return None
    helper = rf"itercomp_{re.escape(job.kernel.function)}_(\d+)(?:_loops)?((?:_case\d+)*)"
    # The helpers of one nest call each other; those of two never do.
    depths: Counter[tuple[str, str]] = Counter()
    text = report.read_text(errors="replace")
    for nest, case, size in re.findall(rf"{helper}[^\t/\n]*\t(\d+)\t", text):
        depths[nest, case] += int(size)
    depth, limit = max(depths.values(), default=0), job.spec.max_stack
    if depth <= limit:
        return None
    return f"it takes {depth:,} bytes of stack, and max_stack is {limit:,}"
