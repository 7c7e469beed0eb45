"""Optimisation sequences: loop options and compiler flags in a form that suits any kernel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from itercomp.core.space import Value
from itercomp.core.spec import Spec

Settings = Mapping[str, Value]  # one sequence, by the options' names

PREDICTORS = ("sequence", "speedup", "tournament")
_FLAG_CHANCE = 0.12  # many flags at once nearly always include a harmful one


@dataclass(frozen=True, slots=True)
class Option:
    """`values` ascend. The first leaves the code as it is, where any does."""

    name: str
    values: tuple[Value, ...]
    weights: tuple[float, ...]  # in a random sequence


def _switch(name: str, chance: float) -> Option:
    return Option(name, (0, 1), (1 - chance, chance))


def _even(name: str, *values: Value) -> Option:
    return Option(name, values, (1,) * len(values))


def _flag(name: str, *values: Value) -> Option:
    chances = (_FLAG_CHANCE / len(values),) * len(values)
    return Option(name, ("default", *values), (1 - _FLAG_CHANCE, *chances))


LOOP_OPTIONS = (
    _switch("FUSION", 0.5),
    _switch("FISSION", 0.5),
    _switch("PEELING", 0.7),
    _switch("SINKING", 0.5),
    _switch("SKEWING", 0.7),
    _switch("TIME_TILING", 0.7),
    _switch("BLOCK_RECURRENCES", 0.7),
    _switch("PIVOTING", 0.7),
    _switch("PRIVATISATION", 0.7),
    _even("OUTER_STRIP", 8, 16, 32, 48, 96, 256),
    _even("INNER_STRIP", 32, 48, 96, 256, 1024, 4096),
    Option("INTERCHANGE", ("none", "second", "best"), (1, 2, 5)),
    _switch("VECTORS", 0.85),
    _switch("WIDE_VECTORS", 0.75),
    _even("REGISTER_ROWS", 1, 2, 4, 6, 8, 12),
    Option("REGISTER_VECTORS", (1, 2, 3, 4), (2, 3, 1, 2)),
    _even("BLOCKING_SIZE", 32, 64, 128, 256, 512, "none"),
    _switch("MODELLED_TILES", 0.5),
    _even("PACKING", "none", "vectors", "all"),
    _switch("PADDING", 0.3),
    _switch("PREFETCH", 0.3),
    Option("UNROLL", (1, 2, 4), (2, 2, 1)),
)
# By their names in gcc's catalogue.
FLAG_OPTIONS = (
    _flag("PREFER_VECTOR_WIDTH", 256, 512),
    _flag("VECT_COST_MODEL", "cheap", "unlimited"),
    _flag("MAX_UNROLL_TIMES", 2, 4),
    _flag("ALIGN_LOOPS", 32, 64),
    _flag("VECT_EPILOGUES_NOMASK", 0),
    _flag("IRA_ALGORITHM", "priority"),
    _flag("IRA_REGION", "all"),
    *(
        _flag(name, "on")
        for name in (
            *("UNROLL_LOOPS", "PREFETCH_LOOP_ARRAYS", "SCHEDULE_INSNS", "TRACER", "WEB"),
            *("RENAME_REGISTERS", "IRA_LOOP_PRESSURE", "LIVE_RANGE_SHRINKAGE"),
        )
    ),
    *(
        _flag(name, "off")
        for name in (
            *("TREE_SLP_VECTORIZE", "IVOPTS", "SCHEDULE_INSNS2", "PEEL_LOOPS", "UNSWITCH_LOOPS"),
            *("SPLIT_LOOPS", "SPLIT_PATHS", "LOOP_INTERCHANGE", "LOOP_UNROLL_AND_JAM"),
            *("PREDICTIVE_COMMONING", "TREE_LOOP_DISTRIBUTION", "TREE_PARTIAL_PRE", "TREE_SINK"),
            *("TREE_TER", "CODE_HOISTING"),
        )
    ),
)
OPTIONS = (*LOOP_OPTIONS, *FLAG_OPTIONS)


def uses_sequences(spec: Spec) -> bool:
    return not spec.params and ("sequences" in spec.space or spec.strategy in PREDICTORS)


def random_sequence(random: Random) -> Settings:
    return {option.name: random.choices(option.values, option.weights)[0] for option in OPTIONS}


def thermometer(settings: Settings, options: Sequence[Option]) -> list[int]:
    """The third of four values is 1 1 0."""
    return [
        int(option.values.index(settings[option.name]) >= level)
        for option in options
        for level in range(1, len(option.values))
    ]
