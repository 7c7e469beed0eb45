"""Keeps compilers from turning generated loops into calls to a C library that may not be there."""

from itercomp.compiler.ir.expressions import Constant, Reference, Variable
from itercomp.compiler.ir.nest import Operation
from itercomp.core.machine import Dialect

# It costs no instruction, but a loop that holds it is no `memcpy` or `memset`.
BARRIER = '__asm__ __volatile__("");'


def lacks_library(dialect: Dialect) -> bool:
    return dialect.is_bare_metal or dialect.macros.get("__STDC_HOSTED__") == "0"


def without_library_calls(dialect: Dialect) -> list[str]:
    """Attributes to the same end, which leave a loop free to run on vectors.

    They matter with a C library too: the first call of `memcpy` in a process runs the dynamic
    linker, on up to 3 KiB of the caller's stack.
    """
    if dialect.family == "clang":
        return ['no_builtin("memcpy", "memmove", "memset")'] * (dialect.major_version >= 10)
    # Before gcc 12, this attribute drops the options of the command line.
    return ['optimize("no-tree-loop-distribute-patterns")'] * (dialect.major_version >= 12)


def copies_or_fills(operation: Operation) -> bool:
    return any(
        isinstance(step.target, Reference)
        and isinstance(step.value, Constant | Reference | Variable)
        for step in operation.steps
    )
