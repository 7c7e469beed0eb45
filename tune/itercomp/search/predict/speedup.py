"""The speedup predictor: from features and a sequence to that sequence's speedup."""

import numpy as np

from itercomp.search.predict.examples import Examples, beside
from itercomp.search.predict.learners import Array, Learner, Regression, fit


def train(examples: Examples, learner: Learner) -> Regression:
    rows = [beside(features, sequences) for features, sequences, _ in examples.by_kernel(learner)]
    return fit(learner, np.vstack(rows), examples.targets(learner).ravel(), examples.trends(1))


def predict(model: Regression, features: Array, sequences: Array) -> Array:
    return model.function()(beside(features, sequences))


def rank(model: Regression, features: Array, sequences: Array) -> list[int]:
    return list(map(int, np.argsort(-predict(model, features, sequences), kind="stable")))
