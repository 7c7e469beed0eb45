"""Checks the keywords and the spec file, and merges them into `Options`. A keyword wins."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from itercomp.core.choices import SPACES, STRATEGY_NAMES
from itercomp.core.sequence import PREDICTORS
from itercomp.core.spec import ArraySpec, Fill, FloatMode, Isa, Objective, Selection, Spec, Workload
from itercomp.request.options.from_program import RUN_KEYS, check_program, overruled, runs_of
from itercomp.request.options.models import cache_geometry, check_selection, share
from itercomp.request.options.node import OptionNode, suggestion
from itercomp.request.options.params import check_params, read_params
from itercomp.request.program import ProgramRuns

_MOST_THREADS = 1024
_WORKLOAD = "{args: {n: 64}, weight: 3}"


@dataclass(frozen=True, slots=True)
class Options:
    spec: Spec = field(default_factory=Spec)
    target: tuple[str, ...] = ()
    source: Path | None = None
    function: str | None = None
    budget: int | None = None
    time_limit: float | None = None
    required: bool = False
    driver: Path | None = None
    program: str | None = None  # the executable target whose calls give the inputs
    runs: ProgramRuns = field(default_factory=ProgramRuns)
    depends: tuple[str, ...] = ()
    given: frozenset[str] = frozenset()  # the keys that the user wrote


def merge(
    keywords: Mapping[str, OptionNode], spec_file: Mapping[str, OptionNode] | None
) -> Options:
    """While the file is yet to be found, keys are not checked against each other."""
    # A mistake in the file is one even where a keyword overrides it.
    values = _values(spec_file or {})
    if "args" in keywords:
        values.pop("workloads", None)
    values = {key: value for key, value in values.items() if key not in overruled(keywords)}
    values |= _values({k: v for k, v in keywords.items() if k != "spec"})
    shaping = {key: value for key, value in values.items() if key in _SPEC}
    shaping["relative_tolerance"] = shaping.pop("tolerance", None)
    shaping["selection"] = Selection(**{key: values[key] for key in values if key in _SELECTION})
    if spec_file is not None:
        strategy = shaping.get("strategy", Spec().strategy)
        check_selection(shaping["selection"], strategy, {**spec_file, **keywords})
        _check_sequences(strategy, shaping.get("space", ()), {**spec_file, **keywords})
        check_params(shaping.get("params", {}), shaping.get("space", ()), {**spec_file, **keywords})
    if mix := shaping.get("workloads"):
        shared = shaping.get("args", {})
        shaping["workloads"] = tuple(Workload(shared | each.args, each.weight) for each in mix)
        shaping["args"] = max(shaping["workloads"], key=lambda each: each.weight).args
    others = {key: values[key] for key in values if key in _OPTIONS}
    nodes = {key: node for key, node in {**(spec_file or {}), **keywords}.items() if key in values}
    options = Options(Spec(**shaping), runs=runs_of(nodes), given=frozenset(values), **others)
    if spec_file is not None or "program" in nodes:
        check_program(options.spec, nodes)
    return options


def _check_sequences(strategy: str, spaces: Sequence[str], nodes: Mapping[str, OptionNode]) -> None:
    if "tile-unroll" in spaces and (strategy in PREDICTORS or "sequences" in spaces):
        cause = "the predictors and their sequences do not cover the space 'tile-unroll'"
        raise nodes["space"].error(cause, "leave it out, or choose another strategy")


def _values(nodes: Mapping[str, OptionNode]) -> dict[str, Any]:
    readers = _SPEC | _SELECTION | _OPTIONS | dict.fromkeys(RUN_KEYS, OptionNode.items)
    for key, node in nodes.items():
        if key == "spec":
            raise node.error("a spec cannot name another", "name that one in the call, with SPEC")
        if key not in readers:
            raise node.error(f"unknown key '{key}'", suggestion(key, readers))
    return {key: readers[key](node) for key, node in nodes.items()}


def _arguments(node: OptionNode) -> dict[str, int | float]:
    return {name: value.number() for name, value in node.entries("args: {n: 512}").items()}


def _workloads(node: OptionNode) -> tuple[Workload, ...]:
    if not node.items():
        raise node.error("workloads is empty", f"list some, such as {_WORKLOAD}, or remove it")
    return tuple(map(_workload, node.items()))


def _workload(node: OptionNode) -> Workload:
    fields = node.fields(("args", "weight"), _WORKLOAD)
    if "args" not in fields:
        raise node.error("a workload has no args", f"for example: {_WORKLOAD}")
    weight = fields["weight"].positive("3") if "weight" in fields else 1.0
    return Workload(
        _arguments(fields["args"]), int(weight) if weight % 1 == 0 and weight < 2**53 else weight
    )


def _arrays(node: OptionNode) -> dict[str, ArraySpec]:
    return {name: _array(value) for name, value in node.entries("arrays: {x: {size: n}}").items()}


def _array(node: OptionNode) -> ArraySpec:
    fields = node.fields(("size", "range", "fill"), f"{node.name}: {{size: n + 1}}")
    return ArraySpec(
        size=fields["size"].formula() if "size" in fields else None,
        range=_range(fields["range"]) if "range" in fields else None,
        fill=fields["fill"].choice(get_args(Fill)) if "fill" in fields else None,
    )


def _range(node: OptionNode) -> tuple[str, str]:
    if len(node.items()) != 2:
        raise node.error(
            "range must list the least and the greatest value",
            'for example, with quotes around a comma: range: [0, "min(n, 8) - 1"]',
        )
    least, greatest = node.items()
    return least.formula(), greatest.formula()


def _names(node: OptionNode) -> tuple[str, ...]:
    return tuple(item.text() for item in node.items())


def _driver(node: OptionNode) -> Path:
    if not node.path().is_file():
        remedy = "a path is relative to the file that names it"
        raise node.error(f"the driver {node.path()} does not exist", remedy)
    return node.path().resolve()


def _threads(node: OptionNode) -> int | str:
    if node.text().lower() == "all":
        return "all"
    if not node.text().isdecimal() or not 1 <= int(node.text()) <= _MOST_THREADS:
        raise node.expected(f"all, or a number from 1 to {_MOST_THREADS}", "4")
    return int(node.text())


def _tolerance(node: OptionNode) -> float | None:
    fields = node.fields(("relative",), "tolerance: {relative: 1e-5}")
    return fields["relative"].positive("1e-5") if fields else None


_SPEC: dict[str, Callable[[OptionNode], object]] = {
    "args": _arguments,
    "arrays": _arrays,
    "assume": lambda node: tuple(item.formula() for item in node.items()),
    "space": lambda node: tuple(item.choice(SPACES) for item in node.items()),
    "strategy": lambda node: node.choice(STRATEGY_NAMES),
    "seed": lambda node: node.integer(least=0),
    "fp": lambda node: node.choice(get_args(FloatMode)),
    "isa": lambda node: node.choice(get_args(Isa)),
    "threads": _threads,
    "no_alias": OptionNode.boolean,
    "heap": OptionNode.boolean,
    "max_stack": lambda node: node.integer(least=0),
    "max_static": lambda node: node.integer(least=0),
    "tolerance": _tolerance,
    "workloads": _workloads,
    "objective": lambda node: node.choice(get_args(Objective)),
    "max_code_size": lambda node: node.integer(least=1),
    "cache": cache_geometry,
    "params": read_params,
    "constraints": lambda node: tuple(item.formula() for item in node.items()),
    "working_set": OptionNode.formula,
}
_SELECTION: dict[str, Callable[[OptionNode], object]] = {
    **dict.fromkeys(("alpha", "beta", "gamma", "delta"), share),
    "filter": lambda node: node.choice(("pre-sim", "pre-mod")),
}
_OPTIONS: dict[str, Callable[[OptionNode], object]] = {
    "target": _names,
    "source": OptionNode.path,
    "function": OptionNode.text,
    "budget": lambda node: node.integer(least=1),
    "time_limit": lambda node: node.positive("60, in seconds"),
    "required": OptionNode.boolean,
    "driver": _driver,
    "program": OptionNode.text,
    "depends": _names,
}
