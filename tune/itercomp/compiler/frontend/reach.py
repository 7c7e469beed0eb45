"""The text that a function reaches by names: its types, its globals, and all that it may call.

Unlike `fingerprint.used_by`, it starts from members and templates too, and takes from a class only
the bodies of those methods that are named.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

from itercomp.compiler.frontend import fingerprint
from itercomp.compiler.frontend.definitions import Definition, definitions_in, plain_name
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Declaration, Unit

# The language calls these without a name.
_IMPLICIT = ("begin", "end", "get")


@dataclass(eq=False)
class Piece:
    """A function's definition, or any other declaration without the bodies of its named methods."""

    declaration: Declaration
    text: str
    is_system: bool
    names: frozenset[str]  # that may refer to other pieces
    definition: Definition | None = None
    methods: list[Definition] = field(default_factory=list)  # those whose bodies are left out
    digest: str = ""  # once it has been asked for

    @cached_property
    def words(self) -> list[str]:
        return [token[0] for token in tokens(self.text)]


class _Index:
    """The pieces of one unit. It holds no reference to that, so that both can be freed."""

    def __init__(self, unit: Unit) -> None:
        self.unnamed: list[Declaration] = []  # operators and `using namespace`
        self._declarations: dict[str, list[Declaration]] = defaultdict(list)
        self._methods: dict[str, list[Definition]] = defaultdict(list)
        self._apart: dict[Declaration, list[Definition]] = defaultdict(list)
        self._pieces: dict[Declaration | int, Piece] = {}
        for declaration in unit.declarations if unit.is_cplusplus else ():
            if not fingerprint.is_standard(declaration, unit):
                self._add(declaration, unit)

    def _add(self, declaration: Declaration, unit: Unit) -> None:
        for node in declaration.nodes:
            if node.kind not in ("other", "function"):
                continue
            name, is_using = plain_name(node), unit.text.startswith("using namespace", node.start)
            if name.isidentifier() and not is_using:
                self._declarations[name].append(declaration)
            elif node.is_member and node.owners:
                self._declarations[node.owners[-1]].append(declaration)
            elif not (unit.is_system(node) and re.match("operator (new|delete)", name)):
                self.unnamed.append(declaration)
        for each in () if unit.is_system(node) else definitions_in(declaration, unit):
            name = plain_name(each.function)
            is_named = name.isidentifier() and name not in (*_IMPLICIT, *each.function.owners)
            if is_named and each.function not in declaration.nodes:
                self._methods[name].append(each)
                self._apart[declaration].append(each)

    def named(self, name: str, unit: Unit) -> list[Piece]:
        found = [each for _, each in unit.named(name)] + self._declarations.get(name, [])
        return [
            *(self.of(each, unit) for each in found if not fingerprint.is_standard(each, unit)),
            *(self.of_function(each, unit) for each in self._methods.get(name, ())),
        ]

    def of_function(self, definition: Definition, unit: Unit) -> Piece:
        if definition.start not in self._pieces:
            whole = definition.text_only
            names = frozenset(name for name, _ in fingerprint.names_in(whole, unit))
            names |= frozenset(definition.function.owners)
            piece = Piece(whole, unit.source_of(whole), False, names, definition)
            self._pieces[definition.start] = piece
        return self._pieces[definition.start]

    def of(self, declaration: Declaration, unit: Unit) -> Piece:
        if declaration not in self._pieces:
            self._pieces[declaration] = self._cut(declaration, unit)
        return self._pieces[declaration]

    def _cut(self, declaration: Declaration, unit: Unit) -> Piece:
        last = declaration.nodes[-1]
        is_system = unit.is_system(last)
        for each in () if is_system else definitions_in(declaration, unit):
            if each.function is last:
                return self.of_function(each, unit)
        methods = self._apart.get(declaration, [])
        starts = [declaration.start, *(each.body.end for each in methods)]
        ends = [*(each.body.start for each in methods), declaration.end]
        text = " ".join(unit.text[start:end] for start, end in zip(starts, ends, strict=True))
        names = frozenset(re.findall(r"[\w$]+", fingerprint.STRING.sub("", text)))
        if last.holds_members and not is_system:
            # To declare a method is not to call it.
            declared = [plain_name(node) for node in last.children if node.is_function]
            words = re.findall(r"[\w$]+", text)
            names -= {
                name
                for name in set(declared).difference(_IMPLICIT, [last.name])
                if words.count(name) == declared.count(name)
            }
        return Piece(declaration, text, is_system, names, None, methods)


_indexes: WeakKeyDictionary[Unit, _Index] = WeakKeyDictionary()


class Reach:
    """The standard C++ library is left out: it comes with the compiler, which is in every key."""

    def __init__(self, definition: Definition, unit: Unit) -> None:
        if unit not in _indexes:
            _indexes[unit] = _Index(unit)
        self._unit, self._index = unit, _indexes[unit]
        self.root = self._index.of_function(definition, unit)
        self.named = self._closure([self.root])  # the root comes first

    def pieces_named(self, name: str) -> list[Piece]:
        return self._index.named(name, self._unit)

    def digest(self, names: Iterable[str] = ()) -> str:
        """With what `names` reach, and every free operator, since one may be used unnamed."""
        operators = [self._index.of(each, self._unit) for each in self._index.unnamed]
        operators += (piece for name in sorted(names) for piece in self.pieces_named(name))
        pieces = sorted(self._closure([self.root, *operators]), key=lambda p: p.declaration.start)
        for piece in pieces:
            piece.digest = piece.digest or fingerprint.hashed(self._words(piece))
        return fingerprint.hashed(piece.digest for piece in pieces)

    def _closure(self, roots: list[Piece]) -> list[Piece]:
        reached = dict.fromkeys(roots)
        pending, seen = list(roots), set[str]()
        while pending:
            names = pending.pop().names - seen
            seen |= names
            for piece in (piece for name in sorted(names) for piece in self.pieces_named(name)):
                if piece not in reached:
                    reached[piece] = None
                    pending.append(piece)
        return list(reached)

    def _words(self, piece: Piece) -> Iterator[str]:
        unit, declaration = self._unit, piece.declaration
        yield from declaration.nodes[-1].owners
        if piece.is_system:
            yield from fingerprint.plain_words(declaration, unit)
            return
        inner = [piece.definition] if piece.definition else definitions_in(declaration, unit)
        left_out = [range(each.body.start, each.body.end) for each in piece.methods]
        bodies = [each.body for each in inner if not any(each.body.start in r for r in left_out)]
        yield from fingerprint.words(declaration, unit, bodies, left_out)
