"""Rewritten loops give the original's answers. scripts/fuzz is the long run."""

import subprocess
from pathlib import Path

import pytest
from differential import Setup, compare, listed_kernels, simd_flags

from itercomp.core.spec import Spec

KERNELS = listed_kernels()


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.long_except(
    "product",
    "min_plus_if",
    "saturation",
    "jacobi",
    "gauss_seidel",
    "position_of_maximum",
    "triangular_solve",
    "global_sum",
)
def test_rewritten_loops_run_and_agree_with_the_original(name: str, tmp_path: Path) -> None:
    number = list(KERNELS).index(name)
    compiler = "clang" if number % 4 == 3 else "gcc"
    flags = simd_flags()[-1 if number % 3 else 0]
    result = compare(KERNELS[name], tmp_path, Setup(compiler, flags, seed=number))
    assert len(result.ran) == len(result.sources)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_an_element_that_meets_itself_draws_no_warning(compiler: str, tmp_path: Path) -> None:
    text = """void kernel(int n, int m, int ld, int *a, int *b, int *c) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++) {
                c[i] = j < 3 ? a[j] : c[i];
                c[i] += c[i + 0] == c[0 + i];
            }
    }"""
    assert compare(text, tmp_path, Setup(compiler, points=2)).ran


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_a_value_that_nothing_reads_draws_no_warning(compiler: str, tmp_path: Path) -> None:
    text = """void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        double s = 0;
        for (int i = 0; i < n; i++) {
            s = sqrt(a[i]);
            c[i] = b[i];
        }
        (void)s;
    }"""
    assert compare(text, tmp_path, Setup(compiler)).ran


def test_nothing_is_stored_after_a_strided_loop_that_skips_its_case(tmp_path: Path) -> None:
    text = """void kernel(int n, int m, int ld, float *a, float *b, float *c) {
        for (int i = 0; i < n; i++)
            for (int j = i; j < m; j++) {
                c[j] += c[0];
                for (int k = i + 1; k < m; k += 3)
                    if (k == j)
                        c[0] = a[k];
            }
    }"""
    assert compare(text, tmp_path, Setup(points=2)).ran


def test_a_sum_along_a_diagonal_overflows_no_more_than_the_source(tmp_path: Path) -> None:
    text = """void kernel(int n, int m, int ld, int *a, int *b, int *c) {
        if (m < 3) return;
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                c[i + j] += (i + j == 2) * (2 * (i > 0) - 1) * 2000000000;
    }"""
    assert compare(text, tmp_path, Setup(points=3, seed=1, having="j_i.*VECTOR': 'none'")).ran


@pytest.mark.long
def test_a_float_sum_of_doubles_is_rounded_at_each_step(tmp_path: Path) -> None:
    text = """void kernel(int n, int m, int ld, double *a, double *b, float *c) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                for (int k = 0; k < n; k++)
                    c[i * ld + j] += a[i * ld + k] * b[k * ld + j];
    }"""
    jammed = "_k', .*VECTOR': 'none'.*JAM_J': [2-8],.*JAM_K': [2-8],"  # about 1 point in 100
    assert compare(text, tmp_path, Setup(optimised=True, points=16, having=jammed)).ran


def test_the_original_runs_when_memory_runs_out(tmp_path: Path) -> None:
    spec = Spec(heap=True)
    result = compare(KERNELS["product"], tmp_path, Setup(size=600, out_of_memory=True, spec=spec))
    assert "__builtin_malloc" in result.sources[0]
    assert not result.ran


@pytest.mark.long
def test_without_a_pool_the_stack_limit_is_kept(tmp_path: Path) -> None:
    spec = Spec(max_static=0, max_stack=8192)
    result = compare(KERNELS["product"], tmp_path, Setup(size=600, points=2, spec=spec))
    assert len(result.ran) == len(result.sources)
    for source in result.sources:
        assert "malloc(" not in source and "itercomp_claim" not in source
        (tmp_path / "plain.c").write_text(source)
        subprocess.run(
            ["gcc", "-O2", "-Werror=stack-usage=8192", "-c", "plain.c"], cwd=tmp_path, check=True
        )


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("standard", ["c89", "c99"])
@pytest.mark.long_except("c89-gcc")
def test_old_standards_build_without_warnings(compiler: str, standard: str, tmp_path: Path) -> None:
    text = KERNELS["min_plus_if"].replace("for (int ", "for (").replace("{", "{ int i, j, k;", 1)
    assert compare(text, tmp_path, Setup(compiler, (f"-std={standard}", "-pedantic"))).ran


@pytest.mark.parametrize("name", ["triangular_solve", "global_sum"])
def test_reordered_sums_stay_close(name: str, tmp_path: Path) -> None:
    assert compare(KERNELS[name], tmp_path, Setup(fp="reassociate", points=2)).ran
