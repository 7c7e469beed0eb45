"""The sets of features by name."""

from dataclasses import dataclass
from importlib.util import find_spec

from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.search.predict.features.cachegrind import cachegrind_features
from itercomp.search.predict.features.counters import counter_features
from itercomp.search.predict.features.static import static_features

SETS = ("counters", "simulated", "cachegrind", "static")  # the most telling first


@dataclass(frozen=True, slots=True)
class Features:
    kind: str
    values: dict[str, float]


def features_of(kind: str, bench: Bench, baseline: Baseline) -> Features | None:
    """None where this kernel or this machine has no such set."""
    if kind == "counters":
        values = counter_features(bench, baseline)
    elif kind == "cachegrind":
        values = cachegrind_features(bench, baseline)
    elif kind == "static":
        values = static_features(bench.job)
    elif find_spec("islpy"):
        from itercomp.search.predict.features.simulated import simulated_features

        values = simulated_features(bench.job, baseline.case.scalars)
    else:
        values = None
    return Features(kind, values) if values else None
