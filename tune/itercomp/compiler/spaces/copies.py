"""The ways to compile a function again that are worth a try."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.outline import Outline
from itercomp.compiler.options import CompilerOptions
from itercomp.core.machine import Dialect
from itercomp.core.semantics import has_excess_precision
from itercomp.core.variant import FunctionCopy
from itercomp.toolchain.compiler import optimisation_level

_MOST = 9
# What -march=native gives scalar code. Each is exact, and both compilers can test for it.
_WITH_AVX2 = ("bmi", "bmi2", "popcnt")
# With -O3, most of what gcc's profile-guided build turns on for hot code.
_UNROLLING = ("-funroll-loops",)
_VECTORISING_LESS = ("-fvect-cost-model=very-cheap",)


def copy_candidates(
    kernel: Kernel, options: CompilerOptions, flags: Sequence[str], tuning: Sequence[str] = ()
) -> list[FunctionCopy]:
    """Without constants, the most promising first. Empty where nothing would change.

    `tuning` has the option that schedules code for this CPU.
    """
    outline, dialect = kernel.outline, options.dialect
    if outline is None or outline.copyable is None:
        return []
    if outline.has_floats and has_excess_precision(dialect.semantics, dialect.macros):
        return []  # its results depend on what the optimiser keeps in registers
    level = optimisation_level(flags) or "0"
    # Before gcc 12, the attribute `optimize` drops the options of the command line.
    has_options = dialect.family == "gcc" and dialect.major_version >= 12
    # gcc clears the upper halves of vectors only from -O2 on, and other code is slow without that.
    can_extend = has_options or dialect.family == "clang" or level in ("2", "3", "fast")
    extensions = _extensions(outline, options) if can_extend else ()
    can_flatten = outline.has_calls and outline.copyable.can_flatten
    best = FunctionCopy(extensions, {}, _level_3(level, dialect) * has_options, can_flatten)

    def adding(copy: FunctionCopy, *more: str) -> FunctionCopy:
        return replace(copy, options=(*copy.options, *more)) if has_options else copy

    generic = best
    if has_options and _may_be_tuned(outline):
        best = adding(best, *tuning)
    found = [best, adding(best, *_UNROLLING), generic, replace(best, flatten=False)]
    if "avx512f" in extensions:
        found.append(adding(best, "-mprefer-vector-width=512"))
    if extensions:
        found.append(adding(best, "-mprefer-vector-width=128"))
    found += [adding(best, *_VECTORISING_LESS), adding(replace(best, extensions=()), *_UNROLLING)]
    found += [adding(best, "-fno-tree-vectorize", *_UNROLLING), replace(best, extensions=())]
    can_reassociate = has_options or (dialect.family == "clang" and dialect.major_version >= 11)
    if options.reassociate and outline.has_floats and can_reassociate and not dialect.reassociates:
        unrolled = adding(best, *_UNROLLING, "-fvariable-expansion-in-unroller")
        found = [replace(each, reassociate=True) for each in (best, unrolled)] + found
    distinct = [each for n, each in enumerate(found) if each not in (*found[:n], FunctionCopy())]
    return distinct[:_MOST]


def _may_be_tuned(outline: Outline) -> bool:
    """gcc inlines nothing into a function that is tuned for another CPU than its callee."""
    is_c = bool(outline.copyable and not outline.copyable.is_cplusplus)
    return not outline.has_calls or (is_c and not outline.callees)


def _extensions(outline: Outline, options: CompilerOptions) -> tuple[str, ...]:
    """AVX-512 brings fused multiply-adds, which no attribute keeps out of all that is inlined."""
    offered = options.helper_dialect.extensions
    if not options.fuses:
        is_exact = not (outline.has_floats or outline.has_calls)
        fusing = ("fma",) if is_exact else ("fma", "avx512")
        offered = tuple(name for name in offered if not name.startswith(fusing))
    return (*offered, *(_WITH_AVX2 if "avx2" in offered else ()))


def _level_3(level: str, dialect: Dialect) -> tuple[str, ...]:
    """With nothing assumed of the code that the project's level did not assume."""
    if level in ("3", "fast"):
        return ()
    aliasing = () if dialect.semantics.strict_aliasing else ("-fno-strict-aliasing",)
    # gcc fuses only from -O2 on.
    return ("-O3", *aliasing, *(("-ffp-contract=off",) if level in ("0", "1", "g") else ()))
