"""From a C file to one of its functions in SSA form: the first of the passes in `driver.py`.

They stand apart since a cache hit runs them too, and must not wait for isl to load.
"""

from itercomp.compiler.analysis.evolution import evolve
from itercomp.compiler.frontend.reader import parse
from itercomp.compiler.frontend.ssa_construction import into_ssa
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa_checking import check_ssa, check_types
from itercomp.compiler.ir.ssa_printing import show_function
from itercomp.compiler.passes import Form, Pass
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand, Dialect

SSA = Form(show_function, check_ssa)

PARSE = Pass("parse", parse, Form(show_function, check_types))
FUNCTION_PASSES = (
    Pass("ssa", into_ssa, SSA),
    Pass("evolve", evolve, SSA),
)


def read_kernel(command: CompileCommand, dialect: Dialect, function: str) -> Kernel:
    try:
        kernel = PARSE(command, dialect, function)
        for each in FUNCTION_PASSES:
            kernel = each(kernel)
    except RecursionError:
        text, remedy = f"'{function}' is nested too deeply", "split its longest expression"
        raise CannotTune(Reason("too-deep", text, remedy=remedy)) from None
    return kernel
