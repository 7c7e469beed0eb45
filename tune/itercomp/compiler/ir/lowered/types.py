"""The types of the lowered IR: numbers, vectors, pointers and arrays."""

from dataclasses import dataclass
from functools import cache

from itercomp.compiler.ir.expressions import Type


class IndexType(Type):
    """Of loop counters and sizes. It is C's `long`, but no value of the user's has this type."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class VectorType:
    element: Type
    lanes: int

    @property
    def size(self) -> int:
        return self.element.size * self.lanes


@dataclass(frozen=True, slots=True)
class PointerType:
    element: Type
    const: bool = False  # its elements
    restrict: bool = False
    may_alias: bool = False  # its memory may hold objects of any type


@dataclass(frozen=True, slots=True)
class ArrayType:
    element: Type
    length: int


NumberType = Type | VectorType
ValueType = NumberType | PointerType | ArrayType

INDEX: Type = IndexType("long", "signed", 8)
VOID = Type("void", "bool", 0)
BYTE = Type("char", "signed", 1)

_INTEGER_NAMES = {1: "char", 2: "short", 4: "int", 8: "long long"}


@cache
def integer_type(size: int, signed: bool) -> Type:
    name = _INTEGER_NAMES[size]
    if signed:
        return Type(f"signed {name}" if size == 1 else name, "signed", size)
    return Type(f"unsigned {name}", "unsigned", size)


def element_of(kind: ValueType) -> Type:
    return kind if isinstance(kind, Type) else kind.element


def lanes_of(kind: ValueType) -> int:
    return kind.lanes if isinstance(kind, VectorType) else 1


def size_of(kind: ValueType) -> int:
    """Of a number or a vector, in bytes."""
    return element_of(kind).size * lanes_of(kind)


def with_lanes(element: Type, lanes: int) -> NumberType:
    return VectorType(element, lanes) if lanes > 1 else element


def mask_type(kind: ValueType) -> NumberType:
    """What a comparison of such vectors gives: all ones in the lanes where it holds."""
    return with_lanes(integer_type(element_of(kind).size, signed=True), lanes_of(kind))


def is_integer(kind: ValueType) -> bool:
    """Or a vector of integers."""
    return isinstance(kind, NumberType) and element_of(kind).kind in ("signed", "unsigned")


def is_float(kind: ValueType) -> bool:
    return element_of(kind).is_float and isinstance(kind, NumberType)
