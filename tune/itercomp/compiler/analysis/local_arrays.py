"""An array that a loop declares is given to the rewrite as if it were declared before that loop.

    for (i...) { float t[3]; ... }    ->    ({ float own_t[3]; helper(own_t); })

No pass may read what an earlier one has left in it, so one array serves them all.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Constant, Pointer
from itercomp.compiler.ir.kernel import Array, Kernel
from itercomp.compiler.ir.ssa import Declare, SourceLoop, loops_in, statements

_MOST_BYTES = 4096  # in all, since the original's stay on the stack too


def local_arrays(kernel: Kernel, loops: Sequence[SourceLoop]) -> dict[str, Array]:
    """Raises `CannotTune`."""
    found: dict[str, Array] = {}
    is_parallel = any(loop.parallel is not None for loop in loops_in(loops))
    size = 0
    for each in statements(loops):
        if not (isinstance(each, Declare) and isinstance(each.target, Pointer)):
            continue
        if (array := kernel.arrays[each.target.name]).is_pointer:
            continue
        lengths = [max((d and evaluate(d, {})) or 0, 0) for d in array.dimensions]
        size += prod(lengths) * array.element.size
        if is_parallel or not all(lengths) or size > _MOST_BYTES:
            text = f"the array '{array.name}' is declared in the loop"
            raise refuse(text, each.location, "declare it before the loop")
        found[array.name] = replace(
            array,
            spelling=f"{array.name}_of_itercomp",  # the prefix is for what the helpers define
            label=array.spelling,
            dimensions=tuple(Constant(n, kernel.pointer_difference) for n in lengths),
            const=False,
            row_length=None,
        )
    return found
