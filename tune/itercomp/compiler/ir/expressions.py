"""Typed C expressions without side effects.

Every conversion is an explicit `Cast`: the operands of an arithmetic or comparing `Binary` have
one type (shifts aside), and so have the arms of a `Select`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import copysign
from typing import Literal

from itercomp.compiler.ir.affine import Affine
from itercomp.core.errors import Location

COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!="})
LOGICAL = frozenset({"&&", "||"})
_MOST_INDEX_PARTS = 8


@dataclass(frozen=True, slots=True)
class Type:
    """An arithmetic type. `name` is its C spelling, free of typedefs and qualifiers."""

    name: str
    kind: Literal["signed", "unsigned", "bool", "float"]
    size: int

    @property
    def is_float(self) -> bool:
        return self.kind == "float"

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest value of an integer type."""
        bits = 8 * self.size
        if self.kind == "signed":
            return -(1 << bits - 1), (1 << bits - 1) - 1
        return 0, 1 if self.kind == "bool" else (1 << bits) - 1


INT = Type("int", "signed", 4)
ADDRESS = Type("void *", "unsigned", 0)  # of every pointer: its array has the type of its elements


@dataclass(frozen=True, slots=True)
class Constant:
    value: int | float
    type: Type

    def __eq__(self, other: object) -> bool:
        """Unlike Python, it tells 0.0 from -0.0."""
        return (
            isinstance(other, Constant)
            and (self.value, self.type) == (other.value, other.type)
            and copysign(1, self.value) == copysign(1, other.value)
        )


@dataclass(frozen=True, slots=True)
class Variable:
    """The value of `Kernel.scalars[name]`. In SSA form each assignment gives a new version."""

    name: str
    type: Type
    version: int = 0  # 0: the value on entry
    is_temporary: bool = False  # in a nest: it lives within one operation, and is not an argument


@dataclass(frozen=True, slots=True)
class Pointer:
    """Where `Kernel.arrays[name]` points or lies. It has versions as a `Variable` does."""

    name: str
    type: Type = ADDRESS
    version: int = 0


Value = Variable | Pointer


@dataclass(frozen=True, slots=True)
class Address:
    """`&base[indices...]`: that of an element, or with fewer indices that of a row."""

    base: Pointer
    indices: tuple[Expression, ...]
    type: Type = ADDRESS


@dataclass(frozen=True, slots=True)
class Element:
    """`base[indices...]`, with one index for each dimension."""

    base: Pointer
    indices: tuple[Expression, ...]
    type: Type
    location: Location | None = field(default=None, compare=False)

    @property
    def array(self) -> str:
        return self.base.name


@dataclass(frozen=True, slots=True)
class Distance:
    """`to - origin`."""

    to: Pointer
    origin: Pointer
    type: Type


@dataclass(frozen=True, slots=True)
class Unary:
    operator: str  # - ~ !
    operand: Expression
    type: Type


@dataclass(frozen=True, slots=True)
class Binary:
    operator: str  # + - * / % << >> & | ^, COMPARISONS and LOGICAL
    left: Expression
    right: Expression
    type: Type


@dataclass(frozen=True, slots=True)
class Cast:
    """From a floating type to itself, it is a rounding: see `rounded`."""

    operand: Expression
    type: Type


@dataclass(frozen=True, slots=True)
class Select:
    condition: Expression
    if_true: Expression
    if_false: Expression
    type: Type


@dataclass(frozen=True, slots=True)
class Call:
    """A pure function of the C library, such as `sqrtf`, named without `__builtin_`."""

    function: str
    arguments: tuple[Expression, ...]
    type: Type


@dataclass(frozen=True)
class Reference:
    """Storage at affine subscripts. In an analysed nest it takes the place of `Element`."""

    array: str
    subscripts: tuple[Affine, ...]
    type: Type

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(subscript.names for subscript in self.subscripts))

    def __str__(self) -> str:
        return self.array + "".join(f"[{subscript}]" for subscript in self.subscripts)


@dataclass(frozen=True, slots=True)
class Position:
    """In an analysed nest, a loop counter that is used as a value."""

    value: Affine
    type: Type


@dataclass(frozen=True, slots=True)
class Gather:
    """In an analysed nest, the element at `offset + sum(index * stride)`, where indices are data.

    It counts from the array's start, whatever its dimensions. The nest never writes that array.
    """

    array: str
    offset: Position
    indices: tuple[Expression, ...]
    strides: tuple[Affine, ...]
    type: Type
    length: int = 0  # of the array, where its declaration shows that so many elements exist


