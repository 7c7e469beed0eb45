"""The copy of `itercomp tune`, compiled as its last line says, includes what the source does."""

import shlex
import subprocess

import pytest

from projects import run_itercomp
from support import require

SOURCE = """\
%s
#include <library.h>
void scale(int n, int *x) { for (int i = 0; i < n; i++) x[i] *= GAIN; }
int main(void) { int x = NEAR; scale(1, &x); return x; }
"""


@pytest.mark.parametrize(
    ("include", "namesake", "has_iquote"),
    [
        ('#include "near.h"', None, True),
        ('#include "near.h"', "src/config.h", False),
        ('#include "near.h"', "quoted/near.h", False),
        ('#define NAME "near.h"\n#include NAME', "src/config.h", False),
    ],
)
def test_a_namesake_is_not_taken_for_a_header(tmp_path, include, namesake, has_iquote):
    files = {
        "src/scale.c": SOURCE % include,
        "src/near.h": "#define NEAR 2\n",
        "library/library.h": '#include "config.h"\n',
        "settings/config.h": "#define GAIN 3\n",
        namesake or "unused.h": "#undef NEAR\n#define NEAR 5\n#define GAIN 7\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    compiler, flags = require("gcc"), ("-O2", "-Ilibrary", "-Isettings", "-iquote", "quoted")
    words = "tune", "src/scale.c", "--cc", compiler, "--mode", "cached", "--", *flags
    printed = run_itercomp(tmp_path, *words).stdout
    copy, _, added = printed.splitlines()[-1].partition(": compile ")[2].partition(", adding ")
    subprocess.run([compiler, *flags, *shlex.split(added), copy], cwd=tmp_path, check=True)
    assert subprocess.run(tmp_path / "a.out", check=False).returncode == 6
    assert ("-iquote" in added) == has_iquote
