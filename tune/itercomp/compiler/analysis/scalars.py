"""Splits the scalars that a nest assigns into webs, and finds how private each is.

    for i { sum = 0; for k sum += ...; y[i] = sum;      two webs, each with a value for each i:
            sum = 1; for k sum *= ...; z[i] = sum; }    sum[i] and sum@2[i]

A web is a set of assignments, with the reads that they reach.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import networkx as nx

from itercomp.compiler.analysis.liveness import assigned, read_by
from itercomp.compiler.ir.expressions import Variable
from itercomp.compiler.ir.kernel import Assign, Declare, For, If, Statement
from itercomp.core.errors import CannotTune, Reason

Occurrence = tuple[int, str, str]  # a statement's identity, a scalar, and "read" or "write"
Reaching = dict[str, frozenset[tuple[Occurrence, int]]]  # with the outermost back edge crossed
_NO_EDGE = 1 << 30


@dataclass(frozen=True, slots=True)
class Web:
    name: str
    depth: int | None  # private to an iteration of that many loops; None: the user's own variable


def webs(loop: For, live_out: frozenset[str], aliased: frozenset[str]) -> dict[Occurrence, Web]:
    """`aliased` scalars can be reached through pointers, so every assignment to them stays."""
    flow = _Flow(assigned([loop]))
    entry = {name: frozenset({(_outside(name), _NO_EDGE)}) for name in flow.scalars}
    final = flow.through([loop], entry, ())
    for name in sorted(flow.scalars & live_out):
        flow.read(_outside(name), final)
    for occurrence in list(flow.graph):
        if occurrence[1] in aliased:
            flow.graph.add_edge(occurrence, _outside(occurrence[1]))

    found: dict[Occurrence, Web] = {}
    seen: defaultdict[str, int] = defaultdict(int)
    for members in nx.connected_components(flow.graph):
        name = next(iter(members))[1]
        if _outside(name) in members:
            web = Web(name, None)
        else:
            seen[name] += 1
            shared = len(frozenset.intersection(*(frozenset(flow.loops[m]) for m in members)))
            crossed = min(flow.crossed.get(member, _NO_EDGE) for member in members)
            web = Web(f"{name}@{seen[name]}", min(shared, crossed))
        found |= dict.fromkeys(members, web)
    return found


def _outside(name: str) -> Occurrence:
    return 0, name, "outside"


class _Flow:
    """Reaching definitions over structured code."""

    def __init__(self, scalars: frozenset[str]) -> None:
        self.scalars = scalars
        self.graph: nx.Graph[Occurrence] = nx.Graph()
        self.loops: dict[Occurrence, tuple[int, ...]] = {}
        self.crossed: dict[Occurrence, int] = {}
        self.counters: dict[Occurrence, For] = {}

    def read(self, use: Occurrence, reaching: Reaching) -> None:
        self.graph.add_node(use)
        for definition, crossed in reaching[use[1]]:
            if loop := self.counters.get(definition):
                text = f"the counter '{use[1]}' may be read after its loop"
                remedy = "declare it in the for statement"
                raise CannotTune(Reason("not-analysable", text, loop.location, remedy))
            self.graph.add_edge(use, definition)
            self.crossed[use] = min(crossed, self.crossed.get(use, _NO_EDGE))

    def through(
        self, body: Sequence[Statement], reaching: Reaching, loops: tuple[int, ...]
    ) -> Reaching:
        for statement in body:
            for name in sorted(read_by(statement) & self.scalars):
                if not (isinstance(statement, For) and name == statement.counter.name):
                    self.loops[id(statement), name, "read"] = loops
                    self.read((id(statement), name, "read"), reaching)
            match statement:
                case Declare(name=name):
                    reaching = reaching | {name: frozenset()}
                case Assign(target=Variable(name=name)):
                    definition = (id(statement), name, "write")
                    self.graph.add_node(definition)
                    self.loops[definition] = loops
                    reaching = reaching | {name: frozenset({(definition, _NO_EDGE)})}
                case If():
                    then = self.through(statement.then, reaching, loops)
                    reaching = _join(then, self.through(statement.otherwise, reaching, loops))
                case For():
                    reaching = self._loop(statement, reaching, loops)
        return reaching

    def _loop(self, loop: For, reaching: Reaching, loops: tuple[int, ...]) -> Reaching:
        counter = loop.counter.name
        reaching = reaching | {counter: frozenset()}
        inner = (*loops, loop.number)
        carried = {
            name: frozenset((where, min(crossed, len(loops))) for where, crossed in definitions)
            for name, definitions in self.through(loop.body, reaching, inner).items()
        }
        after = _join(reaching, self.through(loop.body, _join(reaching, carried), inner))
        last_value = (id(loop), counter, "write")
        self.counters[last_value] = loop
        return after | {counter: frozenset({(last_value, _NO_EDGE)})}


def _join(first: Reaching, second: Reaching) -> Reaching:
    nothing: frozenset[tuple[Occurrence, int]] = frozenset()
    return {name: first.get(name, nothing) | second.get(name, nothing) for name in first | second}
