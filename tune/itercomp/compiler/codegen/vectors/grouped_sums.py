"""Takes the terms of an integer sum in groups, where an instruction adds up such a group.

    s += a[k] * b[k]
    s += a[k + 1] * b[k + 1]    ->    s += reduce(i32x2(a[k:i16x2]) * i32x2(b[k:i16x2]))

Any entry of target/isa whose meaning is a `reduce`, or a total plus one, can ask for this. What is
written here is that meaning. Instruction selection then finds it, or a cheaper way to the same end.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.patterns import InstructionPattern, matches, patterns_for
from itercomp.compiler.codegen.terms import Term, term_of
from itercomp.compiler.codegen.vectors.expressions import broadcast, converted
from itercomp.compiler.codegen.vectors.transfers import Offsets, Transfers, element_at
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Expression, Reference, Type
from itercomp.compiler.ir.lowered.statements import AssignStmt, CopiesStmt
from itercomp.compiler.ir.lowered.types import (
    ValueType,
    VectorType,
    element_of,
    integer_type,
    is_integer,
    lanes_of,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    joined,
    substituted,
    unary,
    with_element,
)
from itercomp.compiler.ir.nest import Operation
from itercomp.core.machine import Dialect

_Elements = Mapping[Var, MemRef]  # for each operand of an instruction, but for a total
_WORD = 8  # bytes of the widest integer


@dataclass(frozen=True, slots=True)
class SumInstruction:
    pattern: InstructionPattern
    sum: Term  # its `reduce`
    total: Var | None  # the operand that it adds that to

    @property
    def group(self) -> int:
        assert isinstance(self.sum.tag, int)
        return self.sum.tag

    def elements(self, statement: AssignStmt) -> _Elements | None:
        """Where the statement adds one of the instruction's terms to its target."""
        kind = element_of(statement.target.type)
        if statement.order == "fixed" or statement.where or not self._can_add_to(kind):
            return None
        value = term_of(statement.value, {})
        for total, term in (value.operands, value.operands[::-1]) if value.name == "+" else ():
            for found in matches(self.sum.operands[0], term, kind.size):
                elements = {o: t.tag for o, t in found.items() if isinstance(t.tag, MemRef)}
                is_plain = len(elements) == len(found) and statement.target not in elements.values()
                if is_plain and total.tag == statement.target:
                    return elements
        return None

    def _can_add_to(self, kind: Type) -> bool:
        result = element_of(self.pattern.meaning.type)
        if not is_integer(kind) or kind.size < INT.size:
            return False
        if self.total:
            return result.size == kind.size
        return result.size >= kind.size or self.sum.fits(result) or self.only_negative_fits

    @property
    def only_negative_fits(self) -> bool:
        """Two products of shorts can add up to 2^31."""
        low, high = element_of(self.pattern.meaning.type).limits
        return self.sum.high > high and low <= -self.sum.high and -self.sum.low <= high


@dataclass(frozen=True, slots=True)
class Grouping:
    instruction: SumInstruction
    counter: str  # whose copies are taken together
    sums: Sequence[tuple[AssignStmt, _Elements]]


def _sum_instructions(dialect: Dialect) -> Iterator[SumInstruction]:
    """They rely on the order of bytes in a word."""
    is_little_endian = dialect.macros.get("__BYTE_ORDER__") != "__ORDER_BIG_ENDIAN__"
    for pattern in patterns_for(dialect) if is_little_endian else ():
        term = pattern.term
        if term.name == "reduce":
            yield SumInstruction(pattern, term, None)
        for total, other in (term.operands, term.operands[::-1]) if term.name == "+" else ():
            if isinstance(total.tag, Var) and other.name == "reduce":
                yield SumInstruction(pattern, other, total.tag)


def find_grouping(copies: CopiesStmt, dialect: Dialect) -> Grouping | None:
    """The one that costs least for each term."""
    statements = [s for s in copies.body if isinstance(s, AssignStmt)]
    if not statements or not all(
        s.order != "fixed" and is_integer(s.value.type) for s in statements
    ):
        return None
    jams, lanes = dict(copies.shape.jams), copies.shape.lanes
    for each in sorted(
        _sum_instructions(dialect), key=lambda i: i.pattern.instruction.cost / i.group
    ):
        counter = next((c for c in copies.summed if jams.get(c, 1) % each.group == 0), None)
        if counter and lanes_of(each.pattern.meaning.type) == lanes:
            sums = [(s, elements) for s in statements if (elements := each.elements(s))]
            if len(sums) == len(statements):
                return Grouping(each, counter, sums)
    return None


def pairing_lanes(operation: Operation, dialect: Dialect) -> frozenset[int]:
    """The numbers of lanes at which an instruction takes the operation's terms two at a time."""

    def known(part: Expression) -> Expr | None:
        return MemRef(str(part), Affine(), part.type) if isinstance(part, Reference) else None

    if not all(step.reorderable and not step.predicate for step in operation.steps):
        return frozenset()
    statements = [
        AssignStmt(lower_value(step.target, known), lower_value(step.value, known), order="free")
        for step in operation.steps
    ]
    return frozenset(
        lanes_of(each.pattern.meaning.type)
        for each in _sum_instructions(dialect)
        if each.group == 2 and all(map(each.elements, statements))
    )


