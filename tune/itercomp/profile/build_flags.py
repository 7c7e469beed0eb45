"""The project's flags, for a build of its program that must leave no trace outside its folder."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from itercomp.core.errors import CannotTune
from itercomp.core.machine import CompileCommand
from itercomp.measure.compiling import NEEDS_LTO
from itercomp.request.link_words import linker_words
from itercomp.toolchain.children import ask
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.profiles import without_profiles

# These write files where the project says, or keep debug information from naming the sources.
_LEFT_OUT = re.compile(
    r"--?save-temps.*|-f(opt-info|dump-|optimization-record-file|time-trace|proc-stat-report).*"
    r"|-Wa,-a[a-z]*=.*|-gsplit-dwarf.*|-gz.*|-fdebug-(prefix-map|compilation-dir)=.*"
    r"|-ffile-compilation-dir=.*|-s"
)
_WRITES_A_FILE = re.compile(r"--?(Map|map|dependency-file|out-implib|thinlto-cache-dir)")
_STRIPS = re.compile(r"-[sSx]|--?(strip-(all|debug)|discard-all)")
_FORBIDS_UNDEFINED = re.compile(r"--?no-undefined|-zdefs|--?fatal-warnings")


def compile_flags(flags: Sequence[str], lenient: bool) -> tuple[str, ...]:
    kept = (
        re.sub(r"^-ffile-prefix-map=", "-fmacro-prefix-map=", flag)
        for flag in without_profiles(flags)
        if not _LEFT_OUT.fullmatch(flag) and not (lenient and NEEDS_LTO.fullmatch(flag))
    )
    return (*kept, "-w", "-fno-lto") if lenient else tuple(kept)


def frugal_flags(command: CompileCommand) -> tuple[str, ...]:
    """On a large machine gcc lets garbage pile up to 256 MB or so. These change no code."""
    with suppress(CannotTune):
        is_gcc = language_of(command) in ("c", "c++") and probe(command).family == "gcc"
        if is_gcc and not any("ggc-min-" in flag for flag in command.flags):
            return "--param=ggc-min-expand=25", "--param=ggc-min-heapsize=49152"
    return ()


def link_words(words: Sequence[str], lenient: bool) -> list[str]:
    """Symbols are kept. With `lenient`, a shared library may call into the executable."""
    kept: list[str] = []
    parts = linker_words(compile_flags(words, lenient=False))
    for is_linkers, word in parts:
        name = word.partition("=")[0]
        if not is_linkers:
            kept.append(word)
        elif _WRITES_A_FILE.fullmatch(name):
            if name == word:
                next(parts, None)
        elif lenient and word == "defs" and kept[-1:] == ["-z"]:
            del kept[-2:]
        elif not _STRIPS.fullmatch(word) and not (lenient and _FORBIDS_UNDEFINED.fullmatch(word)):
            kept += ("-Xlinker", word)
    return kept


def is_assembler(compiler: Sequence[str]) -> bool:
    """As opposed to a compiler's driver, which links unless it is told not to."""
    return bool(re.search(r"(^|[/-])([ny]asm|as)$", compiler[0]))


@cache
def archiver(compiler: tuple[str, ...], uses_lto: bool) -> tuple[str, ...]:
    """The `ar` that can list the symbols of this compiler's objects."""

    def named(question: str) -> str:
        return os.fsdecode(ask((*compiler, question)).stdout).strip()

    if uses_lto and b"clang" in ask((*compiler, "--version")).stdout:
        return (shutil.which(named("-print-prog-name=llvm-ar")) or "ar",)
    program = shutil.which(named("-print-prog-name=ar")) or "ar"
    plugin = named("-print-file-name=liblto_plugin.so") if uses_lto else ""
    return (program, "--plugin", plugin) if os.sep in plugin else (program,)


@cache
def is_for_apple(compiler: tuple[str, ...]) -> bool:
    return b"apple" in ask((*compiler, "-dumpmachine")).stdout
