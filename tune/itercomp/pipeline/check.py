"""At compile time: is a file's winner still for what is being compiled?"""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import CompileCommand
from itercomp.frontend.reader import read_kernel
from itercomp.pipeline.request import Premise, Swap
from itercomp.store.key import compilation_changes
from itercomp.toolchain.compiler import probe


def misfits(swap: Swap, real: CompileCommand) -> list[str]:
    """Phrases that can stand before "changed"."""
    edited = [
        Path(path).name
        for path, digests in swap.files.items()
        if (digest := file_digest(Path(path))) and digest not in digests
    ]
    changes = (change for premise in swap.premises for change in changes_under(premise, real))
    return edited or list(dict.fromkeys(changes))


def changes_under(premise: Premise, real: CompileCommand) -> Iterator[str]:
    """Commands may differ in ways that do not matter, so it is their effect that is compared."""
    command = replace(real, flags=real.flags + premise.flags)
    try:
        dialect = probe(command)
        kernel = read_kernel(command, dialect, premise.key.function)
    except CannotTune as refusal:
        yield f"the source ({refusal.reason.text})"
    except UserError as error:
        yield f"the source ({error.cause})"
    else:
        yield from compilation_changes(premise.key, kernel, command, dialect)
        for name in sorted(kernel.reserved.intersection(premise.names)):
            yield f"the meaning of '{name}'"


def text_digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()


def file_digest(path: Path) -> str | None:
    return text_digest(path.read_bytes()) if path.is_file() else None
