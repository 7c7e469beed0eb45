"""Another generator's code is never built, and its parameters are never lost."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import msgspec
import pytest

from cached_tuning import COLUMNS, REWRITTEN, tune, write
from itercomp.core.generator import generator_digest
from itercomp.job.key import Key
from itercomp.store.cache import TuningCache
from projects import run_itercomp

GENERATOR = "itercomp's code generator"
# The parts that the first release gave to this kernel's key, with the values of its own text.
RELEASED = {"function columns": "4dd48e920d372346175d4fb19fdd3757", GENERATOR: "2"}
RELEASED_NAMES = ("function", "type", "the section", "the flags", "the CPU", "the option")


@pytest.fixture(scope="module")
def entry(tmp_path_factory):
    """Its code does not compile."""
    folder = tmp_path_factory.mktemp("tuned")
    write(folder, {"columns.c": COLUMNS})
    assert tune(folder, *REWRITTEN).parameters
    with closing(TuningCache(folder / "cache", pytest.fail)) as cache:
        (entry,) = cache.entries()
    variant = entry.record.variant
    variant = replace(variant, rewrite=replace(variant.rewrite, helpers="#error old code\n"))
    return replace(entry, record=replace(entry.record, variant=variant))


def released_key(entry):
    parts = entry.key.parts.items()
    kept = {n: v for n, v in parts if n.startswith(RELEASED_NAMES) or n == "the compiler"}
    return Key("columns", kept | RELEASED)


def in_a_later_cache(folder, entry):
    with closing(TuningCache(folder / "cache", pytest.fail)) as cache:
        cache.put_winner(
            "columns", Key("columns", {**entry.key.parts, GENERATOR: "x"}), entry.record
        )


def in_a_released_cache(folder, entry):
    with closing(TuningCache(folder / "cache", pytest.fail)) as cache:
        cache.require_saved()
    key = released_key(entry)
    row = key.digest, msgspec.json.encode(key), msgspec.msgpack.encode(entry.record)
    with closing(sqlite3.connect(folder / "cache/cache.sqlite")) as database, database:
        database.execute("INSERT INTO winners VALUES (?, 'columns', 'columns', ?, ?, 1.0)", row)


def in_a_released_export(folder, entry):
    winner = {"kernel": "renamed", "key": released_key(entry).digest, "points": entry.record.points}
    write(folder, {"winners.json": json.dumps({"format": 1, "winners": [winner]})})
    run_itercomp(folder, "cache", "import", "winners.json")


def in_a_later_export(folder, entry):
    in_a_later_cache(folder, entry)
    run_itercomp(folder, "cache", "export", "winners.json")
    shutil.rmtree(folder / "cache")
    run_itercomp(folder, "cache", "import", "winners.json")


@pytest.mark.parametrize(
    "store", [in_a_later_cache, in_a_released_cache, in_a_released_export, in_a_later_export]
)
@pytest.mark.long_except("in_a_released_cache")
def test_its_winner_is_generated_again_and_verified(tmp_path, entry, store):
    write(tmp_path, {"columns.c": COLUMNS})
    store(tmp_path, entry)
    assert "is not verified yet" in tune(tmp_path, *REWRITTEN, "--mode=cached").said
    tuned = tune(tmp_path, *REWRITTEN)
    assert "verifying" in tuned.said
    assert (tuned.executions, tuned.parameters) == (1, entry.record.parameters)
    (copy,) = (tmp_path / "build").rglob("columns.c")
    assert "old code" not in copy.read_text()


def test_the_digest_follows_the_generators_sources_alone(tmp_path):
    texts = {"codegen/loops.py": "a\n", "codegen/pool.h": "b\n", "cli/main.py": "c\n"}

    def digest(changes):
        folder = tmp_path / str(len(list(tmp_path.iterdir())))
        write(folder, texts | changes)
        return generator_digest(folder)

    same = digest({})
    assert digest({"cli/main.py": "", "codegen/loops.py": "a\r\n"}) == same
    for name in ("codegen/loops.py", "codegen/pool.h", "new/passes.py"):
        assert digest({name: "changed"}) != same
