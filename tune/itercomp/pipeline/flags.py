"""The flags that a file gets whoever wins, and the builds in which nothing is tuned."""

import platform
import re
from collections.abc import Iterable

from itercomp.core.errors import Reason
from itercomp.core.machine import Dialect
from itercomp.core.spec import FloatMode, Spec
from itercomp.pipeline.request import Unit
from itercomp.toolchain.compiler import optimisation_level

DEFAULT_LEVEL = "-O3"
_EXACT = ("-fno-fast-math", "-ffp-contract=off")
# Spellings of the processors whose programs one machine runs.
_PROCESSOR_FAMILIES = (r"x86_64|amd64|i\d86", r"aarch64|arm64", r"arm(v\w+|hf)?", r"p(pc|owerpc).*")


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


def foreign(dialect: Dialect, cross_compiling: bool) -> Reason | None:
    """A cross compiler may also come through CC alone, without CMake knowing."""
    processor, _, system = dialect.triple.partition("-")
    here = platform.machine().lower()
    same_processor = processor == here or any(
        re.fullmatch(family, processor) and re.fullmatch(family, here)
        for family in _PROCESSOR_FAMILIES
    )
    if cross_compiling or not same_processor or platform.system().lower() not in system:
        return Reason(
            "cross-compiling",
            f"this is a cross build for {dialect.triple}, and its code is not run on this machine",
            remedy="build on the target itself to tune for it",
        )
    return None
