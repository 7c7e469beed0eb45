"""What tests in every folder need."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import pytest

from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.reading import read_kernel
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe

CASES = Path(__file__).parent / "cases"


def require(tool: str) -> str:
    return shutil.which(tool) or lacking(tool)


def lacking(tool: str) -> NoReturn:
    """The test is skipped; in CI, where nobody looks, it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")


def kernel_of(
    source: Path, function: str, flags: Sequence[str] = ("-O2",), compiler: str = "gcc"
) -> tuple[Kernel, CompileCommand, Dialect]:
    source = source.absolute()
    command = from_flags([require(compiler)], flags, source, source.parent)
    dialect = probe(command)
    return read_kernel(command, dialect, function), command, dialect
