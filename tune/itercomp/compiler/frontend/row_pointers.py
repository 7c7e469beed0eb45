"""Reads a table of pointers to rows as an array of two dimensions.

    double **a;  a[i][j]    ->    double (*a)[pitch];  a[i][j]

Rows that are cut from one block, or allocated one after another, are evenly spaced. A rewrite's
guard measures that pitch, and leaves any other table to the original loops.
"""

from dataclasses import replace

from itercomp.compiler.frontend.fields import add_array
from itercomp.compiler.frontend.paths import member_of
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, is_in_loop, variable_of
from itercomp.compiler.ir.expressions import Type, Variable
from itercomp.compiler.ir.kernel import Array, Scalar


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
    kernel = symbols.kernel
    name = kernel.names.of_member(f"{path.spelling}[]", f"{path.label} pitch", path.scope)
    pitch = Scalar(name, "0", wide, "field", const=True, label=f"the pitch of {path.label}")
    kernel.scalar_fields[name] = kernel.all_scalars.setdefault(name, pitch)
    array = Array(
        name="",
        spelling="",
        element=element.arithmetic,
        dimensions=(None, Variable(name, wide)),
        storage="field",
        is_pointer=True,
        const=element.const,
        in_memory=True,  # so that a row's pointer which is taken earlier is not seen through
        may_alias=symbols.may_alias,
        has_row_pointers=True,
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
