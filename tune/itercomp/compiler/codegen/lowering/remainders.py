"""Chooses the parts of a loop that takes a block of iterations a pass: blocks, then the rest.

Each part repeats all the loops within it, so the code would double with each blocked loop. The
remainders do little of the work, and get less: no unrolling, and in a remainder of a remainder no
jam either.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil, prod
from typing import Literal

from itercomp.compiler.codegen.lanes import can_run_idle_lanes
from itercomp.compiler.codegen.lowering.bounds import LoopRange, SetSolver
from itercomp.compiler.codegen.lowering.recurrences import kept_in_parts
from itercomp.compiler.codegen.lowering.steps import LoopState, StepLowering
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.statements import (
    BlockShape,
    EdgeKind,
    PartKind,
    PartStmt,
    SplitStmt,
    Stmt,
    SumsStmt,
)
from itercomp.compiler.ir.lowered.values import Index
from itercomp.compiler.ir.nest import Constraints, Operation
from itercomp.compiler.ir.ordered_sums import ordered_sums
from itercomp.compiler.ir.schedule import Loop, Node, Promote, nodes

_MOST_SUMS = 10  # vectors of results in a block that takes one more than it was given
RARE = 2  # remainders around a place that hardly ever runs


def unrolling(loop: Loop, values: LoopRange, state: LoopState) -> int:
    """For the C compiler, which would otherwise peel every short loop of every remainder."""
    if state.remainders:
        is_innermost = not any(isinstance(node, Loop) for node in nodes(loop.body))
        return int(is_innermost and _fixed_length(values) is None)
    return loop.unroll if loop.unroll > 1 else 0


def _fixed_length(values: LoopRange) -> int | None:
    match values.first, values.end:
        case Index(Affine((), first)), Index(Affine((), end)):
            return end - first if 0 <= first <= end else None
    return None


@dataclass(frozen=True, slots=True)
class LoopSplitter:
    loop: Loop
    values: LoopRange
    state: LoopState
    steps: StepLowering
    lower: Callable[[Node, LoopState], tuple[Stmt, ...]]

    def split(self, outer: Constraints, solver: SetSolver) -> SplitStmt:
        """`outer` is what holds outside the loop."""
        counter, first, end = self.loop.counter, self.values.first, self.values.end
        panels = (buffer.panel for buffer in self.state.packs.values() if buffer.panel)
        origin = next((panel[1] for panel in panels if panel[0] == counter), "")
        if origin:
            from_origin = (*outer, Affine.name(counter) - Affine.name(origin))
            if not all(solver.implies(from_origin, c) for c in self.values.known if c[counter] > 0):
                return SplitStmt(counter, first, end, tuple(self._off_the_grid()), origin)
        return SplitStmt(counter, first, end, tuple(self._parts(has_panels=bool(origin))))

    def _parts(self, has_panels: bool) -> list[Stmt]:
        """Where the length is a constant, no part is made that would never run."""
        jam, lanes, length = self.loop.jam, self.loop.lanes, _fixed_length(self.values)
        is_divisible = length is not None and length % self.loop.width == 0
        if lanes == 1 and not is_divisible and self.state.remainders >= RARE:
            return [self._passes(1, 1)]
        if lanes > 1 and not is_divisible and (promote := self._independent_results()):
            is_long = length is not None and length >= lanes
            return [self._overlapped(promote), *([] if is_long else [self._passes(1, 1)])]
        parts = [self._passes(jam, lanes, aligned=has_panels)]
        if is_divisible:
            return parts
        masks = lanes > 1 and self._can_mask()
        if masks and has_panels:
            return [*parts, self._edge("masked")]
        if masks and length and (last := self._ragged_block(length)):
            return [*parts[: last.width < length], last]
        if lanes > 1 and jam > 1 and (length is None or length % self.loop.width >= lanes):
            parts.append(self._passes(1, lanes))
        if length is not None and lanes > 1 and length % lanes == 0:
            return parts
        # After a shifted vector, what is left is a loop that is shorter than a vector.
        rare = replace(self, state=replace(self.state, remainders=RARE))
        if lanes > 1 and self._only_adds():
            last = self._part("shifted", lanes, self._within(1, lanes, edge="repeated"))
            return [*parts, last, *([] if length and length >= lanes else [rare._passes(1, 1)])]
        if length is not None and masks and length >= lanes:
            return [*parts, self._edge("shifted")]
        if not masks:
            return [*parts, self._passes(1, 1)]
        return [*parts, self._edge("shifted"), rare._passes(1, 1)]

    def _ragged_block(self, length: int) -> PartStmt | None:
        """The end of a loop as one block, whose last two vectors overlap. Its sums hide each
        other's latency, and no lane is idle."""
        lanes, left = self.loop.lanes, length % self.loop.width
        loops = (node for node in nodes(self.loop.body) if isinstance(node, Loop))
        jams = (*self.state.shape.jams, *((loop.counter, loop.jam) for loop in loops))
        names = {name for write in self.steps.operation.writes for name in write.names}
        sums = (self.loop.jam + 1) * prod(jam for counter, jam in jams if counter in names)
        if left < lanes and length // self.loop.width == 1 and sums <= _MOST_SUMS:
            left = length
        if left < lanes or left % lanes == 0:
            return None
        state = self._within(ceil(left / lanes), lanes)
        shape = replace(state.shape, overlap=-left % lanes)
        return self._part("whole", left, replace(state, shape=shape))

    def _off_the_grid(self) -> list[Stmt]:
        """The range starts within a panel, as in a triangle."""
        jam, lanes = self.loop.jam, self.loop.lanes
        whole = self._part("whole", jam * lanes, self._within(jam, lanes, aligned=True))
        if self._can_mask():
            return [whole, self._edge("masked")]
        widths = (lanes, 1) if jam > 1 else (1,)
        return [whole, *(self._part("whole", width, self._within(1, width)) for width in widths)]

    def _can_mask(self) -> bool:
        """Masked lanes are loaded and stored one by one, which pays only around an inner loop."""
        counter, operation, packs = self.loop.counter, self.steps.operation, self.state.packs
        kept = {
            reference
            for node in nodes(self.loop.body)
            if isinstance(node, Promote) and isinstance(node.body[0], Loop)
            for reference in node.references
        }
        varying = [r for r in operation.references if counter in r.names]
        has_panels = any(buffer.panel for buffer in packs.values())
        return (
            set(operation.writes) <= kept & set(varying)
            and can_run_idle_lanes(operation)
            and not any(buffer.run for buffer in packs.values())
            and not any(c[counter] for c in self.state.pending)
            and not (has_panels and any(r not in kept and r not in packs for r in varying))
        )

    def _only_adds(self) -> bool:
        """Whether lanes that are done may run again, and add zeros in the place of their terms."""
        operation = self.steps.operation
        return all(
            write in ordered_sums(operation) and self.loop.counter not in write.names
            for write in operation.writes
        )

    def _independent_results(self) -> Promote | None:
        """Where each pass promotes all that it writes, no other pass reads or writes any of it."""
        node, writes = self.loop.body[0], self.steps.operation.writes
        if not (isinstance(node, Promote) and isinstance(node.body[0], Operation)):
            return None
        is_own = all(w in node.references and self.loop.counter in w.names for w in writes)
        return node if is_own else None

    def _overlapped(self, promote: Promote) -> PartStmt:
        """The last vector is computed first, from the old values, and stored last."""
        jam, lanes = self.loop.jam, self.loop.lanes
        state = self._within(1, lanes)
        body = (
            *self.lower(self.steps.operation, state),
            *([self._passes(jam, lanes)] if jam > 1 else []),
            self._passes(1, lanes, "all_but_last"),
        )
        return PartStmt(
            "overlapped", lanes, (self.steps.promoted(promote.references, state, body),)
        )

    def _within(
        self,
        jam: int,
        lanes: int,
        aligned: bool = False,
        edge: EdgeKind = "",
    ) -> LoopState:
        state, counter = self.state, self.loop.counter
        if edge or jam * lanes < self.loop.width:
            state = replace(state, remainders=state.remainders + 1)
        jams = (*state.shape.jams, (counter, jam))
        if lanes > 1:
            return replace(state, shape=BlockShape(jams, counter, lanes, edge), aligned=aligned)
        return replace(state, shape=replace(state.shape, jams=jams)) if jam > 1 else state

    def _part(self, kind: PartKind, width: int, state: LoopState, unroll: int = 0) -> PartStmt:
        return PartStmt(kind, width, self.lower(self.loop.body[0], state), unroll)

    def _edge(self, kind: Literal["masked", "shifted"]) -> PartStmt:
        return self._part(kind, self.loop.lanes, self._within(1, self.loop.lanes, edge=kind))

    def _passes(
        self, jam: int, lanes: int, kind: PartKind = "whole", aligned: bool = False
    ) -> Stmt:
        state, width = self._within(jam, lanes, aligned), jam * lanes
        part = self._part(kind, width, state, unrolling(self.loop, self.values, state))
        operation = self.steps.operation
        free = {step.target for step in operation.steps if step.reorderable}
        free |= kept_in_parts(operation, self.loop.counter) if lanes > 1 else set()
        totals = [r for r in operation.writes if r in free and self.loop.counter not in r.names]
        if lanes == 1 or not totals:
            return part
        return SumsStmt(state.shape, tuple(self.steps.element(r, state) for r in totals), (part,))
