"""C identifiers for the IR's names, which collide with nothing."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, count
from typing import Protocol

# Compilers allow `$` and more in names. Ours have none, so that `\b` finds their ends.
_ODD = re.compile(r"\W", re.ASCII)


class Spelling(Protocol):
    def of(self, name: str) -> str: ...


@dataclass(frozen=True, slots=True)
class SourceSpellings:
    """For code within the user's function."""

    spellings: Mapping[str, str]

    def of(self, name: str) -> str:
        return self.spellings[name]


class Identifiers:
    """Those of `names` that are identifiers already, and not `reserved`, stay as they are."""

    def __init__(self, reserved: frozenset[str], names: Iterable[str]) -> None:
        self._reserved = reserved
        self._given = {n: n for n in names if not _ODD.search(n) and n not in reserved}
        self._taken = set(self._given)
        self._numbered: set[str] = set()
        self._next: dict[str, int] = {}  # of each stem, the first number that may be free here

    @property
    def declared(self) -> set[str]:
        return self._taken | self._numbered

    def of(self, name: str) -> str:
        if name not in self._given:
            stem = _ODD.sub("x", name.removeprefix("@").replace("@", "_"))
            options = chain([stem, stem + "_"], (f"{stem}_{number}_" for number in count(2)))
            free = (n for n in options if self._is_free(n) and n not in self._numbered)
            self._given[name] = next(free)
            self._taken.add(self._given[name])
        return self._given[name]

    def declare(self, name: str) -> str:
        """A temporary gets the first number that is free in the present scope."""
        if "#" not in name:
            return self.of(name)
        stem = _ODD.sub("x", name.partition("#")[0].removeprefix("@").partition("@")[0])
        stem += "_" * stem[-1].isdigit()
        numbers = (n for n in count(self._next.get(stem, 0)) if self._is_free(f"{stem}{n}"))
        number = next(numbers)
        self._next[stem], self._given[name] = number + 1, f"{stem}{number}"
        self._numbered.add(self._given[name])
        return self._given[name]

    @contextmanager
    def scope(self) -> Iterator[None]:
        outer = dict(self._next)
        yield
        self._next = outer

    def _is_free(self, name: str) -> bool:
        return name not in self._taken and name not in self._reserved
