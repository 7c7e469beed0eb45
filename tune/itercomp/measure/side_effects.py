"""Finds out whether calling a function could touch files or hardware."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from itercomp.compiler.function import Kernel, Span
from itercomp.compiler.source import PURE, Unit, load, used_by
from itercomp.core.errors import CannotTune, UserError
from itercomp.job.job import Job
from itercomp.measure.link_line import link_line
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.texts import own_text

_HARMLESS = re.compile(
    r"__\w*(assert|builtin|_chk)\w*|_mm\w*|mem(cpy|move|set|cmp|chr)|str(len|n?cmp|r?chr)"
    r"|(m|c|re|aligned_)alloc|alloca|posix_memalign|free|abort|qsort|bsearch"
)
_HARDWARE = re.compile(r"\b_*(volatile|asm)_*\b")


def side_effect(job: Job, kernel: Kernel, in_other_files: bool) -> str | None:
    """Why it may. With `in_other_files`, calls are followed into the sources of its target."""
    if kernel.span == Span(0, 0) or language_of(job.command) == "fortran":
        return "it is not a plain function of C or C++"
    if any(array.volatile for array in kernel.arrays.values()):
        return "it uses volatile memory"
    called = list(_undefined(kernel.fingerprint, load(job.command, job.dialect)))
    for name in called:  # The list grows.
        unit = _defining(job, name) if in_other_files else None
        if unit is None:
            return f"it calls '{name}'"
        used = used_by(name, unit)
        own = (d for each in used.values() for d in each if not unit.is_system(d.nodes[-1]))
        if any(_HARDWARE.search(unit.source_of(declaration)) for declaration in own):
            return f"it calls '{name}', which uses volatile memory or assembly"
        called += [each for each in _undefined(used, unit) if each not in called]
    return None


def _undefined(labels: Iterable[str], unit: Unit) -> Iterator[str]:
    for kind, _, name in (label.partition(" ") for label in labels):
        declared = [node for node, _ in unit.named(name) if node.kind == kind == "function"]
        is_known = name in PURE or _HARMLESS.fullmatch(name)
        if declared and not is_known and not any(node.is_definition for node in declared):
            yield name


def _defining(job: Job, function: str) -> Unit | None:
    project = job.project
    for command in (c for target in link_line(project).targets for c in project.commands[target]):
        if function in own_text(command, command.source).names:
            with suppress(CannotTune, UserError):
                unit = load(command, probe(command))
                nodes = (node for node, _ in unit.named(function) if node.kind == "function")
                if any(node.is_definition and node.storage != "static" for node in nodes):
                    return unit
    return None
