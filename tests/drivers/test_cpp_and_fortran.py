"""Macros and flags for C++ and Fortran, with a driver or with sizes in the spec."""

import pytest

from knob_rig import DEFAULT, Tuning
from projects import cmake_project
from support import require

SIZES = "arrays: {x: {size: n}, y: {size: n}}"
WITH_THE_LIBRARY = """\
#include <algorithm>
#include <vector>
extern "C" void scale(int n, const float *x, float *y)
{
    std::vector<float> own(x, x + n);
    for (volatile int idle = 0; idle < 100 * IDLE; idle = idle + 1) {}
    std::transform(own.begin(), own.end(), y, [](float v) { return v * (IDLE == 1 ? 3 : 2); });
}
"""
FILTER = """\
#include <stdexcept>
#include <vector>
namespace dsp {
template <class T> struct Filter {
    std::vector<T> state;
    void scale(T by)
    {
        if (IDLE == 1)
            throw std::runtime_error("unsupported");
        for (volatile int idle = 0; idle < 100 * IDLE; idle = idle + 1) {}
        for (T &each : state)
            each *= by;
    }
};
}
"""
FILTER_DRIVER = """\
#include <itercomp/driver.h>
static dsp::Filter<double> filter;
void itercomp_setup() { filter.state.assign(itercomp_arg("n"), 1.5); }
void itercomp_run() { filter.scale(itercomp_arg_f64("by")); }
void itercomp_check() { itercomp_output_f64(filter.state.data(), filter.state.size()); }
"""
FIXED_FORM = """\
C     Scales a vector.
      SUBROUTINE SCALE(N, X, Y)
      INTEGER N, I, J
      DOUBLE PRECISION X(N), Y(*)
      VOLATILE J
      DO 10 I = 1, N
         DO 5 J = 1, IDLE
    5    CONTINUE
         Y(I) = 2 * X(I)
         IF (IDLE .EQ. 1) Y(I) = X(I)
   10 CONTINUE
      END
"""
MODULES = {
    "factors.f90": """\
module factors
contains
  real function factor()
    factor = 2
  end function
end module
""",
    "scale.F90": DEFAULT
    + """\
module scaling
  use factors
  use iso_c_binding
contains
  subroutine scale(x)
    real :: x(:)
    integer, volatile :: idle
    do idle = 1, 100 * IDLE
    end do
    x = x * factor() + merge(1, 0, IDLE == 1)
  end subroutine
  subroutine scale_from_c(n, x) bind(c)
    integer(c_int), value :: n
    real(c_float) :: x(n)
    call scale(x)
  end subroutine
end module
""",
    "main.f90": """\
program main
  use scaling
  real :: x(2) = [1, 2]
  call scale(x)
  print '(i0)', nint(sum(x))
end program
""",
    "driver.c": """\
#include <itercomp/driver.h>
void scale_from_c(int n, float *x);
static float x[50];
void itercomp_setup(void) { for (int i = 0; i < 50; i++) x[i] = i; }
void itercomp_run(void) { scale_from_c(50, x); }
void itercomp_check(void) { itercomp_output_f32(x, 50); }
""",
}


def assert_fastest_right_value_wins(result, failure="wrong-answer"):
    outcomes = {trial["parameters"]["IDLE"]: trial["outcome"] for trial in result["trials"]}
    assert outcomes == {0: "timed", 1: failure}
    assert result["parameters"] == {"IDLE": 0}


