"""Narrower arithmetic is found in the languages and shapes for which no inputs are made up."""

from dataclasses import replace

import pytest

from itercomp.core.machine import CompileCommand
from itercomp.job.narrowing import narrowed
from itercomp.toolchain.compiler import probe
from support import require
from tuning_rig import Rig

MEMBER = """#include <vector>
    struct Signal {
        std::vector<short> x;
        long long total() const { M sum = 0; for (short each : x) sum += each; return sum; }
    };"""
TEMPLATE = """template <class T> long long add(int n, const short *x) {
        T sum = 0;
        for (int i = 0; i < n; i++) sum += x[i];
        return sum;
    }
    long long total(int n, const void *x) { return add<M>(n, (const short *)x); }"""
UNROLLED = """long total(const void *data, const int *ends) {
        const long *x = data;
        int k = ends[0], end = ends[1];
        long sum = 0;
    #if M > 1
        for (; k + 1 < end; k += 2) sum += x[k] + x[k + 1];
    #endif
    #if M > 2
        int part = 0;
        for (; k < end; k++) part += x[k];
        sum += part;
    #endif
        for (; k < end; k++) sum = sum + x[k], sum += 1;
        return sum;
    }"""
COUNTER = """subroutine total(n)
      integer(4) :: n
#if M == 2
      integer :: tile
#elif M == 3
      integer(2) :: part
#endif
    end subroutine"""
FORTRAN = """subroutine total(n, x, y)
      integer :: n, x(n)
      integer(kind = M) :: sum
      y = sum
    end subroutine"""


@pytest.mark.parametrize(
    ("compiler", "name", "text", "original", "same", "narrow"),
    [
        ("g++", "member.cpp", MEMBER, "long long", "signed long long", "int"),
        ("g++", "template.cpp", TEMPLATE, "long long", "signed long long", "int"),
        ("gfortran", "total.F90", FORTRAN, "8", "8", "4"),
        ("gcc", "unrolled.c", UNROLLED, "1", "2", "3"),
        ("gfortran", "counter.F90", COUNTER, "1", "2", "3"),
    ],
    ids=["member", "template", "fortran", "unrolled", "counter"],
)
def test_a_narrower_sum_is_found(tmp_path, compiler, name, text, original, same, narrow):
    (tmp_path / name).write_text(f"#ifndef M\n#define M {original}\n#endif\n{text}\n")
    command = CompileCommand((require(compiler),), (), tmp_path / name, tmp_path)
    job = Rig(tmp_path).job("void f(void) {}", "f")
    job = replace(job, command=command, dialect=probe(command))
    assert narrowed(job, {"M": same}, ["total"]) is None
    assert narrowed(job, {"M": narrow}, ["total"])
