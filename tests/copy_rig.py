"""Reads functions by their place, copies them, and builds and runs the result."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from itercomp.compiler.function import Kernel
from itercomp.compiler.source import read_definition
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from support import require

STRICT = ("-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic", "-Werror")


def command_for(
    source: Path, compiler: str = "", flags: Sequence[str] = ("-O2",)
) -> CompileCommand:
    compiler = compiler or ("gcc" if source.suffix == ".c" else "g++")
    return from_flags([require(compiler)], flags, source, source.parent)


def definition(command: CompileCommand, name: str, file: Path | None = None) -> Kernel:
    """Its line is the first that has the name before a body."""
    file = file or command.source
    text = file.read_text()
    found = re.search(rf"\b{re.escape(name.rpartition('::')[2])}\([^;]*?\{{", text)
    line = text.count("\n", 0, found.start()) + 1 if found else 1
    return read_definition(command, probe(command), name, file, line)


def written(folder: Path, text: str, name: str = "f.c") -> Path:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def built(command: CompileCommand, text: bytes, folder: Path, *more: str | Path) -> Path:
    source, output = folder / f"built{command.source.suffix}", folder / "built"
    source.write_bytes(text)
    words = [*command.compiler, *command.flags, source, *more, "-o", output]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and not done.stderr, done.stderr[:4000]
    return output


def output_of(*words: str | Path) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True, timeout=60).stdout
