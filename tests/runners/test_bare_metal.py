"""The harness on a board with no operating system."""

import subprocess

import pytest
from board_rig import (
    M7,
    SIZES,
    board_job,
    describe_board,
    flashings,
    measuring,
    scripted_board,
)

from itercomp.core.errors import UserError
from itercomp.core.outcome import BuildFailed, Crashed, Timed, WrongAnswer
from itercomp.measure.race import race
from itercomp.measure.verification import Verified, Verifier
from itercomp.measure.workload_mix import TimedWorkload, WorkloadMix
from itercomp.target.board import PRESETS
from support import require
from tuning_rig import SLOW_SCALE, Rig, outcomes, scale_variant, with_frame

SPIN = """
void spin(int n, int *out)
{
    for (int i = 0; i < n; i++)
        __asm__ volatile("nop; nop; nop; nop; nop; nop; nop; nop");
    out[0] = 1;
}
"""
RECURSION = """
__attribute__((noinline))
int deep(int k) { volatile int a[64]; a[0] = k; return deep(k + 1) + a[0]; }
deep(0);
"""


def count_of(folder, n, **options):
    folder.mkdir(exist_ok=True)
    job = board_job(folder, SPIN, "spin", args={"n": n}, **options)
    with measuring(job, folder) as (_, baseline):
        return job.machine.meter.count(baseline.time)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a board")
    job = board_job(folder, SLOW_SCALE, runner=scripted_board(folder, "board"), args=SIZES)
    with measuring(job, folder) as (bench, baseline):
        yield folder, bench, baseline


def test_a_preset_counts_instructions_exactly(tmp_path):
    few, many = (count_of(tmp_path / str(n), n) for n in (100, 1100))
    # Eight, and two or three for the loop.
    assert many - few in (10_000, 11_000)
    assert few < 1200


def test_the_other_preset_is_a_cortex_m7(tmp_path):
    source = "void halve(int n, double *x) { for (int i = 0; i < n; i++) x[i] *= 0.3; }"
    job = board_job(tmp_path, source, "halve", "qemu-mps2-an500", M7, args={"n": 100})
    with measuring(job, tmp_path) as (_, baseline):
        assert job.machine.meter.count(baseline.time) < 1000  # so no double is done in software
    assert job.dialect.float_registers == {4: 32, 8: 16}


@pytest.mark.parametrize(
    ("timer", "per_instruction"),
    [({"hz": 25e6, "bits": 16, "ticks_per_instruction": 3.2}, 1), ("systick", 3.2)],
)
def test_a_call_may_outlast_the_timer(tmp_path, timer, per_instruction):
    n = 1_200_000  # over twice the 24 bits of SysTick
    sources = ["mps2_startup.c", *(() if timer == "systick" else ["mps2_timer.c"])]
    runner = describe_board(tmp_path, timer=timer, sources=[str(PRESETS / s) for s in sources])
    assert 10 * n <= count_of(tmp_path, n, runner=runner) / per_instruction < 11.3 * n


def test_the_image_has_no_heap_and_no_stdio(rig):
    _, _, baseline = rig
    listing = subprocess.check_output([require("arm-none-eabi-nm"), baseline.program], text=True)
    names = {line.split()[-1].strip("_") for line in listing.splitlines()}
    assert "itercomp_measure" in names
    assert not names & {"malloc", "malloc_r", "sbrk", "printf", "vfprintf_r", "write", "open"}


@pytest.mark.long
def test_faults_and_hangs_are_outcomes_and_spare_their_neighbours(tmp_path):
    rig = Rig(tmp_path)
    record = rig.search(
        board_job(tmp_path, SLOW_SCALE, args=SIZES, space=("loops",)),
        {
            "bus": scale_variant("*(volatile int *)0xf0000000 = 1;"),
            "good": scale_variant(),
            "trap": scale_variant("__builtin_trap();"),
            "code": scale_variant("*(volatile int *)0x100 = 1;"),
            "stack": scale_variant(RECURSION),
            "hang": scale_variant("for (;;) {}"),
            "wrong": scale_variant(after="out[0] = 5;"),
            "stray": scale_variant(after="out[m * n] = 5;"),
        },
    )
    assert outcomes(record) == {
        **dict.fromkeys(("bus", "trap", "code", "stack"), "crashed"),
        **dict.fromkeys(("wrong", "stray"), "wrong-answer"),
        "good": "timed",
        "hang": "timed-out",
    }
    assert all("faulted" in t.outcome.detail for t in record.trials if type(t.outcome) is Crashed)
    assert (record.parameters, record.metric) == ({"NAME": "good"}, "instructions")
    (good,) = (trial.outcome for trial in record.trials if isinstance(trial.outcome, Timed))
    assert record.winner_time == good.time > 60
    assert "instructions" in rig.lines[-1]


