import subprocess

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.core.spec import Workload
from itercomp.core.variant import Replacement, Rewrite, Variant
from itercomp.search.finals.thresholds import conditions
from support import require
from tuning_rig import SCALE_LOOP, SLOW_SCALE, Rig, outcomes

SMALL, LARGE = {"m": 20, "n": 20}, {"m": 20, "n": 320}
MIX = (Workload(SMALL, 3), Workload(LARGE))


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def idling(turns, ballast=0):
    """Idles `turns` times an element, where the original idles 40 times."""
    helper = (
        "static __attribute__((noinline)) int\n"
        "itercomp_scale_0(int m, int n, const float *in, float *out) {\n"
        f'if (m == -7) __asm__ volatile(".fill {ballast}, 1, 0");\n'
        "for (int i = 0; i < m * n; i++)\n"
        f"    for (volatile int idle = 0; idle < ({turns}); idle++) {{}}\n"
        f"{SCALE_LOOP} return 1; }}\n"
    )
    return Variant(Rewrite(helper, (Replacement(0, 0, "itercomp_scale_0(m, n, in, out)"),)))


def branches(record):
    return [(branch.condition, branch.parameters.get("NAME")) for branch in record.dispatch]


def test_sizes_that_want_different_winners_each_get_theirs(rig):
    variants = {"small": idling("n < 50 ? 0 : 400"), "large": idling("n < 50 ? 400 : 0")}
    record = rig.search(rig.job(SLOW_SCALE, "scale", workloads=MIX), variants)
    assert branches(record) == [("n < 80", "small"), ("1", "large")]
    assert record.parameters == {"NAME": "small"}
    assert SMALL in record.verified_sizes and LARGE in record.verified_sizes


@pytest.mark.long
def test_without_room_for_a_dispatch_the_weights_decide(rig):
    variants = {
        "small": idling("n < 50 ? 0 : 10", ballast=2000),
        "large": idling("n < 50 ? 10 : 0", ballast=2000),
    }
    mix = (Workload(SMALL), Workload(LARGE, 50))
    record = rig.search(rig.job(SLOW_SCALE, "scale", workloads=mix, max_code_size=3500), variants)
    assert (record.parameters, record.dispatch) == ({"NAME": "large"}, ())
    assert 2000 < record.code_size <= 3500


@pytest.mark.long
def test_no_workload_is_left_with_a_variant_that_slows_it(rig):
    mix = (Workload(SMALL), Workload(LARGE, 1000))
    variants = {"large": idling("n < 50 ? 400 : 0")}
    record = rig.search(rig.job(SLOW_SCALE, "scale", workloads=mix), variants)
    if record.reason:  # a busy machine made the original's own loops look slower
        assert record.reason.text.endswith("without slowing a workload")
    else:
        assert branches(record) == [("n < 80", None), ("1", "large")]


def test_a_wrong_answer_at_any_workload_counts(rig):
    variants = {"wrong": idling("n == 20 ? (out[0] = 9, 0) : 0")}
    record = rig.search(rig.job(SLOW_SCALE, "scale", workloads=MIX), variants)
    assert outcomes(record) == {"wrong": "wrong-answer"}


def test_thresholds_use_as_many_sizes_as_it_takes():
    chosen = [({"m": 4, "n": 4}, "a"), ({"m": 4, "n": 64}, "b"), ({"m": 400, "n": 4}, "c")]
    assert conditions(chosen, {"m": "m", "n": "n"}) == [
        ("m < 40 && n < 16", "a"),
        ("m < 40", "b"),
        ("1", "c"),
    ]
    assert conditions(chosen, {"m": "m"}) is None
    steps = [({"n": 3}, "a"), ({"n": 24}, "b"), ({"n": 300}, "c")]
    assert conditions(steps, {"n": "n"}) == [("n < 8", "a"), ("n < 84", "b"), ("1", "c")]


def test_a_faster_variant_that_is_too_large_cannot_win(rig):
    require("nm")
    variants = {"fast": idling(0, ballast=5000), "fits": idling(4)}
    job = rig.job(SLOW_SCALE, "scale", ["-O2", "-flto"], args=LARGE, max_code_size=2000)
    record = rig.search(job, variants)
    assert record.parameters == {"NAME": "fits"}
    assert record.trials[0].outcome.code_size > 5000

    copy = rig.folder / "copy.c"
    copy.write_bytes(splice(job.kernel.source, [(job.kernel, record.variant.rewrite)]))
    subprocess.run(["gcc", "-O2", "-c", copy], cwd=rig.folder, check=True)
    symbols = subprocess.check_output(["nm", "-S", "copy.o"], cwd=rig.folder, text=True)
    sizes = [int(line.split()[1], 16) for line in symbols.splitlines() if "scale" in line]
    assert record.code_size == sum(sizes)


def test_the_smallest_correct_variant_wins_however_slow(rig):
    source = SLOW_SCALE.replace("idle < 40", "idle < IDLE").replace("{\n", "{ BALLAST\n", 1)
    ballast = "-DBALLAST=if (m == -7) { volatile int pad = 0; " + "pad++; " * 40 + "}"
    job = rig.job(source, "scale", ["-O2", "-DIDLE=4", ballast], args=LARGE, objective="size")
    variants = {
        "wrong": Variant(macros={"BALLAST": "return;"}),
        "slow": Variant(macros={"BALLAST": "", "IDLE": "100"}),
        "fast": idling(0),
    }
    record = rig.search(job, variants)
    assert record.parameters == {"NAME": "slow"}
    assert record.code_size < record.original_code_size


def test_a_kernel_that_is_inlined_away_still_has_a_size(rig):
    caller = "void user(const float *in, float *out) { scale(3, 5, in, out); }\n"
    job = rig.job("static " + SLOW_SCALE + caller, "scale", args=SMALL, max_code_size=10)
    record = rig.search(job, {"fast": idling(0)})
    assert (record.reason.code, record.trials) == ("code-size", ())
    assert record.code_size > 10


def test_a_dispatch_does_not_read_a_struct_that_is_missing(rig):
    source = """struct shape { int rows; };
    void clear(struct shape *c, float *x) { if (c) for (int i = 0; i < c->rows; i++) x[i] = 0; }"""
    (rows,) = (s for s in rig.job(source, "clear").kernel.scalars.values() if s.owner)
    (test, _), _ = conditions([({"r": 4}, "a"), ({"r": 64}, "b")], {"r": rows.safe_spelling})
    main = f"int main(void) {{ struct shape *volatile c = 0; return !({test}); }}"
    (rig.folder / "main.c").write_text(source + main)
    subprocess.run([require("gcc"), "main.c"], cwd=rig.folder, check=True)
    subprocess.run([rig.folder / "a.out"], check=True)
