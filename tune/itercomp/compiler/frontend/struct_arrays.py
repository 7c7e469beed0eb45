"""Reads an array of structs as one of numbers, whose members are then interleaved channels.

struct { float x, y, z; } *p;    p[i].y    ->    ((float *)p)[3 * i + 1]
"""

from dataclasses import replace

from itercomp.compiler.frontend.conversions import Conversions, cast
from itercomp.compiler.frontend.fields import add_array, may_swap_bytes
from itercomp.compiler.frontend.paths import REASON
from itercomp.compiler.frontend.structs import InArray, Struct, StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.ir.expressions import Address, Binary, Constant, Expression, Pointer, Type
from itercomp.compiler.ir.kernel import Array


def in_array(struct: Struct, symbols: Symbols, at: Node) -> InArray:
    """Any struct in memory is the first of an array."""
    if isinstance(struct, InArray):
        return struct
    if not isinstance(struct, StructPath):
        raise UnsupportedError("it takes the address of a local struct", at)
    if struct.is_pointer:
        return InArray(replace(struct, owner=None))  # to name it follows nothing
    address = struct.address if symbols.unit.is_cplusplus else f"(&{struct.spelling})"
    return InArray(replace(struct, spelling=address, label=f"&{struct.label}"))


def channel(struct: InArray, kind: Type, symbols: Symbols, at: Node) -> Address:
    """Of the number that `struct` has come to mean."""
    if any(size % kind.size for size in (struct.offset, *(size for _, size in struct.terms))):
        raise UnsupportedError(f"'{at.name}' need not be aligned", at)
    if may_swap_bytes(symbols.unit) or not symbols.is_exact(kind):
        raise UnsupportedError(REASON, at)
    conversions = Conversions(symbols.unit.dialect)
    wide = conversions.ptrdiff
    index: Expression = Constant(0, wide)
    for term, size in struct.terms:
        step = Constant(size // kind.size, wide)
        index = conversions.offset(index, "+", Binary("*", cast(term, wide), step, wide))
    index = conversions.offset(index, "+", Constant(struct.offset // kind.size, wide))
    return Address(_view(struct, kind, symbols, at), (index,))


def _view(struct: InArray, kind: Type, symbols: Symbols, at: Node) -> Pointer:
    path = struct.start
    if not isinstance(path, StructPath):
        for view in path:
            if symbols.kernel.all_arrays[view.name].element == kind:
                return view
        raise UnsupportedError("a pointer moves through structs with several types of numbers", at)
    if path.is_copy:
        raise UnsupportedError(f"'{path.label}' is copied with its struct", at)
    array = Array(
        name="",
        spelling="",
        element=kind,
        dimensions=(None,),
        storage="field",
        is_pointer=True,
        const=path.const,
        in_memory=bool(struct.holder),
        may_alias=symbols.may_alias,
        holder=struct.holder,
    )
    spelling = f"(({'const ' * path.const}{kind.name} *)(const void *){path.spelling})"
    flat = replace(path, spelling=spelling, label=f"(({kind.name} *){path.label})")
    return Pointer(add_array(array, flat, symbols).name)
