"""Takes several nests through one tile of rows at a time, while those are in cache.

for i: for j: x[i] += a[i][j] * u[j]          for each tile of i:
for j: for i: y[j] += a[i][j] * x[i]    ->        for i in it: for j: x[i] += ...
                                                  for j: for i in it: y[j] += ...
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import networkx as nx

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Operation
from itercomp.compiler.ir.schedule import Schedule
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.compiler.transform.tiling import shifted, tile


def fuse(operations: Sequence[Operation], scope: Scope) -> Schedule | None:
    """`operations` are those of several nests. Along the rows of a table that they share."""
    if not all(op.ranks for op in operations):  # one gives a counter its last value
        return None
    rows = _rows(operations, scope)
    inside = [op for op in operations if op.ranks[0] in rows]
    inside = [op for op in inside if rows[op.ranks[0]].names <= set(op.counters)]
    if len({op.ranks[0] for op in inside}) < len({op.ranks[0] for op in operations}):
        return None

    graph: nx.DiGraph[Operation] = nx.DiGraph()
    graph.add_nodes_from(operations)
    graph.add_edges_from((d.source, d.sink) for d in scope.dependences(operations))
    later = {op for member in inside for op in nx.descendants(graph, member)} - set(inside)
    if any(nx.descendants(graph, op) & set(inside) for op in later):
        return None
    earlier = [op for op in operations if op not in inside and op not in later]
    parts = earlier, inside, [op for op in operations if op in later]
    if any(count > 1 for count in Counter(_privates(parts, scope)).values()):
        return None
    positions = shifted(scope.dependences(inside), {op.name: rows[op.ranks[0]] for op in inside})
    if positions is None:
        return None
    size = Affine.name("fused_rows@size")
    shared = tile(inside, "row@fused", size, positions, lambda ops: distribute(ops, scope))
    return *distribute(parts[0], scope), shared, *distribute(parts[2], scope)


def _rows(operations: Sequence[Operation], scope: Scope) -> dict[int, Affine]:
    """By nest, the counter that picks the row of a table which another nest uses too."""
    by_table: defaultdict[str, dict[int, Affine]] = defaultdict(dict)
    ranks = {}
    for operation in operations:
        for reference in operation.references:
            if not reference.subscripts or scope.nest.storage[reference.array].source is None:
                continue
            terms = [t for t in reference.subscripts[0].terms if t[0] in operation.counters]
            if terms:
                outermost = min(terms, key=lambda term: operation.counters.index(term[0]))
                by_table[reference.array].setdefault(operation.ranks[0], Affine((outermost,)))
                ranks[reference.array] = len(reference.subscripts)
    rows: dict[int, Affine] = {}
    for table in sorted(by_table, key=ranks.__getitem__):
        if len(by_table[table]) > 1:
            rows |= by_table[table]
    return rows


def _privates(parts: Sequence[Sequence[Operation]], scope: Scope) -> Iterator[str]:
    """An expanded scalar has a buffer for one tile, so its uses must stay in one part."""
    for part in parts:
        names = {reference.array for op in part for reference in op.references}
        yield from (name for name in names if scope.nest.storage[name].source is None)
