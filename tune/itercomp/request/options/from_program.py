"""Parses and checks PROGRAM, the option that takes a kernel's inputs from a program's calls."""

from collections.abc import Mapping

from itercomp.core.errors import UserError
from itercomp.core.sequence import PREDICTORS
from itercomp.core.spec import Spec
from itercomp.request.options.node import OptionNode
from itercomp.request.options.runs import read_runs
from itercomp.request.program import ProgramRuns

RUN_KEYS = ("run", "working_directory", "output_files")
_OTHER_INPUTS = ("args", "workloads", "driver")


def overruled(keywords: Mapping[str, OptionNode]) -> tuple[str, ...]:
    """The keys of a spec file that give other inputs than the keywords do."""
    if "program" in keywords:
        return _OTHER_INPUTS
    return ("program", *RUN_KEYS) if keywords.keys() & _OTHER_INPUTS else ()


def runs_of(nodes: Mapping[str, OptionNode]) -> ProgramRuns:
    groups = {key.upper(): _texts(nodes[key]) for key in RUN_KEYS if key in nodes}
    place = nodes.get("working_directory") or nodes.get("run") or nodes.get("output_files")
    return read_runs(groups, place.directory, place.location) if place else ProgramRuns()


def _texts(node: OptionNode) -> list[str]:
    """An empty text is a run without arguments."""
    if node.name.lower() == "working_directory":
        return [node.text()]
    return [item.text() if item.value != "" else "" for item in node.items()]


def check_program(spec: Spec, nodes: Mapping[str, OptionNode]) -> None:
    if "program" not in nodes:
        for node in (nodes[key] for key in RUN_KEYS if key in nodes):
            cause = f"{node.name} is about a program, and there is none"
            raise node.error(cause, "name its executable target: PROGRAM <target>")
        return
    for node in (nodes[key] for key in _OTHER_INPUTS if key in nodes):
        raise node.error(
            f"PROGRAM cannot be combined with {node.name}: the program's calls give the inputs",
            f"remove {node.name}, and choose the sizes with RUN; or remove PROGRAM",
        )
    if spec.objective == "size":
        raise _refusal(nodes["objective"], " size", "only times are measured in a program")
    if spec.max_code_size is not None:
        raise _refusal(nodes["max_code_size"], "", "only times are measured in a program")
    if spec.relative_tolerance is not None:
        raise _refusal(nodes["tolerance"], "", "a program's results have a fixed tolerance")
    if spec.strategy in PREDICTORS:
        raise _refusal(nodes["strategy"], f" {spec.strategy}", "predictors need made-up inputs")
    if "sequences" in spec.space:
        raise _refusal(nodes["space"], " sequences", "predictors need made-up inputs")


def _refusal(node: OptionNode, value: str, why: str) -> UserError:
    cause = f"PROGRAM cannot be combined with {node.name}{value}: {why}"
    return node.error(cause, "remove it, or give ARGS or a DRIVER in place of PROGRAM")
