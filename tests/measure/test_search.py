import pytest

from itercomp.core.errors import CannotTune
from itercomp.core.spec import ArraySpec
from itercomp.core.variant import Variant
from itercomp.measure.builder import Build
from itercomp.measure.race import race
from itercomp.measure.verification import Verifier
from itercomp.search.preparation import prepared
from itercomp.search.spaces.choice import choose_space
from projects import ROOT
from support import CASES
from tuning_rig import SCALE_LOOP, SLOW_SCALE, Listed, Rig, outcomes, scale_variant

NATIVE = ("-O2", "-march=native")
SIZES = {"m": 100, "n": 120}


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def test_failed_variants_are_recorded_and_the_search_goes_on(rig):
    variants = {
        "broken": scale_variant("not C;"),
        "crashes": scale_variant("__builtin_trap();"),
        "hangs": scale_variant("for (volatile int spin = 1; spin;) {}"),
        "wrong": scale_variant(after="if (m && n) out[0] += 0.5f;"),
        "right": scale_variant(),
    }
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), variants)
    assert outcomes(record) == {
        "broken": "build-failed",
        "crashes": "crashed",
        "hangs": "timed-out",
        "wrong": "wrong-answer",
        "right": "timed",
    }
    assert record.parameters == {"NAME": "right"}
    assert {"m": 0, "n": 0} in record.verified_sizes
    assert rig.lines[0].startswith("tuning at m=100 n=120 on ")
    assert any(line.startswith("5 variants, 5 run, 4 failed, in ") for line in rig.lines)
    assert rig.lines[-1].endswith(f"verified at {len(record.verified_sizes)} sizes")


@pytest.mark.parametrize(
    "faulty",
    [
        pytest.param(scale_variant(loop=SCALE_LOOP.replace("m * n", "m * n / 4 * 4")), id="edge"),
        pytest.param(scale_variant(after="(void)((volatile float *)in)[m * n];"), id="reads-past"),
        pytest.param(
            scale_variant(after="if (m*n) (void)((volatile float *)in)[-1];"), id="before"
        ),
        pytest.param(scale_variant(after="if (n == 1) out[-1] = 0;"), id="writes-before"),
        pytest.param(scale_variant("(void)*(volatile float *)in;"), id="loads-when-empty"),
        pytest.param(scale_variant("if (n == 49) m--;", blocks=(48,)), id="just-off-a-block"),
        pytest.param(scale_variant("if (m > n) m = n;"), id="mixes-up-sizes"),
        pytest.param(
            scale_variant(loop="for (int i = m * n; i-- > 0;) out[i] += 0.3f * in[i];"),
            id="ignores-overlap",
        ),
        pytest.param(
            scale_variant(loop=SCALE_LOOP.replace("0.3f", "0.3")), id="differs-in-the-last-bit"
        ),
    ],
)
def test_a_fault_that_the_tuned_size_hides_cannot_win(rig, faulty):
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"faulty": faulty})
    assert record.variant == Variant()
    assert record.reason.code == "all-failed"
    assert outcomes(record)["faulty"] in ("wrong-answer", "crashed")


def test_the_next_finalist_wins_where_the_first_fails(rig):
    variants = {
        "faulty": scale_variant("if (m == 1) return 1;"),
        "slower": scale_variant("for (volatile int idle = 0; idle < 3 * m * n; idle++) {}"),
    }
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), variants)
    assert record.parameters == {"NAME": "slower"}


def test_calls_that_the_spec_rules_out_are_not_verified(rig):
    job = rig.job(SLOW_SCALE, "scale", args=SIZES, assume=("n % 4 == 0 && m > 0",), no_alias=True)
    loop = "for (int i = m * n / 4 * 4; i-- > 0;) out[i] += 0.3f * in[i];"
    record = rig.search(job, {"narrow": scale_variant(loop=loop)})
    assert record.parameters == {"NAME": "narrow"}
    assert len(record.verified_sizes) > 3


def test_reordered_arithmetic_passes_where_the_user_allows_it(rig):
    job = rig.job(SLOW_SCALE, "scale", fp="reassociate", args=SIZES)
    record = rig.search(job, {"close": scale_variant(loop=SCALE_LOOP.replace("0.3f", "0.3"))})
    assert record.parameters == {"NAME": "close"}


def test_a_variant_that_the_projects_own_warnings_reject_cannot_win(rig):
    job = rig.job(SLOW_SCALE, "scale", ["-O2", "-Wall", "-Werror"], args=SIZES)
    record = rig.search(job, {"warns": scale_variant("m + n;")})
    assert outcomes(record) == {"warns": "build-failed"}


def test_the_original_stays_against_a_slower_variant(rig):
    slower = scale_variant("for (volatile int idle = 0; idle < 1000 * m * n; idle++) {}")
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"slower": slower})
    assert (record.reason.code, record.speedup, record.parameters) == ("no-gain", 1.0, {})
    assert rig.lines[-1].startswith("the original is built: the one variant is not")


