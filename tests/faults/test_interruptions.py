"""A tuning that is stopped, starved of disk, or not alone leaves nothing wrong behind."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from itercomp.core.files import write_if_changed
from itercomp.measure.clock import Clock
from itercomp.target.machine import this_machine
from projects import MATMUL, REAL, TUNED, Project, clean_environment, cmake_project, run_itercomp
from support import require

# The `$NTH` call whose arguments match `$STALL` never ends, and neither does a child of it.
COMPILER = """\
#!/bin/sh
case "$*" in ${{STALL:-never}})
    echo >>"{folder}/calls"
    if [ "$(wc -l <"{folder}/calls")" -ge "$NTH" ]; then
        sleep 600 & touch "{folder}/stalled"; wait
    fi
esac
exec gcc "$@"
"""
DRIVER = """\
#include <itercomp/driver.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static real a[64 * 64], c[64 * 64];
void itercomp_setup(void)
{
    for (int i = 0; i < 64 * 64; i++) a[i] = i % 7, c[i] = 0;
    if (getenv("STALLED")) { fork(); fclose(fopen(getenv("STALLED"), "w")); alarm(0); sleep(600); }
}
void itercomp_run(void) { matmul(64, a, a, c); }
void itercomp_check(void) { itercomp_output_f64(c, 64 * 64); }
"""
TUNE = "tune", "matmul.c", "--cc=./cc", "--budget=6", "--out=out"
SIZED = *TUNE, "--arg=n=64", "--space=tile-unroll", "--strategy=random", "--", "-O1"


@pytest.fixture
def folder(tmp_path):
    files = {"matmul.c": MATMUL, "real.h": REAL, "driver.c": DRIVER}
    for name, text in (files | {"cc": COMPILER.format(folder=tmp_path)}).items():
        (tmp_path / name).write_text(text)
    (tmp_path / "cc").chmod(0o755)
    return tmp_path


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def survivors(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.fsencode(f"={folder}/cache\0") in (process / "environ").read_bytes():
                found.append(process)
    return found


def stop_when_stalled(folder, words, number, **variables):
    environment = clean_environment(ITERCOMP_CACHE_DIR=folder / "cache", **variables)
    command = [sys.executable, "-m", "itercomp", *words]
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stderr=subprocess.PIPE,
        # A shell starts background jobs with Ctrl-C ignored, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as tuner:
        until(lambda: (folder / "stalled").exists() or tuner.poll() is not None)
        assert len(survivors(folder)) > 2
        tuner.send_signal(number)
        assert b"Traceback" not in tuner.stderr.read()
    assert tuner.returncode != 0
    until(lambda: not survivors(folder))
    assert not list(folder.glob("out/itercomp/*/result.json"))
    assert not list(folder.glob("out/itercomp/src/**/*.c"))


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
class TestStopped:
    def test_while_reading(self, folder, number):
        stop_when_stalled(folder, SIZED, number, STALL="*-dD*", NTH="1")

    @pytest.mark.long_except("kill")
    def test_while_a_program_runs(self, folder, number):
        words = *TUNE, "--driver=driver.c", "--", "-O1"
        stop_when_stalled(folder, words, number, STALLED=folder / "stalled")

    @pytest.mark.long_except("ctrl-c")
    def test_while_searching_and_the_next_run_resumes(self, folder, number):
        # A batch of four comes first, in one file of helpers for each core.
        files = min(this_machine().cores, 4)
        stop_when_stalled(folder, SIZED, number, STALL="* -c */helpers-*", NTH=str(files + 1))
        run_itercomp(folder, *SIZED)
        result = json.loads((folder / "out/itercomp/matmul/result.json").read_text())
        assert [trial["outcome"] for trial in result["trials"]] == ["timed"] * 6
        assert result["executions"] <= 2

    @pytest.mark.long
    def test_while_verifying(self, folder, number):
        words = "tune", "matmul.c", "--cc=./cc", "--budget=1", "--out=out", "--", "-O2"
        stop_when_stalled(folder, words, number, STALL="*-ffp-contract=off*", NTH="1")
        assert "matmul" not in run_itercomp(folder, "cache", "list").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="it looks for processes in /proc")
@pytest.mark.long
def test_a_killed_configure_step_leaves_no_tuner_and_the_next_one_builds(folder):
    p = cmake_project(folder)
    p.environment = p.environment | {"CC": str(folder / "cc")}
    del p.environment["WARM_START_SOCKET"]  # the tuner must be CMake's own child
    with subprocess.Popen(
        [p.cmake, "-S", p.source, "-B", p.binary, "-GNinja", "-DCMAKE_BUILD_TYPE=Release"],
        env=p.environment | {"STALL": "*-fwhole-program*", "NTH": "2"},
        stdout=subprocess.DEVNULL,
    ) as step:
        until(lambda: (folder / "stalled").exists() or step.poll() is not None)
        step.kill()
    assert step.returncode == -signal.SIGKILL
    until(lambda: not survivors(folder), seconds=20)
    p.configure()
    assert p.answer() == TUNED


def test_an_output_that_is_cut_short_leaves_the_old_one_whole(tmp_path, monkeypatch):
    def half(path, content):
        path.write_text(content.decode()[:2])
        raise KeyboardInterrupt

    (tmp_path / "kernel.h").write_text("before")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(KeyboardInterrupt):
        write_if_changed(tmp_path / "kernel.h", b"after")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["before"]


@pytest.mark.long
def test_two_configure_steps_on_one_cache_search_once(tmp_path):
    first = cmake_project(tmp_path)
    second = Project(tmp_path / "second", first.environment, first.cmake)
    steps = [
        subprocess.Popen(
            [p.cmake, "-S", p.source, "-B", p.binary, "-GNinja", "-DCMAKE_BUILD_TYPE=Release"],
            env=p.environment,
            stdout=subprocess.DEVNULL,
        )
        for p in (first, second)
    ]
    assert [step.wait() for step in steps] == [0, 0]
    assert sorted(p.result()["origin"] for p in (first, second)) == ["cache", "tuned"]
    assert first.answer() == second.answer() == TUNED


@pytest.mark.long
def test_another_tuning_may_compile_but_not_time_while_variants_compile(folder):
    probe = f'{require("flock")} --nonblock --$kind "$TMPDIR/itercomp-timing.lock" echo $kind'
    probes = f"for kind in shared exclusive; do {probe}; done >>'{folder}/granted'"
    (folder / "cc").write_text(
        f'#!/bin/sh\ncase "$*" in *-fwhole-program*) {probes}; esac\nexec gcc "$@"\n'
    )
    run_itercomp(folder, *SIZED)
    assert set((folder / "granted").read_text().split()) == {"shared"}


def test_another_tuning_may_neither_compile_nor_time_while_one_times():
    def may(kind):
        lock = Path(os.environ["TMPDIR"], "itercomp-timing.lock")
        return not subprocess.run([require("flock"), "--nonblock", kind, lock, "true"]).returncode

    with Clock(10).alone():
        with Clock(10).compiling():  # its own build does not wait for it
            assert not may("--shared")
        assert not may("--shared")
    assert may("--exclusive")


def on_a_small_disk(folder, name, size, *command):
    for each in {name, "temporary"}:
        (folder / each).mkdir()
    private = require("unshare"), "--map-root-user", "--mount", "sh", "-c"
    mount = f"mount -t tmpfs -o size={size} none {name}"
    if subprocess.run([*private, mount], cwd=folder, capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("cannot mount a small disk")
    return subprocess.run(
        [*private, f'{mount} && exec "$@"', "sh", sys.executable, "-m", "itercomp", *command],
        cwd=folder,
        env=clean_environment(ITERCOMP_CACHE_DIR=folder / "cache", TMPDIR=folder / "temporary"),
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(("name", "size"), [("out", "8k"), ("temporary", "200k")])
@pytest.mark.long_except("out-8k")
def test_a_full_disk_is_named_and_blames_no_variant(folder, name, size):
    done = on_a_small_disk(folder, name, size, *SIZED)
    assert done.returncode == 1
    assert "No space left on device" in done.stderr and "free some space" in done.stderr
    assert "failed" not in run_itercomp(folder, *SIZED).stdout


@pytest.mark.long
def test_a_full_cache_disk_costs_a_warning(folder):
    done = on_a_small_disk(folder, "cache", "8k", *SIZED)
    assert done.returncode == 0
    assert (done.stdout + done.stderr).count("nothing new is remembered") == 1
    assert (folder / "out/itercomp/matmul/result.json").exists()
