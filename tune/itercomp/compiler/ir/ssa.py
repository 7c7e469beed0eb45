"""A function's statements, in structured static single assignment (SSA) form.

Loops and branches are regions. Each scalar and pointer has a version for each assignment, and a
`Phi` stands where ways meet. The reader leaves every version at 0 and writes no phis; the pass
`ssa` adds both.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from itercomp.compiler.ir.expressions import INT, Binary, Element, Expression, Value, Variable
from itercomp.core.errors import Location


@dataclass(frozen=True, slots=True)
class Span:
    """Byte offsets into the source file; `end` is just past the closing `;` or `}`.

    One pair of braces can go around several sibling loops only if they have the same `run`:
    no brace, declaration, label or `#if` then separates them.
    """

    start: int
    end: int
    run: tuple[int, int] = (0, 0)


@dataclass(frozen=True, slots=True)
class Declare:
    """A local comes into scope, without a value. An initialiser follows as an `Assign`."""

    target: Value
    location: Location


@dataclass(frozen=True, slots=True)
class Assign:
    """`value` has the target's type, and is an `Address` for a pointer. `x += y` is spelled out."""

    target: Value | Element
    value: Expression
    location: Location


@dataclass(frozen=True, slots=True)
class Phi:
    """`target` is whichever of `sources` was current on the way that led here."""

    target: Value
    sources: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...]
    location: Location
    phis: tuple[Phi, ...] = ()  # after it, each from `then` and from `otherwise`


@dataclass(frozen=True, slots=True)
class Range:
    """A loop's passes as `for (counter = start; condition; counter += step)`.

    That is so if `requires` holds where the loop starts. With a `count`, the counter is not the
    source's: it numbers the passes from 0. `count` is right if nothing in `condition` wraps.
    """

    counter: Variable
    spelling: str  # what to call the counter
    start: Expression
    condition: Expression
    step: int
    count: Expression | None = None
    requires: tuple[Expression, ...] = ()
    unwrapped: tuple[Expression, ...] = ()  # more such tests, where `condition` is not the source's

    @property
    def bound(self) -> Expression:
        """The simplest test that ends the loop, for estimates: it may ignore wrapping."""
        return self.condition if self.count is None else Binary("<", self.counter, self.count, INT)


@dataclass(frozen=True, slots=True)
class RangeText:
    """for (declaration : container)"""

    declaration: str
    name: str  # that it declares
    container: str
    is_fixed: bool  # that text means the same object in every pass


@dataclass(frozen=True, slots=True)
class LoopHeader:
    """Of a `for` loop whose body can have text put in front of it."""

    limit: str  # the right side of its test, as the preprocessor leaves it
    end: int  # in the source file
    elements: RangeText | None = None  # of a range-`for`, whose `limit` is empty


@dataclass(frozen=True, slots=True)
class SourceLoop:
    """A `for`, `while` or `do` loop whose test can be read.

        prologue
        repeat: head; before_test; condition; after_test; leave unless it held; body; step
        results

    A `do` loop has its body before its test. `number` tells it from the kernel's other loops.
    `span` is None where text cannot be put around it, as inside a macro.
    """

    number: int
    condition: Expression
    body: tuple[Statement, ...]
    location: Location
    span: Span | None
    prologue: tuple[Statement, ...] = ()
    before_test: tuple[Statement, ...] = ()
    after_test: tuple[Statement, ...] = ()
    step: tuple[Statement, ...] = ()
    tests_first: bool = True
    parallel: frozenset[str] | None = None  # under `omp parallel for`: the names that are private
    inlined_from: str | None = None  # the function that has it, unless that is the kernel
    is_call: bool = False  # it stands for one of the library, such as `memcpy`
    scope: frozenset[Value] = frozenset()  # what text in front of it can name
    header: LoopHeader | None = None

    # From the pass `ssa`. Scalar evolution turns a phi into an `Assign` where it has a closed form.
    head: tuple[Phi | Assign, ...] = ()  # each from before the loop and from the last pass
    results: tuple[Phi | Assign, ...] = ()  # read later; each from the test and from each `break`

    # From scalar evolution.
    range: Range | None = None
    obstacle: str = ""  # why it has no range. It completes "left as it is: ..."
    stepped: str | None = None  # the integer that its own header alone steps, by a constant

    @property
    def one_pass(self) -> tuple[Statement, ...]:
        test = self.before_test + self.after_test
        return test + self.body + self.step if self.tests_first else self.body + test


