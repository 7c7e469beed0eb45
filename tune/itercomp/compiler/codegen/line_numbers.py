"""Gives the user's text its own `__LINE__` and `__FILE__` back after an insertion."""

import re
from pathlib import Path

from itercomp.core.c_text import literal

# Comments and strings are matched so that a directive inside one is not.
_DIRECTIVE = re.compile(
    rb"""/\*.*?\*/ | //[^\r\n]* | "(?:\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])+'
    | (?:^|\A\xef\xbb\xbf) [ \t]* \# [ \t]* (?: (?P<branch> if | el | endif )
        | (?:line[ \t]+)? (?P<line>\d+) [ \t]* (?P<file> "(?:\\.|[^"\\\r\n])*" )? )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def resumption(before: bytes, source: Path) -> bytes:
    """The `#line` for what follows `before`. A generated source has such directives of its own.

    One in an `#if` that has been closed is left out, since it may not have been active.
    """
    start, first, file = 0, 1, literal(source)
    outer: list[tuple[int, int, bytes]] = []
    for found in _DIRECTIVE.finditer(before):
        if found["line"]:
            start, first, file = found.end(), int(found["line"]) - 1, found["file"] or file
        elif found["branch"] == b"if":
            outer.append((start, first, file))
        elif found["branch"] and outer:
            start, first, file = outer[-1] if found["branch"] == b"el" else outer.pop()
    return b"#line %d %s\n" % (first + len((before[start:] + b".").splitlines()) - 1, file)
