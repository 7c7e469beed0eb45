"""Integers that count some of a loop's passes, as `if (test) count++` does."""

from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Binary, Value, Variable
from itercomp.compiler.ir.ssa import Assign, If, Phi


def greatest_gain(head: Phi, definitions: Definitions) -> int | None:
    """The most that one pass adds to a loop's phi. None unless it only adds constants over 0."""
    gains: dict[Value, int] = {head.target: 0}
    for value, definition in definitions.of.items():
        match definition:
            case Assign(value=Binary("+", Variable() as before, added)) if before in gains:
                if (step := evaluate(added, {})) and step > 0:
                    gains[value] = gains[before] + step
            case Phi(sources=sources) if isinstance(definitions.owner[value], If):
                if all(each in gains for each in sources):
                    gains[value] = max(gains[each] for each in sources)
    return gains.get(head.sources[1])