Jump = Literal["return", "break", "continue", "goto"]
OpaqueKind = Jump | Literal["label", "loop", "failure", "other"]


@dataclass(frozen=True, slots=True)
class Opaque:
    """A statement that the IR cannot express, and what it may do. No loop around it is rewritten,
    but for a `failure`, as of an assertion: a rewrite then takes only calls that never reach it.

    `reason` completes "left as it is: ...". `body` has the statements within, which may run any
    number of times. Its `phis` come first, and any of them may also be a value that it computes.
    """

    kind: OpaqueKind
    reason: str
    location: Location
    evaluates: tuple[Expression, ...] = ()  # the parts that the IR can express
    reads: tuple[Value, ...] = ()  # all that it names outside `body`
    assigns: tuple[Value, ...] = ()  # those that it may change
    exposes: frozenset[str] = frozenset()  # the arrays that it may store to, or pass on
    body: tuple[Statement, ...] = ()
    label: str | None = None  # of a goto or a label, where it is known
    phis: tuple[Phi, ...] = ()
    appends_to: str = ""  # the `std::vector`, where all that it does is to add an element to one


Statement = Declare | Assign | If | SourceLoop | Opaque
Body = tuple[Statement, ...]


def children(statement: Statement) -> Body:
    """Those of the source: a loop's closed forms are not among them."""
    match statement:
        case If():
            return statement.then + statement.otherwise
        case SourceLoop():
            return statement.prologue + statement.one_pass
        case Opaque():
            return statement.body
    return ()


def statements(body: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement, nested ones too, in the order in which they first run."""
    for statement in body:
        yield statement
        yield from statements(children(statement))


def loops_in(body: Sequence[Statement]) -> Iterator[SourceLoop]:
    return (statement for statement in statements(body) if isinstance(statement, SourceLoop))


def is_loop(statement: Statement) -> bool:
    """One whose test cannot be read counts too."""
    is_unread = isinstance(statement, Opaque) and statement.kind == "loop"
    return is_unread or isinstance(statement, SourceLoop)


def path_to(body: Sequence[Statement], sought: Statement) -> tuple[Statement, ...]:
    """The statements around `sought`, outermost first, and then itself."""
    for statement in body:
        if statement is sought:
            return (statement,)
        if inner := path_to(children(statement), sought):
            return statement, *inner
    return ()


def expressions(statement: Statement) -> tuple[Expression, ...]:
    """What the source evaluates in the statement itself, its children aside."""
    match statement:
        case Assign(target=Element()):
            return statement.target, statement.value
        case Assign():
            return (statement.value,)
        case If() | SourceLoop():
            return (statement.condition,)
        case Opaque():
            return statement.evaluates + statement.reads
    return ()


def joins(statement: Statement) -> tuple[Phi | Assign, ...]:
    """Its phis, and the closed forms that have taken the place of some."""
    if isinstance(statement, SourceLoop):
        return statement.head + statement.results
    return statement.phis if isinstance(statement, If | Opaque) else ()


def with_children(statement: Statement, change: Callable[[Body], Body]) -> Statement:
    """With `change` applied to each list of statements that it holds."""
    match statement:
        case If():
            return replace(
                statement, then=change(statement.then), otherwise=change(statement.otherwise)
            )
        case SourceLoop():
            return replace(
                statement,
                prologue=change(statement.prologue),
                before_test=change(statement.before_test),
                after_test=change(statement.after_test),
                body=change(statement.body),
                step=change(statement.step),
            )
        case Opaque():
            return replace(statement, body=change(statement.body))
    return statement
