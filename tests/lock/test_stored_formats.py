"""Each format-<n> is a project with the lock that a release wrote, less its package.

Never write one again: users have such locks, and every release must build from them.
"""

import shutil
from pathlib import Path

import pytest

from lock_rig import bare_checkout, contents, lock_of, write_lock
from projects import cmake_project
from support import require

# The version that the locks were made with.
COMPILER = """\
#!/bin/sh
exec "{gcc}" -U__GNUC__ -U__GNUC_MINOR__ -U__GNUC_PATCHLEVEL__ \\
    -D__GNUC__=12 -D__GNUC_MINOR__=2 -D__GNUC_PATCHLEVEL__=1 "$@"
"""
CROSS = "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"


@pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.glob("format-*")), ids=lambda p: p.name
)
def test_a_stored_lock_builds_and_outlives_a_new_package(stored, tmp_path):
    compiler = tmp_path / "compiler"
    compiler.write_text(COMPILER.format(gcc=require("arm-none-eabi-gcc")))
    compiler.chmod(0o755)
    project = cmake_project(tmp_path)
    shutil.rmtree(project.source)
    shutil.copytree(stored, project.source)

    def build(project):
        project.configure(
            *CROSS,
            f"-DCMAKE_C_COMPILER={compiler}",
            "-DCMAKE_BUILD_TYPE=",
            "-DITERCOMP_MODE=locked",
        )
        assert "built as it is" not in project.build()
        assert list(project.binary.glob("CMakeFiles/itercomp/records/*/*/0/dot.c"))
        assert project.result("dot_rows")["origin"] == "lock"

    build(project)
    write_lock(project)
    assert contents(lock_of(project) / "kernels") == contents(stored / "itercomp.lock/kernels")
    build(bare_checkout(project, tmp_path / "ci"))
