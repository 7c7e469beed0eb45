"""What the compiler is told, besides the function and its sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from itercomp.compiler.codegen.allocation import MemoryLimits, usable_stack
from itercomp.compiler.ir.nest import Nest
from itercomp.core.machine import USUAL_CACHES, Cache, Dialect, Machine
from itercomp.core.spec import FloatMode, Spec
from itercomp.target.host_isa import with_isa
from itercomp.toolchain.compiler import optimisation_level


@dataclass(frozen=True, slots=True)
class CompilerOptions:
    dialect: Dialect  # of the user's file
    helper_dialect: Dialect  # of generated functions, which may have more instructions
    auto_vectorises: bool  # the user's compiler does, by itself
    reassociate: bool  # floating-point sums may be reordered
    no_alias: bool
    caches: Sequence[Cache]
    memory: MemoryLimits  # for buffers
    spare_stack: int  # the bytes that padding may add to the function's own arrays
    threads: int | Literal["all"] | None  # None: only where the source has OpenMP
    cores: int
    fuses: bool = True  # generated functions may fuse a multiplication and an addition
    checks_races: bool = False  # -fsanitize=thread
    constants: Mapping[str, int] = field(default_factory=dict)  # by name; each call tests them
    # Copies are kept of tables that are not const. Only a whole program shows whether that pays.
    watches_tables: bool = False

    @staticmethod
    def of(
        spec: Spec, fp: FloatMode, dialect: Dialect, flags: Sequence[str], machine: Machine
    ) -> "CompilerOptions":
        caches = machine.caches or (() if machine.bare_metal else USUAL_CACHES)
        level, memory = optimisation_level(flags), MemoryLimits.of(spec, dialect)
        helper = with_isa(spec.isa, dialect, flags, machine)
        if helper.extensions and helper.family == "gcc" and level not in ("2", "3", "fast"):
            helper = replace(helper, needs_vzeroupper=True)
        lacks_fma = "__SSE2__" in helper.macros and "__FMA__" not in helper.macros
        return CompilerOptions(
            dialect=dialect,
            helper_dialect=helper,
            auto_vectorises=level in ("3", "fast", None if dialect.family == "gcc" else "2"),
            reassociate=fp == "reassociate",
            no_alias=spec.no_alias,
            caches=(spec.cache, *caches[1:]) if spec.cache else caches,
            memory=memory,
            spare_stack=usable_stack(spec) - memory.stack,
            threads=spec.threads,
            cores=machine.target_cores,
            fuses=fp != "exact" and not lacks_fma,
            checks_races=any(f.startswith("-fsanitize=") and "thread" in f for f in flags),
        )

    @property
    def may_keep_tables(self) -> bool:
        """The pool takes all of a `max_static`. A copy reads rows that others may be writing."""
        has_room = self.memory.shares and self.memory.static > 0
        return has_room and bool(self.helper_dialect.vector_bytes) and not self.checks_races

    def threads_for(self, nest: Nest) -> int:
        if "_OPENMP" not in self.dialect.macros:
            return 1
        asked = self.threads or ("all" if nest.is_parallel else 1)
        return self.cores if asked == "all" else asked
