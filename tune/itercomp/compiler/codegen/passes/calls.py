"""Spells out the library calls that are only a choice, since gcc leaves `fmin` to the library."""

from dataclasses import replace
from functools import partial

from itercomp.compiler.codegen.lanes import QUIET_CALLS
from itercomp.compiler.ir.lowered.effects import winning_comparison
from itercomp.compiler.ir.lowered.statements import Module, map_copies, map_routines, map_values
from itercomp.compiler.ir.lowered.types import is_float
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    binary,
    is_op,
    map_operands,
    parts_of,
    select,
)
from itercomp.core.machine import Dialect


def expand_calls(module: Module, dialect: Dialect) -> Module:
    """
    abs(x)        ->    x < 0 ? 0 - x : x
    fmin(a, b)    ->    b != b ? a : a < b ? a : b

    Where exceptions may trap, a NaN may not reach `<`. Then `fmin` stays, to be spelled out with
    more care for scalars or for vectors.
    """
    expanded = partial(without_calls, dialect=dialect)
    return map_routines(module, lambda r: map_copies(r.body, lambda s, _: map_values(s, expanded)))


def without_calls(value: Expr, dialect: Dialect) -> Expr:
    value = map_operands(value, partial(without_calls, dialect=dialect))
    if not (isinstance(value, Op) and value.name == "call" and value.attribute in QUIET_CALLS):
        return value
    if order := winning_comparison(value):
        # Of +0 and -0 the second wins, and compilers too put a constant there.
        a, b = sorted(value.operands, key=_is_constant)
        if dialect.semantics.trapping_math:
            return replace(value, operands=(a, b))
        return select(binary("!=", b, b), a, select(binary(order, a, b), a, b))
    if is_float(value.type):
        return value
    zero, (x,) = Const(0, value.type), value.operands
    return select(binary("<", x, zero), binary("-", zero, x), x)


def _is_constant(value: Expr) -> bool:
    return all(isinstance(p, Const) or is_op(p, "convert", "round") for p in parts_of(value))
