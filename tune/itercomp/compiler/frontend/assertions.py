"""Finds the forms that `assert` expands to, so that a rewrite can test it once, for all passes."""

from itercomp.compiler.frontend.library import callee
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import LOOPS, is_assignment


def is_failure(node: Node) -> bool:
    """A call that a run is not meant to reach, and whose arguments change nothing."""
    function = callee(node) if node.kind == "call" else None
    name = function.name.removeprefix("__builtin_") if function else ""
    if not name.startswith("__assert") and name not in ("abort", "trap"):
        return False
    parts = (part for argument in node.operands[1:] for part in argument.walk())
    return not any(is_assignment(part) or part.kind in ("call", "block") for part in parts)


def is_assertion(node: Node) -> bool:
    """`test ? (void)0 : fail()`, or `({ if (test) ; else fail(); })`."""
    is_choice = node.kind == "conditional" and node.type.spelling == "void"
    if not is_choice and node.kind != "statement-expression":
        return False
    parts = list(node.walk())
    return any(map(is_failure, parts)) and not any(part.kind in LOOPS for part in parts)
