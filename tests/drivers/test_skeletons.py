"""The skeleton that is printed for a kernel compiles, as it stands, as that kernel's driver."""

import re
import subprocess
import textwrap

import pytest

from itercomp.measure.compiling import DRIVER_INCLUDE
from itercomp.measure.driver_skeleton import skeleton
from knob_rig import Tuning
from support import kernel_of, require

LOOP = "{ for (volatile int i = 0; i < 9; i++) {} %s }\n"
KERNELS = {
    "struct": ("c", "static int f(const struct s *restrict a, struct s b, _Bool on)", "return 0;"),
    "rows": ("c", "double f(int n, double a[n][n], const float *const *rows)", "return 0;"),
    "callback": ("c", "void f(int (*const less)(int, int), void *const context, char *v[])", ""),
    "fixed": ("c", "struct s f(struct s all[static 4], struct s grid[2][3])", "return *all;"),
    "no_clash": ("c", "void *f(struct s *call, enum e mode, long double x)", "return call;"),
    "references": ("cpp", "bool f(const std::vector<float> &in, s &out, int n = 3)", "return 1;"),
    "templates": ("cpp", "void f(std::vector<const s *> &all, s &&own, const s *, e mode)", ""),
    "cpp_rows": ("cpp", "void f(float a[8][8], s *p, bool on, std::size_t n)", ""),
}


def skeleton_of(tuning, compiler):
    output = tuning.run("--param IDLE=1,2", compiler=compiler)
    assert tuning.result["reason_code"] == "needs-driver"
    return textwrap.dedent("".join(re.findall(r"^    .*\n", output, re.MULTILINE)))


@pytest.mark.parametrize("name", KERNELS)
def test_a_skeleton_compiles(tmp_path, name):
    suffix, signature, ending = KERNELS[name]
    text = f"struct s {{ int n; }};\nenum e {{ A }};\n{signature} {LOOP % ending}"
    if suffix == "cpp":
        text = f"#include <vector>\nnamespace dsp {{\n{text}}}\n"
    source, compiler = tmp_path / f"kernel.{suffix}", "gcc" if suffix == "c" else "g++"
    source.write_text(text)
    kernel, _, _ = kernel_of(source, "f", compiler=compiler)
    source.write_text(text + skeleton(kernel, "c" if suffix == "c" else "c++"))
    command = [require(compiler), DRIVER_INCLUDE, "-Werror", "-fsyntax-only", source]
    assert subprocess.run(command, check=False).returncode == 0, source.read_text()


def test_a_printed_skeleton_works_as_a_driver(tmp_path):
    tuning = Tuning(tmp_path, "f")
    tuning.write("int f(void *context) { return !context + IDLE; }\n")
    tuning.write(skeleton_of(tuning, "gcc"), "driver.c")
    tuning.run("--param IDLE=1,2 --driver driver.c")
    assert tuning.outcomes("IDLE") == {(1,): "timed", (2,): "wrong-answer"}


def test_a_fortran_skeleton_compiles(tmp_path):
    tuning = Tuning(tmp_path, "f", "kernel.F90")
    tuning.write("""\
subroutine f(p, n, x) bind(c)
  use iso_c_binding
  type, bind(c) :: point
    real(c_float) :: x
  end type
  type(point) :: p
  integer(c_int) :: n
  real(c_double) :: x(n)
  x = p%x * IDLE
end subroutine
""")
    tuning.write(text := skeleton_of(tuning, "gfortran"), "driver.c")
    command = [require("gcc"), DRIVER_INCLUDE, "-Werror", "-fsyntax-only", "driver.c"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0, text
