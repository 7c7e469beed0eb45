"""Symbolic integers with constraints on them, and the bounds that isl derives from those."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec

from itercomp.compiler.ir.affine import Affine
from itercomp.core.errors import NO_ISL, CannotTune

if HAS_ISL := find_spec("islpy") is not None:
    import islpy as isl

Bounds = tuple[float, float]  # integers, or infinite
_MOST_ASIDE = 2


@dataclass(frozen=True, slots=True)
class Condition:
    """A formula in isl's syntax, with its negation."""

    text: str
    opposite: str
    names: frozenset[str] = frozenset()

    @staticmethod
    def compare(left: Affine, operator: str, right: Affine) -> Condition:
        holds, fails = {
            "<": ("<", ">="),
            "<=": ("<=", ">"),
            ">": (">", "<="),
            ">=": (">=", "<"),
            "==": ("=", "!="),
            "!=": ("!=", "="),
        }[operator]
        difference = left - right
        return Condition(f"{difference} {holds} 0", f"{difference} {fails} 0", difference.names)

    def __invert__(self) -> Condition:
        return Condition(self.opposite, self.text, self.names)

    def __and__(self, other: Condition) -> Condition:
        text, opposite = f"({self.text} and {other.text})", f"({self.opposite} or {other.opposite})"
        return Condition(text, opposite, self.names | other.names)

    def __or__(self, other: Condition) -> Condition:
        return ~(~self & ~other)


ALWAYS = Condition("0 = 0", "0 != 0")


def number(value: int) -> Affine:
    return Affine((), value)


class Facts:
    """Unknowns stand for loop iterations, and for values that are not affine in those."""

    def __init__(self) -> None:
        self._definitions: dict[str, Condition] = {}
        self._sources: dict[str, tuple[str, ...]] = {}
        self._choices: set[str] = set()

    def unknown(
        self, bounds: Bounds = (-math.inf, math.inf), sources: Iterable[str] = ()
    ) -> Affine:
        """A value of which only `bounds` are known. `sources` say why, for messages."""
        name = f"u{len(self._definitions)}"
        value, fact = Affine.name(name), ALWAYS
        for operator, bound in zip((">=", "<="), bounds, strict=True):
            if abs(bound) != math.inf:
                fact &= Condition.compare(value, operator, number(int(bound)))
        self._definitions[name] = fact
        self._sources[name] = tuple(sources)
        return value

    def choice(self, condition: Condition, if_true: Affine, if_false: Affine) -> Affine:
        if if_true == if_false:
            return if_true
        if not condition.names:
            # A constant stays one, and can then be multiplied or divided by.
            return if_false if self.bounds(number(0), condition) is None else if_true
        value = self.unknown()
        first, second = (Condition.compare(value, "==", arm) for arm in (if_true, if_false))
        self._definitions[value.terms[0][0]] = (condition & first) | (~condition & second)
        self._choices |= value.names
        return value

    def floor(self, dividend: Affine, divisor: int) -> Affine:
        value = self.unknown()
        rest = dividend - value * divisor
        fact = Condition.compare(rest, ">=", number(0))
        fact &= Condition.compare(rest, "<", number(divisor))
        self._definitions[value.terms[0][0]] = fact
        return value

    def sources(self, names: Iterable[str]) -> list[str]:
        """Why values over these names are not known exactly; empty where they are."""
        return [source for name in self._closure(names) for source in self._sources.get(name, ())]

    def choices_in(self, value: Affine) -> int:
        """Each may double the time that `bounds` takes."""
        return len(self._choices.intersection(self._closure(value.names)))

    def bounds(self, value: Affine, where: Condition) -> Bounds | None:
        """None where the condition never holds."""
        names = self._closure(value.names | where.names)
        aside = self._choices.intersection(names).difference(self._closure(value.names))
        # Choices by data that only the condition has say little, and many of them cost much.
        of_data = {name for name in aside if self.sources([name])}
        known = self._definitions.keys() - (of_data if len(of_data) > _MOST_ASIDE else ())
        facts = [self._definitions[name].text for name in names if name in known]
        return _bounds(", ".join(names), " and ".join([where.text, *facts]), str(value))

    def _closure(self, names: Iterable[str]) -> list[str]:
        found = sorted(names)
        for name in found:
            found += sorted(self._definitions.get(name, ALWAYS).names.difference(found))
        return found


@lru_cache(maxsize=256)
def _domain(names: str, formula: str) -> isl.Set | None:
    if not HAS_ISL:
        raise CannotTune(NO_ISL)
    domain = isl.Set(f"{{ [{names}] : {formula} }}")
    return None if domain.is_empty() else domain


@lru_cache(maxsize=4096)
def _bounds(names: str, formula: str, value: str) -> Bounds | None:
    if (domain := _domain(names, formula)) is None:
        return None
    objective = isl.Aff(f"{{ [{names}] -> [({value})] }}")
    least, greatest = domain.min_val(objective), domain.max_val(objective)
    return (
        int(least.to_str()) if least.is_int() else -math.inf,
        int(greatest.to_str()) if greatest.is_int() else math.inf,
    )
