"""The exact functions of the maths library on whole vectors, in place of a call for each lane.

Where a function can fail, a test sends a vector with any such argument to the library. So `errno`
and the floating-point exceptions are the source's.
"""

import re
from dataclasses import dataclass

from itercomp.compiler.codegen.patterns import patterns_for, spelling_of
from itercomp.compiler.codegen.vectors.shuffles import has_shuffles
from itercomp.compiler.ir.expressions import INT, Type
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import LANE, AssignStmt, DeclStmt
from itercomp.compiler.ir.lowered.types import VectorType, element_of, integer_type, lanes_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    index,
    lane_of,
    unary,
)
from itercomp.core.machine import Dialect

# With the function that gives the same number as a float.
TO_INTEGERS = {
    f"{length}{name}{suffix}": f"{name}{suffix}"
    for length in ("l", "ll")
    for name in ("rint", "round")
    for suffix in ("", "f")
}
_ROUND, _SQRT = ("round", "roundf"), ("sqrt", "sqrtf")
EXPONENTIALS = ("expf", "exp2f")  # left to `passes/exponentials.py`
# Under a condition, the lanes that fail it may give these a zero.
SAFE_AT_ZERO = frozenset({*_SQRT, *EXPONENTIALS})
_FRACTION_BITS = {4: 23, 8: 52}
_SAFE_POWER = 30  # a smaller number rounds to one that fits an int


def takes_vectors(function: str, dialect: Dialect) -> bool:
    """Whether it costs a few instructions for a vector."""
    function = TO_INTEGERS.get(function, function)
    if function in _ROUND:
        return _shifts_each_lane(dialect)
    if function in EXPONENTIALS:
        return has_exponentials(dialect)
    names = (function, _unchecked(function))
    return any(getattr(p.meaning, "attribute", "") in names for p in patterns_for(dialect))


def has_exponentials(dialect: Dialect) -> bool:
    """Whether the library is glibc's for x86-64, and the compiler keeps our arithmetic as it is."""
    macros, flags = dialect.macros, dialect.semantics
    is_glibc = "__gnu_linux__" in macros and not re.search("musl|uclibc|android", dialect.triple)
    is_x86 = all(name in macros for name in ("__x86_64__", "__SSE2_MATH__"))
    is_loose = dialect.reassociates or flags.may_flush or flags.narrows_constants
    has_library = is_glibc and not (dialect.lacks_library or flags.rounding_math)
    return has_library and is_x86 and has_shuffles(dialect) and not is_loose


def _shifts_each_lane(dialect: Dialect) -> bool:
    return "__AVX2__" in dialect.macros or "__aarch64__" in dialect.macros


def _unchecked(function: str) -> str:
    """The tables' name for it where it leaves `errno` alone."""
    return f"unchecked_{function}"


