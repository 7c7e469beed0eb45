"""What is known of any function, whether or not its statements can be read."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from itercomp.compiler.ir.ssa import Span
from itercomp.core.errors import Reason

# "plain": numbers and pointers, at known places. "deduced": only the C++ compiler can tell.
Result = Literal["void", "plain", "deduced", "other"]


@dataclass(frozen=True, slots=True)
class Formal:
    """A parameter that has a name."""

    name: str
    may_be_class: bool = False  # in C++, by value: a copy of it could run code


@dataclass(frozen=True, slots=True)
class Signature:
    """How to write a function that takes and returns the same. Its texts are preprocessed."""

    formals: tuple[Formal, ...]
    result: Result
    before_name: str  # in C++, the result's type
    after_name: str = ""  # in C, from the parameters on
    padding: tuple[int, ...] = ()  # the bytes of a plain result that are no part of its value


@dataclass(frozen=True, slots=True)
class ThreadBody:
    """The block of an OpenMP directive. The compiler moves it to a function of its own."""

    span: Span  # within the braces
    integers: tuple[str, ...]  # those of the outline that may be read there too


@dataclass(frozen=True, slots=True)
class Copyable:
    """What it takes to compile a function's body again, and have it mean the same."""

    signature: Signature
    body: Span  # within the braces
    is_cplusplus: bool
    is_clang: bool
    redefined: tuple[str, ...] = ()  # the macros that the body defines or undefines
    own_names: tuple[str, ...] = ()  # `__func__` and its like, where the body uses them
    needs_trivial: tuple[str, ...] = ()  # parameters that only a trivial copy can stand for
    is_main: bool = False  # it returns 0 at its end
    can_flatten: bool = False
    thread_bodies: tuple[ThreadBody, ...] = ()
    calls_itself: bool = False  # and its body uses its name for nothing else


@dataclass(frozen=True, slots=True)
class Outline:
    no_copy: Reason | None
    has_static_state: bool  # each copy would have its own, so all calls must go to one
    has_floats: bool  # it, or what it calls in this file
    has_calls: bool
    uses_openmp: bool
    integers: tuple[str, ...]  # C expressions that are safe to evaluate on entry
    takes_constants: bool  # a copy that knows some of those still means the same
    callees: frozenset[str]  # the unqualified names of the file's functions that it may reach
    copyable: Copyable | None = None  # None just where there is `no_copy`
    entry_tests: tuple[tuple[str, str], ...] = ()  # integers that are safe only where a test holds

    def tests_before(self, integers: Collection[str]) -> list[str]:
        return list(dict.fromkeys(test for name, test in self.entry_tests if name in integers))

    def on_entry(self, integer: str) -> str:
        """A C expression for its value, which is 0 where it cannot be read."""
        tests = self.tests_before([integer])
        return f"{tests[0]} ? (long long)({integer}) : 0" if tests else integer
