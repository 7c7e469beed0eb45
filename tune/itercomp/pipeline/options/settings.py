"""The ITERCOMP_* settings that may differ from call to call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from itercomp.core.spec import Effort
from itercomp.pipeline.options.node import Node

Mode = Literal["auto", "cached", "retune", "off"]
_LATER_MODES = ("portable", "locked")
_DEFAULTS = {"MODE": "auto", "TIME_LIMIT": str(Effort().time_limit), "REQUIRED": "off"}


@dataclass(frozen=True, slots=True)
class Settings:
    mode: Mode
    time_limit: float
    required: bool
    runner: str = ""


def read_settings(*sources: Mapping[str, str]) -> Settings:
    """Each from the first source in which it is not empty. Names lack their `ITERCOMP_`."""

    def setting(name: str) -> Node:
        values = (source.get(name) for source in (*sources, _DEFAULTS))
        return Node(f"ITERCOMP_{name}", next(filter(None, values), ""))

    return Settings(
        setting("MODE").choice(get_args(Mode), _LATER_MODES),
        setting("TIME_LIMIT").positive("60, in seconds"),
        setting("REQUIRED").boolean(),
        str(setting("RUNNER").value),
    )
