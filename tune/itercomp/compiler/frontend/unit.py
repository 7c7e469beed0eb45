"""A parsed source file, cut into its file-scope declarations."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from itercomp.compiler.frontend import c23, imitation
from itercomp.compiler.frontend.cplusplus import flattened
from itercomp.compiler.frontend.positions import Positions
from itercomp.compiler.frontend.preprocessor import preprocess
from itercomp.compiler.frontend.syntax import Node, parse
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.toolchain.language import language_of

TAGS = ("struct", "union", "enum")
_REMEMBERED_UNITS = 128  # every kernel's file is parsed to find it, before any is read


@dataclass(eq=False, slots=True)
class Declaration:
    """All the text up to a file-scope `;` or the end of a function, and what it declares."""

    start: int
    end: int
    nodes: list[Node]
    errors: list[tuple[int, str]] = field(default_factory=list)

    @property
    def body(self) -> Node | None:
        last = self.nodes[-1]
        if last.kind != "function" or not last.is_definition:
            return None
        return next((child for child in last.children if child.kind == "block"), None)


class Unit:
    def __init__(self, command: CompileCommand, dialect: Dialect, source: bytes) -> None:
        self.command = command
        self.dialect = dialect
        self.is_cplusplus = "__cplusplus" in dialect.macros
        self.file = preprocess(command, source)
        self.text = self.file.text
        self.positions = Positions(self.file, command.source)
        respelt = c23.respell(self.text, dialect, lambda at: self.positions.origin(at).system)
        self._stood_in_for = respelt.types
        checked = respelt.text + "\n;" + imitation.size_checks(dialect)
        flags = (*command.compiler[1:], *command.flags)
        parsed = parse(checked, list(imitation.arguments(flags, dialect, self.text)))
        if parsed is None or _fails_size_checks(parsed[1], len(self.text)):
            text = f"our C parser does not know the types of the target {dialect.triple}"
            raise CannotTune(Reason("unknown-target", text))
        nodes, self.errors = parsed[0], [*parsed[1], *respelt.errors]
        self.declarations = self._cut([n for n in flattened(nodes) if n.start < len(self.text)])
        starts = [declaration.start for declaration in self.declarations]
        for error in self.errors:
            index = bisect_right(starts, error[0]) - 1
            if index >= 0 and error[0] < self.declarations[index].end:
                self.declarations[index].errors.append(error)
        self._named: dict[str, list[tuple[Node, Declaration]]] = defaultdict(list)
        for declaration in self.declarations:
            for node in _declared(declaration.nodes):
                self._named[node.name].append((node, declaration))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for name in self._named if name.isidentifier()) | self._stood_in_for

    def named(self, name: str) -> list[tuple[Node, Declaration]]:
        """Each file-scope declaration of `name`, in order."""
        return self._named.get(name, [])

    def is_system(self, node: Node) -> bool:
        return self.positions.origin(node.name_offset).system

    def source_of(self, node: Node | Declaration) -> str:
        return self.text[node.start : node.end]

    def _cut(self, nodes: list[Node]) -> list[Declaration]:
        """The tree leaves attributes and text with errors out of a node; we leave nothing out."""
        declarations: list[Declaration] = []
        for node in nodes:
            end = node.end
            is_template_or_method = node.kind == "other" and self.text[end - 1 : end] == "}"
            if not (node.kind == "function" and node.is_definition) and not (
                self.is_cplusplus and is_template_or_method
            ):
                end = self.text.find(";", max(node.start, end - 1)) + 1 or len(self.text)
            previous_end = declarations[-1].end if declarations else 0
            if node.start < previous_end:
                # The return type of `struct s *f(void) {...}` does not reach to the next `;`.
                is_body = node.kind == "function" and node.is_definition
                declarations[-1].end = end if is_body else max(end, previous_end)
                declarations[-1].nodes.append(node)
            else:
                # Text that could not be read at all may lie before the node.
                stops = ";{}" if self.is_cplusplus else ";"
                start = (
                    max(self.text.rfind(stop, previous_end, node.start) for stop in stops) + 1
                    or previous_end
                )
                declarations.append(Declaration(self._first_token(start), end, [node]))
        return declarations

    def _first_token(self, offset: int) -> int:
        offset = self.positions.next_start(offset)
        while self.text.startswith("#", offset):
            offset = self.positions.next_start(self.text.index("\n", offset))
        return offset


def _fails_size_checks(errors: list[tuple[int, str]], start: int) -> bool:
    return any(offset >= start and "static assertion failed" in text for offset, text in errors)


def _declared(nodes: list[Node] | tuple[Node, ...]) -> Iterator[Node]:
    for node in nodes:
        if node.kind in (*TAGS, "enumerator", "function", "variable", "typedef"):
            yield node
        if node.kind in TAGS:
            yield from _declared(node.children)


_units: dict[tuple[CompileCommand, bytes], Unit] = {}


def load(command: CompileCommand, dialect: Dialect) -> Unit:
    """Parses again only if the file or one of its headers has changed."""
    source = _content(command.source)
    if source is None:
        raise UserError(f"cannot read {command.source}", "check the path of the source file")
    if language_of(command) not in ("c", "c++") and command.source.suffix not in (".i", ".h"):
        raise CannotTune(Reason("not-c", f"{command.source.name} is not compiled as C or C++"))
    unit = _units.pop((command, source), None)
    if unit is None or unit.dialect != dialect or unit.file.snapshot.changed():
        unit = Unit(command, dialect, source)
    _units[command, source] = unit
    if len(_units) > _REMEMBERED_UNITS:
        del _units[next(iter(_units))]
    return unit


def forget_oldest_unit() -> bool:
    """False if none is remembered."""
    return bool(_units) and bool(_units.pop(next(iter(_units))))


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
