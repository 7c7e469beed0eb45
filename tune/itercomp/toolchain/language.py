"""Which language a file is compiled as."""

import re
from typing import Literal

from itercomp.core.machine import CompileCommand
from itercomp.toolchain.options import options

Language = Literal["c", "c++", "fortran"]

_SPELLINGS: dict[Language, str] = {  # what follows -x, or the file's last dot
    "c": r"c",
    "c++": r"C|cc|cp|cpp|CPP|cxx|c\+\+",
    "fortran": r"(?i:f(or|tn|pp|77|9[05]|0[38])?(-cpp-input)?)",
}


def language_of(command: CompileCommand) -> Language | None:
    given = [o.value for o in options(command.flags) if o.name == "-x" and o.value]
    word = given[-1] if given else command.source.suffix[1:]
    return next((name for name, known in _SPELLINGS.items() if re.fullmatch(known, word)), None)
