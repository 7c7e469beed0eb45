"""The files for build systems that are installed with the tuner."""

from importlib import resources
from pathlib import Path


def cmake_dir() -> Path:
    # An editable install has the package in two folders, and only one of them has this file.
    config = resources.files("itercomp") / "cmake" / "itercompConfig.cmake"
    if config.is_file():
        return Path(str(config)).parent
    return Path(__file__).resolve().parents[3] / "cmake_modules"
