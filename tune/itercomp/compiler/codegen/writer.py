"""Indented C, and names for it that collide with nothing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import chain, count

from itercomp.compiler.ir.affine import Affine

_INDENT = "    "
# Compilers allow `$` and more in names. Ours have none, so that `\b` finds their ends.
_ODD = re.compile(r"\W", re.ASCII)


class Names:
    def __init__(self, reserved: frozenset[str], users: Iterable[str]) -> None:
        self._reserved = reserved
        self._given = {n: n for n in users if not _ODD.search(n) and n not in reserved}
        self._taken = set(self._given)
        self._numbered: set[str] = set()

    @property
    def declared(self) -> set[str]:
        return self._taken | self._numbered

    def of(self, name: str) -> str:
        """The one identifier for a name of the nest."""
        if name not in self._given:
            self._given[name] = self._unused(name, self._taken | self._numbered)
            self._taken.add(self._given[name])
        return self._given[name]

    def numbered(self, stem: str, in_scope: set[str]) -> str:
        """An identifier for a variable that lives in one block."""
        stem = _ODD.sub("x", stem.partition("@")[0])
        names = (f"{stem}{'_' * stem[-1].isdigit()}{number}" for number in count())
        name = next(n for n in names if n not in in_scope and self._is_free(n, self._taken))
        in_scope.add(name)
        self._numbered.add(name)
        return name

    def _unused(self, name: str, taken: set[str]) -> str:
        stem = _ODD.sub("x", name.removeprefix("@").replace("@", "_"))
        names = chain([stem, stem + "_"], (f"{stem}_{number}_" for number in count(2)))
        return next(name for name in names if self._is_free(name, taken))

    def _is_free(self, name: str, taken: set[str]) -> bool:
        return name not in taken and name not in self._reserved

    def text(self, affine: Affine) -> str:
        return str(Affine(tuple((self.of(name), c) for name, c in affine.terms), affine.constant))

    def factor(self, affine: Affine) -> str:
        """The same, fit to be an operand of `*`."""
        text = self.text(affine)
        return text if re.fullmatch(r"\w+", text) else f"({text})"

    def test(self, constraint: Affine) -> str:
        positive = Affine(tuple(term for term in constraint.terms if term[1] > 0))
        rest = positive - constraint
        if not positive.terms:
            return f"{self.text(rest - rest.constant)} <= {-rest.constant}"
        if rest.terms and rest.constant == 1:
            return f"{self.text(rest - 1)} < {self.text(positive)}"
        return f"{self.text(positive)} >= {self.text(rest)}"

    def tests(self, constraints: Sequence[Affine]) -> str:
        return " && ".join(map(self.test, constraints)) or "1"


def folded(function: str, values: Iterable[str]) -> str:
    """`min` or `max` of several values."""
    return reduce(lambda a, b: f"itercomp_{function}({a}, {b})", dict.fromkeys(values))


class Writer:
    def __init__(self, names: Names, declares_in_for: bool) -> None:
        self.names = names
        self.lines: list[str] = []
        self._declares_in_for = declares_in_for
        self._scopes: list[set[str]] = [set()]

    def line(self, text: str) -> None:
        self.lines.append(_INDENT * len(self._scopes) + text)

    def variable(self, stem: str) -> str:
        return self.names.numbered(stem, self._scopes[-1])

    @contextmanager
    def block(self, header: str = "") -> Iterator[None]:
        if header.startswith("else"):
            header = f"{self.lines.pop().strip()} {header}"
        self.line(f"{header} {{".lstrip())
        self._scopes.append(set(self._scopes[-1]))
        start = len(self.lines)
        yield
        self._drop_needless_braces(start)
        self._scopes.pop()
        self.line("}")

    def _drop_needless_braces(self, start: int) -> None:
        """Those of a bare block that ends the block which began at line `start`."""
        margin = _INDENT * len(self._scopes)
        own = [n for n in range(start, len(self.lines)) if self.lines[n][len(margin)] != " "]
        if len(own) > 1 and [self.lines[n].strip() for n in own[-2:]] == ["{", "}"]:
            inner = self.lines[own[-2] + 1 : -1]
            self.lines[own[-2] :] = [line.removeprefix(_INDENT) for line in inner]

    @contextmanager
    def when(self, condition: str) -> Iterator[None]:
        if condition == "1":
            yield
        else:
            with self.block(f"if ({condition})"):
                yield

    @contextmanager
    def loop(self, name: str, first: str, test: str, step: int, pragma: str = "") -> Iterator[None]:
        advance = f"{name}++" if step == 1 else f"{name} += {step}"
        if self._declares_in_for:
            self.pragma(pragma)
            with self.block(f"for (long {name} = {first}; {test}; {advance})"):
                yield
        else:
            with self.block():
                self.line(f"long {name};")
                self.pragma(pragma)
                with self.block(f"for ({name} = {first}; {test}; {advance})"):
                    yield

    def pragma(self, text: str) -> None:
        if text:
            self.line(f"#pragma {text}")

    def mentions(self, identifier: str) -> bool:
        return any(re.search(rf"\b{identifier}\b", line) for line in self.lines)
