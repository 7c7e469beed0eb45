"""Keeps compilers from turning generated loops into calls to a C library that may not be there."""

from itercomp.compiler.ir.expressions import Constant, Reference, Variable
from itercomp.compiler.ir.nest import Operation


def copies_or_fills(operation: Operation) -> bool:
    return any(
        isinstance(step.target, Reference)
        and isinstance(step.value, Constant | Reference | Variable)
        for step in operation.steps
    )
