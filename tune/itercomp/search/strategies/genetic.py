"""`genetic`: the fastest points so far breed the next generation."""

from collections.abc import Sequence
from functools import partial

from itercomp.core.space import Point
from itercomp.search.strategies.draws import drawn, free_axes, shifted
from itercomp.search.strategies.exploration import Batches, Exploration, attempt
from itercomp.search.strategies.neighbours import moved

POPULATION = 12
MUTATION = 0.5  # the chance that a child has one gene changed
MUTATION_RADIUS = 0.2  # as a share of the axis's length


def genetic(state: Exploration) -> Batches:
    """Random points found the population, and fill a generation that lacks new children."""
    anywhere = state.random_points()
    while True:
        children: list[Point] = []
        if parents := state.ranking()[:POPULATION]:
            brood = drawn(state, partial(_child, state, parents))
            children = yield from attempt(state, brood, POPULATION)
        strangers = yield from attempt(state, anywhere, POPULATION - len(children))
        if not children and not strangers:
            return


def _child(state: Exploration, parents: Sequence[Point]) -> Point | None:
    """Uniform crossover of the winners of two tournaments of two."""
    space, random = state.space, state.random
    mother, father = (min(random.choices(parents, k=2), key=state.time) for _ in range(2))
    # The value of an idle axis was never put to the test, so it is not passed on.
    genes = {index: father[index] for index in space.live_axes(father) if random.random() < 0.5}
    if (free := free_axes(space, mother)) and random.random() < MUTATION:
        index = random.choice(free)
        value = genes.get(index, mother[index])
        genes[index] = shifted(state, space.axes[index], value, MUTATION_RADIUS)
    return moved(space, mother, genes)
