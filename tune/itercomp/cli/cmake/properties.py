"""Works out compile commands from CMake target properties, for ITERCOMP_PROBE=OFF."""

import itertools
import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from itercomp.cli.cmake.expressions import Context, is_true
from itercomp.cli.cmake.facts import TargetFacts
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.language import language_of

_SHARED = ("SHARED_LIBRARY", "MODULE_LIBRARY")
_LANGUAGES: Mapping[str | None, str] = {"c": "C", "c++": "CXX", "fortran": "Fortran"}


def commands_from_properties(
    targets: Mapping[str, TargetFacts], configs: Sequence[str]
) -> Iterator[tuple[str, str, CompileCommand]]:
    """Each with its target and configuration."""
    for name, facts in targets.items():
        for language, config in itertools.product(_LANGUAGES.values(), configs):
            compiler = f"CMAKE_{language}_COMPILER"
            if not facts.variables.get(compiler) or name != facts.properties["NAME"]:
                continue
            context = Context(config, facts.variables[f"{compiler}_ID"], language)
            for command in _Target(name, facts, targets, context).commands():
                yield name, config, command


@dataclass(frozen=True, slots=True)
class _Target:
    name: str
    facts: TargetFacts
    others: Mapping[str, TargetFacts]
    context: Context

    def commands(self) -> Iterator[CompileCommand]:
        properties = self.facts.properties
        compiler = [self._variable("COMPILER"), *self._variable("COMPILER_ARG1").split()]
        definitions, folders = self._definitions(), self._folders()
        flags = [*self._language_flags(), *_options(self._inherited("COMPILE_OPTIONS"))]
        for entry in self._inherited("SOURCES"):
            source = Path(os.path.normpath(Path(properties["SOURCE_DIR"], entry)))
            own = self.facts.sources.get(str(source), {})
            language = _LANGUAGES.get(language_of(CompileCommand((), (), source, source.parent)))
            if language != self.context.language or is_true(own.get("HEADER_FILE_ONLY", "")):
                continue
            words = [
                *(f"-D{item}" for item in definitions + self._items(own, "COMPILE_DEFINITIONS")),
                *(f"-I{item}" for item in self._items(own, "INCLUDE_DIRECTORIES") + folders),
                *flags,
                *shlex.split(" ".join(self._items(own, "COMPILE_FLAGS"))),
                *self._items(own, "COMPILE_OPTIONS"),
            ]
            yield from_flags(compiler, words, source, Path(properties["BINARY_DIR"]))

    def _variable(self, name: str) -> str:
        return self.facts.variables.get(f"CMAKE_{self.context.language}_{name}", "")

    def _property(self, name: str) -> str:
        return self.facts.properties.get(f"{self.context.language}_{name}", "")

    def _items(self, properties: Mapping[str, str], name: str) -> list[str]:
        return self.context.items(properties.get(name, ""))

    def _inherited(self, name: str) -> list[str]:
        """The target's own items, then those that its libraries pass on."""
        items = self._items(self.facts.properties, name)
        pending = self._items(self.facts.properties, "LINK_LIBRARIES")
        seen = {self.name}
        while pending:
            library = pending.pop(0)
            if library in self.others and library not in seen:
                seen.add(library)
                properties = self.others[library].properties
                items += self._items(properties, f"INTERFACE_{name}")
                pending[:0] = self._items(properties, "INTERFACE_LINK_LIBRARIES")
        return list(dict.fromkeys(items))

    def _definitions(self) -> list[str]:
        properties = self.facts.properties
        definitions = self._items(properties, "DIRECTORY_DEFINITIONS")
        if properties["TYPE"] in _SHARED:
            exports = re.sub(r"\W", "_", self.name) + "_EXPORTS"
            definitions.append(properties["DEFINE_SYMBOL"] or exports)
        return definitions + self._inherited("COMPILE_DEFINITIONS")

    def _folders(self) -> list[str]:
        properties = self.facts.properties
        current = [properties["BINARY_DIR"], properties["SOURCE_DIR"]]
        use_current = is_true(self.facts.variables["CMAKE_INCLUDE_CURRENT_DIR"])
        return (current if use_current else []) + self._inherited("INCLUDE_DIRECTORIES")

    def _language_flags(self) -> Iterator[str]:
        variables, properties = self.facts.variables, self.facts.properties
        if self._variable("COMPILER_TARGET") and "Clang" in self.context.compiler_id:
            yield f"--target={self._variable('COMPILER_TARGET')}"
        if variables["CMAKE_SYSROOT"]:
            yield f"--sysroot={variables['CMAKE_SYSROOT']}"
        yield from shlex.split(self._variable("FLAGS"))
        yield from shlex.split(self._variable(f"FLAGS_{self.context.config.upper()}"))
        if standard := self._property("STANDARD"):
            family = "gnu" if is_true(self._property("EXTENSIONS") or "ON") else "c"
            if self.context.language == "CXX":
                yield f"-std={family}++{'2b' if standard == '23' else standard}"
            else:
                yield f"-std={family}{'2x' if standard == '23' else standard}"
        if is_true(properties["INTERPROCEDURAL_OPTIMIZATION"]):
            yield from self.context.items(self._variable("COMPILE_OPTIONS_IPO"))
        if is_true(properties["POSITION_INDEPENDENT_CODE"]):
            kind = "PIE" if properties["TYPE"] == "EXECUTABLE" else "PIC"
            yield from self.context.items(self._variable(f"COMPILE_OPTIONS_{kind}"))
        if self._property("VISIBILITY_PRESET"):
            yield f"-fvisibility={self._property('VISIBILITY_PRESET')}"
        yield from shlex.split(properties["COMPILE_FLAGS"])


def _options(items: Sequence[str]) -> Iterator[str]:
    for item in items:
        yield from shlex.split(item.removeprefix("SHELL:")) if item.startswith("SHELL:") else [item]