@pytest.mark.parametrize("stray", ["in[m * n]", "in[-1]", "out[m * n + 100]"])
def test_a_stray_read_is_caught_though_its_value_is_not_used(rig, stray):
    _, bench, baseline = rig
    variant = scale_variant(f"(void)*(const volatile float *)&{stray};")
    assert isinstance(Verifier(bench, baseline).verify(variant), Crashed)


def test_without_an_mpu_a_stray_read_is_caught_by_what_it_spoils(rig):
    _, bench, baseline = rig
    variant = scale_variant("*(volatile int *)0xe000ed94 = 0;", "out[0] += 0 * in[m * n];")
    assert isinstance(Verifier(bench, baseline).verify(variant), WrongAnswer)


def test_one_flashing_times_many_variants_as_each_alone(rig):
    folder, bench, baseline = rig
    variants = [scale_variant('__asm__ volatile("nop");' * count) for count in range(1, 7)]
    mix, before = WorkloadMix([TimedWorkload(bench, baseline, 1)], None), flashings(folder)
    together = list(mix.measure(variants[:5]))
    assert flashings(folder) == before + 1
    counts = [
        bench.job.machine.meter.count(o.time) for o in (*together, *mix.measure(variants[5:]))
    ]
    assert [count - counts[0] for count in counts] == list(range(6))


def test_a_variant_whose_frames_exceed_max_stack_is_not_run(rig):
    _, bench, baseline = rig
    small, large = WorkloadMix([TimedWorkload(bench, baseline, 1)], None).measure(
        [with_frame(900), with_frame(1100)]
    )
    assert isinstance(small, Timed)
    assert isinstance(large, BuildFailed)
    assert "max_stack is 1,024" in repr(large)


def test_verifying_takes_few_flashings_and_a_race_repeats_nothing(rig):
    folder, bench, baseline = rig
    before = flashings(folder)
    verified = Verifier(bench, baseline).verify(scale_variant())
    assert isinstance(verified, Verified)
    assert flashings(folder) - before < len(verified.sizes)  # each takes four runs
    before = flashings(folder)
    assert race(bench, baseline, verified.program, baseline.time, 30).is_won
    assert flashings(folder) == before + 1


@pytest.mark.long
def test_variants_that_do_not_fit_one_image_are_spread_over_several(tmp_path):
    runner = scripted_board(tmp_path, "board")
    table = "static volatile char big[1500000]; big[n] = {};"
    with measuring(board_job(tmp_path, SLOW_SCALE, runner=runner, args=SIZES), tmp_path) as both:
        variants = [scale_variant(table.format(value)) for value in range(4)]
        before = flashings(tmp_path)
        assert all(
            isinstance(each, Timed)
            for each in WorkloadMix([TimedWorkload(*both, 1)], None).measure(variants)
        )
    assert flashings(tmp_path) == before + 2


@pytest.mark.long
def test_default_sizes_fit_a_small_board_and_are_verified_there(tmp_path):
    runner = describe_board(tmp_path, memory={"ram": "12K"})
    with measuring(board_job(tmp_path, SLOW_SCALE, runner=runner), tmp_path) as (bench, baseline):
        verified = Verifier(bench, baseline).verify(scale_variant())
    assert 1024 < 8 * baseline.case.args["m"] * baseline.case.args["n"] < 6 * 1024
    assert len(verified.sizes) >= 8


@pytest.mark.parametrize(
    ("extra", "n", "need"),
    [
        ("", 4000, "its arrays take 32,000 bytes"),
        ("static volatile char own[20000]; own[0] = 1;", 1500, "the static data"),
        ("static volatile char own[5000000]; own[0] = 1;", 10, "region `RAM' overflowed"),
    ],
)
def test_sizes_that_do_not_fit_are_an_error(tmp_path, extra, n, need):
    loop = "for (int i = 0; i < n; i++) a[i] += b[i];"
    source = f"void add(int n, float *a, float *b) {{ {extra} {loop} }}"
    runner = describe_board(tmp_path, memory={"ram": "32K"})
    job = board_job(tmp_path, source, "add", runner, args={"n": n})
    with pytest.raises(UserError) as error, measuring(job, tmp_path):
        pass
    assert f"does not fit the board at n={n}" in error.value.cause
    assert need in error.value.cause and "ARGS" in error.value.remedy


def test_a_kernel_with_an_assert_and_globals_of_another_file_runs(tmp_path):
    source = """
        #include <assert.h>
        extern short samples[];
        int calls;
        int total(int n)
        {
            int sum = calls++;
            assert(n >= 0);
            for (int i = 0; i < n; i++) sum += samples[i];
            return sum;
        }
    """
    with measuring(board_job(tmp_path, source, "total", args={"n": 99}), tmp_path) as (_, baseline):
        assert sum(output.changed for output in baseline.expected.outputs.values()) == 2
