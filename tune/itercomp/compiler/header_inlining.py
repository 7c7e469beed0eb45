"""Writes headers into the text of a source, so that their functions can be rewritten as its own.

    #include "fft.h"      ->      #line 1 "/project/fft.h"
                                  ...the header...
                                  #line 4 "/project/main.c"

The user's preprocessor says which file each `#include` opens, and its output is the proof.
"""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.compiler.codegen.line_numbers import resumption
from itercomp.compiler.frontend.marks import BYTE_ORDER_MARK, directives
from itercomp.compiler.frontend.preprocessor import file_of_marker, run_preprocessor
from itercomp.core.c_text import line_directive
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.toolchain.options import options

_MOST_ROUNDS = 40
_PROBE = "#pragma itercomp_include"
_EVENT = re.compile(rf'^(?:{_PROBE} (\d+)|# \d+ "(.*)"([ \d]*)|(.*\S.*))$', re.MULTILINE)
_STEADY = ("-D__FILE__=0", "-D__TIME__=0", "-D__DATE__=0", "-D__TIMESTAMP__=0")
# clang spares a header these, and not the main file, whatever `#line` says.
_UNUSED = ("function", "const-variable", "variable", "macros", "template", "member-function")


@dataclass(eq=False)
class _Include:
    """A directive. Unless it is dropped or has `inlined`, it stays."""

    number: int
    place: range
    anchored: str  # the same for any folder, where it would find another file from the source's
    inlined: "_File | None" = None
    is_dropped: bool = False


@dataclass(eq=False)
class _File:
    path: Path  # as `__FILE__` has it
    text: str
    includes: list[_Include] = field(default_factory=list)
    once: list[range] = field(default_factory=list)  # its `#pragma once`
    conditionals: list[list[int]] = field(default_factory=list)  # the ends of each one's directives


@dataclass
class _Opened:
    """What a directive did. `files` starts with its own, and has those with any content."""

    path: Path | None = None
    files: set[str] = field(default_factory=set)


def inline_headers(command: CompileCommand, dialect: Dialect, headers: Collection[Path]) -> bytes:
    """The source with `headers` written into it, and the headers on the way to them."""
    tree = _Tree(command, {os.path.realpath(header) for header in headers})
    for _ in range(_MOST_ROUNDS):
        if not tree.grow():
            break
    for header in headers:
        if os.path.realpath(header) not in tree.inlined:
            if any(flag.startswith(("-include", "--include")) for flag in command.flags):
                cause = "it comes in through a precompiled header or -include"
                raise _refusal(command, header, cause, "take it out of target_precompile_headers")
            raise _refusal(command, header, "no '#include' of the file leads to it")
    text = tree.text(tree.root, probes=False).encode("latin-1")
    try:
        is_same = _words(command, text) == _words(command, tree.root.text.encode("latin-1"))
    except CannotTune:
        is_same = False
    if not is_same:
        raise _refusal(command, next(iter(headers)), "it would mean something else there")
    warnings = ("unknown-warning-option", *(f"unused-{name}" for name in _UNUSED))
    quiet = "".join(f'#pragma clang diagnostic ignored "-W{name}"\n' for name in warnings)
    return quiet.encode() * (dialect.family == "clang") + text


