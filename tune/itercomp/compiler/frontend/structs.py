"""The places that a struct may have: one that never changes, scalars, or an array's element."""

from dataclasses import dataclass

from itercomp.compiler.ir.expressions import Expression, Pointer
from itercomp.compiler.ir.ssa import Body


@dataclass(frozen=True, slots=True)
class StructPath:
    """A struct that a function's loops always find in one place, as the kernel would write it.

    A helper's parameter, and a method's `this`, stand for the path of their argument.
    """

    spelling: str  # of the struct, or of a pointer to it
    label: str  # the same, without what gets round `private`
    record: str  # its type: see `Node.record`
    is_pointer: bool = False
    owner: str | None = None  # the pointer that leads to it, which may be null
    const: bool = False
    is_copy: bool = False  # it was passed by value, so its own arrays are not the caller's
    is_given: bool = (
        False  # by a parameter or a static, so that made-up inputs would have to set it
    )
    is_initialised: bool | None = None  # None unless it is static
    scope: int = 0  # tells it from others that are spelled the same elsewhere in the kernel

    @property
    def address(self) -> str:
        return self.spelling if self.is_pointer else f"__builtin_addressof({self.spelling})"

    def member(self, name: str) -> tuple[str, str]:
        """Its spelling and its label."""
        access = ("->" if self.is_pointer else ".") + name
        return self.spelling + access, self.label + access


@dataclass(frozen=True, slots=True)
class Split:
    """A struct whose numbers are scalars of their own, or constants. Offsets are in bytes."""

    numbers: tuple[tuple[int, Expression], ...]
    offset: int = 0  # of the part that is meant


@dataclass(frozen=True, slots=True)
class InArray:
    """A struct in memory, at `start + offset` and each index of `terms` times its bytes.

    A variable that points or refers to one has a view, which is a pointer, for each type of number.
    """

    start: StructPath | tuple[Pointer, ...]
    terms: tuple[tuple[Expression, int], ...] = ()
    offset: int = 0
    holder: str = ""  # the pointer in memory that leads to `start`, if there is one


Struct = StructPath | Split | InArray


@dataclass(frozen=True, slots=True)
class Located:
    """`struct` is there once `statements` have run."""

    struct: Struct
    statements: Body = ()
