"""Respells the parts of C23 that the user's compiler has and libclang 18 lacks.

    constexpr _Float32 gain = 0.5f32;    ->    const     float    gain = 000.5f;

Every token keeps its offset.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from itercomp.compiler.frontend.tokens import tokens
from itercomp.core.machine import Dialect

_KEYWORDS = re.compile(r"\b(bool|true|false|nullptr|static_assert|alignas|alignof|thread_local)\b")
_FLOAT_LITERAL = re.compile(r"((?:0[xX].*[pP][-+]?|(?!0[xX]).*)[\d.'])[fF](32x?|64)")
# A standard type of the same format, and the suffix of its literals.
_STAND_INS = {
    "_Float32": ("float", "f"),
    "_Float64": ("double", ""),
    "_Float32x": ("double", ""),
}
_TELLS_TYPES_APART = re.compile(r"\b(_Generic|__builtin_types_compatible_p)\b")


@dataclass(frozen=True, slots=True)
class Respelt:
    text: str
    types: frozenset[str] = frozenset()  # that a standard type stands in for
    errors: tuple[tuple[int, str], ...] = ()  # where the stand-in would mislead


def respell(text: str, dialect: Dialect, is_system: Callable[[int], bool]) -> Respelt:
    if has_keywords(dialect) and dialect.major_version >= (13 if dialect.family == "gcc" else 19):
        text = _replaced(text, {"constexpr": "const"})
    types = {
        name
        for name in _STAND_INS.keys() & dialect.interchange_floats
        if not all(is_system(found.start()) for found in re.finditer(rf"\b{name}\b", text))
    }
    literals = dict(_literals(text)) if dialect.interchange_floats else {}
    if not types and not literals:
        return Respelt(text)
    errors = tuple(
        (found.start(), f"{found[0]} may tell a _FloatN type from float or double")
        for found in _TELLS_TYPES_APART.finditer(text)
    )
    text = _replaced(text, literals | {name: _STAND_INS[name][0] for name in types})
    return Respelt(text, frozenset(types), errors)


def has_keywords(dialect: Dialect) -> bool:
    """Earlier compilers take `-std=c2x`, but leave `bool` and the like to headers."""
    is_c23 = dialect.macros.get("__STDC_VERSION__", "") > "201710L"
    return is_c23 and dialect.major_version >= (13 if dialect.family == "gcc" else 15)


def uses_keywords_as_names(text: str, dialect: Dialect) -> bool:
    """As in `typedef int bool;`."""
    if has_keywords(dialect) or not _KEYWORDS.search(text):
        return False
    return any(_KEYWORDS.fullmatch(token[0]) for token in tokens(text))


def _literals(text: str) -> Iterator[tuple[str, str]]:
    for word in set(re.findall(r"(?<![\w.])\.?\d(?:[eEpP][-+]|[\w.'])*[fF](?:32x?|64)\b", text)):
        if literal := _FLOAT_LITERAL.fullmatch(word):
            plain = literal[1] + _STAND_INS[f"_Float{literal[2]}"][1]
            # Leading zeros keep its extent, from which the end of a statement is found.
            prefix = plain[:2] if plain[:2] in ("0x", "0X") else ""
            yield word, prefix + plain.removeprefix(prefix).rjust(len(word) - len(prefix), "0")


def _replaced(text: str, words: Mapping[str, str]) -> str:
    """No replacement is longer than its word."""
    if not any(word in text for word in words):
        return text
    pieces: list[str] = []
    done = 0
    for token in tokens(text):
        if token[0] in words:
            pieces += text[done : token.start()], words[token[0]].ljust(len(token[0]))
            done = token.end()
    return "".join([*pieces, text[done:]])
