"""Reads how an executable is linked from the nested configure, which it leaves as it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from itercomp.cli.cmake.facts import CMakeFacts
from itercomp.cli.cmake.generated import NestedBuild
from itercomp.core.errors import CannotTune, Reason
from itercomp.measure.compiling import target_flags
from itercomp.request.link_words import link_inputs
from itercomp.request.program import LinkStep, Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compile_commands import absolute_path
from itercomp.toolchain.file_api import Described, FileApiReply, link_fragments
from itercomp.toolchain.language import language_of

Units = Sequence[tuple[CompileUnit, Path | None]]  # each with its object

_LANGUAGES = {"C": "c", "CXX": "c++", "Fortran": "fortran"}
_OBJECTS = (".o", ".obj")
_PRECOMPILED = (".gch", ".pch")


class ProgramReader:
    def __init__(self, facts: CMakeFacts, units: Units) -> None:
        self._facts, self._units = facts, units
        self.program = cache(self._program)

    def _program(self, target: str, config: str) -> Program:
        facts = self._facts
        if not facts.probe:
            text = "only the nested configure tells how a program is linked, and there was none"
            remedy = "use a Ninja or Makefile generator, and leave ITERCOMP_PROBE on"
            raise CannotTune(Reason("cannot-run", text, remedy=remedy))
        probe, source = Path(facts.probe), Path(facts.source)
        try:
            reply = FileApiReply(probe)
            targets = reply.targets(config)
            units = [pair for pair in self._units if pair[0].config == config]
            graph = _LinkGraph(reply, targets, units, source, probe)
        except (OSError, ValueError, KeyError) as error:
            text = f"the nested configure does not describe its targets: {error!r}"
            raise CannotTune(Reason("cannot-run", text, remedy="configure again")) from error
        if target not in targets:
            text = f"the nested configure has no target '{target}'"
            remedy = "add the target in every configure step, whatever the build folder holds"
            raise CannotTune(Reason("cannot-run", text, remedy=remedy))
        executable = graph.step(target)
        parts = [*dict.fromkeys([*(unit.target for unit in graph.used), *graph.steps])]
        nested = NestedBuild(facts.cmake, probe, config, facts.multi_config, reply.generator)
        generated = (path for name in parts for path in graph.generated(name))
        program = Program(target, config, tuple(graph.used), executable, source, Path(facts.build))
        program = replace(program, generated=tuple(dict.fromkeys(generated)))
        return replace(program, generate=cache(partial(nested.generate, program, parts, targets)))


class _LinkGraph:
    def __init__(
        self,
        reply: FileApiReply,
        targets: Mapping[str, Described],
        units: Units,
        source: Path,
        probe: Path,
    ) -> None:
        self._targets, self._source, self._probe = targets, source, probe
        self._compilers, self._is_ninja = reply.compilers(), "Ninja" in reply.generator
        self._objects = {p: unit for unit, p in units if p and p.suffix not in _PRECOMPILED}
        self._libraries = {
            absolute_path(target["artifacts"][0]["path"], probe): name
            for name, target in targets.items()
            if target["type"] in ("STATIC_LIBRARY", "SHARED_LIBRARY")
        }
        self._program_flags: list[str] = []
        self.steps: dict[str, LinkStep] = {}  # by target
        self.used: dict[CompileUnit, None] = {}

    def step(self, name: str) -> LinkStep:
        if name not in self.steps:
            self.steps[name] = self._step(name, self._targets[name])
        return self.steps[name]

    def generated(self, name: str) -> Iterator[Path]:
        for each in self._targets[name].get("sources", ()):
            path = absolute_path(each["path"], self._source)
            if each.get("isGenerated") and path not in self._objects and path.suffix != ".rule":
                yield path

    def _step(self, name: str, target: Described) -> LinkStep:
        directory = self._probe if self._is_ninja else self._probe / target["paths"]["build"]
        members = self._members(name)
        own = [each for each in members if isinstance(each, CompileUnit)]
        self.used |= dict.fromkeys(own)
        compiler, rule_flags = self._linker(target.get("link", {}).get("language", "C"), own)
        if target["type"] == "STATIC_LIBRARY":
            # CMake names no language for it, and the project may have no C compiler.
            c_units = (unit for unit in own if language_of(unit.command) in ("c", "c++"))
            compiler = next((unit.command.compiler for unit in c_units), compiler)
            return LinkStep("archive", self._output(name), tuple(members), compiler, directory)

        fragments = list(link_fragments(target))
        flags = [word for role, words in fragments if role == "flags" for word in words]
        libraries = [word for role, words in fragments if role != "flags" for word in words]
        if is_program := target["type"] == "EXECUTABLE":
            self._program_flags = flags
        # The file API leaves out the flags for link-time optimisation, and for a shared library
        # CMAKE_<LANG>_FLAGS. Those are what its sources and the program's link have in common.
        compiled_with = dict.fromkeys(flag for unit in own for flag in unit.command.flags)
        shared = () if is_program else self._program_flags
        implied = [
            flag
            for flag in compiled_with
            if flag.startswith("-flto") or (flag in shared and re.match(r"-[fmO]|-std|-pth", flag))
            if flag != "-mllvm"
        ]
        words = [*rule_flags, *(flag for flag in implied if flag not in flags), *flags]
        before, after = (link_inputs(part, directory, self._made) for part in (words, libraries))
        step = LinkStep(
            "shared", self._output(name), (*before, *members, *after), compiler, directory
        )
        return replace(step, kind="executable") if is_program else step

    def _members(self, name: str) -> list[str | CompileUnit]:
        """In the generator's order, which is that of C++'s static initialisers too."""
        own = [unit for unit in self._objects.values() if unit.target == name]
        listed = self._targets[name].get("sources", ())
        paths = (absolute_path(each["path"], self._source) for each in listed)
        others = [self._objects.get(p) or str(p) for p in paths if p.suffix in _OBJECTS]
        return [*others, *own] if self._is_ninja else [*own, *others]

    def _made(self, path: Path) -> CompileUnit | LinkStep | None:
        if unit := self._objects.get(path):
            self.used[unit] = None
            return unit
        bare = re.sub(r"(?<=\.so)\..+$|(\.\d+)+(?=\.dylib$)", "", path.name)
        name = self._libraries.get(path) or self._libraries.get(path.parent / bare)
        return self.step(name) if name else None

    def _linker(
        self, language: str, own: Sequence[CompileUnit]
    ) -> tuple[tuple[str, ...], list[str]]:
        """With the flags that CMake puts right after it, such as --sysroot."""
        commands = [unit.command for unit in (*own, *self._objects.values())]
        alike = (c for c in commands if language_of(c) == _LANGUAGES.get(language, "c"))
        command = next(alike, None)
        compiler = command.compiler if command else (self._compilers.get(language) or "cc",)
        flags = (command or commands[0]).flags if commands else ()
        return compiler, [flag for flag in target_flags(flags) if re.match("--.*=", flag)]

    def _output(self, name: str) -> str:
        file = self._targets[name]["nameOnDisk"]
        is_unique = sum(each.get("nameOnDisk") == file for each in self._targets.values()) == 1
        return str(file) if is_unique else f"{name}-{file}"
