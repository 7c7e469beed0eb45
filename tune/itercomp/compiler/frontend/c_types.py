"""libclang's types, without typedefs, and as the IR has them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from itercomp.compiler.ir.expressions import Type

_ARITHMETIC: dict[int, tuple[str, Literal["signed", "unsigned", "bool", "float"]]] = {
    3: ("_Bool", "bool"),
    4: ("char", "unsigned"),
    5: ("unsigned char", "unsigned"),
    8: ("unsigned short", "unsigned"),
    9: ("unsigned int", "unsigned"),
    10: ("unsigned long", "unsigned"),
    11: ("unsigned long long", "unsigned"),
    13: ("char", "signed"),
    14: ("signed char", "signed"),
    16: ("short", "signed"),
    17: ("int", "signed"),
    18: ("long", "signed"),
    19: ("long long", "signed"),
    21: ("float", "float"),
    22: ("double", "float"),
}
POINTER, _ENUM, FIXED_ARRAY, OPEN_ARRAY, VARIABLE_ARRAY = 101, 106, 112, 114, 115
_NO_TYPE = 0
RECORD, REFERENCES = 105, (103, 104)


@dataclass(frozen=True, slots=True)
class CType:
    """A type without typedefs. A parameter that is written as an array keeps that form."""

    spelling: str
    form: Literal["plain", "pointer", "fixed-array", "open-array", "variable-array"]
    arithmetic: Type | None  # where the IR has this type
    inner: CType | None  # what a pointer or an array holds
    length: int | None
    const: bool
    volatile: bool
    restrict: bool
    is_enum: bool = False

    @property
    def levels(self) -> tuple[CType, ...]:
        """Itself, what it holds, and so on."""
        return (self, *self.inner.levels) if self.inner else (self,)


def type_of(type_: Any, const: bool = False, volatile: bool = False) -> CType:
    """clang puts the qualifiers of an array's elements on the array; we pass them down."""
    const = const or type_.is_const_qualified()
    volatile = volatile or type_.is_volatile_qualified()
    qualifiers = const, volatile, type_.is_restrict_qualified()
    kind = type_._kind_id
    if kind == _NO_TYPE or type_.get_address_space():  # which crashes on no type
        return CType(type_.spelling, "plain", None, None, None, *qualifiers)
    if kind == POINTER:
        pointee = type_of(type_.get_pointee())
        return CType(type_.spelling, "pointer", None, pointee, None, *qualifiers)
    if kind in (FIXED_ARRAY, OPEN_ARRAY, VARIABLE_ARRAY):
        inner = type_of(type_.get_array_element_type(), const, volatile)
        if kind == FIXED_ARRAY:
            length = type_.get_array_size()
            return CType(type_.spelling, "fixed-array", None, inner, length, *qualifiers)
        if kind == OPEN_ARRAY:
            return CType(type_.spelling, "open-array", None, inner, None, *qualifiers)
        return CType(type_.spelling, "variable-array", None, inner, None, *qualifiers)
    if is_enum := kind == _ENUM:
        kind = type_.get_declaration().enum_type.get_canonical()._kind_id
    arithmetic = Type(*_ARITHMETIC[kind], type_.get_size()) if kind in _ARITHMETIC else None
    if arithmetic and type_.spelling.split()[-1] == "bool":
        arithmetic = Type("bool", "bool", arithmetic.size)
    return CType(type_.spelling, "plain", arithmetic, None, None, *qualifiers, is_enum)


def without_reference(type_: Any) -> Any:
    type_ = type_.get_canonical()
    return type_.get_pointee().get_canonical() if type_._kind_id in REFERENCES else type_


def padding_of(type_: Any) -> list[int] | None:
    """The bytes that are no part of its value. None unless it is of numbers and pointers alone."""
    kind, size = type_._kind_id, type_.get_size()
    if kind == FIXED_ARRAY:
        element = type_.get_array_element_type()
        if not (own := padding_of(element)):
            return own
        return [start + at for start in range(0, size, element.get_size()) for at in own]
    if kind != RECORD:
        return [] if kind in (*_ARITHMETIC, POINTER, _ENUM) else None
    is_struct = type_.is_pod() and type_.get_declaration()._kind_id != 3
    padding, end = list[int](), 0
    for field in type_.get_fields() if is_struct else ():
        start, own = field.get_field_offsetof() // 8, padding_of(field.type.get_canonical())
        # What comes before the first field belongs to a base class.
        if own is None or field.is_bitfield() or start < end or (start and not end):
            return None
        padding += [*range(end, start), *(start + at for at in own)]
        end = start + field.type.get_size()
    return [*padding, *range(end, size)] if end else None