Expression = (
    Constant
    | Variable
    | Pointer
    | Address
    | Element
    | Distance
    | Unary
    | Binary
    | Cast
    | Select
    | Call
    | Reference
    | Position
    | Gather
)


def operands(expression: Expression) -> tuple[Expression, ...]:
    match expression:
        case Element() | Address():
            return expression.base, *expression.indices
        case Distance():
            return expression.to, expression.origin
        case Unary() | Cast():
            return (expression.operand,)
        case Binary():
            return expression.left, expression.right
        case Select():
            return expression.condition, expression.if_true, expression.if_false
        case Call():
            return expression.arguments
        case Gather():
            return expression.offset, *expression.indices
    return ()


def walk(expression: Expression) -> Iterator[Expression]:
    pending = [expression]
    while pending:
        yield (part := pending.pop())
        pending += operands(part)[::-1]


def values_in(*roots: Expression) -> list[Value]:
    """The scalars and pointers that they read, each once."""
    parts = (part for root in roots for part in walk(root))
    return list(dict.fromkeys(part for part in parts if isinstance(part, Value)))


def names_in(*roots: Expression) -> frozenset[str]:
    return frozenset(value.name for value in values_in(*roots))


def outside_subscripts(expression: Expression) -> Iterator[Expression]:
    """As `walk`, but not into elements."""
    yield expression
    if not isinstance(expression, Element):
        for operand in operands(expression):
            yield from outside_subscripts(operand)


def rewrite(expression: Expression, rule: Callable[[Expression], Expression | None]) -> Expression:
    """Replace the outermost parts for which `rule` returns something."""
    if (replacement := rule(expression)) is not None:
        return replacement
    return with_operands(expression, [rewrite(operand, rule) for operand in operands(expression)])


def with_operands(expression: Expression, new: Sequence[Expression]) -> Expression:
    match expression:
        case Element() | Address():
            assert isinstance(new[0], Pointer)
            return replace(expression, base=new[0], indices=tuple(new[1:]))
        case Distance():
            assert isinstance(new[0], Pointer) and isinstance(new[1], Pointer)
            return Distance(new[0], new[1], expression.type)
        case Unary() | Cast():
            return replace(expression, operand=new[0])
        case Binary():
            return replace(expression, left=new[0], right=new[1])
        case Select():
            return Select(new[0], new[1], new[2], expression.type)
        case Call():
            return replace(expression, arguments=tuple(new))
        case Gather():
            assert isinstance(new[0], Position)
            return replace(expression, offset=new[0], indices=tuple(new[1:]))
    return expression


def replaced(expression: Expression, old: Expression, new: Expression) -> Expression:
    return rewrite(expression, lambda part: new if part == old else None)


def rounded(value: Expression) -> Expression:
    """`value` as a statement of its own leaves it, for use within another expression.

    C lets a product fuse with a sum only within one expression of the source.
    """
    return Cast(value, value.type) if value.type.is_float and _is_product(value) else value


def _is_product(value: Expression) -> bool:
    if isinstance(value, Unary):
        return _is_product(value.operand)
    return isinstance(value, Binary) and value.operator == "*"


def is_rounding(part: Expression) -> bool:
    return isinstance(part, Cast) and part.type.is_float and part.type == part.operand.type


def narrows(part: Expression) -> bool:
    """Whether it turns a double into a float."""
    return (
        isinstance(part, Cast)
        and part.type.is_float
        and part.operand.type.is_float
        and part.type.size < part.operand.type.size
    )


def is_lane_index(index: Expression) -> bool:
    """Whether it is a few steps from integers in memory, which each lane may take by itself."""
    parts = list(walk(index))
    return len(parts) <= _MOST_INDEX_PARTS and not any(
        part.type.is_float or (isinstance(part, Variable) and part.is_temporary) for part in parts
    )


def may_overflow(part: Expression) -> bool:
    """Whether it is signed arithmetic that -ftrapv checks."""
    if isinstance(part, Unary | Binary):
        return part.type.kind == "signed" and part.operator in ("+", "-", "*")
    return isinstance(part, Call) and part.function in ("abs", "labs", "llabs")


def may_raise(part: Expression) -> bool:
    """Whether some operands make it raise a floating-point exception."""
    match part:
        case Binary():
            return part.operator not in LOGICAL and part.left.type.is_float
        case Cast():
            return (part.type.is_float or part.operand.type.is_float) and not is_rounding(part)
        case Call():
            return not part.function.endswith(("abs", "absf"))
    return False
