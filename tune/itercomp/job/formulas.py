"""Checks the formulas of a spec, and makes them hold for every value of its macros."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor

from itercomp.compiler.arguments import evaluate_formula, formula_names, settable, substitute
from itercomp.compiler.function import Kernel
from itercomp.core.errors import UserError
from itercomp.core.params import expand, numeric, spread, symbols
from itercomp.core.spec import Spec
from itercomp.request.options.node import suggestion

_MOST_COMBINATIONS = 64


def check_macro_names(kernel: Kernel, spec: Spec) -> None:
    for name in (each.name for each in kernel.parameters if each.name in spec.params):
        raise UserError(
            f"'{name}' is an argument of '{kernel.function}', not a macro",
            "give its value with ARGS, or several with WORKLOADS",
        )


def check_formulas(kernel: Kernel, spec: Spec) -> None:
    """Those that only a space reads."""
    known = [*spec.params, *spec.args, *settable(kernel), *symbols(spec.params)]
    for formula in (*spec.constraints, *filter(None, [spec.working_set])):
        for name in sorted(formula_names(formula) - set(known)):
            cause = f"'{formula}' uses '{name}', which is neither a parameter nor an argument"
            raise UserError(cause, suggestion(name, dict.fromkeys(known)))


def for_all_values(spec: Spec) -> Spec:
    """`spec` with no parameter left in `arrays` and `assume`.

    size: n + BLOCK   ->   size: max(n + (8), n + (16))
    """

    def joined(function: str, formula: str) -> str:
        cases = list(_instances(formula, spec))
        return formula if cases == [formula] or not cases else f"{function}({', '.join(cases)})"

    arrays = {
        name: replace(
            array,
            size=array.size and joined("max", array.size),
            range=array.range and (joined("max", array.range[0]), joined("min", array.range[1])),
        )
        for name, array in spec.arrays.items()
    }
    # An assumption on a parameter rules out the values that break it at the sizes to tune at.
    mixed = tuple(each for each in spec.assume if formula_names(each) & spec.params.keys())
    assume = [each for each in spec.assume if each not in mixed]
    assume += (case for each in mixed for case in _instances(each, spec, must_hold=True))
    return replace(spec, arrays=arrays, assume=tuple(assume), constraints=spec.constraints + mixed)


def _instances(formula: str, spec: Spec, must_hold: bool = False) -> Iterator[str]:
    names = sorted(formula_names(formula) & spec.params.keys())
    if not names:
        yield formula
        return
    known, count = symbols(spec.params), max(floor(_MOST_COMBINATIONS ** (1 / len(names))), 2)
    for values in itertools.product(*(spread(expand(spec.params[n]), count) for n in names)):
        numbers = {name: numeric(value, known) for name, value in zip(names, values, strict=True)}
        case = substitute(formula, {**known, **numbers})
        given = [w.args for w in spec.by_workload() if formula_names(case) <= w.args.keys()]
        with suppress(UserError):  # This value divides by zero.
            if all(evaluate_formula(case, args) or not must_hold for args in given):
                yield case
