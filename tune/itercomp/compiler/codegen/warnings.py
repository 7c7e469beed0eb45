"""Keeps a project's warnings, which may be errors, off the code that it did not write."""

import re
from collections.abc import Iterable

# Rules of style that generated code cannot keep, or that the user's own lines answer for.
_IN_HELPERS = (
    "pedantic", "long-long", "c90-c99-compat", "c99-c11-compat", "declaration-after-statement",
    "traditional-conversion", "old-style-cast", "useless-cast", "bad-function-cast", "cast-align",
    "zero-as-null-pointer-constant", "packed", "padded", "vector-operation-performance",
    "strict-overflow", "unsafe-loop-optimizations", "disabled-optimization", "stack-protector",
    "suggest-attribute=const", "suggest-attribute=pure", "suggest-attribute=malloc",
    "float-equal", "type-limits", "double-promotion", "unsuffixed-float-constants",
    "unknown-pragmas", "arith-conversion", "conversion", "sign-conversion", "float-conversion",
    "sign-compare", "parentheses", "shadow", "cast-qual", "c++-compat", "inline", "psabi",
    "strict-aliasing", "redundant-decls", "nested-externs", "unused-parameter", "unused-function",
    # gcc cannot always see that a block which is larger than an array never runs on it.
    "array-bounds", "stringop-overflow", "stringop-overread", "aggressive-loop-optimizations",
    "maybe-uninitialized", "null-dereference", "restrict",
    # Two elements that we hold in one variable draw warnings that the source did not.
    "tautological-compare", "duplicated-branches", "duplicated-cond", "logical-op",
    # One of the source's variables, whose last value nothing reads.
    "unused-variable", "unused-but-set-variable",
)  # fmt: skip
_IN_CALLS = (
    "pragmas", "everything", "old-style-cast", "useless-cast", "cast-qual", "type-limits",
    "long-long", "conversion", "sign-conversion", "logical-op",
)  # fmt: skip
# The original body draws these already, or only the copy's head and its inlining do.
_IN_COPIES = (
    *_IN_HELPERS, "uninitialized", "unused-label", "unused-value", "unused-result", "return-type",
    "unused-but-set-parameter", "unused-local-typedefs", "implicit-fallthrough", "switch", "vla",
    "switch-enum", "switch-default", "deprecated-declarations", "format", "format-overflow",
    "format-truncation", "stringop-truncation", "misleading-indentation", "char-subscripts",
    "missing-field-initializers", "missing-braces", "empty-body", "pointer-sign", "nonnull",
    "ignored-qualifiers", "ignored-attributes", "attributes", "aggregate-return", "address",
    "alloc-size-larger-than=", "free-nonheap-object", "use-after-free", "dangling-pointer",
    "frame-larger-than=", "stack-usage=", "suggest-attribute=noreturn", "suggest-attribute=cold",
    "shadow=local", "shadow=compatible-local", "builtin-macro-redefined", "noexcept", "effc++",
)  # fmt: skip
_CAST = re.compile(r"\((const|unsigned|signed|void|bool|_Bool|char|short|int|long|float|double)\b")
_DEFINED = re.compile(r"^#define (\w+)", re.MULTILINE)
_PUSH, _POP = "#pragma GCC diagnostic push\n", "#pragma GCC diagnostic pop\n"


def quiet_helpers(helpers: str) -> str:
    """gcc has no name for all warnings, and minds a name that its version or language lacks."""
    for_clang, for_gcc = _ignored(["everything"]), _ignored(["pragmas", *_IN_HELPERS])
    opening = f"{_PUSH}#ifdef __clang__\n{for_clang}#else\n{for_gcc}#endif\n"
    return f"{opening}{helpers}\n{''.join(map(used, _DEFINED.findall(helpers)))}{_POP}"


def quiet_copy(code: str, is_clang: bool) -> str:
    ignored = _ignored(["everything"] if is_clang else ["pragmas", *_IN_COPIES])
    return f"\n{_PUSH}{ignored}{code}\n{_POP}"


def quiet_test(code: str) -> str:
    return f"\n{_PUSH}{_ignored(_IN_CALLS)}{code}\n{_POP}"


def quiet_call(code: str, head: str) -> str:
    """For code within the function that starts with `head`.

    Without a cast it only passes variables on, but clang minds an inline caller of a static helper.
    """
    is_needed = _CAST.search(code) or "inline" in head.lower()
    return quiet_test(code) if is_needed else code


def used(macro: str) -> str:
    """No pragma turns gcc's -Wunused-macros off, but a test of a macro counts as a use."""
    return f"#ifdef {macro}\n#endif\n"


def _ignored(warnings: Iterable[str]) -> str:
    return "".join(f'#pragma GCC diagnostic ignored "-W{warning}"\n' for warning in warnings)
