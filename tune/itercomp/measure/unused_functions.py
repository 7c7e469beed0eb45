"""Has the compiler skip those functions of a long file that a measured program never calls.

All but the symbols that must stay visible become internal, and the compiler drops what is then
unused before it optimises. gcc does that with -fwhole-program. clang has no such flag, so its IR is
edited between two runs:

    define dso_local void @other(...)   ->   define internal void @other(...)
"""

import re
from collections.abc import Sequence
from pathlib import Path

from itercomp.measure.symbol_tables import symbol_table
from itercomp.toolchain.options import SEARCHED_FILES, flatten, options

LONG_FILE = 20_000  # bytes: a shorter one is quick to compile whole
HARNESS_ENTRIES = ("itercomp_call", "itercomp_locate")

_EXPORTED = r"(dso_local )?(hidden |protected )?"
_EDITS = (
    r"/^define (internal|private|linkonce|weak|available_externally)/b",
    rf"s/^define {_EXPORTED}/define internal /",
    # A table of function pointers would keep its functions.
    rf"s/^(@[^ ]+ = ){_EXPORTED}constant /\1internal constant /",
)


def linked_symbols(program: Path) -> tuple[str, ...] | None:
    """Those that the user's file exports and that the linker has kept. None if it is not built."""
    own, linked = symbol_table(Path(f"{program}.o")), symbol_table(program)
    if own is None or linked is None:
        return None
    kept = (own.strong | own.weak) & (linked.strong | linked.weak | linked.local)
    return tuple(sorted(kept)) if all(re.fullmatch(r"\w+", name) for name in kept) else None


def gcc_declarations(visible: Sequence[str]) -> bytes:
    """For the end of a C file that is compiled with -fwhole-program."""
    declaration = "\n#undef {0}\nextern __typeof__({0}) {0} __attribute__((externally_visible));\n"
    return "".join(map(declaration.format, visible)).encode("latin-1")


def clang_steps(
    compiler: Sequence[str],
    flags: Sequence[str],
    visible: Sequence[str],
    source: Path,
    output: Path,
) -> tuple[tuple[str, ...], ...]:
    unoptimised, script = str(output.with_suffix(".ll")), output.with_suffix(".sed")
    spared = (f"/^(define [^@]*)?@{name}[ (]/b" for name in visible)
    script.write_text("\n".join([*spared, *_EDITS, ""]), encoding="latin-1")
    as_ir = ("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes")
    for_ir = flatten(each for each in options(flags) if each.name not in (*SEARCHED_FILES, "-x"))
    return (
        (*compiler, *flags, *as_ir, str(source), "-o", unoptimised),
        ("sed", "-E", "-i.old", "-f", str(script), unoptimised),
        (*compiler, *for_ir, "-c", unoptimised, "-o", str(output)),
    )
