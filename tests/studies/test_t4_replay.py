import gzip
import itertools
import json

import pytest
from click.testing import CliRunner

from itercomp.cli.replay import replay as command
from itercomp.core.errors import UserError
from itercomp.search.strategies.registry import SEARCHES
from itercomp.studies.t4 import read_t4, replay


def row(x, y, layout):
    fails = x * y > 600
    time = 1 + (x - 21) ** 2 / 40 + (y - 6) ** 2 / 40 + (layout != "tiled")
    return {
        "configuration": {"x": x, "y": y, "layout": layout, "constant": 1},
        "invalidity": "compile" if fails else "correct",
        "measurements": [{"name": "time", "value": "CompilationFailed" if fails else time}],
    }


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    points = itertools.product(range(1, 31), range(1, 31), ("rows", "tiled", "columns"))
    rows = [row(*point) for point in points if point[0] != point[1]]
    path = tmp_path_factory.mktemp("t4") / "bowl_T4.json.gz"
    path.write_bytes(gzip.compress(json.dumps({"results": rows}).encode()))
    return path


@pytest.mark.long
def test_auto_learns_a_space_that_has_no_model(recording):
    space = read_t4(recording)
    learned, drawn = (
        [replay(space, strategy, 30, seed).best for seed in range(4)]
        for strategy in ("auto", "random")
    )
    assert max(learned) < 1.06
    assert sum(learned) < sum(drawn)


def test_a_replay_spends_its_budget_and_repeats_itself(recording):
    arguments = [str(recording), "--budget", "60", "--seed", "3", "--json"]
    first, again = (json.loads(CliRunner().invoke(command, arguments).stdout) for _ in range(2))
    assert first == again
    assert (first["executions"], first["optimum"]) == (60, 1)
    assert first["best"] == min(time for time in first["times"] if time)


def test_a_file_of_another_format_is_the_users_mistake(tmp_path):
    (tmp_path / "x.json").write_text('{"rows": []}')
    with pytest.raises(UserError, match="results"):
        read_t4(tmp_path / "x.json")


@pytest.mark.parametrize("strategy", ["auto", *SEARCHES])
def test_a_few_points_among_countless_combinations_are_all_found(strategy, tmp_path):
    rows = [
        {
            "configuration": {f"p{axis}": (number + axis) % 12 for axis in range(20)},
            "measurements": [{"name": "time", "value": 12 - number}],
        }
        for number in range(12)
    ]
    (tmp_path / "sparse.json").write_text(json.dumps({"results": rows}))
    result = replay(read_t4(tmp_path / "sparse.json"), strategy, 100, 0)
    assert (result.executions, result.best) == (12, 1)
