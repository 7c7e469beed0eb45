"""What a driver may do, and what it is told when it is wrong."""

import pytest

from knob_rig import Tuning

KERNEL = """\
#ifndef IDLE
#define IDLE 20000
#endif
struct state { int n; float sum; };
static void step(struct state *state)
{
    for (volatile int idle = 0; idle < IDLE; idle++) {}
    state->sum += IDLE == 1 && state->n == 7 ? 2 : 1;
}
int main(void) { struct state state = {0}; step(&state); return 0; }
"""
OPTIONS = "--driver driver.c --param IDLE=0"


def driver(
    setup="state = (struct state){0};",
    run="step(&state);",
    check="itercomp_output_f32(&state.sum, 1);",
):
    return f"""\
#include <itercomp/driver.h>
#include <stdio.h>
#include <unistd.h>
static struct state state;
void itercomp_setup(void) {{ {setup} }}
void itercomp_run(void) {{ {run} }}
void itercomp_check(void) {{ {check} }}
"""


@pytest.fixture
def tuning(tmp_path):
    tuning = Tuning(tmp_path, "step")
    tuning.write(KERNEL)
    return tuning


MISTAKES = {
    "the driver names no output": driver(check=""),
    "results differ from run to run": driver(setup="state.sum = getpid();"),
    "never calls 'step'": driver(run=""),
    "driver.c:6:27: the driver does not compile": driver(run="no_such_name++;"),
    "does not define itercomp_check()": driver().replace("itercomp_check", "check"),
    'asks for itercomp_arg("n"), but --arg is missing': driver('state.n = itercomp_arg("n");'),
    "name its library after --": driver("void elsewhere(void); elsewhere();"),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_an_error_that_names_it(tuning, message):
    tuning.write(MISTAKES[message], "driver.c")
    assert message in tuning.run(OPTIONS, status=2)


def test_a_missing_driver_is_an_error(tuning):
    assert "driver.c" in tuning.run(OPTIONS, status=2)


def test_an_original_that_crashes_is_built_as_it_is(tuning):
    tuning.write(driver(run="struct state *volatile none = 0; step(none);"), "driver.c")
    assert "under its driver, the original failed" in tuning.run(OPTIONS)
    assert tuning.result["reason_code"] == "cannot-run"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.long_except("gcc")
def test_a_variant_must_be_right_at_every_workload(tuning, compiler):
    tuning.write(driver('state = (struct state){itercomp_arg("n"), 0};'), "driver.c")
    options = "--driver driver.c --param IDLE=1,50 --workload n=3 --workload n=7"
    tuning.run(options, "-O2 -Wall -Werror", compiler=compiler)
    assert tuning.outcomes("IDLE") == {(1,): "wrong-answer", (50,): "timed"}
    assert {3, 7} <= {sizes.get("n") for sizes in tuning.result["verified_sizes"]}


@pytest.mark.long
def test_a_driver_may_read_files_beside_it_and_print(tuning):
    folder = tuning.folder / "real data"
    folder.mkdir()
    (folder / "input.txt").write_text("7")
    setup = """FILE *file = fopen("input.txt", "r");
        if (fscanf(file, "%d", &state.n) == 1) state.sum = 0;
        fclose(file);
        printf("unknown x\\ndone\\ntime 1 1\\nno newline");"""
    text = "\ufeff" + driver(setup).replace("\n", "\r\n")
    (folder / "driver.c").write_bytes(text.encode())
    tuning.run("--driver 'real data/driver.c' --param IDLE=1,50")
    assert tuning.outcomes("IDLE") == {(1,): "wrong-answer", (50,): "timed"}
    assert tuning.result["parameters"] == {"IDLE": 50}


def test_a_function_that_cannot_be_read_is_tuned_under_a_driver(tuning):
    tuning.write(KERNEL.rpartition("int main")[0], "step.h")
    tuning.write('#include "step.h"\n')
    assert "with a --driver" in tuning.run("--param IDLE=0")
    tuning.write(driver(), "driver.c")
    tuning.run(OPTIONS)
    assert tuning.result["parameters"] == {"IDLE": 0}
