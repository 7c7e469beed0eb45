"""For the tuner: puts generated code into a file, combines rewrites, and tells their needs."""

from itercomp.compiler.codegen.allocation import MemoryLimits
from itercomp.compiler.codegen.dispatch import can_stand_by, dispatch, with_standby
from itercomp.compiler.codegen.hooks import Hook, splice_hooks, static_buffers
from itercomp.compiler.codegen.splice import splice, still_fits
from itercomp.compiler.codegen.tables import FORGET_TABLES

__all__ = [
    "FORGET_TABLES",
    "Hook",
    "MemoryLimits",
    "can_stand_by",
    "dispatch",
    "splice",
    "splice_hooks",
    "static_buffers",
    "still_fits",
    "with_standby",
]
