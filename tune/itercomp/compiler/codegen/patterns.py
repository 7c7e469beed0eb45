"""The instructions of target/isa as patterns, and the matcher that finds them in the IR."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from itercomp.compiler.codegen.terms import Term, term_of
from itercomp.compiler.ir.lowered.parser import parse_type, parse_value
from itercomp.compiler.ir.lowered.types import (
    ValueType,
    element_of,
    is_integer,
    lanes_of,
)
from itercomp.compiler.ir.lowered.values import (
    Expr,
    Op,
    Var,
    bitcast,
    is_op,
    operands_of,
    parts_of,
    with_element,
)
from itercomp.core.machine import Dialect
from itercomp.target.isa.instruction import Instruction
from itercomp.target.isa.tables import instructions_for

Match = Mapping[Var, Term]  # for each operand of an instruction

_COMMUTATIVE = frozenset({"+", "*", "&", "|", "^", "==", "!="})
_MODULAR = frozenset({"+", "-", "*", "reduce"})  # low bits of the result need only low bits


@dataclass(frozen=True, slots=True)
class InstructionPattern:
    instruction: Instruction
    operands: tuple[Var, ...]
    passed_types: tuple[ValueType, ...]
    meaning: Expr
    term: Term
    needs: frozenset[str]  # operations without which no code can match

    @property
    def is_one_operation(self) -> bool:
        """`spelling_of` finds it with no search."""
        return is_op(self.meaning, "call", "extend") and operands_of(self.meaning) == self.operands

    def can_give(self, kind: ValueType) -> bool:
        own = self.meaning.type
        if not (is_integer(own) and is_integer(kind)):
            return own == kind
        return lanes_of(own) == lanes_of(kind) and element_of(own).size == element_of(kind).size

    def call_for(self, term: Term) -> Op | None:
        """The instruction with the operands for which it computes `term`, if there are any."""
        kind = self.meaning.type
        for found in matches(self.term, term, element_of(kind).size):
            values = [_as_operand(found[operand], operand.type) for operand in self.operands]
            # A mere conversion is no way to compute anything else.
            if all(values) and (self.term.operands or values[0] in term.sources[1:]):
                passed = map(_with_bits_as, filter(None, values), self.passed_types)
                return Op("instruction", tuple(passed), kind, self.instruction.name)
        return None


def spelling_of(value: Op, patterns: Iterable[InstructionPattern]) -> Op | None:
    """An instruction whose whole meaning is this one operation, on operands of these types."""
    for pattern in patterns:
        if pattern.is_one_operation and _signature(pattern.meaning) == _signature(value):
            passed = map(_with_bits_as, value.operands, pattern.passed_types)
            return Op("instruction", tuple(passed), value.type, pattern.instruction.name)
    return None


def named_instruction(
    name: str, operands: Sequence[Expr], kind: ValueType, dialect: Dialect
) -> Op | None:
    """One whose meaning is a call of `name`, which the table explains."""
    return spelling_of(Op("call", tuple(operands), kind, name), patterns_for(dialect))


def _signature(value: Expr) -> tuple[object, ...]:
    assert isinstance(value, Op)
    return value.name, value.attribute, value.type, *(each.type for each in value.operands)


def patterns_for(dialect: Dialect) -> list[InstructionPattern]:
    """The cheapest first."""
    return [_pattern(e) for e in sorted(instructions_for(dialect), key=lambda entry: entry.cost)]


@cache
def _pattern(entry: Instruction) -> InstructionPattern:
    types = {name: parse_type(text) for name, text in entry.operand_types.items()}
    meaning = parse_value(entry.meaning, types)
    operands = tuple(Var(name, kind) for name, kind in types.items())
    parts = parts_of(meaning)
    assert set(operands) <= set(parts), f"{entry.name} has an operand that it does not use"
    needs = frozenset(name for name in ("reduce", "any") if any(is_op(p, name) for p in parts))
    passed = tuple(map(parse_type, entry.passed_types))
    return InstructionPattern(entry, operands, passed, meaning, term_of(meaning, {}), needs)


def matches(pattern: Term, term: Term, size: int, found: Match | None = None) -> Iterator[Match]:
    """The ways in which `term` is `pattern`. Only the low `size` bytes count; with 0, all do."""
    found = found or {}
    if isinstance(operand := pattern.tag, Var):
        if _can_stand_for(term, operand, size) and found.get(operand, term) == term:
            yield {**found, operand: term}
        return
    if (pattern.name, pattern.tag, len(pattern.operands)) != (
        term.name,
        term.tag,
        len(term.operands),
    ):
        return
    sizes = [size * (pattern.name in _MODULAR)] * len(pattern.operands)
    if pattern.name == "wrap":
        sizes = [element_of(pattern.sources[-1].type).size]
    for operands in (term.operands, term.operands[::-1])[: 1 + (pattern.name in _COMMUTATIVE)]:
        yield from _all_match(list(zip(pattern.operands, operands, sizes, strict=True)), found)


def _all_match(pairs: list[tuple[Term, Term, int]], found: Match) -> Iterator[Match]:
    if not pairs:
        yield found
        return
    for more in matches(*pairs[0], found):
        yield from _all_match(pairs[1:], more)


def _can_stand_for(term: Term, operand: Var, size: int) -> bool:
    if not term.sources:
        return False
    kind, given = element_of(operand.type), element_of(term.sources[0].type)
    if not (is_integer(kind) and is_integer(given)):
        return kind == given
    return term.fits(kind) or 0 < size <= kind.size


def _as_operand(term: Term, kind: ValueType) -> Expr | None:
    """One of the expressions that `term` stands for, in the type `kind`."""
    element = element_of(kind)
    if exact := next((source for source in term.sources if source.type == kind), None):
        return exact
    for source in reversed(term.sources):
        own, lanes = element_of(source.type), lanes_of(source.type)
        if lanes in (1, lanes_of(kind)) and (own.size >= element.size or term.fits(own)):
            value = with_element(source, element)
            return value if value.type == kind else Op("broadcast", (value,), kind)
    return None


def _with_bits_as(value: Expr, kind: ValueType) -> Expr:
    if value.type != kind and isinstance(value, Op) and value.name == "bitcast":
        (value,) = value.operands
    return value if value.type == kind else bitcast(value, kind)
