"""Which functions a program's search takes on, and what it may try on them."""

import platform
from dataclasses import replace
from types import SimpleNamespace

import pytest
from search_rig import hooked, job_of

from itercomp.compiler.source import forget_oldest_unit
from itercomp.compiler.spaces.copies import copy_candidates
from itercomp.core.program_record import FunctionResult, FunctionWinner
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.job import footprint
from itercomp.job.tuned_files import tuned_files
from itercomp.measure.clock import Clock
from itercomp.measure.symbol_tables import symbol_table
from itercomp.profile.census import Census, SampledCall, usual_seconds
from itercomp.profile.hot_functions import definition
from itercomp.profile.pruning import LONG_FILE
from itercomp.profile.race import ProgramRace
from itercomp.profile.stacks import Frame, Function, Profile
from itercomp.search.program import file_flags, proof
from itercomp.search.program.candidates import Candidate
from itercomp.search.program.function_search import FunctionSearch
from itercomp.search.program.powers import folds_powers
from itercomp.search.program.results import with_file_flags
from itercomp.search.program.roster import Roster
from itercomp.search.program.sites import HotFunctions
from itercomp.search.spaces.loops import compiler_options
from program_rig import program_of

SHARES = {"large": 0.9, "small": 0.02, "inner": 0.02, "slight": 0.007, "dust": 0.002}
LOOP = "int {}(int n) /* hot */ {{ unsigned s = 0; while (n--) s = s * 3 + n; return s; }}\n"
MAIN = "int main(int n, char **w) { return !w + 0 * (large(n * 99999) + small(n * 99999)); }\n"
FILES = {"main.c": "".join(map(LOOP.format, SHARES)) + MAIN}


def hot_functions(program, folder, **keywords):
    source = program.units[0].source
    frames = {n: Frame(Function(n, source, at, source)) for at, n in enumerate(SHARES, 1)}
    stacks = {(frames[n], *[frames["large"]] * (n == "inner")): s for n, s in SHARES.items()}
    return HotFunctions(job_of(program, **keywords), Profile(stacks, 1000), folder)


def test_functions_become_hot_as_the_leader_shrinks(tmp_path):
    hot = hot_functions(program_of(tmp_path / "p", FILES), tmp_path)
    (large,) = hot.sites()

    def risen(score):
        return [f.name for f, _ in hot.risen({large: score}, 1 - large.share * (1 - score))]

    assert risen(0.9) == []
    assert risen(0.4) == ["small"]  # and not the function that its caller has made faster
    assert risen(0.01) == ["small", "slight"]


def test_a_min_share_that_was_given_stays_a_share_of_the_untuned_program(tmp_path):
    hot = hot_functions(program_of(tmp_path / "p", FILES), tmp_path, has_min_share=True)
    assert hot.risen(dict.fromkeys(hot.sites(), 0.01), 0.09) == []


def test_a_function_that_joins_late_is_measured_beside_the_others(tmp_path):
    sources = program_of(tmp_path / "p", FILES)
    with hooked(sources, tmp_path, "large") as program:
        hot = hot_functions(sources, tmp_path)
        roster = Roster(program.bench, hot, program.measurer)
        (large,) = roster.enter(hot.sites())
        assert roster.enter_risen({large: 0.01}, 0.09, room=0) is None and roster.has_left_out
        (small,) = roster.enter_risen({large: 0.01}, 0.09, room=1)
        program.sites = {"large": large, "small": small}
        assert [function.name for function, _ in hot.hot] == ["large", "small"]
        for name in program.sites:
            same, other = program.measure(
                name, program.before_loop(name, "0"), program.before_loop(name, "n--")
            )
            assert isinstance(same, tuple) and not isinstance(other, tuple)


def test_lucky_timings_do_not_add_up_to_a_gain(tmp_path):
    (site,) = hot_functions(program_of(tmp_path / "p", FILES), tmp_path).sites()
    site.census = Census(1, 1.0, (SampledCall(0, 0, 0, 1.0, 1.0, (1,)),), (1,), (1,))
    search = FunctionSearch(site, site.job)

    def note(number, ratio):
        search.note([Candidate(Rewrite(f"/* {number} */", ()))], [(1.0,), (ratio,)])
        return search.score(search.leader)

    assert [note(number, 0.9) for number in range(3)] == [0.9] * 3
    assert note(3, 0.2) == 0.2 and search.reference is search.leader
    assert note(4, 0.5) == 0.1


def test_calls_are_not_tiny_just_because_the_weightiest_of_several_sizes_is():
    def census(*weights):
        sizes = zip((1, 10, 100), weights, strict=True)
        samples = tuple(SampledCall(0, n, 0, n * 1e-8, weight, (n,)) for n, weight in sizes)
        return Census(3, 1.0, samples, (1,), (100,))

    assert usual_seconds(census(0.4, 0.3, 0.3).groups()) == pytest.approx(1e-7)
    assert usual_seconds(census(0.6, 0.2, 0.2).groups()) == pytest.approx(1e-8)
    assert usual_seconds([]) == float("inf")


def test_parsed_files_are_forgotten_once_the_tuner_has_grown_large(tmp_path, monkeypatch):
    job = job_of(program_of(tmp_path / "p", FILES))
    (site,) = hot_functions(job.program, tmp_path).sites()
    winners = [FunctionWinner(site.place, Rewrite("", ()), site.kernel.fingerprint)]
    for size in (0, 10**9):
        monkeypatch.setattr(footprint, "own_bytes", lambda size=size: size)
        monkeypatch.setattr(footprint, "release_freed", lambda: None)
        assert tuned_files(job, winners, {}, tmp_path)
        assert forget_oldest_unit() == (size == 0)


