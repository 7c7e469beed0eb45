"""How a program's search shares its time among the functions."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from search_rig import Winners, hooked, job_of

from itercomp.core.outcome import Timed
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.measure.clock import Clock
from itercomp.profile.hot_functions import Shares
from itercomp.profile.stacks import Frame, Function, Profile
from itercomp.search.program.bench import ProgramBench
from itercomp.search.program.candidates import Candidate, loop_searches
from itercomp.search.program.finals import run_finals
from itercomp.search.program.function_search import FunctionSearch, no_gain
from itercomp.search.program.nesting import backdrop_of, is_thin, open_share, remaining_share
from itercomp.search.program.permissions import ReassociationTrial
from itercomp.search.program.records import FunctionRecord
from itercomp.search.program.results import function_results
from itercomp.search.program.roster import Roster
from itercomp.search.program.rounds import Prospect, Rounds, chosen_for_a_round
from itercomp.search.program.sites import HotFunctions
from program_rig import program_of


def test_time_goes_by_what_a_batch_promises_for_its_cost():
    def prospect(saving, trial_seconds=0.1, trials=(1,)):
        return Prospect(SimpleNamespace(trials=trials), saving, trial_seconds)

    large, middling, small, stalled = map(prospect, (0.15, 0.05, 0.015, 0.001))
    slow, new = prospect(0.2, trial_seconds=5), prospect(0.001, trials=())
    assert chosen_for_a_round([small, stalled, slow, middling, large], False) == [large, middling]
    assert chosen_for_a_round([stalled, slow, small], False) == [small, slow]
    assert chosen_for_a_round([stalled], False) == []
    assert chosen_for_a_round([large, new], True) == [new, large]


@dataclass(frozen=True)
class SiteOf:
    function: Function
    share: float
    has_short_calls: bool = False


def test_a_caller_is_weighed_by_the_time_that_its_variants_can_change():
    main, near, tiny = (Function(n, Path("a.c"), 1, Path("a.c")) for n in ("main", "near", "tiny"))
    far, exp = Function("far", Path("b.c"), 1, Path("b.c")), Function("exp", library="libm.so")
    inside = {far: 0.4, near: 0.3, tiny: 0.2, exp: 0.06}
    stacks = {(Frame(function), Frame(main)): share for function, share in inside.items()}
    shares = Shares(stacks | {(Frame(main),): 0.04}, lambda _: True)
    caller, callee = SiteOf(main, 1), SiteOf(tiny, 0.2, has_short_calls=True)
    scores = {caller: 1, callee: 1, SiteOf(near, 0.3): 1, SiteOf(far, 0.4): 0.1}

    assert open_share(caller, scores, shares) == pytest.approx(0.3)
    assert open_share(caller, scores | {callee: 0.5}, shares) == pytest.approx(0.2)
    assert open_share(caller, scores | {caller: 0.9}, shares) == pytest.approx(0.2)
    assert open_share(callee, scores | {caller: 0.9}, shares) == pytest.approx(0.18)


LOOP = "int {}(int n) /* hot */ {{ unsigned s = 0; while (n--) s = s * 3 + n; return s; }}\n"


def test_small_inlined_loops_make_their_caller_hot_together(tmp_path):
    names = "large", "whole", "one", "two"
    program = program_of(tmp_path / "p", {"main.c": "".join(map(LOOP.format, names))})
    source = program.units[0].source
    large, whole, one, two = (Function(n, source, at, source) for at, n in enumerate(names, 1))
    stacks = {(Frame(each, is_inlined=True), Frame(whole)): 0.01 for each in (one, two)}
    profile = Profile(stacks | {(Frame(large),): 0.98}, 1000)
    hot = HotFunctions(job_of(program), profile, tmp_path)
    sites = hot.sites()
    risen = hot.risen(dict.fromkeys(sites, 0.5), 0.51)
    assert [(function.name, share) for function, share in risen] == [("whole", 0.02)]
    assert [site.function for site in hot.take_on(risen, sites)] == [whole]
    rows = function_results(hot, sites, {}, 0.03)
    assert {row.reason.text for row in rows} == {"no variant of it was measured"}


@pytest.mark.parametrize("has_min_share", [False, True])
def test_a_function_is_hot_by_its_time_in_the_math_library(tmp_path, has_min_share):
    program = program_of(tmp_path / "p", {"main.c": LOOP.format("soft")})
    soft = Frame(Function("soft", program.units[0].source, 1, program.units[0].source))
    stacks = {(Frame(Function("expf", library="libm.so.6")), soft): 0.99, (soft,): 0.01}
    job = job_of(program, has_min_share=has_min_share)
    hot = HotFunctions(job, Profile(stacks, 1000), tmp_path)
    assert [site.function.name for site in hot.sites()] == ["soft"] * (not has_min_share)
    assert sum(share for _, share in hot.hot) <= 1


CALLERS = """
int leaf(int n) /* hot */ { unsigned s = 0; while (n--) s = s * 3 + n; return s; }
int middle(int n) { return leaf(n) + 1; }
int main(int n, char **words) { volatile int s; while (n++ < 9) s = middle(SIZE); return !words; }
"""


@pytest.mark.parametrize("is_short", [False, True])
def test_callers_that_are_slow_to_read_are_read_only_for_short_calls(
    tmp_path, monkeypatch, is_short
):
    monkeypatch.setattr("itercomp.search.program.sites._EAGER_READING", -1)
    monkeypatch.setattr("itercomp.search.program.sites._SHORT_CALL", 99 * is_short)
    monkeypatch.setattr("itercomp.search.program.sites._SHORT_CALLER", 0)
    program = program_of(tmp_path / "p", {"main.c": CALLERS.replace("SIZE", "n * 99999")})
    source, names = program.units[0].source, ("leaf", "middle", "main")
    stack = tuple(Frame(Function(n, source, at, source)) for at, n in enumerate(names, 2))
    with hooked(program, tmp_path, "leaf") as own:
        hot = HotFunctions(job_of(program), Profile({stack: 1}, 1000), tmp_path)
        roster = Roster(own.bench, hot, own.measurer)
        kept = roster.enter(hot.sites())
    assert kept == roster.counted and all(site.census.calls == 8 for site in kept)
    assert tuple(site.function.name for site in kept) == names[: 1 + is_short]


FAR = {
    "far.c": LOOP.format("far"),
    "main.c": """int far(int n), seen;
