"""What the programs of a search were linked with, and which files they opened.

The linker and the programs write these logs into the work folder. The cache key is made from them.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.measure.symbol_tables import SymbolTable, symbol_table

OPENED = "opened.log"  # see harness/opened.c
_LINKED = "linked.log"
_SYSTEM_FOLDERS = ("/proc/", "/sys/", "/dev/")
_RUNTIME_LIBRARY = re.compile(
    r"(ld(-linux|-musl|64)[\w-]*|ld|lib(c|m|mvec|dl|rt|pthread|util|gcc|gcc_s|stdc\+\+|c\+\+"
    r"|c\+\+abi|unwind|atomic|gomp|omp|gfortran|quadmath))\.(a|so(\.\d+)*)"
)
# Many objects have these, if only for <iostream>, and none changes a result.
_BOILERPLATE = re.compile(
    r"DW\.ref\.|__x86\.get_pc|__clang_call_terminate|_ZStL\d+(__ioinit|piecewise_construct)"
    r"|_GLOBAL_|_Z\d+__static_initialization|__cxx_global"
)


def is_runtime_library(path: Path) -> bool:
    """These come with the compiler or the system, and keep their meaning."""
    return bool(_RUNTIME_LIBRARY.fullmatch(path.name))


def note_rest(folder: Path, sources: Mapping[Path, Path]) -> None:
    """`sources` has the rest of the target by its objects, in the order of the link."""
    _append(folder, {"rest": {str(output): str(source) for output, source in sources.items()}})


def note_program(folder: Path, program: Path, own_objects: Iterable[Path]) -> None:
    _append(folder, {"program": str(program), "own": [str(path) for path in own_objects]})


def _append(folder: Path, entry: Mapping[str, object]) -> None:
    with (folder / _LINKED).open("a") as log:
        log.write(json.dumps(entry) + "\n")


@dataclass
class LinkLog:
    """Each `read` adds what has happened in `folder` since the last."""

    folder: Path
    opened: set[tuple[str, str]] = field(default_factory=set)  # a folder if relative, and a path
    sources: set[Path] = field(default_factory=set)  # of which something is in a program
    links_target: bool = False
    weak: set[str] = field(default_factory=set)  # symbols that another source could override
    _tables: dict[str, SymbolTable | None] = field(default_factory=dict)
    _offsets: dict[Path, int] = field(default_factory=dict)

    def read(self) -> None:
        for log in self.folder.rglob(OPENED):
            self._read_opened(log)
        for log in self.folder.rglob(_LINKED):
            self._read_linked(log)

    def _read_opened(self, log: Path) -> None:
        with log.open("rb") as stream:
            stream.seek(self._offsets.get(log, 0))
            words = os.fsdecode(stream.read()).split("\0")
            self._offsets[log] = stream.tell()
        for base, name in set(zip(words[::2], words[1::2], strict=False)):
            path = Path(base, name)
            is_ours = path.resolve().is_relative_to(self.folder.resolve())
            if not (is_ours or str(path).startswith(_SYSTEM_FOLDERS) or is_runtime_library(path)):
                self.opened.add((base, name))

    def _read_linked(self, log: Path) -> None:
        rest: dict[str, str] = {}
        for entry in map(json.loads, log.read_text().splitlines()):
            if "rest" in entry:
                rest, self.links_target = entry["rest"], True
            elif entry["program"] not in self._tables and Path(entry["program"]).exists():
                self._tables[entry["program"]] = None
                linked = symbol_table(Path(entry["program"]))
                used = self._used(linked, entry["own"], rest)
                self.sources.update(Path(rest[output]) for output in used)
                # The harness's own weak symbols are no affair of the project's.
                for table in map(self._table, (f"{entry['program']}.o", *used)):
                    self.weak |= table.unsettled(linked) if table and linked else set()

    def _used(
        self, linked: SymbolTable | None, own: Iterable[str], rest: Iterable[str]
    ) -> set[str]:
        """The linker has dropped all that is not reached. Of two definitions, it took the first."""
        tables = {output: table for output in rest if (table := self._table(output))}
        if linked is None:
            return set(rest)
        everything = linked.strong | linked.weak | linked.local
        wanted = {name for name in everything if not _BOILERPLATE.match(name)}
        ours = [table for output in own if (table := self._table(output))]
        wanted = wanted.difference(*(table.strong for table in ours))
        used = set(rest) - set(tables)
        for output, table in tables.items():
            if wanted & table.strong or (table.has_initialisers and wanted & table.local):
                used.add(output)
                ours.append(table)
                wanted -= table.strong
        wanted = wanted.difference(*(table.weak for table in ours))
        for output, table in tables.items():
            if wanted & table.weak:
                used.add(output)
                wanted -= table.weak
        return used

    def _table(self, output: str) -> SymbolTable | None:
        if output not in self._tables:
            self._tables[output] = symbol_table(Path(output))
        return self._tables[output]
