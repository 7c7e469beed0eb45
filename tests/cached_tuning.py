"""Tunes from the command line, with one variant that always wins."""

import json
from dataclasses import dataclass
from pathlib import Path

from projects import run_itercomp

# IDLE=0 wins by a margin that no noise can hide, unless the driver gives it 100 or more.
STEP = """\
#ifndef IDLE
#define IDLE 20000
#endif
int step(const void *input)
{
    for (volatile int idle = 0; idle < IDLE; idle++) {}
    const int x = *(const int *)input;
    return IDLE || x < 100 ? x + 1 : 0;
}
"""
DRIVER = """\
#include <itercomp/driver.h>
#include <stdio.h>
%s
static int input, output;
void itercomp_setup(void) { %s }
void itercomp_run(void) { output = step(&input); }
void itercomp_check(void) { itercomp_output_bytes(&output, sizeof output); }
"""
COLUMNS = """\
#include <math.h>
#include <stdint.h>
void columns(int n, const float *restrict x, float *restrict y)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            y[i * n + j] = 2 * fabsf(x[i * n + j]) + (int32_t)1;
}
"""
DRIVEN = ("step.c", "--driver", "driver.c", "--param", "IDLE=0", "--space", "params")
REWRITTEN = ("columns.c", "--arg", "n=128", "--space", "loops", "--budget", "1")


@dataclass
class Tuned:
    origin: str
    parameters: dict
    executions: int
    said: str


def write(folder: Path, texts: dict[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def tune(folder: Path, *arguments: str, flags: tuple[str, ...] = ()) -> Tuned:
    done = run_itercomp(folder, "tune", *arguments, "--json", "--", "-O2", *flags)
    result = json.loads(done.stdout)
    return Tuned(result["origin"], result["parameters"], result["executions"], done.stderr)
