"""Runs a pass, and then checks or prints what it made."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar

from itercomp.compiler.ir.checking import InvalidIr

P = ParamSpec("P")
T = TypeVar("T")
Context = TypeVar("Context")

CHECK_VARIABLE = "ITERCOMP_CHECK_IR"  # the tests and the fuzzer set it
_dump: ContextVar[tuple[str, list[str]] | None] = ContextVar("dump", default=None)


@dataclass(frozen=True)
class Form(Generic[T]):
    """One of the IRs: its printer, and its checker, which raises `InvalidIr`."""

    show: Callable[[T], str]
    check: Callable[[T], None]


@dataclass(frozen=True)
class Pass(Generic[P, T]):
    """`run` returns a new value, in the IR that `form` describes."""

    name: str
    run: Callable[P, T]
    form: Form[T]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        result, dump = self.run(*args, **kwargs), _dump.get()
        if dump or os.environ.get(CHECK_VARIABLE):
            try:
                self.form.check(result)
            except AssertionError as fault:
                error = InvalidIr(f"after the pass '{self.name}': {fault}")
                error.add_note(self.form.show(result))
                raise error from fault
        if dump and dump[0] == self.name:
            dump[1].append(self.form.show(result))
        return result


def run_all(passes: Iterable[Pass[[T, Context], T]], value: T, context: Context) -> T:
    for each in passes:
        value = each(value, context)
    return value


@contextmanager
def dumping(name: str) -> Iterator[list[str]]:
    """The list gets the IR after each run of that pass. Every pass is checked meanwhile."""
    texts: list[str] = []
    token = _dump.set((name, texts))
    try:
        yield texts
    finally:
        _dump.reset(token)
