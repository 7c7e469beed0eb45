"""Parses the words of an itercomp_tune() call."""

import difflib
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from itercomp.core.errors import Location, UserError
from itercomp.request.options.node import OptionNode, suggestion

_FLAGS = ("REQUIRED",)
_ONE_VALUE = (
    *("SOURCE", "FUNCTION", "SPEC", "DRIVER", "STRATEGY", "BUDGET", "TIME_LIMIT", "SEED", "FP"),
    *("OBJECTIVE", "MAX_CODE_SIZE", "FILTER", "ALPHA", "BETA", "GAMMA", "DELTA", "ISA", "THREADS"),
    *("PROGRAM", "WORKING_DIRECTORY"),
)
_MANY_VALUES = (
    *("TARGET", "ARGS", "PARAMS", "WORKLOADS", "SPACE", "CACHE", "DEPENDS"),
    *("RUN", "OUTPUT_FILES"),
)
KEYWORDS = (*_MANY_VALUES, *_ONE_VALUE, *_FLAGS)


def with_lists_split(words: Sequence[str]) -> list[str]:
    """A quoted list variable arrives as one word. A value of RUN stays as it was typed."""
    split, keyword = [], ""
    for word in words:
        is_run = keyword == "RUN" and word.partition(";")[0] not in KEYWORDS
        for item in [word] if is_run else filter(None, word.split(";")):
            keyword = item if item in KEYWORDS else keyword
            split.append(item)
    return split


def read_keywords(
    words: Sequence[str], directory: Path, location: Location | None
) -> Mapping[str, OptionNode]:
    """By the names that they have in a spec."""
    nodes = {}
    for keyword, values in group(words, location, KEYWORDS, _MANY_VALUES, _takes).items():
        items = tuple(OptionNode(keyword, value, location, directory) for value in values)
        if keyword in _FLAGS:
            node = OptionNode(keyword, "true", location)
        elif not items:
            raise UserError(f"{keyword} has no value", "give it one, or remove it", location)
        elif keyword == "ARGS":
            node = arguments(keyword, values, location)
        elif keyword == "PARAMS":
            node = parameters(keyword, values, location)
        elif keyword == "WORKLOADS":
            node = workloads(keyword, values, location)
        elif keyword == "CACHE":
            node = arguments(keyword, ",".join(values).split(","), location, "size=16384")
        else:
            node = items[0] if keyword in _ONE_VALUE else OptionNode(keyword, items, location)
        nodes[keyword.lower()] = node
    return nodes


def parameters(name: str, words: Sequence[str], location: Location | None = None) -> OptionNode:
    """Each word is like `BLOCK=8,16,32`."""
    if word := next((word for word in words if not word.partition("=")[2]), None):
        raise UserError(
            f"{name} takes <macro>=<value>,<value>..., not '{word}'",
            f"for example, with no spaces: {name} BLOCK=8,16,32",
            location,
        )
    return arguments(name, words, location, "BLOCK=8,16,32")


def workloads(name: str, words: Sequence[str], location: Location | None = None) -> OptionNode:
    """Each word is like `m=64,n=8`, or with a weight `m=64,n=8:3`."""
    items = []
    for word in words:
        sizes, colon, weight = word.partition(":")
        fields = {"args": arguments(name, sizes.split(","), location, "m=64,n=8:3")}
        if colon:
            fields["weight"] = OptionNode("weight", weight, location)
        items.append(OptionNode(name, fields, location))
    return OptionNode(name, tuple(items), location)


def arguments(
    name: str, words: Sequence[str], location: Location | None = None, example: str = "n=512"
) -> OptionNode:
    entries: dict[str, OptionNode] = {}
    for word in words:
        argument, equals, value = word.partition("=")
        if not equals or not argument:
            raise UserError(
                f"{name} takes <argument>=<value>, not '{word}'",
                f"for example, with no spaces around the sign: {name} {example}",
                location,
            )
        if argument in entries:
            raise UserError(f"{name} gives '{argument}' twice", "keep one of them", location)
        entries[argument] = OptionNode(f"'{argument}'", value, location)
    return OptionNode(name, entries, location)


def group(
    words: Sequence[str],
    location: Location | None,
    keywords: Collection[str],
    repeatable: Collection[str],
    takes: Callable[[str, Sequence[str], str], bool],
) -> dict[str, list[str]]:
    """The values of each keyword. `takes` is asked with a keyword, its values so far and a word."""
    groups: dict[str, list[str]] = {}
    keyword = ""
    for word in words:
        if word in keywords:
            if word in groups and word not in repeatable:
                raise UserError(f"{word} is given twice", "keep one of them", location)
            keyword = word
            groups.setdefault(keyword, [])
        elif takes(keyword, groups.get(keyword, []), word):
            groups[keyword].append(word)
        else:
            raise UserError(f"unknown keyword '{word}'", suggestion(word, keywords), location)
    return groups


def _takes(keyword: str, values: Sequence[str], word: str) -> bool:
    if keyword in _ONE_VALUE:
        return not values
    if keyword in ("RUN", "OUTPUT_FILES") and values and re.fullmatch(r"[A-Z_]{2,}", values[0]):
        return not difflib.get_close_matches(word, KEYWORDS, cutoff=0.75)  # as in RUN SMALL LARGE
    # Only a target's name can look like a mistyped keyword.
    takes_targets = keyword in ("TARGET", "DEPENDS")
    is_keyword = bool(values) and not takes_targets and re.fullmatch(r"[A-Z_]{2,}", word)
    return keyword in _MANY_VALUES and not is_keyword
