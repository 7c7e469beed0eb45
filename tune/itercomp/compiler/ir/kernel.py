"""A C function as the front end reads it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from itercomp.compiler.ir.definitions import Definitions
from itercomp.compiler.ir.expressions import Expression, Type
from itercomp.compiler.ir.outline import Outline
from itercomp.compiler.ir.ssa import Span, Statement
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
    label: str = ""  # of a field: for messages, where `spelling` has to get round `private`
    tested: str | None = None  # of a flag for "is not null": the array, if a store could move it
    usual: int | None = None  # a value that a rewrite may take it to have, behind a test
    stands_for_copy: bool = False  # of a field: a helper got its struct by value

    @property
    def in_memory(self) -> bool:
        """Whether code that does not name it may read or change it."""
        return self.address_taken or self.storage in ("global", "static-local")

    @property
    def safe_spelling(self) -> str:
        """For a place where the source need not read it, so that its struct may be missing."""
        return f"({self.owner}?{self.spelling}:0)" if self.owner else self.spelling


@dataclass(frozen=True, slots=True)
class Table:
    """A static array that can change only while one of `writers` runs."""

    length: int  # in elements
    writers: tuple[Span, ...] = ()  # the bodies of functions, within their braces
    is_const: bool = True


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
    is_enum: bool = False  # its elements: C++ passes it for an array of integers only with a cast
    label: str = ""  # of a field: for messages, where `spelling` has to get round `private`
    holder: str = ""  # the pointer in memory, where `spelling` casts it
    # Unless it is 0, `spelling` is a table whose entries have so many bytes, and start with a
    # pointer to a row. A guard finds the pitch of those rows.
    row_entry: int = 0
    setter: str = ""  # points it at `{}`, where `spelling` cannot be assigned to
    table: Table | None = None  # where a copy of it can be kept between calls


@dataclass(frozen=True, slots=True)
class Parameter:
    """Unless `name` is in `Kernel.scalars` or `Kernel.arrays`, no input can be made up for it."""

    name: str
    declaration: str  # as C, for messages
    location: Location


@dataclass(frozen=True)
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
    unset_members: tuple[str, ...] = ()  # fields in loops that only a driver can set
    instance: str = ""  # of a template: a constant test for the instance that has been read
    outline: Outline | None = None  # None for Fortran, and for a file that cannot be read

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self.body)

    def symbol(self, name: str) -> Scalar | Array:
        return self.scalars.get(name) or self.arrays[name]
