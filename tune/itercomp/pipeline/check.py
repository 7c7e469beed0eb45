"""At build time: is each rewritten kernel compiled as it was tuned?"""

from dataclasses import replace

from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import CompileCommand
from itercomp.frontend.reader import read_kernel
from itercomp.pipeline.request import Swap
from itercomp.store.key import compilation_changes
from itercomp.toolchain.compiler import probe

_REMEDY = (
    "build again, with ITERCOMP_PROBE on. If this stays, the project sets flags that differ"
    " from one configure step to the next; ITERCOMP_MODE=off builds the original"
)


def check_command(swap: Swap, real: CompileCommand) -> None:
    """Commands may differ in ways that do not matter, so it is their effect that is compared."""
    flags = list(reversed(real.flags))
    for flag in swap.tuned_flags:
        if flag in flags:
            flags.remove(flag)
    command = replace(real, source=swap.source, flags=tuple(reversed(flags)))
    for name, key in swap.rewritten.items():
        try:
            dialect = probe(command)
            kernel = read_kernel(command, dialect, key.function)
            changes = compilation_changes(key, kernel, command, dialect)
        except CannotTune as refusal:
            if refusal.reason.code == "missing-header":
                return  # The build has yet to generate it, and will reconfigure when it has.
            changes = [f"the source ({refusal.reason})"]
        if changes:
            raise UserError(
                f"'{name}' is not compiled as it was tuned: in the target '{swap.target}',"
                f" {', '.join(changes)} changed",
                _REMEDY,
            )
