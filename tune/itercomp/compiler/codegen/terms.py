"""Expressions in a form in which two that compute the same integers look alike.

    (u8)(((int)a + (int)b + 1) >> 1)    and    (u8)(((u16)a + (u16)b + 1) >> 1)

are one term, since for bytes `a` and `b` neither sum overflows. A term is arithmetic on unbounded
integers, with no conversions. It stands for an expression whose value is the term's, cut to the
expression's type. Where such a cut can change what follows, the term has a `wrap`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from itercomp.compiler.ir.expressions import COMPARISONS, Type
from itercomp.compiler.ir.lowered.types import VectorType, element_of, is_integer, lanes_of
from itercomp.compiler.ir.lowered.values import Const, Expr, MemRef, Op, Var

_MIRRORED = {">": "<", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Term:
    name: str  # an operation's, or "leaf", "const", "wrap" or "abs"
    operands: tuple[Term, ...] = ()
    tag: object = None  # what else must be equal
    low: int = field(default=0, compare=False)
    high: int = field(default=0, compare=False)
    sources: tuple[Expr, ...] = field(default=(), compare=False)  # it stands for each; outer first

    def fits(self, kind: Type) -> bool:
        return kind.limits[0] <= self.low and self.high <= kind.limits[1]


_ZERO = Term("const", tag=0)


def term_of(value: Expr, definitions: Mapping[Var, Expr]) -> Term:
    """A variable in `definitions` counts as the expression that it holds."""
    return _TermMaker(definitions).term(value)


@dataclass(frozen=True, slots=True)
class _TermMaker:
    definitions: Mapping[Var, Expr]

    def term(self, value: Expr) -> Term:
        term = self._bare(value)
        return replace(term, sources=(value, *term.sources))

    def _exact(self, value: Expr) -> Term:
        """One that has just the expression's value."""
        term, kind = self.term(value), element_of(value.type)
        if not is_integer(value.type) or term.fits(kind):
            return term
        return Term("wrap", (term,), (kind.kind, kind.size), *kind.limits, (value,))

    def _bare(self, value: Expr) -> Term:
        kind = element_of(value.type)
        limits = (0, 0) if kind.is_float or not kind.size else kind.limits
        match value:
            case Const(number) if is_integer(value.type):
                return Term("const", (), int(number), int(number), int(number))
            case Const():
                return Term("const", tag=Const(value.value, kind))
            case Var() if value in self.definitions:
                return self.term(self.definitions[value])
            case MemRef(narrow=Type() as narrow):
                return Term("leaf", (), value, *narrow.limits)
            case Op("broadcast", (operand,)):
                return self.term(operand)
            case Op("select" | "blend", (condition, if_true, if_false)):
                return self._choice(condition, if_true, if_false)
            case Op(name, (left, right)) if name in COMPARISONS:
                sides = self._exact(left), self._exact(right)
                sides = sides[::-1] if name in _MIRRORED else sides
                # Vectors give -1 where scalars give 1.
                truth = -1 if isinstance(value.type, VectorType) else 1
                return Term(_MIRRORED.get(name, name), sides, truth, min(truth, 0), max(truth, 0))
            case Op():
                if is_integer(value.type) and (term := self._arithmetic(value)):
                    return term
                tag = value.attribute, kind.kind, kind.size
                return Term(value.name, tuple(map(self._exact, value.operands)), tag, *limits)
        return Term("leaf", (), value, *limits)

    def _arithmetic(self, value: Op) -> Term | None:
        if not all(is_integer(operand.type) for operand in value.operands):
            return None
        match value.name, value.operands:
            case "convert" | "extend" | "bitcast", (operand,):
                if lanes_of(operand.type) != lanes_of(value.type):
                    return None
                widens = element_of(value.type).size > element_of(operand.type).size
                return self._exact(operand) if widens else self.term(operand)
            case "neg", (operand,):
                return _combined("-", _ZERO, self.term(operand))
            case "+" | "-" | "*", (left, right):
                return _combined(value.name, self.term(left), self.term(right))
            case ">>", (left, right) if (by := self._exact(right)).name == "const" and by.low >= 0:
                x = self._exact(left)
                return Term(">>", (x, by), None, x.low >> by.low, x.high >> by.low)
            case "reduce", (operand,):
                x, group = self.term(operand), lanes_of(operand.type) // lanes_of(value.type)
                return Term("reduce", (x,), group, x.low * group, x.high * group)
            case "call", (operand,) if value.attribute in ("abs", "labs", "llabs"):
                return _magnitude(self._exact(operand))
        return None

    def _choice(self, condition: Expr, if_true: Expr, if_false: Expr) -> Term:
        test, a, b = self._exact(condition), self.term(if_true), self.term(if_false)
        if test.name in COMPARISONS:
            test = replace(test, tag=None)
            if test.name == "<" and test.operands == (b, _ZERO) and a == Term("-", (_ZERO, b)):
                return _magnitude(test.operands[0])
        return Term("select", (test, a, b), None, min(a.low, b.low), max(a.high, b.high))


def _combined(operator: str, a: Term, b: Term) -> Term:
    if operator == "*":
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    elif operator == "+":
        ends = [a.low + b.low, a.high + b.high]
    else:
        ends = [a.low - b.high, a.high - b.low]
    return Term(operator, (a, b), None, min(ends), max(ends))


def _magnitude(x: Term) -> Term:
    return Term("abs", (x,), None, 0, max(-x.low, x.high))
