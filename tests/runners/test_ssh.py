"""Against an sshd of our own on loopback, whose sessions find only a shell's basic tools."""

import os
import shlex
import threading
from contextlib import closing
from pathlib import Path

import pytest

import ssh_rig
from itercomp.core.errors import CannotTune
from itercomp.job.target_machine import with_target_machine
from itercomp.target import ssh
from itercomp.target.machine import this_machine
from itercomp.target.runner import RunnerFailure
from itercomp.target.ssh import SshRunner
from knob_rig import DEFAULT, IDLING, Tuning
from ssh_rig import URL, wait_until
from tuning_rig import SLOW_SCALE, Rig, outcomes, scale_variant

server = ssh_rig.server


def script(folder, body, name="program"):
    (folder / name).write_text(f"#!/bin/sh\necho started\n{body}\n")
    return folder / name


def test_a_search_shares_one_connection_and_leaves_nothing(server, tmp_path):
    rig = Rig(tmp_path)
    job = with_target_machine(
        rig.job(SLOW_SCALE, "scale", args={"m": 30, "n": 30}, space=("loops",)), URL
    )
    assert (job.machine.caches, job.machine.key) == (this_machine().caches, this_machine().key)
    before = server.logins()
    variants = {
        "crash": scale_variant("*(volatile int *)0 = 1;"),
        "hang": scale_variant("for (;;) {}"),
        "killed": scale_variant("extern int raise(int); raise(9);"),
        "wrong": scale_variant(after="out[0] = 5;"),
    }
    record = rig.search(job, variants)
    assert outcomes(record) == {
        "crash": "crashed",
        "hang": "timed-out",
        "killed": "crashed",
        "wrong": "wrong-answer",
    }
    assert server.logins() == before + 1
    wait_until(lambda: not server.leftovers())


@pytest.mark.long
def test_a_cached_result_needs_no_board_and_a_failure_is_not_cached(server, tmp_path):
    tuning, keys = Tuning(tmp_path), (server.folder / "authorized").read_text()
    tuning.write(DEFAULT + IDLING)
    options = f"--runner {URL} --arg n=500 --param IDLE=200,201"
    server.refuse_logins()
    assert "Permission denied" in tuning.run(options)
    assert tuning.result["reason_code"] == "runner-failed"
    (server.folder / "authorized").write_text(keys)
    tuning.run(options)
    assert (tuning.result["origin"], tuning.result["metric"]) == ("tuned", "seconds")
    server.refuse_logins()
    tuning.run(options)
    assert tuning.result["origin"] == "cache"


def test_a_program_that_hangs_is_ended_on_the_board(server, tmp_path):
    with closing(SshRunner(URL)) as runner:
        finished = runner.run(script(tmp_path, "echo $$; exec sleep 60"), [], 2)
    assert finished.status is None
    assert not Path("/proc", finished.output.split()[1]).exists()


def test_arguments_reach_the_board_as_they_are(server, tmp_path):
    words = ["$HOME", "a;b", "it's", '"quoted"', "#hash", "two\nlines", "`id`", "*", "", "é \\"]
    program = script(tmp_path, 'for word; do printf "<%s>" "$word"; done', "it's $a;#b")
    with closing(SshRunner(URL)) as runner:
        finished = runner.run(program, words, 60)
    assert "".join(f"<{word}>" for word in words) in finished.output


def test_a_lost_connection_is_made_again(server, tmp_path):
    begun = tmp_path / "begun"
    body = "[ -e begun ] && exit 0; : > begun; until [ -e cut ]; do sleep 0.05; done; exit 9"
    program = script(tmp_path, f"cd {shlex.quote(str(tmp_path))}; {body}")

    def cut():
        wait_until(begun.exists)
        os.kill(int((server.folder / "master").read_text()), 9)
        (tmp_path / "cut").touch()

    cutter = threading.Thread(target=cut)
    cutter.start()
    with closing(SshRunner(URL)) as runner:
        assert runner.run(program, [], 60).status == 0
    cutter.join()
    assert server.logins() == 2
    wait_until(lambda: not server.leftovers())


def test_a_board_that_dies_ends_the_search_and_leaves_no_outcome(server, tmp_path):
    rig = Rig(tmp_path)
    job = with_target_machine(rig.job(SLOW_SCALE, "scale", args={"m": 3, "n": 3}), URL)
    shutdown = scale_variant("extern int raise(int); raise(15);")
    with pytest.raises(CannotTune, match="ended our program"):
        rig.search(job, {"innocent": shutdown})
    assert not rig.stored


def test_a_board_that_kills_every_program_blames_none(server, tmp_path):
    full = tmp_path / "full"
    body = f"[ ! -e {shlex.quote(str(full))} ] || kill -9 $$"
    with closing(SshRunner(URL)) as runner:
        assert runner.run(script(tmp_path, body, "earlier"), [], 60).status == 0
        full.touch()
        with pytest.raises(RunnerFailure, match="ended our program"):
            runner.run(script(tmp_path, body), [], 60)


def test_a_program_that_the_board_cannot_start_is_no_outcome(server, tmp_path):
    (tmp_path / "foreign").write_bytes(b"\x7fELF" + bytes(100))
    with closing(SshRunner(URL)) as runner, pytest.raises(RunnerFailure, match="cannot run what"):
        runner.run(tmp_path / "foreign", [], 60)


def test_old_programs_make_room_on_the_board(server, tmp_path, monkeypatch):
    monkeypatch.setattr(ssh, "MOST_COPIES", 3)
    programs = [script(tmp_path, f"exit {status}", str(status)) for status in range(4)]
    with closing(SshRunner(URL)) as runner:
        assert [runner.run(p, [], 60).status for p in (*programs, programs[0])] == [0, 1, 2, 3, 0]
        assert sum(path.name.isdecimal() for path in server.leftovers()) == 3
