"""One rewrite that chooses among several by the sizes of the call."""

import re
from collections.abc import Sequence

from itercomp.core.variant import Replacement, Rewrite

# A nest's entry function, its loops function, its threads' parts, and those of an earlier dispatch.
_HELPER = re.compile(r"\bitercomp_\w+_\d+(?:_loops(?:_part\d+)*)?(?:_case\d+)*(?=\()")


def dispatch(cases: Sequence[tuple[str, Rewrite | None]]) -> Rewrite:
    """The first condition that holds decides, and the last must be "1". None is the original.

    Padding changes a declaration, which all cases share. A rewrite that needs other padding than
    the last one gives way to it.
    """
    *_, general = (rewrite for _, rewrite in cases if rewrite)
    chosen = [
        (condition, rewrite if not rewrite or rewrite.paddings == general.paddings else general)
        for condition, rewrite in cases
    ]
    distinct: list[Rewrite] = []
    for _, rewrite in chosen:
        distinct += [rewrite] if rewrite and rewrite not in distinct else []

    def renamed(text: str, rewrite: Rewrite) -> str:
        return _HELPER.sub(rf"\g<0>_case{distinct.index(rewrite) + 1}", text)

    def call(loops: tuple[int, int], rewrite: Rewrite | None) -> str:
        for own in rewrite.replacements if rewrite else ():
            if rewrite and (own.first, own.last) == loops:
                return renamed(own.call, rewrite)
        return "0"

    replacements = []
    for loops in sorted({(own.first, own.last) for r in distinct for own in r.replacements}):
        tests = "".join(f"({condition}) ? {call(loops, r)} : " for condition, r in chosen[:-1])
        replacements.append(Replacement(*loops, f"({tests}{call(loops, chosen[-1][1])})"))
    return Rewrite(
        "".join(renamed(rewrite.helpers, rewrite) for rewrite in distinct),
        tuple(replacements),
        block_sizes=tuple(sorted({size for r in distinct for size in r.block_sizes})),
        paddings=general.paddings,
        names=tuple(sorted({name for r in distinct for name in r.names})),
    )
