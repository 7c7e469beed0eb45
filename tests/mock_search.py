"""Stands in for the search of a whole program, so that its way into the build is tested cheaply.

Each hot function gets a winner that changes nothing, but leaves a symbol in its object.
"""

import io
import os
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace

from itercomp.cli.cmake.reading import IN_BUILD, read_request
from itercomp.cli.console import StreamConsole
from itercomp.compiler.source import read_definition
from itercomp.core.program_record import (
    FunctionPlace,
    FunctionResult,
    FunctionWinner,
    ProgramRecord,
)
from itercomp.core.variant import Rewrite
from itercomp.job.program_job import ProgramJob
from itercomp.job.tuned_files import read_unit
from itercomp.run import run
from itercomp.store.cache import TuningCache
from projects import Project

FILES = {
    "main.c": """#include "lib/sum.h"
#include <stdio.h>
int main(void) { printf("%d %d\\n", sum(4), product(4)); return 0; }
""",
    "lib/sum.h": "int sum(int n);\nint product(int n);\n",
    "lib/step.h": """#pragma once
#include "start.h"
static inline int step(int i) { return i * STEP + START; }
""",
    "lib/start.h": "#define START 0\n#ifndef STEP\n#define STEP 1\n#endif\n",
    "sum.c": """#include "lib/step.h"
#include "lib/sum.h"
int sum(int n) { int s = 0; for (int i = 1; i <= n; i++) s += step(i); return s; }
int product(int n) { int p = 1; for (int i = 1; i <= n; i++) p *= i; return p; }
""",
}
# Each function's source, and the header that defines it.
HOT = {"sum": ("sum.c", ""), "product": ("sum.c", ""), "step": ("sum.c", "lib/step.h")}


@dataclass
class MockSearch:
    hot: Mapping[str, tuple[str, str]] = field(default_factory=lambda: HOT)
    flags: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by the source's name
    fields: Mapping[str, object] = field(default_factory=dict)  # of the record
    meanwhile: Callable[[], object] = lambda: None
    jobs: list[ProgramJob] = field(default_factory=list)

    def install(self, monkeypatch) -> "MockSearch":
        module = SimpleNamespace(search_program=self)
        monkeypatch.setitem(sys.modules, "itercomp.search.program.whole", module)
        return self

    def __call__(self, job, folder, winners, progress) -> ProgramRecord:
        self.jobs.append(job)
        units = {unit.source.name: unit for unit in job.program.units}
        hot = {name: at for name, at in self.hot.items() if name not in job.tuned_already}
        won = tuple(_winner(job, units[file], name, h, folder) for name, (file, h) in hot.items())
        rows = tuple(
            FunctionResult(name, 0.3, 3.0, None, "marked", f"{Path(h or file).name}:1", 7, "n=4")
            for name, (file, h) in hot.items()
        )
        flags = {job.program.label(units[name]): own for name, own in self.flags.items()}
        self.meanwhile()
        record = ProgramRecord(rows, won, flags, speedup=2.5, rounds=((2.5, 1.0),))
        return replace(record, time_limit=job.call.time_limit, **self.fields)


def _winner(job, unit, name, header, folder) -> FunctionWinner:
    file = unit.source.parent / header if header else unit.source
    text = (file if header else unit.command.source).read_text(encoding="utf-8-sig")
    line = text.count("\n", 0, re.search(rf"\b{name}\([^;]*{{", text).start()) + 1
    place = FunctionPlace(name, job.program.label(unit), header, line)
    read = read_unit(job, unit, [place], folder)
    kernel = read_definition(read.command, read.dialect, name, read.file_of(place), line)
    mark = f"itercomp_{name}_mark"
    helpers = f"__attribute__((used)) static int {mark}(void) {{ return 0; }}"
    return FunctionWinner(place, Rewrite(helpers, (), names=(mark,)), kernel.fingerprint)


def fill_cache(project: Project, *options: str) -> str:
    """Configures as if the installed mock had searched. Returns what that step printed."""
    project.configure("-DITERCOMP_MODE=cached", *options)
    request, _ = read_request(project.binary / IN_BUILD, on_demand=True)
    folder = Path(os.fspath(project.environment["ITERCOMP_CACHE_DIR"]))
    with closing(TuningCache(folder, print)) as cache:
        run(request, cache, StreamConsole(printed := io.StringIO()))
    assert "itercomp failed" not in printed.getvalue(), printed.getvalue()
    return project.configure()
