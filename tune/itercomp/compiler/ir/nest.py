"""A loop nest whose bounds and subscripts are affine, and what must hold for it to be rewritten.

Names that we make up hold an `@`, as in `i@tile`, so that they cannot collide with the user's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    INT,
    LOGICAL,
    Binary,
    Expression,
    Gather,
    Position,
    Reference,
    Select,
    Type,
    Variable,
    operands,
    rewrite,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Scalar
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.ssa import Assign
from itercomp.core.errors import Location

Constraints = tuple[Affine, ...]  # all of them are >= 0

ERRNO = Reference("@errno", (), INT)


@dataclass(frozen=True)
class Step:
    """`if (predicate) target = value`. A `Variable` target lives for one run of its operation."""

    target: Reference | Variable
    value: Expression
    predicate: Expression | None
    rank: int  # its place in the loop body of the source
    location: Location = field(compare=False)
    orders_errno: bool = False
    reduction: str = ""  # steps of one reduction may update their targets in any order
    target_exists: bool = False  # even where the predicate fails, so it may be loaded regardless

    @property
    def reorderable(self) -> bool:
        return bool(self.reduction)

    @property
    def operands(self) -> tuple[Expression, ...]:
        return (self.value,) if self.predicate is None else (self.predicate, self.value)

    @cached_property
    def reads(self) -> tuple[Reference, ...]:
        parts = (part for operand in self.operands for part in walk(operand))
        return tuple(dict.fromkeys(part for part in parts if isinstance(part, Reference)))

    @property
    def writes(self) -> tuple[Reference, ...]:
        return (self.target,) if isinstance(self.target, Reference) else ()

    def certain_parts(self) -> Iterator[Expression]:
        """What is evaluated whatever the data, and so may be evaluated early."""
        if self.predicate is None or self.target_exists:
            yield self.target
        yield from certain(self.operands[0])

    def rewritten(self, rule: Callable[[Expression], Expression | None]) -> Step:
        target = rewrite(self.target, rule)
        assert isinstance(target, Reference | Variable)
        predicate = self.predicate and rewrite(self.predicate, rule)
        return replace(self, target=target, value=rewrite(self.value, rule), predicate=predicate)


def certain(expression: Expression) -> Iterator[Expression]:
    """The parts that are evaluated whenever the whole is."""
    yield expression
    lazy = isinstance(expression, Select) or (
        isinstance(expression, Binary) and expression.operator in LOGICAL
    )
    for operand in operands(expression)[: 1 if lazy else None]:
        yield from certain(operand)


@dataclass(frozen=True)
class Operation:
    """Steps that run, in order, once for each value of `counters` within `domain`.

    `ranks` and `iterations` give the order of the source, whatever was rewritten since: for each
    loop around the steps, its place in its parent's body, and which of its iterations this is.
    """

    name: str
    counters: tuple[str, ...]
    domain: Constraints
    steps: tuple[Step, ...]
    ranks: tuple[int, ...]
    iterations: tuple[Affine, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Operations key many caches, and hashing their expressions anew each time is slow.
        return hash((self.name, self.domain, self.steps))

    @cached_property
    def reads(self) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(read for step in self.steps for read in step.reads))

    @cached_property
    def writes(self) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(write for step in self.steps for write in step.writes))

    @cached_property
    def references(self) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(self.writes + self.reads))

    @cached_property
    def parts(self) -> tuple[Expression, ...]:
        roots = (root for step in self.steps for root in (step.target, *step.operands))
        return tuple(dict.fromkeys(part for root in roots for part in walk(root)))

    @cached_property
    def gathers(self) -> tuple[Gather, ...]:
        return tuple(part for part in self.parts if isinstance(part, Gather))

    @cached_property
    def certain(self) -> frozenset[Expression]:
        return frozenset(part for step in self.steps for part in step.certain_parts())

    @property
    def source_order(self) -> tuple[int, ...]:
        return *self.ranks, self.steps[0].rank

    def fixed_range(self, counter: str) -> range:
        """Empty unless both ends are constants."""
        bounds = sorted((each for each in self.domain if each[counter]), key=lambda b: b[counter])
        if [bound.terms for bound in bounds] != [((counter, -1),), ((counter, 1),)]:
            return range(0)
        return range(-bounds[1].constant, bounds[0].constant + 1)

    def within(self, *constraints: Affine) -> Operation:
        return replace(self, domain=self.domain + constraints)

    def rewritten(self, rule: Callable[[Expression], Expression | None]) -> Operation:
        return replace(self, steps=tuple(step.rewritten(rule) for step in self.steps))

    def substitute(self, values: Mapping[str, Affine]) -> Operation:
        return replace(
            self.rewritten(lambda part: moved(part, values)),
            domain=tuple(constraint.substitute(values) for constraint in self.domain),
            iterations=tuple(iteration.substitute(values) for iteration in self.iterations),
        )


def moved(part: Expression, values: Mapping[str, Affine]) -> Expression | None:
    """A rule for `rewrite` that gives counters other values."""
    if isinstance(part, Reference):
        return replace(part, subscripts=tuple(s.substitute(values) for s in part.subscripts))
    if isinstance(part, Position):
        return replace(part, value=part.value.substitute(values))
    return None


@dataclass(frozen=True, slots=True)
class Storage:
    """What references name. An element lies at `sum(subscript * stride)`.

    `source` is the user's array, or the user's scalar where its value enters or leaves the nest.
    Without one it is private: a scalar or a scratch array, expanded to a copy for each iteration
    that defines it. A scratch array has `lengths`, with 0 for the subscript that picks the copy.
    """

    name: str
    type: Type
    strides: tuple[Affine, ...]
    source: Array | Scalar | None
    lengths: tuple[int, ...] = ()

    def iteration(self, reference: Reference) -> tuple[Affine, ...]:
        """The subscripts that pick a private copy."""
        if not self.lengths:
            return reference.subscripts
        return (reference.subscripts[self.lengths.index(0)],)


@dataclass(frozen=True, slots=True)
class Box:
    """For each dimension, subscripts lie between the least of `lows` and the most of `highs`."""

    strides: tuple[Affine, ...]
    lows: tuple[tuple[Affine, ...], ...]
    highs: tuple[tuple[Affine, ...], ...]


@dataclass(frozen=True, slots=True)
class IndexScan:
    """The least and the greatest that `value` is within `domain`, found by computing them all."""

    value: Expression
    counters: tuple[str, ...]
    domain: Constraints


@dataclass(frozen=True, slots=True)
class GatherExtent:
    """Holds the elements of `array` at an offset plus the sum of each index times its stride."""

    array: str
    offsets: Box
    terms: tuple[tuple[IndexScan | range, Affine], ...]
    apart_from: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RowTable:
    """An array whose rows a table points at. The guard finds `pitch`, which is one of the sizes."""

    array: str
    pitch: str
    rows: tuple[IndexScan, ...]


def table_of(array: str) -> str:
    """The parameter that holds its table of row pointers."""
    return f"{array}@table"


@dataclass(frozen=True, slots=True)
class Guard:
    """What C does not promise, and so is checked at run time."""

    context: Constraints  # `required`, and what the types of the sizes say
    required: Constraints
    forbidden: tuple[Constraints, ...]  # sizes at which a counter or a subscript would wrap
    boxes: Mapping[str, Box]
    distinct: tuple[str, ...]  # arrays whose rows must not overlap
    apart: tuple[tuple[str, str], ...]  # pairs that must not overlap
    unwrapped: tuple[tuple[Box, int, int], ...]  # flat indices, and the limits of their types
    gathered: tuple[GatherExtent, ...] = ()  # a scan reads only what is known to be apart by then
    tables: tuple[RowTable, ...] = ()


@dataclass(frozen=True, slots=True)
class SourceCounter:
    name: str | None  # of the variable; None where we count the loop's passes ourselves
    location: Location
    value: Affine  # in terms of the counters that ascend by 1


@dataclass(frozen=True, slots=True)
class Nest:
    loop: int  # `number` of the outermost loop
    location: Location
    operations: tuple[Operation, ...]
    storage: Mapping[str, Storage]
    inputs: tuple[Scalar, ...]  # scalars that it only reads
    sizes: Mapping[str, Expression | Polynomial]  # integers that are fixed while it runs
    values: Mapping[str, int]  # the sizes in the call that is tuned
    guard: Guard
    calls: int  # how often that call runs it
    conditions: tuple[Expression, ...] = ()  # tested in this order before the arguments are read
    watched: tuple[
        Scalar, ...
    ] = ()  # what the source reads besides `inputs`, which must not change
    finals: tuple[Assign, ...] = ()  # give stepped variables their values after the loop
    spellings: Mapping[str, str] = field(default_factory=dict)  # for `conditions` and `finals`
    last_loop: int | None = None  # where it stands for several loops that follow each other
    is_parallel: bool = False  # by the user's OpenMP directive
    counters: Mapping[tuple[int, ...], SourceCounter] = field(default_factory=dict)  # by ranks
    local_arrays: tuple[Array, ...] = ()  # declared in its loops, so the call declares them anew
    filtered: int | None = None  # the loop whose tests it computes ahead; see ir/filters.py

    @property
    def gathered(self) -> frozenset[str]:
        """The arrays that data indexes."""
        return frozenset(gather.array for op in self.operations for gather in op.gathers)

    @property
    def loops(self) -> range:
        return range(self.loop, (self.loop if self.last_loop is None else self.last_loop) + 1)


DependenceKind = Literal["flow", "anti", "output"]


@dataclass(frozen=True, slots=True)
class Dependence:
    """Runs of `source` that must precede runs of `sink`, since both touch one element.

    In `pairs`, the sink's counters are primed.
    """

    kind: DependenceKind
    source: Operation
    sink: Operation
    source_reference: Reference
    sink_reference: Reference
    pairs: Constraints
    primed: frozenset[str]

    @property
    def suits_lanes(self) -> bool:
        """A vector loads all its lanes before it stores any, as `x[i] = x[i + 1]` needs."""
        steps = self.source.steps
        is_one_store = self.source is self.sink and len(steps) == 1 and not steps[0].predicate
        return is_one_store and self.kind == "anti" and self.source_reference != self.sink_reference

    def distance(self, at_source: Affine, at_sink: Affine) -> Affine:
        primes = {name: Affine.name(f"{name}'") for name in self.primed}
        return at_sink.substitute(primes) - at_source
