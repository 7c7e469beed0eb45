"""Recognises `v.push_back(x)`, where all that it does is to add to a vector that has a name."""

from itercomp.compiler.frontend.containers import container_call
from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.paths import passed_struct
from itercomp.compiler.frontend.ranges import is_pure
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare


def appended_vector(call: Node, symbols: Symbols) -> str:
    """How the kernel spells it. Empty for any other statement.

    The vector must be there even if the statement never runs, so no pointer may lead to it.
    """
    site = container_call(call, symbols, "push_back", "emplace_back")
    if not site or symbols.is_inlined or len(site.arguments) != 1:
        return ""
    (item,) = site.arguments
    # With an allocator of the user's, the type's name is longer.
    if site.function.owner_type != f"std::vector<{item.type.spelling.removeprefix('const ')}>":
        return ""
    try:
        path = passed_struct(site.object, site.function.owner_record, symbols, call)
    except UnsupportedError:
        return ""
    return path.spelling if _is_plain(item, symbols) and not path.owner else ""


def _is_plain(item: Node, symbols: Symbols) -> bool:
    """Whether it is made and copied without any effect."""
    if item.type.arithmetic:
        return is_pure(item, symbols)
    layout = layout_of(item, symbols.unit)
    if item.type.form != "plain" or not layout.is_whole:
        return False
    given = bare(item)
    given = bare(given.operands[-1]) if given.kind == "cast" and given.operands else given
    if given.kind != "list":
        return is_pure(item, symbols)
    return not layout.hides_calls and all(is_pure(each, symbols) for each in given.operands)
