"""The share of a schedule's accesses that each cache serves."""

from collections.abc import Sequence
from itertools import pairwise

from itercomp.compiler.codegen.lowering.loops import lower_loops
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Schedule
from itercomp.compiler.model.simulation.elimination import FOURIER_MOTZKIN
from itercomp.compiler.model.simulation.layout import Layout
from itercomp.compiler.model.simulation.library import count
from itercomp.compiler.model.simulation.program import Repeat, Statement
from itercomp.compiler.model.simulation.translation import translate
from itercomp.core.machine import Cache

Parts = Sequence[tuple[Nest, Schedule]]


def simulate(parts: Parts, caches: Sequence[Cache], *, sampled: bool = True) -> tuple[float, ...]:
    """For each level, the hits among the accesses that reach it; 1 where none does.

    The caches start empty, and the parts run in order at the sizes of the call that is tuned.
    """
    if not caches:
        return ()
    counts = count(loop_program(parts), caches, sampled)
    return tuple(1 - missed / seen if seen else 1.0 for seen, missed in pairwise(counts))


def loop_program(parts: Parts) -> list[Statement]:
    arrays: dict[str, int] = {}
    program: list[Statement] = []
    for nest, schedule in parts:
        workspace = Workspace.of(nest, schedule)
        layout = Layout(nest, workspace.buffers, arrays)
        body = translate(lower_loops(nest, workspace, FOURIER_MOTZKIN), layout)
        if nest.calls > 1:
            call = Affine.name("@call")
            body = [Repeat("@call", [(call, -call + (nest.calls - 1))], body)]
        program += body
    return program