@dataclass(frozen=True, slots=True)
class GroupedSums:
    """Each lane of an operand's group is one word, with the first copy's element lowest."""

    grouping: Grouping
    transfers: Transfers
    vector: Callable[[Expr, Offsets], Expr]  # an expression of one iteration, on vectors
    _named: dict[Expr, Var] = field(default_factory=dict)

    def begins_at(self, at: Offsets) -> bool:
        return at[self.grouping.counter] % (self._group * self._step) == 0

    def added_to(self, old: Expr, elements: _Elements, at: Offsets) -> Expr:
        instruction, builder = self.grouping.instruction, self.transfers.builder
        pattern = instruction.pattern
        is_dense = self._step > 1 and all(self._is_dense(e, o.type) for o, e in elements.items())
        operands: dict[Expr, Expr] = {
            operand: self._operand(elements[operand], operand.type, at, is_dense)
            for operand in pattern.operands
            if operand in elements
        }
        if instruction.total:
            operands[instruction.total] = with_element(old, element_of(instruction.total.type))
            return with_element(substituted(pattern.meaning, operands), element_of(old.type))

        kind, result = element_of(old.type), element_of(pattern.meaning.type)
        sums, operator = substituted(pattern.meaning, operands), "+"
        if result.size < kind.size and instruction.only_negative_fits:
            negated = unary(
                "neg", with_element(builder.named(sums), integer_type(result.size, False))
            )
            sums, operator = with_element(negated, result), "-"
        if kind != result:
            is_vector = isinstance(sums.type, VectorType)
            sums = converted(sums, kind, builder) if is_vector else convert(sums, kind)
        unsigned, sums = integer_type(kind.size, signed=False), builder.named(sums)
        return with_element(
            binary(operator, with_element(old, unsigned), with_element(sums, unsigned)), kind
        )

    @property
    def _group(self) -> int:
        return self.grouping.instruction.group

    @property
    def _step(self) -> int:
        return self.transfers.shape.step(self.grouping.counter)

    def _members(self, at: Offsets) -> list[Offsets]:
        counter = self.grouping.counter
        return [{**at, counter: at[counter] + n * self._step} for n in range(self._group)]

    def _is_dense(self, element: MemRef, kind: ValueType) -> bool:
        is_narrow = size_of(element.type) <= element_of(kind).size
        return is_narrow and not element.panel and element.is_contiguous(self.grouping.counter)

    def _operand(self, element: MemRef, kind: ValueType, at: Offsets, is_dense: bool) -> Expr:
        builder, narrow, lanes = (
            self.transfers.builder,
            element_of(kind),
            self.transfers.shape.lanes,
        )
        is_word = self._group * narrow.size <= _WORD
        if is_dense or (lanes == 1 and not is_word and self._is_dense(element, kind)):
            # Any way to group them gives the same total, so neighbours in memory will do.
            stored = VectorType(element_of(element.type), lanes_of(kind))
            loaded = self._once(element_at(element, at).as_type(stored))
            return self._once(converted(loaded, narrow, builder))
        if not is_word:
            counter = self.transfers.shape.vector
            members = [element_at(element, member) for member in self._members(at)]
            each = (element_at(m, {counter: lane}) for lane in range(lanes) for m in members)
            return self._once(Op("vector", tuple(convert(e, narrow) for e in each), kind))
        word = integer_type(self._group * narrow.size, signed=False)
        if self.transfers.is_vector(element):
            wide = convert(element, INT) if size_of(element.type) < INT.size else element
            parts = [self.vector(convert(wide, word), member) for member in self._members(at)]
            low = Const((1 << 8 * narrow.size) - 1, word)
            words = _packed([*(binary("&", part, low) for part in parts[:-1]), parts[-1]], narrow)
            return bitcast(self._once(words), kind)
        one = self._once(self._word(element, narrow, word, at))
        return bitcast(self._once(broadcast(one, lanes, builder)) if lanes > 1 else one, kind)

    def _word(self, element: MemRef, narrow: Type, word: Type, at: Offsets) -> Expr:
        members = [element_at(element, member) for member in self._members(at)]
        if size_of(element.type) == narrow.size and self._is_dense(element, narrow):
            return bitcast(
                members[0].as_type(VectorType(element_of(element.type), self._group)), word
            )
        bits = integer_type(narrow.size, signed=False)
        parts: list[Expr] = [*(convert(member, bits) for member in members[:-1]), members[-1]]
        return _packed([convert(part, word) for part in parts], narrow)

    def _once(self, value: Expr) -> Var:
        if value not in self._named:
            stem = "pair" if self._group == 2 else "group"
            self._named[value] = self.transfers.builder.declare(stem, value)
        return self._named[value]


def _packed(parts: Sequence[Expr], narrow: Type) -> Expr:
    shifted = (binary("<<", p, Const(8 * narrow.size * n, INT)) for n, p in enumerate(parts) if n)
    return joined("|", [parts[0], *shifted])
