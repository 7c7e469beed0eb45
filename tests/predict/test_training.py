"""From `itercomp train` to a search that its model guides."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from made_up_records import records

from itercomp.core.sequence import FLAG_OPTIONS, random_sequence
from itercomp.search.predict.records import SUFFIX, read_records
from itercomp.search.predict.stored import packed
from itercomp.search.spaces.choice import sequences_space
from projects import REAL, SQUARE_MATMUL, run_itercomp
from tuning_rig import Rig

pytestmark = pytest.mark.long

COLUMNS = """
void columns(int n, const float *a, float *sum)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            sum[j] += a[i * n + j];
}
"""


def test_training_resumes_and_its_model_guides_a_search(tmp_path):
    files = {"matmul.c": SQUARE_MATMUL, "real.h": REAL, "columns.c": COLUMNS}
    files |= {"matmul.yaml": "args: {n: 64}\nassume: [n >= 64]", "columns.yaml": "args: {n: 200}"}
    files |= {"families.json": '{"products": ["matmul"]}'}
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
        assert record.family == {"matmul": "products", "columns": "columns"}[record.kernel]

    tune = ["tune", "matmul.c", "--strategy", "tournament", "--budget", "4", "--json", "--", "-O2"]
    done = run_itercomp(tmp_path, *tune)
    assert "simulated.model.json.gz, by simulated features" in done.stderr
    assert "it was trained for" not in done.stderr
    assert [trial["outcome"] for trial in json.loads(done.stdout)["trials"]] == ["timed"] * 4


def test_sequences_that_compile_alike_are_timed_once(tmp_path):
    (tmp_path / "pass_on.c").write_text("void pass_on(const int x[1], int y[1]) { y[0] = x[0]; }")
    options = "--function=pass_on", "--sequences=10", "--flags=-O2"
    done = run_itercomp(tmp_path, "train", "pass_on.c", *options, status=2)  # too few kernels
    assert int(re.search(r"10 sequences, (\d+) run, 0 failed", done.stdout)[1]) < 9


def store(folder, each):
    folder.mkdir(exist_ok=True)
    (folder / f"{each.kernel}{SUFFIX}").write_bytes(packed(each))


def test_records_of_two_lengths_are_learned_from_as_far_as_both_go(tmp_path):
    long, short = records(2)
    short = replace(short, sequences=short.sequences[:9], times=short.times[:9], costs=[0] * 9)
    for each in (long, short):
        store(tmp_path / "data", each)
    done = run_itercomp(tmp_path, "train", "--recorded", "--data=data", "--learner=linear")
    assert "fitted to 9 sequences on 2 kernels" in done.stdout

    store(tmp_path / "data", replace(short, sequences=short.sequences[::-1]))
    done = run_itercomp(tmp_path, "train", "--recorded", "--data=data", status=2)
    assert "kernel1 has other sequences than kernel0" in done.stderr


def test_the_study_prints_its_tables_and_draws_its_figures(tmp_path):
    for each in records(2):
        store(tmp_path / "data", each)
    done = run_itercomp(tmp_path, "study", "predictors", "--data=data", "--kernel=kernel1")
    assert "| tournament, trees" in done.stdout
    pictures = {p.stem for p in tmp_path.glob("predictor-study/*.png") if b"PNG" in p.read_bytes()}
    assert pictures == {"predicted", "kernels", "evaluations", "unseen"}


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
