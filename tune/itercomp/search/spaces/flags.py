"""The `flags` space: compiler options, on top of a variant that is already chosen."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from math import prod
from random import Random

from itercomp.compiler.source import flags_that_keep_subnormals, holds_only
from itercomp.core.errors import Reason
from itercomp.core.space import Axis, ModelKind, Point, Space, Value
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure.compiling import target_flags
from itercomp.search.spaces.flag_catalogue import CLANG, CONTRACT, GCC, LEVEL, REASSOCIATE, Flag
from itercomp.toolchain.accepted import accepted
from itercomp.toolchain.compiler import optimisation_level
from itercomp.toolchain.options import flatten, options

PREFIX = "FLAG_"
DEFAULT = "default"  # as the project has it
_PROMISING = 10  # of the options: each is tried alone
_USUAL_CHANGES = 6  # in a random point; many at once nearly always include a harmful one


def usable_flags(job: Job) -> list[Flag]:
    """Those that the compiler takes, for this target."""
    wanted = list(_allowed(job))
    own = *target_flags(job.command.flags), *(f for f in job.command.flags if f.startswith("-O"))
    # Two values of one option may clash, so each group has one of each.
    groups = zip_longest(*(flag.settings.values() for flag in wanted))
    good = frozenset().union(
        *(accepted((*job.command.compiler, *own), tuple(filter(None, each))) for each in groups)
    )
    flags = (Flag(f.name, {v: w for v, w in f.settings.items() if w in good}) for f in wanted)
    return [flag for flag in flags if flag.settings]


def _allowed(job: Job) -> Iterator[Flag]:
    own = job.command.flags
    level = optimisation_level(own)
    # Another level would take back what -Ofast allows. Where there is none, the file has other
    # functions, which must stay unoptimised.
    if level not in ("fast", None):
        # Below -O2 gcc does not rely on strict aliasing, and so the project may not keep to it.
        is_lenient = level == "1" and job.dialect.family == "gcc" and "-fstrict-aliasing" not in own
        kept = ("-fno-strict-aliasing",) if is_lenient else ()
        others = {v: (*kept, *words) for v, words in LEVEL.settings.items() if v != f"O{level}"}
        # Firmware that is built for size has to fit its flash.
        if job.machine.bare_metal and level in ("s", "z") and "flags" not in job.spec.space:
            others = {v: words for v, words in others.items() if v in ("Os", "Oz")}
        yield Flag(LEVEL.name, others)
    # FP is a promise about the kernel, not about its neighbours.
    if job.spec.fp == "reassociate" and holds_only([job.kernel.function], job.command):
        yield from (CONTRACT,) if job.dialect.reassociates else (REASSOCIATE, CONTRACT)

    # What the project has set, it has set for a reason.
    settled = {_subject(w) for w in (*own, *flags_that_keep_subnormals(job.command, job.dialect))}
    if any(word.startswith("-flto") for word in own):
        settled.add("-mllvm")  # It would not reach the link step, where the code is made.
    else:
        settled.discard("-mllvm")
    if "tree-vectorize" in settled:
        settled |= {"tree-loop-vectorize", "tree-slp-vectorize", "vectorize"}
    for flag in CLANG if job.dialect.family == "clang" else GCC:
        if not any(_subject(w) in settled for words in flag.settings.values() for w in words):
            yield flag


def _subject(word: str) -> str:
    """`-fno-unroll-loops` and `-funroll-loops` have the same, as have all values of an option."""
    return re.sub(r"^(-f(no-)?|--param=)", "", word).partition("=")[0]


class FlagsSpace(Space):
    rewrites_loops, sets_flags, is_prunable = False, True, True

    def __init__(
        self,
        job: Job,
        base: Variant,
        base_parameters: Mapping[str, Value],
        refusal: Reason | None = None,
    ) -> None:
        self.refusal = refusal
        self._flags = flags = usable_flags(job)
        self._base, self._base_parameters = base, base_parameters
        self._with_any = flags_that_keep_subnormals(job.command, job.dialect)
        self.axes = tuple(Axis(PREFIX + f.name, (DEFAULT, *f.settings), "choice") for f in flags)
        self.size = prod(len(axis.values) for axis in self.axes) - 1

    def canonical(self, point: Point) -> Point | None:
        """Without any flag it is the base, which is no candidate."""
        return point if any(value != DEFAULT for value in point) else None

    def sample(self, random: Random) -> Point:
        count = random.randint(1, min(2 * _USUAL_CHANGES, len(self._flags)))
        chosen = random.sample(self._flags, count)
        return self._point({flag.name: random.choice(list(flag.settings)) for flag in chosen})

    def _point(self, values: Mapping[str, Value]) -> Point:
        return tuple(values.get(flag.name, DEFAULT) for flag in self._flags)

    def starts(self) -> list[Point]:
        firsts = [{flag.name: next(iter(flag.settings))} for flag in self._flags[:_PROMISING]]
        together = [firsts[0] | other for other in firsts[1:2]]
        return [self._point(values) for values in (*firsts[:2], *together, *firsts[2:])]

    def plain_points(self) -> list[Point]:
        levels = next((flag.settings for flag in self._flags if flag.name == LEVEL.name), {})
        return [self._point({LEVEL.name: v}) for v in ("Oz", "Os", "O1", "O2") if v in levels]

    def objection_to(self, strategy: str, model: ModelKind) -> str:
        models = "predictors" if model == "predictor" else "cache models"
        return f"the {models} say nothing of flags, which are searched with auto"

    def parameters(self, point: Point) -> dict[str, Value]:
        pairs = zip(self.axes, point, strict=True)
        return {**self._base_parameters, **{a.name: v for a, v in pairs if v != DEFAULT}}

    def variant(self, point: Point) -> Variant:
        pairs = zip(self._flags, point, strict=True)
        words = [word for flag, value in pairs for word in flag.settings.get(value, ())]
        words += self._with_any if words else ()
        # Several options need -funroll-loops.
        return replace(self._base, flags=flatten(dict.fromkeys(options(words))))
