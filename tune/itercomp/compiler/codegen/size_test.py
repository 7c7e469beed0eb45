"""The test that sends a small call straight to the original loops."""

import re
from collections.abc import Iterable, Mapping

from itercomp.compiler.ir.kernel import Kernel

# No argument of a nest's entry function holds a call, or parentheses within parentheses.
_ENTRY_CALL = re.compile(r"\bitercomp_[\w$]+\(((?:[^()]|\([^()]*\))*)\)")


def with_size_test(call: str, least_sizes: Mapping[str, int], kernel: Kernel) -> str:
    """helper(n, s->m, a)    ->    n >= 16 && s->m >= 8 && helper(n, s->m, a)

    A struct may be read only where the loops would read it, so its members are tested just before
    the calls that take them.
    """
    sizes = [(kernel.scalars[name], least) for name, least in least_sizes.items()]

    def with_members(found: re.Match[str]) -> str:
        arguments = found[1].split(", ")
        members = ((s.spelling, n) for s, n in sizes if s.owner and s.spelling in arguments)
        return _test(members) + found[0]

    others = ((scalar.spelling, least) for scalar, least in sizes if not scalar.owner)
    return _test(others) + _ENTRY_CALL.sub(with_members, call)


def _test(sizes: Iterable[tuple[str, int]]) -> str:
    """The hint has the large call save the registers, since only a small one would feel that."""
    tests = " && ".join(f"{spelling} >= {least}" for spelling, least in sizes)
    return f"__builtin_expect({tests}, 0) && " if tests else ""
