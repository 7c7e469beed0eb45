"""Cuts a faulty case down to one point and a few lines.

A try costs about a second, so general reducers, which need thousands, are of no use here.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from differential import Setup, WrongCode, compare, is_sound, named_points

from itercomp.core.errors import CannotTune

_SYMPTOMS = r"wrong (?:errno|total|(?=[abc]\[))|new exceptions|AddressSanitizer|runtime error|error"
_CALLER = "#ifdef WITH_CALLER"


def symptom(error: Exception) -> str:
    """What stays the same while a fault shrinks."""
    found = re.search(_SYMPTOMS, str(error)) if isinstance(error, WrongCode) else None
    return found[0].strip() if found else type(error).__name__


def shrink(text: str, setup: Setup, fault: str, tries: int) -> tuple[str, Setup]:
    def fails(text: str, setup: Setup) -> bool:
        with TemporaryDirectory() as folder:
            try:
                compare(text, Path(folder), setup)
            except CannotTune:
                return False
            except Exception as error:
                return symptom(error) == fault and is_sound(text, Path(folder), setup)
        return False

    if fault != "error":  # which may be just such a warning
        setup = replace(setup, flags=(*setup.flags, "-Wno-unused"))
    with TemporaryDirectory() as folder:
        try:
            points = named_points(text, Path(folder), setup)
        except Exception:  # the fault comes before any point
            points = []
    narrowed = (replace(setup, near=point) for point in points)
    setup = next((each for each in narrowed if fails(text, each)), setup)
    return smallest(text, lambda shorter: fails(shorter, setup), tries), setup


def smallest(text: str, fails: Callable[[str], bool], tries: int) -> str:
    """The caller stays as it is, since it keeps the kernel's indices in range."""
    kernel, mark, caller = text.partition(_CALLER)
    useless: set[tuple[str, str]] = set()
    while tries:
        cuts = sorted(_cuts(kernel), key=lambda cut: len(cut[2]) - (cut[1] - cut[0]))
        for start, end, rest in cuts:
            if (change := (kernel[start:end], rest)) in useless or not tries:
                continue
            tries -= 1
            if fails((shorter := kernel[:start] + rest + kernel[end:]) + mark + caller):
                kernel = shorter
                break
            useless.add(change)
        else:
            break
    return re.sub(r"\n\s*\n", "\n", kernel + mark + caller)


def _cuts(text: str) -> Iterator[tuple[int, int, str]]:
    """Spans, each with shorter text for its place."""
    closing = _brackets(text)
    for line in re.finditer(r"^.*[;}]$", text, re.MULTILINE):
        is_balanced = line[0].count("{") == line[0].count("}")
        declared = re.match(r"[\w :<>]+[ *&](\w+)(?:\(| =)", line[0])
        if is_balanced and not (declared and re.search(rf"\b{declared[1]}\b", text[line.end() :])):
            yield *line.span(), ""
    for head in re.finditer(r"\b(for|if) \(", text):
        after = closing[head.end() - 1] + 1
        if head[1] == "if":
            yield head.start(), after + 1, ""
        if (end := closing.get(after + 1)) and text[after + 1] == "{":
            yield head.start(), end + 1, ""
    for start, end in closing.items():
        line = text[:start].rpartition("\n")[2]
        if text[start] == "(" and not re.search(r"(for |if |^[\w ]+ [\w:]+)$", line):
            name = re.search(r"\w*$", text[:start]).start()
            for operand in _operands(text, start, end, closing):
                yield name, end + 1, operand


def _operands(text: str, start: int, end: int, closing: dict[int, int]) -> Iterator[str]:
    """Of the operators or the call within these brackets."""
    flat, at = "", start + 1
    while at < end:
        length = closing.get(at, at) + 1 - at
        flat, at = flat + (text[at] if length == 1 else "_" * length), at + length
    for word in re.finditer(r"[\w.]*_[\w.]*|[a-z]\w*", flat):
        if word[0] != flat or text[start - 1].isalnum():
            yield text[start + 1 + word.start() : start + 1 + word.end()]


def _brackets(text: str) -> dict[int, int]:
    opened, closing = [], {}
    for bracket in re.finditer(r"[][(){}]", text):
        if bracket[0] in "[({":
            opened.append(bracket.start())
        else:
            closing[opened.pop()] = bracket.start()
    return closing
