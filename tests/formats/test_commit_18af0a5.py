"""What a user has from commit 18af0a5 still serves: its examples, cache, export file and lock.

That commit's own code wrote the files in commit-18af0a5/, from its examples as `example` sets them
up. Never write them again.
"""

import gzip
import hashlib
import json
import re
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from itercomp.core.machine import CompileCommand, Dialect
from itercomp.target.choice import choose_destination
from itercomp.target.machine import this_machine
from itercomp.toolchain.compiler import probe
from lock_rig import CROSS_TOOLS, bare_checkout, contents, lock_of
from projects import Project, cmake_project, run_itercomp
from support import require

STORED = Path(__file__).with_name("commit-18af0a5")
KERNELS = {"macros": ["crc32"], "driver": ["apply"], "firmware": ["fir_q15", "matmul_f32"]}
BOARD_COMPILER = "gcc 12.2.1 arm-none-eabi"


def unpack(archive: str, folder: Path) -> None:
    with tarfile.open(STORED / archive) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder)


def example(root: Path, name: str, budget: int = 6) -> Project:
    project = cmake_project(root)
    shutil.rmtree(project.source)
    unpack("examples.tar.gz", root / "examples")
    (root / "examples" / name).rename(project.source)
    if name == "firmware":
        for kernel in KERNELS[name]:
            project.write(f"src/{kernel}.yaml", "budget: 3\ntime_limit: 600\n")
    else:
        lists = (project.source / "CMakeLists.txt").read_text()
        calls = re.sub(r"(?m)^(itercomp_tune.*)\)$", rf"\1 BUDGET {budget})", lists)
        project.write("CMakeLists.txt", calls)
    return project


def configure(project: Project, *options: str) -> str:
    toolchain = project.source / "cortex-m4.cmake"
    board = f"--toolchain={toolchain}", "-DITERCOMP_RUNNER=qemu-mps2-an386"
    return project.configure(*board * toolchain.exists(), "-DITERCOMP_TIME_LIMIT=600", *options)


def dialect_of(compiler: str, folder: Path) -> Dialect:
    (source := folder / "empty.c").touch()
    return probe(CompileCommand((require(compiler),), (), source, folder))


def identity(compiler: str, folder: Path) -> str:
    dialect = dialect_of(compiler, folder)
    return f"{dialect.family} {dialect.version} {dialect.triple}"


def as_if_tuned_here(folder: Path, name: str) -> tuple[Path, Path]:
    """The cache and the export file. Only the host CPU and the compiler are replaced."""
    if name == "firmware":
        require("qemu-system-arm")
        parts = {"the compiler": identity("arm-none-eabi-gcc", folder)}
    else:
        parts = {"the compiler": identity("gcc", folder), "the CPU": this_machine().key}
        if "x86_64" not in parts["the compiler"]:
            pytest.skip("the stored winners are for x86-64")
    cache, export = folder / "cache.sqlite", folder / "winners.json"
    exported = (STORED / "winners.json").read_text()
    with closing(sqlite3.connect(cache)) as database, database:
        database.executescript(gzip.decompress((STORED / "cache.sql.gz").read_bytes()).decode())
        for kernel in KERNELS[name]:
            query = "SELECT digest, key FROM winners WHERE kernel = ?"
            ((old, stored),) = database.execute(query, [kernel]).fetchall()
            key = json.loads(stored)
            key["parts"] |= parts
            text = json.dumps(key, sort_keys=True, separators=(",", ":")).encode()
            new = hashlib.sha256(text).hexdigest()
            change = "UPDATE winners SET digest = ?, key = ? WHERE digest = ?"
            database.execute(change, [new, text, old])
            exported = exported.replace(old, new)
    export.write_text(exported)
    return cache, export


def stored_parameters(cache: Path, kernel: str) -> dict:
    with closing(sqlite3.connect(cache)) as database:
        query = "SELECT result FROM results WHERE kernel = ?"
        return json.loads(database.execute(query, [kernel]).fetchone()[0])["parameters"]


@pytest.mark.parametrize("given", ["cache", "export"])
@pytest.mark.parametrize(
    "name", ["macros", *(pytest.param(n, marks=pytest.mark.long) for n in ("driver", "firmware"))]
)
def test_a_stored_winner_is_built_with_no_new_search(tmp_path, name, given):
    project = example(tmp_path, name)
    cache, export = as_if_tuned_here(tmp_path, name)
    if given == "cache":
        (tmp_path / "cache").mkdir()
        shutil.copy(cache, tmp_path / "cache")
    else:
        run_itercomp(tmp_path, "cache", "import", export)
    said = configure(project)
    project.build()
    assert "a search follows" not in said
    exported = {each["kernel"]: each for each in json.loads(export.read_text())["winners"]}
    for kernel in KERNELS[name]:
        result, before = project.result(kernel), stored_parameters(cache, kernel)
        assert f"{kernel}: verifying " in said
        assert 1 <= len(result["trials"]) <= len(exported[kernel]["points"])
        assert before and before.items() <= result["parameters"].items()


@pytest.mark.parametrize("package", ["installed", "in the lock"])
def test_a_stored_lock_builds_its_winners(tmp_path, package):
    if identity("arm-none-eabi-gcc", tmp_path) != BOARD_COMPILER:
        pytest.skip(f"the lock is for {BOARD_COMPILER}")
    project = example(tmp_path, "firmware")
    unpack("firmware-lock.tar.gz", project.source)
    before = contents(lock_of(project))
    if package == "in the lock":
        project = bare_checkout(project, tmp_path / "ci", *CROSS_TOOLS)
    configure(project, "-DITERCOMP_MODE=locked")
    assert "built as it is" not in project.build()
    for kernel in KERNELS["firmware"]:
        assert project.result(kernel)["origin"] == "lock"
        assert f"itercomp_{kernel}_".encode() in image(project)
    assert contents(lock_of(project)) == before


def test_a_board_keeps_its_key(tmp_path):
    dialect = dialect_of("arm-none-eabi-gcc", tmp_path)
    key = choose_destination("qemu-mps2-an386", dialect).machine.key
    assert key == "cortex-m4-in-qemu-415c82583af6"


def image(project: Project) -> bytes:
    return (project.binary / "firmware.elf").read_bytes()


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "compiler"),
    [("cpp", "g++"), ("fortran", "gfortran"), ("library", "gcc"), ("python", "gcc")],
)
def test_each_other_example_is_tuned_and_builds(tmp_path, name, compiler):
    require(compiler)
    project = example(tmp_path, name, budget=1)
    configure(project)
    project.build()
    results = [json.loads(p.read_text()) for p in project.binary.glob("itercomp/*/result.json")]
    assert {result["origin"] for result in results} == {"tuned"}
