"""Reads what lies in memory and always means one object, such as `a->rows`, as a variable.

A store that reaches such a field by any other name is caught by the test for overlap.
"""

import re
from collections.abc import Set
from dataclasses import replace

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.paths import check_fixed, member_of
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import variable_of
from itercomp.compiler.ir.expressions import Constant, Expression, Type
from itercomp.compiler.ir.kernel import Array, Scalar


def scalar_field(node: Node, symbols: Symbols) -> Scalar:
    """Of a member, a reference, or a global that only a helper names."""
    path = _path(node, symbols)
    type_ = node.type.arithmetic
    if type_ is None:
        raise UnsupportedError(f"'{path.label}' has the type '{node.type.spelling}'", node)
    if node.kind == "member" and not node.type.is_enum:
        return add_member(type_, path, symbols)
    scalar = Scalar("", "", type_, "field", address_taken=True, is_enum=node.type.is_enum)
    return add_scalar(scalar, path, symbols)


def add_member(type_: Type, path: StructPath, symbols: Symbols) -> Scalar:
    """Nothing would compare what made-up calls leave in a static struct, so none is stored to."""
    scalar = add_scalar(Scalar("", "", type_, "field", address_taken=True), path, symbols)
    if not path.const and path.is_initialised is None and not may_swap_bytes(symbols.unit):
        symbols.kernel.assignable.add(scalar.name)
    return scalar


def array_field(node: Node, symbols: Symbols, index: Type) -> Array:
    """Of a member, or of a global that only a helper names."""
    path = _path(node, symbols)
    first, *inner = node.type.levels
    element = inner[-1].arithmetic if inner else None
    if element is None or any(level.length is None for level in inner[:-1]):
        raise UnsupportedError(f"'{path.label}' has the type '{node.type.spelling}'", node)
    if may_be_misaligned(node, symbols.kernel.aligned):
        raise UnsupportedError(f"'{path.label}' has a type that need not be aligned", node)
    is_within = first.form != "pointer"
    if is_within and may_swap_bytes(symbols.unit):
        raise UnsupportedError(f"'{path.label}' may be stored in another byte order", node)
    if is_within and path.is_copy:
        raise UnsupportedError(f"'{path.label}' is copied with its struct", node)
    rows: list[Expression] = [Constant(level.length or 0, index) for level in inner[:-1]]
    array = Array(
        name="",
        spelling="",
        element=element,
        dimensions=(None, *rows),
        storage="field",
        is_pointer=True,  # two names may lead to one struct
        const=is_const(node, path),
        volatile=inner[-1].volatile,
        in_memory=not is_within,
        may_alias=symbols.may_alias or inner[-1].is_enum,
        is_enum=inner[-1].is_enum,
    )
    array = add_array(array, path, symbols)
    if is_within and (variable := variable_of(node)):
        symbols.kernel.borrowed_arrays[array.name] = variable
    return array


def pointer_flag(pointer: Node, symbols: Symbols, type_: Type) -> Scalar:
    """1 unless the pointer is null."""
    tested, variable = None, variable_of(pointer)
    if pointer.kind == "member" and pointer.type.form == "pointer":
        path, tested = member_of(pointer, symbols), array_field(pointer, symbols, type_).name
    else:
        own = variable and symbols.usage.variables.get(variable.identity)
        if not own or symbols.is_inlined or own.type.form != "pointer":
            raise UnsupportedError("it tests a pointer", pointer)
        try:
            check_fixed(own, symbols, pointer)
        except UnsupportedError:
            raise UnsupportedError(f"it tests '{own.name}', which may change", pointer) from None
        path = StructPath(own.name, own.name, "")
    path = replace(path, spelling=f"({path.spelling} ? 1 : 0)", label=f"({path.label} != 0)")
    # A helper's test is a precaution, whereas the kernel's own may be for an optional array.
    usual = 1 if symbols.is_inlined else None
    flag = Scalar("", "", type_, "field", const=True, tested=tested, usual=usual)
    return add_scalar(flag, replace(path, is_given=False, is_initialised=None), symbols)


def add_scalar(scalar: Scalar, path: StructPath, symbols: Symbols) -> Scalar:
    kernel = symbols.kernel
    name = kernel.names.of_member(path.spelling, path.label, path.scope)
    scalar = replace(scalar, name=name, spelling=path.spelling, label=path.label, owner=path.owner)
    scalar = kernel.all_scalars.get(name, scalar)
    scalar = replace(scalar, stands_for_copy=True) if path.is_copy else scalar
    kernel.scalar_fields[name] = kernel.all_scalars[name] = scalar
    _note_if_unset(name, path, True, kernel)
    return scalar


def add_array(array: Array, path: StructPath, symbols: Symbols) -> Array:
    kernel = symbols.kernel
    name = kernel.names.of_member(path.spelling, path.label, path.scope)
    array = replace(array, name=name, spelling=path.spelling, label=path.label, owner=path.owner)
    kernel.array_fields[name] = kernel.all_arrays.setdefault(name, array)
    _note_if_unset(name, path, array.const, kernel)
    return kernel.all_arrays[name]


def unset_members(used: Set[str], symbols: Symbols) -> tuple[str, ...]:
    """Those that are `used`, and that made-up inputs would leave without a fitting value."""
    members: list[Scalar | Array] = [*symbols.scalar_fields.values()]
    members += symbols.array_fields.values()
    used = {*used, *(name for name, each in symbols.array_fields.items() if each.row_entry)}
    unset = (each.label for each in members if each.name in used and each.name in symbols.unset)
    return (*(["this"] if symbols.this else []), *unset)


def _note_if_unset(name: str, path: StructPath, is_input: bool, kernel: Symbols) -> None:
    """An initialiser may give a static's inputs. A parameter's members are set by address."""
    if path.is_initialised is not None:
        is_set = path.is_initialised and is_input
    else:
        is_set = not path.is_given or bool(re.fullmatch(r"[^()]+", path.spelling))
    if not is_set:
        kernel.unset.add(name)


def _path(node: Node, symbols: Symbols) -> StructPath:
    if node.kind == "member":
        return member_of(node, symbols)
    variable = variable_of(node)
    assert variable
    if node.type.volatile:
        raise UnsupportedError(f"'{node.name}' is volatile", node)
    spelling = symbols.kernel.spelling(variable)
    is_initialised = variable.initialiser is not None if variable.has_linkage else None
    return StructPath(spelling, variable.name, "", is_initialised=is_initialised)


def is_const(node: Node, path: StructPath) -> bool:
    """As the kernel sees it, since a helper may see more `const` than another."""
    declared: CType = (node.declaration or node).referent
    return declared.levels[-1].const or (path.const and declared.form != "pointer")


def may_swap_bytes(unit: Unit) -> bool:
    """libclang knows nothing of this attribute, pragma and flag of gcc's."""
    has_flag = any(flag.startswith("-fsso-struct") for flag in unit.command.flags)
    pragmas = (text for _, text in unit.file.pragmas)
    return has_flag or any("scalar_storage_order" in text for text in (unit.text, *pragmas))
