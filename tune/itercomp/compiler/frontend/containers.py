"""Reads `std::vector`, `std::array` and `std::span` as an array and a size.

    v[i] * v.size()    ->    v_data[i] * v_size,    given as v.data() and v.size()

Only a vector's own methods may change where its data lies, and a loop that calls one is not read.
"""

import re
from dataclasses import replace

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.call_sites import CallSite, call_site
from itercomp.compiler.frontend.conversions import Conversions, cast
from itercomp.compiler.frontend.fields import add_array, add_scalar
from itercomp.compiler.frontend.paths import passed_struct
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.ir.expressions import Constant, Expression, Type, Variable
from itercomp.compiler.ir.kernel import Array, Scalar

PLACES = ("operator[]", "data", "begin", "cbegin", "end", "cend")
_CHECKED = ("_GLIBCXX_ASSERTIONS", "_GLIBCXX_DEBUG", "_LIBCPP_ENABLE_ASSERTIONS", "_LIBCPP_DEBUG")
_TYPE = re.compile(r"std::(?:vector<(?!bool\b).+>|span<.+>|array<.+, (\d+)>)")


def container_call(call: Node, symbols: Symbols, *names: str) -> CallSite | None:
    """Where `call` is one of these methods of a container."""
    site = call_site(call) if call.kind == "call" and symbols.unit.is_cplusplus else None
    if not site or not site.has_object or site.function.name not in (names or (*PLACES, "size")):
        return None
    return site if is_container(site.function.owner_type, site.function, symbols) else None


def is_container(type_: str, declaration: Node | None, symbols: Symbols) -> bool:
    return bool(_TYPE.fullmatch(type_) and declaration and symbols.unit.is_system(declaration))


def is_span(type_: str) -> bool:
    return type_.removeprefix("const ").startswith("std::span<")


def container_size(site: CallSite, call: Node, symbols: Symbols) -> Expression:
    kind = Conversions(symbols.unit.dialect).size
    size = size_of(_whole(site, call, symbols), site.function.owner_type, kind, symbols)
    return cast(size, call.type.arithmetic or kind)


def container_start(site: CallSite, call: Node, symbols: Symbols) -> StructPath:
    return start_of_data(_whole(site, call, symbols), site.function.owner_type, symbols, call)


def element_of(site: CallSite, call: Node) -> CType:
    """The type that the container holds."""
    is_address = site.function.name not in ("operator[]", "operator*")
    return call.type.inner if is_address and call.type.inner else call.type


def size_of(whole: StructPath, type_: str, kind: Type, symbols: Symbols) -> Expression:
    found = _TYPE.fullmatch(type_)
    assert found
    if found[1]:
        return Constant(int(found[1]), kind)
    size = add_scalar(Scalar("", "", kind, "field", const=True), _part(whole, "size()"), symbols)
    return Variable(size.name, kind)


def start_of_data(whole: StructPath, type_: str, symbols: Symbols, at: Node) -> StructPath:
    """A span's elements are not its own."""
    if _checks_indices(symbols):
        raise UnsupportedError("the standard library is built to check each index", at)
    path, const = _part(whole, "data()"), type_.partition("<")[2].startswith("const ")
    if is_span(type_):
        return replace(path, const=const, is_copy=False)
    return replace(path, const=path.const or const)


def data_of(start: StructPath, element: CType, symbols: Symbols, at: Node) -> Array:
    if not element.arithmetic or element.is_enum or element.arithmetic.kind == "bool":
        raise UnsupportedError(f"it uses a container of '{element.spelling}'", at)
    if symbols.has_excess_precision(element):
        raise UnsupportedError(f"the target computes '{start.label}' in a higher precision", at)
    if start.is_copy:
        raise UnsupportedError(f"'{start.label}' is copied with its struct", at)
    array = Array(
        name="",
        spelling="",
        element=element.arithmetic,
        dimensions=(None,),
        storage="field",
        is_pointer=True,
        const=start.const,
        volatile=element.volatile,
        may_alias=symbols.may_alias,
    )
    return add_array(array, start, symbols)


def _whole(site: CallSite, call: Node, symbols: Symbols) -> StructPath:
    return passed_struct(site.object, site.function.owner_record, symbols, call)


def _part(whole: StructPath, method: str) -> StructPath:
    spelling, label = whole.member(method)
    return replace(whole, spelling=spelling, label=label)


def _checks_indices(symbols: Symbols) -> bool:
    macros = {**symbols.unit.dialect.macros, **symbols.unit.file.macros}
    mode = macros.get("_LIBCPP_HARDENING_MODE", "NONE")
    is_hardened = any(level in mode for level in ("FAST", "EXTENSIVE", "DEBUG"))
    return is_hardened or any(name in macros for name in _CHECKED)
