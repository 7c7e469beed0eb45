"""Makes a `Program` of a link command, from the records of the files that it names."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from itercomp.cli.cc import environment
from itercomp.cli.cc.arguments import CompilerCall, InputFile
from itercomp.cli.cc.records import MadeBy, recall
from itercomp.core.files import text_digest, write_if_changed
from itercomp.request.link_words import link_inputs
from itercomp.request.program import LinkStep, Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain import archives
from itercomp.toolchain.compile_commands import absolute_path, from_flags

T = TypeVar("T")

_SHARED = re.compile(r".*\.(so(\.[^/]+)?|dylib)")
_ORIGIN = re.compile(r"\$ORIGIN\b|\$\{ORIGIN\}|@(loader|executable)_path")


@dataclass(frozen=True, slots=True)
class Compiled:
    """An object file, an archive's member, or a source that is compiled as it is linked."""

    unit: CompileUnit
    record: MadeBy
    source: InputFile
    digest: str | None  # of the object; None where there is none


@dataclass(frozen=True, slots=True)
class Archived:
    name: str
    members: Sequence[tuple[str, Path, Compiled | None]]  # the name, our copy, and how it was made


@dataclass(frozen=True, slots=True)
class Linked:
    record: MadeBy
    parts: dict[Path, "Compiled | Archived | Linked"] = field(default_factory=dict)  # by file


Part = Compiled | Archived | Linked


def linked_files(call: CompilerCall) -> list[Path]:
    """But for shared libraries, whose content does not go into the output."""
    asked: list[Path] = []
    link_inputs(call.link_words(), call.directory, asked.append)
    return [path for path in asked if path.is_file() and not _SHARED.fullmatch(path.name)]


class LinkReader:
    """What has no record, or has changed since, is linked as it is."""

    def __init__(self, build: Path) -> None:
        self._build, self._top = build, environment.top_folder()
        self._steps: dict[str, tuple[Part, LinkStep]] = {}  # by the digest of a library
        self._units: dict[Path, CompileUnit] = {}  # by their copies
        self.unknown: list[str] = []  # the project's objects that cannot be compiled again

    def read(self, record: MadeBy) -> tuple[Program, Linked]:
        name = Path(record.output).name
        linked, step = self._link(record, name)
        units = tuple(self._units.values())
        folders = [self._top, *(unit.source.parent for unit in units)]
        common = Path(os.path.commonpath(folders))
        # In a build folder beside the sources, these are the project too.
        source = common if len(common.parts) > 2 else self._top
        return Program(name, "", units, step, source, self._build), linked

    def _link(self, record: MadeBy, name: str) -> tuple[Linked, LinkStep]:
        call, linked = record.call, Linked(record)
        sources = {absolute_path(each.name, call.directory): each for each in call.sources}

        def made(path: Path) -> CompileUnit | LinkStep | None:
            found: tuple[Part, CompileUnit | LinkStep] | None
            if path in sources:
                found = self._compiled(record, sources[path], name, None)
            else:
                found = self._file(path, name) if path.is_file() else None
            if found:
                linked.parts[path] = found[0]
            return found[1] if found else None

        words = [_ORIGIN.sub(lambda _: str(call.output.parent), w) for w in call.link_words()]
        inputs = link_inputs(words, call.directory, made)
        # Our build of it lies elsewhere, and must still find the libraries that we do not build.
        folders = (word[2:] for word in inputs if isinstance(word, str) and word.startswith("-L"))
        places = dict.fromkeys(absolute_path(folder, call.directory) for folder in folders)
        paths = () if {"-static", "-static-pie"} & {*words} else places
        inputs += tuple(w for path in paths for w in ("-Xlinker", "-rpath", "-Xlinker", str(path)))
        compiler = from_flags(call.compiler, (), Path(), call.directory).compiler
        inputs = without_languages(inputs, lambda each: isinstance(each, CompileUnit))
        step = LinkStep("executable", name, inputs, compiler, call.directory)
        return linked, replace(step, kind="shared") if call.action == "shared" else step

    def _file(self, path: Path, target: str) -> tuple[Part, CompileUnit | LinkStep] | None:
        content = path.read_bytes()
        if (digest := text_digest(content)) in self._steps:
            return self._steps[digest]
        name = path.name
        if any(step.output == name for _, step in self._steps.values()):
            name = f"{digest[:8]}-{name}"
        if (members := archives.members(path)) is not None:
            library = self._archive(path, name, members)
        elif _SHARED.fullmatch(path.name):
            library = self._shared(path, name, content)
        else:
            return self._object(content, path, target)
        if library:
            self._steps[digest] = library
        return library

    def _object(
        self, content: bytes, path: Path, target: str
    ) -> tuple[Compiled, CompileUnit] | None:
        record = recall(content, path)
        if not record or not record.source or not self._still_holds(record):
            if path.suffix in (".o", ".lo", ".obj") and path.is_relative_to(self._top):
                self.unknown.append(path.name)
            return None
        source = next(each for each in record.call.sources if each.name == record.source)
        return self._compiled(record, source, target, text_digest(content))

    def _compiled(
        self, record: MadeBy, source: InputFile, target: str, digest: str | None
    ) -> tuple[Compiled, CompileUnit] | None:
        call = record.call
        if call.language(source) not in ("c", "c++"):
            return None
        flags = call.compile_flags(source)
        command = from_flags(call.compiler, flags, Path(source.name), call.directory)
        place = text_digest(ascii((command, target)).encode())[:12]
        copy = self._build / "itercomp" / "src" / place / command.source.name
        unit = self._units.setdefault(copy, CompileUnit(command, command.source, copy, target))
        return Compiled(unit, record, source, digest), unit

    def _archive(
        self, path: Path, name: str, members: Sequence[tuple[str, bytes]]
    ) -> tuple[Part, LinkStep] | None:
        found = [self._object(content, path.with_name(own), name) for own, content in members]
        if not (known := [each[1] for each in found if each]):
            return None
        listed, inputs = [], list[str | CompileUnit]()
        for (own, content), each in zip(members, found, strict=True):
            copy = self._build / "itercomp" / ".cc" / "members" / text_digest(content)[:16] / own
            write_if_changed(copy, content)
            listed.append((own, copy, each[0] if each else None))
            inputs.append(each[1] if each else str(copy))
        step = LinkStep("archive", name, tuple(inputs), known[0].command.compiler, path.parent)
        return Archived(path.name, listed), step

    def _shared(self, path: Path, name: str, content: bytes) -> tuple[Part, LinkStep] | None:
        """It will be replaced, so an installed copy does not count."""
        record = recall(content, path.resolve())
        if not record or not self._still_holds(record):
            return None
        is_ours = path.samefile(record.output) if Path(record.output).exists() else False
        is_ours = is_ours or path.resolve().is_relative_to(self._top.resolve())
        return self._link(record, name) if is_ours else None

    def _still_holds(self, record: MadeBy) -> bool:
        return record.has_same_inputs() and record.header_paths == environment.header_paths()


def without_languages(
    inputs: Sequence[str | T], is_object: Callable[[str | T], bool]
) -> tuple[str | T, ...]:
    """Where an object takes a source's place, the -x before it must not apply."""
    return tuple(
        "none" if before == "-x" and is_object(after) else each
        for before, each, after in zip(("", *inputs), inputs, (*inputs[1:], ""), strict=False)
    )
