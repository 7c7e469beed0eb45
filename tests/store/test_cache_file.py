import math
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from itercomp.core.errors import UserError
from itercomp.core.outcome import Timed, TimedOut, Trial, TuningRecord
from itercomp.core.spec import Effort
from itercomp.core.variant import Replacement, Rewrite, Variant
from itercomp.job.key import Key
from itercomp.store.cache import TuningCache

KEY = Key("f", {"function f": "1", "the flags": "-O2", "the CPU": "a"})
OTHER = Key("f", {"function f": "2", "the flags": "-O3", "the CPU": "a"})
RECORD = TuningRecord(
    Variant(Rewrite("int g;", (Replacement(0, 1, "g"),), {"n": 8}, (4,))),
    {"TILE": 8, "ORDER": "ikj"},
    None,
    "auto",
    Effort(2),
    ({"n": 4, "alpha": 0.5},),
    (Trial({"TILE": 8}, Timed(((1.0,),), math.inf), 64), Trial({}, TimedOut("slow"))),
)


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def reopen(tmp_path, warnings):
    first = TuningCache(tmp_path, warnings.append)
    first.put_winner("f", KEY, RECORD)
    first.close()
    return lambda: TuningCache(tmp_path, warnings.append)


def test_a_winner_and_each_measurement_outlive_the_process(reopen):
    reopen().measurements("f", KEY).put("point", TimedOut("slow"))
    assert (reopen().winner(KEY), reopen().winner(OTHER)) == (RECORD, None)
    assert reopen().measurements("f", KEY).get("point") == TimedOut("slow")
    assert reopen().measurements("f", OTHER).get("point") is None


def test_a_miss_is_told_against_the_nearest_entry(reopen):
    cache = reopen()
    cache.put_winner("f", Key("f", {"function f": "3", "the CPU": "b"}), RECORD)
    assert cache.changes(OTHER) == ["function f", "the flags (now -O3, no longer -O2)"]
    assert cache.changes(Key("g", KEY.parts)) == []


def test_a_newer_cache_is_refused_and_left_alone(reopen, tmp_path):
    with closing(sqlite3.connect(tmp_path / "cache.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (tmp_path / "cache.sqlite").read_bytes()
    with pytest.raises(UserError, match="newer itercomp"):
        reopen().clear()
    assert (tmp_path / "cache.sqlite").read_bytes() == before


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_corrupt_cache_is_set_aside(reopen, tmp_path, warnings, kept):
    path = tmp_path / "cache.sqlite"
    damaged = path.read_bytes()[:kept].ljust(path.stat().st_size, b"x")
    path.write_bytes(damaged)
    cache = reopen()
    assert cache.winner(KEY) is None
    cache.put_winner("f", KEY, RECORD)
    assert reopen().winner(KEY) == RECORD
    assert (tmp_path / "cache.sqlite.corrupt").read_bytes() == damaged
    assert len(warnings) == 1


def test_a_read_only_cache_still_gives_hits(reopen, warnings, monkeypatch):
    # File permissions would not stop root.
    def read_only(connect, path, **options):
        return connect(f"file:{path}?mode=ro" if path != ":memory:" else path, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", partial(read_only, sqlite3.connect))
    cache = reopen()
    cache.put_winner("f", OTHER, RECORD)
    assert cache.winner(KEY) == cache.winner(OTHER) == RECORD
    assert len(warnings) == 1


def test_a_folder_that_cannot_be_made_costs_one_warning(tmp_path, warnings):
    (tmp_path / "file").touch()
    cache = TuningCache(tmp_path / "file" / "cache", warnings.append)
    with cache.sole_tuner(pytest.fail):
        cache.put_winner("f", KEY, RECORD)
    assert cache.winner(KEY) == RECORD
    assert len(warnings) == 1


def test_writers_at_once_lose_nothing(tmp_path, warnings):
    def write(name):
        cache = TuningCache(tmp_path, warnings.append)
        for number in range(10):
            cache.put_winner(name, Key(name, {"n": str(number)}), RECORD)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, "abcd"))
    assert (len(list(TuningCache(tmp_path, warnings.append).entries())), warnings) == (40, [])


def test_a_second_search_waits_for_the_first(reopen):
    waiting, order = threading.Event(), []

    def second():
        with reopen().sole_tuner(waiting.set):
            order.append("second")

    with ThreadPoolExecutor(1) as pool, reopen().sole_tuner(pytest.fail):
        pool.submit(second)
        assert waiting.wait(30)
        order.append("first")
    assert order == ["first", "second"]


def test_a_damaged_row_or_one_under_another_key_is_a_miss(reopen, tmp_path):
    reopen().put_winner("f", OTHER, RECORD)
    reopen().measurements("f", KEY).put("point", TimedOut("slow"))
    with closing(sqlite3.connect(tmp_path / "cache.sqlite")) as database, database:
        select = "SELECT record FROM winners WHERE digest = ?"
        (record,) = database.execute(select, [KEY.digest]).fetchone()
        update = "UPDATE winners SET record = ? WHERE digest = ?"
        database.execute(update, [record.replace(b"int g;", b"int h;"), KEY.digest])
        database.execute(update, [record, OTHER.digest])
        (outcome,) = database.execute("SELECT outcome FROM measurements").fetchone()
        database.execute("UPDATE measurements SET outcome = ?", [outcome.replace(b"slow", b"slew")])
    cache = reopen()
    assert (cache.winner(KEY), cache.winner(OTHER), list(cache.entries())) == (None, None, [])
    assert cache.measurements("f", KEY).get("point") is None
    cache.put_winner("f", KEY, RECORD)
    assert reopen().winner(KEY) == RECORD
