"""`sequence`, `speedup` and `tournament`: try what a trained model suggests, in its order."""

from itercomp.strategies.exploration import Batches, Exploration


def predicted(state: Exploration) -> Batches:
    """Sequences that give the same code for this kernel are tried once."""
    batch = []
    for suggestion in state.suggestions:
        state.keep_time()
        point = state.space.canonical(suggestion)
        if point is not None and state.is_new(point) and point not in batch:
            batch.append(point)
        if len(batch) == state.batch:
            yield batch
            batch = []
    yield batch
