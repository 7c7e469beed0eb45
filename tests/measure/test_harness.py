import threading
from pathlib import Path

import pytest

from itercomp.compiler.analysis.shapes import Shapes
from itercomp.core.outcome import Crashed
from itercomp.core.spec import ArraySpec
from itercomp.measure.bench import Bench
from itercomp.measure.clock import Clock
from itercomp.measure.inputs.made_up import RESULT, make_case, slot_names
from itercomp.measure.race import is_beyond_noise
from itercomp.measure.workloads import measure_baseline
from itercomp.target.local import LocalRunner
from itercomp.target.process import MOST_OUTPUT
from support import CASES, require
from tuning_rig import Rig

AWKWARD = """
#include <stdio.h>
extern int elsewhere(void);
extern float table[];
extern int count;
static float weights[4] = {1, 2, 3, 4};
float *buffer;
static int calls;
static float sum(void)
{
    float total = 0;
    int i;
    for (i = 0; i < count; i++) {
        buffer[i] = table[i] * weights[i % 4];
        total += weights[i % 4];
    }
    calls++;
    puts("done");
    return total;
}
int main(void) { return elsewhere() + (sum() > 0); }
"""


def baseline_of(folder, source, function, *options, **settings):
    job = Rig(folder).job(source, function, *options, **settings)
    shapes = Shapes(job.kernel, job.spec)
    args = shapes.for_tuning()
    bench = Bench(job, shapes, args, folder / "work", LocalRunner(), Clock(60))
    baseline = measure_baseline(bench, args)
    names = slot_names(job.kernel)
    return bench, baseline, {names[slot]: out for slot, out in baseline.expected.outputs.items()}


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("gcc", "-O2 -std=c89 -pedantic-errors -Wall -Wmissing-prototypes -Werror -flto"),
        ("gcc", "-O2 -fvisibility=hidden -fPIC -fopenmp -fsanitize=address,undefined --coverage"),
        ("clang", "-O2 -std=c99 -Wall -Werror -flto=thin -fvisibility=hidden"),
    ],
)
def test_a_static_kernel_on_globals_runs_under_awkward_flags(tmp_path, compiler, flags):
    _, _, outputs = baseline_of(
        tmp_path, AWKWARD, "sum", flags.split(), compiler, args={"count": 8}
    )
    assert outputs[RESULT].squares == 20**2
    changed = {name for name, output in outputs.items() if output.changed}
    assert changed == {"buffer", "calls", RESULT}


def test_an_inline_function_can_be_called(tmp_path):
    source = "inline int twice(int k) { return 2 * k; }"
    _, _, outputs = baseline_of(tmp_path, source, "twice", args={"k": -21})
    assert outputs[RESULT].squares == 42**2


def test_inputs_are_tried_until_the_results_are_finite(tmp_path):
    source = """#include <math.h>
    void roots(int n, double *a) { for (int i = 0; i < n; i++) a[i] = sqrt(a[i]); }"""
    _, baseline, outputs = baseline_of(tmp_path, source, "roots", args={"n": 100})
    assert (baseline.style, outputs["a"].abnormal) == ("uniform", 0)


def test_a_positive_definite_matrix_is_symmetric_and_dominant(tmp_path):
    source = """int faults(int n, const double *a) {
        int count = 1;
        for (int i = 0; i < n; i++) {
            double rest = 0;
            for (int j = 0; j < n; j++) {
                count += a[i * n + j] != a[j * n + i];
                rest += j == i ? 0 : a[i * n + j];
            }
            count += rest <= 0 || rest >= a[i * n + i];
        }
        return count;
    }"""
    arrays = {"a": ArraySpec(fill="positive-definite")}
    _, _, outputs = baseline_of(tmp_path, source, "faults", args={"n": 50}, arrays=arrays)
    assert outputs[RESULT].squares == 1


def test_overwritten_inputs_are_restored_between_timed_calls(tmp_path):
    source = """void grow(int n, int *a) {
        for (int i = 0; i < n; i++) { a[i] += 1000; if (a[i] > 40000) __builtin_trap(); }
    }"""
    _, baseline, _ = baseline_of(tmp_path, source, "grow", args={"n": 10})
    assert len(baseline.expected.samples) > 1


def test_one_program_runs_any_size(tmp_path):
    bench, baseline, _ = baseline_of(tmp_path, CASES / "nests.c", "scaled_product")
    args = bench.shapes.at({"m": 3, "n": 5, "k": 7}, padding=2)
    case = make_case(bench.job.kernel, bench.job.spec, args, baseline.style)
    assert not isinstance(bench.check(baseline.program, case, 10), Crashed)


def test_a_win_must_hold_in_nearly_every_round():
    assert is_beyond_noise([1.2, 1.2, 1.3, 1.2, 1.2], [1.0, 1.0, 1.0, 1.3, 1.0])
    assert not is_beyond_noise([1.2, 1.0, 1.3, 1.0, 1.2], [1.0, 1.1, 1.0, 1.1, 1.0])
    assert not is_beyond_noise([1.02] * 9, [1.0] * 9)
    assert not is_beyond_noise([1.3], [1.0])


def test_the_runner_caps_output_and_ends_a_program_that_overstays():
    finished = LocalRunner().run(Path(require("sh")), ["-c", "yes & yes"], timeout=0.3)
    assert finished.status is None
    assert len(finished.output) <= MOST_OUTPUT


def test_two_tunings_on_one_machine_time_in_turn():
    order = []

    def second():
        with Clock(60).alone():
            order.append("second")

    with Clock(60).alone():
        (other := threading.Thread(target=second)).start()
        other.join(0.3)
        order.append("first")
    other.join()
    assert order == ["first", "second"]
