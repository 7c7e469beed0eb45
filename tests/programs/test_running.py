"""Every run of a program starts from the same state, here and on a board."""

from pathlib import Path

import pytest

import ssh_rig
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import Route
from itercomp.profile.building import Executable
from itercomp.target import launch
from program_rig import program_of
from sampling_rig import SPIN, by_name, profile_of, runner_in
from ssh_rig import URL
from support import require

server = ssh_rig.server
BOARD = Route("ssh", (URL, ""), URL, URL)


@pytest.fixture
def board(server):
    for tool in ("cp", "mkdir", "mv", "touch"):
        (server.folder / "tools" / tool).symlink_to(require(tool))
    yield BOARD
    assert not server.leftovers()


@pytest.fixture(params=["local", pytest.param("ssh", marks=pytest.mark.long)])
def route(request):
    return request.getfixturevalue("board") if request.param == "ssh" else Route()


def script(folder, body):
    folder.mkdir(exist_ok=True)
    (folder / "app").write_text(f"#!/bin/sh\n{body}\n")
    (folder / "app").chmod(0o755)
    return Executable(folder / "app")


def test_two_builds_see_the_same_name_and_an_empty_folder(tmp_path, route):
    body = 'echo "$0" "$PWD" * "$1"; cat; : >litter; echo oops >&2; exit 3'
    with runner_in(tmp_path, route, arguments=(("a 'b' $c;é",),)) as runner:
        first, second = (runner.run(script(tmp_path / name, body), 0, 60) for name in "ab")
    assert first.output == second.output
    assert first.output.read_text().endswith(" * a 'b' $c;é\n")
    assert (first.status, first.errors) == (3, "oops\n")


def test_runtimes_get_files_and_give_files_back(tmp_path, route):
    app = script(tmp_path, 'cd "$ITERCOMP_EXCHANGE"; cat * >"$NAME"')
    with runner_in(tmp_path, route) as runner:
        runs = [runner.run(app, 0, 60, {"in": text}, {"NAME": "out"}) for text in (b"1", b"2")]
    assert [(run.exchange / "out").read_bytes() for run in runs] == [b"1", b"2"]


@pytest.mark.parametrize("is_absolute", [False, True])
def test_a_file_that_is_appended_to_is_the_users_again_after_each_run(tmp_path, route, is_absolute):
    (work := tmp_path / "my work").mkdir()
    (work / "log").write_text("mine\n")
    (work / "data").write_text("more\n")
    before = (work / "log").stat()
    log, new = ((work if is_absolute else Path()) / name for name in ("log", "new"))
    runs = {"working_directory": work, "output_files": (log, new)}
    with runner_in(tmp_path, route, arguments=((str(log), f"--to={new}"),), **runs) as runner:
        writer = script(tmp_path / "a", 'cat data >>"$1"; echo new >"${2#--to=}"')
        for _ in range(2):
            files = runner.run(writer, 0, 60).files
            assert [files[name].read_text() for name in (log, new)] == ["mine\nmore\n", "new\n"]
        assert runner.run(script(tmp_path / "b", ":"), 0, 60).files == {log: None, new: None}
    assert sorted(path.name for path in work.iterdir()) == ["data", "log"]
    assert (work / "log").read_text() == "mine\n"
    after = (work / "log").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_file_that_a_killed_tuning_set_aside_comes_back(tmp_path):
    (tmp_path / "out.itercomp-original").write_text("mine")
    (tmp_path / "out").write_text("half")
    with runner_in(tmp_path, output_files=(tmp_path / "out",)) as runner:
        runner.run(script(tmp_path, ":"), 0, 60)
    kept = {path.name: path.read_text() for path in tmp_path.glob("out*")}
    assert kept == {"out": "mine", "out.itercomp-interrupted": "half"}


def test_a_run_ends_at_its_limit_or_by_a_signal(tmp_path, route):
    with runner_in(tmp_path, route) as runner:
        assert runner.run(script(tmp_path / "a", "exec sleep 100"), 0, 0.2).status is None
        assert runner.run(script(tmp_path / "b", "kill -SEGV $$"), 0, 60).status == -11


def test_endless_output_and_an_idle_program_are_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "MOST_PRINTED", 1000)
    monkeypatch.setattr(launch, "LONGEST_IDLE", 0.5)
    with runner_in(tmp_path) as runner:
        loud = runner.run(script(tmp_path / "a", "while :; do echo y; done"), 0, 60)
        idle = runner.run(script(tmp_path / "b", "sleep 100"), 0, 60)
    assert [(run.status, run.stopped_for) for run in (loud, idle)] == [
        (None, "output"),
        (None, "idle"),
    ]


def test_mistakes_and_bare_metal_are_named(tmp_path):
    with pytest.raises(CannotTune, match="bare metal"):
        runner_in(tmp_path, Route("board", ("board.yaml",)))
    with pytest.raises(UserError, match="WORKING_DIRECTORY"):
        runner_in(tmp_path, working_directory=tmp_path / "nowhere")
    with pytest.raises(UserError, match="/dev/stdout"):
        runner_in(tmp_path, output_files=(Path("/dev/stdout"),))
    with pytest.raises(UserError, match="names a folder"):
        runner_in(tmp_path, output_files=(tmp_path,)).run(script(tmp_path, ":"), 0, 60)
    with pytest.raises(CannotTune, match="does not write"):
        program = program_of(tmp_path / "p", {"main.c": "int main(void) { return 0; }"})
        profile_of(program, output_files=(tmp_path / "out",))


@pytest.mark.long
def test_a_program_is_sampled_on_a_board_with_its_library_and_its_input(tmp_path, board):
    files = {
        "lib.c": SPIN + "unsigned work(unsigned x) { SPIN(x) return x; }",
        "main.c": """#include <stdio.h>
            unsigned work(unsigned);
            int main(int n, char **v) { printf("%s %u", v[1], work(getc(fopen(v[1], "r")))); }""",
    }
    (tmp_path / "input").write_text("x")
    program = program_of(tmp_path / "p", files, shared=["lib.c"])
    profile = profile_of(program, board, arguments=((str(tmp_path / "input"),),))
    assert by_name(profile)["work"].file == tmp_path / "p" / "lib.c"
    assert f"/root{tmp_path}/input " in profile.runs[0][0].output.read_text()