class _Tree:
    """The source, with the headers that are inlined so far."""

    def __init__(self, command: CompileCommand, wanted: set[str]) -> None:
        self._command, self._wanted = command, wanted
        self._includes: list[_Include] = []
        self._once: set[str] = set()
        self.inlined: set[str] = set()
        self.root = self._read(command.source)

    def grow(self) -> bool:
        """Inlines one more level. False if nothing is left to do."""
        probed = self.text(self.root, probes=True).encode("latin-1")
        has_grown = False
        for number, opened in self._events(run_preprocessor(self._command, probed)):
            include = self._includes[number]
            real = os.path.realpath(opened.path) if opened.path else ""
            is_moved = bool(include.anchored)
            if real in self._once or (is_moved and not opened.files):
                include.is_dropped = has_grown = True
            elif opened.path and (is_moved or opened.files & (self._wanted | self._once)):
                include.inlined, has_grown = self._read(opened.path), True
                self.inlined.add(real)
                self._once.update([real] if include.inlined.once else [])
        return has_grown

    def text(self, file: _File, probes: bool) -> str:
        def resume(offset: int) -> str:
            before = file.text[:offset].encode("latin-1")
            return "\n" + resumption(before, file.path).decode("latin-1")

        edits = [(place, resume(place.stop)) for place in file.once if file is not self.root]
        for each in file.includes:
            written = file.text[each.place.start : each.place.stop]
            if each.inlined:
                written = self.text(each.inlined, probes) + "\n"
            elif each.is_dropped:
                written = ""
            elif probes:
                written = f"{_PROBE} {each.number}\n{each.anchored or written}"
            else:
                continue
            edits.append((each.place, written + resume(each.place.stop)))
        # A `#line` in an arm that is not taken does nothing, and those who count lines know that.
        starts = [place.start for place, _ in edits]
        around = (ends for ends in file.conditionals if any(ends[0] < s < ends[-1] for s in starts))
        edits += [(range(end, end), resume(end)) for ends in around for end in ends[1:]]
        parts, done = [line_directive(1, file.path).decode("latin-1")], 0
        for place, written in sorted(edits, key=lambda edit: edit[0].start):
            parts += [file.text[done : place.start], written]
            done = place.stop
        return "".join(parts) + file.text[done:]

    def _anchored(self, word: str, owner: Path) -> str:
        """A header looks beside itself first, and its inlined text beside the source."""
        if not word.startswith('"'):
            return ""
        name, command = os.fsdecode(word[1:-1].encode("latin-1")), self._command
        given = list(options(command.flags))
        folders = [
            command.directory / (option.value or "")
            for kind in ("-iquote", "-I")
            for option in given
            if option.name == kind
        ]

        def found(first: Path) -> Path | None:
            places = (folder / name for folder in (first, *folders))
            return next(filter(os.path.isfile, places), None)

        meant = found(owner.parent)
        if meant == found(command.source.parent):
            return ""
        spelt = b'"%s"' % bytes(meant) if meant else b"<%s>" % os.fsencode(name)
        return f"#include {spelt.decode('latin-1')}"

    def _events(self, output: str) -> Iterator[tuple[int, _Opened]]:
        """Each directive that is active, in order."""
        found: list[tuple[int, _Opened]] = []
        stack: list[str] = []
        for event in _EVENT.finditer(output):
            flags = (event[3] or "").split()
            if event[1]:
                found.append((int(event[1]), _Opened()))
            elif "1" in flags:
                path = Path(file_of_marker(event[2], self._command.source.parent))
                if found and not stack:
                    found[-1][1].path = path
                stack.append(os.path.realpath(path))
            elif "2" in flags:
                stack = stack[:-1]
            elif event[4] and found:
                found[-1][1].files.update(stack)
        return iter(found)

    def _read(self, path: Path) -> _File:
        try:
            text = path.read_bytes().decode("latin-1").removeprefix(BYTE_ORDER_MARK)
        except OSError as error:
            raise _refusal(self._command, path, f"it cannot be read: {error.strerror}") from None
        file, unclosed = _File(path, text), list[list[int]]()
        for place, words in directives(text):
            if words[:1] == ["include"] and words[1:]:
                include = _Include(len(self._includes), place, self._anchored(words[1], path))
                file.includes.append(include)
                self._includes.append(include)
            elif words == ["pragma", "once"]:
                file.once.append(place)
            elif words and words[0].startswith("if"):
                unclosed.append([place.stop])
            elif words and words[0].startswith(("el", "endif")) and unclosed:
                unclosed[-1].append(place.stop)
                file.conditionals += [unclosed.pop()] if words[0] == "endif" else []
        return file


def _words(command: CompileCommand, text: bytes) -> list[str]:
    return run_preprocessor(command, text, ("-P", *_STEADY)).split()


def _refusal(command: CompileCommand, header: Path, cause: str, remedy: str = "") -> CannotTune:
    text = f"{header.name} cannot be written into a copy of {command.source.name}: {cause}"
    remedy = remedy or f"move the function's definition to {command.source.name}"
    return CannotTune(Reason("defined-in-header", text, remedy=remedy))
