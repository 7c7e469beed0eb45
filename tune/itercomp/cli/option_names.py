"""Rewords messages for the command line: the keyword BUDGET becomes the option --budget."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from itercomp.core.errors import UserError
from itercomp.request.options.keywords import KEYWORDS

_SINGULAR = {"ARGS": "--arg", "PARAMS": "--param", "WORKLOADS": "--workload"}
_WITHOUT_OPTION = (
    *("TARGET", "SOURCE", "DEPENDS"),
    *("PROGRAM", "RUN", "WORKING_DIRECTORY", "OUTPUT_FILES"),
)
# A word in quotes, in a path or before `=` is the user's own.
_KEYWORD = re.compile(
    rf"(?<!\S)({'|'.join(word for word in KEYWORDS if word not in _WITHOUT_OPTION)})"
    r"(?=[,;:.]?(\s|$))"
)


def as_options(text: str) -> str:
    text = text.replace("SPACE loops flags", "SPACE loops SPACE flags")
    return _KEYWORD.sub(lambda found: _option(found[1]), text)


def _option(keyword: str) -> str:
    return _SINGULAR.get(keyword) or "--" + keyword.lower().replace("_", "-")


def as_keywords(options: Mapping[str, str | tuple[str, ...]]) -> tuple[str, ...]:
    """The words of the same call in CMake, by which a lock knows it."""
    words: list[str] = []
    for key, value in options.items():
        values = () if key == "required" else (value,) if isinstance(value, str) else value
        words += (key.upper(), *values)
    return tuple(words)


def shell_words(text: str) -> list[str]:
    """Of an option such as --cc."""
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UserError(f"cannot read {text!r}: {error}", "quote it as for a shell") from None


@contextmanager
def errors_naming_options() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        error.cause, error.remedy = as_options(error.cause), as_options(error.remedy)
        raise
