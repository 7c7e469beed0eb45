"""C's integer expressions as polynomials and affine conditions.

C wraps unsigned and narrow values, and polynomials do not. Wherever that could show, the value
goes on a list of those that must stay within their type.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Position,
    Reference,
    Select,
    Type,
    Unary,
    Variable,
    may_overflow,
    operands,
    walk,
    with_operands,
)
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.sums import at_least_one, is_movable, may_trap, product, total
from itercomp.compiler.polyhedra.sets import complement, equal, is_empty

MAX_PIECES = 32
_LARGEST_FACTOR = 1 << 32  # the guard takes 64-bit values to stay far from their limits
_SIZE = Type("long long", "signed", 8)
_NATURAL = Type("", "unsigned", 8)


class NotAffine(Exception):
    """The message completes "it ..."."""


@dataclass(frozen=True, slots=True)
class InRange:
    value: Polynomial
    type: Type


@dataclass
class Sizes:
    """Names for the integers that do not change while a nest runs."""

    defined: dict[str, Expression | Polynomial] = field(default_factory=dict)
    tuned: Mapping[str, int] = field(default_factory=dict)  # of variables, where they are known

    def name(self, value: Expression | Polynomial, hint: str = "size") -> Affine:
        if isinstance(value, Polynomial) and value.affine is not None:
            return value.affine
        known = next((name for name, other in self.defined.items() if other == value), None)
        if known is None:
            known = value.name if isinstance(value, Variable) else f"{hint}@{len(self.defined)}"
            self.defined[known] = value
        return Affine.name(known)

    def quotient(self, value: Affine, divisor: int) -> Affine:
        """Rounded towards 0."""
        dividend = self._expression(Polynomial.lift(value))
        return self.name(Binary("/", dividend, Constant(divisor, _SIZE), _SIZE))

    def exact_quotient(self, size: str, divisor: int) -> Affine | None:
        """None unless it leaves no remainder in the call that is tuned."""
        value = evaluate(self._expression(self.defined[size]), self.tuned)
        is_whole = value is not None and value % divisor == 0
        return self.quotient(Affine.name(size), divisor) if is_whole else None

    def _expression(self, value: Expression | Polynomial) -> Expression:
        if not isinstance(value, Polynomial):
            return value
        terms = []
        for names, coefficient in value.terms:
            term: Expression = Constant(coefficient, _SIZE)
            for name in names:
                term = product(_SIZE, term, self._expression(self.defined[name]))
            terms.append(term)
        return total(_SIZE, *terms)


def _residues(value: Polynomial, size: int) -> Polynomial:
    """The same in integers of `size` bytes, with small coefficients: `i + (size_t)-1` is i - 1."""
    half = 1 << 8 * size - 1
    return Polynomial.of((names, (c + half) % (2 * half) - half) for names, c in value.terms)


@dataclass
class Integers:
    """Reads expressions in which counters have become `Position`s."""

    sizes: Sizes
    counters: frozenset[str]
    signed_wraps: bool
    pointer_size: int
    signed_traps: bool = False
    in_range: list[InRange] = field(default_factory=list)

    def index(self, expression: Expression) -> Polynomial:
        expression = self._with_safe_divisors(expression)
        # Addresses wrap just as integers of their size do.
        if expression.type.size >= self.pointer_size:
            return _residues(self._modular(expression)[0], self.pointer_size)
        return self.exact(expression)

    def _with_safe_divisors(self, part: Expression) -> Expression:
        """h / d    ->    h / (d > 0 ? d : 1),    if neither changes. The guard checks d > 0."""
        is_conditional = isinstance(part, Select) or getattr(part, "operator", "") in LOGICAL
        if is_conditional or not any(map(may_trap, walk(part))):
            return part
        new = with_operands(part, [*map(self._with_safe_divisors, operands(part))])
        if not (isinstance(new, Binary) and may_trap(new)):
            return new
        safe = replace(new, right=at_least_one(new.right))
        is_fixed = is_movable(safe) and not any(isinstance(each, Position) for each in walk(safe))
        tuned = evaluate(new.right, self.sizes.tuned)
        if not is_fixed or (tuned is not None and tuned < 1):
            return new
        self.in_range.append(InRange(self.exact(new.right) - Polynomial.lift(1), _NATURAL))
        return safe

    def affine(self, expression: Expression) -> Affine:
        return self.linear(self.exact(expression))

    def linear(self, value: Polynomial) -> Affine:
        varying = Polynomial.of(term for term in value.terms if self.counters & set(term[0]))
        if varying.affine is None:
            raise NotAffine("multiplies a loop counter by a variable")
        return varying.affine + self.sizes.name(value - varying)

    def exact(self, expression: Expression) -> Polynomial:
        value, is_exact = self._modular(expression)
        if not is_exact:
            if any(abs(coefficient) > _LARGEST_FACTOR for _, coefficient in value.terms):
                raise NotAffine("may wrap around")
            self.in_range.append(InRange(value, expression.type))
        return value

    def _modular(self, expression: Expression) -> tuple[Polynomial, bool]:
        """A value that equals C's modulo the size of the type, and whether it always equals it."""
        value, is_exact = self._polynomial(expression)
        if self.signed_traps and may_overflow(expression):
            self.in_range.append(InRange(value, expression.type))
        return value, is_exact

    def _polynomial(self, expression: Expression) -> tuple[Polynomial, bool]:
        kind = expression.type
        if kind.is_float:
            raise NotAffine("is computed in floating point")
        if (constant := evaluate(expression, {})) is not None:
            return Polynomial.lift(constant), True
        wraps = kind.kind != "signed" or self.signed_wraps
        match expression:
            case Position():
                return Polynomial.lift(expression.value), True
            case Cast(operand=operand) if not operand.type.is_float and kind.kind != "bool":
                (low, high), (least, most) = operand.type.limits, kind.limits
                if kind.size > operand.type.size:
                    return self.exact(operand), least <= low
                value, is_exact = self._modular(operand)
                return value, is_exact and least <= low and high <= most
            case Unary(operator="-"):
                return self._operand(expression.operand, wraps) * -1, not wraps
            case Binary(operator="+" | "-" | "*"):
                left, right = (self._operand(e, wraps) for e in (expression.left, expression.right))
                results = {"+": left + right, "-": left - right, "*": left * right}
                value = results[expression.operator]
                return (_residues(value, kind.size), False) if wraps else (value, True)
            case Binary(operator="<<") if (by := evaluate(expression.right, {})) in range(31):
                assert by is not None
                return self._operand(expression.left, wraps) * (1 << by), not wraps
            case Binary(operator="/" | ">>") if any(
                isinstance(part, Position) for part in walk(expression.left)
            ):
                if (quotient := self._quotient(expression)) is not None:
                    return quotient, True
        return Polynomial.lift(self.sizes.name(self._invariant(expression))), True

    def _quotient(self, division: Binary) -> Polynomial | None:
        """(i * n + 32 * j + 5) / 32    ->    i * (n / 32) + j,    where n is a multiple of 32"""
        divisor = evaluate(division.right, {})
        if divisor is not None and division.operator == ">>":
            divisor = 1 << divisor if divisor in range(31) else None
        if divisor is None or not 0 < divisor <= _LARGEST_FACTOR:
            return None
        dividend, quotient = self.exact(division.left), Polynomial()
        for names, coefficient in dividend.terms:
            term = Polynomial.of([(names, coefficient // divisor)])
            if coefficient % divisor and names:
                if (whole := self._with_whole_size(names, divisor)) is None:
                    return None
                term = whole * coefficient
            elif coefficient % divisor and division.operator == "/":
                self.in_range.append(InRange(dividend, _NATURAL))  # C rounds towards 0
            quotient += term
        return quotient

    def _with_whole_size(self, names: tuple[str, ...], divisor: int) -> Polynomial | None:
        """The product of `names` over `divisor`, which the guard then checks to divide a size."""
        for at, name in enumerate(names):
            if name not in self.counters and (part := self.sizes.exact_quotient(name, divisor)):
                rest = Polynomial.lift(Affine.name(name) - part * divisor)
                self.in_range += InRange(rest, _NATURAL), InRange(rest * -1, _NATURAL)
                return Polynomial.of([(names[:at] + names[at + 1 :], 1)]) * Polynomial.lift(part)
        return None

    def _operand(self, expression: Expression, wraps: bool) -> Polynomial:
        return self._modular(expression)[0] if wraps else self.exact(expression)

    def _invariant(self, expression: Expression) -> Expression:
        """`expression`, if it can be evaluated once, before the nest, without harm."""
        for part in walk(expression):
            match part:
                case Element():
                    raise NotAffine(f"depends on the data in '{part.array}'")
                case Reference():
                    raise NotAffine(f"depends on '{part.array}', which changes in the loop")
                case Position():
                    raise NotAffine("is not linear in the loop counters")
                case Call():
                    raise NotAffine(f"calls {part.function}")
                case Binary() if may_trap(part):
                    raise NotAffine("divides by a variable")
                case _ if self.signed_traps and may_overflow(part):
                    raise NotAffine("may trap under -ftrapv")
                case _ if part.type.is_float:
                    raise NotAffine("is computed in floating point")
        return expression

    def condition(self, expression: Expression, holds: bool = True) -> list[Constraints]:
        """Disjoint pieces in which the condition is as `holds` says."""
        pieces = [piece for piece in self._pieces(expression, holds) if not is_empty(piece)]
        if len(pieces) > MAX_PIECES:
            raise NotAffine("has too many cases")
        return pieces

    def _pieces(self, expression: Expression, holds: bool) -> list[Constraints]:
        match expression:
            case Unary(operator="!"):
                return self.condition(expression.operand, not holds)
            case Binary(operator="&&" | "||", left=left, right=right):
                goes_on = expression.operator == "&&"
                by_right = [
                    first + second
                    for first in self.condition(left, goes_on)
                    for second in self.condition(right, holds)
                ]
                return by_right + (self.condition(left, holds) if holds != goes_on else [])
            case Binary(operator=operator) if operator in COMPARISONS:
                difference = self.linear(self.exact(expression.left) - self.exact(expression.right))
            case _:
                operator, difference = "!=", self.affine(expression)
        true_when = {
            "<": (-difference - 1,),
            "<=": (-difference,),
            ">": (difference - 1,),
            ">=": (difference,),
        }.get(operator, equal(difference, Affine()))
        return [true_when] if holds != (operator == "!=") else complement(true_when)
