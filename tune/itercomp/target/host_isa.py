"""The vector instructions that a CPU has, and the project's flags do not use."""

from dataclasses import replace

from itercomp.core.machine import Dialect, Machine

# By the machine's widest vectors. Both compilers know these names, for code and for the CPU check.
_EXTENSIONS = {
    "AVX": ("avx",),
    "AVX2": ("avx2", "fma"),
    "AVX-512": ("avx2", "fma", "avx512f", "avx512vl", "avx512bw", "avx512dq"),
}
_AVX512_REGISTERS = 32


def unused_extensions(dialect: Dialect, machine: Machine) -> tuple[str, ...]:
    if "__x86_64__" not in dialect.macros or not dialect.vector_bytes:
        return ()
    offered = _EXTENSIONS.get(machine.vector_name, ())
    return tuple(name for name in offered if _macro(name) not in dialect.macros)


def with_host_isa(dialect: Dialect, machine: Machine) -> Dialect:
    """For generated functions, which get the extensions as an attribute. Each implies AVX."""
    extensions = unused_extensions(dialect, machine)
    if not extensions:
        return dialect
    return replace(
        dialect,
        macros={**dialect.macros, **dict.fromkeys(map(_macro, ("avx", *extensions)), "1")},
        vector_bytes=max(dialect.vector_bytes, machine.vector_bytes),
        vector_registers=_AVX512_REGISTERS if "avx512f" in extensions else dialect.vector_registers,
        extensions=extensions,
    )


def _macro(extension: str) -> str:
    return f"__{extension.upper()}__"
