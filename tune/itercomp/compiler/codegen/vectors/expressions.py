"""An expression of one iteration, as an expression on vectors."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from itercomp.compiler.codegen.vectors.math_calls import (
    SAFE_AT_ZERO,
    TO_INTEGERS,
    MathCalls,
    takes_vectors,
)
from itercomp.compiler.ir.expressions import COMPARISONS, INT, LOGICAL, Type
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.effects import can_raise, winning_comparison
from itercomp.compiler.ir.lowered.types import (
    VectorType,
    element_of,
    integer_type,
    is_float,
    lanes_of,
    mask_type,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    ARITHMETIC,
    BINARY_OPERATORS,
    Const,
    Expr,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    is_op,
    operands_of,
    select,
    unary,
    with_element,
)
from itercomp.core.machine import Dialect


def converted(value: Expr, target: Type, builder: StmtBuilder) -> Expr:
    """A vector with its numbers in another type."""
    source = element_of(value.type)
    if target.size <= source.size or (source.is_float and not target.is_float):
        return _resized(value, target)
    if target.is_float and source.size < INT.size:
        return converted(converted(value, INT, builder), target, builder)
    return Op("extend", (builder.named(value),), VectorType(target, lanes_of(value.type)))


def _resized(value: Expr, target: Type) -> Expr:
    source, kind = element_of(value.type), VectorType(target, lanes_of(value.type))
    is_alike = source.size == target.size and source.is_float == target.is_float
    return bitcast(value, kind) if is_alike else convert(value, kind)


def broadcast(value: Expr, lanes: int, builder: StmtBuilder) -> Expr:
    is_literal = isinstance(value, Const) and math.copysign(1, value.value) > 0
    value = value if is_literal else builder.named(value, "s")
    return Op("broadcast", (value,), VectorType(element_of(value.type), lanes))


def counted(first: Var, step: int, lanes: int) -> Expr:
    """{first, first + step, ...}, wrapping as a conversion of each would."""
    kind = VectorType(integer_type(size_of(first.type), signed=False), lanes)
    steps = (Const(step * n % (1 << 8 * kind.element.size), kind.element) for n in range(lanes))
    start = Op("broadcast", (with_element(first, kind.element),), kind)
    return with_element(
        binary("+", start, Op("vector", tuple(steps), kind)), element_of(first.type)
    )


@dataclass(frozen=True, slots=True)
class VectorExpander:
    """Makes values that have a lane for each of `lanes` iterations.

    Vectors compute both arms of a condition. Where floating-point exceptions may trap, the lanes
    that the source would not compute get operands that raise none:

        y != 0 ? x / y : 0    ->    m = y != 0;  m & ((m & x) / (m & y | ~m & 1.0))

    Gathers and roots are confined in the same way, whatever the flags.

    A mask is a vector of integers, with all ones in the lanes that count.
    """

    builder: StmtBuilder
    lanes: int
    dialect: Dialect
    varies: Callable[[Expr], bool]  # from lane to lane
    scalar: Callable[[Expr], Expr]  # for what does not
    leaf: Callable[[Expr], Expr | None]  # for a variable, an element or a counter that does
    gather: Callable[[Expr, VectorExpander], Expr | None]  # None for any other value
    certain: frozenset[Expr] = frozenset()  # what the source computes in each lane of `active`
    active: Var | None = None  # the lanes that stand for an iteration; None for all
    live: Var | None = None  # those of them in which the conditions so far hold
    safe: frozenset[Expr] = frozenset()  # calls that cannot fail

    def value(self, value: Expr) -> Expr:
        builder, element = self.builder, element_of(value.type)
        if self.live is not self.active and value in self.certain:
            return replace(self, live=self.active).value(value)
        if not self._is_vector(value):
            return broadcast(self.scalar(value), self.lanes, builder)
        if (leaf := self.leaf(value) or self.gather(value, self)) is not None:
            return leaf
        kind = VectorType(element, self.lanes)
        match value:
            case Op(operator, (left, right)) if operator in ARITHMETIC:
                if self.live and can_raise(value):
                    return Op(operator, self._arguments(value), kind)
                right = right if right.type == element else convert(right, element)
                return Op(operator, (self._operand(left), self._operand(right)), kind)
            case Op("barrier", (operand,), attribute=constraint):
                hidden = Op("barrier", (self.value(operand),), kind, constraint)
                return builder.declare("hidden", hidden, "")
            case Op("round", (operand,)):
                return builder.named(self.value(operand), "rounded")
            case Op("convert", (Op("call", attribute=function) as call,)) if (
                function in TO_INTEGERS and not element.is_float and element.size <= INT.size
            ) and takes_vectors(function, self.dialect):
                (floats,) = map(builder.named, self._arguments(call))
                calls = MathCalls(builder, self.dialect)
                return calls.integers(function, floats, element_of(call.type), element)
            case Op("convert"):
                return converted(self._arguments(value)[0], element, builder)
            case Op("neg" | "~" as operator, (operand,)):
                return unary(operator, self.value(operand))
            case Op("select"):
                return self._select(value)
            case Op("call", (operand,), attribute="fabs" | "fabsf" as function):
                return Op("call", (self.value(operand),), kind, function)
            case Op("call"):
                return self._call(value, kind)
        return bitcast(unary("neg", self._mask(value, element.size)), kind)

    def _operand(self, part: Expr) -> Expr:
        """Operators broadcast a scalar by themselves."""
        return self.value(part) if self._is_vector(part) else self.scalar(part)

    def _is_vector(self, part: Expr) -> bool:
        """What is the same in all lanes needs them too, if the source may compute it in none."""
        return self.varies(part) or (self.live is not self.active and self._may_trap(part))

    def _may_trap(self, part: Expr) -> bool:
        """If it is computed whatever the conditions around it."""
        if not isinstance(part, Op) or part in self.certain:
            return False
        may_fail = part.name == "load" or (part.name == "call" and part.attribute in SAFE_AT_ZERO)
        may_raise = self.dialect.semantics.trapping_math and can_raise(part)
        return may_fail or may_raise or any(map(self._may_trap, operands_of(part)))

    def _where(self, mask: Expr, part: Expr) -> VectorExpander:
        """For `part`, which the source computes only in the lanes of `mask`."""
        if not self._may_trap(part):
            return self
        if self.live:
            mask = binary("&", mask, _sized(self.live, element_of(mask.type).size))
        return replace(self, live=self.builder.named(mask, "live"))

    def _arguments(self, operation: Op) -> tuple[Expr, ...]:
        """Its operands. Outside the live lanes they are 0, or 1 for a divisor, which gives 0."""
        parts = operation.operands
        values = [self.value(part) for part in parts]
        if not self.live or not can_raise(operation):
            return tuple(values)
        for place, (part, value) in enumerate(zip(parts, tuple(values), strict=True)):
            divides = (operation.name, place) == ("/", 1)
            keeps_zero = (divides or operation.name == "*") and _is_ordinary(part)
            if keeps_zero and not all(map(_is_ordinary, parts)):
                continue
            mask = _sized(self.live, size_of(part.type))
            if divides:
                values[place] = _blend(mask, value, self.value(Const(1.0, part.type)))
            elif not self._is_zero_elsewhere(part):
                values[place] = _masked(mask, value)
        return tuple(values)

    def _is_zero_elsewhere(self, part: Expr) -> bool:
        is_masked = self._is_vector(part) and (self.live is self.active or part not in self.certain)
        return is_op(part, *BINARY_OPERATORS) and is_float(part.type) and is_masked

    def _call(self, call: Op, kind: VectorType) -> Expr:
        builder = self.builder
        named = tuple(map(builder.named, self._arguments(call)))
        if not (order := winning_comparison(call)):
            calls = MathCalls(builder, self.dialect)
            return calls.call(call.attribute, named, kind, may_fail=call not in self.safe)
        # Unlike `<`, fmin raises nothing for a NaN. So lanes that have one compare zeros.
        (a, b), bits = named, mask_type(kind)
        are_numbers = binary("&", binary("==", a, a), binary("==", b, b))
        numbers = builder.named(bitcast(are_numbers, bits), "mask")
        is_first = binary(order, _masked(numbers, a), _masked(numbers, b))
        wins = builder.named(bitcast(binary("|", is_first, binary("!=", b, b)), bits), "mask")
        return _blend(wins, a, b)

    def _mask(self, condition: Expr, size: int) -> Expr:
        """The lanes where `condition` holds, as integers of `size` bytes."""
        if self.live is not self.active and condition in self.certain:
            return replace(self, live=self.active)._mask(condition, size)
        match condition:
            case Op("!", (operand,)):
                return unary("~", self._mask(operand, size))
            case Op(operator, (left, right)) if operator in LOGICAL:
                first = self._mask(left, size)
                first = self.builder.named(first, "mask") if self._may_trap(right) else first
                rest = self._where(unary("~", first) if operator == "||" else first, right)
                return binary(operator[0], first, rest._mask(right, size))
            case Op(operator) if operator in COMPARISONS:
                test = binary(operator, *self._arguments(condition))
            case _:
                test = binary("!=", self.value(condition), Const(0, condition.type))
        return _resized(test, integer_type(size, signed=True))

    def _select(self, choice: Op) -> Expr:
        builder, (condition, *arms) = self.builder, choice.operands
        is_extreme = is_op(condition, "<", "<=", ">", ">=") and {*operands_of(condition)} == {*arms}
        if is_extreme and isinstance(condition, Op) and self._is_vector(condition):
            named = map(builder.named, self._arguments(condition))
            side = dict(zip(condition.operands, named, strict=True))
            test = binary(condition.name, *(side[operand] for operand in condition.operands))
            return builder.declare("t", select(test, *(side[arm] for arm in arms)), "")
        if not (self._is_vector(condition) or any(map(self._may_trap, arms))):
            if_true, if_false = (builder.named(self.value(arm)) for arm in arms)
            return select(self.scalar(condition), if_true, if_false)
        mask = builder.named(self._mask(condition, size_of(choice.type)), "mask")
        masks: tuple[Expr, Expr] = mask, unary("~", mask)
        if_true, if_false = (
            builder.named(self._where(taken, arm).value(arm))
            for taken, arm in zip(masks, arms, strict=True)
        )
        return _blend(mask, if_true, if_false)


def _sized(mask: Var, size: int) -> Expr:
    is_sized = element_of(mask.type).size == size
    return mask if is_sized else _resized(mask, integer_type(size, signed=True))


def _masked(mask: Expr, value: Expr) -> Expr:
    return bitcast(binary("&", mask, bitcast(value, mask.type)), value.type)


def _blend(mask: Expr, if_true: Expr, if_false: Expr) -> Expr:
    return Op("blend", (mask, if_true, if_false), if_true.type)


def _is_ordinary(part: Expr) -> bool:
    """A constant by which 0 may be multiplied and divided."""
    return isinstance(part, Const) and math.isfinite(part.value) and part.value != 0
