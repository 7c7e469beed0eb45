"""The project's other sources that a kernel or its driver calls, and so is verified with.

Only these belong in its key: with all of them, any edit to the project would tune it again.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from itercomp.core.errors import CannotTune
from itercomp.core.job import Job
from itercomp.core.machine import CompileCommand
from itercomp.frontend.fingerprint import used_by
from itercomp.frontend.fortran import fortran_procedures
from itercomp.frontend.unit import load
from itercomp.toolchain.definitions import defined_names
from itercomp.toolchain.language import language_of
from itercomp.toolchain.texts import Texts, own_text, read_texts


def linked_sources(job: Job) -> list[Texts]:
    """Empty for a kernel that is measured without the rest of its target."""
    if not job.driver and language_of(job.command) != "fortran":
        return []
    own = (job.command.source, job.driver)
    waiting = {c.source: c for c in reversed(job.project.files()) if c.source not in own}
    wanted = _needed(job) if waiting else set()
    reached: list[CompileCommand] = []
    while wanted:
        found = [c for c in waiting.values() if _defines_any(c, wanted)]
        reached += (waiting.pop(command.source) for command in found)
        wanted = {name for command in found for name in _names(command, command.source)}
    return sorted((read_texts(c, c.source) for c in reached), key=lambda texts: texts.digest)


def _needed(job: Job) -> set[str]:
    command = job.command
    roots = {job.kernel.function.rpartition("::")[2]}
    roots |= _names(command, job.driver) if job.driver else set()
    roots |= _under_other_values(job) if job.spec.params else set()
    if job.kernel.span.end > job.kernel.span.start:
        with suppress(CannotTune):
            unit = load(command, job.dialect)
            labels = (label for root in roots for label in used_by(root, unit))
            names = roots | {label.partition(" ")[2] for label in labels}
            return {n for n in names if not any(unit.is_system(d) for d, _ in unit.named(n))}
    return roots | _names(command, command.source)


def _under_other_values(job: Job) -> set[str]:
    """Names that the preprocessor may have dropped: the macros' values, and all within an #if."""
    texts, depth = [word for words in job.spec.params.values() for word in words], 0
    for line in own_text(job.command, job.command.source).code.splitlines():
        depth += bool(re.match("# ?if", line)) - bool(re.match("# ?endif", line))
        if depth:
            texts.append(line)
    return set(re.findall(r"\w+", " ".join(texts))) - {"main"}


def _names(command: CompileCommand, file: Path) -> set[str]:
    """A file's headers declare far more than it uses."""
    return set(own_text(command, file).names) - {"main"}


def _defines_any(command: CompileCommand, names: Iterable[str]) -> bool:
    if language_of(command) != "fortran":
        return not defined_names(own_text(command, command.source).code).isdisjoint(names)
    defined = fortran_procedures(command.source) if command.source.is_file() else ()
    return not {name.lower().removesuffix("_") for name in names}.isdisjoint(defined)
