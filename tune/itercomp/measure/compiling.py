"""The flags with which the project's files, and ours, are compiled for measuring."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from itercomp.core.installed import DRIVER_HEADERS
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.children import ask
from itercomp.toolchain.compiler import is_forced_include
from itercomp.toolchain.ninja import BuildTarget
from itercomp.toolchain.options import MACROS, SEARCHED_FILES, CompilerOption, flatten, options

HARNESS = Path(__file__).with_name("harness")
DRIVER_INCLUDE = f"-I{DRIVER_HEADERS}"
HARNESS_FLAGS = ("-O2", "-std=gnu11", "-fPIC", "-w", "-fno-strict-aliasing", "-fno-tree-vectorize")
UNFUSED_FLAGS = ("-ffp-contract=off", "-fno-fast-math")
INSTRUMENTING = re.compile(
    r"-f(no-)?sanitize.*|--coverage|-ftest-coverage|-pg?|-fcoverage-mapping"
    r"|-fprofile-(arcs|generate.*|instr-generate.*)|-finstrument-functions.*"
)
# Flags that would fail our entry point, need a run-time library, write files, or just take time.
LEFT_OUT = re.compile(
    rf"{INSTRUMENTING.pattern}|-Werror.*|-pedantic-errors|-flto.*"
    r"|-fwhole-program-vtables|-fvirtual-function-elimination|-save-temps.*|-fanalyzer"
)
NEEDS_LTO = re.compile(
    r"-flto.*|-fwhole-program-vtables|-fvirtual-function-elimination|-fsanitize=cfi.*"
)
# Flags that choose the target and its libraries, which the harness must share.
TARGET_FLAGS = re.compile(
    r"-m(?!llvm).*|--(target|sysroot|gcc-toolchain|gcc-install-dir|gcc-triple|config)=.*"
    r"|-B.+|-isysroot.+|-resource-dir=.*|-E[BL]|-pthread|--picolibc-.*"
)
TARGET_OPTIONS = (
    "-target", "--sysroot", "-isysroot", "-arch", "-B", "-mthread-model", "--config",
    "-resource-dir",
)  # fmt: skip
_LINK_FAILED = r"error: (linker command failed|ld returned)"
_TELLING = r"\b[Ee]rror:|undefined (reference|symbol)|overflowed by|ld: cannot (find|open)"


def measuring_flags(flags: Sequence[str]) -> list[str]:
    """With a section for each function, the linker drops what calls code that is not there."""
    kept = [flag for flag in flags if not LEFT_OUT.fullmatch(flag)]
    return [*kept, "-w", "-g0", "-ffunction-sections", "-fdata-sections"]


def helper_flags(flags: Sequence[str], family: str) -> list[str]:
    """For generated helpers in a file of their own: all but what brings in the user's text.

    Macros that start with `_` stay, as they configure the C library's headers.
    """

    def is_users(option: CompilerOption) -> bool:
        if option.name in MACROS:
            return not (option.value or "").startswith("_")
        return option.name in (*SEARCHED_FILES, "-include-pch") or is_forced_include(option)

    kept = flatten(option for option in options(flags) if not is_users(option))
    # Two variants must not share a function, or one of them would have no stack frame reported.
    return [*measuring_flags(kept), *["-fno-ipa-icf"] * (family == "gcc")]


def target_flags(flags: Sequence[str]) -> list[str]:
    return [
        flag
        for previous, flag in zip(("", *flags), flags, strict=False)
        if not previous.startswith("-X")
        if TARGET_FLAGS.fullmatch(flag) or flag in TARGET_OPTIONS or _is_value(previous, flag)
    ]


def _is_value(previous: str, flag: str) -> bool:
    return previous in TARGET_OPTIONS or (previous == "-meabi" and not flag.startswith("-"))


def specs_flags(flags: Sequence[str], given: Sequence[str] = ()) -> list[str]:
    """Those that are not `given`: gcc refuses a specs file twice."""

    def files(words: Sequence[str]) -> dict[str | None, None]:
        return dict.fromkeys(o.value for o in options(words) if o.name in ("-specs", "--specs"))

    return [f"--specs={file}" for file in files(flags) if file not in files(given)]


def library_flags(command: CompileCommand, given: Sequence[str] = ()) -> list[str]:
    """With them, a file that is not the project's finds the headers of the project's C library.

    The project's system folders come last, since they may also replace standard headers.
    """
    own = [] if has_c_library(command) else ["-ffreestanding"]
    return [*_library_places(command.flags, given), *own]


@cache
def has_c_library(command: CompileCommand) -> bool:
    """A cross compiler may come without one, and firmware may need none."""
    flags = (*target_flags(command.flags), *_library_places(command.flags))
    question = (*command.compiler, *flags, "-E", "-x", "c", "-")
    return not ask(question, command.directory, b"#include <string.h>\n").returncode


def _library_places(flags: Sequence[str], given: Sequence[str] = ()) -> list[str]:
    folders = (o.value for o in options(flags) if o.name in ("-isystem", "-idirafter"))
    return [*specs_flags(flags, given), *(f"-idirafter{folder}" for folder in folders if folder)]


def harness_part(
    command: CompileCommand, source: Path, folder: Path, extra: Sequence[str] = ()
) -> BuildTarget:
    """It is C whatever the kernel's language: g++ and gfortran compile C too."""
    output = folder / f"{source.stem}.o"
    flags = (*target_flags(command.flags), *library_flags(command))
    flags += (*HARNESS_FLAGS, *extra, "-x", "c")
    step = (*command.compiler, *flags, "-c", str(source), "-o", str(output))
    return BuildTarget(output, (step,), command.directory)


def first_error(log: str) -> str:
    lines = log.strip().splitlines() or [""]
    # The driver's last line says only that the linker failed, and the one before it says why.
    lines = [line for line in lines if not re.search(_LINK_FAILED, line)] or lines
    telling = (line for line in lines if re.search(_TELLING, line))
    return re.sub(r"^.*(?=undefined reference)", "", next(telling, lines[-1])).strip()[:300]
