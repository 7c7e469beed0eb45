"""From offsets in the preprocessed text back to the user's file."""

import re
from bisect import bisect_left, bisect_right
from difflib import SequenceMatcher
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import TypeVar

from itercomp.compiler.frontend.marks import BYTE_ORDER_MARK, Mark
from itercomp.compiler.frontend.preprocessor import Origin, Preprocessed
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.ir.ssa import Span
from itercomp.core.errors import Location

_T = TypeVar("_T")
_BLANK = " \t\r\n\f\v"
_BLANKS = re.compile(f"[{_BLANK}]*")
_LONGEST_ALIGNED_LINE = 2000


class Positions:
    def __init__(self, file: Preprocessed, path: Path) -> None:
        self._file = file
        self._path = str(path)
        self._text = file.text
        self._lines = file.source.removeprefix(BYTE_ORDER_MARK).split("\n")
        self._columns: dict[int, dict[int, int]] = {}

    def origin(self, offset: int) -> Origin:
        origins = self._file.origins
        return origins[max(0, bisect_right(origins, offset, key=attrgetter("offset")) - 1)]

    def line(self, offset: int) -> int:
        origin = self.origin(offset)
        return origin.line + self._text.count("\n", origin.offset, offset)

    def location(self, offset: int) -> Location:
        file, line = self.origin(offset).file, self.line(offset)
        start = self._text.rfind("\n", 0, offset) + 1
        if start not in self._columns and file == self._path and 0 < line <= len(self._lines):
            self._columns[start] = self._align(start, self._lines[line - 1])
        return Location(file, line, self._columns.get(start, {}).get(offset, offset - start + 1))

    def is_line_number(self, offset: int, word: str) -> bool:
        """Whether `word` is the number of its own line, and is not written there."""
        line = self.line(offset)
        is_ours = self.origin(offset).file == self._path and 0 < line <= len(self._lines)
        written = [token[0] for token in tokens(self._lines[line - 1])] if is_ours else []
        return word == str(line) and word not in written

    def previous_end(self, offset: int) -> int:
        """Just past the token before `offset`."""
        while offset and self._text[offset - 1] in _BLANK:
            offset -= 1
        return offset

    def next_start(self, offset: int) -> int:
        blanks = _BLANKS.match(self._text, offset)
        return blanks.end() if blanks else offset

    def character_before(self, offset: int) -> str:
        end = self.previous_end(offset)
        return self._text[end - 1 : end]

    def character_after(self, offset: int) -> str:
        start = self.next_start(offset)
        return self._text[start : start + 1]

    def pragmas_before(self, offset: int) -> list[tuple[int, str]]:
        """Those between the token at `offset` and the one before it."""
        return _between(self._file.pragmas, self.previous_end(offset), offset)

    def loop_span(self, start: int, end: int, run: int, is_bound: bool) -> Span | None:
        """Two spots in one arm of one `#if` that enclose the loop, its pragmas and no more.

        Unless it `is_bound` to its pragmas, they are left out where no spot lies before them.
        """
        if not _between(self._file.marks, start + 1, end - 1):
            return None
        pragmas = self.pragmas_before(start)
        before = self._marks(self.previous_end(start), pragmas[0][0] if pragmas else start)
        behind = self._marks(pragmas[-1][0], start) if pragmas and not is_bound else []
        for last in self._marks(end, self.next_start(end))[:1]:
            for first in (*reversed(before), *behind[-1:]):
                if first.branch == last.branch:
                    return Span(first.offset, last.offset, (run, last.branch))
        return None

    def function_span(self, start: int, end: int) -> Span | None:
        """From before any macros that expand to nothing. None where a macro gives the body."""
        first = self.spot_before(start)
        after = self._marks(end, self.next_start(end))
        if first is None or not after or self._file.source[after[0].offset - 1] != "}":
            return None
        return Span(first, after[0].offset)

    def within_braces(self, start: int, end: int) -> Span | None:
        """Of a block. None unless both braces are written out, in one arm of one `#if`."""
        opening = self._marks(start + 1, self.next_start(start + 1))
        closing = self._marks(end, self.next_start(end))
        if not opening or not closing or opening[0].branch != closing[0].branch:
            return None
        first, last = opening[0], closing[0]
        braces = self._file.source[first.offset - 1] + self._file.source[last.offset - 1]
        is_written = braces == "{}" and not first.leads and not last.leads
        return Span(first.offset, last.offset - 1) if is_written else None

    def spot_before(self, start: int) -> int | None:
        """In the user's file, for text that goes before the token at `start`."""
        before = [mark for mark in self._marks(self.previous_end(start), start) if mark.leads]
        return next((m.offset for m in before if m.directives == before[-1].directives), None)

    def spot_between(self, start: int, span: Span) -> int | None:
        """Between the token at `start` and the one before, in the same `#if` as a loop's `span`."""
        marks = self._marks(self.previous_end(start), start)
        return next((mark.offset for mark in marks if mark.branch == span.run[1]), None)

    def is_ahead_of(self, offset: int, start: int) -> bool:
        """Whether `offset` precedes the macros too that stand before the token at `start`."""
        marks = self._marks(self.previous_end(start), offset)
        return offset <= start and not any(mark.leads for mark in marks)

    def _marks(self, start: int, end: int) -> list[Mark]:
        return [mark for _, mark in _between(self._file.marks, start, end)]

    def _align(self, start: int, written: str) -> dict[int, int]:
        """The column of each token of a line. What a macro adds gets that of the macro."""
        ours = tokens(self._text, start, self._text.find("\n", start))
        theirs = tokens(written)
        if not theirs or len(ours) > _LONGEST_ALIGNED_LINE:
            return {}
        matcher = SequenceMatcher(None, [t[0] for t in ours], [t[0] for t in theirs], False)
        columns = {}
        for tag, first, last, other, _ in matcher.get_opcodes():
            for step, token in enumerate(ours[first:last]):
                index = other + step if tag == "equal" else min(other, len(theirs) - 1)
                columns[token.start()] = theirs[index].start() + 1
        return columns


def _between(items: list[tuple[int, _T]], start: int, end: int) -> list[tuple[int, _T]]:
    offset = itemgetter(0)
    return items[bisect_left(items, start, key=offset) : bisect_right(items, end, key=offset)]