BYTES = """
unsigned char pixels[64];
void shade(int n, float gain) /* hot */ {
    for (int i = 4; i < n; i++) pixels[i] = (unsigned char)(60 + gain * i);
}
int main(int n, char **words) {
    for (int i = 0; i < 64; i++) pixels[i] = 64;
    shade(63 + n, n * 0.1f);
    return !words;
}
"""


def test_a_wrong_byte_that_passes_for_rounding_is_found_with_nothing_fused(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": BYTES}), tmp_path, "shade") as program:
        wrong, right = (program.before_loop("shade", each) for each in ("pixels[0]++", "0"))
        site, (excused,) = program.sites["shade"], program.measure("shade", wrong, tolerant=True)
        assert program.is_replayed("shade") and isinstance(excused, tuple)
        assert program.measurer.wrong_when_unfused({site: wrong}) == [site]
        assert program.measurer.wrong_when_unfused({site: right}) == []


CALLS = """
static int twice(int n) { return 2 * n; }
int leaf(int n) /* hot */ { int s = 0; while (n--) s += n ^ s; return s; }
int caller(int n) /* hot */ { int s = 0; while (n--) s += twice(n) ^ s; return s; }
int main(int n, char **words) { return !words + 0 * (leaf(n * 99) + caller(n * 99)); }
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it is about x86-64")
def test_a_copy_is_tuned_for_the_cpu_only_where_that_stops_no_inlining(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": CALLS}), tmp_path, "leaf", "caller") as own:

        def copies(name):
            job = own.sites[name].job
            flags, tuning = job.command.flags, ["-mtune=znver2"]
            return copy_candidates(job.kernel, compiler_options(job), flags, tuning)

        assert not any("-mtune=znver2" in copy.options for copy in copies("caller"))
        first, *others = copies("leaf")
        generic = replace(first, options=first.options[:-1])
        assert first.options[-1] == "-mtune=znver2" and generic in (*others, FunctionCopy())
        assert isinstance(own.measure("leaf", Rewrite("", (), copies=(first,)))[0], tuple)


LIBRARY = """
int table[2] = {1, 2};
int unused(int n) { return n * 77; }
int called_back(int n) { return n + table[1]; }
int sum(int n) /* hot */ { int s = 0; while (n--) s += n % 7; return s; }
int used(int n) { return sum(n) + 1; }
"""
USER = "int used(int);\nint main(int n, char **words) { return !words + 0 * used(n * 9999); }\n"


@pytest.mark.parametrize("is_called_back", [False, True])
def test_a_long_files_unused_functions_are_not_compiled_with_each_hook(tmp_path, is_called_back):
    files = {"library.c": LIBRARY + f"/*{' ' * LONG_FILE}*/", "main.c": USER}
    flags = ("-Wl,--require-defined=called_back",) * is_called_back
    with hooked(program_of(tmp_path / "p", files, link_flags=flags), tmp_path, "sum") as program:
        assert isinstance(program.measure("sum", program.before_loop("sum", "0"))[0], tuple)
        kept = symbol_table(program.measurer.hooked.build().path).strong
    assert {"table", "sum", "used"} <= kept and ("unused" in kept) == is_called_back


@pytest.mark.parametrize("is_proved", [True, False])
def test_flags_that_win_their_race_are_kept_only_if_the_whole_then_wins(
    tmp_path, monkeypatch, is_proved
):
    def made_up(is_won):
        return lambda *_: ProgramRace(1.2 if is_won else 1, is_won, (), (((),), ((),)))

    monkeypatch.setattr(file_flags, "race_programs", made_up(True))
    monkeypatch.setattr(proof, "race_programs", made_up(is_proved))
    with hooked(program_of(tmp_path / "p", {"main.c": CALLS}), tmp_path, "caller") as own:
        own.bench.clock, sites = Clock(3600), [*own.sites.values()]
        prover = proof.Prover(own.bench, own.check, proof.Rounding())
        flags = file_flags.add_file_flags(
            own.bench, own.check, prover, proof.Proof([]), sites
        ).flags
    assert ["-finline-limit=2000" in each for each in flags.values()] == [True] * is_proved
    hot = SimpleNamespace(hot=[(definition(sites[0].function), 1)])
    (row,) = with_file_flags([FunctionResult("caller", 1)], hot, sites, flags)
    assert ("-finline-limit=2000" in row.change) == is_proved


POWER = """#include <math.h>
#define TERM(k) sum += sin(x * k) * cos(sum + k);
#define TERMS(k) TERM(k##1) TERM(k##2) TERM(k##3) TERM(k##4) TERM(k##5) TERM(k##6)
double norm(double x, double p) { double sum = pow(x, p); TERMS(1) TERMS(2) return sum; }
double f(double x, double y) { return norm(x, EXPONENT) + norm(y, y) + pow(y, 2); }
"""


@pytest.mark.parametrize(("exponent", "is_folded"), [("2", True), ("3.5", False)])
def test_more_inlining_is_not_tried_where_it_would_make_a_power_a_product(
    tmp_path, exponent, is_folded
):
    program = program_of(tmp_path / "p", {"main.c": POWER.replace("EXPONENT", exponent)})
    source = program.units[0].source
    profile = Profile({(Frame(Function("f", source, 5, source)),): 1}, 1)
    (site,) = HotFunctions(job_of(program), profile, tmp_path).sites()
    assert folds_powers(site.job, ["-finline-limit=2000"]) == is_folded
