"""What calls of the maths library do to `errno`."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.dot_products import dot_length
from itercomp.compiler.ir.expressions import Call
from itercomp.compiler.ir.nest import Operation

_ERRORS = {
    "": "fabs fmin fmax floor ceil trunc round rint nearbyint copysign cbrt abs labs llabs",
    "domain": "sqrt sin cos asin acos acosh fmod remainder",
    "range": "exp exp2 expm1 cosh sinh hypot tanh atan asinh erf erfc fdim fma atan2",
    "rounding": "lrint llrint lround llround",  # a library has one value for these, if any
}


def errno_values(call: Call) -> frozenset[str]:
    """What the call may set `errno` to."""
    for error, functions in _ERRORS.items():
        if {call.function, call.function.removesuffix("f")} & set(functions.split()):
            return frozenset({error} - {""})
    return frozenset({"domain", "range"})


def errors_of(operation: Operation) -> frozenset[str]:
    calls = (part for part in operation.parts if isinstance(part, Call) and not dot_length(part))
    return frozenset().union(*map(errno_values, calls))


def order_errno(operations: Sequence[Operation]) -> list[Operation]:
    """The last failing call decides `errno`, so calls that fail in two ways keep their order."""
    if len(frozenset().union(*map(errors_of, operations))) < 2:
        return list(operations)
    return [
        replace(op, steps=tuple(replace(s, orders_errno=bool(errors_of(op))) for s in op.steps))
        for op in operations
    ]
