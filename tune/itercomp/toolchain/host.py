"""What tuning needs of the system that the build runs on."""

import os
import platform
import signal
import sys

from itercomp.core.errors import CannotTune, Reason

# Windows has neither. Modules must still import there, so that the original can be built.
HAS_PROCESS_GROUPS = hasattr(os, "killpg") and hasattr(signal, "SIGKILL")


def signal_number(name: str) -> int:
    """As a POSIX target reports it, also where this Python lacks the signal."""
    return int(getattr(signal, name, None) or {"SIGHUP": 1, "SIGKILL": 9, "SIGALRM": 14}[name])


def require_posix() -> None:
    if not HAS_PROCESS_GROUPS:
        text = f"tuning needs POSIX processes, which this Python on {platform.system()} lacks"
        remedy = "tune on Linux or under WSL, or set ITERCOMP_MODE=off"
        raise CannotTune(Reason("unsupported-platform", text, remedy=remedy))


def missing_module(error: ImportError) -> Reason | None:
    """None where one of our own modules is at fault."""
    name = (error.name or "itercomp").partition(".")[0]
    if name == "itercomp":
        return None
    if name in sys.stdlib_module_names:
        text = f"{sys.executable} was built without the module {name}, which itercomp needs"
        remedy = "install itercomp with a complete Python, such as your distribution's"
    else:
        text = f"the Python package that provides '{name}' is missing or broken: {error}"
        remedy = "install itercomp again with pip, which brings the packages that it needs"
    return Reason("missing-module", text, remedy=remedy)
