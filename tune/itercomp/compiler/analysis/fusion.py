"""Neighbouring nests as one, so that they can share tiles."""

from collections.abc import Sequence
from dataclasses import replace

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Binary, Constant, Expression, Reference, Variable
from itercomp.compiler.ir.kernel import For, If, Kernel, Scalar, Span, Statement, While, statements
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.core.machine import Dialect
from itercomp.core.spec import Arguments

_ONCE = Variable("itercomp_once", INT)
_NUMBER = -1  # of the loop that is put around them


def joined(
    kernel: Kernel, members: Sequence[Nest], dialect: Dialect, args: Arguments, no_alias: bool
) -> Nest | None:
    """None unless they follow each other directly. A loop of one pass makes them one nest."""
    body = _wrapped(kernel.body, [member.loop for member in members])
    if not any(isinstance(s, For) and s.number == _NUMBER for s in statements(body)):
        return None
    counter = Scalar(_ONCE.name, _ONCE.name, INT, "local")
    wrapped = replace(kernel, body=body, scalars={**kernel.scalars, counter.name: counter})
    found = (n for n in find_nests(wrapped, dialect, args, no_alias).nests if n.loop == _NUMBER)
    if (nest := next(found, None)) is None:
        return None
    operations = tuple(_unwrapped(operation, nest) for operation in nest.operations)
    nest = replace(nest, counters={ranks[1:]: each for ranks, each in nest.counters.items()})
    return replace(nest, loop=members[0].loop, last_loop=members[-1].loop, operations=operations)


def _wrapped(body: tuple[Statement, ...], numbers: list[int]) -> tuple[Statement, ...]:
    own = [s.number if isinstance(s, For | While) else None for s in body]
    for first in range(len(body)):
        end = first + len(numbers)
        if own[first:end] == numbers and (loop := _once(body[first:end])):
            return *body[:first], loop, *body[end:]
    return tuple(
        replace(s, then=_wrapped(s.then, numbers), otherwise=_wrapped(s.otherwise, numbers))
        if isinstance(s, If)
        else s
        for s in body
    )


def _once(loops: tuple[Statement, ...]) -> For | None:
    spans = [s.span for s in loops if isinstance(s, For | While) and s.span]
    if len(spans) < len(loops) or len({span.run for span in spans}) > 1:
        return None
    test = Binary("<", _ONCE, Constant(1, INT), INT)
    span = Span(spans[0].start, spans[-1].end, spans[0].run)
    location = loops[0].location
    return For(_NUMBER, _ONCE, Constant(0, INT), test, 1, False, loops, location, span, True)


def _unwrapped(operation: Operation, nest: Nest) -> Operation:
    once = operation.counters[0]

    def narrowed(part: Expression) -> Expression | None:
        """A private scalar has a subscript for each loop around it."""
        if not isinstance(part, Reference) or nest.storage[part.array].source:
            return None
        if part.subscripts[:1] == (Affine.name(once),):
            return replace(part, subscripts=part.subscripts[1:])
        return None

    inner = operation.rewritten(narrowed).substitute({once: Affine()})
    return replace(
        inner,
        counters=inner.counters[1:],
        domain=tuple(c for c in inner.domain if c.terms or c.constant < 0),
        ranks=inner.ranks[1:],
        iterations=inner.iterations[1:],
    )
