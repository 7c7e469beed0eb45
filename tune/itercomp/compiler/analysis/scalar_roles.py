"""Sorts the integer arguments into sizes, strides and offsets by where they are used."""

from collections.abc import Iterable
from dataclasses import dataclass

from itercomp.compiler.analysis.sizes import settable
from itercomp.compiler.ir.expressions import (
    Binary,
    Element,
    Expression,
    Variable,
    operands,
    outside_subscripts,
    walk,
)
from itercomp.compiler.ir.formula import formula_names
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import If, Opaque, SourceLoop, expressions, loops_in, statements
from itercomp.core.spec import Spec


@dataclass(frozen=True, slots=True)
class Roles:
    sizes: tuple[str, ...]  # they bound loops
    strides: tuple[str, ...]  # leading dimensions and increments, innermost first
    offsets: tuple[str, ...]  # they shift a subscript or the start of a loop


def scalar_roles(kernel: Kernel, spec: Spec) -> Roles:
    body = list(statements(kernel.body))
    parts = [part for statement in body for e in expressions(statement) for part in walk(e)]
    counters = {loop.range.counter for loop in loops_in(kernel.body) if loop.range}

    def behind(roots: Iterable[Expression]) -> list[Expression]:
        return kernel.definitions.behind(roots, _integer_parts)

    def names(roots: Iterable[Expression]) -> list[str]:
        return [p.name for p in behind(roots) if isinstance(p, Variable) and not p.version]

    def counts(root: Expression) -> bool:
        return not counters.isdisjoint(behind([root]))

    ends, beginnings, sizes = [], [], set[str]()
    for statement in body:
        match statement:
            case SourceLoop(range=passes) if passes:
                ends.append(passes.bound if passes.step > 0 else passes.start)
                beginnings.append(passes.start if passes.step > 0 else passes.bound)
            case SourceLoop():
                ends += (v for v in walk(statement.condition) if isinstance(v, Variable))
            case If() if counts(statement.condition):
                ends.append(statement.condition)
            case Opaque(kind="loop"):
                ends += (value for value in statement.reads if isinstance(value, Variable))

    subscripts = behind(i for part in parts if isinstance(part, Element) for i in operands(part))
    operations = [part for part in subscripts if isinstance(part, Binary)]
    ends += (part.right for part in operations if part.operator in ("/", "%"))
    factors = [side for part in operations if part.operator == "*" for side in operands(part)]
    factors = [factor for factor in factors if not counts(factor)]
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


def _integer_parts(root: Expression) -> Iterable[Expression]:
    parts = outside_subscripts(root)
    return (part for part in parts if not (isinstance(part, Variable) and part.type.is_float))
