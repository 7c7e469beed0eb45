"""A C function as the front end reads it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from itercomp.compiler.ir.expressions import Element, Expression, Type, Variable, rewrite
from itercomp.core.errors import Location, Reason

Storage = Literal["parameter", "local", "static-local", "global", "field"]
_LONG = Type("long", "signed", 8)


@dataclass(frozen=True, slots=True)
class Scalar:
    """`name` is a C identifier, unique in the kernel. `spelling` is what the source calls it."""

    name: str
    spelling: str
    type: Type
    storage: Storage
    address_taken: bool = False
    const: bool = False
    defined_here: bool = True  # false for a global that another file defines
    initial: int | float | None = None  # of a global, where this file gives it
    register: bool = False  # C forbids taking its address
    owner: str | None = None  # of a field: the pointer that leads to its struct
    is_enum: bool = False  # C++ may not turn it into a number without a cast
    may_alias: bool = False  # it may be reached through a type with that attribute

    @property
    def safe_spelling(self) -> str:
        """For a place where the source need not read it, so that its struct may be missing."""
        return f"({self.owner}?{self.spelling}:0)" if self.owner else self.spelling


@dataclass(frozen=True, slots=True)
class Array:
    """An array or a pointer. `dimensions[0]` is None where the declaration does not give it."""

    name: str
    spelling: str
    element: Type
    dimensions: tuple[Expression | None, ...]
    storage: Storage
    is_pointer: bool  # false for an object of its own, which overlaps no other such object
    const: bool = False  # its elements
    restrict: bool = False
    volatile: bool = False
    defined_here: bool = True
    initialised: bool = False  # a global with an initialiser: its contents are not ours to make up
    row_length: Span | None = None  # in the declaration, where nothing would notice a longer one
    owner: str | None = None  # of a field: the pointer that leads to its struct
    in_memory: bool = False  # a pointer that a store through another one could change
    may_alias: bool = False  # its memory may hold objects of any type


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
    """A local scalar or array comes into scope. An initialiser follows as an `Assign`."""

    name: str
    location: Location


@dataclass(frozen=True, slots=True)
class Assign:
    """`value` has the target's type. `x += y` and `x++` are spelled out."""

    target: Variable | Element
    value: Expression
    location: Location


@dataclass(frozen=True, slots=True)
class Aim:
    """`pointer = &array[indices...]`. The pointer is an array of one dimension, and may move."""

    pointer: str
    array: str
    indices: tuple[Expression, ...]
    location: Location


@dataclass(frozen=True, slots=True)
class If:
    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...]
    location: Location


@dataclass(frozen=True, slots=True)
class For:
    """`for (counter = start; condition; counter += step) body`. The body leaves `counter` alone.

    With `steps_first` the step comes between the test and the body, as in `for (k = n; k-- > 0;)`.
    `number` counts the kernel's loops in source order. `span` is None where text cannot be put
    around the loop, as inside a macro.
    """

    number: int
    counter: Variable
    start: Expression
    condition: Expression
    step: int
    steps_first: bool
    body: tuple[Statement, ...]
    location: Location
    span: Span | None
    declares_counter: bool = False  # `for (int i = ...`: the counter has no `Declare`
    requires: tuple[Expression, ...] = ()  # at its start; else the source does something else
    parallel: frozenset[str] | None = None  # under `omp parallel for`: the names that are private


@dataclass(frozen=True, slots=True)
class While:
    """Any other loop whose test can be read. `number` and `span` are as in `For`.

    Each test is `before_test`, `condition`, and then `after_test` whatever the outcome.
    `initial` and `step` are the outer clauses of a `for`. A `do` loop does not test first.
    """

    number: int
    condition: Expression
    body: tuple[Statement, ...]
    location: Location
    span: Span | None
    initial: tuple[Statement, ...] = ()
    before_test: tuple[Statement, ...] = ()
    after_test: tuple[Statement, ...] = ()
    step: tuple[Statement, ...] = ()
    tests_first: bool = True


@dataclass(frozen=True, slots=True)
class Opaque:
    """A statement that the IR cannot express. No loop around it is rewritten.

    `reason` completes "left as it is: ...". `evaluates` has the parts that the IR can express,
    `mentions` every scalar and array that it names outside `body`, and `modifies` those that it
    may change, or pass on by address. `assigns` leaves out of those the arrays of which only
    elements change. `body` has the statements within, which may run any number of times.
    """

    kind: Literal["return", "break", "continue", "goto", "loop", "other"]
    reason: str
    location: Location
    evaluates: tuple[Expression, ...] = ()
    mentions: frozenset[str] = frozenset()
    modifies: frozenset[str] = frozenset()
    body: tuple[Statement, ...] = ()
    assigns: frozenset[str] = frozenset()


Statement = Declare | Assign | Aim | If | For | While | Opaque
_S = TypeVar("_S", bound=Statement)


@dataclass(frozen=True, slots=True)
class Parameter:
    """Unless `name` is in `Kernel.scalars` or `Kernel.arrays`, no input can be made up for it."""

    name: str
    declaration: str  # as C, for messages
    location: Location


@dataclass(frozen=True, slots=True)
class Kernel:
    """A function, and the file that defines it.

    `fingerprint` maps the function and each thing that it uses ("function f", "type t",
    "global g") to a digest of its preprocessed text, which holds no path and no line number.
    """

    function: str
    source: Path
    location: Location
    span: Span  # the whole definition, attributes included
    parameters: tuple[Parameter, ...]
    returns: Type | None  # None for void, and for anything but an arithmetic type
    scalars: Mapping[str, Scalar]
    arrays: Mapping[str, Array]
    body: tuple[Statement, ...]
    fingerprint: Mapping[str, str]
    headers: tuple[Path, ...]  # the project's own, not the system's
    reserved: frozenset[str]  # macros and file-scope names: generated code may not declare them
    macros: frozenset[str] = frozenset()
    section: str | None = None
    pointer_difference: Type = _LONG
    qualified_name: str = ""  # names the function at the end of its file, as `::dsp::fir` in C++
    outermost_scope: int | None = None  # where the namespaces around it start: helpers go there
    frozen: Reason | None = None  # why none of its loops may be rewritten
    unset_members: tuple[str, ...] = ()  # of static structs, in loops: only a driver can set them


def children(statement: Statement) -> tuple[Statement, ...]:
    match statement:
        case If():
            return statement.then + statement.otherwise
        case For() | Opaque():
            return statement.body
        case While():
            test = statement.before_test + statement.after_test
            return statement.initial + test + statement.body + statement.step
    return ()


def statements(body: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement, nested ones too, in source order."""
    for statement in body:
        yield statement
        yield from statements(children(statement))


def expressions(statement: Statement) -> tuple[Expression, ...]:
    """Those of the statement itself, not of its children."""
    match statement:
        case Assign():
            return statement.target, statement.value
        case Aim():
            return statement.indices
        case If() | While():
            return (statement.condition,)
        case For():
            return statement.start, statement.condition
        case Opaque():
            return statement.evaluates
    return ()


def rewritten(statement: _S, rule: Callable[[Expression], Expression | None]) -> _S:
    """With `rule` applied to its expressions, and to those of its children."""

    def new(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(new, value))
        if isinstance(value, Statement):
            return rewritten(value, rule)
        return rewrite(value, rule) if isinstance(value, Expression) else value

    return replace(
        statement, **{f.name: new(getattr(statement, f.name)) for f in fields(statement)}
    )
