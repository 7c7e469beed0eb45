"""`expf` and `exp2f` on whole vectors, with the bits that the C library gives.

glibc's are within 0.502 ULP of the true value. So they round it correctly, unless it lies within
0.002 ULP of a tie between two floats. Ours is computed in doubles, to 0.0008 ULP, and is kept if it
is at least 0.0039 ULP from a tie (Ziv's test). The library gets each other lane, one in 128, and
all that could overflow, underflow or be no number. So `errno` and the exceptions are the source's.

The bound is the library's, so the entry declines unless it finds that library: see
`c/exponentials.h`.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from itercomp.compiler.codegen.lowering.guard import decline_if
from itercomp.compiler.codegen.vectors.math_calls import (
    EXPONENTIALS,
    FloatBits,
    any_lane,
    has_exponentials,
    mask_of,
)
from itercomp.compiler.codegen.vectors.shuffles import concatenated, shuffle
from itercomp.compiler.ir.expressions import INT, Type
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    LANE,
    AssignStmt,
    DeclStmt,
    LoweredNest,
    Module,
    Routine,
    Stmt,
    Stmts,
    map_bodies,
    statements_in,
)
from itercomp.compiler.ir.lowered.types import BYTE, ArrayType, VectorType, integer_type, lanes_of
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
    service,
    unary,
)
from itercomp.core.machine import Dialect

_FLOAT, _DOUBLE = Type("float", "float", 4), Type("double", "float", 8)
_WORD, _DOUBLE_WORD = integer_type(4, signed=False), integer_type(8, signed=False)
# The minimax fit of 2^r for |r| <= 1/2, whose relative error is 4.7e-11. 2^0 is exact.
_COEFFICIENTS = (
    1.0,
    0.6931471807045327,
    0.24022651066561684,
    0.05550410365991118,
    0.009618038131989037,
    0.0013333935055647242,
    0.00015466756337123924,
    1.519615655716771e-05,
)
_TO_INTEGER = 1.5 * 2**52  # added to a number, it leaves the nearest integer in the low bits
_ULP = 1 << 29  # of a float, in the bits of a double
_MARGIN = _ULP >> 8
# The bits of 87.0f and of 126.0f. Below them in size, the result is a normal float.
_LIMITS = {"expf": 0x42AE0000, "exp2f": 0x42FC0000}


def expand_exponentials(module: Module, dialect: Dialect) -> Module:
    """
    y = expf(x)    ->    z = x * log2(e);  k = round(z);  d = polynomial(z - k) * 2^k;  y = (float)d
                         for each lane where x is large or d is near a tie: y[lane] = expf(x[lane])
    """
    if not has_exponentials(dialect):
        return module
    return replace(module, nests=tuple(_nest(nest, dialect) for nest in module.nests))


def _nest(nest: LoweredNest, dialect: Dialect) -> LoweredNest:
    *loops, entry = nest.routines
    calls = (_exponential(s) for routine in loops for s in statements_in(routine.body))
    if not (functions := sorted({call.attribute for call in calls if call})):
        return nest
    expanded = (replace(each, body=_Expander(each, dialect).body(each.body)) for each in loops)
    tests = (statement for function in functions for statement in _library_test(function))
    return replace(nest, routines=(*expanded, replace(entry, body=(*tests, *entry.body))))


def _exponential(statement: Stmt) -> Op | None:
    match statement:
        case DeclStmt(_, Op("call", _, VectorType(), function) as call) if function in EXPONENTIALS:
            return call
    return None


def _library_test(function: str) -> Stmts:
    verdict = Var(f"itercomp_verdict1_{function}", ArrayType(BYTE, 1))
    trusted = service("trusts_library", verdict, Const(int(function == "exp2f"), INT))
    return DeclStmt(verdict, storage="shared"), decline_if(unary("!", trusted))


class _Expander:
    def __init__(self, routine: Routine, dialect: Dialect) -> None:
        self._builder, self._doubles = StmtBuilder(routine), dialect.vector_bytes // _DOUBLE.size

    def body(self, body: Stmts) -> Stmts:
        return self._builder.collect(partial(self._statements, body))

    def _statements(self, body: Stmts) -> None:
        for statement in body:
            if isinstance(statement, DeclStmt) and (call := _exponential(statement)):
                self._call(call, statement.variable)
            else:
                self._builder.add(map_bodies(statement, self.body))

    def _call(self, call: Op, result: Var) -> None:
        builder, function, lanes = self._builder, call.attribute, lanes_of(call.type)
        x = FloatBits(builder.named(call.operands[0]))
        is_large = builder.named(
            mask_of(">", x.magnitude, x.number(_LIMITS[function] - 1)), "large"
        )
        small = builder.named(bitcast(binary("&", x.signed, unary("~", is_large)), call.type))
        powers = [self._power(part, function) for part in self._widened(small)]
        floats = (convert(each, VectorType(x.element, lanes_of(each.type))) for each in powers)
        builder.add(DeclStmt(result, concatenated([*floats])))
        doubtful = builder.named(binary("|", is_large, _near_ties(powers)), "doubtful")
        with builder.when(any_lane(doubtful)):
            # In copies: a variable that is indexed is kept out of the registers.
            given, wanted, found = (
                builder.declare("t", each, "") for each in (x.floats, doubtful, result)
            )
            lane = index(LANE)
            with builder.each_lane(index(0), index(lanes), 1), builder.when(lane_of(wanted, lane)):
                exact = Op("call", (lane_of(given, lane),), x.element, function)
                builder.add(AssignStmt(lane_of(found, lane), exact))
            builder.add(AssignStmt(result, found))

    def _widened(self, floats: Var) -> list[Var]:
        """As doubles, a register at a time."""
        named, lanes = self._builder.named, lanes_of(floats.type)
        count = min(lanes, self._doubles)
        parts = (shuffle(floats, floats, range(n, n + count)) for n in range(0, lanes, count))
        return [named(Op("extend", (named(part),), VectorType(_DOUBLE, count))) for part in parts]

    def _power(self, x: Var, function: str) -> Var:
        named, bits = self._builder.named, VectorType(_DOUBLE_WORD, lanes_of(x.type))
        z = x if function == "exp2f" else named(binary("*", x, _double(math.log2(math.e))), "z")
        shifted = named(binary("+", z, _double(_TO_INTEGER)), "k")
        rest = named(binary("-", z, binary("-", shifted, _double(_TO_INTEGER))), "r")
        exponent = binary("<<", bitcast(shifted, bits), Const(52, _DOUBLE_WORD))
        scaled = binary("+", bitcast(self._polynomial(rest), bits), exponent)
        return named(bitcast(scaled, x.type), "power")

    def _polynomial(self, x: Var) -> Expr:
        """By Estrin's scheme, whose chains are short. The least x^4 is still a normal double."""
        named = self._builder.named
        terms: list[Expr] = [*map(_double, _COEFFICIENTS)]
        while True:
            pairs = zip(terms[::2], terms[1::2], strict=True)
            terms = [named(binary("+", binary("*", x, high), low), "p") for low, high in pairs]
            if len(terms) == 1:
                return terms[0]
            x = named(binary("*", x, x), "r")


def _double(value: float) -> Const:
    return Const(value, _DOUBLE)


def _near_ties(doubles: Sequence[Var]) -> Expr:
    """A mask, in lanes as wide as floats. The bits that rounding drops are in the low words."""
    count = lanes_of(doubles[0].type)
    # As floats, the words take quicker shuffles.
    words = [bitcast(each, VectorType(_FLOAT, 2 * count)) for each in doubles]
    assert len(words) <= 2
    low = shuffle(words[0], words[-1], range(0, 2 * count * len(words), 2))
    bits = bitcast(low, VectorType(_WORD, lanes_of(low.type)))
    moved = binary("+", bits, Const(_ULP // 2 + _MARGIN, _WORD))
    is_near = binary("==", binary("&", moved, Const(_ULP - 2 * _MARGIN, _WORD)), Const(0, _WORD))
    return bitcast(is_near, VectorType(INT, count * len(words)))
