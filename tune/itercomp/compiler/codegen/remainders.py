"""Loops that take a block of iterations a pass, and what they do with the remainder."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Protocol

from itercomp.compiler.codegen.block import Body
from itercomp.compiler.codegen.bounds import Range
from itercomp.compiler.codegen.copies import Block, Lanes
from itercomp.compiler.codegen.lanes import can_run_idle_lanes
from itercomp.compiler.codegen.writer import Writer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints, Operation
from itercomp.compiler.ir.schedule import Loop, Node, Promote, nodes, operations
from itercomp.compiler.polyhedra.sets import implies


@dataclass(frozen=True, slots=True)
class State:
    """`context` holds in every copy of the block. `pending` is what no loop has enforced yet."""

    context: Constraints
    pending: Constraints = ()
    block: Block = field(default_factory=Block)


class Inner(Protocol):
    """Writes what a loop holds."""

    writer: Writer

    def node(self, node: Node, state: State) -> None: ...

    def body(self, operation: Operation, state: State) -> Body: ...

    def unrolling(self, loop: Loop) -> str: ...


class Blocks:
    """`outer` is what holds outside the loop."""

    def __init__(
        self, loop: Loop, values: Range, state: State, outer: Constraints, loops: Inner
    ) -> None:
        self.loops = loops
        self.writer = loops.writer
        self.loop = loop
        self.values = values
        self.state = state
        self.outer = outer
        self.name = loops.writer.names.of(loop.counter)
        self.end = self.writer.variable(f"{self.name}_end")
        (self.operation,) = operations([loop])

    def write(self) -> None:
        loop, name = self.loop, self.name
        self.writer.line(f"const long {self.end} = {self.values.end};")
        self.writer.line(f"long {name} = {self.values.first};")
        panels = [buffer.panel for buffer in self.state.block.packs.values() if buffer.panel]
        origin = next((panel[1] for panel in panels if panel[0] == loop.counter), None)
        if origin and not self._starts_at(origin):
            self._off_the_grid(self.writer.names.of(origin))
            return
        if loop.lanes > 1 and not self._is_divisible() and (hold := self._independent_results()):
            self._with_overlap(hold)
            return
        self._while_it_fits(loop.jam, loop.lanes, aligned=origin is not None)
        if self._is_divisible():
            return
        if loop.lanes > 1 and self._can_mask() and origin:
            with self.writer.block(f"for (; {name} < {self.end}; {name} += {loop.lanes})"):
                self._edge("0", f"itercomp_min({loop.lanes}, {self.end} - {name})")
            return
        if loop.lanes > 1 and loop.jam > 1:
            self._while_it_fits(1, loop.lanes)
        if loop.lanes > 1 and self._can_mask():
            self._moved_back()
        self._while_it_fits(1, 1)

    def _starts_at(self, origin: str) -> bool:
        counter = self.loop.counter
        start = Affine.name(counter) - Affine.name(origin)
        lows = [c for c in self.values.known if c[counter] > 0]
        return all(implies((*self.outer, start), low) for low in lows)

    def _is_divisible(self) -> bool:
        first, end = self.values.first, self.values.end
        return first.isdigit() and end.isdigit() and (int(end) - int(first)) % self.loop.width == 0

    def _can_mask(self) -> bool:
        """Masked lanes are loaded and stored one by one, which pays only around an inner loop."""
        counter = self.loop.counter
        kept = {
            reference
            for node in nodes(self.loop.body)
            if isinstance(node, Promote) and isinstance(node.body[0], Loop)
            for reference in node.references
        }
        varying = [r for r in self.operation.references if counter in r.names]
        packs = self.state.block.packs
        has_panels = any(buffer.panel for buffer in packs.values())
        return (
            can_run_idle_lanes(self.operation)
            and set(self.operation.writes) <= kept & set(varying)
            and not any(c[counter] for c in self.state.pending)
            and not (has_panels and any(r not in kept and r not in packs for r in varying))
        )

    def _independent_results(self) -> Promote | None:
        """Where each pass holds all that it writes, no other pass reads or writes any of it."""
        hold, writes = self.loop.body[0], self.operation.writes
        if not (isinstance(hold, Promote) and isinstance(hold.body[0], Operation)):
            return None
        is_own = all(w in hold.references and self.loop.counter in w.names for w in writes)
        return hold if is_own else None

    def _with_overlap(self, hold: Promote) -> None:
        """The last vector ends where the loop does, and so overlaps the one before.

        It is computed first, from the old values, and stored last.
        """
        loop, name, end, writer = self.loop, self.name, self.end, self.writer
        state = self._within(1, Lanes(loop.counter, loop.lanes))
        with writer.block(f"if ({name} + {loop.lanes} <= {end})"):
            writer.line(f"{name} = {end} - {loop.lanes};")
            with self.loops.body(self.operation, state).holding(hold.references) as block:
                self.loops.node(self.operation, replace(state, block=block))
                writer.line(f"{name} = {self.values.first};")
                if loop.jam > 1:
                    self._while_it_fits(loop.jam, loop.lanes)
                self._while_it_fits(1, loop.lanes, fits="<")
                writer.line(f"{name} = {end} - {loop.lanes};")
        with writer.block("else"):
            self._while_it_fits(1, 1)

    def _within(self, jam: int, lanes: Lanes | None) -> State:
        block = self.state.block
        if jam > 1 or lanes:
            jams = {**block.jams, self.loop.counter: jam}
            block = replace(block, jams=jams, lanes=lanes or block.lanes)
        return replace(self.state, block=block)

    def _pass(self, jam: int, count: int, aligned: bool = False) -> None:
        lanes = Lanes(self.loop.counter, count, aligned) if count > 1 else None
        self.loops.node(self.loop.body[0], self._within(jam, lanes))

    def _while_it_fits(self, jam: int, count: int, aligned: bool = False, fits: str = "<=") -> None:
        name, width = self.name, jam * count
        state = self._within(jam, Lanes(self.loop.counter, count, aligned) if count > 1 else None)
        totals = [r for r in self.operation.writes if self.loop.counter not in r.names]
        with ExitStack() as scope:
            if count > 1 and totals:
                body = self.loops.body(self.operation, state)
                state = replace(state, block=scope.enter_context(body.summing(totals)))
            if width == self.loop.width:
                self.writer.pragma(self.loops.unrolling(self.loop))
            header = f"for (; {name} + {width} {fits} {self.end}; {name} += {width})"
            with self.writer.block(
                header if width > 1 else f"for (; {name} < {self.end}; {name}++)"
            ):
                self.loops.node(self.loop.body[0], state)

    def _edge(self, first: str, end: str) -> None:
        active = (self.writer.variable("first_lane"), self.writer.variable("end_lane"))
        self.writer.line(f"const long {active[0]} = {first}, {active[1]} = {end};")
        lanes = Lanes(self.loop.counter, self.loop.lanes, active=active)
        self.loops.node(self.loop.body[0], self._within(1, lanes))

    def _moved_back(self) -> None:
        """The last vector ends where the loop does. Its first lanes were done before, and idle."""
        name, end, count = self.name, self.end, self.loop.lanes
        with self.writer.block(f"if ({name} < {end} && {end} - {count} >= {self.values.first})"):
            done = self.writer.variable("done")
            self.writer.line(f"const long {done} = {name} + {count} - {end};")
            self.writer.line(f"{name} = {end} - {count};")
            self._edge(done, str(count))
            self.writer.line(f"{name} = {end};")

    def _off_the_grid(self, origin: str) -> None:
        """The range starts within a panel, as in a triangle."""
        loop, name, end = self.loop, self.name, self.end
        first = self.writer.variable(f"{name}_first")
        self.writer.line(f"const long {first} = {name};")
        masks = self._can_mask()
        if masks:
            self.writer.line(f"{name} -= ({name} - {origin}) % {loop.lanes};")

        def fits(width: int) -> str:
            on_the_grid = f"({name} - {origin}) % {width} == 0"
            return f"{name} >= {first} && {name} + {width} <= {end} && {on_the_grid}"

        with self.writer.block(f"while ({first} < {end} && {name} < {end})"):
            with self.writer.block(f"if ({fits(loop.width)})"):
                self._pass(loop.jam, loop.lanes, aligned=True)
                self.writer.line(f"{name} += {loop.width};")
            if masks:
                with self.writer.block("else"):
                    self._edge(
                        f"itercomp_max(0, {first} - {name})",
                        f"itercomp_min({loop.lanes}, {end} - {name})",
                    )
                    self.writer.line(f"{name} += {loop.lanes};")
                return
            if loop.jam > 1:
                with self.writer.block(f"else if ({fits(loop.lanes)})"):
                    self._pass(1, loop.lanes)
                    self.writer.line(f"{name} += {loop.lanes};")
            with self.writer.block("else"):
                self._pass(1, 1)
                self.writer.line(f"{name}++;")