@dataclass(frozen=True, slots=True)
class MathCalls:
    builder: StmtBuilder
    dialect: Dialect

    def call(
        self, function: str, arguments: tuple[Var, ...], kind: VectorType, may_fail: bool = True
    ) -> Expr:
        if element_of(arguments[0].type).size in _FRACTION_BITS:
            x = FloatBits(arguments[0])
            if function in TO_INTEGERS and takes_vectors(function, self.dialect):
                return self.integers(function, x.floats, kind.element, kind.element)
            if function in _ROUND and _shifts_each_lane(self.dialect):
                return self._rounded(x)
            quick = Op("call", arguments, kind, _unchecked(function))
            if function in _SQRT and spelling_of(quick, patterns_for(self.dialect)):
                if not may_fail:
                    return self.builder.declare("t", quick)
                is_negative = mask_of("<", x.signed, x.number(0))
                return self._unless(is_negative, quick, self._in_lane(function, x.floats))
        return self.builder.declare("t", Op("call", arguments, kind, function), "")

    def integers(self, function: str, floats: Var, returned: Type, wanted: Type) -> Expr:
        """`(wanted)lrint(x)`, by way of `int` lanes, which all vectors can convert to."""
        builder, lanes, x = self.builder, lanes_of(floats.type), FloatBits(floats)
        slow = convert(self._in_lane(function, floats, returned), wanted)
        is_large = mask_of(">=", x.magnitude, x.power(_SAFE_POWER))
        builder.add(DeclStmt(result := self._result(slow, lanes)))
        with builder.either(any_lane(is_large)) as otherwise:
            self._each_lane(result, slow)
            otherwise()
            whole = self.call(TO_INTEGERS[function], (floats,), VectorType(x.element, lanes))
            numbers = convert(whole, VectorType(INT, lanes))
            builder.add(AssignStmt(result, convert(numbers, result.type)))
        return result

    def _in_lane(self, function: str, floats: Var, returned: Type | None = None) -> Op:
        argument = lane_of(floats, index(LANE))
        return Op("call", (argument,), returned or argument.type, function)

    def _result(self, in_lane: Expr, lanes: int) -> Var:
        return self.builder.variable("t", VectorType(element_of(in_lane.type), lanes))

    def _unless(self, mask: Expr, quick: Expr, slow: Expr) -> Var:
        builder = self.builder
        builder.add(DeclStmt(result := self._result(slow, lanes_of(mask.type))))
        with builder.either(any_lane(mask)) as otherwise:
            self._each_lane(result, slow)
            otherwise()
            builder.add(AssignStmt(result, quick))
        return result

    def _each_lane(self, result: Var, in_lane: Expr) -> None:
        """Filled in a copy: a variable that is indexed is kept out of the registers."""
        builder = self.builder
        copy = builder.declare("t", Const(0, result.type), "")
        with builder.each_lane(index(0), index(lanes_of(result.type)), unroll=1):
            builder.add(AssignStmt(lane_of(copy, index(LANE)), in_lane))
        builder.add(AssignStmt(result, copy))

    def _rounded(self, x: "FloatBits") -> Expr:
        """Adds a half to the bits and clears their fraction. Integers raise no exception."""
        named, fraction = self.builder.named, x.fraction_bits
        size = named(x.magnitude)
        from_one = named(mask_of(">=", size, x.power(0)))
        has_fraction = named(binary("&", from_one, mask_of("<", size, x.power(fraction))))
        exponent = binary(">>", binary("-", size, x.power(0)), x.number(fraction))
        ones = Op("broadcast", (x.number((1 << fraction) - 1),), size.type)
        shifted = binary(">>", ones, binary("&", exponent, has_fraction))
        low = named(binary("&", shifted, has_fraction))
        half = binary("^", low, binary(">>", low, x.number(1)))
        large = binary("&", binary("+", size, half), unary("~", low))
        small = binary("&", mask_of(">=", size, x.power(-1)), x.power(0))
        is_nan = mask_of(">", size, x.power(x.bias + 1))
        quiet = binary("&", is_nan, x.number(1 << fraction - 1))
        chosen = Op("blend", (from_one, named(large), named(small)), size.type)
        sign = binary("^", x.signed, size)
        return bitcast(binary("|", binary("|", chosen, quiet), sign), x.floats.type)


@dataclass(frozen=True, slots=True)
class FloatBits:
    """Floats as signed integers. Magnitudes are in the same order, and a NaN's is the greatest."""

    floats: Var

    @property
    def element(self) -> Type:
        return element_of(self.floats.type)

    @property
    def fraction_bits(self) -> int:
        return _FRACTION_BITS[self.element.size]

    @property
    def bias(self) -> int:
        return (1 << 8 * self.element.size - self.fraction_bits - 2) - 1

    @property
    def signed(self) -> Expr:
        kind = integer_type(self.element.size, signed=True)
        return bitcast(self.floats, VectorType(kind, lanes_of(self.floats.type)))

    @property
    def magnitude(self) -> Expr:
        return binary("&", self.signed, self.number(element_of(self.signed.type).limits[1]))

    def number(self, value: int) -> Const:
        return Const(value, element_of(self.signed.type))

    def power(self, exponent: int) -> Const:
        """The bits of that power of two."""
        return self.number(self.bias + exponent << self.fraction_bits)


def mask_of(test: str, left: Expr, right: Expr) -> Expr:
    return bitcast(binary(test, left, right), left.type)


def any_lane(mask: Expr) -> Expr:
    size = element_of(mask.type).size * lanes_of(mask.type)
    return Op("any", (bitcast(mask, VectorType(integer_type(1, signed=False), size)),), INT)
