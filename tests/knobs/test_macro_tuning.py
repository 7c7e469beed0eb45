"""The user's macros, from the command line to the header."""

import pytest

from knob_rig import DEFAULT, IDLING, Tuning
from projects import cmake_project


@pytest.fixture
def tuning(tmp_path):
    return Tuning(tmp_path)


def test_the_winner_overrides_the_project_and_the_key_covers_other_arms(tuning):
    tuning.write('#if IDLE == 0\n#include "other.h"\n#endif\n' + IDLING)
    tuning.write("enum { A };\n", "other.h")
    options = "--arg n=200 --param IDLE=0,0400"
    tuning.run(options, "-O2 -Werror -DIDLE=200")
    assert tuning.outcomes("IDLE") == {(0,): "timed", ("0400",): "timed"}
    assert "#define ITERCOMP_SCALE_IDLE 0\n" in tuning.header
    assert {"-UIDLE", "-DIDLE=0"} <= set(tuning.added_flags)

    tuning.write("enum { A }; /* only a comment */\n", "other.h")
    assert "from the cache" in tuning.run(options, "-O2 -Werror -DIDLE=200")
    tuning.write("enum { B };\n", "other.h")
    output = tuning.run(f"{options} --mode cached", "-O2 -Werror -DIDLE=200")
    assert "the file or its headers changed" in output


def test_values_that_give_the_same_code_are_run_once(tuning):
    tuning.write(DEFAULT + IDLING)
    tuning.run("--arg n=200 --param IDLE=8,010,0x8")
    assert (len(tuning.result["trials"]), tuning.result["executions"]) == (3, 1)


@pytest.mark.long
def test_a_source_may_read_its_parameters_from_the_header(tuning):
    tuning.write("#include <itercomp/scale.h>\n" + IDLING.replace("IDLE", "ITERCOMP_SCALE_IDLE"))
    tuning.run("--arg n=200 --param IDLE=200,0", "-O2 -Werror")
    assert tuning.result["parameters"] == {"IDLE": 0}


@pytest.mark.parametrize(
    ("prelude", "value", "given"), [(DEFAULT, 200, False), ("", 7, True)], ids=["builds", "fails"]
)
def test_the_original_has_the_projects_value_or_else_the_first(tuning, prelude, value, given):
    tuning.write(prelude + IDLING)
    tuning.run("--param IDLE=7,8", "-O0")
    assert tuning.result["parameters"] == {}
    assert f"#define ITERCOMP_SCALE_IDLE {value}\n" in tuning.header
    assert ("-DIDLE=7" in tuning.added_flags) == given


@pytest.mark.parametrize(
    ("prelude", "options", "message"),
    [
        (DEFAULT + "/* IDEL */", "--param IDEL=1,2", "never uses the macro 'IDEL'"),
        ("#define IDLE 5\n", "--param IDLE=1,2", "between #ifndef IDLE and #endif"),
        (DEFAULT, "--param IDLE=1,2 --constraint IDEL>1", "neither a parameter nor an argument"),
        (DEFAULT, "--param IDLE=1,2 --constraint IDLE>2", "no values of the parameters meet"),
        (DEFAULT, "--param IDLE=1,2 --space loops", "not the space 'params'"),
        (DEFAULT, "--param n=1,2", "'n' is an argument of 'scale', not a macro"),
        (DEFAULT, "--param IDLE", "takes <macro>=<value>"),
    ],
)
def test_a_mistake_in_the_parameters_is_named(tuning, prelude, options, message):
    tuning.write(prelude + IDLING)
    assert message in tuning.run(f"--arg n=200 {options}", status=2)


@pytest.mark.long
def test_buffers_may_grow_with_a_macro(tuning):
    tuning.write("""
        static float scratch[BLOCK];
        void scale(int n, const float *in, float *out)
        {
            for (int start = 0; start < n; start += BLOCK) {
                for (int i = 0; i < BLOCK; i++)
                    scratch[i] = 2 * in[start + i];
                for (int i = 0; i < BLOCK && start + i < n; i++)
                    out[start + i] = scratch[i];
            }
        }""")
    arrays = "arrays: {in: {size: n + BLOCK}, out: {size: n}}"
    tuning.write(f"{arrays}\nno_alias: true\nassume: [n >= 1000]", "scale.yaml")
    tuning.run("--arg n=1000 --param BLOCK=16,4,2048")
    assert tuning.outcomes("BLOCK") == dict.fromkeys([(16,), (4,), (2048,)], "timed")


