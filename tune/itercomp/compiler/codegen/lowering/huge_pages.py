"""Asks Linux for huge pages under the large arrays that a nest fills.

The first store to each page of a new array is a fault, and those can take longer than fast loops.
A huge page serves 512 pages with one fault. It is taken whole, so sparse stores get none.
"""

from collections.abc import Iterator, Sequence
from math import prod

from itercomp.compiler.codegen.lowering.guard import checked_product
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.lowered.statements import EvalStmt, Stmt
from itercomp.compiler.ir.lowered.types import PointerType
from itercomp.compiler.ir.lowered.values import (
    Expr,
    Index,
    Var,
    binary,
    extreme,
    index,
    joined,
    service,
)
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.polyhedra.sets import VALUE, limits
from itercomp.compiler.polyhedra.tuned_sizes import extent
from itercomp.core.machine import Dialect

_LEAST_STORED = 1 << 20  # bytes, at the tuned sizes. `huge_pages.h` tests each call


def has_huge_pages(dialect: Dialect) -> bool:
    """Where `huge_pages.h` knows the system call."""
    macros = dialect.macros
    is_known = "__x86_64__" in macros or "__aarch64__" in macros
    return is_known and "__linux__" in macros and "__LP64__" in macros and not dialect.lacks_library


def advise_huge_pages(nest: Nest) -> Iterator[Stmt]:
    """for i < n: a[i] = ...    ->    huge_pages(a, 0, n - 1, n, sizeof *a)"""
    stores = [
        (_stored_bytes(nest, operation, step.target), operation, step.target)
        for operation in nest.operations
        for step in operation.steps
        if step.predicate is None and isinstance(step.target, Reference)
    ]
    ascending = sorted(stores, key=lambda store: store[0])
    largest = {target.array: (op, target) for size, op, target in ascending if size > _LEAST_STORED}
    for operation, target in largest.values():
        yield from _advice(nest, operation, target)


def _counters_of(operation: Operation, target: Reference) -> list[Affine]:
    return [Affine.name(c) for c in operation.counters if any(s[c] for s in target.subscripts)]


def _stored_bytes(nest: Nest, operation: Operation, target: Reference) -> int:
    storage = nest.storage.get(target.array)
    if not storage or not isinstance(storage.source, Array):
        return 0
    counters = _counters_of(operation, target)
    return storage.type.size * prod(extent(operation.domain, c, nest) for c in counters)


def _advice(nest: Nest, operation: Operation, target: Reference) -> Iterator[Stmt]:
    storage = nest.storage[target.array]
    subscripts = _ranges(operation, target.subscripts)
    counters = _ranges(operation, _counters_of(operation, target))
    if not subscripts or not counters:
        return
    first, last = (
        joined("+", map(checked_product, ends, map(Index, storage.strides)))
        for ends in zip(*subscripts, strict=True)
    )
    stores = checked_product(
        *(binary("+", binary("-", high, low), index(1)) for low, high in counters)
    )
    array = Var(target.array, PointerType(storage.type, const=True))
    yield EvalStmt(service("huge_pages", array, first, last, stores, index(storage.type.size)))


def _ranges(operation: Operation, values: Sequence[Affine]) -> list[tuple[Expr, Expr]]:
    """The least and the greatest of each. Empty unless all have whole bounds."""
    ranges = []
    for value in values:
        bounds = limits(operation.domain, value, frozenset(operation.counters))
        lows = [Index(-bound.without(VALUE)) for bound in bounds if bound[VALUE] == 1]
        highs = [Index(bound.without(VALUE)) for bound in bounds if bound[VALUE] == -1]
        if not lows or not highs:
            return []
        ranges.append((extreme("max", lows), extreme("min", highs)))
    return ranges
