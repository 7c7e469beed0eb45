"""Inputs that do for every value of the macros: all variants run on the same ones."""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import floor

from itercomp.compiler.analysis.sizes import settable
from itercomp.compiler.frontend.reader import read_kernel
from itercomp.compiler.ir.formula import evaluate_formula, formula_names, substitute
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.params import expand, macro_flags, numeric, spread, symbols
from itercomp.core.spec import Spec
from itercomp.job.job import Job
from itercomp.measure.skeleton import needs_driver
from itercomp.request.options.node import suggestion
from itercomp.search.spaces.params import macros_of
from itercomp.toolchain.language import language_of

_MOST_COMBINATIONS = 64
_VALUES_READ = 4  # of each macro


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


def without_changing_globals(job: Job) -> Job:
    """A table or a buffer whose size or presence depends on a macro is the kernel's own affair:
    it is neither filled nor compared."""
    kernel = job.kernel
    variables: list[Scalar | Array] = [*kernel.scalars.values(), *kernel.arrays.values()]
    steady = [variable for variable in variables if variable.storage == "global"]
    scalars, arrays = dict(kernel.scalars), dict(kernel.arrays)
    is_read = steady and language_of(job.command) != "fortran"
    for macro, other in _under_other_values(job) if is_read else ():
        for variable in list(steady):
            label = f"global {variable.spelling}"
            if other.fingerprint.get(label) == kernel.fingerprint.get(label):
                continue
            if not variable.const and not _is_private(variable, kernel):
                if label not in other.fingerprint:
                    continue  # It is only unused there.
                text = f"'{variable.spelling}' changes with {macro}, and other code can see it"
                raise needs_driver(job, text)
            steady.remove(variable)
            if isinstance(variable, Array):
                arrays[variable.name] = replace(variable, storage="static-local")
            elif not variable.const:
                scalars[variable.name] = replace(variable, storage="static-local")
    return replace(job, kernel=replace(kernel, scalars=scalars, arrays=arrays))


def _under_other_values(job: Job) -> Iterator[tuple[str, Kernel]]:
    for macro, words in job.spec.params.items():
        for value in spread(expand(words), _VALUES_READ):
            flags = job.command.flags + macro_flags(macros_of(job.name, {macro: value}))
            with suppress(CannotTune, UserError):  # The search will report that value.
                command = replace(job.command, flags=flags)
                yield macro, read_kernel(command, job.dialect, job.kernel.function)


def _is_private(variable: Scalar | Array, kernel: Kernel) -> bool:
    """Whether it is static, and nothing outside the kernel names it but its declaration."""
    text = kernel.source.read_bytes().decode("latin-1")
    outside = text[: kernel.span.start] + text[kernel.span.end :]
    outside = re.sub(r"/\*.*?\*/|//[^\n]*", " ", outside, flags=re.DOTALL)
    declarations = re.findall(rf"\bstatic\b[^;{{}}]*?\b{variable.spelling}\b", outside)
    return 0 < len(declarations) == len(re.findall(rf"\b{variable.spelling}\b", outside))
