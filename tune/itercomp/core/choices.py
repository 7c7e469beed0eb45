"""The names that SPACE and STRATEGY take. search/ has what they stand for."""

from itercomp.core.sequence import PREDICTORS

REWRITING = ("loops", "tile-unroll")
SPACES = (*REWRITING, "params", "flags", "sequences")

# These go by measured times alone, and so can sit behind a cache model's FILTER.
SEARCH_NAMES = ("random", "genetic", "annealing", "pyramid", "window", "exhaustive")
CACHE_MODEL_NAMES = ("post-sim1", "post-sim2", "post-mod", "pre-sim", "pre-mod")
STRATEGY_NAMES = ("auto", *CACHE_MODEL_NAMES, *SEARCH_NAMES, *PREDICTORS)
