"""Test data at the ends of its range, for macros and flags, which have no proof of correctness."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial

from itercomp.compiler.arguments import settable
from itercomp.compiler.calls import count_operations
from itercomp.core.outcome import TimedOut
from itercomp.core.spec import Arguments
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import EDGE_CASE_BYTES, Bench
from itercomp.measure.inputs.board_memory import other_bytes
from itercomp.measure.inputs.made_up import Contents, Limits, free_arrays, make_case, refilled
from itercomp.measure.report import Failure, Report
from itercomp.measure.request import Case, Pattern
from itercomp.measure.sanitizer import Sanitizer

OPERATIONS = 3e5
LONG_OPERATIONS = 4e7
LONG_SECONDS = 0.2
LONG_SIZE = 17_000_000  # so many bytes of 255 overflow an unsigned 32-bit sum
SLOW = 0.6  # seconds: an original of fixed sizes that takes longer gets the first two fills
ALL_BITS = 64
MOST_SCALARS = 6

# An array's contents, from its limits and its position among the arrays.
Fill = Callable[[float, float, int], Contents]
GREATEST, LEAST = "all at their greatest", "all at their least"
IN_RUNS, ANYWHERE = "in runs of extremes", "over their whole range"
ASCENDING = "ascending over their whole range"
FILLS: Mapping[str, Fill] = {
    GREATEST: lambda low, high, _: _constant(high),
    IN_RUNS: lambda low, high, _: (Pattern.RUNS, low, high),
    LEAST: lambda low, high, _: _constant(low),
    ANYWHERE: lambda low, high, _: (Pattern.UNIFORM, low, high),
    "at opposite ends": lambda low, high, turn: _constant(high if turn % 2 else low),
    ASCENDING: lambda low, high, _: (Pattern.ASCENDING, low, high),
}


class ExtremeInputs:
    """Each case has the widest values on which the original is defined."""

    def __init__(self, bench: Bench, baseline: Baseline) -> None:
        self._bench, self._baseline = bench, baseline
        self._kernel, self._shapes = bench.job.kernel, bench.shapes
        self._too_slow_bits = ALL_BITS + 1  # data may be a loop's count

    @cached_property
    def sanitizer(self) -> Sanitizer:
        return Sanitizer(self._bench, self._baseline, self.ordinary)

    @cached_property
    def integers(self) -> list[Case]:
        fills = [fill for fill in FILLS if fill != ASCENDING] + self._sorted_fills
        return self._filled(self.ordinary.args, fills, floats=False)

    @cached_property
    def floats(self) -> list[Case]:
        """None where sums may be reordered: terms that cancel leave nothing to compare."""
        if self._bench.job.fp == "reassociate":
            return []
        return self._filled(
            self.ordinary.args, [IN_RUNS, ANYWHERE, *self._sorted_fills], floats=True
        )

    @cached_property
    def scalars(self) -> list[Case]:
        """Each argument that shapes no array at 0, at 1, and at its ends along with the data."""
        if self._is_slow:
            return []
        roles, args, found = self._shapes.roles, self.ordinary.args, []
        shaping = {*roles.sizes, *roles.strides, *roles.offsets}
        free = [s for s in settable(self._kernel).values() if s.name not in shaping]
        for scalar in [each for each in free if not each.is_enum][:MOST_SCALARS]:
            plain = (self._plain({**args, scalar.name: value}) for value in (0, 1))
            found += [case for case in plain if case and self._is_defined(case)]
            for end in () if scalar.type.is_float else (GREATEST, LEAST):
                found += self._widest(partial(self._at_its_end, scalar.name, end))
        return list({case.slots: case for case in found}.values())

    @cached_property
    def long_calls(self) -> list[Case]:
        """A narrow sum or index may hold at the tuned size, and a winner serves every size."""
        found: list[Case] = []
        for args in () if self._is_slow else self._long_arguments():
            cases = self._filled(args, [GREATEST], floats=False)
            plain = None if cases else self._plain(args)
            found += [plain] if plain and self._is_defined(plain) else cases
        return list({case.slots: case for case in found}.values())

    @cached_property
    def ordinary(self) -> Case:
        """A quick call like the tuned one, on the usual data."""
        checked = self._baseline.checked
        smaller = self._shapes.shrunk(checked.args, OPERATIONS)
        return (smaller and self._plain(smaller)) or checked

    @property
    def mild(self) -> Case:
        """At the tuned sizes, with integers of 0 and 1."""
        return self._mild(self._baseline.checked)

    @property
    def smaller_and_mild(self) -> Case | None:
        checked = self._baseline.checked
        args = self._shapes.shrunk(checked.args, checked.operations / 2)
        plain = self._plain(args) if args else None
        return plain and self._mild(plain)

    def _mild(self, case: Case) -> Case:
        arrays = self._arrays(case.args, floats=False)
        positive = {name: (min(max(low, 0), high), high) for name, (low, high) in arrays.items()}
        return self._with(case, positive, ANYWHERE, 1)

    @property
    def _sorted_fills(self) -> list[str]:
        return [ASCENDING] if self._baseline.style == "ascending" else []

    @property
    def _is_slow(self) -> bool:
        return self._baseline.predict(self.ordinary) > SLOW

    def _long_arguments(self) -> Iterator[Arguments]:
        job, names, checked = self._bench.job, self._shapes.roles.sizes, self._baseline.checked
        if self._baseline.expected.time < LONG_SECONDS:
            yield checked.args
        operations = min(LONG_OPERATIONS, self._baseline.operations_in(LONG_SECONDS))
        most_bytes = other_bytes(job) if job.machine.bare_metal else EDGE_CASE_BYTES
        for name in names:
            size = min(LONG_SIZE, self._kernel.scalars[name].type.limits[1])
            while size > checked.args[name]:
                args = self._shapes.at({**dict.fromkeys(names, 2), name: size})
                is_short = args and count_operations(self._kernel, args) <= operations
                if args and is_short and self._shapes.is_valid(args, most_bytes):
                    yield args
                    break
                size //= 4

    def _plain(self, args: Arguments) -> Case | None:
        if not self._shapes.is_valid(args):
            return None
        return make_case(self._kernel, self._bench.job.spec, args, self._baseline.style)

    def _filled(self, args: Arguments, fills: list[str], floats: bool) -> list[Case]:
        plain, arrays = self._plain(args), self._arrays(args, floats)
        if not (plain and arrays):
            return []
        found = (
            case
            for fill in (fills[:2] if self._is_slow else fills)
            for case in self._widest(partial(self._with, plain, arrays, fill))
        )
        return list({case.slots: case for case in found}.values())

    def _arrays(self, args: Arguments, floats: bool) -> dict[str, Limits]:
        free = free_arrays(self._kernel, self._bench.job.spec, args)
        return {n: free[n] for n in free if self._kernel.arrays[n].element.is_float == floats}

    def _with(self, case: Case, arrays: Mapping[str, Limits], fill: str, bits: int) -> Case:
        contents = {
            name: FILLS[fill](*_narrowed(limits, bits), turn)
            for turn, (name, limits) in enumerate(arrays.items())
        }
        names = ", ".join(f"'{self._kernel.arrays[name].spelling}'" for name in arrays)
        note = f"with the values of {names} {fill}" + f" below 2^{bits}" * (bits < ALL_BITS)
        return refilled(self._kernel, case, contents, note) if arrays else case

    def _at_its_end(self, name: str, end: str, bits: int) -> Case | None:
        low, high = _narrowed(self._kernel.scalars[name].type.limits, bits)
        args = {**self.ordinary.args, name: high if end == GREATEST else low}
        plain = self._plain(args)
        return plain and self._with(plain, self._arrays(args, floats=False), end, bits)

    def _widest(self, case_at: Callable[[int], Case | None]) -> list[Case]:
        """Bisects the number of bits. Empty if the original is undefined however few they are."""
        good, bad, found = 0, self._too_slow_bits, []
        bits = bad - 1
        while bits > good:
            case = case_at(bits)
            if case and self._is_defined(case):
                good, found = bits, [case]
            else:
                bad = bits
                if case and isinstance(self._answer(case), TimedOut):
                    self._too_slow_bits = bits
            bits = (good + bad) // 2
        return found

    def _is_defined(self, case: Case) -> bool:
        return isinstance(self._answer(case), Report) and not self.sanitizer.objection(case)

    def _answer(self, case: Case) -> Report | Failure:
        return self._bench.answer(self._baseline.program, case, self._baseline.timeout(case))


def _constant(value: float) -> Contents:
    return Pattern.CONSTANT, value, value


def _narrowed(limits: Limits, bits: int) -> Limits:
    """A range that lies beyond the bits shrinks to its end that is nearest to 0."""
    low, high = limits
    most = (1 << bits) - 1
    return min(max(low, -most), high), max(min(high, most), low)
