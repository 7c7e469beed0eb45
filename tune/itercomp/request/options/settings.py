"""The ITERCOMP_* settings that may differ from call to call."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from itercomp.core.spec import Effort
from itercomp.request.options.node import OptionNode

Mode = Literal["auto", "cached", "retune", "portable", "locked", "off"]
_REDISTRIBUTED = ("SOURCE_DATE_EPOCH", "CIBUILDWHEEL")
_DEFAULTS = {"TIME_LIMIT": str(Effort().time_limit), "REQUIRED": "off", "TESTS": "off"}


@dataclass(frozen=True, slots=True)
class Settings:
    mode: Mode
    time_limit: float
    required: bool
    runner: str = ""
    mode_set_by: str = ""  # the environment variable that changed the default mode
    tested: bool = False  # through CTest


def read_settings(*sources: Mapping[str, str]) -> Settings:
    """Each from the first source in which it is not empty. Names lack their `ITERCOMP_`."""

    def setting(name: str) -> OptionNode:
        values = (source.get(name) for source in (*sources, _DEFAULTS))
        return OptionNode(f"ITERCOMP_{name}", next(filter(None, values), ""))

    mode = setting("MODE")
    sign = "" if mode.value else next(filter(os.environ.get, _REDISTRIBUTED), "")
    default: Mode = "portable" if sign else "auto"
    return Settings(
        mode.choice(get_args(Mode)) if mode.value else default,
        setting("TIME_LIMIT").positive("60, in seconds"),
        setting("REQUIRED").boolean(),
        str(setting("RUNNER").value),
        sign,
        setting("TESTS").boolean(),
    )


def read_total(settings: Mapping[str, str]) -> float | None:
    text = settings.get("TOTAL_TIME_LIMIT")
    return (
        OptionNode("ITERCOMP_TOTAL_TIME_LIMIT", text).positive("300, in seconds") if text else None
    )
