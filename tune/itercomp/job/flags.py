"""The flags that a file gets even if the original is kept, and the builds that are not tuned."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from itercomp.compiler.rewrites import MemoryLimits
from itercomp.compiler.source import flags_that_keep_subnormals, holds_only
from itercomp.core.errors import Reason
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.spec import FloatMode, Spec
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import optimisation_level, probe
from itercomp.toolchain.macro_probe import compiles_with

DEFAULT_LEVEL = "-O3"
# Code that was never optimised may not keep to the rules of aliasing.
DEFAULT_FLAGS = (DEFAULT_LEVEL, "-fno-strict-aliasing")
# In this order: clang 14 warns where -fno-fast-math itself has to take fusing back.
EXACT_FLAGS = ("-ffp-contract=off", "-fno-fast-math")
_LIMIT = re.compile(r"-W(?:error=)?(stack-usage|frame-larger-than|larger-than)=(\d+)")


def added_flags(
    unit: CompileUnit, specs: Iterable[Spec], functions: Collection[str] = ()
) -> tuple[str, ...]:
    """`specs` and `functions` are those of all the kernels in the file."""
    takes_level = _has_no_level(unit) and _may_be_optimised(unit.command, functions)
    exact = EXACT_FLAGS if any(spec.fp == "exact" for spec in specs) else ()
    if not takes_level:
        return exact
    command = replace(unit.command, flags=(*unit.command.flags, *DEFAULT_FLAGS, *exact))
    return *DEFAULT_FLAGS, *flags_that_keep_subnormals(command, probe(command)), *exact


def _may_be_optimised(command: CompileCommand, functions: Collection[str]) -> bool:
    is_strict = any(flag.startswith("-Werror") for flag in command.flags)
    return holds_only(functions, command) and (
        not is_strict or compiles_with(command, DEFAULT_FLAGS)
    )


def within_warned_limits(spec: Spec, flags: Sequence[str], dialect: Dialect) -> Spec:
    """A project that has its compiler warn of large frames or objects wants none from us."""
    matches = filter(None, map(_LIMIT.fullmatch, flags))
    limits = {found[1]: int(found[2]) for found in matches}
    if largest := limits.pop("larger-than", None):
        spec = replace(spec, max_static=min(largest, MemoryLimits.of(spec, dialect).static))
    return replace(spec, max_stack=min([spec.max_stack, *limits.values()]))


def level_note(unit: CompileUnit, added: Sequence[str]) -> str | None:
    """What becomes of a file for which the project has chosen no level."""
    if not _has_no_level(unit):
        return None
    cause, name = "there is no build type and no -O", unit.source.name
    if DEFAULT_LEVEL in added:
        return f"{cause}, so {name} gets {DEFAULT_LEVEL}"
    return f"{cause}, so the code of {name} stays unoptimised: add -O2, or choose a build type"


def _has_no_level(unit: CompileUnit) -> bool:
    return not unit.config and optimisation_level(unit.command.flags) is None


def float_mode(spec: Spec, dialect: Dialect) -> FloatMode:
    return spec.fp or ("reassociate" if dialect.reassociates else "contract")


def unoptimised(unit: CompileUnit) -> Reason | None:
    if not unit.selected:
        return Reason("not-selected", f"{unit.config} is not in ITERCOMP_CONFIGS")
    level = optimisation_level(unit.command.flags)
    if level in ("0", "g"):
        return Reason("not-optimised", f"the file is compiled at -O{level}")
    if level is None and unit.config:
        return Reason("not-optimised", f"the file is compiled with no -O in {unit.config}")
    return None
