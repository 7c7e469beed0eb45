"""The flags of profile-guided optimisation, whose two passes must compile one text."""

import re
from collections.abc import Iterable
from typing import Literal

Pass = Literal["generate", "use"]

_PROFILE = re.compile(
    r"-f(no-)?((cs-)?profile-.+|auto-profile.*|branch-probabilities|(test-)?coverage(-.+)?)"
    r"|--?coverage"
)
_PASSES: dict[Pass, re.Pattern[str]] = {
    # A profile from sampling is matched loosely, so its flags make no pass.
    "use": re.compile(r"-f(no-)?(?:profile-(?:instr-)?use(?:=.*)?|branch-probabilities)"),
    "generate": re.compile(r"-f(no-)?profile-(?:(?:instr-)?generate(?:=.*)?|arcs)|--?coverage"),
}


def without_profiles(flags: Iterable[str]) -> tuple[str, ...]:
    return tuple(flag for flag in flags if not _PROFILE.fullmatch(flag))


def profile_pass(flags: Iterable[str]) -> Pass | None:
    latest_first = [*flags][::-1]
    for name, pattern in _PASSES.items():
        last = next(filter(None, map(pattern.fullmatch, latest_first)), None)
        if last and not last[1]:
            return name
    return None
