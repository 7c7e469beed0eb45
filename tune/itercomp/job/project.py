"""Gathers the compile commands of the targets that a kernel's file is built with."""

from itercomp.core.machine import CompileCommand
from itercomp.core.project import Project
from itercomp.request.request import CompileUnit, Request


def project_of(unit: CompileUnit, request: Request) -> Project:
    commands: dict[str, list[CompileCommand]] = {}
    for other in request.units:
        if other.config == unit.config:
            commands.setdefault(other.target, []).append(other.command)
    probe = request.private / "probe"
    return Project(
        unit.target,
        unit.config,
        {target: tuple(each) for target, each in commands.items()},
        probe if unit.command.directory.is_relative_to(probe) else None,
        unit.libraries,
    )
