"""The variables that steer `itercomp cc`. Make passes those of its command line to every recipe."""

import os
from functools import cache
from pathlib import Path


@cache
def top_folder() -> Path:
    """Where the outermost Make works, which is where the user's relative paths start."""
    level = os.environ.get("MAKELEVEL", "")
    if not level.isdecimal():
        return Path.cwd()
    import psutil

    try:
        makes = [p for p in psutil.Process().parents() if p.name() in ("make", "gmake")]
        return Path(makes[: int(level) or 1][-1].cwd()) if makes else Path.cwd()
    except (psutil.Error, OSError):
        return Path.cwd()


def folder_setting(name: str) -> Path | None:
    if not (value := os.environ.get(name)):
        return None
    path = Path(value).expanduser()
    return Path(os.path.normpath(path if path.is_absolute() else top_folder() / path))


def own_folder() -> Path:
    """Outside the project, whose Makefile may compile every source that it finds."""
    if not (cache_dir := folder_setting("ITERCOMP_CACHE_DIR")):
        import platformdirs

        cache_dir = platformdirs.user_cache_path("itercomp", appauthor=False)
    return cache_dir / "cc"


def named_program() -> str:
    return os.environ.get("ITERCOMP_PROGRAM", "").strip()


def is_named(output: Path) -> bool:
    """By the end of its path, or by its path from the top folder."""
    name = os.path.normpath(named_program() or os.sep)
    if name.startswith(os.pardir):
        return output == Path(os.path.normpath(top_folder() / name))
    # libtool links the real program in a folder of its own.
    spelt = f"{output}".replace("/.libs/", "/")
    return spelt == name or spelt.endswith(os.sep + name) or output == Path(name).resolve()


def is_off() -> bool:
    return os.environ.get("ITERCOMP_MODE", "").lower() == "off"


def header_paths() -> list[str]:
    return [os.environ.get(name, "") for name in ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")]
