"""What a cache hit adds to CMake's configure step."""

import json
from pathlib import Path

from benchmarks.contenders import FLAGS
from benchmarks.kernels import load
from benchmarks.processes import run
from benchmarks.report import Row

ROUNDS = 3
PLAIN = """\
cmake_minimum_required(VERSION 3.25)
project(sample C)
add_library(product "{source}")
"""
TUNING = "find_package(itercomp REQUIRED)\nitercomp_tune(matmul)\n"


def configure_cost(folder: Path, time_limit: float | None) -> list[Row]:
    plain = PLAIN.format(source=load("matmul").source)
    for project, text in {"plain": plain, "tuned": plain + TUNING}.items():
        (folder / project).mkdir(parents=True)
        (folder / project / "CMakeLists.txt").write_text(text)
    options = ["-GNinja", "-DCMAKE_C_COMPILER=gcc", f"-DCMAKE_C_FLAGS={' '.join(FLAGS)}"]
    options += ["--no-warn-unused-cli", f"-DITERCOMP_CACHE_DIR={folder / 'cache'}"]
    if time_limit is not None:
        options.append(f"-DITERCOMP_TIME_LIMIT={time_limit:g}")

    def configure(project: str, build: str) -> float:
        return run("cmake", "-S", folder / project, "-B", folder / build, *options).seconds

    def hit(build: str) -> float:
        seconds = configure("tuned", build)
        result = json.loads((folder / build / "itercomp/matmul/result.json").read_text())
        if result["origin"] != "cache":
            raise RuntimeError(f"the configure step missed the cache: {result['origin']}")
        return seconds

    configure("tuned", "first")
    rows = []
    for case in ("new build folder", "reconfigure"):
        pairs = [(configure("plain", f"plain{i}"), hit(f"tuned{i}")) for i in range(ROUNDS)]
        without, cached = map(min, zip(*pairs, strict=True))
        rows.append(
            {"case": case, "without s": without, "cached s": cached, "extra s": cached - without}
        )
    return rows
