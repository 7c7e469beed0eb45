"""Whole sample projects, configured and built as a user would."""

import atexit
import json
import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import gettempdir

from cmake import CMAKE_BIN_DIR
from known_compiler import HEAD, seed
from support import require

ROOT = Path(__file__).parent.parent
# CMake itself comes before the Python script that pip installs to start it.
TOOLS = os.pathsep.join([CMAKE_BIN_DIR, str(Path(sys.executable).parent), os.environ["PATH"]])

# A row times a matrix. Its rewrite wins by far, and compiles ten times as fast as the next one's.
MATMUL = """\
#include "real.h"

void matmul(int n, const real *a, const real *b, real *c)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            c[j] += a[k] * b[k * n + j];
}
"""
SQUARE_MATMUL = """\
#include "real.h"

void matmul(int n, const real *a, const real *b, real *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}
"""
REAL = """\
#ifndef REAL
#define REAL double
#endif
typedef REAL real;
"""
MAIN = """\
#include "src/real.h"
#include <itercomp/matmul.h>
#include <stdio.h>

void matmul(int n, const real *a, const real *b, real *c);

int main(void)
{
    enum { N = 67 };
    static real a[N * N], b[N * N], c[N * N];
    double sum = 0;
    for (int i = 0; i < N * N; i++)
        a[i] = i % 3, b[i] = i % 5;
    matmul(N, a, b, c);
    for (int i = 0; i < N * N; i++)
        sum += c[i] * (i % 7);
    printf("%d %.0f\\n", ITERCOMP_MATMUL_TUNED, sum);
    return 0;
}
"""
CHECKSUM = sum(k % 3 * ((k * 67 + j) % 5) * (j % 7) for j in range(67) for k in range(67))
SQUARE_CHECKSUM = sum(
    (i * 67 + k) % 3 * ((k * 67 + j) % 5) * ((i * 67 + j) % 7)
    for i in range(67)
    for j in range(67)
    for k in range(67)
)
TUNED, UNTUNED = f"1 {CHECKSUM}", f"0 {CHECKSUM}"
APP = "add_executable(app main.c src/matmul.c)\n"
TUNE = "itercomp_tune(matmul ARGS n=96 BUDGET 1)\n"


def clean_environment(**extra: str | Path) -> dict[str, str]:
    """Without the developer's own settings."""
    ours = ("ITERCOMP_", "CMAKE_", "CFLAGS", "CC", "SOURCE_DATE_EPOCH", "CIBUILDWHEEL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in extra.items()}


def warm_environment(**extra: str | Path) -> dict[str, str]:
    """In which itercomp starts with its imports done. Not for tests of signals or of imports."""
    return clean_environment(**_warm_start(), **extra)


@cache
def _warm_start() -> dict[str, str]:
    folder, address = Path(__file__).with_name("warm_start"), f"{gettempdir()}/warm"
    variables = {"PYTHONPATH": str(folder), "WARM_START_SOCKET": address}
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        server = subprocess.Popen(
            [sys.executable, "-P", folder / "server.py", str(listener.fileno())],
            env=clean_environment(**variables),
            pass_fds=[listener.fileno()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    atexit.register(server.communicate)
    return variables


def run_itercomp(folder: Path, *arguments: str | Path, status: int = 0, python=(), without=()):
    """The command, run in `folder` with a cache there, as if the modules `without` were missing."""
    hidden = f"import sys; sys.modules.update(dict.fromkeys({without}))"
    lacking = "-c", f"{hidden}; from itercomp.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, *python, *(lacking if without else ("-m", "itercomp")), *arguments],
        cwd=folder,
        env=warm_environment(ITERCOMP_CACHE_DIR=folder / "cache"),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


@dataclass
class Project:
    root: Path
    environment: Mapping[str, str]
    cmake: str = "cmake"
    generator: str = "Ninja"
    source: Path = field(init=False)
    binary: Path = field(init=False)

    def __post_init__(self):
        self.source, self.binary = self.root / "my project", self.root / "my build"
        self.write("src/matmul.c", MATMUL)
        self.write("src/real.h", REAL)
        self.write("main.c", MAIN)
        self.lists(APP + TUNE)

    def write(self, name: str, text: str) -> None:
        path = self.source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def lists(self, body: str) -> None:
        self.write("CMakeLists.txt", f"{HEAD}find_package(itercomp REQUIRED)\n{body}")

    def configure(self, *options: str, fails: bool = False) -> str:
        if not self.binary.exists() and self._has_the_usual_compiler(options):
            seed(self.binary, self.cmake, self.generator, self.environment)
        arguments = "-S", self.source, "-B", self.binary, "-G", self.generator
        return self.run(self.cmake, *arguments, "-DCMAKE_BUILD_TYPE=Release", *options, fails=fails)

    def _has_the_usual_compiler(self, options: tuple[str, ...]) -> bool:
        return (
            all(option.startswith(("-DITERCOMP_", "-DCMAKE_BUILD_TYPE")) for option in options)
            and not any(name.startswith(("CMAKE_", "CFLAGS")) for name in self.environment)
            and self.environment["PATH"].endswith(TOOLS)
            and (self.source / "CMakeLists.txt").read_text().startswith(HEAD)
        )

    def build(self, *options: str, fails: bool = False) -> str:
        return self.run(self.cmake, "--build", self.binary, *options, fails=fails)

    def answer(self, program: str = "app") -> str:
        self.build()
        return self.run(self.binary / program).strip()

    def result(self, kernel: str = "matmul") -> dict:
        return json.loads((self.binary / "itercomp" / kernel / "result.json").read_text())

    def commands(self, name: str = "matmul.c") -> list[dict[str, str]]:
        if not (self.binary / "compile_commands.json").exists():
            self.run(self.cmake, self.binary, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        entries = json.loads((self.binary / "compile_commands.json").read_text())
        return [entry for entry in entries if entry["file"].endswith(name)]

    def rewritten(self, function: str = "matmul") -> set[str]:
        """The objects that were compiled from a rewrite, by their paths from CMakeFiles on."""
        folder = self.binary / "CMakeFiles" / "itercomp"
        objects = (path for path in self.binary.rglob("*.o") if not path.is_relative_to(folder))
        helper = f"itercomp_{function}_".encode()
        return {
            path.as_posix().rpartition("/CMakeFiles/")[2]
            for path in objects
            if helper in path.read_bytes()
        }

    def run(self, *command: str | Path, fails: bool = False) -> str:
        done = subprocess.run(
            command,
            env=self.environment,
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert (done.returncode != 0) == fails, done.stdout
        assert "Traceback" not in done.stdout, done.stdout
        return done.stdout


def cmake_project(root: Path) -> Project:
    """Built by gcc, with the checkout's CMake files and a cache of its own."""
    environment = warm_environment(
        CC=require("gcc"),
        PATH=TOOLS,
        ITERCOMP_CACHE_DIR=root / "cache",
        itercomp_DIR=ROOT / "cmake_modules",
    )
    return Project(root, environment, str(Path(CMAKE_BIN_DIR, "cmake")))
