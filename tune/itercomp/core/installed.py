"""The files other than Python that are installed with the tuner."""

from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

DRIVER_HEADERS = Path(__file__).parents[1] / "measure" / "harness" / "include"


def cmake_dir() -> Path:
    return _folder(resources.files("itercomp") / "cmake" / "itercompConfig.cmake", "cmake_modules")


def kernels_folder(name: str) -> Path:
    marker = resources.files("itercomp") / "kernels" / name / "CMakeLists.txt"
    return _folder(marker, f"kernels/{name}")


def _folder(marker: Traversable, in_checkout: str) -> Path:
    # An editable install has the package in two folders, and only one of them has the marker.
    if marker.is_file():
        return Path(str(marker)).parent
    return Path(__file__).resolve().parents[3] / in_checkout


def cmake_program() -> str:
    """Under Make it runs the launcher and judges the lock, so that the two cannot disagree."""
    import cmake

    return str(Path(cmake.CMAKE_BIN_DIR, "cmake"))
