"""Which options a compiler takes without a complaint."""

from collections.abc import Sequence
from functools import cache

from itercomp.toolchain.children import ask

Words = tuple[str, ...]

# Some options are refused only once there is a loop to compile.
_PROGRAM = b"void f(int n, int *x) { for (int i = 0; i < n; i++) x[i] += 1; }\n"


@cache
def accepted(command: Words, candidates: tuple[Words, ...]) -> frozenset[Words]:
    """All `candidates` are tried at once, so none may clash with another. A group that fails is
    halved, unless the complaint names the culprits."""
    if not candidates or (complaint := _complaint(command, candidates)) is None:
        return frozenset(candidates)
    if len(candidates) == 1:
        return frozenset()
    named = tuple(words for words in candidates if words[-1] in complaint)
    half = named if 0 < len(named) < len(candidates) else candidates[: len(candidates) // 2]
    rest = tuple(words for words in candidates if words not in half)
    return accepted(command, half) | accepted(command, rest)


def _complaint(command: Words, candidates: Sequence[Words]) -> str | None:
    """What the project's own flags draw, as `-Ofast` does from clang 19, is not held against us."""
    is_built, said = _compile((*command, *(word for words in candidates for word in words)))
    new = [line for line in said if line not in _compile(command)[1]]
    is_warned = any("warning:" in line for line in new)
    return "\n".join(new) if is_warned or not is_built else None


@cache
def _compile(command: Words) -> tuple[bool, list[str]]:
    try:
        done = ask((*command, "-S", "-x", "c", "-", "-o", "-"), text=_PROGRAM)
    except OSError as error:
        return False, [str(error)]
    return not done.returncode, done.stderr.decode(errors="replace").splitlines()
