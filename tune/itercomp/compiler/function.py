"""For the tuner: a function as it was read, with its variables and its statements."""

from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.ir.expressions import (
    Binary,
    Cast,
    Constant,
    Element,
    Expression,
    Select,
    Type,
    Variable,
    outside_subscripts,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Kernel, Parameter, Scalar
from itercomp.compiler.ir.outline import Outline
from itercomp.compiler.ir.ssa import (
    Assign,
    If,
    Opaque,
    SourceLoop,
    Span,
    Statement,
    expressions,
    loops_in,
    statements,
)

__all__ = [
    "Array",
    "Assign",
    "Binary",
    "Cast",
    "Constant",
    "Element",
    "Expression",
    "If",
    "Kernel",
    "Opaque",
    "Outline",
    "Parameter",
    "Scalar",
    "Select",
    "SourceLoop",
    "Span",
    "Statement",
    "Type",
    "Variable",
    "effects",
    "expressions",
    "loops_in",
    "outside_subscripts",
    "statements",
    "walk",
]
