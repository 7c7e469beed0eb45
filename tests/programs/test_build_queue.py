"""Builds within a budget of memory. The compilers are stand-ins that take what they are told."""

import sys
import threading

import pytest

from itercomp.toolchain import build_queue
from itercomp.toolchain.build_queue import BuildQueue, queued_builds
from itercomp.toolchain.memory import MEGABYTE, MemoryForecast
from itercomp.toolchain.ninja import BuildTarget, begin, build, was_too_slow

# It holds its memory until a file appears, or for a moment if it is given none.
COMPILER = """
import os, sys, time
name, megabytes, *awaited = sys.argv[1:]
open("starts", "a").write(name)
held = b"x" * (int(megabytes) * 10**6)
open(name + ".holds", "w").close()
time.sleep(0 if awaited else 0.2)
while not all(map(os.path.exists, awaited)): time.sleep(0.02)
open(name, "w").close()
"""
ROOM = 200


@pytest.fixture(autouse=True)
def queue(monkeypatch):
    monkeypatch.setattr(build_queue, "own_bytes", lambda: 0)
    with BuildQueue(2, ROOM * MEGABYTE) as queue, queued_builds(queue):
        yield queue


def target(folder, name, megabytes, *awaited, **keywords):
    command = (sys.executable, "-S", "-c", COMPILER, name, str(megabytes), *awaited)
    return BuildTarget(folder / name, (command,), folder, **keywords)


def built(folder, *targets, timeout=100):
    logs = build(targets, folder, jobs=2, timeout=timeout, cpu_seconds=60)
    return {output.name: log for output, log in logs.items()}


def test_steps_that_fit_run_side_by_side_and_before_what_needs_them(tmp_path):
    both = target(tmp_path, "a", 1, "b.holds"), target(tmp_path, "b", 1, "a.holds")
    needs = tuple(each.output for each in both)
    link = BuildTarget(tmp_path / "c", (("cat", "a", "b"),), tmp_path, needs)
    assert built(tmp_path, link, *both) == dict.fromkeys("cab")


def test_only_an_optional_step_is_given_up_for_outgrowing_the_budget(tmp_path):
    (log,) = built(tmp_path, target(tmp_path, "a", 210, "never", is_optional=True)).values()
    assert f"more than {ROOM} MB" in log and was_too_slow(log)
    assert built(tmp_path, target(tmp_path, "b", 210)) == {"b": None}


def test_of_two_that_outgrow_it_together_the_younger_starts_again_alone(tmp_path, monkeypatch):
    end = BuildQueue._end

    def ended(queue, running):
        end(queue, running)
        (tmp_path / "ended").touch()

    monkeypatch.setattr(BuildQueue, "_end", ended)
    both = [target(tmp_path, name, 110, "ended", is_optional=True) for name in "ab"]
    assert built(tmp_path, *both) == dict.fromkeys("ab")
    assert sorted((tmp_path / "starts").read_text()) == [*"abb"]


def test_steps_that_are_expected_not_to_fit_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr(MemoryForecast, "expected", lambda *_: 120 * MEGABYTE)
    second = BuildTarget(tmp_path / "b", (("cat", "a"),), tmp_path)
    assert built(tmp_path, target(tmp_path, "a", 1), second) == dict.fromkeys("ab")


def test_a_step_that_was_begun_is_not_run_again(tmp_path):
    begin([step := target(tmp_path, "a", 1)], 60)
    assert built(tmp_path, step) == {"a": None}
    assert (tmp_path / "starts").read_text() == "a"


def test_a_failure_has_its_log_and_a_late_step_is_ended(tmp_path, queue):
    failing = BuildTarget(tmp_path / "a", (("cat", "absent"),), tmp_path)
    assert "absent" in built(tmp_path, failing)["a"]
    threads = set(threading.enumerate())
    assert built(tmp_path, target(tmp_path, "b", 1, "never"), timeout=0.2) == {}
    queue.__exit__()
    assert set(threading.enumerate()) <= threads


def test_the_forecast_follows_the_kind_and_length_of_a_text():
    forecast = MemoryForecast()
    forecast.note("large.cpp", 1000, 300 * MEGABYTE)
    forecast.note(".c", 50_000, 80 * MEGABYTE)
    assert forecast.expected("large.cpp", 900) == 300 * MEGABYTE
    assert forecast.expected(".c", 100_000) == pytest.approx(130 * MEGABYTE, rel=0.01)
    for length in (200_000, 210_000):
        assert not forecast.is_hopeless(".c", 300_000)
        forecast.note(".c", length, 200 * MEGABYTE, has_finished=False)
    assert forecast.is_hopeless(".c", 300_000) and not forecast.is_hopeless(".c", 220_000)
