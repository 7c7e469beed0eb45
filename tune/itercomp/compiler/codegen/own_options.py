"""Compiler options for the generated functions alone. The rest of the file keeps the project's."""

from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.machine import Dialect


def reads_other_float_types(kernel: Kernel, dialect: Dialect) -> bool:
    """Whether an array that we call `float` may hold `_Float32`, which gcc tells apart."""
    return not dialect.interchange_floats.isdisjoint(kernel.reserved)


def with_own_options(helpers: str, kernel: Kernel, dialect: Dialect) -> str:
    """clang has no way to optimise one function of an unoptimised file."""
    options = []
    if dialect.family == "gcc" and "__OPTIMIZE__" not in dialect.macros:
        # The loops that these replace fuse nothing, and do not rely on the types of pointers.
        options = ["O3", "fp-contract=off", "no-strict-aliasing"]
    elif reads_other_float_types(kernel, dialect):
        options = ["no-strict-aliasing"]
    if not options:
        return helpers
    listed = ", ".join(f'"{option}"' for option in options)
    # pop_options leaves __OPTIMIZE__ defined, and the rest of the file may test it.
    return (
        '#pragma push_macro("__OPTIMIZE__")\n'
        f"#pragma GCC push_options\n#pragma GCC optimize({listed})\n{helpers}"
        '#pragma GCC pop_options\n#pragma pop_macro("__OPTIMIZE__")\n'
    )
