import itertools
from statistics import mean

import pytest
from made_up import Grid, Paper, bowl, run, timed

from itercomp.core.outcome import Crashed
from itercomp.core.space import Axis
from itercomp.search.strategies.registry import SEARCHES

ADAPTIVE = ["genetic", "annealing", "pyramid", "window"]


class Branching(Grid):
    """The first axis says which of the others counts. A tile of 3 is illegal."""

    size = 14

    def __init__(self):
        self.axes = [
            Axis("KIND", ("tiled", "unrolled"), "choice"),
            Axis("TILE", tuple(range(1, 9)), "tile"),
            Axis("UNROLL", tuple(range(1, 7)), "unroll"),
        ]

    def live_axes(self, point):
        return [0, 1 if point[0] == "tiled" else 2]

    def canonical(self, point):
        kind, tile, unroll = point
        return (kind, 1, unroll) if kind == "unrolled" else None if tile == 3 else (kind, tile, 1)

    def sample(self, random):
        return super().sample(random) or self.starts()[0]

    def starts(self):
        return [("unrolled", 1, 4)]


def best(points):
    return min(points, key=lambda point: bowl(point).time)


@pytest.mark.parametrize("name", SEARCHES)
@pytest.mark.parametrize("outcome", [lambda p: timed(sum(p[1:])), lambda _: Crashed("")])
@pytest.mark.parametrize(
    "space", [Grid(tiles=30, unrolls=7), Grid(tiles=1, unrolls=1), Branching()]
)
def test_a_search_stops_only_when_every_point_has_run_once(name, outcome, space):
    combinations = itertools.product(*(axis.values for axis in space.axes))
    _, asked, stopped = run(name, space, 1000, outcome=outcome)
    assert stopped and sorted(asked) == sorted(set(map(space.canonical, combinations)) - {None})


def test_random_finds_the_points_that_sampling_misses():
    space = Paper(tiles=101)
    space.sample = lambda random: (random.randint(1, 50), 1)
    assert len(run("random", space, None)[1]) == 2020


@pytest.mark.parametrize("name", ["random", *ADAPTIVE])
def test_a_search_follows_its_seed_and_not_the_batch_size(name):
    asked = run(name, Paper(), 60, seed=1)[1]
    assert run(name, Paper(), 60, seed=1, batch=7)[1] == asked != run(name, Paper(), 60, seed=2)[1]


@pytest.mark.parametrize("parts", [1, 2])
@pytest.mark.parametrize("name", ADAPTIVE)
def test_a_search_that_learns_from_times_beats_random_in_a_bowl(name, parts):
    def excess(name):
        runs = (run(name, Paper(parts), 100, seed)[1] for seed in range(20))
        return mean(bowl(best(asked)).time - 10 for asked in runs)

    assert excess(name) < 0.6 * excess("random")


def test_pyramid_runs_a_coarse_grid_and_then_the_half_steps_around_its_best():
    _, asked, _ = run("pyramid", Paper(), 24)
    assert set(asked[:16]) == set(itertools.product((13, 38, 63, 88), (3, 8, 13, 18)))
    assert set(asked[16:]) == set(itertools.product((26, 38, 50), (6, 8, 10))) - {(38, 8)}


def test_the_window_moves_to_the_best_point_and_shrinks():
    _, asked, _ = run("window", Paper(), 60)
    for done, tiles, unrolls in ((12, 30, 6), (24, 20, 4), (36, 13, 3), (48, 8, 2)):
        tile, unroll = best(asked[:done])
        assert all(
            abs(t - tile) <= tiles and abs(u - unroll) <= unrolls for t, u in asked[done:][:12]
        )


def test_a_child_has_its_genes_from_the_population_but_for_one_mutation():
    _, asked, _ = run("genetic", Paper(parts=3), 24)
    pools = list(zip(*asked[:12], strict=True))
    mutations = [sum(gene not in pools[i] for i, gene in enumerate(c)) for c in asked[12:]]
    assert set(mutations) == {0, 1}


@pytest.mark.parametrize(("slowdown", "wanders"), [(1.01, True), (1000, False)])
def test_annealing_walks_on_through_slightly_slower_points_only(slowdown, wanders):
    def farthest(seed):
        times = (slowdown**n for n in itertools.count())
        _, asked, _ = run("annealing", Paper(), 30, seed, outcome=lambda _: timed(next(times)))
        return max(abs(tile - asked[0][0]) for tile, _ in asked)

    assert (max(map(farthest, range(10))) > 40) == wanders  # one step goes at most 40


def test_the_random_order_owes_nothing_to_the_models():
    space = Paper()
    space.starts = lambda: [(40, 6)]
    assert run("random", space, 20)[1] == run("random", Paper(), 20)[1]
