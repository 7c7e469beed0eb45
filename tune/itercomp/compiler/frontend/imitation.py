"""Makes libclang give preprocessed C the types that the user's compiler gives it."""

import re
from collections.abc import Iterator, Sequence

from itercomp.compiler.frontend.c23 import uses_keywords_as_names
from itercomp.core.machine import Dialect

_PASSED_ON = re.compile(
    r"-m(16|32|x32|64|align-double|ms-bitfields|long-double-\d+)$|-ansi$"
    r"|-f(no-)?(short-enums|short-wchar|ms-extensions|rounding-math|asm|blocks)$|-fpack-struct"
)
_STANDARDS = {"199901L": "99", "201112L": "11", "201710L": "17", "199409L": "89", None: "89"}
_CXX_STANDARDS = (
    ("1997", "++98"),
    ("2011", "++11"),
    ("2014", "++14"),
    ("2017", "++17"),
    ("2020", "++20"),
)
_SIZES = {
    "short": "__SIZEOF_SHORT__",
    "int": "__SIZEOF_INT__",
    "long": "__SIZEOF_LONG__",
    "long long": "__SIZEOF_LONG_LONG__",
    "double": "__SIZEOF_DOUBLE__",
    "long double": "__SIZEOF_LONG_DOUBLE__",
    "void *": "__SIZEOF_POINTER__",
}


def arguments(flags: Sequence[str], dialect: Dialect, text: str) -> Iterator[str]:
    macros = dialect.macros
    version = macros.get("__cplusplus")
    yield from (
        "-x",
        "c++" if version else "c",
        *_target(dialect),
        "-undef",
        "-nostdinc",
        "-fno-builtin",
    )
    yield from ("-ferror-limit=0", "-Wno-everything", "-fno-spell-checking")
    standard = _STANDARDS.get(macros.get("__STDC_VERSION__"), "2x")
    if version:
        standard = next((s for year, s in _CXX_STANDARDS if version[:4] <= year), "++2b")
        yield from ("-fsized-deallocation", *(["-fchar8_t"] if "__cpp_char8_t" in macros else []))
    elif standard == "2x" and uses_keywords_as_names(text, dialect):
        standard = "17"
    yield f"-std={'c' if '__STRICT_ANSI__' in macros else 'gnu'}{standard}"
    yield "-funsigned-char" if "__CHAR_UNSIGNED__" in macros else "-fsigned-char"
    if macros.get("__ARM_SIZEOF_MINIMAL_ENUM") == "1":
        yield "-fshort-enums"
    if dialect.family == "gcc" and _is_on("single-precision-constant", flags):
        yield from ("-Xclang", "-cl-single-precision-constant")
    yield from filter(_PASSED_ON.match, flags)


def _target(dialect: Dialect) -> Iterator[str]:
    """A multilib gcc has one triple, whichever of its ABIs the flags choose."""
    macros, (processor, dash, system) = dialect.macros, dialect.triple.partition("-")
    is_narrow = dialect.pointer_size == 4
    if "__riscv_xlen" in macros:
        processor = f"riscv{macros['__riscv_xlen']}"
        if "__riscv_abi_rve" in macros and is_narrow:
            yield from ("-march=rv32e", "-mabi=ilp32e")  # whose doubles are less aligned
    elif "__mips__" in macros and dialect.family == "gcc":
        processor = "mips" if macros.get("_MIPS_SIM") == "_ABIO32" else "mips64"
        yield from ["-mabi=n32"] if processor == "mips64" and is_narrow else []
        system = system.removesuffix("abi64").removesuffix("abin32")
    elif "__i386__" in macros and processor == "x86_64":
        processor = "i686"
    elif "__arm__" in macros and "__ARM_EABI__" not in macros and dialect.family == "gcc":
        yield "-mabi=apcs-gnu"
    yield f"--target={processor}{dash}{system}"


def size_checks(dialect: Dialect) -> str:
    """C that fails to parse unless both compilers agree on the sizes of the basic types."""
    return "".join(
        f'\n_Static_assert(sizeof({name}) == {dialect.macros[macro]}, "");'
        for name, macro in _SIZES.items()
        if macro in dialect.macros
    )


def _is_on(switch: str, flags: Sequence[str]) -> bool:
    given = [flag for flag in flags if flag in (f"-f{switch}", f"-fno-{switch}")]
    return given[-1:] == [f"-f{switch}"]
