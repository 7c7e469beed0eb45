"""Idle loops make each loss so large that no noise can hide it."""

from dataclasses import replace

import pytest
from verdict_rig import mix_of

from itercomp.compiler.analysis.shapes import Shapes
from itercomp.core.spec import ArraySpec
from itercomp.core.variant import Replacement, Rewrite, Variant
from itercomp.measure.inputs.branches import branch_cases
from itercomp.measure.verification import Verified
from itercomp.search.finals.small_calls import sparing_small_calls
from itercomp.search.verdicts.verdicts import Verdicts
from tuning_rig import Rig

N = {"n": 2000}
PARAMETERS = "int n, const float *restrict a, float *restrict c, float level"


def idle(count):
    return f"for (volatile int idle = 0; idle < {count}; idle++) {{}}"


def skipping(test):
    body = f"for (int i = 0; i < n; i++) if ({test}) {{ {idle(600)} c[i] = 1; }}"
    return f"void f({PARAMETERS}) {{ {body} }}"


def never_skipping(test):
    body = f"for (int i = 0; i < n; i++) {{ {idle(40)} if ({test}) c[i] = 1; }} return 1;"
    helper = f"static int fast({PARAMETERS}) {{ {body} }}\n"
    return Variant(Rewrite(helper, (Replacement(0, 0, "fast(n, a, c, level)"),)))


@pytest.mark.parametrize(
    ("test", "where"),
    [
        ("a[i] != 0", "'a' mostly 0"),
        ("a[i] != -7", "'a' mostly -7"),
        ("a[i] < level", "'a' mostly 129.5"),
        ("level != 0", "level=0"),
    ],
)
@pytest.mark.long_except("*mostly 0", "level*")
def test_a_variant_loses_that_is_slower_where_the_original_skips_work(tmp_path, test, where):
    with mix_of(tmp_path, skipping(test), args=N) as mix:
        detail = Verdicts(mix).of(never_skipping(test)).detail
    assert "times as long as the original" in detail
    assert where in detail


def test_it_wins_where_the_spec_rules_such_data_out(tmp_path):
    arrays = {"a": ArraySpec(range=("1", "2"))}
    with mix_of(tmp_path, skipping("a[i] != 0"), args=N, arrays=arrays) as mix:
        assert isinstance(Verdicts(mix).of(never_skipping("a[i] != 0")), Verified)


def test_the_search_says_why_the_original_stays(tmp_path):
    rig = Rig(tmp_path)
    job = rig.job(skipping("a[i] != 0"), "f", args=N)
    record = rig.search(job, {"dense": never_skipping("a[i] != 0")})
    assert (record.variant, record.reason.code) == (Variant(), "no-gain")
    assert "'a' mostly 0" in record.reason.text


def test_a_condition_is_traced_through_scalars_to_its_array(tmp_path):
    row = "float x = a[i]; if (x == 0) continue; for (int j = 0; j < n; j++) c[j] += x;"
    body = f"for (int i = 0; i < n; i++) {{ {row} }}"
    job = Rig(tmp_path).job(f"void f({PARAMETERS}) {{ {body} }}", "f", args=N)
    shapes = Shapes(job.kernel, job.spec)
    first = branch_cases(shapes, shapes.for_tuning(), "signed", guarding_only=True)[0]
    assert first.description.endswith("with 'a' mostly 0")


@pytest.mark.long
def test_sparse_data_is_tried_under_a_driver_too(tmp_path):
    driver = """static float a[2000], c[2000];
        void itercomp_setup(void) { for (int i = 0; i < 2000; i++) a[i] = 1; }
        void itercomp_run(void) { f(2000, a, c, 1); }
        void itercomp_check(void) { itercomp_output_f32(c, 2000); }"""
    with mix_of(tmp_path, skipping("a[i] != 0"), driver=driver) as mix:
        assert "'a' mostly 0" in Verdicts(mix).of(never_skipping("a[i] != 0")).detail


def test_a_macro_whose_set_up_slows_small_calls_loses_unless_they_are_ruled_out(tmp_path):
    loop = f"for (int i = 0; i < n; i++) {{ {idle('(M ? 0 : 100)')} x[i] = 1; }}"
    source = f"void f(int n, int *x) {{ {idle('M')} {loop} }}"
    variant = Variant(macros={"M": "9000"})
    with mix_of(tmp_path, source, ("-O2", "-DM=0"), args=N) as mix:
        assert "times as long as the original at n=2" in Verdicts(mix).of(variant).detail
    with mix_of(tmp_path, source, ("-O2", "-DM=0"), args=N, assume=("n >= 2000",)) as mix:
        assert isinstance(Verdicts(mix).of(variant), Verified)


@pytest.mark.parametrize(
    ("parameters", "n", "x", "call", "least"),
    [
        ("int n, int *x", "n", "x", "f(9000, data)", range(8, 2049)),
        ("const list *p", "p->n", "p->x", "f(&(list){9000, data})", range(8, 2049)),
        ("list v", "v.n", "v.x", "f((list){9000, data})", range(8, 2049)),
        ("int n, int *x, void *unknown", "n", "x", "f(9000, data, 0)", [4500]),
    ],
    ids=["plain", "pointer-to-struct", "struct", "only-the-driver-can-call-it"],
)
@pytest.mark.long_except("plain")
def test_small_calls_under_a_driver_go_to_the_original(tmp_path, parameters, n, x, call, least):
    loop = f"for (int i = 0; i < {n}; i++) {{ {idle(100)} {x}[i] = 1; }}"
    source = f"typedef struct {{ int n, *x; }} list;\nvoid f({parameters}) {{ {loop} }}"
    driver = f"""static int data[9000];
        void itercomp_setup(void) {{}}
        void itercomp_run(void) {{ {call}; }}
        void itercomp_check(void) {{ itercomp_output_bytes(data, sizeof data); }}"""
    body = f"{idle(10000)} for (int i = 0; i < n; i++) x[i] = 1; return 1;"
    rewrite = Rewrite(f"static int fast(int n, int *x) {{ {body} }}\n", ())
    variant = Variant(replace(rewrite, replacements=(Replacement(0, 0, f"fast({n}, {x})"),)))
    with mix_of(tmp_path, source, driver=driver) as mix, mix.bench.clock.leaving(1e6):
        guarded, _ = sparing_small_calls(mix, mix.workloads, variant)
    (size,) = guarded.rewrite.least_sizes.values()
    assert size in least
