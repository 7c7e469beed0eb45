"""Chooses among narrow integers in the width of the floats that decide, and narrows only once."""

from itercomp.compiler.ir.expressions import COMPARISONS, INT
from itercomp.compiler.ir.lowered.statements import Module, map_copies, map_routines, map_values
from itercomp.compiler.ir.lowered.types import element_of, is_float
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    convert,
    is_op,
    map_operands,
    operands_of,
    parts_of,
    select,
)
from itercomp.core.machine import Dialect


def widen_choices(module: Module, dialect: Dialect) -> Module:
    """On vectors, each mask would otherwise be packed, and widened again to guard the floats.

    x >= 32767.0f ? (short)32767 : (short)x    ->    (short)(x >= 32767.0f ? 32767 : (int)x)
    """
    if not dialect.vector_bytes:
        return module
    return map_routines(module, lambda r: map_copies(r.body, lambda s, _: map_values(s, _widened)))


def _widened(value: Expr) -> Expr:
    if is_op(value, "select"):
        kind = element_of(value.type)
        is_narrow = kind.kind in ("signed", "unsigned") and kind.size < INT.size
        if is_narrow and _compares_floats(operands_of(value)[0]) and (wide := _as_int(value)):
            return convert(wide, kind)
    return map_operands(value, _widened)


def _compares_floats(condition: Expr) -> bool:
    tests = (part for part in parts_of(condition) if is_op(part, *COMPARISONS))
    return any(is_float(operands_of(test)[0].type) for test in tests)


def _as_int(value: Expr) -> Expr | None:
    """An `int` with the same low bits. None where that would take a widening."""
    match value:
        case Const(number):
            return Const(number, INT)
        case Op("select", (condition, first, second)):
            if_true, if_false = _as_int(first), _as_int(second)
            return select(condition, if_true, if_false) if if_true and if_false else None
        case Op("convert", (operand,)) if element_of(operand.type).size >= INT.size:
            return convert(operand, INT)
    return None
