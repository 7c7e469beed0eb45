"""A macro reaches its whole file, so all that it changes there is verified."""

from dataclasses import replace

import pytest
from verdict_rig import PASSES, with_values

from itercomp.job.inputs import Driver
from itercomp.job.macro_reach import changed_exports
from knob_rig import Tuning
from tuning_rig import Rig

KERNEL = "int f(int x) { return x + 0 * M; }\n"
CLEAR = """void clear(int n, int *x) {
    for (int i = 0; i < n; i += M) for (int j = i; j < i + M && j < n; j++) x[j] = 0; }"""


@pytest.mark.parametrize(
    ("other", "changed"),
    [
        ("int g(void) { return M; }", ["g"]),
        ("static int h(void) { return M; }\nint g(void) { return h(); }", ["g"]),
        ("typedef char row[M];\nint g(void) { return sizeof(row); }", ["g"]),
        ("enum { WIDTH = M };\nint g(void) { return WIDTH; }", ["g"]),
        ("static const int table[] = {M};\nint g(void) { return table[0]; }", ["g"]),
        ("static int h(void) { return M; }\nint (*hook)(void) = h;", ["hook"]),
        ("const int width = M;", ["width"]),
        ("static int unused(void) { return M; }", []),
        ("int main(void) { return f(1); }", []),
        ("int g(void) { return 1; }", []),
    ],
)
def test_what_a_macro_changes_is_followed_through_helpers_types_and_tables(
    tmp_path, other, changed
):
    job = Rig(tmp_path).job(KERNEL + other, "f", ("-O2", "-DM=1"))
    assert changed_exports(job, {"M": "2"}) == changed
    assert changed_exports(job, {"M": "1"}) == []


def test_a_function_that_the_driver_calls_is_left_to_the_driver(tmp_path):
    others = "int g(void) { return M; }\nint h(void) { return M; }"
    (driver := tmp_path / "driver.c").write_text("/* h */ void itercomp_run(void) { f(g()); }")
    job = replace(Rig(tmp_path).job(KERNEL + others, "f", ("-O2", "-DM=1")), inputs=Driver(driver))
    assert changed_exports(job, {"M": "2"}) == ["h"]


def test_a_value_passes_where_the_other_function_keeps_its_results(tmp_path):
    assert with_values(tmp_path, KERNEL + CLEAR, "1", "4") == [PASSES]


def test_a_value_loses_where_the_other_function_goes_wrong_at_an_edge(tmp_path):
    source = KERNEL + CLEAR.replace("i < n;", "i + M <= n;")
    assert with_values(tmp_path, source, "1", "4")[0].startswith("it also changes 'clear': 'x' ")


def test_a_function_with_effects_beyond_its_file_is_not_run_and_the_value_loses(tmp_path):
    other = f'#include <stdio.h>\nvoid g(void) {{ if (M) remove("{tmp_path}/precious"); }}'
    (tmp_path / "precious").touch()
    (verdict,) = with_values(tmp_path, KERNEL + other, "1", "4")
    assert "'g', which cannot be checked" in verdict
    assert (tmp_path / "precious").exists()


@pytest.mark.long
def test_a_value_that_changes_another_fortran_procedure_loses(tmp_path):
    tuning = Tuning(tmp_path, "spin", "spin.F90")
    tuning.write("""
        integer function spin(n)
          integer :: n
          integer, volatile :: idle, i
          do i = 1, IDLE
            idle = i
          end do
          spin = n
        end function
        integer function other()
          other = IDLE
        end function
    """)
    output = tuning.run("--param IDLE=0", "-O2 -DIDLE=90000", compiler="gfortran")
    assert "it also changes 'other'" in output


@pytest.mark.parametrize(
    ("helper", "needs_driver"),
    [
        ("subroutine note(n)\n  common /state/ k\n  k = n\nend subroutine\n", True),
        ("", True),
        ("subroutine note(n)\n  n = n + 1\nend subroutine\n", False),
    ],
    ids=["common-block", "in-another-file", "arguments-alone"],
)
@pytest.mark.long_except("common-block")
def test_fortran_results_that_leave_through_a_call_need_a_driver(tmp_path, helper, needs_driver):
    tuning = Tuning(tmp_path, "step", "step.F90")
    tuning.write(f"subroutine step(n)\n  n = M\n  call note(n)\nend subroutine\n{helper}")
    output = tuning.run("--param M=1", "-O2 -DM=1", compiler="gfortran")
    assert ("it calls 'note', whose results" in output) == needs_driver
