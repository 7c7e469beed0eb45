"""From a program's profile to the race of the whole."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from search_rig import Winners, hooked, job_of

from itercomp.core.outcome import BuildFailed, WrongAnswer
from itercomp.core.program_record import FunctionWinner
from itercomp.core.progress import Silent
from itercomp.core.spec import Spec
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.job.tuned_files import tuned_files
from itercomp.profile.building import Edit, ProgramBuilder
from itercomp.profile.hot_functions import Shares, without_helpers
from itercomp.profile.race import verdict
from itercomp.profile.stacks import Frame, Function, Profile
from itercomp.search.program.as_built import time_as_built
from itercomp.search.program.proof import Prover, Rounding
from itercomp.search.program.records import key_of_site
from itercomp.search.program.site_jobs import calls_excluded
from itercomp.search.program.sites import HotFunctions
from itercomp.search.program.whole import search_program
from program_rig import built, program_of

PRODUCT = """
struct matrix { int rows, columns; float *at; };
static inline void multiply(struct matrix *c, const struct matrix *a, const struct matrix *b)
{
    for (int i = 0; i < c->rows; i++)
        for (int j = 0; j < c->columns; j++) {
            float sum = 0;
            for (int k = 0; k < a->columns; k++)
                sum += a->at[i * a->columns + k] * b->at[k * b->columns + j];
            c->at[i * c->columns + j] = sum;
        }
}
"""
MAIN = """
#include "product.h"
#include <stdio.h>
#include <stdlib.h>
unsigned scramble(unsigned seed, int rounds);
int main(int argc, char **argv)
{
    const int n = atoi(argv[1]);
    struct matrix m[3];
    for (int at = 0; at < 3; at++) {
        m[at] = (struct matrix){n, n, malloc(n * n * sizeof(float))};
        for (int i = 0; i < n * n; i++) m[at].at[i] = (i * (at + 3) % 17) / 13.0f;
    }
    for (int call = 0; call < 30; call++) {
        multiply(&m[2], &m[0], &m[1]);
        printf("%a %u\\n", m[0].at[call % n] = m[2].at[call * 7 % n] / n, scramble(call, 300000));
    }
}
"""
SCRAMBLE = """
unsigned scramble(unsigned seed, int rounds)
{
    while (rounds--) seed = (seed ^ seed >> 7) * 2654435761u + 1;
    return seed;
}
"""
FILES = {"main.c": MAIN, "product.h": PRODUCT, "scramble.c": SCRAMBLE}


class Said(Silent):
    def __init__(self):
        self.lines = []

    def say(self, line):
        self.lines.append(line)


@pytest.mark.long
def test_a_program_gets_faster_and_an_edit_searches_only_what_it_touches(tmp_path):
    program = program_of(tmp_path / "p", FILES, static=["scramble.c"])
    job, winners = job_of(program, [160], time_limit=30), Winners()
    record = search_program(job, tmp_path / "first", winners, Silent())

    product, scramble = record.functions[:2]
    assert record.reason is None and record.speedup > 1.03 and record.rounds
    assert (product.name, product.calls, scramble.name) == ("multiply", 30, "scramble")
    assert "loops rewritten" in product.change and "c->rows=160" in product.arguments
    assert any(len(each.verified_sizes) > 5 for each in winners.records.values())

    builder = ProgramBuilder(program, tmp_path / "check")
    files = tuned_files(job, record.winners, record.flags, tmp_path / "check")
    tuned = built(builder, {unit: Edit(own.text, own.flags) for unit, own in files.items()})
    for size in ("160", "1", "37"):
        outputs = {subprocess.check_output([each.path, size]) for each in (tuned, built(builder))}
        assert len(outputs) == 1

    (tmp_path / "p" / "scramble.c").write_text(SCRAMBLE.replace(">> 7", ">> 9"))
    again = search_program(job, tmp_path / "second", winners, said := Said())
    assert "multiply is from the cache" in said.lines
    assert "scramble is from the cache" not in said.lines
    assert again.winners[0].rewrite == record.winners[0].rewrite


@pytest.mark.parametrize(
    ("keywords", "code"),
    [({"min_share": 0.999}, "below-min-share"), ({"exclude": ("multiply", "static")}, "excluded")],
)
def test_what_is_to_be_left_alone_is_and_says_why(tmp_path, keywords, code):
    program = program_of(tmp_path / "p", FILES, static=["scramble.c"])
    job = job_of(program, [160], time_limit=8, **keywords)
    record = search_program(job, tmp_path, Winners(), Silent())
    assert record.reason and not record.winners and record.speedup == 1
    assert [(f.name, f.reason.code) for f in record.functions[:2]] == [
        ("multiply", code),
        ("scramble", code),
    ]


CAREFUL = """
inline float careful(float *sum, float x) { float t = *sum + x; x -= t - *sum; *sum = t; return x; }
struct Series {
    float at[64];
    float total() { float s = 0, e = 0; for (float x : at) e += careful(&s, x); return s + e; }
};
"""


@pytest.mark.parametrize("is_tuned_already", [False, True])
def test_a_callee_that_is_left_alone_is_not_reordered_in_its_caller(tmp_path, is_tuned_already):
    program = program_of(tmp_path / "p", {"main.cpp": CAREFUL})
    job = job_of(
        program, spec=Spec(fp="reassociate"), exclude=("careful",) * (not is_tuned_already)
    )
    job = replace(job, tuned_already=frozenset(["careful"] * is_tuned_already))
    source = program.units[0].source
    profile = Profile({(Frame(Function("Series::total", source, 5, source)),): 1}, 1)
    hot = HotFunctions(job, profile, tmp_path)
    (site,) = hot.sites()
    assert calls_excluded(job, site.kernel) and site.job.fp == "contract"


THREE = """
#include <stdio.h>
int one(int n) /* hot */ { int s = 0; for (int i = 0; i < n; i++) s += i ^ s; return s; }
int two(int n) /* hot */ { int s = 0; for (int i = 0; i < n; i++) s += i | 3; return s; }
int six(int n) /* hot */ { int s = 0; for (int i = 0; i < n; i++) s += i & 6; return s; }
int main(int n, char **words) { printf("%d %d %d\\n", one(n * 9), two(n * 9), six(n * 9)); }
"""


def test_the_function_that_changes_the_output_is_found_and_dropped(tmp_path):
    sources = program_of(tmp_path / "p", {"main.c": THREE})
    with hooked(sources, tmp_path, "one", "two", "six") as program:
        copy = Rewrite("", (), copies=(FunctionCopy(constants={"n": 9}),))
        rewrites = {"one": copy, "two": program.before_loop("two", "n--"), "six": copy}
        winners = [
            FunctionWinner(site.place, rewrites[name], site.kernel.fingerprint)
            for name, site in program.sites.items()
        ]
        program.bench.clock.limit = 2
        proof = Prover(program.bench, program.check, Rounding()).prove(winners, 1)
    dropped = {winner.place.name: reason.code for winner, reason in proof.dropped}
    assert dropped.pop("two") == "output-differs"
    assert "output-differs" not in dropped.values() and proof.kept and proof.race


def test_a_winner_is_not_taken_for_another_workload_whose_size_no_integer_shows(tmp_path):
    program = program_of(tmp_path / "p", {"main.c": "int main(void) { return 0; }"})
    main = Function("main", program.units[0].source, 1, program.units[0].source)

    def key(folder, size, word="-v", remaps=False):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "input").write_text("x" * size)
        job = replace(job_of(program, [tmp_path / folder / "input", word]), remaps=remaps)
        (site,) = HotFunctions(job, Profile({(Frame(main),): 1.0}, 1), tmp_path / folder).sites()
        return key_of_site(site).digest

    assert key("a", 100) == key("b", 101)
    assert key("a", 100) not in (key("a", 9000), key("a", 100, "-w"), key("a", 100, remaps=True))


def test_generated_code_counts_for_the_function_that_an_earlier_call_tuned():
    names = "main", "f", "itercomp_f_0_loops", "itercomp_f_g_copy1", "itercomp_least"
    main, f, loops, copy, least = (Frame(Function(n, Path("f.c"), 1, Path("f.c"))) for n in names)
    stacks = {(least, loops, f, main): 0.5, (f, main): 0.2, (copy, main): 0.3}
    shares = Shares(without_helpers(stacks, {"f", "f_g"}), lambda _: True)
    assert {each.name: share for each, share in shares.hottest()} == {"f": 0.7, "f_g": 0.3}


def test_an_inlined_function_without_loops_counts_for_its_caller():
    main, loop, getter = (Function(name, None, 1, "main.c") for name in ("main", "loop", "get"))
    stacks = {
        (Frame(getter, True), Frame(loop, True), Frame(main)): 0.5,
        (Frame(loop, True), Frame(main)): 0.2,
        (Frame(getter), Frame(main)): 0.2,
        (Frame(main),): 0.1,
    }
    shares = Shares(stacks, lambda function: function is loop)
    assert {f.name: s for f, s in shares.hottest()} == {"loop": 0.7, "get": 0.2, "main": 0.1}
    assert shares.total(main) == pytest.approx(1) and shares.callers(loop) == {main: 0.7}


DOT = """
#include <stdio.h>
#include <string.h>
__attribute__((noinline)) float dot(const float *a, const float *b, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++) sum += a[i] * b[i];
    return sum;
}
static float a[3000], b[3000];
int main(int argc, char **argv)
{
    double total = 0;
    unsigned hash = 0, bits;
    for (int i = 0; i < 3000; i++) a[i] = 1.0f / (i + 1), b[i] = i % 7 + 0.1f;
    for (int call = 0; call < 30000; call++) {
        const float sum = dot(a, b, 3000 - call % 64);
        memcpy(&bits, &sum, 4);
        total += sum, hash = hash * 31 + bits;
    }
    printf("%.9g %x\\n", total, argc > 1 ? hash : 0);
}
"""


@pytest.mark.long
def test_a_permission_that_would_pay_is_measured_and_not_taken(tmp_path):
    program = program_of(tmp_path / "p", {"main.c": DOT})
    record = search_program(job_of(program, time_limit=60), tmp_path, Winners(), Silent())
    (permission,) = record.permissions
    assert permission.keyword == "FP reassociate" and permission.speedup > record.speedup
    assert not any(copy.reassociate for each in record.winners for copy in each.rewrite.copies)


@pytest.mark.long
def test_sums_keep_their_order_where_the_output_shows_every_bit(tmp_path):
    program = program_of(tmp_path / "p", {"main.c": DOT})
    job = job_of(program, ["hash"], time_limit=15, spec=Spec(fp="reassociate"))
    record = search_program(job, tmp_path, Winners(), said := Said())
    assert "dot keeps the order of its sums, as the output shows it" in said.lines
    assert not any(copy.reassociate for each in record.winners for copy in each.rewrite.copies)


def test_a_gain_that_shows_in_every_round_is_clear_however_much_it_varies():
    gains = [1.27, 1.4, 2.17, 1.23, 1.44, 1.36, 1.35, 1.12, 1.3, 1.89, 1.85]
    assert verdict([(gain, 1) for gain in gains])[1]
    assert not verdict([(gain, 1.38) for gain in gains])[1]


def test_a_variant_is_timed_and_checked_as_it_would_be_built(tmp_path):
    with hooked(program_of(tmp_path / "p", {"main.c": THREE}), tmp_path, "two") as program:
        rewrites = [program.before_loop("two", each) for each in ("0", "n--", "undeclared")]
        site = program.sites["two"]
        same, wrong, broken = time_as_built(program.bench, program.check, site, rewrites, False)
    assert isinstance(same, tuple) and isinstance(wrong, WrongAnswer)
    assert isinstance(broken, BuildFailed)
