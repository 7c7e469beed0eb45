"""Reads a table of pointers to rows as an array of two dimensions.

    double **a;  a[i][j]    ->    double (*a)[pitch];  a[i][j]

Rows that are cut from one block, or allocated one after another, are evenly spaced. A rewrite's
guard measures that pitch, and leaves any other table to the original loops.
"""

import re
from dataclasses import replace

from itercomp.compiler.frontend.containers import container_call, start_of_data
from itercomp.compiler.frontend.fields import add_array
from itercomp.compiler.frontend.paths import member_of, passed_struct
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, is_in_loop, variable_of
from itercomp.compiler.ir.expressions import Type, Variable
from itercomp.compiler.ir.kernel import Array, Scalar

_PLAIN_VECTOR = re.compile(r"std::vector<[\w ]+(, std::allocator<[\w ]+>)?>")
_LIBRARIES = ("__GLIBCXX__", "_LIBCPP_VERSION")


def row_table(row: Node, symbols: Symbols, wide: Type) -> Array | None:
    """The `a` of the pointer `a[i]`. Like a member, it is read anew in front of each nest."""
    if row.kind != "subscript" or row.type.form != "pointer" or len(row.type.levels) != 2:
        return None
    table, element = bare(row.operands[0]), row.type.levels[1]
    if not element.arithmetic or element.is_enum or len(table.type.levels) != 3:
        return None
    if any(level.volatile for level in table.type.levels) or symbols.has_excess_precision(element):
        return None
    if (path := _path(table, symbols)) is None:
        return None
    if may_be_misaligned(table, symbols.kernel.aligned):
        raise UnsupportedError(f"'{path.label}' has a type that need not be aligned", table)
    path = replace(path, const=element.const)
    return _add_table(path, element.arithmetic, wide.size, "", symbols, wide)


def nested_vector(call: Node, symbols: Symbols, wide: Type) -> tuple[Array, Node, Node] | None:
    """The `v`, `i` and `j` of `v[i][j]`. A vector of either library starts with its pointer."""
    inner = container_call(call, symbols, "operator[]")
    row = bare(inner.object) if inner and inner.object else None
    outer = container_call(row, symbols, "operator[]") if row else None
    if not (inner and row and outer and _PLAIN_VECTOR.fullmatch(inner.function.owner_type)):
        return None
    element, entry = call.type, inner.function.owner_size
    if not element.arithmetic or element.is_enum or symbols.has_excess_precision(element):
        return None
    if entry != 3 * wide.size or symbols.unit.file.macros.keys().isdisjoint(_LIBRARIES):
        return None
    if row.record != inner.function.owner_record:
        return None  # A class that derives from a vector may have more in it.
    whole = passed_struct(outer.object, outer.function.owner_record, symbols, row)
    path = start_of_data(whole, outer.function.owner_type, symbols, row)
    if path.is_copy or whole.is_copy:
        return None
    path = replace(path, label=whole.label)
    array = _add_table(path, element.arithmetic, entry, f"*{whole.address}", symbols, wide)
    return array, outer.arguments[0], inner.arguments[0]


def _add_table(
    path: StructPath, element: Type, entry: int, holder: str, symbols: Symbols, wide: Type
) -> Array:
    kernel = symbols.kernel
    name = kernel.names.of_member(f"{path.spelling}[]", f"{path.label} pitch", path.scope)
    pitch = Scalar(name, "0", wide, "field", const=True, label=f"the pitch of {path.label}")
    kernel.scalar_fields[name] = kernel.all_scalars.setdefault(name, pitch)
    array = Array(
        name="",
        spelling="",
        element=element,
        dimensions=(None, Variable(name, wide)),
        storage="field",
        is_pointer=True,
        const=path.const,
        in_memory=True,  # so that a row's pointer which is taken earlier is not seen through
        may_alias=symbols.may_alias,
        holder=holder,
        row_entry=entry,
    )
    array = add_array(array, replace(path, is_initialised=None), symbols)
    if path.is_given:
        kernel.unset.add(array.name)
    return array


def _path(table: Node, symbols: Symbols) -> StructPath | None:
    if table.kind == "member":
        path = member_of(table, symbols)
        return None if path.is_initialised or path.is_copy else path
    variable, kernel = variable_of(table), symbols.kernel
    if variable is None or is_in_loop(variable) or variable.storage == "register":
        return None
    is_shared = variable.has_linkage or variable.storage == "static"
    if symbols.is_inlined and not (variable.has_linkage and kernel.can_name(variable)):
        return None
    if kernel.usage.is_hidden(variable) or variable.identity in symbols.unusable:
        return None
    if variable.has_linkage and not kernel.is_unambiguous(variable):
        return None
    # Rows that an initialiser lists are objects of their own, which lie anywhere.
    if variable.type.form != "pointer" and variable.kind != "parameter" and variable.initialiser:
        return None
    is_given = is_shared or variable.kind == "parameter"
    return StructPath(kernel.spelling(variable), variable.name, "", is_given=is_given)
