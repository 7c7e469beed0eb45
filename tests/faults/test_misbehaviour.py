"""Compilers and variants that misbehave cost one trial each."""

import os
from dataclasses import replace

import pytest

from itercomp.core.errors import CannotTune
from itercomp.toolchain import children
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.ninja import BuildTarget, build
from tuning_rig import SLOW_SCALE, Rig, outcomes, scale_variant

SIZES = {"m": 100, "n": 120}
SYSTEM = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.long
@pytest.mark.parametrize(
    ("command", "patience", "complaint"),
    # On a busy machine, a second of processor time may take very long to pass.
    [(("sleep", "600"), 4, "hung"), (("sh", "-c", "while :; do :; done"), 200, "more than 1 s")],
)
def test_a_compiler_that_hangs_fails_its_own_target_alone(
    tmp_path, monkeypatch, command, patience, complaint
):
    monkeypatch.setattr("itercomp.toolchain.ninja._HUNG", patience)
    steps = {"hangs": command, "works": ("true",)}
    targets = [BuildTarget(tmp_path / name, (step,), tmp_path) for name, step in steps.items()]
    logs = build(targets, tmp_path, jobs=1, timeout=300, cpu_seconds=1)
    assert complaint in logs[tmp_path / "hangs"]
    assert logs[tmp_path / "works"] is None


def test_a_compiler_that_never_answers_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(children, "QUESTION_SECONDS", 0.2)
    compiler = script(tmp_path / "cc", "sleep 600")
    with pytest.raises(CannotTune, match="no answer came"):
        probe(from_flags([compiler], [], tmp_path / "a.c", tmp_path))


def test_a_compiler_that_crashes_fails_that_variant(tmp_path):
    crash = 'for word; do case $word in *.c) grep -q POISON "$word" && kill -SEGV $$;; esac; done'
    rig = Rig(tmp_path)
    job = rig.job(SLOW_SCALE, "scale", args=SIZES)
    compiler = script(tmp_path / "cc", f'{crash}\nexec gcc "$@"')
    job = replace(job, command=replace(job.command, compiler=(compiler,)))
    record = rig.search(job, {"poison": scale_variant("/* POISON */"), "right": scale_variant()})
    assert outcomes(record) == {"poison": "build-failed", "right": "timed"}
    assert record.parameters == {"NAME": "right"}


def test_variants_that_flood_fork_eat_memory_or_answer_nan_cannot_win(tmp_path):
    log = tmp_path / "children"
    note = f'FILE *f = fopen("{log}", "a"); fprintf(f, "%d ", getpid()); fclose(f);'
    variants = {
        "floods": scale_variant("for (;;) for (int fd = 1; fd < 5; fd++) write(fd, in, 4096);"),
        "forks": scale_variant(f"if (!fork()) {{ {note} sleep(600); }} return 1;"),
        "eats": scale_variant("for (void *volatile p;;) memset(p = malloc(1 << 20), 1, 1 << 20);"),
        "nan": scale_variant(after='if (m * n) out[m * n - 1] = __builtin_nanf("");'),
        "right": scale_variant(),
    }
    rig = Rig(tmp_path)
    record = rig.search(rig.job(SYSTEM + SLOW_SCALE, "scale", args=SIZES), variants)
    assert record.parameters == {"NAME": "right"}
    found = outcomes(record)
    assert (found["floods"], found["nan"]) == ("timed-out", "wrong-answer")
    assert "timed" not in (found["forks"], found["eats"])
    for child in log.read_text().split():
        state = os.popen(f"ps -o state= -p {int(child)}").read().strip()
        assert state in ("", "Z")
