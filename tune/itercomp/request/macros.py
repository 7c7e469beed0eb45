"""How a source uses the macros that are tuned, and their values where the original is built."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from itercomp.core.errors import UserError
from itercomp.core.machine import CompileCommand
from itercomp.core.params import (
    UNDEFINED,
    Macros,
    expand,
    first_values,
    header_macros,
    macro_prefix,
    own_macros,
)
from itercomp.core.space import Value
from itercomp.request.locate import LocatedKernel
from itercomp.request.options.node import suggestion
from itercomp.request.request import CompileUnit
from itercomp.toolchain.language import language_of
from itercomp.toolchain.macro_probe import compiles, final_macros, preprocessed
from itercomp.toolchain.texts import Texts, read_texts

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Defaults:
    values: Mapping[str, Value]  # for the header
    macros: Macros  # that the file gets whoever wins


def defaults_of(kernel: LocatedKernel, command: CompileCommand) -> Defaults:
    """The project as it builds without us, or the first values where it does not."""
    params, name = kernel.options.spec.params, kernel.call.name
    values = first_values(params)
    if not params or not command.source.is_file():
        return Defaults(values, {})
    _check_preprocessed(kernel, command)
    texts = read_texts(command, command.source)
    _check_used(kernel, command, texts)
    given = _given(command, texts, own_macros(values))
    _check_obeyed(kernel, command, texts, given)

    defined = final_macros(command, given) or {}
    for macro in (macro for macro in params if macro not in given and macro in texts.names):
        if macro not in defined and UNDEFINED in params[macro]:
            values[macro] = UNDEFINED
        elif defined.get(macro) and macro_prefix(name) not in defined[macro]:
            values[macro] = defined[macro]
    # The header will hold the winner, which a configuration that is not tuned must not get.
    through_header = header_macros(name, values)
    is_read = not texts.names.isdisjoint([f"{macro_prefix(name)}_{macro}" for macro in params])
    return Defaults(values, {**given, **(through_header if is_read else {})})


def _given(command: CompileCommand, texts: Texts, first: Macros) -> Macros:
    if compiles(command, {}):
        return {}
    if compiles(command, first):
        return first
    # Something else is amiss, such as a header that is yet to be generated, so the text decides.
    return {
        macro: value
        for macro, value in first.items()
        if not re.search(rf"(# ?(define|ifn?def) |defined[ (]*|^-D){macro}\b", texts.code, re.M)
    }


def _a_value(words: Sequence[str]) -> str:
    values = expand(words)
    return next((str(v) for v in (values[-1], values[0]) if v != UNDEFINED), "1")


def _check_preprocessed(kernel: LocatedKernel, command: CompileCommand) -> None:
    source = command.source
    if language_of(command) == "fortran" and preprocessed(command, {}) is None:
        with_cpp = replace(command, flags=(*command.flags, "-cpp"))
        if preprocessed(with_cpp, {}) is not None:
            raise UserError(
                f"{source.name} is not preprocessed, so macros do not reach it",
                f"rename it to {source.stem}{source.suffix.upper()}, or compile it with -cpp",
                kernel.call.location,
            )


def _check_used(kernel: LocatedKernel, command: CompileCommand, texts: Texts) -> None:
    for macro, words in kernel.options.spec.params.items():
        if {macro, f"{macro_prefix(kernel.call.name)}_{macro}"} & texts.names:
            continue
        # A system header may test it, or `##` may make its name.
        with_it, without = (preprocessed(command, {macro: v}) for v in (_a_value(words), None))
        if with_it == without and with_it is not None:
            known = sorted(n for n in texts.names if re.fullmatch(r"[A-Z][A-Z\d_]+", n))
            hint = suggestion(macro, known)
            raise UserError(
                f"{command.source.name} never uses the macro '{macro}'",
                hint if hint.endswith("?") else "use it there, or remove it from the parameters",
                kernel.call.location,
            )


def _check_obeyed(
    kernel: LocatedKernel, command: CompileCommand, texts: Texts, given: Macros
) -> None:
    """A plain #define in the source wins over ours, so every variant would be the same."""
    for macro, words in kernel.options.spec.params.items():
        if not re.search(rf"# ?define {macro}\b", texts.code) or f"undef {macro}" in texts.code:
            continue
        if re.search(rf"(ifndef |! ?defined[ (]*){macro}\b", texts.code):
            continue
        values = expand(words)
        for value in {str(values[0]), str(values[-1])} - {UNDEFINED}:
            final = (final_macros(command, {**given, macro: value}) or {}).get(macro, value)
            if final != value and macro_prefix(kernel.call.name) not in final:
                raise UserError(
                    f"the source defines '{macro}' as '{final}' itself, whatever it is given",
                    f"put its #define between #ifndef {macro} and #endif",
                    kernel.call.location,
                )


def shared_macros(kernel: LocatedKernel, units: Sequence[CompileUnit]) -> Iterator[str]:
    """A warning for each macro that another source of the kernel's targets uses too."""
    params = kernel.options.spec.params
    targets, own = {unit.target for unit in kernel.units}, kernel.units[0].source
    others = {u.source: u.command for u in units if params and u.target in targets}
    names = {s: read_texts(c, c.source).names for s, c in others.items() if s != own}
    for macro in params:
        if users := [source.name for source in names if macro in names[source]]:
            listed = ", ".join(users[:_MOST_NAMED]) + ", ..." * (len(users) > _MOST_NAMED)
            yield (
                f"'{macro}' is tuned for {own.name} alone, but is also used by {listed}. If it"
                " shapes a struct or an array that they share, they will disagree on its layout;"
                f" keep it private to {own.name}, or have all read"
                f" {macro_prefix(kernel.call.name)}_{macro} from <itercomp/{kernel.call.name}.h>"
            )
