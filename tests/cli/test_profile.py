"""`itercomp profile`, on programs that are already built."""

import json
import platform
import subprocess

import pytest
from click.testing import CliRunner

from itercomp.cli import profile as command
from itercomp.core.errors import UserError
from itercomp.profile.symbols_names import plain_names
from support import require

SOURCE = """#include <stdio.h>
#include "lib/weights.h"
float data[4096];
__attribute__((noinline)) void scale(float *restrict a, float by, int n, short step) {
    for (int i = 0; i < n; i++) a[i] = a[i] * by + step;
}
__attribute__((noinline)) static unsigned walk(unsigned x, long rounds) {
    while (rounds-- && x != 12345) x = x * WEIGHT + (x >> 9);
    return x;
}
int main(int count, char **words) {
    if (!fopen(words[1], "r")) return perror(words[1]), 1;
    unsigned x = count;
    for (int i = 0; i < 120000; i++) {
        scale(data, 0.5f, i % 4 ? 4096 : 64, -count);
        x = walk(x + i, 300);
    }
    printf("%u %f\\n", x, data[0]);
}
"""
counts_calls = pytest.mark.skipif(platform.machine() != "x86_64", reason="calls are not counted")


@pytest.fixture
def profiled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "_SPARE", 0)
    (tmp_path / "include/lib").mkdir(parents=True)
    (tmp_path / "include/lib/weights.h").write_text(
        "typedef unsigned weight;\n#ifndef WEIGHT\n#define WEIGHT (weight)1664525\n#endif\n"
    )
    (tmp_path / "main.c").write_text(SOURCE)
    (tmp_path / "in put").touch()

    def profiled(*flags, compiler="gcc", options=(), argument="in put"):
        build = [require(compiler), "-O2", "-Iinclude", *flags, "main.c", "-o", "app"]
        subprocess.run(build, check=True)
        words = [*options, "--", "./app", argument]
        return CliRunner().invoke(command.profile, words, catch_exceptions=False).output

    return profiled


@counts_calls
@pytest.mark.parametrize("flag", ["-gdwarf-5", "-gdwarf-4"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.long_except("gcc--gdwarf-5")
def test_hot_functions_come_with_their_calls_and_what_can_be_done(profiled, compiler, flag):
    found = json.loads(profiled(flag, "-fcf-protection", compiler=compiler, options=["--json"]))
    functions = {each["name"]: each for each in found["functions"]}
    scale, walk = functions["scale"], functions["walk"]
    assert (scale["location"], scale["calls"], walk["calls"]) == ("main.c:4", 120000, 120000)
    assert scale["arguments"].startswith("n=4096 (")
    assert scale["arguments"].endswith("%), step=-2")
    assert "its loops at line 5 can be rewritten" in scale["advice"]
    assert "a copy can be specialised on step=-2" in scale["advice"]
    assert any("cannot be rewritten: main.c:8" in line for line in walk["advice"]), walk


@counts_calls
def test_without_debug_information_symbols_serve(profiled, tmp_path):
    text = profiled()
    assert "scale  (app)\n        120,000 calls\n" in text
    assert "Build it with -g" in text
    line = f'itercomp_tune_program(app RUN "\'in put\'" WORKING_DIRECTORY "{tmp_path}")\n'
    assert text.endswith(line)


@pytest.mark.long
def test_compile_commands_give_the_flags_that_debug_information_lacks(profiled, tmp_path):
    (tmp_path / "main.c").write_text(SOURCE.replace("float by", "REAL by"))
    flags = "-g", "-DREAL=float"
    assert "compile_commands.json" in profiled(*flags, options=["--once"])
    words = ["gcc", "-O2", "-Iinclude", *flags, "-c", "main.c"]
    entry = {"directory": str(tmp_path), "file": "main.c", "arguments": words}
    (tmp_path / "compile_commands.json").write_text(json.dumps([entry]))
    text = profiled(*flags, options=["--once"])
    assert "compile_commands.json" not in text
    assert "can be rewritten" in text


def test_a_program_that_cannot_be_profiled_is_a_mistake(profiled):
    with pytest.raises(UserError, match=r"status 1.*missing: No such file"):
        profiled(argument="missing")
    with pytest.raises(UserError, match="statically"):
        profiled("-static")
    with pytest.raises(UserError, match="no program"):
        CliRunner().invoke(command.profile, ["./nothing"], catch_exceptions=False)


def test_symbols_get_the_names_that_debug_information_would_give():
    require("c++filt")
    names = {
        "blur.constprop.0.isra.0": "blur",
        "_ZN2ns3dotIfEEvi.part.0": "ns::dot",
        "_ZNK12_GLOBAL__N_14MeshltERKS0_": "Mesh::operator<",
        "_ZN4GridIfEclEii": "Grid::operator()",
        "_ZZ4mainENKUliE_clEi": "main",
        "_Znwm": "operator new",
    }
    assert plain_names(names) == names
