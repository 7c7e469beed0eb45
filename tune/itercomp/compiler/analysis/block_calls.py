"""Whether a nest should take in the calls such as `memset` that stand in its loops."""

from collections.abc import Mapping

from itercomp.compiler.analysis.dependences import dependences
from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Box, Nest, Operation
from itercomp.compiler.ir.ssa import SourceLoop, loops_in


def check_block_calls(nest: Nest, loop: SourceLoop) -> None:
    """Raises `CannotTune`, and the loops between the calls are then rewritten one by one."""
    calls = [each for each in loops_in([loop]) if each.is_call]
    boxes = (nest.guard.boxes[name] for name in nest.guard.distinct)
    are_rows_apart = not calls or all(_has_rows_apart(box, nest.values) for box in boxes)
    for call in calls:
        own = [op for op in nest.operations if op.steps[0].location == call.location]
        depth = max(len([*loops_in([each])]) for each in calls if each.location == call.location)
        text = f"it calls '{call.inlined_from}'"
        if not are_rows_apart:
            raise refuse(f"{text} for several rows at once", call.location)
        if not all(_is_own_block(op, depth, nest) for op in own):
            raise refuse(f"{text} for the same memory in each pass", call.location)
        # `memmove` is read with a test of its direction.
        if call.inlined_from != "memmove" and any(_reads_own_stores(op, depth, nest) for op in own):
            raise refuse(f"{text} for ranges that may overlap", call.location)


def _reads_own_stores(operation: Operation, depth: int, nest: Nest) -> bool:
    """The library would copy the old values, even where it does not promise to."""
    found = dependences([operation], frozenset(operation.counters[:-depth]), nest.guard.context)
    return any(each.kind == "flow" for each in found)


def _is_own_block(operation: Operation, depth: int, nest: Nest) -> bool:
    """Otherwise the passes cannot mix, and a test for overlap would turn away calls in place."""
    around = set(operation.counters[:-depth])
    sources = ((write, nest.storage[write.array].source) for write in operation.writes)
    return all(
        write.names & around or not (isinstance(source, Array) and source.is_pointer)
        for write, source in sources
    )


def _has_rows_apart(box: Box, values: Mapping[str, int]) -> bool:
    """At the tuned sizes. The guard would decline such a call."""
    reach = 0
    for stride, lows, highs in reversed(list(zip(box.strides, box.lows, box.highs, strict=True))):
        extent = max(h.evaluate(values) for h in highs) - min(low.evaluate(values) for low in lows)
        if extent and reach >= stride.evaluate(values):
            return False
        reach += extent * stride.evaluate(values)
    return True
