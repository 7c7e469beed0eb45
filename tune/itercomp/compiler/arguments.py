"""For the tuner: a function's scalar arguments, and a spec's formulas over them."""

from itercomp.compiler.analysis.sizes import broken_assumptions, check_arguments, describe, settable
from itercomp.compiler.analysis.source_names import in_source_names
from itercomp.compiler.ir.formula import evaluate_formula, formula_names, substitute

__all__ = [
    "broken_assumptions",
    "check_arguments",
    "describe",
    "evaluate_formula",
    "formula_names",
    "in_source_names",
    "settable",
    "substitute",
]
