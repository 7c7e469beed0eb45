"""Asks a compiler what it is, and what its flags mean."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.semantics import semantics
from itercomp.toolchain.children import ask
from itercomp.toolchain.host import require_posix
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import (
    FOLDERS,
    MACROS,
    PREFIXES,
    SEARCHED_FILES,
    CompilerOption,
    flatten,
    options,
)

_PROJECT_OPTIONS = (*MACROS, *SEARCHED_FILES, "-I", "-iquote", "-isystem", "-idirafter", "-x")
_PATH_OPTIONS = (*FOLDERS, *PREFIXES, *SEARCHED_FILES)
_NATIVE = ("-march=native", "-mtune=native", "-mcpu=native")
# These define __GNUC__ without taking gcc's flags or giving its guarantees.
_IMITATORS = ("__INTEL_COMPILER", "__NVCOMPILER", "__PGI", "__TINYC__", "__CC_ARM", "__LCC__")
_NO_EFFECT_ON_CODE = re.compile(
    r"-W(?!a,)|-w$|-g(?!cc-)|-pedantic|-pipe$|-v$|-H$|-save-temps|-R|-Qunused|-f[a-z]+-prefix-map"
    r"|-f(no-)?(diagnostics-|(color|caret)-diagnostics|message-length|max-errors|error-limit)"
    r"|-f(opt-info|debug-compilation-dir|file-compilation-dir)"
)


def probe(command: CompileCommand) -> Dialect:
    require_posix()
    # clang refuses the flags of one language for another. gfortran reads C, and ignores them.
    language = "c++" if language_of(command) == "c++" else "c"
    return _probe(command.compiler, _own_flags(command.flags), command.directory, language)


def optimisation_level(flags: Sequence[str]) -> str | None:
    """What follows the last `-O`, or None without one."""
    levels = [option.name[2:] for option in options(flags) if option.name.startswith("-O")]
    levels = [level for level in levels if re.fullmatch(r"\d*|[gsz]|fast", level)]
    return (levels[-1] or "1") if levels else None


def key_flags(command: CompileCommand, dialect: Dialect) -> tuple[str, ...]:
    """The flags that affect code generation, alike in every checkout and build folder."""
    kept = [
        option
        for option in options(command.flags)
        if option.name not in (*_PATH_OPTIONS, *MACROS)
        and not _NO_EFFECT_ON_CODE.match(option.name)
        and not is_forced_include(option)
    ]
    words = tuple(_without_folder(word) for word in flatten(kept))
    if not any(word in _NATIVE for word in words):
        return words
    machine_flags = tuple(word for word in flatten(kept) if word.startswith(("-m", "--target")))
    resolved = _resolve_native(command.compiler, machine_flags, dialect.family)
    return (*(word for word in words if word not in _NATIVE), *resolved)


def host_tuning(command: CompileCommand, dialect: Dialect) -> str | None:
    """The name that -mtune has for this machine's CPU, if the compiler knows it."""
    words = _resolve_native(command.compiler, ("-mtune=native",), dialect.family)
    names = (word.partition("=")[2] for word in words if word.startswith(("-mtune=", "-tune-cpu=")))
    return next((name for name in names if name not in ("generic", "native", "x86-64")), None)


def _without_folder(word: str) -> str:
    """`-fprofile-use=/a/b.prof` keeps the file's name alone."""
    name, equals, value = word.rpartition("=")
    return name + equals + (Path(value).name if os.sep in value else value)


def is_forced_include(option: CompilerOption) -> bool:
    """CMake hands precompiled headers to clang through -Xclang."""
    value = option.value or ""
    return option.name == "-Xclang" and (value.startswith("-include") or os.sep in value)


def _own_flags(flags: Sequence[str]) -> tuple[str, ...]:
    """Without what the project adds to the compiler's own macros and include folders."""
    return flatten(
        option
        for option in options(flags)
        if option.name not in _PROJECT_OPTIONS
        and not _NO_EFFECT_ON_CODE.match(option.name)
        and not is_forced_include(option)
    )


def _ask(
    compiler: tuple[str, ...], flags: Sequence[str], directory: Path | None, language: str = "c"
) -> subprocess.CompletedProcess[str]:
    try:
        done = ask((*compiler, *flags, "-E", "-x", language, "-"), directory)
    except OSError as error:
        raise _unknown(compiler, f"cannot be run: {error}") from error
    output, errors = map(os.fsdecode, (done.stdout, done.stderr))
    return subprocess.CompletedProcess(done.args, done.returncode, output, errors)


def _unknown(compiler: tuple[str, ...], problem: str) -> CannotTune:
    text = f"the compiler '{shlex.join(compiler)}' {problem}"
    remedy = "build with gcc or clang, and with flags that it accepts"
    return CannotTune(Reason("unknown-compiler", text, remedy=remedy))


