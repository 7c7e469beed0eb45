"""A short run of the fuzzer finds nothing, unless the compiler is wrong. scripts/fuzz is long."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from fuzzer.attempts import Hunt
from fuzzer.cases import random_case
from fuzzer.idioms import IDIOMS
from fuzzer.shrinking import smallest

from support import require


@pytest.mark.long
def test_a_kernel_of_each_idiom_agrees_with_the_original(tmp_path):
    hunt = Hunt(points=1, kept=tmp_path)
    counts = sum((hunt.attempt(idiom, 0) for idiom in IDIOMS), Counter())
    assert [fault.read_text() for fault in tmp_path.glob("*/fault.txt")] == []
    assert counts["ran"] > counts["pairs"] / 2
    assert counts["vectorised"] > len(IDIOMS) / 5


@pytest.mark.long
def test_a_rewrite_that_ignores_dependences_is_exposed_and_shrunk(tmp_path):
    here = Path(__file__).parent
    options = ["--illegal", "--idiom=stencil", "--points=3", "--pairs=3", "--shrink=4"]
    require("clang")
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "fuzzer",
            *options,
            "--kernels=12",
            "--jobs=1",
            f"--faults={tmp_path}",
        ],
        env=os.environ | {"PYTHONPATH": f"{here}:{here.parent}"},
        check=False,
    )
    assert done.returncode == 1
    (kept,) = tmp_path.iterdir()
    assert re.search(r"wrong (\w\[|total)", (kept / "fault.txt").read_text())
    _, shrunk = (kept / "shrunk.c").read_text().split("\n", 1)
    assert len(shrunk) < len(random_case("stencil", int(kept.name.split("-")[1]), 3)[0])


@pytest.mark.parametrize("idiom", IDIOMS)
def test_a_seed_decides_the_case(idiom):
    first, second = ([random_case(idiom, seed, 1) for seed in range(20)] for _ in range(2))
    assert first == second
    assert len({text for text, _ in first}) > 10


def test_shrinking_leaves_what_the_fault_needs():
    text = """static int twice(int x) { return 2 * x; }
void kernel(int n, int *a, int *c) {
for (int i = 0; i < n; i++) {
int v = a[i];
for (int j = 0; j < n; j++) {
c[j] = 0;
}
if (v > 3) c[i] = twice((v + (a[i + 1] * 3)));
}
}
#ifdef WITH_CALLER
kernel(n, a, c);
"""
    assert (
        smallest(text, lambda shorter: bool(re.search(r"c\[i\] = .*a\[i \+ 1\]", shorter)), 100)
        == """
void kernel(int n, int *a, int *c) {
for (int i = 0; i < n; i++) {
c[i] = a[i + 1];
}
}
#ifdef WITH_CALLER
kernel(n, a, c);
"""
    )
