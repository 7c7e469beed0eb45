"""The strategies by the names that users give them."""

from collections.abc import Mapping

from itercomp.strategies.auto import auto
from itercomp.strategies.exploration import Strategy
from itercomp.strategies.post_mod import post_mod
from itercomp.strategies.pre_mod import pre_mod
from itercomp.strategies.random_search import random_search

STRATEGIES: Mapping[str, Strategy] = {
    "auto": auto,
    "post-mod": post_mod,
    "pre-mod": pre_mod,
    "random": random_search,
}
NAMED_BUDGET = 100


def budget_for(strategy: str, given: int | None) -> int | None:
    """Only `auto` knows when to stop."""
    return NAMED_BUDGET if given is None and strategy != "auto" else given
