"""The flags that a file gets whoever wins, and the builds in which nothing is tuned."""

from collections.abc import Iterable

from itercomp.core.errors import Reason
from itercomp.core.machine import Dialect
from itercomp.core.spec import FloatMode, Spec
from itercomp.pipeline.request import Unit
from itercomp.toolchain.compiler import optimisation_level

DEFAULT_LEVEL = "-O3"
_EXACT = ("-fno-fast-math", "-ffp-contract=off")


def added_flags(unit: Unit, specs: Iterable[Spec]) -> tuple[str, ...]:
    """`specs` are those of all the kernels in the file."""
    has_level = unit.config or optimisation_level(unit.command.flags) is not None
    exact = any(spec.fp == "exact" for spec in specs)
    return (*(() if has_level else (DEFAULT_LEVEL,)), *(_EXACT if exact else ()))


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
