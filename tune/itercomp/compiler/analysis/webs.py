"""Out of SSA form: the scalars that a nest must store, and how private each is.

    for i { sum = 0; for k sum += ...; y[i] = sum;      two webs, each with a value for each i:
            sum = 1; for k sum *= ...; z[i] = sum; }    sum@1[i] and sum@2[i]

A web is a set of versions that phis connect. They share one place, so a phi needs no code.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

import networkx as nx

from itercomp.compiler.ir.definitions import Definitions, defined_by
from itercomp.compiler.ir.expressions import Value, Variable
from itercomp.compiler.ir.ssa import Assign, Declare, Phi, SourceLoop, Statement, children


@dataclass(frozen=True, slots=True)
class Web:
    name: str
    depth: int | None  # private to an iteration of that many loops; None: the user's own variable


def webs(
    loops: Sequence[SourceLoop],
    inside: Definitions,
    stored: Sequence[Value],
    live: Set[Value],
    in_memory: Set[str],
) -> dict[Value, Web]:
    """Of the `stored` values, and the sources of their phis. `live` ones are read later."""
    graph: nx.Graph[Value] = nx.Graph()
    pending = list(stored)
    graph.add_nodes_from(pending)
    for value in pending:
        if isinstance(phi := inside.of.get(value), Phi):
            pending += (source for source in phi.sources if source not in graph)
            graph.add_edges_from((value, source) for source in phi.sources)

    depths = dict(_depths(loops, 0))
    found: dict[Value, Web] = {}
    seen: Counter[str] = Counter()
    for value in inside.of:
        if value not in graph or value in found:
            continue
        members = nx.node_connected_component(graph, value)
        if value.name in in_memory or any(m in live or m not in inside for m in members):
            web = Web(value.name, None)
        else:
            seen[value.name] += 1
            # Where a variable is declared does not say how long its value must last.
            given = [m for m in members if not isinstance(inside.of[m], Declare)] or members
            web = Web(f"{value.name}@{seen[value.name]}", min(depths[m] for m in given))
        found |= {member: web for member in members if member in inside}
    return found


def settled_values(inside: Definitions) -> set[Value]:
    """The scalars whose place nothing else takes until their own statement runs again."""
    merged = {s for each in inside.of.values() if isinstance(each, Phi) for s in each.sources}
    last = {value.name: value for value in inside.of}
    return {
        value
        for value, definition in inside.of.items()
        if isinstance(value, Variable) and not isinstance(definition, Declare)
        if last[value.name] == value or (isinstance(definition, Assign) and value not in merged)
    }


def _depths(body: Sequence[Statement], depth: int) -> Iterator[tuple[Value, int]]:
    """A phi of a loop's head lasts from one pass to the next, so it counts as outside the loop."""
    for statement in body:
        head = statement.head if isinstance(statement, SourceLoop) else ()
        for value, definition in defined_by(statement):
            yield value, depth + (isinstance(definition, Assign) and definition in head)
        if isinstance(statement, SourceLoop):
            yield from _depths(statement.prologue, depth)
            yield from _depths(statement.one_pass, depth + 1)
        else:
            yield from _depths(children(statement), depth)
