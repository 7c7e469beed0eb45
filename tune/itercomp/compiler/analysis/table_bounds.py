"""Bounds that come from a table, and stay the same while a nest runs, as arguments of its helper.

    for (k = start[i]; k < start[i + 1]; k++)    ->    helper(start[i], start[i + 1], ...)

Like a struct's member, each is then watched by the test for overlap.
"""

from collections.abc import Sequence

from itercomp.compiler.analysis.effects import Effects
from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Cast,
    Constant,
    Element,
    Expression,
    Variable,
    outside_subscripts,
    values_in,
)
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.compiler.ir.ssa import SourceLoop, loops_in


def table_bounds(
    kernel: Kernel, loops: Sequence[SourceLoop], inside: Definitions, effects: Effects
) -> dict[Expression, Scalar]:
    """By their elements. `effects` are those of the loops."""
    ranges = (loop.range for loop in loops_in(loops) if loop.range)
    roots = [root for passes in ranges for root in (passes.start, passes.condition)]
    found: dict[Expression, Scalar] = {}
    for part in inside.behind(roots, outside_subscripts):
        if not isinstance(part, Element) or part in found or part.type.is_float:
            continue
        is_fixed = not any(v in inside or v.name in effects.assigns for v in values_in(part))
        is_fixed &= effects.stores.isdisjoint(kernel.definitions.arrays(part.base))
        if is_fixed and all(indices := [_spelt(index, kernel) for index in part.indices]):
            array, name = kernel.arrays[part.array], f"{part.array}_at{len(found)}_"
            while name in kernel.scalars or name in kernel.arrays:
                name += "_"
            subscripts = "".join(f"[{index}]" for index in indices)
            label = (array.label or array.spelling) + subscripts
            found[part] = Scalar(name, array.spelling + subscripts, part.type, "field", label=label)
    return found


def _spelt(index: Expression, kernel: Kernel, is_operand: bool = False) -> str:
    """As C. Empty for all but sums and products of variables and small numbers."""
    match index:
        case Constant(int(number)) if 0 <= number <= INT.limits[1]:
            is_plain = index.type == INT or not is_operand
            return str(number) if is_plain else f"({index.type.name}){number}"
        case Variable() if not kernel.scalars[index.name].is_enum:
            return kernel.scalars[index.name].spelling
        case Cast(operand) if not operand.type.is_float and index.type.kind != "bool":
            inner = _spelt(operand, kernel, is_operand=True)
            return inner and f"({index.type.name}){inner}"
        case Binary("+" | "-" | "*" as operator, left, right):
            sides = [_spelt(side, kernel, is_operand=True) for side in (left, right)]
            text = f" {operator} ".join(sides) if all(sides) else ""
            return f"({text})" if text and is_operand else text
    return ""
