"""Spares a new build folder CMake's detection of the compiler, the most of a small configure."""

import shutil
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

HEAD = "cmake_minimum_required(VERSION 3.25)\nproject(sample C)\n"


def seed(binary: Path, cmake: str, generator: str, environment: Mapping[str, str]) -> None:
    """Gives `binary` what a configure step would have found out by the end of `HEAD`."""
    variables = tuple((name, environment[name]) for name in ("PATH", "CC") if name in environment)
    model = _configured(cmake, generator, variables)
    for path in model.glob("CMakeFiles/*/CMake*.cmake"):
        (folder := binary / path.parent.relative_to(model)).mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder)
    lines = (model / "CMakeCache.txt").read_text().splitlines(keepends=True)
    entries = (line for line in lines if line[0].isalpha() and str(model) not in line)
    (binary / "CMakeCache.txt").write_text("".join(entries))


@cache
def _configured(cmake: str, generator: str, variables: tuple[tuple[str, str], ...]) -> Path:
    folder = Path(mkdtemp())
    (folder / "CMakeLists.txt").write_text(HEAD)
    command = cmake, "-S", folder, "-B", folder, "-G", generator
    subprocess.run(command, env=dict(variables), capture_output=True, check=True)
    return folder
