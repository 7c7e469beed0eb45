"""What only C++ needs: namespaces, references, `std::min`, and statements that libclang drops."""

import re
from collections.abc import Iterator, Sequence

from itercomp.compiler.frontend.syntax import Node

_HARMLESS_USERS = ("block", "if", "for", "while", "do", "label", "case", "attributed")
_IF_CONSTEXPR = re.compile(r"if\s+constexpr\b")


def flattened(nodes: Sequence[Node]) -> Iterator[Node]:
    """The declarations, those in namespaces and in `extern "C"` too."""
    for node in nodes:
        yield from flattened(node.children) if node.kind in ("namespace", "linkage") else [node]


def chooser(call: Node | None) -> str | None:
    """`min`, `max` or `clamp`, for a call of the library's on numbers."""
    function = call.declaration if call and call.kind == "call" else None
    if call is None or function is None or function.scopes[:1] != ("std",):
        return None
    types = [argument.type.arithmetic for argument in call.operands[1:]]
    count = {"min": 2, "max": 2, "clamp": 3}.get(function.name)
    is_plain = count and call.type.arithmetic and types == [call.type.arithmetic] * count
    return function.name if is_plain else None


def is_in_inner_function(node: Node) -> bool:
    """In a lambda, or in a class that is declared within a function."""
    is_within = False
    for owner in node.ancestors():
        if is_within and owner.is_function:
            return True
        is_within |= owner.kind in ("lambda", "struct", "union")
    return False


def is_bound(lvalue: Node) -> bool:
    """Whether a reference may come to name the variable that this use names."""
    if is_in_inner_function(lvalue):
        return True
    while user := lvalue.parent:
        if chooser(user) or (user.is_conversion and user.type.const and chooser(user.parent)):
            lvalue = user  # the call names one of its arguments
            continue
        if user.is_conversion:
            # Reading gives a value without qualifiers. Binding to `const T &` adds one.
            return (user.type.const or user.type.volatile) and not lvalue.type.form.endswith(
                "array"
            )
        if user.kind == "sizeof" or user.kind in _HARMLESS_USERS or user.is_postfix:
            return False
        if user.kind == "cast":
            return user.type.spelling != "void"
        if user.operator == "," and user.operands[0] is lvalue:
            return False
        assigns = user.kind == "compound-assignment" or user.operator in ("=", "++", "--", ",")
        if not assigns and user.kind not in ("parentheses", "conditional"):
            return True
        lvalue = user
    return False


def is_object(operand: Node) -> bool:
    """Rather than a value. A cast that gets an object, as `(int &)x` does, reads its bytes."""
    while operand.kind == "parentheses":
        operand = operand.operands[0]
    if operand.kind == "name":
        return not (operand.declaration and operand.declaration.kind == "enumerator")
    if operand.kind == "call":
        function = operand.declaration
        return not (function and function.is_function and function.result_referent is None)
    if operand.kind == "conditional":
        return all(map(is_object, operand.operands[1:]))
    return operand.kind in ("subscript", "member") or (operand.kind, operand.operator) == (
        "unary",
        "*",
    )


def chosen_arms(branch: Node, text: str) -> tuple[Node, ...] | None:
    """Of an `if constexpr`, the arm that runs, if any. None for all else.

    In a template's instance, the other arm is an empty block with the extent of its text.
    """
    if branch.kind != "if" or not _IF_CONSTEXPR.match(text, branch.start):
        return None
    test, *arms = branch.children
    # Compilers differ on alignments, and a call may ask whether it is a constant expression.
    if not branch.is_plain_control or any(p.is_alignof or p.kind == "call" for p in test.walk()):
        return None
    holds = test.evaluate()
    return None if holds is None else tuple(arms[:1] if holds else arms[1:])


def _is_discarded(block: Node, text: str) -> bool:
    arms = chosen_arms(block.parent, text) if block.parent else None
    return arms is not None and block not in arms


def lost_text(function: Node, text: str) -> int | None:
    """Where the parser dropped a statement, as it silently does if that uses a broken type."""
    for node in function.walk():
        if node.kind in ("variable", "parameter") and node.is_invalid:
            return node.start
        if node.kind == "block" and not _is_discarded(node, text):
            ends = [node.start + 1, *(child.end for child in node.children)]
            starts = [*(child.start for child in node.children), node.end - 1]
            for end, start in zip(ends, starts, strict=True):
                if text[end:start].replace(";", "").strip():
                    return end
    return None
