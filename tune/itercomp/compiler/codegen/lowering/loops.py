"""A schedule's tiles and loops as statements, with their bounds."""

from dataclasses import dataclass, replace

from itercomp.compiler.codegen.freestanding import copies_or_fills
from itercomp.compiler.codegen.lowering.bounds import (
    LoopRange,
    SetSolver,
    covering,
    guarded,
    range_of,
)
from itercomp.compiler.codegen.lowering.packing import fill
from itercomp.compiler.codegen.lowering.prefetching import RowPrefetcher
from itercomp.compiler.codegen.lowering.remainders import LoopSplitter, unrolling
from itercomp.compiler.codegen.lowering.steps import LoopState, StepLowering
from itercomp.compiler.codegen.memory import Buffer
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Reference
from itercomp.compiler.ir.lowered.statements import (
    BlockShape,
    DeclStmt,
    EvalStmt,
    ForStmt,
    IfStmt,
    ParallelLoop,
    ScopeStmt,
    Stmt,
    Stmts,
    used_names,
)
from itercomp.compiler.ir.lowered.types import INDEX, ArrayType
from itercomp.compiler.ir.lowered.values import Const, Var, binary, index, service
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
    outside_tiles,
    tile_origins,
)

_Bounds = tuple[LoopRange, Constraints, Constraints]


def lower_loops(
    nest: Nest,
    workspace: Workspace,
    solver: SetSolver,
    fences: bool = False,
    prefetches: bool = False,
) -> Stmts:
    """With `fences`, no C compiler turns a loop into a call of `memcpy` or `memset`."""
    fence = (EvalStmt(service("fence")),) if fences else ()
    loops = _NestLoops(nest, workspace, solver, fence, prefetches)
    return loops.all(workspace.schedule, nest.guard.context)


def with_variables(buffers: list[Buffer], body: Stmts) -> Stmts:
    """Declares those of one element that `body` uses. They need no memory."""
    singles = [(b.name, ArrayType(b.type, 1)) for b in buffers if b.length == 1]
    used = used_names(body) if singles else set()
    return (*(DeclStmt(Var(n, kind), Const(0, kind)) for n, kind in singles if n in used), *body)


def _counters(schedule: Schedule) -> frozenset[str]:
    return frozenset(node.counter for node in nodes(schedule) if isinstance(node, Loop))


