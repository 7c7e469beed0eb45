"""Integer linear forms over named loop counters and sizes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, order=True)
class Affine:
    """`constant + sum(coefficient * name)`. As a constraint it means `self >= 0`."""

    terms: tuple[tuple[str, int], ...] = ()
    constant: int = 0

    @staticmethod
    def of(coefficients: Mapping[str, int], constant: int = 0) -> Affine:
        return Affine(tuple(sorted([term for term in coefficients.items() if term[1]])), constant)

    @staticmethod
    def name(name: str) -> Affine:
        return Affine(((name, 1),))

    @property
    def names(self) -> frozenset[str]:
        return frozenset([name for name, _ in self.terms])

    def __getitem__(self, name: str) -> int:
        for term, coefficient in self.terms:
            if term == name:
                return coefficient
        return 0

    def __add__(self, other: Affine | int) -> Affine:
        if isinstance(other, int):
            return Affine(self.terms, self.constant + other)
        if not (self.terms and other.terms):
            return Affine(self.terms or other.terms, self.constant + other.constant)
        total = dict(self.terms)
        for name, coefficient in other.terms:
            total[name] = total.get(name, 0) + coefficient
        return Affine.of(total, self.constant + other.constant)

    def __mul__(self, factor: int) -> Affine:
        if factor in (0, 1):
            return self if factor else Affine()
        return Affine(tuple([(name, c * factor) for name, c in self.terms]), self.constant * factor)

    def __neg__(self) -> Affine:
        return self * -1

    def __sub__(self, other: Affine | int) -> Affine:
        return self + -other

    def without(self, name: str) -> Affine:
        return Affine(tuple(term for term in self.terms if term[0] != name), self.constant)

    def substitute(self, values: Mapping[str, Affine]) -> Affine:
        result = Affine(tuple(term for term in self.terms if term[0] not in values), self.constant)
        for name, coefficient in self.terms:
            if name in values:
                result += values[name] * coefficient
        return result

    def at(self, values: Mapping[str, int]) -> Affine:
        """With numbers for those of its names that have one."""
        known = [factor * values[name] for name, factor in self.terms if name in values]
        if not known:
            return self
        rest = tuple([term for term in self.terms if term[0] not in values])
        return Affine(rest, self.constant + sum(known))

    def evaluate(self, values: Mapping[str, int]) -> int:
        total = self.constant
        for name, coefficient in self.terms:  # twice as fast as sum(), and the models' hottest line
            total += values[name] * coefficient
        return total

    def __str__(self) -> str:
        """Text that both C and isl read."""
        parts = [
            (c, name if abs(c) == 1 else f"{abs(c)} * {name}")
            for name, c in sorted(self.terms, key=lambda term: term[1] < 0)
        ]
        if self.constant or not parts:
            parts.append((self.constant, str(abs(self.constant))))
        text = " ".join(f"{'-' if c < 0 else '+'} {part}" for c, part in parts)
        return text[2:] if text[0] == "+" else "-" + text[2:]
