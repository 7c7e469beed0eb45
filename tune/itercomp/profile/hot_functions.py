"""Turns sampled call stacks into each function's share of a program's time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from itercomp.profile.stacks import Frame, Function

Stack = tuple[Frame, ...]

_NOTICEABLE = 0.01  # of the time: a file with less is not parsed to learn what its functions are


class Shares:
    """An inlined function without loops, such as an accessor, counts as a part of its caller."""

    def __init__(
        self, stacks: Mapping[Stack, float], has_loops: Callable[[Function], bool]
    ) -> None:
        in_unit: dict[Path | None, float] = defaultdict(float)
        for stack, share in stacks.items():
            in_unit[stack[0].function.unit if stack else None] += share

        def counts(frame: Frame) -> bool:
            is_noticeable = in_unit[frame.function.unit] >= _NOTICEABLE
            return not frame.is_inlined or (is_noticeable and has_loops(frame.function))

        self._stacks: dict[Stack, float] = {}
        self._reaches: dict[Function, dict[frozenset[Function], float]] = {}
        for stack, share in stacks.items():
            if kept := tuple(filter(counts, stack)):
                self._stacks[kept] = self._stacks.get(kept, 0) + share

    def hottest(self) -> list[tuple[Function, float]]:
        """By the time in each one's own code. One that several units compile is listed once."""
        return _ranked((definition(s[0].function), share) for s, share in self._stacks.items())

    def compilations(self, function: Function) -> dict[Function, float]:
        """The time in its own code, for each unit that compiles it."""
        innermost = ((stack[0].function, share) for stack, share in self._stacks.items())
        own = _summed(pair for pair in innermost if definition(pair[0]) == function)
        # All of its time may be in functions that are inlined in it.
        frames = ((frame.function, share) for s, share in self._stacks.items() for frame in s)
        return own or _summed(pair for pair in frames if definition(pair[0]) == function)

    def total(self, function: Function) -> float:
        """With the time in what it calls."""
        return sum(share for stack, share in self._stacks.items() if function in _functions(stack))

    def within(self, function: Function, callers: Iterable[Function]) -> float:
        """The part of its `total` that is spent under any of `callers`."""
        outer, shares = set(callers) - {function}, []
        for stack, share in self._stacks.items():
            if function in (functions := _functions(stack)):
                shares += [share] * bool(outer.intersection(functions[functions.index(function) :]))
        return sum(shares)

    def reach(self, function: Function) -> dict[frozenset[Function], float]:
        """The time that other code for it could change, by the functions that it is calling.

        That is all but the time in the project's other files. A library's function may be replaced.
        """
        if function not in self._reaches:
            found = self._reaches[function] = defaultdict(float)
            for stack, share in self._stacks.items():
                if function in (functions := _functions(stack)):
                    inner = frozenset(functions[: functions.index(function)])
                    if all(each.library or each.unit in (function.unit, None) for each in inner):
                        found[inner] += share
        return self._reaches[function]

    def reached(self, function: Function) -> float:
        return sum(self.reach(function).values())

    def total_given(self, function: Function, scores: Mapping[Function, float]) -> float:
        """Its `total` once functions of other files take the parts `scores` of their time."""
        far = {each: score for each, score in scores.items() if each.unit != function.unit}
        total = 0.0
        for stack, share in self._stacks.items():
            if function in (functions := _functions(stack)):
                inner = functions[: functions.index(function)]
                total += share * min((far.get(each, 1) for each in inner), default=1)
        return total

    def with_inlined(self, apart: Collection[Function]) -> list[tuple[Function, float]]:
        """As `hottest`, where an inlined function counts for its caller unless it is `apart`."""
        owners = (
            (next((f for f in s if not f.is_inlined or definition(f.function) in apart), s[0]), own)
            for s, own in self._stacks.items()
        )
        return _ranked((definition(frame.function), share) for frame, share in owners)

    def in_libm(self) -> dict[Function, float]:
        """The time in the math library, by the definitions that call it."""
        callers = (
            (next((each for each in _functions(stack) if not each.library), None), share)
            for stack, share in self._stacks.items()
            if stack[0].function.library.startswith(("libm.", "libm-"))
        )
        return _summed((definition(caller), share) for caller, share in callers if caller)

    def is_recursive(self, function: Function) -> bool:
        """In most of its time."""
        deep = (share for s, share in self._stacks.items() if _functions(s).count(function) > 1)
        return sum(deep) > self.total(function) / 2

    def callers(self, function: Function) -> dict[Function, float]:
        """The functions that call it directly, each with the time that is spent in those calls."""
        pairs = []
        for stack, share in self._stacks.items():
            if function in (functions := _functions(stack)):
                outer = functions[functions.index(function) :]
                pairs += [(each, share) for each in outer if each != function][:1]
        return _summed(pairs)


def without_helpers(stacks: Mapping[Stack, float], tuned: Collection[str]) -> dict[Stack, float]:
    """The time in code that an earlier call has generated is that of the function that it tuned."""
    frames = {frame for stack in stacks for frame in stack}
    functions = {frame.function.name.rpartition("::")[2]: frame.function for frame in frames}
    names = sorted((name.rpartition("::")[2] for name in tuned), key=len, reverse=True)

    def owned(frame: Frame) -> Frame | None:
        own = frame.function.name.rpartition("::")[2]
        if not names or not own.startswith("itercomp_"):
            return frame
        # After a tail call, no stack need have the owner.
        owner = next((name for name in names if own.startswith(f"itercomp_{name}_")), None)
        unit = frame.function.unit
        return Frame(functions.get(owner, Function(owner, unit, 0, unit))) if owner else None

    replaced, merged = {frame: owned(frame) for frame in frames}, defaultdict[Stack, float](float)
    for stack, share in stacks.items():
        merged[tuple(filter(None, map(replaced.get, stack)))] += share
    return merged


def definition(function: Function) -> Function:
    """The same for every unit that compiles it."""
    return replace(function, unit=None)


def _functions(stack: Stack) -> list[Function]:
    return [frame.function for frame in stack]


def _ranked(pairs: Iterable[tuple[Function, float]]) -> list[tuple[Function, float]]:
    return sorted(_summed(pairs).items(), key=lambda pair: (-pair[1], pair[0].name))


def _summed(pairs: Iterable[tuple[Function, float]]) -> dict[Function, float]:
    sums: dict[Function, float] = {}
    for function, share in pairs:
        sums[function] = sums.get(function, 0) + share
    return sums
