"""Checks a variant's stack use against `max_stack`, from the compiler's -fstack-usage."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

from itercomp.job.job import Job

_FIRST_CLANG = 13  # that has -fstack-usage
_RED_ZONE = 128  # bytes below the stack pointer, which a leaf on x86-64 uses and does not report
_FRAME = re.compile(r"^(?:.*:\d+:\d+:|.*:)(.*)\t(\d+)\t", re.MULTILINE)


def flags(job: Job) -> list[str]:
    dialect = job.dialect
    is_told = dialect.family == "gcc" or dialect.major_version >= _FIRST_CLANG
    return ["-fstack-usage"] if is_told else []


def report(output: Path) -> str:
    """What `flags` made the compiler write beside a program or an object file."""
    path = output.with_suffix(".su")
    return path.read_text(errors="replace") if path.is_file() else ""


def excess(job: Job, own: str, original: str = "") -> str | None:
    """The complaint, if the program with the report `own` goes too deep.

    With that of the `original`, what padding and flags add to the user's functions counts too.
    """
    helpers, users = _frames(job, own)
    # The helpers of one nest call each other; those of two never do.
    depth = max((sum(chain.values()) for chain in helpers.values()), default=0)
    depth += _RED_ZONE if helpers and "__x86_64__" in job.dialect.macros else 0
    if before := _frames(job, original)[1]:
        # Inlining moves a frame from one function to another, which leaves the total as it is.
        most = max((users - before).values(), default=0)
        depth += max(min(most, users.total() - before.total()), 0)
    if depth <= job.spec.max_stack:
        return None
    return f"it takes {depth:,} bytes of stack, and max_stack is {job.spec.max_stack:,}"


def _frames(job: Job, text: str) -> tuple[Mapping[str, Mapping[str, int]], Counter[str]]:
    """For each nest, the largest frame at each level of its calls; and those of other functions."""
    helper = re.compile(
        rf"itercomp_{re.escape(job.kernel.function)}_(\d+)"
        r"(_loops)?((?:_part\d+)*)(?:_piece(\d+)_\d+)?((?:_case\d+|_standby)*)"
    )
    helpers: dict[str, Counter[str]] = defaultdict(Counter)
    users: Counter[str] = Counter()
    for name, size in _FRAME.findall(text):
        if found := helper.search(name):
            chain = helpers[found[1] + found[5]]
            is_outlined = "_omp_fn" in name or "omp_outlined" in name
            level = f"{found[2]} {found[3].count('_')} {found[4]} {is_outlined}"
            chain[level] = max(chain[level], int(size))
        else:
            users[name] += int(size)
    return helpers, users
