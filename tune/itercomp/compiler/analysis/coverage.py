"""Whether each iteration of a loop writes the elements of an array before it reads them."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.analysis.dependences import dependences
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Constraints, Operation
from itercomp.compiler.polyhedra.sets import complement, is_empty, projection, simplify


def single_steps(operations: Sequence[Operation]) -> list[Operation]:
    return [replace(op, steps=(step,)) for op in operations for step in op.steps]


def is_written_first(
    array: str, operations: Sequence[Operation], fixed: frozenset[str], context: Constraints
) -> bool:
    """While the counters `fixed` stand still."""
    steps = [op for op in single_steps(operations) if any(r.array == array for r in op.references)]
    if any(op.steps[0].predicate and w.array == array for op in steps for w in op.writes):
        return False
    flows = [found for found in dependences(steps, fixed, context) if found.kind == "flow"]

    def is_covered(reader: Operation, read: Reference) -> bool:
        uncovered = [context + reader.domain]
        for flow in (f for f in flows if f.sink == reader and f.sink_reference == read):
            reached, is_exact = projection(flow.pairs, frozenset(flow.source.counters) - fixed)
            if is_exact:
                unprimed = {f"{name}'": Affine.name(name) for name in flow.primed}
                cover = tuple(constraint.substitute(unprimed) for constraint in reached)
                rest = (u + out for u in uncovered for out in complement(simplify(cover, u)))
                uncovered = [piece for piece in rest if not is_empty(piece)]
        return not uncovered

    return all(is_covered(op, read) for op in steps for read in op.reads if read.array == array)
