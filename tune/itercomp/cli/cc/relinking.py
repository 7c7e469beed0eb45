"""Links a program again with its own commands, and with tuned objects in place of some of its own.

The project's objects and archives stay as they are, so no other program gets code that was tuned
for this one, and no edit can leave any behind. A shared library is loaded by its path, and so is
replaced.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.cli.cc.program import Archived, Compiled, Linked, Part, without_languages
from itercomp.cli.cc.records import remember
from itercomp.cli.makefile.rules import prerequisites
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import file_digest
from itercomp.measure.compiling import first_error
from itercomp.measure.linking import LONGEST_BUILD
from itercomp.output.instructions import Swap
from itercomp.profile.build_flags import archiver
from itercomp.request.link_words import link_inputs
from itercomp.toolchain.accepted import accepted
from itercomp.toolchain.children import ask
from itercomp.toolchain.relocation import relocation


class Relinker:
    def __init__(self, swaps: Sequence[Swap], folder: Path) -> None:
        self._swaps: Mapping[Path, Swap] = {swap.copy: swap for swap in swaps}
        self._folder = folder
        self._made: dict[int, Path | None] = {}  # by the identity of a part
        self._libraries: list[tuple[Linked, Path, Path]] = []  # with its file, and the new one

    def relink(self, program: Linked) -> None:
        """Nothing is replaced until all is built. Raises CannotTune."""
        executable = self._substitute(program)
        for library, path, new in self._libraries:
            made = Path(library.record.output)
            places = {path.resolve()}
            places |= {made.resolve()} if file_digest(made) == file_digest(path) else set()
            for place in places:
                _replace(place, new)
            is_tuned = any(each.unit.copy in self._swaps for each in _own_objects(library))
            remember(replace(library.record, output=str(min(places)), is_tuned=is_tuned))
        if executable:
            _replace(Path(program.record.output), executable)

    def _substitute(self, part: Part) -> Path | None:
        """The file to use in its place, if it is to change."""
        if id(part) not in self._made:
            if isinstance(part, Compiled):
                self._made[id(part)] = self._compile(part)
            elif isinstance(part, Archived):
                self._made[id(part)] = self._archive(part)
            else:
                self._made[id(part)] = self._link(part)
        return self._made[id(part)]

    def _compile(self, part: Compiled) -> Path | None:
        if not (swap := self._swaps.get(part.unit.copy)):
            return None
        call, output = part.record.call, self._new(f"{part.unit.source.stem}.o")
        compiler, flags = call.compiler, call.compile_flags(part.source)
        self._require_up_to_date(part, (*compiler, *flags), output)
        # __FILE__ stays as the Makefile spells it.
        spelling = (f"-fmacro-prefix-map={part.unit.source}={part.source.name}",)
        is_known = (
            swap.rewritten and "=" not in part.source.name and accepted(compiler, (spelling,))
        )
        words = (*compiler, *(spelling if is_known else ()), *flags, *swap.flags)
        source = part.source.name
        if swap.rewritten:
            way = relocation(part.unit.command, output.parent)
            words, source = (*words, *way.flags), str(output.with_name(swap.copy.name))
            Path(source).write_bytes(way.text(swap.copy.read_bytes()))
        _run((*words, "-c", source, "-o", str(output)), call.directory)
        return output

    def _require_up_to_date(self, part: Compiled, words: Sequence[str], scratch: Path) -> None:
        """A Makefile may not know its headers. Objects must not then disagree about a struct."""
        if part.record.call.action == "executable":  # it was compiled just now
            return
        directory = Path(part.record.directory)
        rule = _run((*words, "-w", "-M", part.source.name), directory)
        read = (directory / path for path in prerequisites(rule))
        newer = [p for p in read if not p.exists() or p.stat().st_mtime_ns >= part.record.began]
        if newer and part.digest:
            _run((*words, "-c", part.source.name, "-o", str(scratch)), directory)
        if newer and (not part.digest or file_digest(scratch) != part.digest):
            text = f"{Path(part.record.output).name} was compiled before {newer[0].name} changed"
            raise CannotTune(Reason("edited", text, remedy="run `make clean`, and make again"))

    def _archive(self, part: Archived) -> Path | None:
        new = [self._substitute(made) if made else None for _, _, made in part.members]
        if not any(new):
            return None
        commands = [made.unit.command for _, _, made in part.members if made]
        uses_lto = any(flag.startswith("-flto") for each in commands for flag in each.flags)
        files = [str(tuned or old) for tuned, (_, old, _) in zip(new, part.members, strict=True)]
        output = self._new(part.name)
        _run((*archiver(commands[0].compiler, uses_lto), "qcs", str(output), *files), self._folder)
        return output

    def _link(self, part: Linked) -> Path | None:
        substitutes = {}
        for path, each in part.parts.items():
            if (new := self._substitute(each)) and isinstance(each, Linked):
                self._libraries.append((each, path, new))
            elif new:
                substitutes[path] = str(new)
        if not substitutes and not part.record.is_tuned:
            return None
        call, output = part.record.call, self._new(Path(part.record.output).name)
        words = link_inputs(call.link_words(), call.directory, substitutes.get)
        plain = without_languages(words, lambda word: word in substitutes.values())
        _run((*call.compiler, *plain, "-o", str(output)), call.directory)
        return output

    def _new(self, name: str) -> Path:
        folder = self._folder / str(len([*self._folder.iterdir()]))
        folder.mkdir()
        return folder / name


def _own_objects(linked: Linked) -> Iterator[Compiled]:
    for part in linked.parts.values():
        if isinstance(part, Archived):
            yield from (made for _, _, made in part.members if made)
        elif isinstance(part, Compiled):
            yield part


def _run(words: Sequence[str], directory: Path) -> str:
    done = ask(words, directory, seconds=LONGEST_BUILD)
    if done.returncode:
        text = f"the tuned program does not build: {first_error(os.fsdecode(done.stderr))}"
        raise CannotTune(Reason("cannot-run", text))
    return os.fsdecode(done.stdout)


def _replace(path: Path, new: Path) -> None:
    """In one step, and with the old time, so that Make finds nothing else to do."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        shutil.copyfile(new, temporary)
        shutil.copystat(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
