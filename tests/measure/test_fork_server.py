"""Runs are forks of one process, and each is still on its own."""

import os
import signal
import sys
from pathlib import Path

import pytest

from itercomp.core.outcome import Crashed, TimedOut
from itercomp.measure.inputs.made_up import make_case
from itercomp.measure.report import Report
from itercomp.search.preparation import prepared
from itercomp.toolchain import object_cache
from tuning_rig import Listed, Rig

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the server")

SOURCE = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static int started_in;
__attribute__((constructor)) static void start(void) { started_in = getpid(); }
static void behave(int how)
{
    static int calls;
    if (calls++)
        return;
    int child = how == 3 ? fork() : 1;
    if (!child)
        sleep(600);
    FILE *log = fopen(LOG, "a");
    fprintf(log, "%d %d %d %d\\n", getppid(), getpid(), started_in, child);
    fclose(log);
    if (how == 1)
        abort();
    while (how == 2)
        alarm(0), sleep(1);
}
void f(int how, float *a) { behave(how); for (int i = 0; i < 8; i++) a[i] += 1; }
"""


def is_running(process):
    stat = Path(f"/proc/{process}/stat")
    return stat.exists() and stat.read_text().rpartition(") ")[2][0] != "Z"


def test_runs_share_a_server_but_no_state_and_nothing_outlives_the_runner(tmp_path):
    rig, log = Rig(tmp_path), tmp_path / "log"
    job = rig.job(SOURCE, "f", ("-O2", f'-DLOG="{log}"'), args={"how": 0})
    with prepared(job, tmp_path / "work", rig, lambda *_: Listed({})) as (mix, _):
        baseline = mix.largest.baseline

        def run(how):
            """The outcome, and the line that only a run with fresh variables writes."""
            log.unlink()
            case = make_case(job.kernel, job.spec, {"how": how}, baseline.style)
            result = mix.bench.check(baseline.program, case, 0.1 if how == 2 else 10)
            server, own, started_in, child = map(int, log.read_text().split())
            assert started_in == own  # constructors run again
            return type(result), server, own, child

        first, crash, after_crash = run(0), run(1), run(0)
        assert [each[0] for each in (first, crash, after_crash)] == [Report, Crashed, Report]
        assert first[1] == crash[1] == after_crash[1] != os.getpid()
        hang, forks, last = run(2), run(3), run(0)
        assert (hang[0], last[0]) == (TimedOut, Report)
        assert not is_running(hang[2]) and not is_running(forks[3])

        os.kill(last[1], signal.SIGKILL)
        assert run(0)[0] == Report
        server = run(0)[1]
        assert server != os.getpid() and is_running(server)
    assert not is_running(server)


def test_a_kept_object_is_not_used_if_it_is_damaged_or_others_could_change_it(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    built, copy = tmp_path / "built.o", tmp_path / "copy.o"
    built.write_bytes(b"code")
    object_cache.store("key", built)
    assert object_cache.restore("key", copy) and copy.read_bytes() == b"code"
    assert not object_cache.restore("another key", copy)
    (entry,) = tmp_path.glob("itercomp-objects-*/*")
    entry.parent.chmod(0o777)
    assert not object_cache.restore("key", copy)
    entry.parent.chmod(0o700)
    entry.write_bytes(entry.read_bytes()[:-1])
    assert not object_cache.restore("key", copy)
