"""Reads what a function takes and returns, as text for another function's head."""

import re
from collections.abc import Iterator, Sequence

from itercomp.compiler.frontend.definitions import Definition
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import Token, tokens
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.ir.outline import Formal, Result, Signature

_SPECIFIERS = ("static", "extern", "inline", "__inline", "__inline__", "__extension__")
_TAKES_GROUP = ("__attribute__", "__attribute", "__declspec")
_MOST_PADDING = 256  # bytes of a result, each of which takes a statement to clear
_DEDUCED = re.compile(r"((const|volatile) )*(decltype \( auto \)|\bauto\b)( (const\b|[&*]+))*")


def parameters_of(definition: Definition) -> list[Node]:
    """Those of a function that it returns, or takes, are in the tree too."""
    own = {node.start for node in definition.function.arguments}
    found = [node for node in definition.function.children if node.kind == "parameter"]
    return [node for node in found if node.start in own] if own or definition.is_plain else found


def signature_of(definition: Definition, unit: Unit) -> Signature:
    head = tokens(unit.text, definition.start, definition.body.start)
    before = [token[0] for token in head if token.start() < definition.function.name_offset]
    parameters, result = parameters_of(definition), _result(definition, unit)
    padding = tuple(definition.function.result_padding or ()) if result == "plain" else ()
    if unit.is_cplusplus:
        # The others are captured.
        named = (node for node in parameters if node.name and not _is_pack(node, unit))
        formals = tuple(Formal(node.name, node.may_be_class) for node in named)
        return Signature(formals, result, _result_type(definition, head, before), "", padding)
    after = [token[0] for token in head[len(before) + 1 :]]
    if after[-1:] == [";"]:  # as K&R wrote them
        declared = (f"__typeof__({node.written_type}) {node.name}" for node in parameters)
        after = ["(", ", ".join(declared), ")"]
    if after == ["(", ")"]:
        after = ["(void)"]
    closing = after.index(")") + 1 if after[0] == ")" else 0  # of `int (f)(void)`
    size = closing + _group_length(after[closing:])
    return Signature(
        tuple(Formal(node.name) for node in parameters),
        result,
        _text(word for word in _without_attributes(before) if word not in _SPECIFIERS),
        _text([*after[:size], *_without_attributes(after[size:])]),
        padding,
    )


def _is_pack(parameter: Node, unit: Unit) -> bool:
    return unit.text[parameter.start : parameter.name_offset].rstrip().endswith("...")


def _result(definition: Definition, unit: Unit) -> Result:
    function = definition.function
    if function.result_type.spelling.split()[-1:] == ["void"]:
        return "void"
    if (padding := function.result_padding) is not None and len(padding) <= _MOST_PADDING:
        return "plain"
    return "deduced" if unit.is_cplusplus and not definition.is_plain else "other"


def _result_type(definition: Definition, head: Sequence[Token], before: Sequence[str]) -> str:
    """libclang would give what an `auto` has become, which may have no name."""
    outside = list(_outside_brackets([token[0] for token in head[len(before) :]]))
    written = outside[outside.index("->") :] if "->" in outside[2:] else _outside_brackets(before)
    if deduced := _DEDUCED.search(" ".join(written)):
        return deduced[0]
    result = definition.function.result_type
    # Within a member, a name may mean another type than it does before the member's name.
    is_number = result.arithmetic and not result.is_enum
    return result.spelling if is_number else definition.function.written_result_type


def _outside_brackets(words: Sequence[str]) -> Iterator[str]:
    """Parentheses that hold just `auto` stay, and so does the first word."""
    at, angles = 0, 0
    while at < len(words):
        word, is_operator = words[at], "operator" in words[max(at - 1, 0) : at]
        if word in ("(", "[", "{") and words[at + 1 : at + 3] != ["auto", ")"]:
            at += _group_length(words[at:])
            yield from () if angles else ("()",)
            continue
        if not is_operator:
            angles = max(0, angles + {"<": 1, ">": -1, ">>": -2}.get(word, 0))
        yield from () if angles else ("operator" if is_operator else word,)
        at += 1


def _without_attributes(words: Sequence[str]) -> Iterator[str]:
    at = 0
    while at < len(words):
        if words[at] in _TAKES_GROUP:
            at += 1 + _group_length(words[at + 1 :])
        elif words[at : at + 2] == ["[", "["]:
            at += _group_length(words[at:])
        else:
            yield words[at]
            at += 1


def _group_length(words: Sequence[str]) -> int:
    """Up to the bracket that closes the first word."""
    depth = 0
    for count, word in enumerate(words, 1):
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth <= 0:
            return count
    return len(words)


def _text(words: Iterator[str] | Sequence[str]) -> str:
    text = " ".join(words).replace(". . .", "...")
    return text.encode("latin-1", "replace").decode(errors="surrogateescape")
