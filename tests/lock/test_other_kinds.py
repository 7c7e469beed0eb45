"""Kernels that share a file, drivers and Fortran."""

import pytest

from lock_rig import bare_checkout, write_lock
from projects import APP, MATMUL, TUNE, TUNED, cmake_project
from support import require

DRIVER = """\
#include <itercomp/driver.h>
#include "seed.h"
static unsigned state;
void itercomp_setup(void) { state = SEED; }
void itercomp_run(void) { stir(&state); }
void itercomp_check(void) { itercomp_output_bytes(&state, sizeof state); }
"""
STIR = """
void stir(unsigned *state)
{
    for (volatile int i = 0; i < WAIT; i++);
    *state *= 3;
}
"""
FORTRAN = """\
subroutine scale(n, x)
  implicit none
  integer, intent(in) :: n
  real, intent(inout) :: x(n)
  integer, volatile :: i
  do i = 1, WAIT
  end do
  x = 2 * x
end subroutine
"""


@pytest.mark.long
def test_the_kernels_of_a_file_are_locked_together_with_their_drivers(locked, tmp_path):
    locked.write("src/matmul.c", MATMUL + STIR)
    locked.write("driver.c", DRIVER)
    locked.write("seed.h", "#define SEED 5\n")
    stir = "itercomp_tune(stir PARAMS WAIT=90000,1 DRIVER driver.c)\n"
    locked.lists(APP + TUNE + stir)
    locked.configure()
    locked.build()
    write_lock(locked)
    bare = bare_checkout(locked, tmp_path / "ci")
    bare.configure()
    assert bare.answer() == TUNED
    assert bare.result("stir")["parameters"] == {"WAIT": 1}
    assert (bare.binary / "app").read_bytes() == (locked.binary / "app").read_bytes()

    bare.write("seed.h", "#define SEED 6\n")
    assert "seed.h changed" in bare.configure(fails=True)
    bare.lists(APP + TUNE)
    assert "the kernels that are tuned in its file changed" in bare.configure(fails=True)


@pytest.mark.long
def test_a_fortran_winner_is_replayed(tmp_path):
    require("gfortran")
    project = cmake_project(tmp_path)
    project.write("scale.F90", FORTRAN)
    project.write("scale.yaml", "args: {n: 64}\narrays: {x: {size: n}}\n")
    project.lists(
        "enable_language(Fortran)\nadd_library(scale SHARED scale.F90)\n"
        "itercomp_tune(scale PARAMS WAIT=90000,1)\n"
    )
    project.configure()
    project.build()
    write_lock(project)
    bare = bare_checkout(project, tmp_path / "ci", "gfortran")
    bare.configure()
    bare.build()
    assert bare.result("scale")["parameters"] == {"WAIT": 1}
    assert (bare.binary / "libscale.so").read_bytes() == (
        project.binary / "libscale.so"
    ).read_bytes()
