"""For the tuner: reads a source file, and answers questions about its declarations."""

from itercomp.compiler.frontend.any_function import definition_lines, has_loops
from itercomp.compiler.frontend.fingerprint import OPTIONS, PRAGMAS, digests, is_label, used_by
from itercomp.compiler.frontend.fortran import fortran_procedures, read_fortran_kernel
from itercomp.compiler.frontend.library import PURE
from itercomp.compiler.frontend.neighbours import holds_only
from itercomp.compiler.frontend.preprocessor import included
from itercomp.compiler.frontend.reader import defined_functions
from itercomp.compiler.frontend.subnormals import flags_that_keep_subnormals
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Declaration, Unit, forget_oldest_unit, load
from itercomp.compiler.header_inlining import inline_headers
from itercomp.compiler.reading import read_definition, read_kernel

__all__ = [
    "OPTIONS",
    "PRAGMAS",
    "PURE",
    "Declaration",
    "Node",
    "Unit",
    "defined_functions",
    "definition_lines",
    "digests",
    "flags_that_keep_subnormals",
    "forget_oldest_unit",
    "fortran_procedures",
    "has_loops",
    "holds_only",
    "included",
    "inline_headers",
    "is_label",
    "load",
    "read_definition",
    "read_fortran_kernel",
    "read_kernel",
    "tokens",
    "used_by",
]
