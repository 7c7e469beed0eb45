import pytest

from itercomp.measure.clock import Clock
from itercomp.measure.workloads import measure_baseline, open_benches
from itercomp.search.predict.features.counters import read_counters
from itercomp.search.predict.features.sets import features_of
from itercomp.target.local import LocalRunner
from support import require
from tuning_rig import Rig

ADD = """
void add(int n, const double *a, double *sum)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            sum[i] += a[%s];
}
"""
ALONG, ACROSS = ADD % "i * n + j", ADD % "j * n + i"
UNREADABLE = """
static double third(double x) { while (x > 0.1) x /= 3; return x; }
void add(int n, const double *a, double *sum)
{
    for (int i = 0; i < n; i++)
        sum[i] = third(a[i] * 50);
}
"""
TASK_CLOCK, NO_SUCH_EVENT = (1, 1), (1, 9999)


def opened(source, folder, flags=("-O3", "-march=native")):
    folder.mkdir(exist_ok=True)
    job = Rig(folder).job(source, "add", flags, args={"n": 512})
    (bench,), (args,) = open_benches(job, folder / "work", LocalRunner(), Clock(600))
    return bench, measure_baseline(bench, args)


def test_simulated_counts_are_those_of_the_loops(tmp_path):
    along, across = (
        features_of("simulated", *opened(source, tmp_path / name)).values
        for name, source in (("along", ALONG), ("across", ACROSS))
    )
    # Two loads, an addition, a store and the loop's branch.
    assert [along[name] for name in ("loads", "additions", "stores")] == [0.4, 0.2, 0.2]
    assert (along["long_stride"], across["long_stride"]) == (0, 0.2)
    assert across["l1_misses"] > 5 * along["l1_misses"] > 0
    assert across["tlb_misses"] > 50 * along["tlb_misses"]


def test_a_function_that_cannot_be_read_still_has_two_sets(tmp_path):
    require("valgrind")
    bench, baseline = opened(UNREADABLE, tmp_path)
    assert features_of("simulated", bench, baseline) is None
    assert features_of("static", bench, baseline).values["divisions"] > 0
    counted = features_of("cachegrind", bench, baseline).values
    # The helper counts, with about five passes an element; the harness does not.
    assert 40 * 512 < 10 ** counted["log_instructions"] < 120 * 512
    assert 0.05 < counted["branches"] < 0.2


def test_the_counter_reader_counts_a_software_event(tmp_path):
    counts = read_counters(*opened(ALONG, tmp_path), {"time": TASK_CLOCK, "none": NO_SUCH_EVENT})
    if not counts:
        pytest.skip("this system allows no perf events")
    assert list(counts) == ["time"]
    assert counts["time"] > 512 * 512 / 10  # nanoseconds: no CPU adds ten numbers in one at -O0


def test_hardware_counters_are_shares_of_the_instructions(tmp_path):
    if (features := features_of("counters", *opened(ALONG, tmp_path))) is None:
        pytest.skip("this machine has no hardware counters")
    assert 0.01 < features.values["branches"] < 0.2
