"""Analyses neighbouring loop nests as one nest, so that their loops can be fused."""

from collections.abc import Mapping, Sequence

from itercomp.compiler.analysis.constants import known_values
from itercomp.compiler.analysis.nests import estimates_at, nest_of
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.ssa import If, SourceLoop, Statement
from itercomp.core.errors import CannotTune
from itercomp.core.machine import Dialect
from itercomp.core.spec import Arguments


def joined(
    kernel: Kernel,
    members: Sequence[Nest],
    dialect: Dialect,
    args: Arguments,
    no_alias: bool,
    constants: Mapping[str, int] | None = None,
) -> Nest | None:
    """None unless they follow each other directly, and no loop is around them."""
    loops = _neighbours(kernel.body, [member.loop for member in members])
    if len({loop.span and loop.span.run for loop in loops}) != 1:
        return None
    try:
        known = known_values(kernel, constants or {})
        return nest_of(Region(kernel, loops, estimates_at(kernel, args), known), dialect, no_alias)
    except CannotTune:
        return None


def _neighbours(body: Sequence[Statement], numbers: list[int]) -> list[SourceLoop]:
    for first, statement in enumerate(body):
        loops = [
            each for each in body[first : first + len(numbers)] if isinstance(each, SourceLoop)
        ]
        if [loop.number for loop in loops] == numbers:
            return loops
        for arm in (statement.then, statement.otherwise) if isinstance(statement, If) else ():
            if found := _neighbours(arm, numbers):
                return found
    return []
