"""Keeps the files that read a winner's macros consistent with the kernel's file after an edit.

The build may change a header after the winner was found, and compiles files in any order. So each
of these files tests the same digests, and on a change takes the original's values as flags.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from itercomp.core.params import header_macros, macro_flags
from itercomp.output.instructions import SharedValues
from itercomp.output.swaps import digests_of, readers_of
from itercomp.request.request import CompileUnit, Request
from itercomp.toolchain.language import language_of
from itercomp.tuning.decision import Decision, KernelResult, Winner


def shared_values(
    results: Sequence[KernelResult], untuned: Mapping[Path, tuple[str, ...]], request: Request
) -> dict[Path, SharedValues]:
    """By copy, as is `untuned`: the flags that a file gets whoever wins."""
    # A reader may have a winner with readers of its own, so a configuration falls back as one.
    files: dict[str, dict[str, tuple[str, ...]]] = {}
    members: dict[tuple[Path, str], dict[str, tuple[str, ...]]] = defaultdict(dict)
    for each, decision, readers in _read_winners(results, request):
        name, unit = each.kernel.call.name, decision.unit
        files.setdefault(unit.config, {}).update(digests_of(unit, [decision], request))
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
    results: Sequence[KernelResult], request: Request
) -> Iterator[tuple[KernelResult, Decision, list[CompileUnit]]]:
    """Make tunes again before it compiles, and Fortran has no launcher."""
    for each in () if request.by_make else results:
        for decision in each.decisions:
            if isinstance(decision.outcome, Winner) and decision.outcome.record.variant.macros:
                readers = list(readers_of(decision.unit, [each.kernel], request))
                languages = {language_of(unit.command) for unit in (decision.unit, *readers)}
                if readers and "fortran" not in languages:
                    yield each, decision, readers