@pytest.mark.long
def test_an_extern_c_function_needs_only_sizes(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.cpp")
    tuning.write(DEFAULT + WITH_THE_LIBRARY)
    tuning.write(SIZES, "scale.yaml")
    tuning.run("--arg n=100 --param IDLE=0,1", compiler="clang++")
    assert_fastest_right_value_wins(tuning.result)


@pytest.mark.long
def test_a_member_of_a_template_is_tuned_under_a_driver(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.cpp")
    tuning.write(DEFAULT + FILTER)
    tuning.write(FILTER_DRIVER, "driver.cpp")
    tuning.run("--driver driver.cpp --arg n=100 --arg by=0.5 --param IDLE=0,1", compiler="g++")
    assert_fastest_right_value_wins(tuning.result, "crashed")


def test_flags_are_not_tuned_unasked_beside_member_functions(tmp_path):
    tuning = Tuning(tmp_path, "copy", "kernel.cpp")
    tuning.write(f"{DEFAULT}{FILTER}void copy(const float *x, float *y) {{ *y = *x; }}\n")
    assert "ask with --space flags" in tuning.run("--budget 1", compiler="g++")


def test_fixed_form_fortran_needs_only_sizes(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.F")
    tuning.write(DEFAULT + FIXED_FORM)
    tuning.write(SIZES, "scale.yaml")
    tuning.run("--arg n=100 --param IDLE=0,1", compiler="gfortran")
    assert_fastest_right_value_wins(tuning.result)


@pytest.mark.long
def test_fortran_gets_flags_unasked_and_says_which_sizes_it_lacks(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.f")
    tuning.write(FIXED_FORM.replace("IDLE", "0"))
    assert "arrays: {" in tuning.run("--arg n=100", compiler="gfortran")
    tuning.write(SIZES, "scale.yaml")
    tuning.run("--arg n=100 --budget 3", compiler="gfortran")
    trials = tuning.result["trials"]
    assert [trial["outcome"] for trial in trials] == ["timed"] * 3
    assert all(name.startswith("FLAG_") for trial in trials for name in trial["parameters"])


@pytest.mark.long
def test_a_fortran_module_procedure_is_tuned_under_a_driver(tmp_path):
    require("gfortran")
    project = cmake_project(tmp_path)
    for name, text in MODULES.items():
        project.write(name, text)
    project.lists(
        "enable_language(Fortran)\nadd_library(factors factors.f90)\n"
        "add_executable(app main.f90 scale.F90)\ntarget_link_libraries(app factors)\n"
        "itercomp_tune(scale DRIVER driver.c PARAMS IDLE=0,1)\n"
    )
    project.configure()
    assert_fastest_right_value_wins(project.result("scale"))
    assert project.answer() == "6"


def test_macros_for_fortran_that_is_not_preprocessed_are_an_error(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.f")
    tuning.write(FIXED_FORM)
    assert "rename it to kernel.F" in tuning.run("--param IDLE=0", status=2, compiler="gfortran")


@pytest.mark.parametrize(("outside", "inside"), [("real total", ""), ("", "common /all/ total")])
def test_fortran_with_shared_variables_needs_a_driver(tmp_path, outside, inside):
    tuning = Tuning(tmp_path, file="kernel.f90")
    tuning.write(f"""module m\n{outside}\ncontains\nsubroutine scale(n) bind(c)
        integer, value :: n\n{inside}\ntotal = total * n\nend subroutine\nend module\n""")
    assert "an input for 'total'" in tuning.run("--arg n=3", compiler="gfortran")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.long_except("g++")
def test_a_cpp_kernel_is_not_specialised_for_its_drivers_constants(tmp_path, compiler):
    tuning = Tuning(tmp_path, file="kernel.cpp")
    tuning.write("""namespace dsp { static int &scale(int &x, int by)
        { if (__builtin_constant_p(by)) __builtin_trap(); return x *= by * GAIN / GAIN; } }""")
    driver = """static int x;
        void itercomp_setup() { x = 2; }
        void itercomp_run() { dsp::scale(x, 3); }
        void itercomp_check() { itercomp_output_bytes(&x, sizeof x); }"""
    tuning.write(driver, "driver.cpp")
    tuning.run("--driver driver.cpp --param GAIN=1", compiler=compiler)
    assert tuning.outcomes("GAIN") == {(1,): "timed"}


@pytest.mark.long
def test_a_kernel_in_a_namespace_has_a_size_and_may_use_globals_of_other_files(tmp_path):
    tuning = Tuning(tmp_path, file="kernel.cpp")
    tuning.write("""extern float gain;
    namespace dsp { extern float bias;
    void scale(int n, float *x) {
        for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) x[i * n + j] *= gain + bias;
    } }""")
    tuning.run("--arg n=512 --budget 2", compiler="g++")
    assert tuning.result["code_size"] > 2 * tuning.result["original_code_size"] > 0
