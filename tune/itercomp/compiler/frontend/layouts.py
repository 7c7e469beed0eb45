"""Where a struct's numbers lie, and whether to copy those is to copy the struct."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.ir.expressions import Type

_MOST_NUMBERS = 32  # of a struct that is split into scalars


@dataclass(frozen=True, slots=True)
class Part:
    offset: int  # in bytes
    layout: Layout
    step: Node | int  # a field, or an array's index


@dataclass(frozen=True, slots=True)
class Leaf:
    """A number in a struct, at any depth."""

    offset: int
    type: Type
    steps: tuple[Node | int, ...]

    @property
    def suffix(self) -> str:
        """Such as `.position[2]`."""
        return "".join(f"[{s}]" if isinstance(s, int) else f".{s.name}" for s in self.steps)


@dataclass(frozen=True, eq=False)
class Layout:
    """Of a number, an array or a struct.

    One that `is_whole` has nothing but its leaves, and no code of its own copies or destroys it.
    """

    size: int
    is_whole: bool
    number: Type | None = None
    parts: tuple[Part, ...] = ()
    record: str = ""  # see `Node.record`
    constructors: tuple[Node, ...] = field(default=())  # that have a body, as the source has them
    is_instance: bool = False  # of a template
    has_defaulted_constructor: bool = False  # `T() = default`

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        if self.number:
            return (Leaf(0, self.number, ()),)
        return tuple(
            Leaf(part.offset + leaf.offset, leaf.type, (part.step, *leaf.steps))
            for part in self.parts
            for leaf in part.layout.leaves
        )

    @property
    def has_padding(self) -> bool:
        return sum(leaf.type.size for leaf in self.leaves) != self.size

    @property
    def hides_calls(self) -> bool:
        """Whether a list may make calls, for the members that it leaves out."""
        fields = (part.step for part in self.parts if isinstance(part.step, Node))
        return (
            bool(self.constructors)
            or any(node.kind == "call" for each in fields for node in each.walk())
            or any(part.layout.hides_calls for part in self.parts)
        )


_OTHER = Layout(0, is_whole=False)
_layouts: WeakKeyDictionary[Unit, dict[str, Layout]] = WeakKeyDictionary()


def layout_of(node: Node, unit: Unit) -> Layout:
    """Of the struct that `node` is, refers to, points at or is an array of."""
    struct = node.held_struct
    if struct is None:
        return _OTHER
    known = _layouts.setdefault(unit, {})
    if struct.record not in known:
        known[struct.record] = _of_struct(struct, unit)
    return known[struct.record]


def layout_of_variable(variable: Node, unit: Unit) -> Layout:
    """It may be an array of structs."""
    return _of_member(variable, variable.referent, unit)


def _of_struct(struct: Node, unit: Unit) -> Layout:
    members = [*struct.children, *(struct.pattern.children if struct.pattern else ())]
    parts = tuple(_parts(struct, unit))
    written = [m for m in members if m.is_function and not (m.is_defaulted or m.is_deleted)]
    is_whole = (
        struct.kind == "struct"
        and struct.size > 0
        and not (unit.is_system(struct) and struct.scopes[:1] == ("std",))
        and not any(m.is_base or (m.is_function and m.is_virtual) for m in members)
        and not any(_copies_or_destroys(m, unit) for m in written)
        and all(part.layout.is_whole for part in parts)
        and sum(len(part.layout.leaves) for part in parts) <= _MOST_NUMBERS
    )
    constructors = tuple(m for m in written if m.is_constructor)
    return Layout(
        struct.size,
        is_whole,
        parts=parts,
        record=struct.record,
        constructors=constructors,
        is_instance=bool(struct.pattern),
        has_defaulted_constructor=any(m.is_default_constructor and m.is_defaulted for m in members),
    )


def _copies_or_destroys(function: Node, unit: Unit) -> bool:
    """A template that takes `T &` or `T &&` may be chosen for a copy too."""
    if function.is_copy_or_move or function.name.startswith("~"):
        return True
    parameters = [child for child in function.children if child.kind == "parameter"]
    first = unit.source_of(parameters[0]) if function.is_template and parameters else ""
    is_greedy = "&&" in first or ("&" in first and "const" not in first.split())
    return is_greedy and (function.is_constructor or function.name == "operator=")


def _parts(struct: Node, unit: Unit) -> Iterator[Part]:
    for each in struct.fields:
        if each.is_plain_field and each.name.isidentifier() and not each.is_reference:
            yield Part(each.offset, _of_member(each, each.type, unit), each)
        else:
            yield Part(0, _OTHER, each)


def _of_member(member: Node, type_: CType, unit: Unit) -> Layout:
    if type_.volatile or type_.is_enum:
        return _OTHER
    if type_.arithmetic:
        return Layout(type_.arithmetic.size, True, type_.arithmetic)
    if type_.form == "fixed-array" and type_.inner and type_.length:
        inner = _of_member(member, type_.inner, unit)
        is_short = type_.length * len(inner.leaves) <= _MOST_NUMBERS
        indices = range(min(type_.length, _MOST_NUMBERS) if is_short else 1)
        parts = tuple(Part(index * inner.size, inner, index) for index in indices)
        return Layout(type_.length * inner.size, inner.is_whole and is_short, None, parts)
    return layout_of(member, unit) if type_.form == "plain" else _OTHER
