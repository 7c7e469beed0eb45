"""The functions of this file that a function calls, and whether all may be inlined into it."""

import re
from collections.abc import Iterator

from itercomp.compiler.frontend.definitions import Definition, heads_of, plain_name
from itercomp.compiler.frontend.pragmas import attributes, is_unfused, own_options
from itercomp.compiler.frontend.reach import Piece, Reach
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit

_MOST_TOKENS = 30_000  # which take a compiler a few seconds
_DEEPEST = 60
# Parts of the C++ library whose templates are that large alone.
_LARGE = re.compile(r"\bstd\s*::\s*(w?regex\w*|v?format(_to\w*)?|async)\b")
_POWER = re.compile(r"(\s*(std|::)\s*)*(__builtin_)?c?pow[fl]?\s*\(")
_LAST_NAME = re.compile(r"([\w$]+)\s*(<.*>)?\s*$", re.DOTALL)


class CallTree:
    def __init__(self, reach: Reach, unit: Unit) -> None:
        self._reach, self._unit = reach, unit
        self._sizes: dict[Piece, int] = {}
        self._size = self._inlined_size(reach.root, 0)

    @property
    def callees(self) -> list[Definition]:
        """In a tree that is too large to inline, only those that are met first."""
        return [piece.definition for piece in list(self._sizes)[1:] if piece.definition]

    @property
    def has_variable_exponent(self) -> bool:
        """A compiler that learns it to be 2 makes `pow` a product, which has other bits."""
        bodies = (piece.definition.body for piece in self._sizes if piece.definition)
        return any(
            part.kind in ("name", "member")
            for body in bodies
            for call in body.walk()
            if call.kind == "call" and call.operands and _POWER.match(self._unit.text, call.start)
            for part in call.operands[-1].walk()
        )

    @property
    def can_flatten(self) -> bool:
        unit = self._unit
        return not (
            self._size > _MOST_TOKENS
            or self.has_variable_exponent
            or any(text.startswith("weak") for _, text in unit.file.pragmas)
            or any(_LARGE.search(piece.text) for piece in self._sizes)
            or any(map(self._must_be_called, self.callees))
        )

    def _must_be_called(self, callee: Definition) -> bool:
        """Told to flatten, a compiler may inline even these."""
        unit = self._unit
        heads = heads_of(callee, unit)
        root = next(iter(self._sizes)).definition
        strict = not (root and is_unfused(root.text_only, unit))
        has_options = own_options(callee.text_only, heads, unit, strict) is not None
        return "weak" in attributes(heads, unit) or has_options

    def _inlined_size(self, piece: Piece, depth: int) -> int:
        """In tokens. A recursive call counts nothing."""
        if piece not in self._sizes and piece.definition:
            self._sizes[piece] = 0
            total = len(piece.words) if depth < _DEEPEST else _MOST_TOKENS + 1
            for call in (node for node in piece.definition.body.walk() if node.kind == "call"):
                if total > _MOST_TOKENS:
                    break
                sizes = (self._inlined_size(each, depth + 1) for each in self._targets(call))
                total += max(sizes, default=0)
            self._sizes[piece] = total
        return self._sizes.get(piece, 0)

    def _targets(self, call: Node) -> Iterator[Piece]:
        """Within a template only the name may be known."""
        called, name = call.declaration, ""
        if called and called.is_function:
            name = "" if self._unit.is_system(called) else plain_name(called)
        elif call.operands and (found := _LAST_NAME.search(self._unit.source_of(call.operands[0]))):
            name = found[1]
        named = {p: p.definition for p in self._reach.pieces_named(name) if p.definition}
        exact = [p for p, d in named.items() if called and d.function.identity == called.identity]
        return iter(exact or named)
