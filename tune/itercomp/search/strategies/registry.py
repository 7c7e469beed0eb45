"""The strategies by the names that users give them."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain

from itercomp.core.sequence import PREDICTORS
from itercomp.search.strategies.annealing import annealing
from itercomp.search.strategies.auto import auto
from itercomp.search.strategies.exhaustive import exhaustive
from itercomp.search.strategies.exploration import Batches, Exploration, Strategy
from itercomp.search.strategies.genetic import genetic
from itercomp.search.strategies.post_mod import post_mod
from itercomp.search.strategies.post_sim1 import post_sim1
from itercomp.search.strategies.post_sim2 import post_sim2
from itercomp.search.strategies.pre_mod import WorkingSetFilter, pre_mod
from itercomp.search.strategies.pre_selection import Filter, preselect
from itercomp.search.strategies.pre_sim import HitRateFilter, pre_sim
from itercomp.search.strategies.predicted import predicted
from itercomp.search.strategies.pyramid import pyramid
from itercomp.search.strategies.random_search import random_search
from itercomp.search.strategies.window import window

FILTERS: Mapping[str, Callable[[Exploration], Filter]] = {
    "pre-mod": WorkingSetFilter,
    "pre-sim": HitRateFilter,
}
# The execution-only searches, which are those that take a filter.
SEARCHES: Mapping[str, Strategy] = {
    "random": random_search,
    "genetic": genetic,
    "annealing": annealing,
    "pyramid": pyramid,
    "window": window,
    "exhaustive": exhaustive,
}
BY_WORKING_SET = ("post-mod", "pre-mod")
NAMED_BUDGET = 100


def _behind_filter(search: Strategy, state: Exploration) -> Batches:
    if state.selection.filter is None:
        return search(state)
    model = FILTERS[state.selection.filter](state)
    # These two never look at a time, so what passes of several batches can be built together.
    if search is random_search:
        return preselect(state, model, [chain.from_iterable(search(state))])
    if search is exhaustive:
        return preselect(
            state, model, [chain.from_iterable(search(state))], most_rejections=math.inf
        )
    return preselect(state, model, search(state))


STRATEGIES: Mapping[str, Strategy] = {
    "auto": auto,
    "post-sim1": post_sim1,
    "post-sim2": post_sim2,
    "post-mod": post_mod,
    "pre-sim": pre_sim,
    "pre-mod": pre_mod,
    **{name: partial(_behind_filter, search) for name, search in SEARCHES.items()},
    **dict.fromkeys(PREDICTORS, predicted),
}


def budget_for(strategy: str, given: int | None) -> int | None:
    """Only `auto` and `exhaustive` know when to stop."""
    return NAMED_BUDGET if given is None and strategy not in ("auto", "exhaustive") else given
