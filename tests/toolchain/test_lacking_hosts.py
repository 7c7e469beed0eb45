"""A host that cannot tune says why, and leaves the original to be built."""

import json
import subprocess
import sys

import pytest

from projects import clean_environment

SOURCE = "void f(int n, float *a) { for (int i = 0; i < n; i++) a[i] *= 2; }\n"
NOT_POSIX = """
import os, signal, subprocess, sys
for module in ("fcntl", "pwd", "resource", "termios"):
    sys.modules[module] = None
for name in ("SIGKILL", "SIGHUP", "SIGALRM", "SIGBUS", "SIGPIPE", "SIGTRAP", "SIGXCPU"):
    delattr(signal, name)
for name in ("killpg", "sysconf", "sched_getaffinity", "getuid", "O_NOFOLLOW"):
    delattr(os, name)
"""
NO_LIBRARY = "import os; os.environ['LIBCLANG_LIBRARY_PATH'] = os.getcwd()"
OLD_LIBRARY = """
import ctypes
from clang import cindex
cindex.Config.set_compatibility_check(False)
cindex.Config.get_cindex_library = lambda self: ctypes.CDLL(None)
"""


def run(folder, damage, *words):
    (folder / "k.c").write_text(SOURCE)
    program = f"{damage}\nfrom itercomp.cli.main import main\nmain()"
    command = [sys.executable, "-c", program, *words]
    environment = clean_environment(ITERCOMP_CACHE_DIR=folder / "cache")
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert "Traceback" not in output and "please report" not in output, output
    return done.returncode, output


@pytest.mark.parametrize(
    ("damage", "code", "cause"),
    [
        pytest.param(NOT_POSIX, "unsupported-platform", "needs POSIX", id="not-posix"),
        pytest.param(NO_LIBRARY, "no-libclang", "libclang 18", id="no-libclang"),
        pytest.param(OLD_LIBRARY, "no-libclang", "libclang 18", id="old-libclang"),
    ],
)
def test_the_original_is_built_with_a_reason(tmp_path, damage, code, cause):
    _, output = run(tmp_path, damage, "tune", "k.c", "--function=f", "--", "-O2")
    result = json.loads((tmp_path / "build/itercomp/f/result.json").read_text())
    assert (result["origin"], result["reason_code"]) == ("untuned", code) and cause in output
    status, output = run(tmp_path, damage, "explain", "k.c", "--function=f", "--", "-O2")
    assert status == 1 and cause in output


@pytest.mark.parametrize(
    ("module", "remedy"),
    [("_sqlite3", "a complete Python"), ("_ctypes", "a complete Python"), ("ninja", "with pip")],
)
def test_a_missing_module_is_named_with_a_remedy(tmp_path, module, remedy):
    damage = f"import sys; sys.modules[{module!r}] = None"
    _, output = run(tmp_path, damage, "tune", "k.c", "--function=f", "--", "-O2")
    assert module in output and remedy in output


@pytest.mark.parametrize("words", ["--help", "machine", "cache list"])
def test_other_commands_end_cleanly_without_posix(tmp_path, words):
    assert run(tmp_path, NOT_POSIX, *words.split())[0] in (0, 1)
