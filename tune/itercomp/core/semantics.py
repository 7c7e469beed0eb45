"""The compiler flags that change what C means: aliasing, overflow, floating point, builtins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_FAST_MATH = ("-ffast-math", "-Ofast", "-funsafe-math-optimizations", "-menable-unsafe-fp-math")
_NO_FAST_MATH = ("-fno-fast-math", "-fno-unsafe-math-optimizations")
_NO_BUILTIN = "-fno-builtin-"
# These watch addresses and calls, which a rewrite keeps. Any other watches single operations.
_BLIND_TO_REWRITES = (
    "address", "hwaddress", "kernel-address", "kernel-hwaddress", "memtag", "leak", "thread",
    "cfi", "kcfi", "safe-stack", "shadow-call-stack", "scudo", "fuzzer", "function", "vptr",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Semantics:
    strict_aliasing: bool = False  # a store changes no object of another type
    traps_overflow: bool = False  # of signed integers
    sanitizers: tuple[str, ...] = ()  # those whose checks a rewrite would lose or set off
    throws_on_traps: bool = False  # a handler may then look at the results so far
    trapping_math: bool = True  # no floating-point exception may be raised that the source does not
    keeps_exceptions: bool = False  # and none may be lost, or come out of order
    rounding_math: bool = False  # the rounding mode may be changed
    signaling_nans: bool = False
    may_flush: bool = False  # subnormals may become zero
    protects_parentheses: bool = False  # even where sums may be reordered
    widens_floats: bool = False  # by a flag; see `has_excess_precision`
    narrows_constants: bool = False  # `0.1` is a `float`
    recodes_characters: bool = False  # libclang knows their values in Unicode alone
    instruments_calls: bool = False  # a hook runs on entry to each function, even an inlined one
    no_builtins: tuple[str, ...] = ()  # library functions that may be the program's own; "" is all

    def is_builtin(self, function: str) -> bool:
        return "" not in self.no_builtins and function not in self.no_builtins


def semantics(family: str, log: str) -> Semantics:
    """`log` is what the driver prints under `-v`, which has the options of the compiler proper."""
    commands = (line for line in log.splitlines() if "cc1" in line or "f951" in line)
    words = [word.strip('"') for line in commands for word in line.split()]

    def last(on: Sequence[str], off: Sequence[str] = (), default: bool = False) -> bool:
        given = [word for word in words if word in on or word in off]
        return given[-1] in on if given else default

    def switch(name: str, default: bool = False) -> bool:
        return last([f"-f{name}"], [f"-fno-{name}"], default)

    def value(name: str) -> str:
        return next((w.partition("=")[2] for w in words[::-1] if w.startswith(f"-f{name}=")), "")

    level = next((word for word in words[::-1] if word.startswith("-O")), "-O0")
    # -Ofast counts as if it came first, and only where no other level follows it.
    words = [level, *(word for word in words if not word.startswith("-O"))]
    is_fast, exceptions = last(_FAST_MATH, _NO_FAST_MATH), value("fp-exception-behavior")
    if family == "gcc":
        strict_aliasing = switch("strict-aliasing", level not in ("-O0", "-O", "-O1", "-Og"))
        trapping_math = switch("signaling-nans") or last(
            ["-ftrapping-math", *_NO_FAST_MATH], ["-fno-trapping-math", *_FAST_MATH], True
        )
    else:
        strict_aliasing = "-relaxed-aliasing" not in words
        trapping_math = exceptions in ("maytrap", "strict")
    return Semantics(
        strict_aliasing=strict_aliasing,
        traps_overflow=last(["-ftrapv"], ["-fno-trapv", "-fwrapv"]),
        sanitizers=_sanitizers(words),
        throws_on_traps=switch("non-call-exceptions"),
        trapping_math=trapping_math,
        keeps_exceptions=exceptions == "strict",
        rounding_math=switch("rounding-math"),
        signaling_nans=switch("signaling-nans"),
        may_flush=is_fast,
        protects_parentheses=switch("protect-parens"),
        widens_floats=value("fp-eval-method") in ("double", "extended"),
        narrows_constants=switch("single-precision-constant"),
        recodes_characters=any(
            charset and not charset.upper().startswith("UTF")
            for charset in (value("exec-charset"), value("wide-exec-charset"))
        ),
        instruments_calls=switch("instrument-functions"),
        no_builtins=("",)
        if last(["-fno-builtin", "-ffreestanding", "-fno-hosted"], ["-fbuiltin", "-fhosted"])
        else tuple(w.removeprefix(_NO_BUILTIN) for w in words if w.startswith(_NO_BUILTIN)),
    )


def has_excess_precision(flags: Semantics, macros: Mapping[str, str]) -> bool:
    """Whether a result depends on which values the compiler keeps in registers."""
    # From version 15, clang lists no __FLT_EVAL_METHOD__ among its macros.
    uses_x87 = "__i386__" in macros and "__SSE2_MATH__" not in macros
    return flags.widens_floats or uses_x87 or macros.get("__FLT_EVAL_METHOD__") in ("-1", "1", "2")


def vectors_flush_subnormals(flags: Semantics, macros: Mapping[str, str]) -> bool:
    """Unasked. Helium and 32-bit NEON take subnormal floats for zero, and round only to nearest."""
    has_float_vectors = "__ARM_NEON" in macros or int(macros.get("__ARM_FEATURE_MVE", "0")) & 2
    return "__arm__" in macros and bool(has_float_vectors) and not flags.may_flush


def _sanitizers(words: Sequence[str]) -> tuple[str, ...]:
    enabled: set[str] = set()
    for option, _, value in (word.partition("=") for word in words):
        names = set(value.split(","))
        if option == "-fsanitize":
            enabled |= names
        elif option == "-fno-sanitize":
            enabled = set() if "all" in names else enabled - names
    return tuple(sorted(name for name in enabled if not name.startswith(_BLIND_TO_REWRITES)))
