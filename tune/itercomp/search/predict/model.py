"""The three predictors, trained on one set of features."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from random import Random

import numpy as np

from itercomp.core.errors import UserError
from itercomp.core.sequence import Option, Settings
from itercomp.core.space import Value
from itercomp.search.predict import sequence, speedup, tournament
from itercomp.search.predict.examples import described
from itercomp.search.predict.features.sets import Features
from itercomp.search.predict.learners import Array, Learner, Regression
from itercomp.search.predict.records import KernelTimings, Platform, encoded, examples_of, named
from itercomp.search.predict.stored import FORMAT

SHIPPED = Path(__file__).with_name("models")
_MOST_DRAWS = 5000


def model_path(folder: Path, kind: str) -> Path:
    return folder / f"{kind}.model.json.gz"


@dataclass(frozen=True, slots=True)
class Model:
    kind: str  # of features
    features: list[str]
    kernels: list[str]
    platforms: list[Platform]
    learner: Learner
    options: list[Option]
    sequences: list[list[Value]]
    bits: list[Regression]
    speedup: Regression
    tournament: Regression
    format: int = FORMAT

    def suggest(
        self, predictor: str, features: Features, cost: Callable[[Settings], float], random: Random
    ) -> Iterator[Settings]:
        """Best first. When the ranked sequences run out, the sequence predictor draws more."""
        if features.kind != self.kind or not features.values.keys() >= set(self.features):
            cause = f"the model was trained on other features ({self.kind}) than {features.kind}"
            raise UserError(cause, f"train one with: itercomp train --features {features.kind}")
        row = np.array([features.values[name] for name in self.features])
        known, order = named(self.options, self.sequences), []

        def descriptions() -> Array:
            costs = np.array([cost(each) for each in known])
            return described(encoded(self.options, self.sequences), costs, self.learner)

        if predictor == "speedup":
            order = speedup.rank(self.speedup, row, descriptions())
        elif predictor == "tournament":
            order = tournament.rank(self.tournament, row, descriptions())

        def draws() -> Iterator[Settings]:
            chances = sequence.chances(self.bits, row, self.options)
            yield from islice(sequence.sample(chances, self.options, random), _MOST_DRAWS)

        return chain((known[index] for index in order), draws())


def train(records: Sequence[KernelTimings], kind: str, learner: Learner) -> Model:
    examples, first = examples_of(records, kind), records[0]
    return Model(
        kind,
        list(first.features[kind]),
        [record.kernel for record in records],
        list(dict.fromkeys(record.platform for record in records)),
        learner,
        first.options,
        first.sequences,
        sequence.train(examples, learner),
        speedup.train(examples, learner),
        tournament.train(examples, learner),
    )
