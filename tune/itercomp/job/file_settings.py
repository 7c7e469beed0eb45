"""The flags and default macros of each file, which all of its kernels share."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import CannotTune, UserError
from itercomp.core.params import macro_flags
from itercomp.core.space import Value
from itercomp.job.flags import added_flags
from itercomp.job.macro_reach import check_order
from itercomp.request.locate import LocatedKernel
from itercomp.request.macros import defaults_of
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of


@dataclass(frozen=True, slots=True)
class FileSettings:
    flags: Mapping[Path, tuple[str, ...]]  # by copy: those that a file gets whoever wins
    defaults: Mapping[str, Mapping[Path, Mapping[str, Value]]]  # by kernel and copy: its macros


def settle_files(kernels: Sequence[LocatedKernel]) -> FileSettings:
    flags: dict[Path, tuple[str, ...]] = {}
    defaults: dict[str, dict[Path, Mapping[str, Value]]] = {}
    for unit in {unit.copy: unit for kernel in kernels for unit in kernel.units}.values():
        sharing = [kernel for kernel in kernels if unit in kernel.units]
        _check_distinct(sharing)
        specs = [kernel.options.spec for kernel in sharing]
        functions = [kernel.function for kernel in sharing]
        flags[unit.copy] = added_flags(unit, specs, functions) if _takes_our_flags(unit) else ()
        for kernel in sharing:
            command = replace(unit.command, flags=unit.command.flags + flags[unit.copy])
            own = defaults_of(kernel, command)
            flags[unit.copy] += macro_flags(own.macros)
            defaults.setdefault(kernel.call.name, {})[unit.copy] = own.values
        command = replace(unit.command, flags=unit.command.flags + flags[unit.copy])
        for earlier, later in itertools.combinations(sharing, 2):
            check_order(earlier, later, command)
    return FileSettings(flags, defaults)


def _check_distinct(sharing: Sequence[LocatedKernel]) -> None:
    for at, kernel in enumerate(sharing):
        for other in sharing[:at]:
            if other.function == kernel.function:
                raise UserError(
                    f"'{kernel.function}' is already tuned as '{other.call.name}'",
                    "keep one call, or give each its own TARGET",
                    kernel.call.location,
                )
            if both := kernel.options.spec.params.keys() & other.options.spec.params.keys():
                raise UserError(
                    f"'{min(both)}' is already tuned for '{other.call.name}', in the same file",
                    "a macro has one value in a file: list it once, or give each kernel its own",
                    kernel.call.location,
                )


def _takes_our_flags(unit: CompileUnit) -> bool:
    try:
        return language_of(unit.command) is not None and bool(probe(unit.command))
    except CannotTune:
        return False
