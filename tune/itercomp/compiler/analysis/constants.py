"""Integers that a rewrite takes as constants, behind a test where its loops start.

    for (j = 0; j < n / 2; j += step)    ->    if (n == 64 && step == 4) for (j = 0; j < 32; j += 4)

The test names the very variable that the loops read, so a wrong guess only fails it.
"""

from collections.abc import Mapping, Sequence

from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Select,
    Variable,
    operands,
    rounded,
    values_in,
    walk,
    with_operands,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, SourceLoop, expressions, statements

_EXACT_CALLS = ("sqrt", "fabs", "fmin", "fmax", "abs", "labs", "llabs", "floor", "ceil", "trunc")


def known_values(kernel: Kernel, constants: Mapping[str, int]) -> dict[Variable, int]:
    """Those of `constants`, which are by name and on entry, and what is computed from them."""
    known: dict[Variable, int] = {}
    usual = {name: s.usual for name, s in kernel.scalars.items() if s.usual is not None}
    for name, value in {**usual, **constants}.items():
        scalar = kernel.scalars.get(name)
        if scalar and not scalar.type.is_float and not scalar.is_enum:
            least, greatest = scalar.type.limits
            known |= {Variable(name, scalar.type): value} if least <= value <= greatest else {}
    definitions = kernel.definitions.of
    assigned = {value.name for value, each in definitions.items() if isinstance(each, Assign)}
    for variable, definition in definitions.items() if known else ():
        if not isinstance(variable, Variable) or kernel.scalars.get(variable.name) is None:
            continue
        on_entry = Variable(variable.name, variable.type)
        if variable.name not in assigned and on_entry in known:
            known[variable] = known[on_entry]  # A call might change it, but seldom does.
        elif isinstance(definition, Assign) and not kernel.scalars[variable.name].is_enum:
            result = with_constants(definition.value, known)
            is_derived = result != definition.value and not result.type.is_float
            if is_derived and isinstance(result, Constant):
                known[variable] = int(result.value)
    return known


def may_take_constants(loops: Sequence[SourceLoop]) -> bool:
    """Compilers work out `pow(x, 2)` and `cos(1)` themselves, with other bits than the library."""
    roots = (root for statement in statements(loops) for root in expressions(statement))
    calls = (part for root in roots for part in walk(root) if isinstance(part, Call))
    return all(call.function.removesuffix("f") in _EXACT_CALLS for call in calls)


def with_constants(root: Expression, known: Mapping[Variable, int]) -> Expression:
    """Integer arithmetic on them is done, and a `?:` that they decide gives way to its arm."""
    if not any(value in known for value in values_in(root)):
        return root
    if isinstance(root, Variable):
        return Constant(known[root], root.type)
    new = with_operands(root, [with_constants(operand, known) for operand in operands(root)])
    if (value := evaluate(new, {})) is not None:
        return Constant(value, new.type)
    if isinstance(new, Select) and (holds := evaluate(new.condition, {})) is not None:
        return rounded(new.if_true if holds else new.if_false)
    return new


def equality(variable: Variable, value: int) -> Expression:
    tested: Expression = Variable(variable.name, variable.type)
    tested = Cast(tested, INT) if variable.type.size < INT.size else tested
    return Binary("==", tested, Constant(value, tested.type), INT)
