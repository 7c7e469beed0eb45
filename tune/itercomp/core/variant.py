"""A variant is one way to build a kernel: rewritten loops, macro values and compiler flags."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Replacement:
    """A C expression that does the work of loops `first` to `last`, which are siblings.

    It is false, and has changed nothing, where the original loops must run instead.
    """

    first: int
    last: int
    call: str


@dataclass(frozen=True, slots=True)
class FunctionCopy:
    """The function's own text, compiled once more. A call goes to it where its tests hold."""

    extensions: tuple[str, ...] = ()  # of the instruction set, behind a check of the CPU
    constants: Mapping[str, int] = field(default_factory=dict)  # by their spelling, behind a test
    options: tuple[str, ...] = ()  # of the optimiser, spelt as flags
    flatten: bool = False  # the functions that it calls are inlined, and so compiled as it is
    reassociate: bool = False


@dataclass(frozen=True, slots=True)
class Rewrite:
    """New code for a function. It holds no path or offset, so it outlives edits around it."""

    helpers: str  # goes before the function
    replacements: tuple[Replacement, ...]
    least_sizes: Mapping[str, int] = field(default_factory=dict)  # smaller calls run the original
    block_sizes: tuple[int, ...] = ()  # tiles and register blocks: sizes near them find faults
    paddings: Mapping[str, int] = field(default_factory=dict)  # elements, for local arrays' rows
    names: tuple[str, ...] = ()  # that the helpers declare, and that a later macro would break
    uses_pool: bool = False  # its buffers come from a static pool, which may be full
    copies: tuple[FunctionCopy, ...] = ()  # a call takes the first that fits; all have the calls


def rewrite_key(rewrite: Rewrite | None) -> str:
    """Tells rewrites apart, without another copy of their text."""
    return hashlib.sha256(ascii(rewrite).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Variant:
    """`Variant()` is the original."""

    rewrite: Rewrite | None = None
    macros: Mapping[str, str | None] = field(default_factory=dict)  # None undefines
    flags: tuple[str, ...] = ()
    copy: str = ""  # a finished file to compile in place of `rewrite`, for a test of it

    @property
    def is_unproved(self) -> bool:
        """Our rewrites are proved to keep a function's meaning. Macros and flags are not."""
        return bool(self.macros or self.flags)

    @property
    def block_sizes(self) -> tuple[int, ...]:
        """Sizes near these find faults. Any macro that is a number may be a block's size."""
        numbers = (int(text) for text in self.macros.values() if text and text.isdecimal())
        return (*(self.rewrite.block_sizes if self.rewrite else ()), *numbers)
