"""Finds out whether more inlining would turn a call of `pow` into arithmetic with other bits."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp.job.job import Job
from itercomp.toolchain.ninja import BuildTarget, build

_LONGEST_COMPILE = 60  # seconds
_FOLDED = re.compile(rb"pow[fl]? \([^\n]*, (2\.0e\+0|-1\.0e\+0)\)")


def uses_pow(job: Job) -> bool:
    headers = (path.read_bytes() for path in job.kernel.headers if path.is_file())
    return any(re.search(rb"pow[fl]?\b", text) for text in (job.text, *headers))


def folds_powers(job: Job, flags: Sequence[str]) -> bool:
    """Whether gcc then knows more exponents to be 2 or -1. It is asked for its own notes."""
    after = _folded(job, flags)
    return after is None or (after > 0 and after > (_folded(job, ()) or 0))


def _folded(job: Job, flags: Sequence[str]) -> int | None:
    """How many there are after the last propagation of constants. None if gcc does not say."""
    with TemporaryDirectory(prefix="itercomp-") as name:
        folder, command = Path(name), job.command
        output = folder / "unit.s"
        asking = ("-fno-lto", "-w", "-fdump-tree-ccp", "-S", str(command.source), "-o", str(output))
        target = BuildTarget(output, ((*command.words, *flags, *asking),), command.directory)
        build([target], folder, jobs=1, timeout=_LONGEST_COMPILE, cpu_seconds=_LONGEST_COMPILE)
        dumps = sorted(folder.glob("*.ccp[2-9]"))
        counts = [len(_FOLDED.findall(dump.read_bytes())) for dump in dumps]
    return max(counts, default=None)
