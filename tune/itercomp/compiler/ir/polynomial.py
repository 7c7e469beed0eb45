"""Integer polynomials: what a flattened subscript such as `(z * h + y) * w + x` is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod

from itercomp.compiler.ir.affine import Affine

Monomial = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Polynomial:
    terms: tuple[tuple[Monomial, int], ...] = ()  # highest degree first

    @staticmethod
    def of(terms: Iterable[tuple[Monomial, int]]) -> Polynomial:
        total: Counter[Monomial] = Counter()
        for monomial, coefficient in terms:
            total[tuple(sorted(monomial))] += coefficient
        kept = (term for term in total.items() if term[1])
        return Polynomial(tuple(sorted(kept, key=lambda term: (-len(term[0]), term[0]))))

    @staticmethod
    def lift(value: Affine | int) -> Polynomial:
        if isinstance(value, int):
            return Polynomial.of([((), value)])
        return Polynomial.of([*(((name,), c) for name, c in value.terms), ((), value.constant)])

    @property
    def degree(self) -> int:
        return len(self.terms[0][0]) if self.terms else 0

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name for monomial, _ in self.terms for name in monomial)

    @property
    def affine(self) -> Affine | None:
        if self.degree > 1:
            return None
        linear = {monomial[0]: c for monomial, c in self.terms if monomial}
        return Affine.of(linear, dict(self.terms).get((), 0))

    def __add__(self, other: Polynomial) -> Polynomial:
        return Polynomial.of(self.terms + other.terms)

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        factor = Polynomial.lift(other) if isinstance(other, int) else other
        return Polynomial.of((a + b, c * d) for a, c in self.terms for b, d in factor.terms)

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other * -1

    def __divmod__(self, divisor: Polynomial) -> tuple[Polynomial, Polynomial]:
        """Takes `divisor` out of every term that its leading term divides."""
        lead, lead_coefficient = divisor.terms[0]
        quotient, rest = Polynomial(), self
        while divisible := [
            (tuple((Counter(monomial) - Counter(lead)).elements()), c // lead_coefficient)
            for monomial, c in rest.terms
            if Counter(lead) <= Counter(monomial) and c % lead_coefficient == 0
        ]:
            term = Polynomial.of(divisible[:1])
            quotient, rest = quotient + term, rest - term * divisor
        return quotient, rest

    def substitute(self, name: str, value: Polynomial) -> Polynomial:
        total = Polynomial()
        for monomial, coefficient in self.terms:
            term = Polynomial.of(
                [(tuple(other for other in monomial if other != name), coefficient)]
            )
            for _ in range(monomial.count(name)):
                term *= value
            total += term
        return total

    def evaluate(self, values: Mapping[str, int]) -> int:
        return sum(c * prod(values[name] for name in monomial) for monomial, c in self.terms)
