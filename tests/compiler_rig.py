"""The compiler's options, for tests that call it without a job."""

import os
from functools import cache
from pathlib import Path

from itercomp.compiler.options import CompilerOptions
from itercomp.core.machine import Cache, Machine
from itercomp.core.spec import Spec
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from support import require

MACHINE = Machine("a CPU", "key", (Cache(32768, 8, 64), Cache(1 << 19, 8, 64)), 2, "SSE2", 16)


@cache
def plain_options(fp="exact"):
    """Those of `gcc -O2`."""
    command = from_flags([require("gcc")], ["-O2"], Path(os.devnull + ".c"), Path("/"))
    return CompilerOptions.of(Spec(isa="project"), fp, probe(command), command.flags, MACHINE)
