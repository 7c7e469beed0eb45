"""Spells out the vector operations that no instruction took, and that C has no operator for."""

from collections.abc import Sequence
from functools import partial

from itercomp.compiler.codegen.patterns import patterns_for, spelling_of
from itercomp.compiler.codegen.vectors.shuffles import SEGMENT, has_shuffles, low_parts
from itercomp.compiler.ir.expressions import COMPARISONS, INT
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    LANE,
    AssignStmt,
    DeclStmt,
    Module,
    Routine,
    Stmts,
    map_bodies,
    map_routines,
    map_values,
)
from itercomp.compiler.ir.lowered.types import (
    ValueType,
    VectorType,
    element_of,
    integer_type,
    lanes_of,
    mask_type,
    size_of,
    with_lanes,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    index,
    joined,
    lane_of,
    map_operands,
    unary,
)
from itercomp.core.machine import Dialect


def legalise(module: Module, dialect: Dialect) -> Module:
    """
    blend(m, a, b)    ->    (m & a) | (~m & b)
    t = sqrtf(v)      ->    for lane: t[lane] = sqrtf(v[lane])
    """
    return map_routines(module, lambda routine: _Legaliser(routine, dialect).body(routine.body))


class _Legaliser:
    def __init__(self, routine: Routine, dialect: Dialect) -> None:
        self._builder, self._has_shuffles = StmtBuilder(routine), has_shuffles(dialect)
        self._patterns = [each for each in patterns_for(dialect) if each.is_one_operation]
        # gcc masks, packs and permutes for each halving.
        is_avx2 = "__AVX2__" in dialect.macros and "__AVX512VL__" not in dialect.macros
        self._picks_bytes = is_avx2 and self._has_shuffles and dialect.family == "gcc"

    def body(self, body: Stmts) -> Stmts:
        return self._builder.collect(partial(self._statements, body))

    def _statements(self, body: Stmts) -> None:
        for statement in body:
            match statement:
                case DeclStmt(variable, Op() as value) if self._needs_loop(value):
                    self._by_lanes(value, variable)
                case _:
                    self._builder.add(map_bodies(map_values(statement, self._value), self.body))

    def _needs_loop(self, value: Op) -> bool:
        return _goes_by_lanes(value) and not spelling_of(value, self._patterns)

    def _value(self, value: Expr) -> Expr:
        if not isinstance(value, Op):
            return value
        if self._needs_loop(value):
            return self._by_lanes(value, self._builder.variable("t", value.type))
        kind = value.type
        match value := map_operands(value, self._value):
            case Op("call" | "extend") if spelled := spelling_of(value, self._patterns):
                return spelled
            case Op("blend", (mask, if_true, if_false)):
                taken = binary("&", mask, bitcast(if_true, mask_type(kind)))
                others = binary("&", unary("~", mask), bitcast(if_false, mask_type(kind)))
                return bitcast(binary("|", taken, others), kind)
            case Op("call", (operand,), VectorType(element, lanes)):
                bits = bitcast(operand, VectorType(integer_type(element.size, False), lanes))
                return bitcast(binary(">>", binary("<<", bits, Const(1, INT)), Const(1, INT)), kind)
            case Op("extend", (operand,), VectorType(element, lanes)):
                # gcc widens a list of lanes in one instruction, but a whole vector piece by piece.
                named = self._builder.named(operand)
                each = (convert(lane_of(named, index(n)), element) for n in range(lanes))
                return Op("vector", tuple(each), kind)
            case Op("convert", (operand,), VectorType() as narrow):
                return self._in_steps(operand, narrow)
            case Op("any", (operand,)):
                return _any_word(operand)
            case Op("reduce", (operand,)):
                named, count = self._builder.named(operand), lanes_of(operand.type)
                group = count // lanes_of(kind)
                return joined(
                    "+", (self._lanes(named, range(n, count, group)) for n in range(group))
                )
            case Op("shuffle", (MemRef() as low, MemRef() as high, *numbers)) if numbers == [
                index(n) for n in range(2 * lanes_of(low.type))
            ]:
                return self._joined(low, high) or value
            case Op("shuffle", (operand, *numbers)) if not self._has_shuffles:
                named = self._builder.named(operand)
                return Op("vector", tuple(lane_of(named, number) for number in numbers), kind)
        return value

    def _joined(self, *halves: MemRef) -> Expr | None:
        element, size = element_of(halves[0].type), size_of(halves[0].type)
        own = element if element.is_float else integer_type(1, signed=False)
        operands = tuple(bitcast(half, with_lanes(own, size // own.size)) for half in halves)
        both = Op("call", operands, with_lanes(own, 2 * size // own.size), "join")
        found = spelling_of(both, self._patterns)
        return found and _with_type(found, with_lanes(element, 2 * size // element.size))

    def _lanes(self, vector: Var, numbers: Sequence[int]) -> Expr:
        if len(numbers) == 1:
            return lane_of(vector, index(numbers[0]))
        kind = VectorType(element_of(vector.type), len(numbers))
        return self._value(Op("shuffle", (vector, *map(index, numbers)), kind))

    def _by_lanes(self, value: Op, result: Var) -> Var:
        """In this form compilers see a minimum or maximum, which is one instruction."""
        builder = self._builder

        def in_lane(part: Expr) -> Expr:
            if not isinstance(part.type, VectorType):
                return self._value(part)
            return lane_of(builder.named(self._value(part)), index(LANE))

        operands = list(value.operands)
        match value:
            case Op("select", (Op(test, sides), *_)) if test in COMPARISONS:
                operands[0] = binary(test, *map(in_lane, sides))
        each = Op(
            value.name, tuple(map(in_lane, operands)), element_of(value.type), value.attribute
        )
        builder.add(DeclStmt(result, Const(0, result.type)))
        with builder.each_lane(index(0), index(lanes_of(value.type))):
            builder.add(AssignStmt(lane_of(result, index(LANE)), each))
        return result

    def _in_steps(self, vector: Expr, kind: VectorType) -> Expr:
        """gcc converts lane by lane unless each step halves integers, or makes floats `int`s."""
        source, target = element_of(vector.type), kind.element
        if not target.is_float and target.size < INT.size and source.is_float:
            return self._in_steps(convert(vector, VectorType(INT, kind.lanes)), kind)
        if not (target.is_float or source.is_float) and source.size > 2 * target.size:
            if self._picks_bytes and (size_of(vector.type), kind.size) == (2 * SEGMENT, 8):
                return low_parts(vector, kind, self._builder)
            half = VectorType(integer_type(source.size // 2, signed=False), kind.lanes)
            return self._in_steps(convert(vector, half), kind)
        return convert(vector, kind)


def _with_type(value: Expr, kind: ValueType) -> Expr:
    return value if value.type == kind else bitcast(value, kind)


def _goes_by_lanes(value: Op) -> bool:
    if value.name == "call":
        return isinstance(value.type, VectorType) and value.attribute not in ("fabs", "fabsf")
    return value.name == "select" and isinstance(value.operands[0].type, VectorType)


def _any_word(vector: Expr) -> Expr:
    if isinstance(vector, Op) and vector.name == "bitcast":
        (vector,) = vector.operands
    word = integer_type(min(8, size_of(vector.type) // 2), signed=False)
    words = bitcast(vector, VectorType(word, size_of(vector.type) // word.size))
    together = joined("|", (lane_of(words, index(n)) for n in range(lanes_of(words.type))))
    return binary("!=", together, Const(0, word))
