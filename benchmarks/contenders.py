"""Builds each way of computing a kernel as a shared library."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import scipy_openblas32

from benchmarks.kernels import Kernel
from benchmarks.processes import Cost, run

FLAGS = ("-O3", "-march=native", "-fPIC")
COMPILERS = {
    "gcc": ("gcc",),
    "clang": ("clang-19",),
    "Polly": ("clang-19", "-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine"),
}
EARLIER = "earlier"
BLAS = Path(__file__).with_name("blas.c")


@dataclass(frozen=True)
class Tuned:
    library: Path
    source: Path
    flags: list[str]  # that the winner adds
    result: dict[str, Any]
    cost: Cost


def compiled(source: Path, compiler: str, library: Path, *extra: str) -> Path:
    command = [*COMPILERS[compiler], *FLAGS, "-shared", source, "-o", library, *extra, "-lm"]
    subprocess.run(command, check=True)
    return library


def openblas(kernel: Kernel, folder: Path) -> dict[str, Path]:
    """Empty where no BLAS routine computes the kernel."""
    if f"void {kernel.name}(" not in BLAS.read_text():
        return {}
    return {"OpenBLAS": compiled(BLAS, "gcc", folder / "openblas.so", *openblas_flags())}


def openblas_flags() -> tuple[str, ...]:
    include, lib = scipy_openblas32.get_include_dir(), scipy_openblas32.get_lib_dir()
    return f"-I{include}", f"-L{lib}", f"-Wl,-rpath,{lib}", "-lscipy_openblas"


def tuned(
    kernel: Kernel,
    folder: Path,
    cache: Path,
    time_limit: float | None,
    *extra: str,
    flags: Sequence[str] = (),
    python: str = sys.executable,
) -> Tuned:
    """`extra` are options of the tuner, which `python` has, and `flags` those of the compiler."""
    options = [*extra, *(f"--arg={name}={value}" for name, value in kernel.sizes.items())]
    options += [f"--function={kernel.name}", "--cc=gcc", f"--out={folder}", f"--cache-dir={cache}"]
    if (driver := kernel.folder / "drivers" / kernel.source.name).exists():
        options.append(f"--driver={driver}")
    if time_limit is not None:
        options.append(f"--time-limit={time_limit:g}")
    options += ["--", *FLAGS, *flags]
    cost = run(python, "-m", "itercomp", "tune", kernel.source, *options)
    outputs = folder / "itercomp"
    source = outputs / "src" / kernel.source.parent.name / kernel.source.name
    result = json.loads((outputs / kernel.name / "result.json").read_text())
    library = compiled(source, "gcc", folder / "itercomp.so", *flags, *result["flags"])
    return Tuned(library, source, result["flags"], result, cost)


def earlier(
    python: str | None, kernel: Kernel, folder: Path, cache: Path, time_limit: float | None
) -> dict[str, Path]:
    """The winner of the itercomp that another interpreter has. Empty without one."""
    if python is None:
        return {}
    (folder := folder / EARLIER).mkdir(exist_ok=True)
    return {EARLIER: tuned(kernel, folder, cache / EARLIER, time_limit, python=python).library}
