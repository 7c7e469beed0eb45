"""Reads `std::vector` and `std::array` of numbers as an array and a size.

    v[i] * v.size()    ->    v_data[i] * v_size,    given as v.data() and v.size()

Only a vector's own methods may change where its data lies, and a loop that calls one is not read.
"""

import re
from dataclasses import replace

from itercomp.compiler.frontend.call_sites import CallSite, call_site
from itercomp.compiler.frontend.fields import add_array, add_scalar
from itercomp.compiler.frontend.paths import passed_struct
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.ir.expressions import Constant, Expression, Variable
from itercomp.compiler.ir.kernel import Array, Scalar

_METHODS = ("operator[]", "data", "size")
_CHECKED = ("_GLIBCXX_ASSERTIONS", "_GLIBCXX_DEBUG", "_LIBCPP_ENABLE_ASSERTIONS", "_LIBCPP_DEBUG")
_TYPE = re.compile(r"std::(?:vector<.+>|array<.+, (\d+)>)")


def container_call(call: Node, symbols: Symbols, *names: str) -> CallSite | None:
    """Where `call` is one of these methods of a container."""
    site = call_site(call) if call.kind == "call" and symbols.unit.is_cplusplus else None
    if site is None or site.function.name not in (names or _METHODS) or not site.has_object:
        return None
    is_known = _TYPE.fullmatch(site.function.owner_type) and symbols.unit.is_system(site.function)
    return site if is_known else None


def container_size(site: CallSite, call: Node, symbols: Symbols) -> Expression:
    path, type_ = _part("size()", site, call, symbols), call.type.arithmetic
    found = _TYPE.fullmatch(site.function.owner_type)
    assert type_ and found
    if found[1]:
        return Constant(int(found[1]), type_)
    size = add_scalar(Scalar("", "", type_, "field", const=True), path, symbols)
    return Variable(size.name, type_)


def container_data(site: CallSite, call: Node, symbols: Symbols) -> Array:
    path = container_start(site, call, symbols)
    element = call.type.inner if site.function.name == "data" and call.type.inner else call.type
    if not element.arithmetic or element.is_enum or element.arithmetic.kind == "bool":
        raise UnsupportedError(f"it uses a '{site.function.owner_type}'", call)
    if symbols.has_excess_precision(element):
        raise UnsupportedError(f"the target computes '{path.label}' in a higher precision", call)
    if path.is_copy:
        raise UnsupportedError(f"'{path.label}' is copied with its struct", call)
    array = Array(
        name="",
        spelling="",
        element=element.arithmetic,
        dimensions=(None,),
        storage="field",
        is_pointer=True,
        const=path.const,
        volatile=element.volatile,
        may_alias=symbols.may_alias,
    )
    return add_array(array, path, symbols)


def container_start(site: CallSite, call: Node, symbols: Symbols) -> StructPath:
    if _checks_indices(symbols):
        raise UnsupportedError("the standard library is built to check each index", call)
    path = _part("data()", site, call, symbols)
    return replace(path, const=path.const or "<const " in site.function.owner_type)


def _part(method: str, site: CallSite, call: Node, symbols: Symbols) -> StructPath:
    whole = passed_struct(None, site.object, site.function.owner_record, symbols, call)
    spelling, label = whole.member(method)
    return replace(whole, spelling=spelling, label=label)


def _checks_indices(symbols: Symbols) -> bool:
    macros = {**symbols.unit.dialect.macros, **symbols.unit.file.macros}
    mode = macros.get("_LIBCPP_HARDENING_MODE", "NONE")
    is_hardened = any(level in mode for level in ("FAST", "EXTENSIVE", "DEBUG"))
    return is_hardened or any(name in macros for name in _CHECKED)
