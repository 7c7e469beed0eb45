"""Whether all that a function calls may be inlined into a copy of it."""

import re
from collections import Counter

from itercomp.compiler.frontend.pragmas import own_options
from itercomp.compiler.frontend.reach import Piece, Reach
from itercomp.compiler.frontend.unit import Unit

_MOST_TOKENS = 30_000  # which take a compiler a few seconds
# Parts of the C++ library whose templates are that large alone.
_LARGE = re.compile(r"w?regex\w*|v?format(_to\w*)?|async|visit")
# clang would inline these too.
_MUST_BE_CALLED = re.compile(r"__attribute.*\b_*(weak|target|optnone)_*\b", re.DOTALL)


def can_flatten(reach: Reach, unit: Unit) -> bool:
    if any(text.startswith("weak") for _, text in unit.file.pragmas):
        return False
    for piece in reach.named:
        if piece.is_system:
            continue
        has_options = piece.definition and own_options(piece.declaration, [], unit)
        head = piece.text.partition("{")[0] if piece.definition else piece.text
        if has_options or _MUST_BE_CALLED.search(head) or any(map(_LARGE.fullmatch, piece.names)):
            return False
    return _inlined_size(reach.root, reach, {}) <= _MOST_TOKENS


def _inlined_size(piece: Piece, reach: Reach, sizes: dict[Piece, int]) -> int:
    """In tokens. Of a name's overloads the largest counts, and a recursive call counts nothing."""
    if piece not in sizes:
        sizes[piece] = 0
        total = len(piece.words)
        for name, count in Counter(piece.words).items():
            callees = reach.pieces_named(name) if name in piece.names else ()
            inlined = (_inlined_size(each, reach, sizes) for each in callees if each.definition)
            total += count * max(inlined, default=0)
            if total > _MOST_TOKENS:
                break
        sizes[piece] = total
    return sizes[piece]
