import subprocess
from dataclasses import replace

import pytest
from spaces_under_test import job_for

from itercomp.compiler.codegen.dispatch import dispatch
from itercomp.compiler.codegen.splice import splice
from itercomp.core.errors import CannotTune
from itercomp.search.spaces.loops import loops_space, tile_unroll_space
from support import CASES

PROGRAM = """
#include <stdio.h>
#define N 64
static int in[N * N], out[N * N];
static void k(int n, const int *a, int *b)
{
    int work[N][N];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            work[j][i] = 3 * a[i * n + j];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int p = 0; p < n; p++)
                b[i * n + j] += work[i][p] * work[p][j];
    /* MORE */
}
int main(void)
{
    for (int n = 0; n <= N; n += 7) {
        unsigned sum = 0;
        for (int i = 0; i < N * N; i++) in[i] = i % 11, out[i] = 0;
        k(n, in, out);
        for (int i = 0; i < N * N; i++) sum = sum * 31 + (unsigned)out[i];
        printf("%u\\n", sum);
    }
}
"""


def job_of(folder, more="", **spec):
    source = folder / "k.c"
    source.write_text(PROGRAM.replace("/* MORE */", more))
    return job_for(source, "k", {"n": 64}, **spec)


def output(job, rewrite):
    source = job.kernel.source
    copy, program = source.with_name("copy.c"), source.with_name("program")
    copy.write_bytes(splice(source, [(job.kernel, rewrite)] if rewrite else []))
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", "-Wno-maybe-uninitialized", "-fsanitize=address"]
    subprocess.run(["gcc", *flags, copy, "-o", program], check=True)
    return subprocess.run([program], check=True, capture_output=True).stdout


def test_the_papers_space_has_its_2000_points_and_its_working_set():
    space = tile_unroll_space(job_for(CASES / "nests.c", "matmul", {"n": 300}), {"n": 300})
    assert space.size == 2000
    assert space.parameters((37, 5)) == {"TILE": 37, "UNROLL": 5}
    assert space.estimate((37, 5)).working_set == 3 * 37 * 37 * 8


@pytest.mark.parametrize("point", [(1, 1), (3, 20), (17, 4), (100, 7)])
def test_tiled_and_unrolled_loops_give_the_same_answers(tmp_path, point):
    job = job_of(tmp_path)
    rewrite = tile_unroll_space(job, job.spec.args).variant(point).rewrite
    assert output(job, rewrite) == output(job, None)


def test_a_nest_that_cannot_be_tiled_is_refused():
    with pytest.raises(CannotTune, match="tiled"):
        tile_unroll_space(job_for(CASES / "traps.c", "diagonal", {"n": 50}), {"n": 50})


def test_padding_keeps_to_the_stack_limit(tmp_path):
    job = job_of(tmp_path)
    space = loops_space(job, job.spec.args)
    assert space.canonical((*space.starts()[0][:-1], 4))
    assert space.canonical((*space.starts()[0][:-1], 16)) is None


def test_a_local_array_is_padded_for_rewritten_and_original_loops_alike(tmp_path):
    job = job_of(tmp_path, max_stack=65536)
    space = loops_space(job, job.spec.args)
    point = space.canonical((*space.starts()[0][:-1], 16))
    assert space.parameters(point)["PAD_WORK"] == 16
    rewrite = space.variant(point).rewrite
    assert b"work[N][(N) + 16]" in splice(job.kernel.source, [(job.kernel, rewrite)])
    expected = output(job, None)
    assert output(job, rewrite) == expected
    assert (
        output(
            job,
            replace(
                rewrite,
                replacements=(
                    rewrite.replacements[0],
                    replace(rewrite.replacements[1], call=f"0 && {rewrite.replacements[1].call}"),
                ),
            ),
        )
        == expected
    )


@pytest.mark.parametrize(
    "use", ["b[0] += sizeof work;", "b[0] += (&work[0][0])[70];", "b[0] += *work[1];"]
)
def test_an_array_whose_layout_shows_is_not_padded(tmp_path, use):
    assert job_of(tmp_path, use).kernel.arrays["work"].row_length is None


def test_dispatch_runs_each_size_through_its_own_case(tmp_path):
    job = job_of(tmp_path)
    space = tile_unroll_space(job, job.spec.args)
    small, large = (space.variant(point).rewrite for point in [(4, 2), (32, 3)])
    expected = output(job, None).split()
    assert (
        output(job, dispatch([("n < 10", None), ("n < 30", small), ("1", large)])).split()
        == expected
    )

    broken = replace(small, helpers=small.helpers.replace("3 * a[", "4 * a["))
    found = output(job, dispatch([("n < 10", None), ("n < 30", broken), ("1", large)])).split()
    assert [7 * n for n, line in enumerate(found) if line != expected[n]] == [14, 21, 28]
