"""Makes a `Program` from a folder of sources, without CMake."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from itercomp.profile.building import Executable, ProgramBuilder
from itercomp.request.program import LinkStep, Program
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compile_commands import from_flags
from support import require

_CXX = {"gcc": "g++", "clang": "clang++"}


def program_of(
    folder: Path,
    files: Mapping[str, str] | None = None,
    flags: Sequence[str] = ("-O2",),
    *,
    static: Sequence[str] = (),
    shared: Sequence[str] = (),
    link_flags: Sequence[str] = ("-lm",),
    compiler: str = "gcc",
    name: str = "app",
) -> Program:
    """Of every .c and .cpp file under `folder`, once `files` are written there.

    Those named in `static` or `shared` go into a library, which is a target of that name.
    """
    folder = folder.absolute()
    for file, text in (files or {}).items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text)
    sources = sorted(path for path in folder.rglob("*") if path.suffix in (".c", ".cpp", ".cc"))
    build = folder.with_name(f"{folder.name}-build")
    cxx = compiler.removesuffix(family := compiler.split("-")[-1]) + _CXX[family]

    def unit(source: Path) -> CompileUnit:
        file = str(source.relative_to(folder))
        target = "static" if file in static else "shared" if file in shared else name
        driver = require(compiler if source.suffix == ".c" else cxx)
        command = from_flags([driver], [*flags, *["-fPIC"] * (file in shared)], source, folder)
        return CompileUnit(command, source, build / "src" / file, target, "Release")

    units = tuple(map(unit, sources))
    linker = (require(compiler if all(s.suffix == ".c" for s in sources) else cxx),)

    def step(
        kind: Literal["archive", "shared", "executable"], target: str, output: str, *more: LinkStep
    ) -> LinkStep:
        own = [unit for unit in units if unit.target == target]
        inputs = own if kind == "archive" else [*flags, *own, *more, *link_flags]
        return LinkStep(kind, output, tuple(inputs), linker, folder)

    libraries = [step("archive", "static", "libstatic.a")] * bool(static)
    libraries += [step("shared", "shared", "libshared.so")] * bool(shared)
    executable = step("executable", name, name, *libraries)
    return Program(name, "Release", units, executable, folder, build)


def unit_named(program: Program, file: str) -> CompileUnit:
    (unit,) = (unit for unit in program.units if unit.source == program.source / file)
    return unit


def built(builder: ProgramBuilder, *arguments, **keywords) -> Executable:
    executable = builder.build(*arguments, **keywords)
    assert isinstance(executable, Executable), executable
    return executable
