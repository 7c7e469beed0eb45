"""Refuses to tune a macro that another source uses too: only the kernel's file gets its value.

The two could disagree on the layout of a struct, or on the size of a buffer.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand
from itercomp.core.params import expand, header_macros, macro_prefix, macros_of, spread
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import CompileUnit
from itercomp.toolchain.macro_probe import preprocessed
from itercomp.toolchain.options import options
from itercomp.toolchain.texts import own_text, read_texts

_VALUES_READ = 4  # of each macro


def header_sharers(
    kernel: LocatedKernel, own: CompileUnit, units: Sequence[CompileUnit]
) -> list[Path]:
    """The other sources that include a header of the kernel's which names a tuned macro."""
    sharers = _sharers(kernel, own, units)
    return [other.command.source for _, other, by_header in sharers if by_header]


def check_unshared(kernel: LocatedKernel, own: CompileUnit, units: Sequence[CompileUnit]) -> None:
    """Raises `CannotTune` if a value would change another source, were it set there too."""
    name = kernel.call.name
    for macro, other, _ in _sharers(kernel, own, units):
        if _changes(other.command, name, macro, kernel.options.spec.params[macro]):
            text = f"{other.source.name} relies on '{macro}' too, and would not get the tuned value"
            remedy = (
                f"keep the macro private to {own.source.name}, or have all sources read"
                f" {macro_prefix(name)}_{macro} from <itercomp/{name}.h>"
            )
            raise CannotTune(Reason("shared-macro", text, kernel.call.location, remedy))


def _sharers(
    kernel: LocatedKernel, own: CompileUnit, units: Sequence[CompileUnit]
) -> Iterator[tuple[str, CompileUnit, bool]]:
    """Each macro, a source with the same definition of it, and whether a header has that."""
    if not (params := kernel.options.spec.params):
        return
    headers = read_texts(own.command, own.command.source).files[1:]
    others = {u.source: u for u in units if u.source != own.source and u.config == own.config}
    for other in others.values():
        included = read_texts(other.command, other.command.source).files
        common = [own_text(own.command, header) for header in headers if header in included]
        for macro in params:
            by_header = any(macro in each.names for each in common)
            if by_header or (_is_given(own.command, macro) and _is_given(other.command, macro)):
                yield macro, other, by_header


def _is_given(command: CompileCommand, macro: str) -> bool:
    definitions = (each.value or "" for each in options(command.flags) if each.name == "-D")
    return any(definition.partition("=")[0] == macro for definition in definitions)


def _changes(command: CompileCommand, kernel: str, macro: str, words: tuple[str, ...]) -> bool:
    code = read_texts(command, command.source).code
    uses = re.sub(rf"(?m)^(# ?ifndef {macro}\n)?(# ?define |-D){macro}\b", "", code)
    if not re.search(rf"\b{macro}\b", uses):
        return False
    for value in spread(expand(words), _VALUES_READ):
        as_built = preprocessed(command, header_macros(kernel, {macro: value}))
        if as_built is None or as_built != preprocessed(command, macros_of(kernel, {macro: value})):
            return True
    return False
