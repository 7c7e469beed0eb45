"""A whole kernel with counted loops, and with indices in place of pointers that move.

    p = a + n; ... p[i]    ->    p@at = n; ... a[p@at + i]

Sizes and extents are found from this form. Nothing is rewritten from it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.analysis.induction import Closer
from itercomp.compiler.analysis.sums import total
from itercomp.compiler.ir.expressions import Distance, Element, Expression, Variable, rewrite
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    For,
    If,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    statements,
)
from itercomp.core.errors import Location

Roots = dict[str, str]  # the array that each pointer is in, unless that is its own

_UNKNOWN = "distance@unknown"
_latest: list[Kernel] = []  # a kernel and its indexed form: a search asks thousands of times


def indexed(kernel: Kernel) -> Kernel:
    latest = _latest[:]
    if not any(kernel is known for known in latest):
        latest = _latest[:] = [kernel, _Indexer(kernel).kernel()]
    return latest[1]


class _Indexer:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._wide = kernel.pointer_difference
        self._closer = Closer(kernel, by_count=True)
        self._moving = {s.pointer for s in statements(kernel.body) if isinstance(s, Aim)}

    def kernel(self) -> Kernel:
        kernel, zero = self._kernel, total(self._wide)
        body = self._body(self._closer.body(kernel.body), {})
        scalars = self._closer.scalars
        scalars[_UNKNOWN] = Scalar(_UNKNOWN, "the distance of two arrays", self._wide, "local")
        for name in self._moving:
            scalars[f"{name}@at"] = Scalar(f"{name}@at", name, self._wide, "local")
        starts = [Assign(self._at(name), zero, kernel.location) for name in sorted(self._moving)]
        return replace(kernel, scalars=scalars, body=(*starts, *body))

    def _at(self, pointer: str) -> Variable:
        return Variable(f"{pointer}@at", self._wide)

    def _offset(self, pointer: str) -> Expression:
        return self._at(pointer) if pointer in self._moving else total(self._wide)

    def _value(self, root: Expression, roots: Roots) -> Expression:
        def rule(part: Expression) -> Expression | None:
            if isinstance(part, Element) and part.array in self._moving:
                index = total(self._wide, self._at(part.array), rewrite(part.indices[0], rule))
                return replace(part, array=roots.get(part.array, part.array), indices=(index,))
            if not isinstance(part, Distance):
                return None
            if roots.get(part.to, part.to) != roots.get(part.origin, part.origin):
                return Variable(_UNKNOWN, self._wide)
            return total(self._wide, self._offset(part.to), (self._offset(part.origin), -1))

        return rewrite(root, rule)

    def _body(self, body: Sequence[Statement], roots: Roots) -> tuple[Statement, ...]:
        return tuple(new for statement in body for new in self._statement(statement, roots))

    def _statement(self, statement: Statement, roots: Roots) -> Iterator[Statement]:
        def value(root: Expression) -> Expression:
            return self._value(root, roots)

        match statement:
            case Assign():
                target = value(statement.target)
                assert isinstance(target, Variable | Element)
                yield replace(statement, target=target, value=value(statement.value))
            case Aim() if statement.indices[1:]:
                # A walk may cross rows, so only the declared dimensions bound it.
                roots.pop(statement.pointer, None)
                reason = f"the pointer '{statement.pointer}' walks through its rows"
                yield Opaque("other", reason, statement.location, (), frozenset([statement.array]))
            case Aim():
                offset = total(self._wide, self._offset(statement.array), value(*statement.indices))
                yield Assign(self._at(statement.pointer), offset, statement.location)
                roots[statement.pointer] = roots.get(statement.array, statement.array)
            case If():
                condition, other = value(statement.condition), dict(roots)
                then = self._body(statement.then, roots)
                otherwise = self._body(statement.otherwise, other)
                yield If(condition, then, otherwise, statement.location)
                yield from self._merged(roots, other, statement.location)
            case For() | Opaque():
                if isinstance(statement, For):
                    statement = replace(
                        statement,
                        start=value(statement.start),
                        condition=value(statement.condition),
                        requires=tuple(map(value, statement.requires)),
                    )
                else:
                    moved = {f"{name}@at" for name in statement.assigns & self._moving}
                    statement = replace(
                        statement,
                        evaluates=tuple(map(value, statement.evaluates)),
                        mentions=frozenset(roots.get(n, n) for n in statement.mentions),
                        modifies=frozenset(roots.get(n, n) for n in statement.modifies)
                        | moved
                        | (statement.assigns - self._moving),
                    )
                before = dict(roots)
                yield replace(statement, body=self._body(statement.body, roots))
                yield from self._merged(roots, before, statement.location)
            case _:
                yield statement

    def _merged(self, roots: Roots, other: Roots, at: Location) -> Iterator[Statement]:
        """A pointer that may be in either of two arrays may be anywhere in both."""
        for name in sorted(roots.keys() | other.keys()):
            arrays = {roots.get(name, name), other.get(name, name)}
            if self._kernel.arrays[name].storage == "local":
                arrays.discard(name)  # it was not set yet
            if arrays:
                roots[name] = min(arrays)
            if len(arrays) > 1:
                offset = self._at(name)
                anywhere = tuple(
                    Element(array, (offset,), self._kernel.arrays[array].element, at)
                    for array in sorted(arrays)
                )
                reason = f"the pointer '{name}' moves between arrays"
                yield Opaque("other", reason, at, anywhere, modifies=frozenset([offset.name]))
