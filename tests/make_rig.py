"""The sample project, built by Make."""

import json

from projects import ROOT
from support import require

INCLUDE = f"include {str(ROOT / 'cmake_modules/itercomp.mk').replace(' ', chr(92) + ' ')}"
MAKEFILE = f"""\
{INCLUDE}
%s
CFLAGS = -O3 -DNDEBUG
app: main.o $(ITERCOMP_OBJECTS)
\t$(CC) -o $@ $^
main.o: $(ITERCOMP_HEADERS)
clean:
\trm -rf app main.o build
"""
CALL = "$(eval $(call itercomp_tune,matmul,src/matmul.c,--arg n=96 --budget 1))"


def make(project, *words, fails=False):
    return project.run(require("make"), "-C", project.source, "-j4", *words, fails=fails)


def answer(project, *words):
    make(project, *words)
    return project.run(project.source / "app").strip()


def result(project, kernel="matmul"):
    return json.loads((project.source / "build/itercomp" / kernel / "result.json").read_text())


def is_rewritten(project):
    """Whether the program has generated code, whatever its header says."""
    return b"<itercomp matmul>" in (project.source / "app").read_bytes()
