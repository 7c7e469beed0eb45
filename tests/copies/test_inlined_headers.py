"""A header's functions are tuned in a text of the source that has the header written into it."""

from pathlib import Path

import pytest

from copy_rig import STRICT, built, command_for, definition, output_of, written
from itercomp.compiler.function import loops_in
from itercomp.compiler.rewrites import splice
from itercomp.compiler.source import definition_lines, has_loops, inline_headers
from itercomp.core.errors import CannotTune
from itercomp.core.variant import FunctionCopy, Rewrite
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.relocation import stand_in

FILES = {
    "src/main.c": """#include <stdio.h>
#if 1
#include "../lib é/all.h" /* a comment
   of two lines */
#else
#include "missing.h"
#endif
#include "late.h"
#define NAME narrow
#define TYPE short
#include <generic.h>
#undef NAME
#undef TYPE
#define NAME wide
#define TYPE long
#include <generic.h>
#define IMPLEMENTATION
#include "../lib é/single.h"
int main(void) {
    int a[3] = {1, 2, 3};
    fill(a, 3);
    printf("%d %d %ld %d %s\\n", a[2], narrow(3), wide(4), __LINE__, __FILE__);
    printf("%d %s %d %d\\n", where(), sibling(), late(), WHICH);
    return 0;
}
""",
    "src/late.h": '#include "../lib é/once.h"\nstatic int late(void) { return where(); }\n',
    "src/sibling.h": "#error this is not the one beside once.h\n",
    "lib é/all.h": "#ifndef ALL\n#define ALL\n"
    '#include "once.h"\n#include "once.h"\n#include "single.h"\n#endif',
    "lib é/once.h": '\ufeff#pragma once\r\n#include "sibling.h"\r\n#include "which.h"\r\n'
    "static inline int where(void) { return __LINE__; }\r\nstatic inline void unused(void) {}\r\n",
    "lib é/sibling.h": "static const char *sibling(void) { return __FILE__; }\n",
    "lib é/single.h": """#ifndef SINGLE
#define SINGLE
void fill(int *a, int n);
#endif
#ifdef IMPLEMENTATION
void fill(int *a, int n) {
    for (int i = 0; i < n; i++) a[i] += __LINE__;
}
#endif
""",
    "include/which.h": "#define WHICH 1\n",
    "include/generic.h": "static TYPE NAME(TYPE x) { return (TYPE)(x + (TYPE)sizeof x); }\n",
}


def project(folder: Path, compiler: str):
    for name, text in FILES.items():
        written(folder, text, name)
    flags = ("-O2", f"-I{folder}/include", *STRICT, "-Wno-newline-eof")
    return command_for(folder / "src/main.c", compiler, flags)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_functions_of_inlined_headers_are_copied_and_keep_their_places(tmp_path, compiler):
    command = project(tmp_path, compiler)
    single, once = tmp_path / "lib é/single.h", tmp_path / "lib é/once.h"
    generic = tmp_path / "include/generic.h"
    output_of(*command.words, command.source, "-o", tmp_path / "original")
    assert definition(command, "fill", single).outline.no_copy.code == "defined-in-header"
    assert definition_lines(command, probe(command), "fill", single) == [6]
    assert has_loops(command, probe(command), single, 6)
    assert not has_loops(command, probe(command), once, 4)

    text = inline_headers(command, probe(command), [single, once, generic])
    assert all(line.startswith(b"#line") for line in text.splitlines() if bytes(tmp_path) in line)
    moved = stand_in(command, text, tmp_path / "elsewhere")
    places = {"fill": single, "where": once, "narrow": generic, "wide": generic}
    kernels = [definition(moved, name, file) for name, file in places.items()]
    fill = kernels[0]
    assert (Path(fill.location.file).resolve(), fill.location.line) == (single, 6)
    assert not fill.frozen and all(loop.span for loop in loops_in(fill.body))
    rewrite = Rewrite("", (), copies=(FunctionCopy(options=("-O3",)),))
    tuned = splice(moved.source, [(kernel, rewrite) for kernel in kernels])
    assert output_of(built(moved, tuned, tmp_path)) == output_of(tmp_path / "original")


def test_a_header_that_would_mean_something_else_is_refused(tmp_path):
    header = written(tmp_path, "int depth(void) { return __INCLUDE_LEVEL__; }\n", "depth.h")
    command = command_for(written(tmp_path, '#include "depth.h"\n'))
    with pytest.raises(CannotTune, match="would mean something else"):
        inline_headers(command, probe(command), [header])


def test_a_header_that_only_a_flag_includes_is_refused(tmp_path):
    header = written(tmp_path, "int one(void) { return 1; }\n", "one.h")
    command = command_for(written(tmp_path, "int two;\n"), flags=("-include", str(header)))
    with pytest.raises(CannotTune, match="a precompiled header or -include"):
        inline_headers(command, probe(command), [header])
