"""The speedup predictor: from features and a sequence to that sequence's speedup."""

import numpy as np

from itercomp.predict.examples import Examples, beside
from itercomp.predict.learners import Array, Learner, Regression, fit


def train(examples: Examples, learner: Learner) -> Regression:
    rows = np.vstack([beside(features, examples.bits) for features in examples.features])
    return fit(learner, rows, examples.targets(learner).ravel())


def predict(model: Regression, features: Array, bits: Array) -> Array:
    return model.function()(beside(features, bits))


def rank(model: Regression, features: Array, bits: Array) -> list[int]:
    return list(map(int, np.argsort(-predict(model, features, bits), kind="stable")))
