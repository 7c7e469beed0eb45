"""What else in a kernel's file changes with the macros that are tuned."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from itercomp.core.errors import CannotTune, UserError
from itercomp.core.job import Job
from itercomp.core.machine import CompileCommand
from itercomp.core.params import expand, macro_flags, spread
from itercomp.frontend.fingerprint import digests, used_by
from itercomp.frontend.unit import Unit, load
from itercomp.pipeline.locate import Located
from itercomp.spaces.choice import REWRITING
from itercomp.spaces.params import macros_of
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

_MOST_NAMED = 3
_VALUES_READ = 4  # of each macro


def unchecked_functions(job: Job) -> Iterator[str]:
    """A line for each macro that changes a function which no check runs."""
    if job.alone or job.driver or language_of(job.command) == "fortran":
        return
    for macro, words in job.spec.params.items():
        texts: dict[str, set[str]] = {}
        checked: set[str] = set()
        for unit in _readings(job.command, job.name, macro, words):
            checked.update(used_by(job.kernel.function.rpartition("::")[2], unit))
            for each in unit.declarations:
                if each.body and not unit.is_system(each.nodes[-1]):
                    texts.setdefault(each.nodes[-1].name, set()).add(unit.source_of(each))
        names = [f"'{n}'" for n in texts if len(texts[n]) > 1 and f"function {n}" not in checked]
        if names:
            listed = ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
            yield (
                f"{macro} also changes {listed}, whose results nobody compares:"
                " list only values that are right there, or check them with a DRIVER"
            )


def check_order(earlier: Located, later: Located, command: CompileCommand) -> None:
    """A rewrite holds the values that macros had when it was made."""
    spec = earlier.options.spec
    if not spec.params or not set(spec.space) & set(REWRITING):
        return
    function = earlier.function.rpartition("::")[2]
    for macro, words in later.options.spec.params.items():
        units = _readings(command, later.call.name, macro, words)
        if len({repr(digests(used_by(function, unit), unit)) for unit in units}) > 1:
            raise UserError(
                f"'{macro}' also changes '{earlier.function}', whose loops are rewritten before"
                " its value is chosen",
                f"put this call before that of '{earlier.call.name}', or list the macro there",
                later.call.location,
            )


def _readings(
    command: CompileCommand, kernel: str, macro: str, words: tuple[str, ...]
) -> Iterator[Unit]:
    """The file as it is, and under a few of the macro's values."""
    values = spread(expand(words), _VALUES_READ)
    for flags in ((), *(macro_flags(macros_of(kernel, {macro: value})) for value in values)):
        with suppress(CannotTune, UserError):  # The search will report that value.
            yield load(replace(command, flags=command.flags + flags), probe(command))
