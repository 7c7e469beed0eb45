"""Keeps compilers from turning generated loops into calls to a C library that may not be there."""

from itercomp.compiler.ir.expressions import Constant, Reference, Variable
from itercomp.compiler.ir.nest import Operation
from itercomp.core.machine import Dialect


def lacks_library(dialect: Dialect) -> bool:
    return dialect.is_bare_metal or dialect.macros.get("__STDC_HOSTED__") == "0"


def copies_or_fills(operation: Operation) -> bool:
    return any(
        isinstance(step.target, Reference)
        and isinstance(step.value, Constant | Reference | Variable)
        for step in operation.steps
    )
