"""What each integer argument is to the kernel, judged by where it is used."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from itercomp.compiler.analysis.indexed import indexed
from itercomp.compiler.analysis.sizes import settable
from itercomp.compiler.ir.expressions import Binary, Element, Expression, Variable, operands, walk
from itercomp.compiler.ir.formula import formula_names
from itercomp.compiler.ir.kernel import Assign, For, If, Kernel, Opaque, expressions, statements
from itercomp.core.spec import Spec


@dataclass(frozen=True, slots=True)
class Roles:
    sizes: tuple[str, ...]  # they bound loops
    strides: tuple[str, ...]  # leading dimensions and increments, innermost first
    offsets: tuple[str, ...]  # they shift a subscript or the start of a loop


def scalar_roles(kernel: Kernel, spec: Spec) -> Roles:
    kernel = indexed(kernel)
    body = list(statements(kernel.body))
    parts = [part for statement in body for e in expressions(statement) for part in walk(e)]
    counters = {loop.counter.name for loop in body if isinstance(loop, For)}
    definitions = [
        (statement.target.name, statement.value)
        for statement in body
        if isinstance(statement, Assign)
        and isinstance(statement.target, Variable)
        and not statement.target.type.is_float
    ]

    def behind(roots: Iterable[Expression]) -> list[Expression]:
        """The expressions, their parts, and all that is assigned to the variables in them."""
        found = [part for root in roots for part in _outside_subscripts(root)]
        followed = set(counters)
        for part in found:
            if isinstance(part, Variable) and part.name not in followed:
                followed.add(part.name)
                values = (value for name, value in definitions if name == part.name)
                found += (inner for value in values for inner in _outside_subscripts(value))
        return found

    def names(roots: Iterable[Expression]) -> list[str]:
        return [part.name for part in behind(roots) if isinstance(part, Variable)]

    ends, beginnings, sizes = [], [], set[str]()
    for statement in body:
        match statement:
            case For():
                ends.append(statement.condition if statement.step > 0 else statement.start)
                beginnings.append(statement.start if statement.step > 0 else statement.condition)
            case If() if counters.intersection(names([statement.condition])):
                ends.append(statement.condition)
            case Opaque(kind="loop"):
                mentioned = (kernel.scalars[n] for n in statement.mentions if n in kernel.scalars)
                ends += (Variable(scalar.name, scalar.type) for scalar in mentioned)

    subscripts = behind(i for part in parts if isinstance(part, Element) for i in part.indices)
    operations = [part for part in subscripts if isinstance(part, Binary)]
    ends += (part.right for part in operations if part.operator in ("/", "%"))
    factors = [side for part in operations if part.operator == "*" for side in operands(part)]
    factors = [factor for factor in factors if not counters.intersection(names([factor]))]
    for array in kernel.arrays.values():
        ends += filter(None, array.dimensions[:1])
        factors += filter(None, array.dimensions[1:])

    integers = [name for name, scalar in settable(kernel).items() if not scalar.type.is_float]
    sizes.update(names(ends))
    strides = (set(names(factors)) - sizes).intersection(integers)
    offsets = set(names([*subscripts, *beginnings])) - sizes - strides
    in_spec = {name for array in spec.arrays.values() for name in formula_names(array.size or "0")}
    sizes |= in_spec - strides - offsets
    # Of `z * plane + y * row + x`, the last in the text is taken to be the innermost.
    in_text = dict.fromkeys(names([*subscripts, *factors]))
    return Roles(
        sizes=tuple(name for name in integers if name in sizes),
        strides=tuple(name for name in reversed(in_text) if name in strides),
        offsets=tuple(name for name in integers if name in offsets),
    )


def _outside_subscripts(expression: Expression) -> Iterator[Expression]:
    yield expression
    if not isinstance(expression, Element):
        for operand in operands(expression):
            yield from _outside_subscripts(operand)
