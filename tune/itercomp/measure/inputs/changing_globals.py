"""Leaves out of the made-up inputs the globals that change with a tuned macro."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from itercomp.compiler.function import Array, Kernel, Scalar
from itercomp.compiler.source import read_kernel
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.params import expand, macro_flags, macros_of, spread
from itercomp.job.job import Job
from itercomp.measure.driver_skeleton import needs_driver
from itercomp.toolchain.language import language_of

_VALUES_READ = 4  # of each macro


def without_changing_globals(job: Job) -> Job:
    """A table or a buffer whose size or presence depends on a macro is the kernel's own affair:
    it is neither filled nor compared."""
    kernel = job.kernel
    variables: list[Scalar | Array] = [*kernel.scalars.values(), *kernel.arrays.values()]
    steady = [variable for variable in variables if variable.storage == "global"]
    scalars, arrays = dict(kernel.scalars), dict(kernel.arrays)
    is_read = steady and language_of(job.command) != "fortran"
    for macro, other in _under_other_values(job) if is_read else ():
        for variable in list(steady):
            label = f"global {variable.spelling}"
            if other.fingerprint.get(label) == kernel.fingerprint.get(label):
                continue
            if not variable.const and not _is_private(variable, kernel):
                if label not in other.fingerprint:
                    continue  # It is only unused there.
                text = f"'{variable.spelling}' changes with {macro}, and other code can see it"
                raise needs_driver(job, text)
            steady.remove(variable)
            if isinstance(variable, Array):
                arrays[variable.name] = replace(variable, storage="static-local")
            elif not variable.const:
                scalars[variable.name] = replace(variable, storage="static-local")
    return replace(job, kernel=replace(kernel, scalars=scalars, arrays=arrays))


def _under_other_values(job: Job) -> Iterator[tuple[str, Kernel]]:
    for macro, words in job.spec.params.items():
        for value in spread(expand(words), _VALUES_READ):
            flags = job.command.flags + macro_flags(macros_of(job.name, {macro: value}))
            with suppress(CannotTune, UserError):  # The search will report that value.
                command = replace(job.command, flags=flags)
                yield macro, read_kernel(command, job.dialect, job.kernel.function)


def _is_private(variable: Scalar | Array, kernel: Kernel) -> bool:
    """Whether it is static, and nothing outside the kernel names it but its declaration."""
    text = kernel.source.read_bytes().decode("latin-1")
    outside = text[: kernel.span.start] + text[kernel.span.end :]
    outside = re.sub(r"/\*.*?\*/|//[^\n]*", " ", outside, flags=re.DOTALL)
    declarations = re.findall(rf"\bstatic\b[^;{{}}]*?\b{variable.spelling}\b", outside)
    return 0 < len(declarations) == len(re.findall(rf"\b{variable.spelling}\b", outside))