def test_small_calls_go_to_the_original_where_the_winner_loses(rig):
    costly = scale_variant("for (volatile int idle = 0; idle < 30000; idle++) {}")
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES), {"costly": costly})
    least = record.variant.rewrite.least_sizes
    assert 1 < least["m"] <= 100 and 1 < least["n"] <= 120


def test_a_second_search_reuses_outcomes_and_counts_them_against_its_budget(rig):
    variants = {name: scale_variant(f"/* {name} */") for name in "abcd"}
    rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES, budget=2), variants)
    record = rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES, budget=3), variants)
    assert (len(record.trials), record.executions, record.exhausted) == (3, 1, False)


def test_an_original_that_outlasts_the_limit_gives_a_lower_bound(rig):
    source = SLOW_SCALE.replace("idle < 40", "idle < 20 * n")
    job = rig.job(source, "scale", args={"m": 1000, "n": 1000}, limit=10)
    record = rig.search(job, {"right": scale_variant()})
    assert record.original_cut_short and record.parameters == {"NAME": "right"}
    assert rig.lines[-1].startswith("over ")


def test_a_deadline_blames_no_variant(rig):
    with pytest.raises(CannotTune) as error:
        rig.search(rig.job(SLOW_SCALE, "scale", args=SIZES, limit=0.01), {"a": scale_variant()})
    assert error.value.reason.code == "time-limit"
    assert not rig.stored


def test_an_extent_that_depends_on_data_asks_for_the_spec(rig):
    with pytest.raises(CannotTune) as error:
        rig.search(rig.job(CASES / "traps.c", "histogram"), {})
    reason = error.value.reason
    assert reason.code == "unknown-extent"
    assert "'bins' has: its index depends on the data in 'index'" in reason.text
    assert reason.remedy == "add it to histogram.yaml:  arrays: {bins: {size: <expression>}}"


def test_with_that_spec_it_runs(rig):
    arrays = {"bins": ArraySpec(size="n"), "index": ArraySpec(range=("0", "n - 1"))}
    job = rig.job(CASES / "traps.c", "histogram", args={"n": 1000}, arrays=arrays)
    assert outcomes(rig.search(job, {"same": Variant()})) == {"same": "timed"}


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("struct s { int n; }; void f(struct s *p) { p->n++; }", "needs-driver"),
        ("int g(int); void f(int *a) { for (int i = 0; i < 9; i++) a[i] = g(i); }", "needs-driver"),
        (
            "void f(int *a) { for (int i = 0; i < 9; i++) a[i] = 1; __builtin_trap(); }",
            "cannot-run",
        ),
        ("void f(float *a) { for (int i = 0; i < 9; i++) a[i] /= a[i] - a[i]; }", "cannot-run"),
        ("void f(float *a) { while (*a) *a++ = 0; }", "unknown-extent"),
    ],
)
def test_a_kernel_that_cannot_be_run_says_why(rig, source, code):
    with pytest.raises(CannotTune) as error:
        rig.search(rig.job(source, "f"), {})
    assert error.value.reason.code == code
    assert error.value.reason.remedy


@pytest.mark.parametrize("fp", ["contract", "reassociate"])
@pytest.mark.long_except("contract")
def test_sizes_at_which_the_answer_is_rounding_noise_are_left_to_the_unfused_build(tmp_path, fp):
    source = (ROOT / "kernels/corpus/gram_schmidt.c").read_text()
    if "__FMA__" not in (rig := Rig(tmp_path)).job(source, "gram_schmidt", NATIVE).dialect.macros:
        pytest.skip("this CPU has no fused multiply-add")
    job = rig.job(source, "gram_schmidt", NATIVE, fp=fp, args={"n": 40, "d": 90})
    with prepared(job, tmp_path / "work", rig, choose_space) as (mix, _):
        verified = Verifier(mix.bench, mix.largest.baseline).verify(Variant(flags=("-O1",)))
    is_listed = any(sizes["n"] > sizes["d"] + 2 > 4 for sizes in verified.sizes)
    assert is_listed == (fp == "contract")  # without one, there is no verdict


def test_a_variant_that_crashes_once_in_the_race_does_not_win_it(rig):
    once = f'int unlink(const char *); if (!unlink("{rig.folder}/bomb")) __builtin_trap();'
    job, variant = rig.job(SLOW_SCALE, "scale", args=SIZES), scale_variant(once)
    with prepared(job, rig.folder / "work", rig, lambda *_: Listed({})) as (mix, _):
        (program,), baseline = mix.bench.build(Build(variant)), mix.largest.baseline
        assert race(mix.bench, baseline, program, baseline.time / 9, 60).is_won
        (rig.folder / "bomb").touch()
        assert not race(mix.bench, baseline, program, baseline.time / 9, 60).is_won
