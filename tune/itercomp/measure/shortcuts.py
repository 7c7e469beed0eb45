"""Says when a measured program can stand in for the object file that the project will build.

That object costs a compilation of every function in the file, which for a long file takes longer
than a whole search. A measured program holds only what the kernel uses.
"""

import re
from functools import cached_property

from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure.compiling import INSTRUMENTING, LEFT_OUT
from itercomp.toolchain.language import language_of

_ERRORS_OF_PARSER = re.compile(
    r"-pedantic-errors|-Werror[=-](format(-security)?|implicit(-function-declaration|-int)?"
    r"|incompatible-pointer-types|int-conversion|(missing|strict)-prototypes|vla|date-time)"
)
_ERROR_PRAGMA = re.compile(rb"diagnostic\s+(error|fatal)")


class Shortcuts:
    def __init__(self, job: Job) -> None:
        self._job = job

    def size_of_program_will_do(self, variant: Variant) -> bool:
        """Where the size is only reported. Inlining may differ a little from the project's."""
        job = self._job
        is_instrumented = any(map(INSTRUMENTING.fullmatch, (*job.command.flags, *variant.flags)))
        return not (job.spec.minds_size or is_instrumented or language_of(job.command) == "fortran")

    def syntax_check_will_do(self, variant: Variant) -> bool:
        """With a program that has been built, as proof that the project can compile the variant.

        Not where the optimiser's warnings are errors, or where what the file calls is limited.
        """
        job = self._job
        if variant.macros or variant.copy or language_of(job.command) == "fortran":
            return False
        unseen = filter(LEFT_OUT.fullmatch, (*job.command.flags, *variant.flags))
        return (
            all(map(_ERRORS_OF_PARSER.fullmatch, unseen))
            and not job.dialect.lacks_library
            and not self._has_error_pragma
        )

    @cached_property
    def _has_error_pragma(self) -> bool:
        kernel = self._job.kernel
        files = (path for path in (kernel.source, *kernel.headers) if path.is_file())
        return any(_ERROR_PRAGMA.search(path.read_bytes()) for path in files)
