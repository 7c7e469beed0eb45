"""Checks, as a file is compiled, that its winner was made for this source and these flags."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.function import Kernel
from itercomp.compiler.source import OPTIONS, PRAGMAS
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.files import file_digest
from itercomp.core.machine import CompileCommand
from itercomp.job.calling_program import read_again
from itercomp.job.key import compilation_changes
from itercomp.output.instructions import Premise, Swap
from itercomp.toolchain.compiler import probe


def mismatches(swap: Swap, real: CompileCommand, prelude: Path | None = None) -> list[str]:
    """Phrases that can stand before "changed". `prelude` precedes the source in a unity batch."""
    edited = [
        Path(path).name
        for path, digests in swap.files.items()
        if (digest := file_digest(Path(path))) and digest not in digests
    ]
    changes = (change for each in swap.premises for change in changes_under(each, real, prelude))
    if edited:
        return edited
    of_program = swap.whole.changes(real, swap.digest) if swap.whole else ()
    return list(dict.fromkeys((*changes, *of_program)))


def changes_under(
    premise: Premise, real: CompileCommand, prelude: Path | None = None
) -> Iterator[str]:
    """Commands may differ in ways that do not matter, so it is their effect that is compared."""
    command = replace(real, flags=real.flags + premise.flags)
    try:
        dialect = probe(command)
        kernel = alone = read_again(command, dialect, premise.key)
        if prelude:
            batched = replace(command, flags=(*command.flags, "-include", str(prelude)))
            kernel = read_again(batched, dialect, premise.key)
    except CannotTune as refusal:
        yield f"the source ({refusal.reason.text})"
    except UserError as error:
        yield f"the source ({error.cause})"
    else:
        yield from compilation_changes(premise.key, alone, command, dialect)
        if _meaning(kernel) != _meaning(alone):
            yield "what the other files of its unity batch define"
        for name in sorted(kernel.macros.intersection(premise.names)):
            yield f"the macro '{name}'"


def _meaning(kernel: Kernel) -> Kernel:
    """Other files of a batch may declare its function and types again, which changes nothing."""
    kept = {label: kernel.fingerprint.get(label, "") for label in (OPTIONS, PRAGMAS)}
    return replace(kernel, fingerprint=kept, headers=(), reserved=frozenset(), macros=frozenset())
