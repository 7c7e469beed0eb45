"""The bytes that a variant takes in the project's object file."""

from collections.abc import Sequence

from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Variant
from itercomp.measure.bench import Bench
from itercomp.measure.builder import Build
from itercomp.toolchain.language import language_of
from itercomp.toolchain.symbols import kernel_bytes


def code_sizes(bench: Bench, variants: Sequence[Variant]) -> list[int | BuildFailed]:
    """A kernel that is inlined has no bytes of its own, so it is compiled to stand alone."""
    kernel, is_fortran = bench.job.kernel, language_of(bench.job.command) == "fortran"
    symbol = (is_fortran and kernel.qualified_name) or kernel.function
    sizes: dict[int, int | BuildFailed] = {}
    for kind in ("sized", "standalone"):
        waiting = [index for index in range(len(variants)) if index not in sizes]
        built = bench.build(*(Build(variants[index], kind) for index in waiting))
        for index, result in zip(waiting, built, strict=True):
            if isinstance(result, BuildFailed):
                sizes[index] = result
            elif (size := kernel_bytes(result, symbol)) is not None:
                sizes[index] = size
    unread = BuildFailed("its object file is not ELF, or does not list the function")
    return [sizes.get(index, unread) for index in range(len(variants))]


def code_size(bench: Bench, variant: Variant) -> int | None:
    """None where it cannot be measured."""
    with bench.clock.overtime():  # a winner is not given up for want of one compilation
        (size,) = code_sizes(bench, [variant])
    return None if isinstance(size, BuildFailed) else size
