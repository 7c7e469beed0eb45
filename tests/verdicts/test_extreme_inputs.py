"""A variant that rests on macros or flags is held to the original on hostile inputs."""

import pytest
from verdict_rig import PASSES, judged, mix_of, with_values

from itercomp.core.spec import ArraySpec
from itercomp.core.variant import Replacement, Rewrite, Variant
from tuning_rig import Rig, outcomes

N = {"n": 200}
LOOP = "for (int i = 0; i < n; i++)"


def total(element, term, more=""):
    body = f"M sum = 0; {LOOP} sum += {term}; return sum;"
    return f"int64_t f(int n, const {element} *x{more}) {{ {body} }}"


@pytest.mark.parametrize(
    ("source", "narrow"),
    [
        pytest.param(total("int16_t", "x[i] * x[i]"), "int32_t", id="squares"),
        pytest.param(total("int32_t", "x[i] * x[i]"), "int32_t", id="undefined-at-full-range"),
        pytest.param(total("int8_t", "x[i] * x[i]"), "int32_t", id="only-in-long-calls"),
        pytest.param(total("int8_t", "x[i] * gain", ", int16_t gain"), "int32_t", id="scalar"),
        pytest.param(total("int32_t", "x[i]"), "float", id="rounded"),
    ],
)
@pytest.mark.long_except("squares", "rounded")
def test_a_sum_that_is_too_narrow_loses(tmp_path, source, narrow):
    wrong, right = with_values(tmp_path, source, "int64_t", narrow, "__int128", args=N)
    assert "'the result' differs" in wrong
    assert right == PASSES


def test_a_narrow_sum_passes_where_the_spec_bounds_data_and_size(tmp_path):
    spec = {"arrays": {"x": ArraySpec(range=("-2048", "2047"))}, "assume": ("n <= 256",)}
    source = total("int16_t", "x[i] * x[i]")
    assert with_values(tmp_path, source, "int64_t", "int32_t", args=N, **spec) == [PASSES]


@pytest.mark.parametrize(("flags", "passes"), [((), True), (("-fwrapv",), False)])
def test_a_variant_may_differ_only_where_the_original_overflows(tmp_path, flags, passes):
    source = total("int16_t", "x[i] * x[i]")
    (verdict,) = with_values(tmp_path, source, "int32_t", "int64_t", flags=("-O2", *flags), args=N)
    assert (verdict == PASSES) == passes


def test_an_original_that_always_overflows_excuses_nothing(tmp_path):
    source = f"int f(int n, const int *x) {{ int h = 1; {LOOP} h = h * 31 + (M)x[i]; return h; }}"
    assert "differs" in with_values(tmp_path, source, "int", "short", args=N)[0]


def test_a_call_that_an_assertion_rules_out_is_not_held_against_a_variant(tmp_path):
    source = """#include <assert.h>
        void f(int n, int *x) {
            assert(n % 4 == 0);
            for (int i = 0; i < n / M * M; i++) x[i] ^= 1;
        }"""
    spec = {"args": N, "arrays": {"x": ArraySpec(size="n")}, "flags": ("-O2", "-DNDEBUG")}
    assert with_values(tmp_path, source, "1", "4", **spec) == [PASSES]


def test_a_shortcut_that_holds_only_for_small_floats_loses(tmp_path):
    source = f"void f(int n, float *x) {{ {LOOP} x[i] = (M)x[i]; }}"
    assert "'x' differs" in with_values(tmp_path, source, "int64_t", "int32_t", args=N)[0]


@pytest.mark.parametrize("qualifier", ["", "restrict"])
def test_a_value_that_breaks_calls_in_place_loses_unless_they_are_ruled_out(tmp_path, qualifier):
    source = f"""void f(int n, const int *{qualifier} x, int *{qualifier} y) {{
        {LOOP} {{ if (M) y[i] = 0; y[i] = x[i] & 7; }} }}"""
    (verdict,) = with_values(tmp_path, source, "0", "1", args=N)
    assert (verdict == PASSES) if qualifier else ("with y = x" in verdict and "restrict" in verdict)


def test_a_flag_that_changes_results_only_on_large_values_loses(tmp_path):
    source = f"void f(int n, int *x) {{ {LOOP} x[i] = x[i] + 1000 > x[i]; }}"
    with mix_of(tmp_path, source, ("-O2", "-fwrapv"), args=N, objective="size") as mix:
        wrong, right = judged(mix, Variant(flags=("-fno-wrapv",)), Variant(flags=("-O1",)))
    assert "'x' differs" in wrong
    assert right == PASSES


def test_the_search_itself_rejects_a_narrow_sum(tmp_path):
    rig = Rig(tmp_path)
    source = "#include <stdint.h>\n" + total("int16_t", "x[i] * x[i]")
    job = rig.job(source, "f", ("-O2", "-DM=int64_t"), args=N)
    record = rig.search(job, {"narrow": Variant(macros={"M": "int32_t"})})
    assert outcomes(record) == {"narrow": "wrong-answer"}


def test_the_deadline_takes_no_case_from_verification(tmp_path):
    source = "#define M int64_t\n" + total("int8_t", "x[i]")
    with mix_of(tmp_path, source, args=N) as mix, mix.bench.clock.leaving(1e6):
        late = "static int late(int n) { return n == 1; }\n"
        faulty = Variant(Rewrite(late, (Replacement(0, 0, "late(n)"),)))
        assert "differs from the original's at n=1" in judged(mix, faulty)[0]


def test_a_variant_that_is_wrong_only_when_vectorised_is_not_rebuilt_until_it_passes(tmp_path):
    """As gcc 12's vectoriser is, which fuses complex products in spite of -ffp-contract=off."""
    source = f"void f(int n, float *x) {{ {LOOP} x[i] *= 3; }}"
    helper = f"static int fast(int n, float *x) {{ {LOOP} x[i] *= 3 + __FAULT; return 1; }}\n"
    compiler = tmp_path / "gcc"
    compiler.write_text(
        '#!/bin/sh\ncase "$*" in *-fno-tree-loop-vectorize*) w=0;; *) w=1e-6f;; esac\n'
        'exec gcc -D__FAULT=$w "$@"\n'
    )
    compiler.chmod(0o755)
    with mix_of(tmp_path, source, compiler=str(compiler), args=N) as mix:
        (verdict,) = judged(mix, Variant(Rewrite(helper, (Replacement(0, 0, "fast(n, x)"),))))
    assert "'x' differs" in verdict
