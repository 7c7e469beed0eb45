"""The run-time checks before a rewritten nest. Each returns 0 before anything has changed."""

from collections.abc import Iterable

from itercomp.compiler.codegen.scalar import scalar
from itercomp.compiler.codegen.writer import Writer, folded
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Variable
from itercomp.compiler.ir.nest import Box, Nest
from itercomp.compiler.ir.polynomial import Polynomial


class GuardWriter:
    """A scalar that is also a size is `<name>@given`, and the size a `long`."""

    def __init__(self, nest: Nest, writer: Writer, pointer_size: int) -> None:
        self.nest = nest
        self.writer = writer
        self.names = writer.names
        self.fits = self.names.of("@fits")
        # Leaves room for every sum of multiples of sizes that the loops compute.
        factors = (abs(c) for op in nest.operations for bound in op.domain for _, c in bound.terms)
        self.limit = min(1 << 40, (1 << 8 * pointer_size - 7) // max(factors, default=1))

    def given(self, name: str) -> str:
        return self.names.of(f"{name}@given" if name in self.nest.sizes else name)

    def write(self) -> None:
        guard = self.nest.guard
        self.writer.line(f"int {self.fits} = 1;")
        for name, definition in self.nest.sizes.items():
            self._size(name, definition)
        self._require(map(self.names.test, guard.required))
        self._forbid(map(self.names.tests, guard.forbidden))
        boxes = [*guard.boxes.values(), *(box for box, _, _ in guard.unwrapped)]
        self._require(self.names.test(s) for box in boxes for s in box.strides if s.terms)
        for box, low, high in guard.unwrapped:
            self._require([f"{self._flat(box, 'min')} >= {low}"] if low > -self.limit else [])
            self._require([f"{self._flat(box, 'max')} <= {high}"] if high < self.limit else [])
        if guard.distinct:
            self.writer.line("/* Rows that are written do not overlap. */")
        for name in guard.distinct:
            self._require(self._rows_apart(guard.boxes[name]))
        if guard.apart:
            self.writer.line("/* What is written overlaps nothing else. */")
            spans = {name: self._span(name) for name in dict.fromkeys(sum(guard.apart, ()))}
            self._require(f"itercomp_apart({spans[a]}, {spans[b]})" for a, b in guard.apart)
        self._require([self.fits])

    def _require(self, conditions: Iterable[str]) -> None:
        self._forbid(f"!({condition})" for condition in conditions)

    def _forbid(self, conditions: Iterable[str]) -> None:
        for condition in dict.fromkeys(conditions):
            self.writer.line(f"if ({condition}) return 0;")

    def _size(self, name: str, definition: Expression | Polynomial) -> None:
        if isinstance(definition, Polynomial):
            terms = (
                self._product(*map(self.names.of, m), *[str(c)][: c != 1 or not m])
                for m, c in definition.terms
            )
            value, (low, high) = " + ".join(terms), (-1 << 63, 1 << 63)
        else:
            value = scalar(
                definition, lambda p: self.given(p.name) if isinstance(p, Variable) else None
            )
            low, high = definition.type.limits
        value = value if value.isidentifier() else f"({value})"
        self._require([f"{value} <= {self.limit}"] if high > self.limit else [])
        self._require([f"{value} >= -{self.limit}"] if low < -self.limit else [])
        self.writer.line(
            f"const long {self.names.of(name)} __attribute__((unused)) = (long){value};"
        )

    def _product(self, first: str, *others: str) -> str:
        for other in others:
            first = f"itercomp_times({first}, {other}, &{self.fits})"
        return first

    def _end(self, bounds: tuple[Affine, ...], function: str) -> Affine | str:
        return bounds[0] if len(bounds) == 1 else folded(function, map(self.names.text, bounds))

    def _scaled(self, value: Affine | str, stride: Affine) -> str:
        text = value if isinstance(value, str) else self.names.text(value)
        if text == "0" or stride == Affine(constant=1):
            return text
        return self._product(text, self.names.text(stride))

    def _flat(self, box: Box, function: str) -> str:
        ends = (
            self._end(bounds, function) for bounds in (box.lows if function == "min" else box.highs)
        )
        return _sum(map(self._scaled, ends, box.strides))

    def _rows_apart(self, box: Box) -> list[str]:
        conditions, reach = [], "0"
        for stride, lows, highs in reversed(
            list(zip(box.strides, box.lows, box.highs, strict=True))
        ):
            low, high = self._end(lows, "min"), self._end(highs, "max")
            if isinstance(low, Affine) and isinstance(high, Affine):
                extent: Affine | str = high - low
            else:
                extent = " - ".join(
                    e if isinstance(e, str) else self.names.factor(e) for e in (high, low)
                )
            if extent != Affine() and (
                stride.terms or not reach.isdigit() or int(reach) >= stride.constant
            ):
                conditions.append(f"{reach} < {self.names.text(stride)}")
            reach = _sum([reach, self._scaled(extent, stride)])
        return conditions

    def _span(self, name: str) -> str:
        """The arguments of `itercomp_apart` for an array or a scalar."""
        box = self.nest.guard.boxes[name]
        if name not in self.nest.storage:
            scalar_input = next(s for s in self.nest.inputs + self.nest.watched if s.name == name)
            return f"{self.names.of(name + '@address')}, 0, {scalar_input.type.size}"
        size = Affine(constant=self.nest.storage[name].type.size)
        first, end = (self.names.of(f"{name}@{part}") for part in ("first", "end"))
        self.writer.line(f"const long {first} = {self._scaled(self._flat(box, 'min'), size)};")
        last = self._flat(box, "max")
        self.writer.line(f"const long {end} = {self._scaled(_sum([last, '1']), size)};")
        return f"{self.names.of(name)}, {first}, {end}"


def _sum(terms: Iterable[str]) -> str:
    return " + ".join(term for term in terms if term != "0").replace("+ -", "- ") or "0"
