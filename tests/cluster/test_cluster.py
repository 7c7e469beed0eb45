"""A real scheduler and two worker processes, on loopback."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
from click.testing import CliRunner

from cached_tuning import DRIVEN, DRIVER, STEP, tune, write
from itercomp.cli.study import study
from itercomp.cluster.packed_job import WorkerFit, fit_of, fitting, pack, unpacked
from itercomp.core.outcome import Timed
from itercomp.search.predict.records import read_records
from itercomp.search.preparation import prepared
from itercomp.studies import runs
from projects import APP, MATMUL, SQUARE_MATMUL, TUNED, cmake_project, run_itercomp
from tuning_rig import SLOW_SCALE, Listed, Rig

pytestmark = pytest.mark.long


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the workers by name."""
    distributed = pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    with ExitStack() as stack:

        def start(*words):
            command = sys.executable, "-m", "dask", *words, "--host=127.0.0.1", "--no-dashboard"
            quiet = "--dashboard-address=127.0.0.1:0", f"--scheduler-file={file}"
            process = subprocess.Popen([*command, *quiet], cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port=0")
        workers = {n: start("worker", "--nthreads=1", "--no-nanny", f"--name={n}") for n in "ab"}
        with distributed.Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, workers


def tasks_done(client):
    return client.run(lambda dask_worker: dask_worker.state.executed_count).values()


def test_kernels_and_training_go_to_different_workers_while_there_are_any(cluster, tmp_path):
    project = cmake_project(tmp_path)
    project.write("src/other.c", MATMUL.replace("matmul", "other"))
    calls = "".join(f"itercomp_tune({name} ARGS n=96 BUDGET 2)\n" for name in ("matmul", "other"))
    project.lists(APP + "target_sources(app PRIVATE src/other.c)\n" + calls)
    printed = project.configure(f"-DITERCOMP_SCHEDULER={cluster[0].scheduler.address}")
    assert sorted(re.findall(r"on the worker (\w)", printed)) == ["a", "b"]
    assert "measuring here" not in printed
    assert project.answer() == TUNED

    words = "train", project.binary, "--sequences=2", "--features=static", "--learner=linear"
    printed = run_itercomp(tmp_path, *words, "--scheduler", cluster[0].scheduler.address).stdout
    assert sorted(re.findall(r"on the worker (\w)", printed)) == ["a", "b"]
    assert [len(record.times) for record in read_records(tmp_path / "cache/training")] == [2, 2]

    cluster[0].retire_workers(close_workers=True, workers=list(cluster[0].nthreads()))
    words = "tune", project.source / "src/matmul.c", "--arg=n=64", "--budget=1", "--scheduler"
    printed = run_itercomp(tmp_path, *words, cluster[0].scheduler.address, "--", "-O2").stdout
    assert "measuring here, not on the cluster" in printed


def test_the_cases_of_a_study_go_to_different_workers(cluster, tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "REFERENCE_BUDGET", 3)
    monkeypatch.setattr(runs, "BUDGETS", (2,))
    monkeypatch.setattr(runs, "SELECTIONS", ())
    words = "selection", "--kernel=mxv_*", "--size=200", "--exhaustive=none", "--json"
    places = f"--out={tmp_path}", f"--cache-dir={tmp_path / 'cache'}"
    done = CliRunner().invoke(study, [*words, *places, "--scheduler", cluster[0].scheduler.address])
    assert done.exit_code == 0, done.output
    assert sorted(re.findall(r"on the worker (\w)", done.stderr)) == ["a", "b"]
    assert "measuring here" not in done.stderr
    cases = [json.loads(path.read_text()) for path in (tmp_path / "cases").iterdir()]
    assert [(case["measured"], case["failed"]) for case in cases] == [(3, 0), (3, 0)]
    assert all(result["time"] > 0 for case in cases for result in case["results"])


def test_a_search_that_nobody_waits_for_frees_its_worker(cluster, tmp_path):
    client, project = cluster[0], cmake_project(tmp_path)
    project.write("src/matmul.c", SQUARE_MATMUL)
    command = (
        *("itercomp", "tune", project.source / "src/matmul.c", "--arg=n=96", "--budget=2000"),
        *("--strategy=random", "--space=tile-unroll", "--time-limit=6000", "--out", project.binary),
        *("--scheduler", client.scheduler.address, "--", "-O2"),
    )
    with subprocess.Popen(
        command, env=project.environment, stdout=subprocess.PIPE, text=True
    ) as tuner:
        next(line for line in tuner.stdout if "on the worker" in line)
        tuner.kill()
    deadline = time.monotonic() + 120
    while any(client.run(lambda dask_worker: dask_worker.state.executing_count).values()):
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.parametrize("victim", ["lead", "helper"])
def test_a_search_is_helped_and_outlives_a_worker(cluster, tmp_path, victim):
    (client, workers), project = cluster, cmake_project(tmp_path)
    project.write("src/matmul.c", SQUARE_MATMUL)
    command = (
        *("itercomp", "tune", project.source / "src/matmul.c", "--arg=n=96", "--budget=24"),
        *("--strategy=random", "--space=tile-unroll", "--time-limit=600", "--out", project.binary),
        *("--scheduler", client.scheduler.address, "--", "-O2"),
    )
    with subprocess.Popen(
        command, env=project.environment, stdout=subprocess.PIPE, text=True
    ) as tuner:
        lead = next(filter(None, (re.search(r"on the worker (\w)", x) for x in tuner.stdout)))[1]
        while tuner.poll() is None and sum(tasks_done(client)) < 2:
            time.sleep(0.05)
        (helper,) = workers.keys() - {lead}
        workers[lead if victim == "lead" else helper].kill()
        printed = tuner.stdout.read()
    assert tuner.returncode == 0
    assert re.findall(r"on the worker (\w)", printed) == [helper] * (victim == "lead")
    result = json.loads((project.binary / "itercomp/matmul/result.json").read_text())
    assert [trial["outcome"] for trial in result["trials"]] == ["timed"] * 24
    if victim == "lead":
        assert result["executions"] <= 16  # the first batch, at least, was not measured again


def test_nobody_waits_for_a_result_that_died_with_its_worker(cluster):
    from itercomp.cluster.fetching import fetched

    client, workers = cluster
    kept, lost = (client.submit(abs, -1, workers=[name], pure=False) for name in "ab")
    while not (kept.done() and lost.done()):
        time.sleep(0.05)
    workers["b"].kill()
    workers["b"].wait()
    assert (fetched(kept), fetched(lost, seconds=1)) == (1, None)


def test_a_parcel_needs_no_file_of_ours_and_knows_a_worker_of_another_kind(tmp_path):
    (include := tmp_path / "include").mkdir()
    (include / "gain.h").write_text("#define GAIN 0.3f\n")
    source = '#include "gain.h"\n' + SLOW_SCALE.replace("0.3f", "GAIN")
    job = Rig(tmp_path).job(source, "scale", ("-O2", f"-I{include}"))
    parcel = pack(job)
    for path in (include / "gain.h", job.command.source):
        path.unlink()
    with unpacked(parcel) as own:
        command = own.command
        subprocess.run(
            [*command.compiler, *command.flags, "-fsyntax-only", command.source], check=True
        )
    assert fit_of(parcel) == WorkerFit("")
    for other, said in (
        (replace(job, machine=replace(job.machine, key="other")), "another machine"),
        (replace(job, dialect=replace(job.dialect, version="1")), "its compiler is"),
    ):
        assert said in fit_of(replace(parcel, job=other)).mismatch


def test_one_worker_is_used_for_each_board():
    boards = {"a": "ssh://one", "b": "ssh://one", "c": "ssh://two", "d": "", "e": ""}
    offers = {at: WorkerFit("", board) for at, board in boards.items()} | {
        "f": WorkerFit("too old")
    }
    assert fitting(offers) == ["b", "c", "d", "e"]


def test_a_helpers_times_count_against_its_own_original(tmp_path):
    helpers, rig = pytest.importorskip("itercomp.cluster.shared_search"), Rig(tmp_path)
    job = rig.job(SLOW_SCALE, "scale", args={"m": 9, "n": 9})
    with prepared(job, tmp_path / "work", rig, lambda *_: Listed({})) as (mix, _):
        here = mix.original_time
        # On a helper that is three times as slow, it took half of the original's time.
        scaled = helpers._SpreadMix([], mix)._scaled(Timed(((1.5 * here,),), 0), [3 * here])
    assert scaled.time == pytest.approx(here / 2)


def test_a_driver_that_would_do_without_its_data_file_is_not_run_without_it(cluster, tmp_path):
    reads = 'FILE *f = fopen("input.txt", "r"); if (f) fscanf(f, "%d", &input), fclose(f);'
    write(tmp_path, {"step.c": STEP, "driver.c": DRIVER % ("", reads), "input.txt": "500"})
    tuned = tune(tmp_path, *DRIVEN, "--scheduler", cluster[0].scheduler.address)
    assert "its driver reads files" in tuned.said
    assert (tuned.origin, tuned.parameters) == ("tuned", {})
