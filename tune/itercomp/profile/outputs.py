"""Whether a tuned program did what the untuned one does."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from itercomp.profile.outputs_binary import binary_difference
from itercomp.profile.outputs_text import text_difference
from itercomp.profile.running import ProgramRun
from itercomp.profile.running_faults import ending

_LONG_RUN = 2.0  # seconds
_MOST_VERSIONS = 8  # of one untuned output that are read


def difference(
    untuned: Sequence[ProgramRun], tuned: ProgramRun, tolerant: bool = False
) -> str | None:
    """How one workload's run differs, as a clause; None if it does not.

    What differs among the `untuned` runs is ignored. With `tolerant`, so is rounding.
    """
    if tuned.status is None or tuned.status not in {run.status for run in untuned}:
        return f"it {ending(tuned)}"
    untuned = [run for run in untuned if run.status == tuned.status]
    # A long program gets too few runs for them to show what varies.
    is_few = len(untuned) == 1 or untuned[0].seconds > _LONG_RUN
    guesses_timings = is_few and not any(run.has_slow_clock for run in untuned)
    compare = partial(_file_difference, tolerant=tolerant, guesses_timings=guesses_timings)
    if found := compare([run.output for run in untuned], tuned.output):
        return f"its output differs {found}"
    for name, file in tuned.files.items():
        versions = [run.files[name] for run in untuned]
        written = [version for version in versions if version]
        if file is None or not written:
            if file not in versions:
                return f"it {'wrote' if file else 'did not write'} {name}"
        elif found := compare(written, file):
            return f"{name} differs {found}"
    return None


def _file_difference(
    untuned: Sequence[Path], tuned: Path, tolerant: bool, guesses_timings: bool
) -> str | None:
    if tuned in untuned:  # equal contents are kept once
        return None
    versions = [*dict.fromkeys(untuned)][:_MOST_VERSIONS]
    sizes = {file.stat().st_size for file in (*versions, tuned)}
    if _is_binary(versions[0]):
        if len(sizes) == 1:
            return binary_difference(versions, tuned, tolerant)
        if len(versions) == 1:
            return f"in size: {tuned.stat().st_size} bytes for {versions[0].stat().st_size}"
    # Also for a binary file whose header has a time stamp of varying length.
    return text_difference(versions, tuned, tolerant, guesses_timings)


def _is_binary(file: Path) -> bool:
    with file.open("rb") as stream:
        start = stream.read(1 << 16)
    strange = len(re.findall("[\0-\6\16-\32\ufffd]", start.decode(errors="replace")))
    return b"\0" in start or strange > len(start) / 10
