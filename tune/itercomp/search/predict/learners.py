"""Regression, as plain data: the paper's linear form, and gradient-boosted trees."""

from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from itercomp.core.errors import UserError

Array = NDArray[np.float64]
Learner = Literal["linear", "trees"]

_RIDGE = 1.0  # there are about as many features as kernels
_MANY_ROWS = 2000


class Linear(Struct, frozen=True, tag="linear"):
    weights: list[float]
    constant: float

    def function(self) -> Callable[[Array], Array]:
        weights = np.array(self.weights)
        return lambda rows: rows @ weights + self.constant


class Trees(Struct, frozen=True, tag="trees"):
    text: str  # LightGBM's own format

    def function(self) -> Callable[[Array], Array]:
        lightgbm = _lightgbm()
        try:
            booster = lightgbm.Booster(model_str=self.text)
        except lightgbm.basic.LightGBMError as error:
            raise UserError(f"a model is damaged: {error}", "run itercomp train again") from None
        return lambda rows: np.asarray(booster.predict(rows, num_threads=1), dtype=float)


Regression = Linear | Trees


def _lightgbm() -> ModuleType:
    try:
        return import_module("lightgbm")
    except (ImportError, OSError) as error:
        remedy = "install 'itercomp[learn]' and the OpenMP library; or use STRATEGY auto"
        raise UserError(f"LightGBM cannot be loaded: {error}", remedy) from None


def fit(learner: Learner, rows: Array, targets: Array, trends: Sequence[int] = ()) -> Regression:
    """Trees only rise with a column whose trend is 1, and only fall with one whose trend is -1."""
    return _linear(rows, targets) if learner == "linear" else _trees(rows, targets, trends)


def _linear(rows: Array, targets: Array) -> Linear:
    centre, spread = rows.mean(axis=0), rows.std(axis=0)
    spread[spread < 1e-12] = 1
    scaled = (rows - centre) / spread
    normal = scaled.T @ scaled + _RIDGE * np.eye(len(centre))
    weights = np.linalg.solve(normal, scaled.T @ (targets - targets.mean())) / spread
    return Linear(weights.tolist(), float(targets.mean() - centre @ weights))


def _trees(rows: Array, targets: Array, trends: Sequence[int]) -> Trees:
    """Random thresholds keep the trees from telling a few dozen kernels apart by heart."""
    lightgbm, is_large = _lightgbm(), len(rows) > _MANY_ROWS
    settings = {
        "num_leaves": 31 if is_large else 4,
        "min_data_in_leaf": 30 if is_large else 1 + len(rows) // 20,
        "learning_rate": 0.08 if is_large else 0.15,
        "feature_fraction": 0.5,
        "extra_trees": True,
        "monotone_constraints": list(trends),
        "min_data_in_bin": 1,
        "deterministic": True,
        "force_row_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(rows, targets, params=settings)
    return Trees(lightgbm.train(settings, data, 250 if is_large else 12).model_to_string())
