"""Respells what gcc's <tgmath.h> and <stdatomic.h> expand to, which libclang cannot read."""

import re

from itercomp.compiler.frontend.tokens import tokens_and_newlines

_TYPE_GENERIC = "__builtin_tgmath"
# The functions of which only the first so many arguments choose the precision.
_GENERIC_ARGUMENTS = {
    "ldexp": 1,
    "frexp": 1,
    "scalbn": 1,
    "scalbln": 1,
    "nexttoward": 1,
    "remquo": 2,
}


def respell(output: str) -> str:
    """`output` is the preprocessor's, line markers included."""
    # From the end, so that a call in an argument is done before it is copied.
    start = len(output)
    while (start := output.rfind(_TYPE_GENERIC, 0, start)) >= 0:
        if not output.startswith("#", output.rfind("\n", 0, start) + 1):
            output = _choose_by_type(output, start)
    if "#define atomic_fetch_add(" in output and "__c11_atomic" not in output:
        output = re.sub(r"\b__(atomic_fetch_(add|sub|and|or|xor))\b", r"__c11_\1", output)
        output = re.sub(r"\b__atomic_(load|store|exchange|compare_exchange)\b", r"\g<0>_", output)
    return output


def _choose_by_type(output: str, start: int) -> str:
    """__builtin_tgmath(sqrtf, sqrt, ..., (x))    ->    _Generic(x, float: sqrtf, ...)((x))"""
    parts, end = _arguments(output, start + len(_TYPE_GENERIC))
    name = parts[1] if parts[1:] else ""
    values = [part for part in parts if part.startswith("(")]
    if parts[:3] != [name + "f", name, name + "l"] or not values:
        return output
    precision = " + ".join(
        f"_Generic({value}, float: 0.f, long double: 0.L, default: 0.)"
        for value in values[: _GENERIC_ARGUMENTS.get(name)]
    )
    choice = f"_Generic({precision}, float: {name}f, double: {name}, long double: {name}l)"
    return f"{output[:start]}{choice}({', '.join(values)}){output[end:]}"


def _arguments(output: str, start: int) -> tuple[list[str], int]:
    parts: list[list[str]] = [[]]
    depth, in_directive = 0, False
    for token in tokens_and_newlines(output, start):
        in_directive = (in_directive or token[0] == "#") and token[0] != "\n"
        if in_directive or token[0] == "\n":
            continue
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0:
            return [" ".join(part) for part in parts], token.end()
        if depth == 1 and token[0] == ",":
            parts.append([])
        elif depth > 1 or token[0] != "(":
            parts[-1].append(token[0])
    return [], start