void thin(int n) /* hot */ { for (int i = 0; i < n; i++) seen += far(999 + i); }
int main(int n, char **words) { thin(9 * n); return !words; }
""",
}


def test_a_thin_caller_is_measured_beside_its_callees_leaders(tmp_path):
    with hooked(program_of(tmp_path / "p", FAR), tmp_path, "thin", "far") as program:
        thin, far = program.sites["thin"], program.sites["far"]
        inner, outer = Frame(far.function), Frame(thin.function)
        thin.share, far.share = 1, 0.9
        shares = Shares({(inner, outer): 0.9, (outer,): 0.1}, lambda _: True)
        assert is_thin(thin, [far], shares) and not is_thin(far, [thin], shares)
        assert not backdrop_of(thin, {far: (Rewrite("", ()), 0.9)}, shares).leaders

        # With this leader, far gives the same for any argument, which hides the first mistake.
        backdrop = backdrop_of(thin, {far: (program.before_loop("far", "n = 0"), 0.1)}, shares)
        search = FunctionSearch(thin, thin.job, backdrop=backdrop)
        mistakes = [Candidate(program.before_loop("thin", each)) for each in ("n--", "seen++")]
        ((_, hidden, wrong),) = program.measurer.measure([search.batch_of(mistakes)])
    assert isinstance(hidden, tuple) and not isinstance(wrong, tuple)
    score = search.overall((0.5,) * len(thin.groups))
    assert remaining_share({thin: score, far: 0.1}, shares) == pytest.approx(0.19 / 2)


def test_a_step_of_few_variants_is_filled_up(tmp_path):
    text = "float a[999], b[999];\nvoid f(int n) /* hot */ {\n"
    text += "for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) a[j] += b[i] * j; }\n"
    text += "int main(int n, char **words) { f(998 + n); return !words; }\n"
    with hooked(program_of(tmp_path / "p", {"main.c": text}), tmp_path, "f") as program:
        search = loop_searches(program.sites["f"], program.sites["f"].job)[0][0]
    state = search.state
    first, second, *_ = (*state.space.starts(), *islice(state.random_points(), 9))
    search._batches = iter([[first], [second]])
    assert search.next_batch() == [first]
    state.outcomes[first] = Timed(((0.5,),), 0.5)
    batch = search.next_batch()
    assert batch[0] == second and first not in batch and len(set(batch)) == len(batch) > 3


def test_a_lucky_copy_does_not_keep_good_loops_out_of_short_finals(tmp_path):
    with hooked(program_of(tmp_path / "p", FAR), tmp_path, "far") as program:
        site, loops = program.sites["far"], Candidate(program.before_loop("far", "0"))
    search, count = FunctionSearch(site, site.job), len(site.groups)
    copies = [Candidate().with_copies(FunctionCopy(constants={"n": n})) for n in range(4)]
    first = (1, 0.8, 0.81, 0.82, 0.83, 0.85)
    search.note([*copies, loops], [(each,) * count for each in first])

    def measure(batches):
        true = (0.85 if each[site] == loops.rewrite else 1.0 for each in batches[0].choices)
        return [[(each,) * count for each in true]]

    measurer = SimpleNamespace(measure=measure, trial_seconds=lambda _: 0.2)
    assert [each for each, _ in run_finals(measurer, [search], 0.9)[search]] == [loops]


def test_builds_with_variants_cannot_put_off_the_end_for_ever(monkeypatch):
    now = [0.0]
    for module in ("itercomp.measure.clock", "itercomp.search.program.bench"):
        monkeypatch.setattr(f"{module}.time", SimpleNamespace(monotonic=lambda: now[0]))
    bench = ProgramBench(None, None, None, Clock(50), Path(), None)

    def build(seconds, is_optional):
        with bench.building(is_optional):
            now[0] += seconds
        return bench.clock.elapsed()

    assert build(100, False) == 10
    assert [build(8, True) for _ in range(3)] == [10, 16, 24]
    assert build(100, False) == 24


READS_A_FILE = """
#include <stdio.h>
int reader(int n) /* hot */ { fclose(fopen("/dev/null", "r")); while (n % 977) n++; return n; }
int main(int n, char **words) { return !words + 0 * reader(n); }
"""


@pytest.mark.parametrize(("own_share", "is_drowned"), [(0.08, True), (0.5, False)])
def test_whole_runs_are_spent_only_where_a_gain_could_show(tmp_path, own_share, is_drowned):
    with hooked(program_of(tmp_path / "p", {"main.c": READS_A_FILE}), tmp_path, "reader") as own:
        site, far = own.sites["reader"], Function("far", Path("b.c"), 1, Path("b.c"))
        frame, search = Frame(site.function), FunctionSearch(site, site.job)
        shares = Shares({(frame,): own_share, (Frame(far), frame): 1 - own_share}, lambda _: True)
        Rounds(own.bench, own.measurer, shares, lambda: {site: 1}, lambda: 0).run([search])
    assert not own.is_replayed("reader") and bool(search.trials) != is_drowned
    assert ("too small for a gain to show" in no_gain(search, "").text) == is_drowned


def test_loops_are_compiled_once_whatever_copies_go_with_them(tmp_path):
    text = "float a[999];\nvoid f(int n) /* hot */ { for (int i = 0; i < n; i++) a[i] += i; }\n"
    text += "int main(int n, char **words) { f(998 + n); return !words; }\n"
    with hooked(program_of(tmp_path / "p", {"main.c": text}), tmp_path, "f") as program:
        site = program.sites["f"]
        loops = next(c for c in FunctionSearch(site, site.job).candidates() if c.has_loops)
        both = loops.with_copies(FunctionCopy(constants={"n": 999}))
        results = [program.measure("f", each.rewrite)[0] for each in (loops, both)]
    assert all(isinstance(each, tuple) for each in results)
    assert len(list((tmp_path / "variants").iterdir())) == 1


SUM = """
float total(const float *x, int n) /* hot */
{
    float sum = 0;
    for (int i = 0; i < n; i++) sum += x[i];
    return sum;
}
float (*volatile call)(const float *, int) = total, x[4000];
int main(void) { for (int i = 0; i < 500; i++) call(x, 4000); return 0; }
"""


@pytest.mark.long
def test_a_permission_is_not_tried_where_its_analysis_would_pass_the_limit(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": SUM}), tmp_path, "total") as program:
        site, winners = program.sites["total"], Winners()
        program.bench.clock = Clock(3600)
        site.analysis_seconds = 3600
        shares = Shares({(Frame(site.function),): 1.0}, lambda _: True)
        trial = ReassociationTrial(program.bench, program.measurer, shares, winners)
        assert trial.gain(program.check, {site: FunctionRecord()}, 1.0) is None
    assert not winners.records