@cache
def _probe(
    compiler: tuple[str, ...], flags: tuple[str, ...], directory: Path, language: str
) -> Dialect:
    answer = _ask(compiler, [*flags, "-v", "-dM"], directory, language)
    macros = dict(re.findall(r"^#define (\w+(?:\([^)]*\))?) ?(.*)$", answer.stdout, re.MULTILINE))
    triple = re.search(r"^Target: (\S+)", answer.stderr, re.MULTILINE)
    is_driver = triple or "built-in specs" in answer.stderr  # gcc reads specs before all else
    if answer.returncode and is_driver and (error := re.search(r"error: (.*)", answer.stderr)):
        raise _unknown(compiler, f"rejects its flags: {error[1]}")
    known = "__GNUC__" in macros or "__clang__" in macros
    if answer.returncode or not triple or not known or any(name in macros for name in _IMITATORS):
        raise _unknown(compiler, "is neither gcc nor clang")
    is_clang = "__clang__" in macros
    version = (
        ("__clang_major__", "__clang_minor__", "__clang_patchlevel__")
        if is_clang
        else ("__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")
    )
    # The command that the driver runs shows what has no macro, and what a specs file has added.
    commands = (line for line in answer.stderr.splitlines() if "cc1" in line)
    passed = [word.strip('"') for line in commands for word in line.split()]
    vector_bytes, vector_registers = _vectors(macros)
    return Dialect(
        family="clang" if is_clang else "gcc",
        version=".".join(macros.get(name, "0") for name in version),
        triple=triple[1],
        macros=macros,
        vector_bytes=vector_bytes,
        vector_registers=vector_registers,
        pointer_size=int(macros["__SIZEOF_POINTER__"]),
        sets_errno="-fmath-errno" in passed if is_clang else "__NO_MATH_ERRNO__" not in macros,
        reassociates="-mreassociate" in passed if is_clang else _gcc_reassociates(macros, passed),
        wraps="-fwrapv" in passed if is_clang else _gcc_wraps(passed),
        integer_registers=_integer_registers(macros),
        float_registers=_float_registers(macros, vector_registers),
        semantics=semantics("clang" if is_clang else "gcc", answer.stderr),
    )


def _gcc_reassociates(macros: Mapping[str, str], flags: Sequence[str]) -> bool:
    if int(macros["__GNUC__"]) >= 12:
        return "__ASSOCIATIVE_MATH__" in macros
    # Earlier ones define this macro even where reordering is then forbidden.
    return "__FAST_MATH__" in macros and "-fno-associative-math" not in flags


def _gcc_wraps(flags: Sequence[str]) -> bool:
    switches = ("-fwrapv", "-fno-strict-overflow", "-fno-wrapv", "-fstrict-overflow", "-ftrapv")
    given = [flag for flag in flags if flag in switches]
    return bool(given) and given[-1] in switches[:2]


def _vectors(macros: Mapping[str, str]) -> tuple[int, int]:
    """The width in bytes of the vector registers, and their number."""
    is_64_bit = "__x86_64__" in macros or "__aarch64__" in macros
    if "__AVX512F__" in macros:
        return 64, 32 if is_64_bit else 8
    if "__AVX__" in macros:
        return 32, 16 if is_64_bit else 8
    if "__SSE2__" in macros:
        return 16, 16 if is_64_bit else 8
    if "__ARM_NEON" in macros:
        return 16, 32 if is_64_bit else 16
    if "__ARM_FEATURE_MVE" in macros:
        return 16, 8
    return 0, 0


def _integer_registers(macros: Mapping[str, str]) -> int:
    if "__arm__" in macros:
        return 8 if "__thumb__" in macros and "__thumb2__" not in macros else 13
    counts = {"__x86_64__": 15, "__i386__": 7, "__aarch64__": 30, "__riscv_32e": 12, "__riscv": 28}
    return next((count for macro, count in counts.items() if macro in macros), 14)


def _float_registers(macros: Mapping[str, str], vector_registers: int) -> dict[int, int]:
    if "__arm__" in macros:
        # A bit of __ARM_FP is set for each size that the hardware has.
        sizes = int(macros.get("__ARM_FP", "0"), 0)
        counts = {4: 32, 8: 32 if "__ARM_NEON" in macros else 16}
        return {size: count for size, count in counts.items() if sizes & size}
    if "__riscv" in macros:
        return {size: 32 for size in (4, 8) if 8 * size <= int(macros.get("__riscv_flen", "0"))}
    return dict.fromkeys((4, 8), vector_registers or 8)


@cache
def _resolve_native(
    compiler: tuple[str, ...], flags: tuple[str, ...], family: str
) -> tuple[str, ...]:
    """What the driver passes on in place of `native`."""
    lines = _ask(compiler, [*flags, "-###"], None).stderr.splitlines()
    words = [word for line in lines if "cc1" in line for word in shlex.split(line)]
    if family == "gcc":
        return tuple(w for w in words if w.startswith("-m") or re.match(r"l\d-cache-", w))
    pairs = [(name, words[at + 1]) for at, name in enumerate(words[:-1])]
    cpus = [f"{name}={value}" for name, value in pairs if name in ("-target-cpu", "-tune-cpu")]
    # clang lists the host's features in the order of a hash table; the last mention counts.
    features = {value[1:]: value for name, value in pairs if name == "-target-feature"}
    return (*cpus, *(f"-target-feature={features[name]}" for name in sorted(features)))
