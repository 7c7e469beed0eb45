"""The study on a recorded table: 120 points of mxm_ijk at n=128. Row 0,0 is the original."""

import csv
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from itercomp.core.outcome import Timed, WrongAnswer
from itercomp.core.space import Axis, Estimate, Space
from itercomp.studies import runs
from itercomp.studies.cases import choose_cases
from itercomp.studies.replay import Execution, Replay
from itercomp.studies.runs import CaseResults, Result, plan
from itercomp.studies.summary import summarise
from projects import run_itercomp
from support import kernel_of

L1 = 32 << 10
PARTS = ("strategies", "sweeps", "searches", "optimum")
with Path(__file__).with_name("mxm_ijk_128.csv").open() as file:
    TABLE = {
        (int(row["tile"]), int(row["unroll"])): {name: float(row[name]) for name in row}
        for row in csv.DictReader(file)
    }
ORIGINAL = TABLE.pop((0, 0))
FASTEST = min(TABLE, key=lambda point: TABLE[point]["time"])


class RecordedSpace(Space):
    axes = (
        Axis("TILE", tuple(sorted({tile for tile, _ in TABLE})), "tile"),
        Axis("UNROLL", tuple(range(1, 21)), "unroll"),
    )
    size = len(TABLE)

    def live_axes(self, point):
        return 0, 1

    def canonical(self, point):
        return point

    def sample(self, random):
        return random.choice(list(TABLE))

    def variant(self, point):
        raise AssertionError("it has no code")

    def estimate(self, point):
        return Estimate(int(TABLE[point]["working_set"]))

    def hit_rate(self, point):
        return TABLE[point]["hit_rate"]

    def original_hit_rate(self):
        return ORIGINAL["hit_rate"]


class Recording:
    original_time = ORIGINAL["time"]

    def __init__(self, store=(), first_outcomes=()):
        self.store, self.first_outcomes = dict(store), dict(first_outcomes)
        self.batches = []

    def stored(self, point):
        return self.store.get(point)

    def execute(self, points):
        self.batches.append(points)
        for point in points:
            outcome = self.first_outcomes.get(point, Timed((), TABLE[point]["time"]))
            self.store[point] = Execution(outcome, 1.0)
        return {point: self.store[point] for point in points}

    def retime(self, points):
        return [TABLE.get(point, ORIGINAL)["time"] for point in points]


@pytest.fixture(autouse=True)
def reference_smaller_than_the_table(monkeypatch):
    monkeypatch.setattr(runs, "REFERENCE_BUDGET", 40)


def play(source, parts, seeds=1):
    _, results = Replay(RecordedSpace(), L1, source).results(plan(parts, seeds, len(TABLE)))
    return [replace(result, model_seconds=0.0) for result in results]


def case_of(name, results):
    return CaseResults(name, "", "a CPU", len(TABLE), len(TABLE), 0, 4.0, tuple(results))


def test_strategies_and_seeds_share_measurements_made_in_few_batches():
    source = Recording()
    play(source, ["strategies"], seeds=3)
    assert set(Counter(p for batch in source.batches for p in batch).values()) == {1}
    assert len(source.batches) <= 4


def test_looking_ahead_gives_the_results_of_a_fully_measured_table():
    whole = Recording()
    whole.execute(list(TABLE))
    for part in ("strategies", "sweeps", "searches"):
        assert play(Recording(), [part], seeds=2) == play(whole, [part], seeds=2)


def test_a_resumed_study_measures_only_what_is_lacking():
    first = Recording()
    results = play(first, ["strategies"])
    kept = list(first.store.items())[:-5]
    resumed = Recording(kept)
    assert play(resumed, ["strategies"]) == results
    assert sum(map(len, resumed.batches)) == 5


def test_a_lucky_timing_wins_the_search_but_is_not_reported():
    slowest = max(TABLE, key=lambda point: TABLE[point]["time"])
    best, *_ = play(Recording(first_outcomes={slowest: Timed((), 1e-9)}), ["optimum"])
    assert (best.winner, best.time) == (slowest, TABLE[slowest]["time"])


def test_a_wrong_variant_never_wins():
    assert play(Recording(), ["optimum"])[0].winner == FASTEST
    assert (
        play(Recording(first_outcomes={FASTEST: WrongAnswer("")}), ["optimum"])[0].winner != FASTEST
    )


def test_pre_mod_counts_every_step_and_keeps_the_original_if_nothing_passes():
    results = {(r.label, r.budget): r for r in play(Recording(), ["strategies", "sweeps"])}
    fitting = sum(0.4 <= row["working_set"] / L1 <= 0.5 for row in TABLE.values())
    found, nothing = results["pre-mod", 100], results["80%-100%", 20]
    assert (found.steps, found.executions, found.execution_seconds) == (120, fitting, fitting)
    assert (nothing.executions, nothing.winner, nothing.time) == (0, (), ORIGINAL["time"])


def test_cases_weigh_alike_however_many_seeds_they_have():
    def seed(number, reference_time, time):
        return [
            Result("reference", "random", 400, number, (1, 1), 400, 400, 100, 0, 1, reference_time),
            Result("strategies", "pre-sim", 20, number, (2, 2), 20, 50, 5, 15, 1, time),
        ]

    cases = [case_of("one", seed(0, 1, 2)), case_of("two", seed(0, 1, 1) + seed(1, 2, 2))]
    (row,) = summarise(cases, []).series["strategies"]
    assert (row.share, row.deviation, row.steps, row.saved) == (75, 25, 50, 80)
    assert row.reaching[80] == row.reaching[100] == 50


def study(folder, *arguments, status=0):
    return run_itercomp(folder, "study", "selection", "--out", folder, *arguments, status=status)


@pytest.mark.long
def test_the_report_comes_from_stored_cases_and_names_the_rest(tmp_path):
    (tmp_path / "cases").mkdir()
    stored = case_of("mxm_ijk-256", play(Recording(), PARTS, seeds=2))
    (tmp_path / "cases/mxm_ijk-256.json").write_bytes(msgspec.json.encode(stored))
    done = study(tmp_path, "--kernel", "mxm_i*", "--report-only", "--json")
    summary = json.loads(done.stdout)
    assert summary["missing"] == ["mxm_ikj-300"]
    assert len(summary["series"]["strategies"]) == 6 * 5
    assert summary["optimum"][0]["speedup"] == 4.0 / TABLE[FASTEST]["time"]
    report = (tmp_path / "report.md").read_text(encoding="utf-8")
    assert all(text in report for text in ("Figure 2", "Figure 4", "Table 2", "mxm_ikj-300"))
    plots = {path.stem for path in tmp_path.glob("*.png")}
    assert plots == {"strategies", "levels", "alpha", "beta", "gamma-delta", "searches"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--kernel", "fdtc"], "fdct"),
        (["--exhaustive", "fir-5"], "not among the chosen cases"),
        (["--kernel", "fir", "--part", "sweeps"], "--everywhere"),
        (["--cc", "no-such-compiler"], "no compiler"),
    ],
)
def test_a_mistaken_option_is_explained(tmp_path, arguments, message):
    done = study(tmp_path, *arguments, status=2)
    assert message in done.stderr


def test_the_catalogue_has_the_papers_48_cases_and_each_kernel_is_defined():
    every, published = choose_cases([], [], True), choose_cases([], [], False)
    assert (len(every), len(published)) == (48, 16)
    assert set(published) < set(every)
    for case in published:
        assert kernel_of(case.source, case.kernel)[0].function == case.kernel
