"""A struct that a function's loops always find in one place, as the kernel would write it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class StructPath:
    """A helper's parameter, and a method's `this`, stand for the path of their argument."""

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

    @property
    def address(self) -> str:
        return self.spelling if self.is_pointer else f"__builtin_addressof({self.spelling})"

    def member(self, name: str) -> tuple[str, str]:
        """Its spelling and its label."""
        access = ("->" if self.is_pointer else ".") + name
        return self.spelling + access, self.label + access
