"""Makes a source's text include the same headers from another folder.

-iquote finds the headers beside the source, and leaves a text that can be moved again. But it acts
on the includes of other headers too, and comes after the user's own -iquote. Where that would
matter, the text names its neighbours by their full paths.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import write_if_changed
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.children import ask
from itercomp.toolchain.language import language_of

# A macro may hold a header's name.
_QUOTED_NAME = re.compile(
    rb'((?:#\s*include|#\s*define\s+\w+|__has_include\s*\()\s*")([^"\n]+)(?=")'
)
STEADY = ("-D__FILE__=0", "-D__TIME__=0", "-D__DATE__=0", "-D__TIMESTAMP__=0", "-w", "-g0")


@dataclass(frozen=True, slots=True)
class Relocation:
    flags: tuple[str, ...]  # to follow the command's own
    anchor: Path | None = None  # the source's folder, if the text is to name it

    def text(self, text: bytes) -> bytes:
        def anchored(found: re.Match[bytes]) -> bytes:
            path = Path(self.anchor or "", os.fsdecode(found[2]))
            # Unlike Path's, this test takes a string that is too long for a name.
            return found[1] + bytes(path) if os.path.isfile(path) else found[0]  # noqa: PTH113

        return _QUOTED_NAME.sub(anchored, text) if self.anchor else text


def relocation(command: CompileCommand, folder: Path) -> Relocation:
    """To `folder`, which must exist. The preprocessor's output is the proof."""
    language, beside = language_of(command) or "c", command.source.parent
    if language == "fortran":
        return Relocation((f"-I{beside}",))

    def read(text: bytes, place: Path, flags: Sequence[str]) -> bytes | None:
        # Standard input counts as a file in the working directory.
        words = (*command.flags, *flags, *STEADY, "-E", "-P", "-x", language, "-")
        done = ask((*command.compiler, *words), place, text)
        return None if done.returncode else done.stdout

    text = command.source.read_bytes()
    expected = read(text, beside, ())
    for way in Relocation((f"-iquote{beside}",)), Relocation((), beside):
        if expected is None or read(way.text(text), folder, way.flags) == expected:
            return way
    cause = f"a copy of {command.source.name} would not include the same headers"
    raise CannotTune(Reason("cannot-run", cause, remedy='name its headers as in #include "x.h"'))


def stand_in(command: CompileCommand, text: bytes, folder: Path) -> CompileCommand:
    """Compiles `text` in place of the command's source, from a file that it writes in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    way, source = relocation(command, folder), folder / command.source.name
    write_if_changed(source, way.text(text))
    return replace(command, flags=(*command.flags, *way.flags), source=source)
