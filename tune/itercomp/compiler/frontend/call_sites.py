"""The function that a call runs, its object and its arguments, however C++ writes the call."""

from dataclasses import dataclass

from itercomp.compiler.frontend.library import callee
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare


@dataclass(frozen=True, slots=True)
class CallSite:
    function: Node
    arguments: tuple[Node, ...]
    has_object: bool = False
    object: Node | None = None  # None for an implicit `this`


def call_site(call: Node) -> CallSite | None:
    """None where the text does not tell the function, as with a pointer or a virtual method."""
    if function := callee(call):
        return CallSite(function, call.operands[1:])
    function = call.declaration
    if function is None or not function.is_function or function.is_virtual:
        return None
    if function.is_constructor:
        return None if function.name.startswith("~") else CallSite(function, call.operands)
    if not call.operands or not (function.is_method or function.kind == "function"):
        return None
    first, *rest = call.operands

    def names_it(node: Node, kind: str) -> bool:
        named = node.declaration if node.kind == kind else None
        return named is not None and named.is_same(function)

    if function.is_static_method:
        return CallSite(function, tuple(rest)) if names_it(bare(first), "name") else None
    if names_it(first, "member"):
        return CallSite(function, tuple(rest), True, next(iter(first.operands), None))
    # The tree has `m(i, j)` as m, the operator, i and j, and `a + b` likewise.
    if function.name.startswith("operator") and rest and names_it(bare(rest[0]), "name"):
        if function.is_method:
            return CallSite(function, tuple(rest[1:]), True, first)
        return CallSite(function, (first, *rest[1:]))
    return None


def called_name(call: Node) -> str:
    """For messages."""
    if site := call_site(call):
        return f"'{site.function.name}'"
    function = call.declaration
    if function and function.is_function:
        return (
            f"the virtual method '{function.name}'" if function.is_virtual else f"'{function.name}'"
        )
    return "a function through a pointer"
