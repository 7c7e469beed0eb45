"""C's tokens. Text is decoded as Latin-1 throughout, so that an offset counts bytes."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<blank> /\*.*?\*/ | //(?:\\\r?\n|[^\n])* | \\\r?\n )
    | (?P<newline> \n )
    | (?P<literal> (?:u8|[uUL])? (?: R"(?P<fence>\w*)\(.*?\)(?P=fence)"
                  | "(?:\\\r\n|\\.|[^"\\\n])*" (?:sv?\b|_[a-z]\w*)? | '(?:\\.|[^'\\\n])+' ) )
    | (?P<number> \.?[0-9] (?:[eEpP][+-]|'?[\w.]|\\\r?\n)* )
    | (?P<name> [\w$\x80-\xff] (?:[\w$\x80-\xff]|\\[uU]|\\\r?\n(?=\w))* )
    | (?P<symbol> \+\+ | -- | -> | :: | && | \|\| | (?:<<|>>|[-+*/%&|^<>=!])=? | \S )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)

Token = re.Match[str]


def tokens_and_newlines(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    found = _TOKEN.finditer(text, start, len(text) if end is None else end)
    return (token for token in found if token.lastgroup != "blank")


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    return [token for token in tokens_and_newlines(text, start, end) if token[0] != "\n"]
