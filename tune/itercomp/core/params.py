"""The macros that PARAMS tunes, and their values, kept as typed: `8`, `08`, `ON`, `8..64:8`."""

import re
from collections.abc import Mapping, Sequence

from itercomp.core.errors import UserError
from itercomp.core.space import Value

Params = Mapping[str, tuple[str, ...]]  # for each macro, its values and ranges as typed
Macros = Mapping[str, str | None]  # None undefines

UNDEFINED = "undefined"
_MOST_LISTED = 100_000
_INTEGER = r"-?(?:0|[1-9]\d{0,18})"
_RANGE = re.compile(rf"({_INTEGER})\.\.({_INTEGER})(?::(\*?)([1-9]\d{{0,18}}))?")
# What would end a #define, or mean something to CMake or to a shell, is left out.
_TEXT = re.compile(r"(?!.*/[/*])[\w.+\-*/%<>()&|^~!?:= ]+", re.ASCII)
_RANGES = "write <first>..<last>, with a step or a factor if need be: 8..64:8, or 1..256:*2"
_C_INTEGER = re.compile(r"([-+]?)(0x[\da-f]+|0b[01]+|\d+)[ul]*", re.IGNORECASE)


def expand(words: Sequence[str]) -> Sequence[Value]:
    """In the order typed. Plain integers become numbers. A lone range is never listed."""
    parts = [_values(word) for word in words]
    if len(parts) == 1:
        return parts[0]
    if sum(map(len, parts)) > _MOST_LISTED:
        raise UserError(f"a list has over {_MOST_LISTED:,} values", "give one range alone")
    return tuple(dict.fromkeys(value for part in parts for value in part))


def _values(word: str) -> Sequence[Value]:
    if ".." not in word:
        if not _TEXT.fullmatch(word):
            raise UserError(
                f"'{word}' cannot be a macro's value",
                f"give a number, a name, a range such as 8..64:8, or {UNDEFINED}",
            )
        return (int(word) if re.fullmatch(_INTEGER, word) and word != "-0" else word,)
    if not (found := _RANGE.fullmatch(word)):
        raise UserError(f"cannot read the range '{word}'", _RANGES)
    first, last, step = int(found[1]), int(found[2]), int(found[4] or 1)
    if first > last:
        raise UserError(f"the range '{word}' is empty", "put the smaller end first")
    if max(-first, last) >= 2**62:
        raise UserError(f"the range '{word}' is too wide", "keep its ends within 2^62")
    if not found[3]:
        return range(first, last + 1, step)
    if first < 1 or step < 2:
        remedy = "start at 1 or more, with a factor of 2 or more"
        raise UserError(f"the range '{word}' never reaches its end", remedy)
    powers = (first * step**exponent for exponent in range(last.bit_length()))
    return tuple(value for value in powers if value <= last)


def first_values(params: Params) -> dict[str, Value]:
    return {name: expand(words)[0] for name, words in params.items()}


def spread(values: Sequence[Value], count: int) -> list[Value]:
    """At most `count` of them, with both ends."""
    places = (step * (len(values) - 1) // (count - 1) for step in range(count))
    return list(values) if len(values) <= count else [values[place] for place in places]


def symbols(params: Params) -> dict[str, int]:
    """What an expression takes each value for that is no number: `IMPL == fast` then works."""
    words = (word for words in params.values() for word in words if ".." not in word)
    names = dict.fromkeys(word for word in words if _number(word) is None)
    # As in `#if`, an undefined macro is 0.
    return {name: 0 if name == UNDEFINED else 2**64 + at for at, name in enumerate(names)}


def numeric(value: Value, known: Mapping[str, int]) -> int | float:
    """`known` is from `symbols`."""
    number = value if isinstance(value, int) else _number(value)
    return known.get(str(value), 0) if number is None else number


def _number(text: str) -> int | float | None:
    if found := _C_INTEGER.fullmatch(text):
        base = 8 if re.fullmatch(r"0[0-7]+", found[2]) else 10 if found[2].isdigit() else 0
        return int(found[1] + found[2], base)
    found = re.fullmatch(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fl]?", text, re.IGNORECASE)
    return float(found[1]) if found else None


def macro_prefix(kernel: str) -> str:
    return "ITERCOMP_" + re.sub(r"[^A-Z0-9]", "_", kernel.upper())


def header_guard(kernel: str) -> str:
    """Defined where a file gets the parameters as flags, which the header then leaves alone."""
    return f"{macro_prefix(kernel)}__GIVEN"


def header_macros(kernel: str, values: Mapping[str, Value]) -> dict[str, str | None]:
    """What the generated header would define."""
    named = {f"{macro_prefix(kernel)}_{name}": text for name, text in own_macros(values).items()}
    return {header_guard(kernel): "1", **named}


def own_macros(values: Mapping[str, Value]) -> dict[str, str | None]:
    return {name: None if value == UNDEFINED else str(value) for name, value in values.items()}


def macros_of(kernel: str, values: Mapping[str, Value]) -> dict[str, str | None]:
    """The source sees each value under both its names."""
    return own_macros(values) | header_macros(kernel, values)


def macro_flags(macros: Macros) -> tuple[str, ...]:
    """They override the project's own -D, without a warning."""
    return tuple(
        flag
        for name, value in macros.items()
        for flag in (f"-U{name}", *(() if value is None else (f"-D{name}={value}",)))
    )
