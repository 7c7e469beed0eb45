"""Completes the user's arguments, and derives other problem sizes to test and time at."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from itercomp.compiler.analysis.accesses import Accesses
from itercomp.compiler.analysis.extents import (
    OutOfBounds,
    UnknownExtent,
    data_bytes,
    data_ranges,
    infer_extents,
)
from itercomp.compiler.analysis.operation_count import count_operations
from itercomp.compiler.analysis.scalar_roles import scalar_roles
from itercomp.compiler.analysis.sizes import broken_assumptions, integer_values, settable
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.formula import formula_names
from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments, Spec

PICKED_OPERATIONS = 2e7  # some milliseconds
PICKED_BYTES = 32 << 20
ROUND_SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)
ROUND_SIZES_ABOVE = tuple(size << shift for shift in range(18) for size in (128, 160, 200))
# Not 0 or 1, which hide a dropped term or factor; 3 is also safe as a shift and as a divisor.
PLAIN_INTEGER = 3
PLAIN_FLOATS = (0.75, 1.25, 0.625, 1.375)


class Shapes:
    def __init__(self, kernel: Kernel, spec: Spec) -> None:
        self.kernel = kernel
        self.spec = spec
        self.roles = scalar_roles(kernel, spec)
        self._scalars = settable(kernel)
        self._given = {
            name: value if scalar.type.is_float else int(value)
            for name, scalar in self._scalars.items()
            # A global that starts as zero is one that the program sets before the call.
            if (value := spec.args.get(name, scalar.initial or None)) is not None
        }
        self.picked = tuple(name for name in self.roles.sizes if name not in self._given)
        self._landmarks = self._find_landmarks()

    def for_tuning(self) -> Arguments:
        """The user's arguments, and a value for each that they left out."""
        args = self._pick() if self.picked else self._complete(self._given, self._given.keys())
        if args is None:
            raise UserError(
                f"found no arguments for '{self.kernel.function}' that fit its arrays and 'assume'",
                f"give them all with ARGS: {', '.join(self._scalars)}",
                self.kernel.location,
            )
        return args

    def at(self, sizes: Mapping[str, int], padding: int = 0) -> Arguments | None:
        """Valid arguments at or near `sizes`, with `padding` in each stride and offset."""
        layout = {*self.roles.strides, *self.roles.offsets}
        kept = {name: value for name, value in self._given.items() if name not in layout}
        args = self._complete({**kept, **sizes}, (), padding)
        return args if args is not None and self.is_valid(args) else None

    def shrunk(self, args: Arguments, operations: float, keep: str = "") -> Arguments | None:
        """Like `args`, with the largest sizes but `keep` cut until a call is that short."""
        sizes = {name: int(args[name]) for name in self.roles.sizes}
        smaller: Arguments | None = args
        while smaller is None or count_operations(self.kernel, smaller) > operations:
            largest = max((n for n in sizes if n != keep), key=sizes.__getitem__, default=None)
            if largest is None or sizes[largest] <= 1:
                return None
            sizes[largest] = sizes[largest] * 3 // 4
            if count_operations(self.kernel, {**args, **sizes}) <= operations:
                smaller = self.at(sizes)
        return smaller

    def is_valid(self, args: Arguments, most_bytes: float = math.inf) -> bool:
        for name, value in args.items():
            of = self._scalars[name].type
            if not of.is_float and not of.limits[0] <= value <= of.limits[1]:
                return False
        # The spec's formulas may divide by a size that is 0 here.
        with suppress(OutOfBounds, UnknownExtent, UserError):
            return (
                not broken_assumptions(self.spec, args)
                and count_operations(self.kernel, args) < math.inf
                and data_bytes(self.kernel, infer_extents(self.kernel, self.spec, args))
                <= most_bytes
            )
        return False

    def _pick(self) -> Arguments | None:
        """Grow the sizes in turn, while that adds work and the arrays still fit."""
        ladder = sorted({*ROUND_SIZES, *ROUND_SIZES_ABOVE, *self._landmarks})

        def attempt(sizes: Mapping[str, int | float]) -> Arguments | None:
            args = self._complete({**sizes, **self._given}, self._given.keys())
            return args if args is not None and self.is_valid(args, most_bytes) else None

        most_bytes = math.inf
        seeds = [dict.fromkeys(self.picked, size) for size in ladder[2:24] + ladder[:2]]
        if (best := next(filter(None, map(attempt, seeds)), None)) is None:
            # What is wrong with these is for the caller to find, and to say.
            return self._complete({**seeds[0], **self._given}, self._given.keys())
        least_bytes = data_bytes(self.kernel, infer_extents(self.kernel, self.spec, best))
        most_bytes = PICKED_BYTES + 4 * least_bytes
        if not self.spec.assume:
            # Work is cheap to count and extents are not, so bisect for the last step that fits.
            first = best
            steps = list(self._growth(first, ladder, lambda sizes: {**first, **sizes}))
            while steps:
                middle = len(steps) // 2
                args = attempt({name: steps[middle][name] for name in self.picked})
                best, steps = (args, steps[middle + 1 :]) if args else (best, steps[:middle])
        return [best, *self._growth(best, ladder, attempt)][-1]

    def _growth(
        self,
        best: Arguments,
        ladder: Sequence[int],
        attempt: Callable[[Mapping[str, int | float]], Arguments | None],
    ) -> Iterator[Arguments]:
        work, grew = count_operations(self.kernel, best), True
        while grew:
            grew = False
            for name in self.picked:
                if work >= PICKED_OPERATIONS:
                    return
                sizes = {each: best[each] for each in self.picked}
                for size in itertools.islice((s for s in ladder if s > sizes[name]), 6):
                    # While a loop has no iterations, no single size may be able to add work.
                    args = attempt({**sizes, name: size})
                    more = -1 if args is None else count_operations(self.kernel, args)
                    helps = work < more < 50 * PICKED_OPERATIONS or (more == work and size <= 16)
                    if args and helps and args[name] > sizes[name]:
                        best, work, grew = args, more, True
                        yield best
                        break

    def _complete(
        self, known: Arguments, fixed: Iterable[str], padding: int = 0
    ) -> Arguments | None:
        args: dict[str, int | float] = {}
        floats = itertools.cycle(PLAIN_FLOATS)
        for name, scalar in self._scalars.items():
            if name in known:
                args[name] = known[name]
            elif scalar.type.is_float:
                args[name] = next(floats)
            elif name in self.roles.strides or name in self.roles.offsets:
                args[name] = 0
            else:
                args[name] = min(PLAIN_INTEGER, scalar.type.limits[1])

        free = args.keys() - set(fixed)
        strides = [name for name in self.roles.strides if name not in known]
        try:
            sizes = self._mended({n: v for n, v in args.items() if n not in strides}, free)
            args.update(sizes or {})
            for name in strides:
                args[name] = self._least_stride(name, args) + padding
            args.update({name: padding for name in self.roles.offsets if name not in known})
            return self._mended(args, free)
        except UserError:
            if free == args.keys():  # sizes of our own, at which a formula divides by zero
                return None
            raise

    def _least_stride(self, name: str, args: Arguments) -> int:
        """With the stride at 0 all rows fall on one, whose length is the answer."""
        ranges = data_ranges(self.spec, args)
        collapsed, unit = (Accesses(self.kernel, {**args, name: v}, ranges) for v in (0, 1))
        least = 1
        for row, access in zip(collapsed.all, unit.all, strict=True):
            step = access.flat - row.flat
            scale = math.gcd(*(c for _, c in step.terms)) or abs(step.constant)
            bounds = collapsed.facts.bounds(row.flat, row.where) if scale else None
            if bounds and (length := bounds[1] - min(bounds[0], 0) + 1) < math.inf:
                least = max(least, math.ceil(length / scale))
        return least

    def _mended(self, args: Arguments, free: set[str]) -> Arguments | None:
        """Nearby arguments that meet `assume`, found by changing one at a time."""
        while broken := broken_assumptions(self.spec, args):
            nearby = (
                {**args, name: value}
                for name in sorted(formula_names(broken[0]))
                if name in free
                for value in self._near(name, args)
            )
            mended = (a for a in nearby if len(broken_assumptions(self.spec, a)) < len(broken))
            if (better := next(mended, None)) is None:
                return None
            args = better
        return args

    def _near(self, name: str, args: Arguments) -> list[int | float]:
        value = args[name]
        close = [value + step for step in range(1, 17)]
        rounded = [-(-value // unit) * unit for unit in self._landmarks]
        others = [other * k + d for other in args.values() for k in (1, 2) for d in (0, 1, -1)]
        power = 1 << int(value).bit_length()
        values = {*close, *rounded, *others, *self._landmarks, power, self._given.get(name, 0), 1}
        if not self._scalars[name].type.is_float:
            values = {int(each) for each in values}
        # Upwards first: a stride that shrinks makes rows overlap.
        return sorted(values, key=lambda each: (each < value, abs(each - value)))

    def _find_landmarks(self) -> list[int]:
        """Fixed dimensions, and the numbers in `assume`: sizes are apt to end at these."""
        constants = integer_values(self.kernel, {})
        declared = (d for array in self.kernel.arrays.values() for d in array.dimensions if d)
        numbers = [evaluate(dimension, constants) or 0 for dimension in declared]
        written = re.findall(r"\b\d+\b", " ".join(self.spec.assume))
        numbers += (int(text) + step for text in written for step in (-1, 0, 1))
        return sorted({each for each in numbers if each > 0})
