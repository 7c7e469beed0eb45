"""The expressions of the lowered IR.

Besides C's binary operators, `~` and `!`, an `Op` may be one of these:

    neg(x)                      -x
    convert(x)                  the same number in another type, lane by lane
    extend(v)                   `convert` of a vector's data to wider lanes
    bitcast(x)                  the same bits in another type
    round(x)                    x, with no product in it fused with a sum outside
    barrier "constraint" (x)    x, hidden from the optimiser
    select(c, a, b)             c ? a : b; lane by lane if c is a vector
    blend(mask, a, b)           the bits of a where the mask has ones, and elsewhere those of b
    call "name" (...)           a pure function of the C library, lane by lane
    broadcast(x)                x in every lane
    vector(...), gather(...)    a vector of these numbers, or of these elements of memory
    array(...)                  the initialiser of an array
    load(p, offset, ...)        an element whose place comes from data; see `gathers.py`
    lane(v, i)                  v[i]
    shuffle(v, i, j, ...)       a vector of v[i], v[j], ...
    shuffle(v, w, i, j, ...)    the same, with the lanes of w numbered after those of v
    reduce(v)                   sums of neighbouring lanes, as many as the result has lanes
    any(v)                      whether any bit is set
    instruction "name" (...)    an entry of a table in target/isa
    invoke "name" (...)         a call of another function of the module
    address(x)                  &x
    either(mask, a, b)          also as a target: the element a if the mask is -1, and b if it is 0

The rest are the services in `SERVICES`. A binary operator on vectors may have a scalar on one side.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from math import copysign
from operator import is_

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import COMPARISONS, INT, LOGICAL, Type
from itercomp.compiler.ir.lowered.types import (
    BYTE,
    INDEX,
    VOID,
    NumberType,
    PointerType,
    ValueType,
    VectorType,
    element_of,
    lanes_of,
    mask_type,
    with_lanes,
)

ARITHMETIC = frozenset({"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^"})
BINARY_OPERATORS = ARITHMETIC | COMPARISONS | LOGICAL
UNARY_OPERATORS = {"neg": "-", "~": "~", "!": "!"}

_ANY = PointerType(VOID)
# What the support headers, the C library and OpenMP give: the result, and then the operands.
SERVICES: Mapping[str, tuple[ValueType, ...]] = {
    "min": (INDEX, INDEX, INDEX),
    "max": (INDEX, INDEX, INDEX),
    "floor_divide": (INDEX, INDEX, INDEX),
    "checked_multiply": (INDEX, INDEX, INDEX, PointerType(INT)),  # clears the flag on overflow
    "apart": (INT, _ANY, INDEX, INDEX, _ANY, INDEX, INDEX),  # two ranges of bytes
    "cpu_supports": (INT,),
    "trusts_library": (INT, PointerType(BYTE), INT),  # its verdict so far; `exp2f`, or else `expf`
    "claim_slot": (INDEX, PointerType(BYTE), INDEX, INDEX),  # of a pool: its slots, their pitch
    "release_slot": (VOID, PointerType(BYTE)),
    # These four are in `codegen/c/row_pointers.h`.
    "row": (_ANY, _ANY, INDEX, INDEX),
    "row_pitch": (INDEX, _ANY, INDEX, INDEX, INDEX, INDEX),
    "row_origin": (_ANY, _ANY, INDEX, INDEX, INDEX),
    "take_turns": (INT, _ANY, INDEX, INDEX, _ANY, INDEX, INDEX, INDEX),
    "huge_pages": (VOID, _ANY, INDEX, INDEX, INDEX, INDEX),  # see `codegen/c/huge_pages.h`
    "malloc": (_ANY, INDEX),
    "free": (VOID, _ANY),
    "errno": (INT,),
    "thread_number": (INDEX,),
    "fence": (VOID,),  # no instruction, but a loop that holds it is no `memcpy` or `memset`
}


@dataclass(frozen=True, slots=True)
class Const:
    """A vector or an array can only be 0."""

    value: int | float
    type: ValueType

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and self._key() == other._key()

    def _key(self) -> tuple[object, ...]:
        return self.value, copysign(1, self.value), self.type


@dataclass(frozen=True, slots=True)
class Var:
    """A name that ends in `#` and a number is a temporary, which the C printer numbers anew."""

    name: str
    type: ValueType


@dataclass(frozen=True, slots=True)
class Index:
    """An affine form of variables of type `index`. They are read in no other way."""

    form: Affine

    @property
    def type(self) -> Type:
        return INDEX


@dataclass(frozen=True, slots=True)
class Panel:
    """Adds `position / width * pitch + position % width` to an address."""

    position: Affine
    width: int
    pitch: int
    aligned: bool = False  # `position` is a multiple of `width`, and no block reaches the next


@dataclass(frozen=True, slots=True)
class MemRef:
    """`array[row * pitch + ... + offset]`: a load, or as a target a store.

    One of a vector type stands for as many elements in a row as it has lanes.
    """

    array: str
    offset: Affine
    type: NumberType
    rows: tuple[tuple[Affine, Affine], ...] = ()  # each with a pitch that only the call knows
    panel: Panel | None = None
    narrow: Type | None = None  # each number there was converted from this integer type

    @property
    def forms(self) -> Iterator[Affine]:
        yield self.offset
        for row in self.rows:
            yield from row
        if self.panel:
            yield self.panel.position

    def varies_with(self, counter: str) -> bool:
        return any(form[counter] for form in self.forms)

    def is_contiguous(self, counter: str) -> bool:
        """Whether the next value of `counter` gives the next element, at least within a panel."""
        step = self.offset[counter] + (self.panel.position[counter] if self.panel else 0)
        return step == 1 and not any(row[counter] for row, _ in self.rows)

    def as_type(self, kind: NumberType) -> MemRef:
        return MemRef(self.array, self.offset, kind, self.rows, self.panel, self.narrow)

    def moved(self, move: Callable[[Affine], Affine]) -> MemRef:
        """At other values of the counters, within the same register block."""
        offset, panel = move(self.offset), self.panel
        if panel and panel.aligned:
            offset += move(panel.position) - panel.position
        elif panel:
            panel = Panel(move(panel.position), panel.width, panel.pitch)
        rows = tuple([(move(row), pitch) for row, pitch in self.rows])
        return MemRef(self.array, offset, self.type, rows, panel, self.narrow)


@dataclass(frozen=True, slots=True)
class Op:
    name: str
    operands: tuple[Expr, ...]
    type: ValueType
    attribute: str = ""


Expr = Const | Var | Index | MemRef | Op


def index(value: Affine | str | int) -> Index:
    if isinstance(value, Affine):
        return Index(value)
    return Index(Affine.name(value) if isinstance(value, str) else Affine(constant=value))


def read(variable: Var) -> Expr:
    return index(variable.name) if variable.type == INDEX else variable


def binary(operator: str, left: Expr, right: Expr) -> Op:
    kind = right.type if isinstance(right.type, VectorType) else left.type
    if operator not in ARITHMETIC:
        kind = mask_type(kind) if isinstance(kind, VectorType) else INT
    return Op(operator, (left, right), kind)


def joined(operator: str, operands: Iterable[Expr]) -> Expr:
    return reduce(lambda left, right: binary(operator, left, right), operands)


def unary(operator: str, operand: Expr) -> Op:
    return Op(operator, (operand,), INT if operator == "!" else operand.type)


def convert(value: Expr, kind: ValueType) -> Op:
    return Op("convert", (value,), kind)


def bitcast(value: Expr, kind: ValueType) -> Op:
    return Op("bitcast", (value,), kind)


def with_element(value: Expr, element: Type) -> Expr:
    """An integer, or a vector of them, in another integer type. It wraps where it must."""
    own, kind = element_of(value.type), with_lanes(element, lanes_of(value.type))
    if own == element:
        return value
    is_resigned = isinstance(kind, VectorType) and own.size == element.size
    return bitcast(value, kind) if is_resigned else convert(value, kind)


def select(condition: Expr, if_true: Expr, if_false: Expr) -> Op:
    return Op("select", (condition, if_true, if_false), if_true.type)


def lane_of(vector: Expr, number: Expr) -> Op:
    assert isinstance(vector.type, VectorType)
    return Op("lane", (vector, number), vector.type.element)


def service(name: str, *operands: Expr, attribute: str = "") -> Op:
    return Op(name, operands, SERVICES[name][0], attribute)


def extreme(name: str, values: Iterable[Expr]) -> Expr:
    """The `min` or `max` of several indices."""
    return reduce(lambda left, right: service(name, left, right), dict.fromkeys(values))


def is_op(value: Expr, *names: str) -> bool:
    return isinstance(value, Op) and value.name in names


def operands_of(value: Expr) -> tuple[Expr, ...]:
    return value.operands if isinstance(value, Op) else ()


def parts_of(value: Expr) -> list[Expr]:
    """The value and all that is within it, from left to right."""
    found, pending = [], [value]
    while pending:
        found.append(part := pending.pop())
        if isinstance(part, Op):
            pending += part.operands[::-1]
    return found


def map_operands(value: Expr, change: Callable[[Expr], Expr]) -> Expr:
    if not isinstance(value, Op):
        return value
    new = tuple(map(change, value.operands))
    if all(map(is_, new, value.operands)):
        return value
    return Op(value.name, new, value.type, value.attribute)


def substituted(value: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """With other values in the place of some variables and elements."""
    if isinstance(value, Op):
        return map_operands(value, lambda operand: substituted(operand, values))
    return values.get(value, value)


def names_in(value: Expr) -> Iterator[str]:
    for part in parts_of(value):
        if isinstance(part, Var):
            yield part.name
        elif isinstance(part, Index):
            yield from part.form.names
        elif isinstance(part, MemRef):
            yield part.array
            yield from (name for form in part.forms for name, _ in form.terms)
