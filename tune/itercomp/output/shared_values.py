"""Files that read a winner's macros from its header must fall back together with the kernel's.

The build may change a header after the winner was found, and compiles files in any order. So each
of these files tests the same digests, and on a change takes the original's values as flags.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from itercomp.core.params import header_macros, macro_flags
from itercomp.output.headers import KernelResult
from itercomp.output.instructions import SharedValues
from itercomp.output.swaps import digests_of, readers_of
from itercomp.request.request import CompileUnit, Request
from itercomp.toolchain.language import language_of
from itercomp.tuning.cache_query import Winner
from itercomp.tuning.kernel_tuner import Decision


def shared_values(
    settled: Sequence[KernelResult], untuned: Mapping[Path, tuple[str, ...]], request: Request
) -> dict[Path, SharedValues]:
    """By copy, as is `untuned`: the flags that a file gets whoever wins."""
    # A reader may have a winner with readers of its own, so a configuration falls back as one.
    files: dict[str, dict[str, tuple[str, ...]]] = {}
    members: dict[tuple[Path, str], dict[str, tuple[str, ...]]] = defaultdict(dict)
    for each, verdict, readers in _read_winners(settled, request):
        name, unit = each.kernel.call.name, verdict.unit
        files.setdefault(unit.config, {}).update(digests_of(unit, [verdict], request))
        members.setdefault((unit.copy, unit.config), {})
        values = macro_flags(header_macros(name, each.defaults[unit.copy]))
        for reader in readers:
            own = members[reader.copy, reader.config]
            if name not in own or reader.target == unit.target:
                own[name] = values
    return {
        copy: SharedValues(files[config], sum(own.values(), untuned.get(copy, ())))
        for (copy, config), own in members.items()
    }


def _read_winners(
    settled: Sequence[KernelResult], request: Request
) -> Iterator[tuple[KernelResult, Decision, list[CompileUnit]]]:
    """Make tunes again before it compiles, and Fortran has no launcher."""
    for each in () if request.by_make else settled:
        for verdict in each.verdicts:
            if isinstance(verdict.outcome, Winner) and verdict.outcome.record.variant.macros:
                readers = list(readers_of(verdict.unit, [each.kernel], request))
                languages = {language_of(unit.command) for unit in (verdict.unit, *readers)}
                if readers and "fortran" not in languages:
                    yield each, verdict, readers
