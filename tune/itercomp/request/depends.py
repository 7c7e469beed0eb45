"""DEPENDS: targets that generate what a kernel's file includes."""

from collections.abc import Sequence

from itercomp.core.errors import UserError
from itercomp.request.options.node import suggestion
from itercomp.request.request import Request, TuneCall
from itercomp.toolchain.children import run


def real_targets(call: TuneCall, names: Sequence[str], request: Request) -> tuple[str, ...]:
    if names and (request.cmake is None or request.by_make):
        raise UserError("'depends' names CMake targets", "remove it, and generate the files first")
    known = request.cmake.targets if request.cmake else {}
    for name in names:
        if name not in known:
            cause = f"DEPENDS names '{name}', which is no target"
            raise UserError(cause, suggestion(name, known), call.location)
    return tuple(known[name] for name in names)


def build_first(call: TuneCall, names: Sequence[str], request: Request) -> None:
    """The real build cannot run before it is configured, but the nested one can."""
    targets = real_targets(call, names, request)
    if not targets or not request.cmake or not request.cmake.probe:
        return
    for config in dict.fromkeys(unit.config for unit in request.units if unit.selected):
        build = [request.cmake.program, "--build", str(request.cmake.probe), "--target", *targets]
        done = run([*build, *(("--config", config) if config else ())])
        if done.returncode:
            printed = (done.stdout + done.stderr).rstrip()
            cause = f"cannot build what '{call.name}' DEPENDS on:\n{printed}"
            raise UserError(cause, "correct that, and configure again", call.location)
