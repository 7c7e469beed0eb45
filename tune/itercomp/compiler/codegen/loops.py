"""A schedule as C loops."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from itercomp.compiler.codegen.block import Body
from itercomp.compiler.codegen.bounds import Range, covering, range_of
from itercomp.compiler.codegen.freestanding import BARRIER, copies_or_fills, lacks_library
from itercomp.compiler.codegen.memory import Buffer, Memory
from itercomp.compiler.codegen.packing import fill
from itercomp.compiler.codegen.remainders import Blocks, State
from itercomp.compiler.codegen.vector import VectorTypes
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.nest import Constraints, Operation
from itercomp.compiler.ir.schedule import (
    Loop,
    Node,
    Pack,
    Promote,
    Schedule,
    Tile,
    nodes,
    operations,
    outside_tiles,
    tile_origins,
)
from itercomp.compiler.polyhedra.sets import (
    VALUE,
    is_empty,
    limits,
    project,
    projection,
    simplify,
)
from itercomp.core.machine import Dialect


class Loops:
    def __init__(
        self,
        memory: Memory,
        types: VectorTypes,
        packs: Mapping[int, Buffer],
        dialect: Dialect,
        outline: Callable[[Tile, Callable[["Loops"], None]], str],
    ) -> None:
        """`outline` puts what one thread does into a function of its own, and gives the call."""
        self.outline = outline
        self.memory = memory
        self.types = types
        self.writer = types.writer
        self.names = types.writer.names
        self.packs = packs
        self.dialect = dialect

    def write(self, schedule: Schedule, context: Constraints) -> None:
        for node in schedule:
            inside = operations([node])
            if len(inside) == 1:
                self._alone(node, context)
                continue
            assert isinstance(node, Loop | Tile)
            name = node.counter if isinstance(node, Loop) else node.origin
            # Small tiles can leave an operation with no runs at all, and so with no bounds.
            domains = [self._values(node, op) for op in inside if not is_empty(context + op.domain)]
            if not domains:
                continue
            values = covering(name, domains, context, self.names)
            known = context + values.known
            self._around(node, values, partial(Loops.write, schedule=node.body, context=known))

    def _values(self, node: Loop | Tile, operation: Operation) -> Constraints:
        """Constraints on the node's counter or origin, over the names that are set outside it."""
        inner = frozenset(n.counter for n in nodes([node]) if isinstance(n, Loop))
        domain = outside_tiles(operation, tile_origins([node]))
        if isinstance(node, Loop):
            return project(domain, inner - {node.counter})
        found = limits(domain, node.position(operation), inner)
        return tuple(c.substitute({VALUE: Affine.name(node.origin)}) for c in found)

    def _around(self, node: Loop | Tile, values: Range, body: Callable[["Loops"], None]) -> None:
        name = self.names.of(node.counter if isinstance(node, Loop) else node.origin)
        step = 1 if isinstance(node, Loop) else node.size.constant
        team = node.team if isinstance(node, Tile) else None
        pragma = ""
        if team:
            threads = f"(int)itercomp_min({team.threads}, omp_get_max_threads())"
            pragma = f"omp parallel for num_threads({threads}) schedule({team.schedule}, 1)"
        with self.writer.loop(name, values.first, f"{name} < {values.end}", step, pragma):
            if isinstance(node, Tile) and team:
                self.writer.line(self.outline(node, body))
            else:
                body(self)

    def _alone(self, node: Node, context: Constraints) -> None:
        """The loops around a single operation."""
        (operation,) = operations([node])
        inner = {n.counter for n in nodes([node]) if isinstance(n, Loop)}
        origins = tile_origins([node])
        if is_empty(context + operation.domain):
            return
        own = tuple(c for c in operation.domain if not c.names & (inner | origins))
        entry = simplify(own + project(outside_tiles(operation, origins), inner), context)
        pending = tuple(c for c in operation.domain if c not in own)
        with self.writer.when(self.names.tests(entry)):
            self.node(node, State(context + entry, pending))

    def node(self, node: Node, state: State) -> None:
        (operation,) = operations([node])
        match node:
            case Operation():
                assert not state.pending
                self.body(operation, state).run()
                if lacks_library(self.dialect) and copies_or_fills(operation):
                    self.writer.line(BARRIER)
            case Tile():
                own = tuple(c for c in self._values(node, operation) if c[node.origin])
                values = range_of(node.origin, simplify(own, state.context), self.names)
                within = replace(state, context=state.context + values.known)
                self._around(node, values, partial(Loops.node, node=node.body[0], state=within))
            case Pack():
                buffer = self.packs[id(node)]
                barrier = f" {BARRIER}" if lacks_library(self.dialect) else ""
                fill(node, buffer, state.context, self.memory, self.writer, barrier)
                block = replace(state.block, packs={**state.block.packs, node.reference: buffer})
                self.node(node.body[0], replace(state, block=block))
            case Promote(body=(Loop() as loop,)):
                if node.ahead:
                    self.body(operation, state).prefetch(node.references, *node.ahead)
                self._loop(loop, node.references, state)
            case Promote():
                with self.body(operation, state).holding(node.references) as block:
                    self.node(operation, replace(state, block=block))
            case Loop():
                self._loop(node, (), state)

    def body(self, operation: Operation, state: State) -> Body:
        return Body(operation, state.block, self.memory, self.types, self.dialect)

    def _loop(self, loop: Loop, held: tuple[Reference, ...], state: State) -> None:
        """Runs the iterations that all copies share together, and the ragged ones one by one."""
        counter, block = loop.counter, state.block
        inner = {node.counter for node in nodes(loop.body) if isinstance(node, Loop)}
        origins = tile_origins(loop.body)
        later = tuple(c for c in state.pending if c.names & (inner | origins))
        visible = tuple(c for c in state.pending if not c.names & origins)
        own = tuple(c for c in visible if c not in later)
        derived = tuple(c for c in project(visible, inner) if c[counter])
        bounds = simplify(own + derived, state.context)
        shared = tuple(
            c + sum(min(0, c[name]) * (block.width(name) - 1) for name in block.jams)
            for c in bounds
        )
        ragged = [c for c in bounds if any(block.width(name) > 1 for name in c.names)]
        values = range_of(counter, shared, self.names)

        with ExitStack() as scope:
            if ragged:
                scope.enter_context(self.writer.block())
                first, end = (f"{counter}@{part}{len(state.context)}" for part in ("first", "end"))
                for name, text in ((first, values.first), (end, values.end)):
                    self.writer.line(f"const long {self.names.of(name)} = {text};")
                values = Range(self.names.of(first), self.names.of(end), shared)
                from_first = Affine.name(counter) - Affine.name(first)
                has_head = any(c[counter] > 0 for c in ragged)
                if has_head:
                    self._one_by_one(loop, held, state, ragged, (-from_first - 1,))
                if any(c[counter] < 0 for c in ragged):
                    rest = (Affine.name(counter) - Affine.name(end), *[from_first][:has_head])
                    scope.callback(self._one_by_one, loop, held, state, ragged, rest)

            within = State(state.context + bounds, later, block)
            if not held:
                self._passes(loop, values, within, state.context)
                return
            # With a stride, bounds that do not cross may still hold no integer.
            needed, is_exact = projection(bounds, frozenset([counter]))
            runs = is_exact and not ragged and not simplify(needed, state.context)
            with self.writer.block("" if runs else f"if ({values.first} < {values.end})"):
                (operation,) = operations([loop])
                with self.body(operation, state).holding(held) as holding:
                    self._passes(loop, values, replace(within, block=holding), state.context)

    def _one_by_one(
        self,
        loop: Loop,
        held: tuple[Reference, ...],
        state: State,
        ragged: list[Affine],
        part: Constraints,
    ) -> None:
        """A part of `loop`, for each value of the blocked counters that its range follows."""
        block = state.block
        with ExitStack() as loops:
            for counter in [c for c in block.jams if any(bound[c] for bound in ragged)]:
                each = {counter: Affine.name(f"{counter}@each")}
                name, start = self.names.of(f"{counter}@each"), self.names.of(counter)
                test = f"{name} < {start} + {block.width(counter)}"
                loops.enter_context(self.writer.loop(name, start, test, 1))
                block = replace(
                    block,
                    jams={c: jam for c, jam in block.jams.items() if c != counter},
                    lanes=None if block.lanes and block.lanes.counter == counter else block.lanes,
                    renamed={**block.renamed, **each},
                )
                context, pending = (
                    tuple(c.substitute(each) for c in group)
                    for group in (state.context, state.pending)
                )
                state = State(context, pending, block)
            self._loop(loop, held, replace(state, pending=state.pending + part))

    def _passes(self, loop: Loop, values: Range, state: State, outer: Constraints) -> None:
        name = self.names.of(loop.counter)
        if loop.width == 1:
            pragma = self.unrolling(loop)
            with self.writer.loop(name, values.first, f"{name} < {values.end}", 1, pragma):
                self.node(loop.body[0], state)
            return
        with self.writer.block():
            Blocks(loop, values, state, outer, self).write()

    def unrolling(self, loop: Loop) -> str:
        prefix = "GCC " if self.dialect.family == "gcc" else ""
        return f"{prefix}unroll {loop.unroll}" if loop.unroll > 1 else ""
