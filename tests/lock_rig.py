"""Projects with a lock, and machines that have nothing but CMake and a compiler."""

import json
import shutil
from pathlib import Path

from projects import Project, clean_environment
from support import require

CROSS_TOOLS = tuple(f"arm-none-eabi-{name}" for name in ("gcc", "objcopy", "ar", "ranlib"))
_BUILD_TOOLS = ("ninja", "make", "sh", "uname", "gcc", "as", "ld", "ar", "ranlib")


def lock_of(project: Project) -> Path:
    return project.source / "itercomp.lock"


def write_lock(project: Project, fails: bool = False) -> str:
    return project.build("--target", "itercomp-lock", fails=fails)


def entries(project: Project, kernel: str = "matmul") -> list[dict]:
    paths = sorted((lock_of(project) / "kernels" / kernel).glob("*/entry.json"))
    return [json.loads(path.read_text()) for path in paths]


def contents(folder: Path) -> dict[Path, bytes]:
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def checkout(project: Project, root: Path) -> Project:
    """The same sources in another folder, with the same tools and cache."""
    other = Project(root, project.environment, project.cmake, project.generator)
    shutil.rmtree(other.source)
    shutil.copytree(project.source, other.source)
    return other


def bare_checkout(project: Project, root: Path, *tools: str) -> Project:
    """On a machine with no Python, itercomp or emulator, where the lock is the package."""
    other = checkout(project, root)
    folder = root / "bin"  # make cannot run from a path with a space
    folder.mkdir()
    for tool in (*_BUILD_TOOLS, *tools):
        (folder / tool).symlink_to(_native(tool))
    other.cmake = _native("cmake")
    other.environment = clean_environment(
        PATH=folder, ITERCOMP_MODE="locked", itercomp_DIR=lock_of(other)
    )
    return other


def _native(tool: str) -> str:
    """The system's, since one from pip may be a Python script."""
    return shutil.which(tool, path="/usr/bin:/bin:/usr/local/bin") or require(tool)
