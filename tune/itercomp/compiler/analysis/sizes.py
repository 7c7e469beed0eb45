"""Checks the spec against the kernel. A cache hit comes through here, so it stays cheap."""

import difflib
import math
import re
from collections.abc import Collection, Iterator

from itercomp.compiler.ir.formula import evaluate_formula, formula_names
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments, Spec


def settable(kernel: Kernel) -> dict[str, Scalar]:
    """The scalars that a caller chooses: parameters in order, globals, parameters' members."""
    names = [parameter.name for parameter in kernel.parameters if parameter.name in kernel.scalars]
    names += sorted(
        name
        for name, scalar in kernel.scalars.items()
        if scalar.storage == "global" and not (scalar.const and scalar.defined_here)
    )
    structs = tuple(p.name + operator for p in kernel.parameters for operator in ("->", "."))
    structs += ("this->",)
    names += sorted(
        n for n, scalar in kernel.scalars.items() if scalar.spelling.startswith(structs)
    )
    return {name: kernel.scalars[name] for name in names}


def integer_values(kernel: Kernel, args: Arguments) -> dict[str, int]:
    """The integers that are known on entry: arguments, and constants that the file defines."""
    known = {
        name: scalar.initial
        for name, scalar in kernel.scalars.items()
        if scalar.const and scalar.initial is not None
    }
    return {
        name: int(value)
        for name, value in {**known, **args}.items()
        if not kernel.scalars[name].type.is_float
    }


def describe(args: Arguments) -> str:
    return " ".join(f"{name}={value}" for name, value in args.items())


def broken_assumptions(spec: Spec, args: Arguments) -> list[str]:
    """The conditions that `args` break. One that names a missing argument is not judged."""
    conditions = (part for assumption in spec.assume for part in _conjuncts(assumption))
    return [
        condition
        for condition in conditions
        if all(name in args for name in formula_names(condition))
        and not evaluate_formula(condition, args)
    ]


def check_arguments(kernel: Kernel, spec: Spec) -> None:
    scalars = settable(kernel)
    for name, value in spec.args.items():
        _check_name(kernel, name, scalars, "scalar argument")
        _check_value(kernel, scalars[name], value)

    arrays = [name for name, a in kernel.arrays.items() if a.storage in ("parameter", "global")]
    formulas = list(spec.assume)
    for name, array in spec.arrays.items():
        _check_name(kernel, name, arrays, "array")
        formulas += filter(None, (array.size, *(array.range or ())))
    for formula in formulas:
        for name in sorted(formula_names(formula)):
            _check_name(kernel, name, scalars, "scalar argument", f", which '{formula}' uses")

    if broken := broken_assumptions(spec, spec.args):
        raise UserError(
            f"the arguments {describe(spec.args)} break the assumption '{broken[0]}'",
            "tune at sizes that real calls use, or correct 'assume' in the spec",
            kernel.location,
        )


def _check_name(
    kernel: Kernel, name: str, known: Collection[str], what: str, use: str = ""
) -> None:
    if name in known:
        return
    remedy = f"its {what}s are: {', '.join(known)}" if known else f"it has no {what}s: remove it"
    if close := difflib.get_close_matches(name.lower(), known, n=1):
        remedy = f"did you mean '{close[0]}'? ({remedy})"
    raise UserError(f"'{kernel.function}' has no {what} '{name}'{use}", remedy, kernel.location)


def _check_value(kernel: Kernel, scalar: Scalar, value: int | float) -> None:
    if scalar.type.is_float:
        return
    least, greatest = scalar.type.limits
    if isinstance(value, float) and not (math.isfinite(value) and value.is_integer()):
        problem = "is not a whole number"
    elif not least <= value <= greatest:
        problem = "is out of range"
    else:
        return
    raise UserError(
        f"{scalar.name}={value} {problem}: '{scalar.name}' has the type {scalar.type.name}",
        f"give an integer from {least} to {greatest}",
        kernel.location,
    )


def _conjuncts(formula: str) -> Iterator[str]:
    """`a && b` as `a` and `b`, so that each can be judged, and mended, on its own."""
    depth, start = 0, 0
    if "||" not in formula and "?" not in formula:
        for token in re.finditer(r"[()]|&&", formula):
            depth += {"(": 1, ")": -1, "&&": 0}[token[0]]
            if token[0] == "&&" and depth == 0:
                yield formula[start : token.start()].strip()
                start = token.end()
    yield formula[start:].strip()
