"""The flags that a file gets whoever wins, and the builds in which nothing is tuned."""

from collections.abc import Collection, Iterable, Sequence

from itercomp.core.errors import Reason
from itercomp.core.machine import Dialect
from itercomp.core.spec import FloatMode, Spec
from itercomp.frontend.neighbours import holds_only
from itercomp.pipeline.request import Unit
from itercomp.toolchain.compiler import optimisation_level

DEFAULT_LEVEL = "-O3"
# Code that was never optimised may not keep to the rules of aliasing.
DEFAULT_FLAGS = (DEFAULT_LEVEL, "-fno-strict-aliasing")
# In this order: clang 14 warns where -fno-fast-math itself has to take fusing back.
EXACT_FLAGS = ("-ffp-contract=off", "-fno-fast-math")


def added_flags(
    unit: Unit, specs: Iterable[Spec], functions: Collection[str] = ()
) -> tuple[str, ...]:
    """`specs` and `functions` are those of all the kernels in the file."""
    takes_level = _has_no_level(unit) and holds_only(functions, unit.command)
    exact = any(spec.fp == "exact" for spec in specs)
    return (*(DEFAULT_FLAGS if takes_level else ()), *(EXACT_FLAGS if exact else ()))


def level_note(unit: Unit, added: Sequence[str]) -> str | None:
    """What becomes of a file for which the project has chosen no level."""
    if not _has_no_level(unit):
        return None
    cause, name = "there is no build type and no -O", unit.source.name
    if DEFAULT_LEVEL in added:
        return f"{cause}, so {name} gets {DEFAULT_LEVEL}"
    return f"{cause}, so the code of {name} stays unoptimised: add -O2, or choose a build type"


def _has_no_level(unit: Unit) -> bool:
    return not unit.config and optimisation_level(unit.command.flags) is None


def float_mode(spec: Spec, dialect: Dialect) -> FloatMode:
    return spec.fp or ("reassociate" if dialect.reassociates else "contract")


def unoptimised(unit: Unit) -> Reason | None:
    if not unit.selected:
        return Reason("not-selected", f"{unit.config} is not in ITERCOMP_CONFIGS")
    level = optimisation_level(unit.command.flags)
    if level in ("0", "g"):
        return Reason("not-optimised", f"the file is compiled at -O{level}")
    if level is None and unit.config:
        return Reason("not-optimised", f"the file is compiled with no -O in {unit.config}")
    return None
