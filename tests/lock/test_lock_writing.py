import json
import shutil

import pytest

from lock_rig import bare_checkout, contents, entries, lock_of, write_lock
from projects import APP, MATMUL, TUNED


@pytest.mark.parametrize("mode", ["auto", "cached"])
def test_the_lock_comes_before_the_cache(locked, mode):
    before = contents(lock_of(locked))
    locked.configure(f"-DITERCOMP_MODE={mode}")
    assert locked.result()["origin"] == "lock"
    assert "is up to date" in write_lock(locked)
    assert contents(lock_of(locked)) == before


def test_a_stale_entry_gets_a_warning_and_is_refreshed_in_place(locked):
    (folder,) = lock_of(locked).glob("kernels/matmul/*")
    locked.write("src/matmul.c", f"/* Multiplies. */\n{MATMUL}")
    output = locked.configure()
    assert "CMake Warning" in output and "src/matmul.c changed" in output
    assert locked.result()["origin"] == "cache"
    write_lock(locked)
    assert list(folder.parent.iterdir()) == [folder]
    assert locked.answer() == TUNED
    assert locked.result()["origin"] == "lock"


def test_locked_stops_at_a_stale_entry_although_the_cache_has_the_winner(locked):
    locked.write("src/matmul.c", f"/* Multiplies. */\n{MATMUL}")
    output = locked.configure("-DITERCOMP_MODE=locked", fails=True)
    assert "src/matmul.c changed" in output and "--target itercomp-lock" in output


def test_a_new_header_replaces_the_entry_and_leaves_no_other(locked):
    locked.write("src/empty.h", "")
    locked.write("src/matmul.c", f'#include "empty.h"\n{MATMUL}')
    locked.configure()
    write_lock(locked)
    assert [len(entry["files"]) for entry in entries(locked)] == [3]


@pytest.mark.long
def test_an_entry_that_the_original_won_has_no_time_and_warns_after_a_retune(locked, tmp_path):
    # Every value gives the same code, so none can win.
    locked.write("src/matmul.c", f"enum {{ unused = IDLE }};\n{MATMUL}")
    locked.write("src/real.h", "typedef double real;\n")
    locked.lists(APP + "itercomp_tune(matmul ARGS n=8 PARAMS IDLE=1,2)\n")
    own_cache = f"-DITERCOMP_CACHE_DIR={tmp_path / 'cache'}"
    locked.configure(own_cache, "-DITERCOMP_MODE=retune")
    write_lock(locked)
    (path,) = lock_of(locked).glob("kernels/matmul/*/entry.json")
    entry = json.loads(path.read_text())
    assert entry["summary"] == "the original is built: no variant is clearly better"
    assert "retuned" not in locked.configure()

    path.write_text(json.dumps(entry | {"parameters": {"IDLE": 2}}))
    assert "lacks the retuned winner" in " ".join(locked.configure().split())
    shutil.rmtree(path.parent)
    write_lock(locked)
    assert entries(locked) == [entry]


@pytest.mark.long
def test_configurations_share_one_folder(locked, tmp_path):
    locked.configure("-DCMAKE_C_FLAGS=-DREAL=float")
    write_lock(locked)
    assert sorted(entry["definitions"] for entry in entries(locked)) == [[], ["-DREAL=float"]]
    bare = bare_checkout(locked, tmp_path / "ci")
    for flags in ("", "-DREAL=float"):
        bare.configure(f"-DCMAKE_C_FLAGS={flags}")
        assert bare.answer() == TUNED


@pytest.mark.parametrize("sign", ["SOURCE_DATE_EPOCH", "CIBUILDWHEEL"])
def test_a_redistributed_build_ignores_the_cache_and_says_so(locked, sign):
    shutil.rmtree(lock_of(locked))
    locked.environment = {**locked.environment, sign: "1"}
    assert f"{sign} is set, so the mode is portable" in locked.configure()
    assert locked.result()["origin"] == "untuned"
    assert "'matmul' was not measured" in write_lock(locked, fails=True)
    assert not lock_of(locked).exists()
    assert "portable" not in locked.configure("-DITERCOMP_MODE=auto")
    assert locked.result()["origin"] == "cache"


def test_native_is_refused(locked):
    before = contents(lock_of(locked))
    locked.configure("-DCMAKE_C_FLAGS=-march=native", "-DITERCOMP_MODE=cached")
    assert "is compiled with -march=native" in write_lock(locked, fails=True)
    assert contents(lock_of(locked)) == before


def test_a_folder_of_the_user_s_is_not_written_to(locked):
    locked.configure("-DITERCOMP_LOCK_DIR=src")
    assert "is not a lock" in write_lock(locked, fails=True)
    assert not (locked.source / "src/lock.json").exists()


def test_a_newer_format_is_refused(either):
    for name in ("kernels/matmul/*/entry.json", "lock.json"):
        (path,) = lock_of(either).glob(name)
        path.write_text('{"format": 2}')
        assert f"{path.name} has format 2, and this version" in either.configure(fails=True)


def test_a_merge_conflict_in_an_entry_is_reported(either):
    (path,) = lock_of(either).glob("kernels/matmul/*/entry.json")
    path.write_text(f"<<<<<<< HEAD\n{path.read_text()}")
    assert "entry.json is damaged" in either.configure(fails=True)