@dataclass(frozen=True, slots=True)
class _NestLoops:
    nest: Nest
    workspace: Workspace
    solver: SetSolver
    fence: Stmts
    prefetches: bool

    def all(self, schedule: Schedule, context: Constraints) -> Stmts:
        statements: list[Stmt] = []
        for node in schedule:
            inside = operations([node])
            # Small tiles can leave an operation with no runs at all, and so with no bounds.
            running = [op for op in inside if not self.solver.is_empty(context + op.domain)]
            if running and len(inside) == 1:
                statements += _OperationLoops(self, inside[0]).all(node, context)
            elif running:
                assert isinstance(node, Loop | Tile)
                name = node.counter if isinstance(node, Loop) else node.origin
                domains = [self.values(node, operation) for operation in running]
                values = covering(name, domains, context, self.solver)
                body = self.all(node.body, context + values.known)
                statements.append(self.around(node, values, body))
        return tuple(statements)

    def values(self, node: Loop | Tile, operation: Operation) -> Constraints:
        """Constraints on the node's counter or origin, over the names that are set outside it."""
        inner, domain = _counters((node,)), outside_tiles(operation, tile_origins([node]))
        if isinstance(node, Loop):
            return self.solver.project(domain, inner - {node.counter})
        gap = Affine.name("@value") - node.position(operation)
        limits = self.solver.project((*domain, gap, -gap), inner)
        origin = {"@value": Affine.name(node.origin)}
        return tuple(c.substitute(origin) for c in limits if c["@value"])

    def around(self, node: Loop | Tile, values: LoopRange, body: Stmts) -> ForStmt:
        if isinstance(node, Loop):
            return ForStmt(node.counter, values.first, values.end, body)
        parallel = None
        if node.team:
            names = self.workspace.own(node)
            own = [buffer for buffer in self.workspace.buffers if buffer.name in names]
            body = with_variables(own, body)
            private = tuple((b.name, b.bytes // b.type.size) for b in own if b.length > 1)
            parallel = ParallelLoop(node.team.threads, node.team.schedule, private)
        step = node.size.constant
        return ForStmt(node.origin, values.first, values.end, body, step, parallel=parallel)


class _OperationLoops:
    """The loops around a single operation."""

    def __init__(self, outer: _NestLoops, operation: Operation) -> None:
        self._outer, self._operation, self._solver = outer, operation, outer.solver
        self._steps = StepLowering(operation, outer.nest, outer.workspace.privates)
        self._prefetcher = RowPrefetcher(operation, outer.nest, outer.workspace.schedule)
        # The parts of a split loop have the same bounds. A kept state keeps its key's ids valid.
        self._known: dict[object, tuple[LoopState, _Bounds]] = {}

    def all(self, node: Node, context: Constraints) -> Stmts:
        domain, inner, origins = self._operation.domain, _counters((node,)), tile_origins([node])
        own = tuple(c for c in domain if not c.names & (inner | origins))
        derived = self._solver.project(outside_tiles(self._operation, origins), inner)
        entry = self._solver.simplify(own + derived, context)
        pending = tuple(c for c in domain if c not in own)
        return guarded(entry, self._node(node, LoopState(context + entry, pending)))

    def _node(self, node: Node, state: LoopState) -> Stmts:
        outer, steps = self._outer, self._steps
        match node:
            case Operation():
                assert not state.pending
                fence = outer.fence if outer.fence and copies_or_fills(node) else ()
                rows = self._prefetcher.ahead(state.shape) if outer.prefetches else ()
                later = [element for read, element in rows if read not in state.packs]
                return *steps.fetch(later, state), steps.copies(state), *fence
            case Tile():
                own = tuple(c for c in outer.values(node, self._operation) if c[node.origin])
                values = range_of(node.origin, self._solver.simplify(own, state.context))
                within = replace(state, context=state.context + values.known)
                return (outer.around(node, values, self._node(node.body[0], within)),)
            case Pack():
                buffer = outer.workspace.packs[id(node)]
                filling = fill(node, buffer, state.context, steps, self._solver, outer.fence)
                packs = {**state.packs, node.reference: buffer}
                return filling + self._node(node.body[0], replace(state, packs=packs))
            case Promote(body=(Loop() as loop,)):
                ahead = steps.prefetch(node.references, *node.ahead, state) if node.ahead else ()
                return ahead + self._loop(loop, node.references, state)
            case Promote():
                return (steps.promoted(node.references, state, self._node(self._operation, state)),)
        assert isinstance(node, Loop)
        return self._loop(node, (), state)

    def _loop(self, loop: Loop, promoted: tuple[Reference, ...], state: LoopState) -> Stmts:
        """Runs the iterations that all copies share together, and the ragged ones one by one."""
        if (key := (id(loop), id(state.context), id(state.pending))) not in self._known:
            self._known[key] = state, self._bounds(loop, state)
        counter, (_, (values, context, later)) = loop.counter, self._known[key]
        bounds, within = values.known, replace(state, context=context, pending=later)
        widths = {name: state.shape.width(name) for name, _ in state.shape.jams}
        ragged = [c for c in bounds if any(name in widths for name, _ in c.terms)]
        if not ragged:
            may_be_idle = bool(promoted) and not self._always_runs(counter, bounds, state.context)
            return self._shared(loop, promoted, values, state, within, may_be_idle)

        shared = tuple(
            c + sum(min(0, factor) * (widths.get(name, 1) - 1) for name, factor in c.terms)
            for c in bounds
        )
        values = range_of(counter, shared)
        first, end = (f"{counter}@{part}{len(state.context)}" for part in ("first", "end"))
        body: list[Stmt] = [
            DeclStmt(Var(first, INDEX), values.first, "const"),
            DeclStmt(Var(end, INDEX), values.end, "const"),
        ]
        from_first = Affine.name(counter) - Affine.name(first)
        has_head = any(c[counter] > 0 for c in ragged)
        if has_head:
            body += self._one_by_one(loop, promoted, state, ragged, (-from_first - 1,))
        values = LoopRange(index(first), index(end), shared)
        body += self._shared(loop, promoted, values, state, within, may_be_idle=True)
        if any(c[counter] < 0 for c in ragged):
            rest = (Affine.name(counter) - Affine.name(end), *[from_first][:has_head])
            body += self._one_by_one(loop, promoted, state, ragged, rest)
        return (ScopeStmt(tuple(body)),)

    def _bounds(self, loop: Loop, state: LoopState) -> _Bounds:
        """The loop's range in the first copy of a block, and the context and the rest within."""
        inner, origins = _counters(loop.body), tile_origins(loop.body)
        visible = tuple(c for c in state.pending if origins.isdisjoint(c.names))
        own = tuple(c for c in visible if inner.isdisjoint(c.names))
        derived = tuple(c for c in self._solver.project(visible, inner) if c[loop.counter])
        bounds = self._solver.simplify(own + derived, state.context)
        later = tuple(c for c in state.pending if c not in own)
        return range_of(loop.counter, bounds), state.context + bounds, later

    def _always_runs(self, counter: str, bounds: Constraints, context: Constraints) -> bool:
        # With a stride, bounds that do not cross may still hold no integer.
        needed, is_exact = self._solver.projection(bounds, frozenset([counter]))
        return is_exact and not self._solver.simplify(needed, context)

    def _shared(
        self,
        loop: Loop,
        promoted: tuple[Reference, ...],
        values: LoopRange,
        outside: LoopState,
        within: LoopState,
        may_be_idle: bool,
    ) -> Stmts:
        passes: Stmt
        if loop.width == 1:
            body = self._node(loop.body[0], within)
            unroll = unrolling(loop, values, within)
            passes = ForStmt(loop.counter, values.first, values.end, body, unroll=unroll)
        else:
            splitter = LoopSplitter(loop, values, within, self._steps, self._node)
            passes = splitter.split(outside.context, self._solver)
        if not promoted:
            return (passes,)
        body = (self._steps.promoted(promoted, outside, (passes,)),)
        runs = binary("<", values.first, values.end)
        return (IfStmt(runs, body) if may_be_idle else ScopeStmt(body),)

    def _one_by_one(
        self,
        loop: Loop,
        promoted: tuple[Reference, ...],
        state: LoopState,
        ragged: list[Affine],
        part: Constraints,
    ) -> Stmts:
        """A part of `loop`, for each value of the blocked counters that its range follows."""
        shape = state.shape
        counters = [name for name, _ in shape.jams if any(bound[name] for bound in ragged)]
        each = {name: Affine.name(f"{name}@each") for name in counters}
        jams = tuple(jam for jam in shape.jams if jam[0] not in each)
        single = LoopState(
            tuple(c.substitute(each) for c in state.context),
            tuple(c.substitute(each) for c in state.pending) + part,
            BlockShape(jams) if shape.vector in each else replace(shape, jams=jams),
            state.aligned and shape.vector not in each,
            {**state.renamed, **each},
            state.packs,
            state.remainders,
        )
        body = self._loop(loop, promoted, single)
        for name in reversed(counters):
            end = index(Affine.name(name) + shape.width(name))
            body = (ForStmt(f"{name}@each", index(name), end, body),)
        return body
