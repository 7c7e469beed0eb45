"""Numbers as C writes them."""

import math
import struct

from itercomp.compiler.ir.expressions import Type

_SUFFIXES = {
    "int": "",
    "unsigned int": "u",
    "long": "l",
    "unsigned long": "ul",
    "long long": "ll",
    "unsigned long long": "ull",
}


def literal(value: int | float, kind: Type) -> str:
    if kind.is_float:
        return _float_literal(float(value), "f" if kind.size == 4 else "")
    if kind.name not in _SUFFIXES:
        return f"({kind.name}){value}"
    suffix = _SUFFIXES[kind.name]
    if value < 0 and value == kind.limits[0]:
        return f"({value + 1}{suffix} - 1)"
    return f"({value}{suffix})" if value < 0 else f"{value}{suffix}"


def _float_literal(value: float, suffix: str) -> str:
    if math.copysign(1, value) < 0:
        return f"(-{_float_literal(-value, suffix)})"
    if not math.isfinite(value):
        return f'__builtin_nan{suffix}("")' if math.isnan(value) else f"__builtin_inf{suffix}()"
    if suffix:
        rounded = (float(f"{value:.{digits}g}") for digits in (6, 9))
        value = next(
            (v for v in rounded if v < 3.4e38 and struct.pack("f", v) == struct.pack("f", value)),
            value,
        )
    return f"{value!r}{suffix}"
