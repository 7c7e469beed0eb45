"""The vector instructions that a CPU has, and the project's flags do not use."""

import re
from collections.abc import Sequence
from dataclasses import replace

from itercomp.core.machine import Dialect, Machine
from itercomp.core.spec import Isa

# By the machine's widest vectors. Both compilers know these names, for code and for the CPU check.
_EXTENSIONS = {
    "AVX": ("avx",),
    "AVX2": ("avx2", "fma"),
    "AVX-512": ("avx2", "fma", "avx512f", "avx512vl", "avx512bw", "avx512dq"),
}
_AVX512_REGISTERS = 32
_NAMES_ISA = re.compile(
    r"-m(arch=|cpu=|tune=(?!generic$)|general-regs-only|prefer-(avx128|vector-width))"
    r"|-m(no-)?(s+e\d|sse$|avx(?!256-split)|amx|fma|f16c|mmx|3dnow|xop|bmi|abm|popcnt|lzcnt|movbe"
    r"|adx|crc32|v?aes|v?pclmul|sha\d*$|gfni|evex)|-target-(cpu|feature)$"
)
# The check of the CPU reads a variable of the compiler's support library.
_NO_SUPPORT_LIBRARY = ("-nostdlib", "-nodefaultlibs")


def with_isa(isa: Isa, dialect: Dialect, words: Sequence[str], machine: Machine) -> Dialect:
    """The dialect of generated functions. `words` are those of the compiler and its flags."""
    if isa == "host":
        return with_host_isa(dialect, machine)
    if isa == "project" or not _is_left_open(dialect, words, machine):
        return dialect
    extensions = [name for name in _unused_extensions(dialect, machine) if name != "fma"]
    if not _can_forbid_fusing(dialect, words):
        extensions = [name for name in extensions if not name.startswith("avx512")]
    return _extended(dialect, tuple(extensions))


def with_host_isa(dialect: Dialect, machine: Machine) -> Dialect:
    return _extended(dialect, _unused_extensions(dialect, machine))


def _is_left_open(dialect: Dialect, words: Sequence[str], machine: Machine) -> bool:
    """Whether this is a native build, with a C library, that has not chosen its instructions."""
    return (
        machine.is_native
        and not dialect.lacks_library
        and "__AVX__" not in dialect.macros  # a wrapper of the compiler has chosen
        and not any(_NAMES_ISA.match(word) or word in _NO_SUPPORT_LIBRARY for word in words)
    )


def _can_forbid_fusing(dialect: Dialect, words: Sequence[str]) -> bool:
    """In one function. AVX-512 has fused multiply-adds of its own, which compilers use unasked."""
    if dialect.family == "gcc":
        # Before that, the attribute `optimize` drops the options of the command line.
        return dialect.major_version >= 12
    # Under these, clang's code generator fuses whatever a pragma says.
    is_fast = dialect.semantics.may_flush or "-ffp-contract=fast" in words
    return not is_fast and dialect.major_version >= 11


def _unused_extensions(dialect: Dialect, machine: Machine) -> tuple[str, ...]:
    if "__x86_64__" not in dialect.macros or not dialect.vector_bytes:
        return ()
    offered = _EXTENSIONS.get(machine.vector_name, ())
    return tuple(name for name in offered if _macro(name) not in dialect.macros)


def _extended(dialect: Dialect, extensions: tuple[str, ...]) -> Dialect:
    """Generated functions get the extensions as an attribute. Each implies AVX."""
    if not extensions:
        return dialect
    is_wide = "avx512f" in extensions
    return replace(
        dialect,
        macros={**dialect.macros, **dict.fromkeys(map(_macro, ("avx", *extensions)), "1")},
        vector_bytes=max(dialect.vector_bytes, 64 if is_wide else 32),
        vector_registers=_AVX512_REGISTERS if is_wide else dialect.vector_registers,
        extensions=extensions,
    )


def _macro(extension: str) -> str:
    return f"__{extension.upper()}__"
