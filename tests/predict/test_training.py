"""From `itercomp train` to a search that its model guides."""

import json
from random import Random

import pytest

from itercomp.core.sequence import FLAG_OPTIONS, random_sequence
from itercomp.predict.records import read_records
from itercomp.spaces.choice import sequences_space
from projects import MATMUL, REAL, run_itercomp
from tuning_rig import Rig

COLUMNS = """
void columns(int n, const float *a, float *sum)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            sum[j] += a[i * n + j];
}
"""


def test_training_resumes_and_its_model_guides_a_search(tmp_path):
    files = {"matmul.c": MATMUL, "real.h": REAL, "columns.c": COLUMNS}
    files |= {"matmul.yaml": "args: {n: 64}", "columns.yaml": "args: {n: 200}"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    train = ["train", "matmul.c", "columns.c", "--features", "simulated", "--flags", "-O2"]
    run_itercomp(tmp_path, *train, "--sequences", "2")
    (tmp_path / "cache/cache.sqlite").unlink()  # the records alone are enough
    assert (
        run_itercomp(tmp_path, *train, "--sequences", "3").stdout.count("3 sequences, 1 run") == 2
    )
    assert run_itercomp(tmp_path, *train, "--sequences", "3").stdout.count("recorded before") == 2
    for record in read_records(tmp_path / "cache/training"):
        assert [len(runs) for runs in (record.original, *record.times)] == [5] * 4
        assert len(record.costs) == 3 and any(record.costs)

    tune = ["tune", "matmul.c", "--strategy", "tournament", "--budget", "4", "--json", "--", "-O2"]
    done = run_itercomp(tmp_path, *tune)
    assert "simulated.model.json.gz, by simulated features" in done.stderr
    assert "it was trained for" not in done.stderr
    assert [trial["outcome"] for trial in json.loads(done.stdout)["trials"]] == ["timed"] * 4


def test_a_folder_that_is_no_build_folder_is_a_mistake(tmp_path):
    assert "is not the build folder" in run_itercomp(tmp_path, "train", ".", status=2).stderr


@pytest.mark.parametrize(("compiler", "least"), [("gcc", len(FLAG_OPTIONS)), ("clang", 12)])
def test_a_sequence_sets_loop_options_and_the_compilers_flags(compiler, least, tmp_path):
    job = Rig(tmp_path).job(COLUMNS, "columns", ("-O3",), compiler, space=("sequences", "flags"))
    space, plain = sequences_space(job, {"n": 200}), random_sequence(Random(0))
    plain |= {option.name: "default" for option in FLAG_OPTIONS}

    def chosen(**changes):
        return space.parameters(space.point(plain | changes))

    assert chosen(INTERCHANGE="none")["ORDER"] == "j_i"
    assert chosen(VECTORS=0)["VECTOR"] == "none"
    assert chosen(VECTORS=1, INTERCHANGE="best", REGISTER_VECTORS=3)["JAM_J"] == 3
    assert chosen(MODELLED_TILES=0, BLOCKING_SIZE=32, REGISTER_ROWS=1)["TILE_I"] == 32
    live = [o for o in FLAG_OPTIONS if any(chosen(**{o.name: v}) != chosen() for v in o.values)]
    assert len(live) >= least
