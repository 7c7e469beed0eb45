"""A schedule as a loop program. It makes the choices that codegen/loops.py does."""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.codegen.lanes import can_run_idle_lanes
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Constraints, Nest, Operation
from itercomp.compiler.ir.schedule import (
    Loop,
    Node,
    Pack,
    Promote,
    Schedule,
    Tile,
    nodes,
    operations,
    tile_origins,
)
from itercomp.compiler.model.simulation.block import Block, accesses, uses
from itercomp.compiler.model.simulation.elimination import eliminate, tightest
from itercomp.compiler.model.simulation.layout import Layout
from itercomp.compiler.model.simulation.program import Repeat, Statement, when


def _counters(schedule: Schedule) -> frozenset[str]:
    return frozenset(node.counter for node in nodes(schedule) if isinstance(node, Loop))


def _without(constraints: Constraints, names: frozenset[str]) -> Constraints:
    return tuple(c for c in constraints if not any(name in names for name, _ in c.terms))


class Flattener:
    """`pending` is the part of an operation's domain that no loop has enforced yet."""

    def __init__(self, nest: Nest, layout: Layout) -> None:
        self._values, self._layout = nest.values, layout
        self._domains: dict[int, Constraints] = {}

    def schedule(self, schedule: Schedule) -> list[Statement]:
        program: list[Statement] = []
        for node in schedule:
            inside = operations([node])
            if len(inside) > 1:
                assert isinstance(node, Loop | Tile)
                program.append(self._around(node, inside, self.schedule(node.body)))
                continue
            domain = self._domain(inside[0])
            own = _without(domain, _counters((node,)) | tile_origins([node]))
            pending = tuple(c for c in domain if c not in own)
            program += when(own, self._node(node, inside[0], pending, Block()))
        return program

    def _domain(self, operation: Operation) -> Constraints:
        if id(operation) not in self._domains:
            domain = tightest(c.at(self._values) for c in operation.domain)
            self._domains[id(operation)] = domain
        return self._domains[id(operation)]

    def _around(
        self, node: Loop | Tile, inside: tuple[Operation, ...], body: list[Statement]
    ) -> Repeat:
        inner, origins = _counters((node,)), tile_origins([node])
        domains = [_without(self._domain(operation), origins) for operation in inside]
        if isinstance(node, Loop):
            return Repeat(
                node.counter, [eliminate(d, inner - {node.counter}) for d in domains], body
            )
        limits = []
        for operation, domain in zip(inside, domains, strict=True):
            gap = node.position(operation).at(self._values) - Affine.name(node.origin)
            limits.append(eliminate((*domain, gap, -gap), inner))
        return Repeat(node.origin, limits, body, node.size.constant)

    def _node(
        self, node: Node, operation: Operation, pending: Constraints, block: Block
    ) -> list[Statement]:
        match node:
            case Tile():
                body = self._node(node.body[0], operation, pending, block)
                return [self._around(node, (operation,), body)]
            case Pack():
                packs = {**block.packs, node.reference: self._layout.packs[id(node)]}
                body = self._node(node.body[0], operation, pending, replace(block, packs=packs))
                return self._fill(node, operation) + body
            case Promote(body=(Loop() as loop,)):
                return self._loop(loop, node.references, operation, pending, block)
            case Promote():
                holding = replace(block, held=block.held + node.references)
                body = self._node(operation, operation, (), holding)
                return when(pending, self._holding(node.references, operation, block, body))
            case Loop():
                return self._loop(node, (), operation, pending, block)
        assert isinstance(node, Operation)
        return when(pending, accesses(uses(operation), block, self._layout))

    def _holding(
        self, held: tuple[Reference, ...], operation: Operation, block: Block, body: list[Statement]
    ) -> list[Statement]:
        loads = [accesses([(r, False)], block, self._layout) for r in held if r in operation.reads]
        # As loads, since copies that share an element store it once.
        stores = [
            accesses([(r, False)], block, self._layout) for r in held if r in operation.writes
        ]
        return [statement for part in (*loads, body, *stores) for statement in part]

    def _loop(
        self,
        loop: Loop,
        held: tuple[Reference, ...],
        operation: Operation,
        pending: Constraints,
        block: Block,
    ) -> list[Statement]:
        """The iterations that all copies share run together, and the ragged ones one by one."""
        counter, inner, origins = loop.counter, _counters(loop.body), tile_origins(loop.body)
        own = _without(pending, inner | origins)
        later = tuple(c for c in pending if c not in own)
        derived = (c for c in eliminate(_without(pending, origins), inner) if c[counter])
        bounds = tightest((*own, *derived))
        ragged = [name for name in block.jams if any(c[name] for c in bounds)]
        shared = tuple(
            c + sum(min(0, c[name]) * (block.width(name) - 1) for name in ragged) for c in bounds
        )

        program: list[Statement] = []
        holding = replace(block, held=block.held + held)
        for jam, lanes, reach, after in _passes(loop, operation, later):
            within = holding
            if jam * lanes > 1:
                within = replace(within, jams={**block.jams, counter: jam})
            if lanes > 1:
                within = replace(within, vector=counter, lanes=lanes)
            body = self._node(loop.body[0], operation, later, within)
            program.append(Repeat(counter, [shared], body, jam * lanes, reach, after))
        if held:
            program = [Repeat(counter, [shared], self._holding(held, operation, block, program), 0)]
        if not ragged:
            return program

        # `first` is the greatest lower bound, and `back` the negative of the least upper bound.
        value = Affine.name(counter)
        first, back = (f"{counter}@{part}{len(block.jams)}" for part in ("first", "back"))
        from_first, past_last = value - Affine.name(first), value + Affine.name(back) - 1
        head, tail = (
            self._one_by_one(loop, held, operation, pending + part, block, ragged)
            if any(c[counter] * side > 0 and c.names & set(ragged) for c in bounds)
            else []
            for side, part in ((1, (-from_first - 1,)), (-1, (from_first, past_last)))
        )
        program = head + program + tail
        for name, side in ((first, 1), (back, -1)):
            moved = {counter: Affine.name(name) * side}
            limits = tuple(c.substitute(moved) for c in shared if c[counter] * side > 0)
            program = [Repeat(name, [limits], program, step=0)]
        return program

    def _one_by_one(
        self,
        loop: Loop,
        held: tuple[Reference, ...],
        operation: Operation,
        pending: Constraints,
        block: Block,
        ragged: list[str],
    ) -> list[Statement]:
        each = {name: Affine.name(f"{name}@each") for name in ragged}
        single = replace(
            block,
            jams={name: jam for name, jam in block.jams.items() if name not in each},
            vector="" if block.vector in each else block.vector,
            renamed={**block.renamed, **each},
        )
        pending = tuple(c.substitute(each) for c in pending)
        program = self._loop(loop, held, operation, pending, single)
        for name in reversed(ragged):
            offset = each[name] - Affine.name(name)
            bounds = (offset, -offset + (block.width(name) - 1))
            program = [Repeat(f"{name}@each", [bounds], program)]
        return program

    def _fill(self, pack: Pack, operation: Operation) -> list[Statement]:
        """Copies in the order in which the elements lie in the user's array."""
        reference, buffer = pack.reference, self._layout.packs[id(pack)]
        counters = _counters((pack,))
        spanned = sorted(
            sorted(counters & reference.names),
            key=lambda counter: [not subscript[counter] for subscript in reference.subscripts],
        )
        domain = _without(self._domain(operation), tile_origins([pack]))
        domain = eliminate(domain, counters - reference.names)
        program = accesses([(reference, False)], Block(), self._layout)
        program += accesses([(reference, True)], Block(packs={reference: buffer}), self._layout)
        steps = dict.fromkeys(spanned, 1)
        if buffer.panel:
            # The panels take the counter's place, and its values within one come last.
            counter, origin, width, _ = buffer.panel
            offset = Affine.name(counter) - Affine.name("@panel")
            on_grid = Affine.name("@panel") - Affine.name(origin)
            domain += (offset, -offset + (width - 1), on_grid)
            steps = {"@panel" if c == counter else c: width if c == counter else 1 for c in spanned}
            steps[counter] = 1
        for name, step in reversed(steps.items()):
            bounds = domain
            if name == "@panel":
                bounds = (*(c for c in domain if c[name] <= 0), on_grid)
            program = [Repeat(name, [bounds], program, step)]
            domain = eliminate(domain, frozenset({name}))
        return program


def _passes(
    loop: Loop, operation: Operation, later: Constraints
) -> Iterator[tuple[int, int, int, int]]:
    """Whole blocks, then what is left: the jam and lanes of each, and its reach and after."""
    yield loop.jam, loop.lanes, loop.width, 0
    if loop.lanes > 1 and _ends_in_a_vector(loop, operation, later):
        yield 1, loop.lanes, 1, loop.width
        return
    if loop.lanes > 1 and loop.jam > 1:
        yield 1, loop.lanes, loop.lanes, loop.width
    if loop.width > 1:
        yield 1, 1, 1, loop.lanes if loop.lanes > 1 else loop.width


def _ends_in_a_vector(loop: Loop, operation: Operation, later: Constraints) -> bool:
    """Whether the last values run as a vector with idle lanes, and not one by one."""
    kept = {
        reference
        for node in nodes(loop.body)
        if isinstance(node, Promote) and isinstance(node.body[0], Loop)
        for reference in node.references
        if loop.counter in reference.names
    }
    return (
        set(operation.writes) <= kept
        and not any(c[loop.counter] for c in later)
        and can_run_idle_lanes(operation)
    )