@pytest.mark.parametrize(
    ("prelude", "needs_driver"),
    [
        ("struct { float sum; } total;\n#define NOTE(x) total.sum += x", True),
        ("float seen[1] = {1};\nvoid NOTE(int x) { for (float *p = seen; x--;) ++*p; }", True),
        ("static int n_;\nvoid NOTE(int x) { while (x--) n_++; }\nint g() { return n_; }", True),
        ("struct { float gain; } table[2] = {{1}};\n#define NOTE(x) out[0] *= gain()\n"
         "static float gain(void) { for (int i = 0;; i++) return table[i].gain; }", False),
    ],
    ids=["struct", "pointer", "helper", "table"],
)  # fmt: skip
def test_results_that_nobody_would_compare_call_for_a_driver(tuning, prelude, needs_driver):
    tuning.write(f"{DEFAULT}{prelude}\nvoid scale(float out[1]) {{ NOTE(IDLE); }}\n")
    tuning.run("--param IDLE=1")
    assert (tuning.result["reason_code"] == "needs-driver") == needs_driver


@pytest.mark.long
def test_a_value_that_changes_another_functions_results_is_rejected(tuning):
    others = "int undo(void) { return IDLE; }\nint aside(void) { return 1; }\n"
    tuning.write(DEFAULT + IDLING + others)
    output = tuning.run("--arg n=200 --param IDLE=0")
    assert "rejected IDLE=0: wrong-answer (it also changes 'undo': " in output
    assert tuning.result["parameters"] == {}


@pytest.mark.parametrize(
    ("strategy", "message"),
    [("pre-mod", "needs a working_set in the spec"), ("post-sim2", "says nothing of macros")],
)
@pytest.mark.long
def test_macros_are_still_tuned_where_the_model_cannot_judge_them(tuning, strategy, message):
    tuning.write(DEFAULT + IDLING)
    assert message in tuning.run(f"--arg n=200 --param IDLE=0 --strategy {strategy}")
    assert tuning.outcomes("IDLE") == {(0,): "timed"}


@pytest.mark.long
def test_a_hang_is_named_although_the_original_is_slow(tuning):
    tuning.write("""
        #include <time.h>
        #define HANG -1
        void scale(int n, float *x)
        {
            for (volatile int hangs = WAIT < 0; hangs;) {}
            for (clock_t end = clock() + (n > 999) * WAIT; clock() < end;) {}
            for (int i = 0; i < n; i++)
                x[i] = i;
        }""")
    tuning.write("arrays: {x: {size: n}}\nstrategy: exhaustive", "scale.yaml")
    tuning.run("--arg n=1000 --param WAIT=0,HANG", "-O2 -DWAIT=150000")
    assert tuning.outcomes("WAIT") == {(0,): "timed", ("HANG",): "timed-out"}


def test_a_macro_may_not_change_loops_that_were_rewritten_before(tmp_path):
    project = cmake_project(tmp_path)
    project.write("both.c", IDLING.replace("2 *", "GAIN *") + "int gain(void) { return GAIN; }")
    project.lists(
        "add_library(both both.c)\nitercomp_tune(scale PARAMS IDLE=0,1 SPACE params loops)\n"
        "itercomp_tune(gain PARAMS GAIN=2,3)\n"
    )
    assert "'GAIN' also changes 'scale'" in project.configure(fails=True)


@pytest.mark.long
def test_an_exhaustive_search_does_not_list_a_vast_range(tmp_path):
    tuning = Tuning(tmp_path)
    tuning.write(DEFAULT + IDLING)
    tuning.run("--arg n=50 --param IDLE=1..9000000000 --strategy exhaustive --budget 2")
    assert len(tuning.result["trials"]) == 2
