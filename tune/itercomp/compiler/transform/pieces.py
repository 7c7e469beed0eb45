"""Cuts all the statements of a loop body where any of them is cut, as at an image's edges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase

from itercomp.compiler.ir.expressions import Expression, Reference
from itercomp.compiler.ir.nest import Constraints, Nest, Operation
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.polyhedra.sets import complement, is_empty, simplify
from itercomp.compiler.transform.merging import can_merge

_MOST_PIECES = 9  # a plane's inside, edges and corners

Piece = tuple[Constraints, tuple[Operation, ...]]  # with the statements that run in all of it


def align_pieces(nest: Nest, options: CompilerOptions) -> Nest:
    """Each piece gets its own temporaries, which then need no storage.

    for x in 0..1: t[x] = a[0]                for x in 0..1: { t0 = a[0]; y[x] = t0 * t0; }
    for x in 1..n: t[x] = a[x - 1]      ->    for x in 1..n: { t1 = a[x - 1]; y[x] = t1 * t1; }
    for x in 0..n: y[x] = t[x] * t[x]
    """
    operations: list[Operation] = []
    storage = dict(nest.storage)
    for _, run in groupby(nest.operations, key=lambda op: (op.ranks, op.counters)):
        body = list(run)
        names = _temporaries(body, nest)
        pieces = _pieces(body, nest.guard.context) if names else []
        operations += [] if pieces else body
        for number, (domain, statements) in enumerate(pieces):
            own = {name: f"{name}_{number}" for name in names}
            storage |= {new: replace(storage[old], name=new) for old, new in own.items()}
            operations += (
                replace(renamed(each, own), name=each.name + ascii_lowercase[number], domain=domain)
                for each in statements
            )
    return replace(nest, operations=tuple(operations), storage=storage)


def _temporaries(body: Sequence[Operation], nest: Nest) -> list[str]:
    """The scalars that live for one pass of it, if the cuts keep any of them in memory."""
    elsewhere = {r.array for op in nest.operations if op not in body for r in op.references}
    depth = len(body[0].counters)
    names = dict.fromkeys(
        each.array
        for operation in body
        for each in operation.references
        if nest.storage[each.array].source is None and len(each.subscripts) == depth
        if each.array not in elsewhere
    )

    def is_cut(name: str) -> bool:
        uses = [n for n, op in enumerate(body) if any(r.array == name for r in op.references)]
        return not can_merge(body[uses[0] : uses[-1] + 1])

    return list(names) if any(map(is_cut, names)) else []


def _pieces(body: Sequence[Operation], context: Constraints) -> list[Piece]:
    """They do not overlap. There are none where there would be too many."""
    pieces: list[Piece] = []
    for operation in body:
        pieces = list(_cut(pieces, operation, context))
        if len(pieces) > _MOST_PIECES:
            return []
    return pieces


def _cut(pieces: Sequence[Piece], operation: Operation, context: Constraints) -> Iterator[Piece]:
    left = [] if is_empty(context + operation.domain) else [operation.domain]
    for domain, statements in pieces:
        if is_empty(context + domain + operation.domain):
            yield domain, statements
            continue
        yield simplify(domain + operation.domain, context), (*statements, operation)
        yield from ((rest, statements) for rest in outside([domain], operation.domain, context))
        left = outside(left, domain, context)
    yield from ((rest, (operation,)) for rest in left)


def outside(
    pieces: Sequence[Constraints], removed: Constraints, context: Constraints
) -> list[Constraints]:
    """What is left of `pieces`."""
    found = []
    for piece in pieces:
        if is_empty(context + piece + removed):
            found.append(piece)
            continue
        parts = (piece + other for other in complement(simplify(removed, context + piece)))
        found += (simplify(part, context) for part in parts if not is_empty(context + part))
    return found


def renamed(operation: Operation, names: dict[str, str]) -> Operation:
    def rule(part: Expression) -> Expression | None:
        if isinstance(part, Reference) and part.array in names:
            return replace(part, array=names[part.array])
        return None

    return operation.rewritten(rule)
