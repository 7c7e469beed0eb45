"""One rewrite made of several: it chooses by the sizes of the call, or by what is free."""

import re
from collections.abc import Sequence
from dataclasses import replace

from itercomp.core.variant import Replacement, Rewrite

# A nest's entry function, its loops function, its threads' parts, and those of an earlier dispatch.
_HELPER = re.compile(
    r"\bitercomp_[\w$]+_\d+(?:_loops(?:_part\d+)*(?:_piece\d+_\d+)?)?(?:_case\d+|_standby)*(?=\()"
)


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
        # Through `?:`, clang would not see that a call which is true has set the loops' counters.
        text = call(loops, chosen[-1][1])
        for condition, rewrite in reversed(chosen[:-1]):
            arms = (f"({condition})", call(loops, rewrite)), (f"!({condition})", text)
            text = " || ".join(f"({test} && ({arm}))" for test, arm in arms if arm != "0") or "0"
        replacements.append(Replacement(*loops, f"({text})"))
    return Rewrite(
        "".join(renamed(rewrite.helpers, rewrite) for rewrite in distinct),
        tuple(replacements),
        block_sizes=tuple(sorted({size for r in distinct for size in r.block_sizes})),
        paddings=general.paddings,
        names=tuple(sorted({name for r in distinct for name in r.names})),
        uses_pool=any(r.uses_pool for r in distinct),
        copies=general.copies,
    )


def with_suffix(rewrite: Rewrite, suffix: str) -> Rewrite:
    """For a file that has other helpers of the same names."""

    def renamed(text: str) -> str:
        return _HELPER.sub(rf"\g<0>_{suffix}", text)

    replacements = tuple(replace(own, call=renamed(own.call)) for own in rewrite.replacements)
    return replace(rewrite, helpers=renamed(rewrite.helpers), replacements=replacements)


def can_stand_by(standby: Rewrite, rewrite: Rewrite) -> bool:
    """It must see the same declarations, and stand for loops that `rewrite` replaces too."""
    own, others = ({(r.first, r.last) for r in each.replacements} for each in (standby, rewrite))
    return own <= others and standby.paddings == rewrite.paddings


def with_standby(rewrite: Rewrite, standby: Rewrite) -> Rewrite:
    """Where a nest of `rewrite` declines a call, that of `standby` is asked before the original."""

    def renamed(text: str) -> str:
        return _HELPER.sub(r"\g<0>_standby", text)

    calls = {(own.first, own.last): renamed(own.call) for own in standby.replacements}
    return replace(
        rewrite,
        helpers=rewrite.helpers + renamed(standby.helpers),
        replacements=tuple(
            replace(own, call=f"(({own.call}) || ({calls[loops]}))") if loops in calls else own
            for own in rewrite.replacements
            for loops in [(own.first, own.last)]
        ),
        names=tuple(sorted({*rewrite.names, *standby.names})),
        uses_pool=rewrite.uses_pool or standby.uses_pool,
    )
