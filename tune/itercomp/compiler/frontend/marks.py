"""Finds the spots of a source file where text can be inserted.

We write a made-up name at each such spot and let the user's compiler preprocess the file. Where
the name comes out is where inserted text would land, whatever macros and `#if`s lie around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from itercomp.compiler.frontend.tokens import Token, tokens_and_newlines

MARK = "__itercomp_mark_"
BYTE_ORDER_MARK = "\xef\xbb\xbf"


@dataclass(frozen=True, slots=True)
class Mark:
    offset: int  # in the source file
    leads: bool  # it is just before a token; else just after one
    branch: int  # the same for marks in one arm of one `#if`
    directives: int  # how many come before it


@dataclass(frozen=True, slots=True)
class _Context:
    depth: int = 0  # of parentheses, which may hold a macro's arguments
    branch: int = 0
    directives: int = 0


def marked(source: str) -> tuple[str, list[Mark]]:
    """The source with the marks written in, each as `MARK` and its index in the list."""
    start = len(BYTE_ORDER_MARK) if source.startswith(BYTE_ORDER_MARK) else 0
    marks = list(_marks(source, start))
    pieces = []
    for index, mark in enumerate(marks):
        pieces.append(f"{source[start : mark.offset]} {MARK}{index} ")
        start = mark.offset
    return "".join(pieces) + source[start:], marks


def directives(source: str) -> Iterator[tuple[range, list[str]]]:
    """Each with its offsets, from the `#` to the end of its line, and its words after the `#`."""
    line: list[Token] = []
    for token in tokens_and_newlines(source + "\n"):
        if token[0] != "\n":
            line.append(token)
            continue
        if line and line[0][0] == "#":
            end = token.start() - source.endswith("\r", 0, token.start())
            yield range(line[0].start(), end), [word[0] for word in line[1:]]
        line = []


def _marks(source: str, start: int) -> Iterator[Mark]:
    code = list(_code(source, start))
    following = [token[0] for token, _ in code[1:]]
    for (token, context), after in zip_longest(code, following):
        if context.depth:
            continue
        is_name = token.lastgroup == "name"
        if is_name or source.startswith("[[", token.start()):
            yield Mark(token.start(), True, context.branch, context.directives)
        if token[0] in ";{}:" or ((is_name or token[0] == ")") and after != "("):
            yield Mark(token.end(), False, context.branch, context.directives)


def _code(source: str, start: int) -> Iterator[tuple[Token, _Context]]:
    """The tokens outside directives, each with the context just after it."""
    context = _Context()
    open_ifs: list[_Context] = []
    for line in _lines(source, start):
        if line[0][0] == "#":
            context = _after_directive(line[1][0] if line[1:] else "", context, open_ifs)
            continue
        for token in line:
            if token[0] in ("(", ")"):
                depth = max(0, context.depth + (1 if token[0] == "(" else -1))
                context = _Context(depth, context.branch, context.directives)
            yield token, context


def _after_directive(name: str, context: _Context, open_ifs: list[_Context]) -> _Context:
    count = context.directives + 1
    if name in ("if", "ifdef", "ifndef"):
        open_ifs.append(context)
        return _Context(context.depth, count, count)
    if open_ifs and name in ("else", "elif", "elifdef", "elifndef"):
        return _Context(open_ifs[-1].depth, count, count)
    if open_ifs and name == "endif":
        # Text that is switched off may leave a parenthesis open.
        outer = open_ifs.pop()
        return _Context(min(outer.depth, context.depth), outer.branch, count)
    return _Context(context.depth, context.branch, count)


def _lines(source: str, start: int) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in tokens_and_newlines(source, start):
        if token[0] != "\n":
            line.append(token)
        elif line:
            yield line
            line = []
    if line:
        yield line
