"""Finds the local arrays whose rows could be made longer without anything noticing."""

from dataclasses import replace

from itercomp.compiler.frontend.symbols import Symbols
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.usage import access, variable_of
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.ssa import Span


def mark_row_lengths(symbols: Symbols, function: Span) -> None:
    for identity, array in symbols.arrays.items():
        variable = symbols.usage.variables[identity]
        uses = (
            n for n in symbols.function.walk() if (v := variable_of(n)) and v.identity == identity
        )
        if (
            array.storage in ("local", "static-local")
            and not array.is_pointer
            and not variable.initialiser
            and len(array.dimensions) > 1
            and all(length and evaluate(length, {}) for length in array.dimensions)
            and all(_is_one_element(use, len(array.dimensions)) for use in uses)
            and sum(other.name == variable.name for other in symbols.usage.declared) == 1
        ):
            line = symbols.unit.positions.line(variable.name_offset)
            span = _last_dimension(symbols.unit.file.source, function, array, line)
            marked = replace(array, row_length=span)
            symbols.arrays[identity] = symbols.all_arrays[array.name] = marked


def _is_one_element(name: Node, rank: int) -> bool:
    """`a[i][j]`, read or written. Its address, a row, or `sizeof a` would show the layout."""
    node = name
    for parent in name.ancestors():
        if parent.kind == "subscript" and parent.operands[0] is node:
            rank -= 1
            if not rank:
                return access(parent) != "address"
        elif not (parent.is_conversion or parent.kind == "parentheses"):
            break
        node = parent
    return False


def _last_dimension(source: str, function: Span, array: Array, line: int) -> Span | None:
    """What stands in the last brackets, if the declaration is written out, with no macro around."""
    found = tokens(source, function.start, function.end)
    words = [token[0] for token in found]
    if "#" in words or array.spelling not in words:
        return None
    at = words.index(array.spelling)
    before = words[:at]
    if source.count("\n", 0, found[at].start()) + 1 != line or before.count("(") > before.count(
        ")"
    ):
        return None
    for _ in array.dimensions:
        if words[at + 1] != "[":
            return None
        opening, at = at + 1, words.index("]", at + 1)
        if "[" in words[opening + 1 : at]:
            return None
    return Span(found[opening].end(), found[at].start())
