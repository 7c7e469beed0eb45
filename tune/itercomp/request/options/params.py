"""Parses and checks PARAMS, the option that lists the macros to tune."""

import re
from collections.abc import Mapping, Sequence

from itercomp.core.errors import UserError
from itercomp.core.params import Params, expand
from itercomp.request.options.node import OptionNode

_EXAMPLE = "params: {BLOCK: [8, 16, 32]}"


def read_params(node: OptionNode) -> Params:
    return {name: _values(name, entry) for name, entry in node.entries(_EXAMPLE).items()}


def _values(name: str, node: OptionNode) -> tuple[str, ...]:
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise node.error(f"'{name}' cannot be a macro's name", "use letters, digits and _ only")
    if name == "TUNED":
        raise node.error("the header has a macro 'TUNED' of its own", "choose another name")
    words = tuple(word.strip() for item in node.items() for word in item.text().split(","))
    if not words:
        raise node.error(f"'{name}' has no values", f"for example: {_EXAMPLE}")
    try:
        expand(words)
    except UserError as error:
        raise node.error(f"in '{name}', {error.cause}", error.remedy) from None
    return words


def check_params(params: Params, spaces: Sequence[str], nodes: Mapping[str, OptionNode]) -> None:
    if params and spaces and "params" not in spaces:
        remedy = "add params to the spaces, or remove the parameters"
        raise nodes["space"].error("there are parameters, but not the space 'params'", remedy)
    if "params" in spaces and not params:
        raise nodes["space"].error("the space 'params' is empty", "list macros: PARAMS BLOCK=8,16")
    for key in ("constraints", "working_set"):
        if key in nodes and nodes[key].items() and not params:
            raise nodes[key].error(f"'{key}' is about parameters, and there are none", _EXAMPLE)
