"""Finds the other functions and variables of a kernel's file that a tuned macro changes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from itercomp.compiler.source import (
    Node,
    Unit,
    defined_functions,
    digests,
    fortran_procedures,
    load,
    used_by,
)
from itercomp.core.choices import REWRITING
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import CompileCommand
from itercomp.core.params import Macros, expand, macro_flags, macros_of, spread
from itercomp.job.job import Job
from itercomp.request.locate import LocatedKernel
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.macro_probe import preprocessed
from itercomp.toolchain.texts import own_text

_VALUES_READ = 4  # of each macro
_INTRINSIC_SUBROUTINES = ("c_f_pointer", "move_alloc", "mvbits")
_PROCEDURE = re.compile(r"(?!\s*end)[^!'\"]*?\b(?:subroutine|function|program)\s+(\w+)")
_PROCEDURE_END = re.compile(r"\s*end\s*($|subroutine|function|program)")


@dataclass(frozen=True, slots=True)
class _Outline:
    texts: dict[str, str]  # of all that declares each name
    exports: list[str]  # what other files can use

    def reach(self, names: Iterable[str], barrier: str = "") -> set[str]:
        """Those of `names` that are declared, and all that their texts name but `barrier`."""
        found, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) in self.texts and name not in found and name != barrier:
                found.add(name)
                waiting += re.findall(r"\w+", self.texts[name])
        return found


def changed_exports(job: Job, macros: Macros) -> list[str]:
    """What other files can use that changes under `macros`, and that the job's runs do not check.

    A function changes with its text, and with each type, table or helper that it uses.
    """
    is_fortran = language_of(job.command) == "fortran"
    outline = _fortran_outline if is_fortran else _c_outline
    old = outline(job, job.command)
    new = outline(job, replace(job.command, flags=job.command.flags + macro_flags(macros)))
    changed = {name for name, text in old.texts.items() if new.texts.get(name) != text}
    kernel = job.kernel.function.rpartition("::")[2]
    kernel = kernel.lower() if is_fortran else kernel
    # The kernel's own variables are compared with its results.
    helpers = {label.removeprefix("function ") for label in job.kernel.fingerprint}
    checked = old.reach([kernel]) - (set() if is_fortran else helpers)
    checked |= old.reach(_drivers_names(job), barrier=kernel)
    unchecked = (name for name in old.exports if name not in checked)
    return [name for name in unchecked if changed & old.reach([name], barrier=kernel)]


def changed_callees(job: Job, macros: Macros) -> list[str]:
    """The functions that change under `macros`, and that run other than through the kernel."""
    changed_command = replace(job.command, flags=job.command.flags + macro_flags(macros))
    old, new = _c_outline(job, job.command), _c_outline(job, changed_command)
    changed = {name for name, text in old.texts.items() if new.texts.get(name) != text}
    kernel = job.kernel.function.rpartition("::")[2]
    reached = old.reach(old.exports, barrier=kernel)
    functions = (name for name in defined_functions(job.command, job.dialect) if name in reached)
    return [name for name in functions if changed & old.reach([name], barrier=kernel)]


def reached_by_driver(job: Job) -> set[str]:
    """The names in the kernel's C or C++ file that its driver reaches other than through it."""
    kernel = job.kernel.function.rpartition("::")[2]
    return _c_outline(job, job.command).reach(_drivers_names(job), barrier=kernel)


def code_reached_by_driver(job: Job) -> str:
    """All of the kernel's C or C++ file that its driver reaches."""
    outline = _c_outline(job, job.command)
    return "\n".join(outline.texts[name] for name in sorted(outline.reach(_drivers_names(job))))


def _drivers_names(job: Job) -> frozenset[str]:
    return frozenset().union(
        *(own_text(job.command, path).names for path in job.inputs.texts.values())
    )


def unseen_fortran_call(job: Job) -> str | None:
    """A procedure that the kernel calls, and that may leave results where no check looks."""
    outline, kernel = _fortran_outline(job, job.command), job.kernel.function.lower()
    defined, reached = set(fortran_procedures(job.kernel.source)), outline.reach([kernel])
    variables = {name for name in reached - defined if "parameter" not in outline.texts[name]}
    for name in sorted(reached & defined):
        text = outline.texts[name]
        for called in re.findall(r"\bcall\s+(\w+)", text):
            if called not in defined and called not in _INTRINSIC_SUBROUTINES:
                return str(called)
        is_shared = re.search(r"\bcommon\b|\buse\s+(?!iso_)", text)
        if name != kernel and (is_shared or variables.intersection(re.findall(r"\w+", text))):
            return name
    return None


def _c_outline(job: Job, command: CompileCommand) -> _Outline:
    outline = _Outline({}, [])
    with suppress(CannotTune):
        unit = load(command, job.dialect)
        for declaration in unit.declarations:
            if unit.is_system(declaration.nodes[-1]):
                continue
            text = " ".join(unit.source_of(declaration).split())
            for node in declaration.nodes:
                enumerators = (each for each in node.children if each.kind == "enumerator")
                for name in (node.name, *(each.name for each in enumerators)):
                    outline.texts[name] = f"{outline.texts.get(name, '')} {text}"
                if _is_export(node, text, unit) and node.name not in outline.exports:
                    outline.exports.append(node.name)
    return outline


def _is_export(node: Node, text: str, unit: Unit) -> bool:
    """Each file has its own copy of what a header defines inline."""
    is_included = unit.positions.origin(node.name_offset).included
    if node.kind == "other":  # a member function, outside its class
        return not is_included and bool(re.match(r"(?!template)[^{]*::[^{]*\)[^;{}]*\{", text))
    if node.kind not in ("function", "variable"):
        return False
    if any(each.storage == "static" for each, _ in unit.named(node.name)):
        return False
    if node.kind == "function":
        return node.is_definition and not (is_included and "inline" in text.partition("(")[0])
    is_private = unit.is_cplusplus and node.storage != "extern" and text.startswith("const")
    return not is_private and (node.storage != "extern" or node.initialiser is not None)


def _fortran_outline(job: Job, command: CompileCommand) -> _Outline:
    outline = _Outline({}, [])
    open_names: list[str] = []
    for line in (preprocessed(command, {}) or "").lower().splitlines():
        line = "" if re.match(r"[c*]\s", line) else line.partition("!")[0]
        if found := _PROCEDURE.match(line):
            outline.exports.extend([] if open_names else [found[1]])
            open_names.append(found[1])
        declared = re.findall(r"(?:^|,)\s*([a-z]\w*)", line.partition("::")[2])
        for name in open_names or declared:
            outline.texts[name] = f"{outline.texts.get(name, '')} {line}"
        if open_names and _PROCEDURE_END.match(line):
            open_names.pop()
    return outline


def check_order(earlier: LocatedKernel, later: LocatedKernel, command: CompileCommand) -> None:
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
