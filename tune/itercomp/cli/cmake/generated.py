"""Has the nested build generate a program's sources and headers, without building the program."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from itercomp.cli.makefile.rules import prerequisites
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand
from itercomp.request.program import Program
from itercomp.toolchain.children import ask, run
from itercomp.toolchain.file_api import Described, cache_entry
from itercomp.toolchain.language import language_of

_LINES_SHOWN = 20


@dataclass(frozen=True, slots=True)
class NestedBuild:
    cmake: str
    folder: Path
    config: str
    multi_config: bool
    generator: str

    def generate(
        self, program: Program, parts: Sequence[str], targets: Mapping[str, Described]
    ) -> None:
        """`parts` are the targets that the program is linked from."""
        name = program.name
        by_id = {target["id"]: other for other, target in targets.items()}
        needed = (each["id"] for part in parts for each in targets[part].get("dependencies", ()))
        tools = [*dict.fromkeys(by_id[each] for each in needed if each in by_id)]
        tools = [tool for tool in tools if tool not in parts]
        # A custom target may do anything, so it runs only if something is missing without it.
        if all(map(self._is_at_hand, program.generated)) and not (tools and self._lacks(program)):
            return
        artifacts = (each for target in targets.values() for each in target.get("artifacts", ()))
        escapes = any(Path(each["path"]).is_absolute() for each in artifacts)
        with self._confined(name, escapes and bool(tools)):
            if tools:
                self._build(name, tools)
            for part in parts:
                self._make_sources(name, part, targets[part])

    def _is_at_hand(self, path: Path) -> bool:
        """Elsewhere it may be out of date. This folder was empty when the configure step began."""
        return path.is_relative_to(self.folder) and path.exists()

    def _lacks(self, program: Program) -> bool:
        words = (each for step in program.steps() for each in step.inputs if isinstance(each, str))
        named = (re.fullmatch(r"(?:-L|-T|--?[\w-]+=)?(/[^:]+)", word) for word in words)
        files = [Path(found[1]) for found in named if found]
        if not all(path.exists() for path in files):
            return True
        return any(self._lacks_header(unit.command, program) for unit in program.units)

    def _lacks_header(self, command: CompileCommand, program: Program) -> bool:
        if language_of(command) not in ("c", "c++"):
            return False
        question = (*command.compiler, *command.flags, "-w", "-M", "-MG", str(command.source))
        done = ask(question, command.directory)
        read = prerequisites(os.fsdecode(done.stdout))
        # A kernel's header is ours to write, and one that the last build generated may be stale.
        paths = [command.directory / path for path in read if path.parent.name != "itercomp"]
        is_apart = not program.source.is_relative_to(program.build)
        built = (path for path in paths if is_apart and path.is_relative_to(program.build))
        is_complete = all(path.exists() for path in paths) and all(map(self._is_at_hand, built))
        return bool(done.returncode) or not is_complete

    def _make_sources(self, name: str, part: str, target: Described) -> None:
        """Through the step that each generator runs before it compiles a target's sources."""
        if not any(source.get("isGenerated") for source in target.get("sources", ())):
            return
        if "Ninja" in self.generator:
            suffix = f"_(?i:{re.escape(self.config)})" if self.multi_config else ""
            step = rf"cmake_object_order_depends_target_{re.escape(part)}{suffix}(?:_private)?"
            rules = "".join(path.read_text("latin-1") for path in self._ninja_files())
            self._build(name, re.findall(rf"^build ({step}):", rules, re.MULTILINE) or [part])
        else:
            own = Path(target["paths"]["build"], "CMakeFiles", f"{part}.dir")
            make = cache_entry(self.folder, "CMAKE_MAKE_PROGRAM")
            _run(name, [make, "-C", self.folder, "-f", own / "build.make", own / "depend"])

    def _ninja_files(self) -> list[Path]:
        return [self.folder / "build.ninja", *self.folder.glob("CMakeFiles/*.ninja")]

    def _build(self, name: str, targets: Sequence[str]) -> None:
        config = ("--config", self.config) if self.multi_config else ()
        _run(name, [self.cmake, "--build", self.folder, *config, "--target", *targets])

    @contextmanager
    def _confined(self, name: str, is_needed: bool) -> Iterator[None]:
        """Only for a while, since a compile command may name an output folder."""
        if is_needed:
            _run(name, [self.cmake, "-D_ITERCOMP_CONFINED=ON", self.folder])
        yield
        if is_needed:
            # CMake would delete what was generated by a command that has changed since.
            (self.folder / "CMakeFiles" / "CMakeRuleHashes.txt").unlink(missing_ok=True)
            _run(name, [self.cmake, "-U_ITERCOMP_CONFINED", self.folder])


def _run(name: str, command: Sequence[str | Path]) -> None:
    if (done := run(command)).returncode:
        printed = "\n".join((done.stdout + done.stderr).rstrip().splitlines()[-_LINES_SHOWN:])
        text = f"what '{name}' is built from could not be generated:\n{printed}"
        raise CannotTune(Reason("cannot-run", text, remedy="correct that, and configure again"))
