"""From a C file to one of its functions in SSA form: the first of the passes in `driver.py`.

They stand apart since a cache hit runs them too, and must not wait for isl to load.
"""

import ctypes
from pathlib import Path

from itercomp.compiler.analysis.evolution import evolve
from itercomp.compiler.frontend.any_function import find_definition, opaque_kernel, read_statements
from itercomp.compiler.frontend.reader import parse
from itercomp.compiler.frontend.unit import load
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa_checking import check_ssa, check_types
from itercomp.compiler.ir.ssa_construction import into_ssa
from itercomp.compiler.ir.ssa_printing import show_function
from itercomp.compiler.passes import Form, Pass
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand, Dialect

# ctypes wraps the error if the stack runs out in a call of libclang.
_TOO_DEEP = RecursionError, ctypes.ArgumentError

SSA = Form(show_function, check_ssa)

PARSE = Pass("parse", parse, Form(show_function, check_types))
FUNCTION_PASSES = (
    Pass("ssa", into_ssa, SSA),
    Pass("evolve", evolve, SSA),
)


def read_kernel(command: CompileCommand, dialect: Dialect, function: str) -> Kernel:
    try:
        return _in_ssa(PARSE(command, dialect, function))
    except _TOO_DEEP:
        raise CannotTune(_too_deep(function)) from None


def read_definition(
    command: CompileCommand, dialect: Dialect, name: str, file: Path, line: int
) -> Kernel:
    """Any function, by its place. Where its statements cannot be read, `frozen` says why."""
    unit = load(command, dialect)
    definition = find_definition(unit, name, file, line)
    try:
        return _in_ssa(read_statements(definition, unit))
    except CannotTune as refusal:
        reason = refusal.reason
    except _TOO_DEEP:
        reason = _too_deep(name)
    try:
        return opaque_kernel(definition, reason, unit)
    except _TOO_DEEP:
        raise CannotTune(_too_deep(name)) from None


def _in_ssa(kernel: Kernel) -> Kernel:
    for each in FUNCTION_PASSES:
        kernel = each(kernel)
    return kernel


def _too_deep(function: str) -> Reason:
    text = f"'{function}' is nested too deeply"
    return Reason("too-deep", text, remedy="split its longest expression")
