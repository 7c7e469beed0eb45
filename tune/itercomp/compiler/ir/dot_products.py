"""A short dot product as one value: `@dot(a[i][0], b[0], 32)`.

It is the sum, modulo 2^32, of the products of so many elements that follow each other in memory,
from those two on. They fit a `short`, and nothing in the nest writes their arrays.
"""

from itercomp.compiler.ir.expressions import INT, Call, Constant, Expression, Reference, Type
from itercomp.compiler.ir.nest import Operation

DOT = "@dot"


def dot_product(first: Reference, second: Reference, length: int, kind: Type) -> Call:
    return Call(DOT, (first, second, Constant(length, INT)), kind)


def dot_length(part: Expression) -> int:
    """0 for anything else."""
    match part:
        case Call(function, (_, _, Constant(length))) if function == DOT:
            return int(length)
    return 0


def runs_of(operation: Operation) -> dict[Reference, int]:
    """The references that stand for a run of elements, and how long each run is."""
    return {
        each: dot_length(part)
        for part in sorted(filter(dot_length, operation.parts), key=dot_length)
        if isinstance(part, Call)
        for each in part.arguments
        if isinstance(each, Reference)
    }
