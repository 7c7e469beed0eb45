"""Has clang skip the functions of a long file that the harness never calls.

gcc does so with -fwhole-program. clang has no such flag, so its IR is edited to the same end before
it is optimised: every function but the harness's two becomes internal, and the unused ones go.

    define dso_local void @other(...)   ->   define internal void @other(...)
"""

from collections.abc import Sequence
from pathlib import Path

from itercomp.toolchain.options import SEARCHED_FILES, flatten, options

LONG_FILE = 20_000  # bytes: a shorter one compiles faster in one step

_EXPORTED = r"(dso_local )?(hidden |protected )?"
_EDITS = (
    r"/^define .*@itercomp_(call|locate)\(/b",
    r"/^define (internal|private|linkonce|weak|available_externally)/b",
    rf"s/^define {_EXPORTED}/define internal /",
    # A table of function pointers would keep its functions.
    rf"s/^(@[^ ]+ = ){_EXPORTED}constant /\1internal constant /",
)


def compile_steps(
    compiler: Sequence[str], flags: Sequence[str], source: Path, output: Path
) -> tuple[tuple[str, ...], ...]:
    unoptimised = str(output.with_suffix(".ll"))
    as_ir = ("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
    for_ir = flatten(each for each in options(flags) if each.name not in (*SEARCHED_FILES, "-x"))
    return (
        (*compiler, *flags, *as_ir, str(source), "-o", unoptimised),
        ("sed", "-E", "-i.old", *(f"-e{edit}" for edit in _EDITS), unoptimised),
        (*compiler, *for_ir, "-c", unoptimised, "-o", str(output)),
    )
