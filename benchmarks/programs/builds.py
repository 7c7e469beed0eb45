"""Builds each contender of a project, in a folder of its name."""

import json
import platform
import shutil
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import Cost, run
from benchmarks.programs.project import HERE, Call, Project, read_call

UNTUNED, NATIVE, GUIDED, OURS = "untuned", "native", "profile-guided", "itercomp"
# Plain x86-64 cannot fuse a product and a sum, so the same arithmetic forbids that.
NATIVE_FLAGS = "-march=native" + (" -ffp-contract=off" if platform.machine() == "x86_64" else "")


def build_rivals(project: Project, folder: Path) -> None:
    """Builds again only what an edit has outdated."""
    _build_without_tuning(project, folder / UNTUNED, "")
    call, done = read_call(folder / UNTUNED), folder / "own.json"
    untuned = folder / UNTUNED
    built = (path for path in untuned.rglob("*") if path.suffix == ".o" or path.name == "call.txt")
    if done.exists() and all(path.stat().st_mtime < done.stat().st_mtime for path in built):
        return
    if not project.is_limit_case:
        _build_without_tuning(project, folder / NATIVE, NATIVE_FLAGS)
        shutil.rmtree(folder / GUIDED, ignore_errors=True)
        _build_without_tuning(project, folder / GUIDED, "-fprofile-generate")
        _run_all(call, folder / GUIDED)
        # Threads lose some counts, and a file that never ran has none.
        guided = "-fprofile-use -fprofile-correction -Wno-missing-profile"
        _build_without_tuning(project, folder / GUIDED, guided)
    _save(_run_all(call, untuned), done)


def tune(project: Project, folder: Path, options: Sequence[str], afresh: bool) -> None:
    """In a new build folder. Where the cache answers, the cost of the search is kept."""
    build, cache = folder / OURS, folder / "cache"
    for old in (build, cache) if afresh else (build,):
        shutil.rmtree(old, ignore_errors=True)
    configure = [*_configure(project, build), f"-DITERCOMP_CACHE_DIR={cache}", *options]
    cost = run(*configure, proportional=True)
    if verdict(folder)["origin"] != "cache" or not (folder / "tuning.json").exists():
        _save(cost, folder / "tuning.json")
    run("cmake", "--build", build, quiet=True)


def verdict(folder: Path) -> dict:
    target = read_call(folder / UNTUNED).target
    return json.loads((folder / OURS / "itercomp" / target / "program.json").read_text())


def costs(folder: Path) -> tuple[Cost, Cost]:
    """Of the untuned program's runs, and of its tuning."""
    own, tuning = (json.loads((folder / f"{name}.json").read_text()) for name in ("own", "tuning"))
    return Cost(**own), Cost(**tuning)


def _configure(project: Project, build: Path) -> list[str | Path]:
    options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", *project.options]
    return ["env", "CC=gcc", "CXX=g++", "cmake", "-S", project.source, "-B", build, *options]


def _build_without_tuning(project: Project, build: Path, flags: str) -> None:
    options = [f"-Ditercomp_DIR={HERE / 'stub'}"]
    options += [f"-DCMAKE_{language}_FLAGS={flags}" for language in ("C", "CXX")]
    run(*_configure(project, build), *options, quiet=True)
    run("cmake", "--build", build, quiet=True)


def _run_all(call: Call, build: Path) -> Cost:
    each = []
    for arguments in call.runs:
        with TemporaryDirectory() as scratch:
            command, cwd = [build / call.executable, *arguments], call.working_directory
            each.append(run(*command, cwd=cwd or Path(scratch), quiet=True, proportional=True))
    return Cost(sum(cost.seconds for cost in each), max(cost.megabytes for cost in each))


def _save(cost: Cost, path: Path) -> None:
    path.write_text(json.dumps(asdict(cost)))
