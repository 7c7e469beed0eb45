"""An operation's steps as the statements of a register block, and the elements that they touch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.lowering.recurrences import on_lanes
from itercomp.compiler.codegen.memory import Buffer, in_array, in_buffer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Position, Reference, Variable
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    BlockShape,
    CopiesStmt,
    DeclStmt,
    EvalStmt,
    PromotedElement,
    PromoteStmt,
    Stmts,
)
from itercomp.compiler.ir.lowered.types import VOID
from itercomp.compiler.ir.lowered.values import Expr, Index, MemRef, Op, Var, convert
from itercomp.compiler.ir.nest import Constraints, Nest, Operation, Step


@dataclass(frozen=True, slots=True)
class LoopState:
    """What the loops around a place have established."""

    context: Constraints  # holds in every copy of the block
    pending: Constraints = ()  # of the operation's domain, what no loop has enforced yet
    shape: BlockShape = field(default_factory=BlockShape)
    aligned: bool = False  # the block starts where a packed panel does
    renamed: Mapping[str, Affine] = field(default_factory=dict)
    packs: Mapping[Reference, Buffer] = field(default_factory=dict)
    remainders: int = 0  # of the loops around, how many are in their remainders


class StepLowering:
    """For one operation. Its remainders repeat it many times, so what is lowered is kept."""

    def __init__(self, operation: Operation, nest: Nest, privates: Mapping[str, Buffer]) -> None:
        self.operation, self._nest, self._privates = operation, nest, privates
        self._elements: dict[object, MemRef] = {}
        self._bodies: dict[object, Stmts] = {}
        written = {name for write in operation.writes for name in write.names}
        self._summed = tuple(c for c in reversed(operation.counters) if c not in written)

    def unpacked(self, reference: Reference) -> MemRef:
        if private := self._privates.get(reference.array):
            return in_buffer(private.through(reference))
        return in_array(reference, self._nest)

    def element(self, reference: Reference, state: LoopState) -> MemRef:
        packed = state.packs.get(reference)
        if packed and packed.run and packed.panel and state.shape.lanes == 1:
            packed = None  # It holds only the runs of whole vectors.
        key = reference, packed and state.aligned, *state.renamed
        if key not in self._elements:
            element = in_buffer(packed, state.aligned) if packed else self.unpacked(reference)
            self._elements[key] = _moved(element, state.renamed)
        return self._elements[key]

    def copies(self, state: LoopState) -> CopiesStmt:
        key = state.aligned, state.shape.lanes > 1, *state.renamed
        if key not in self._bodies:
            shape, operation = state.shape, self.operation
            operation = on_lanes(operation, shape.vector) if shape.lanes > 1 else operation
            parts = (part for part in operation.parts if isinstance(part, Variable))
            declared = (DeclStmt(Var(p.name, p.type)) for p in parts if p.is_temporary)
            steps = (self._step(step, state) for step in operation.steps)
            self._bodies[key] = (*declared, *steps)
        return CopiesStmt(state.shape, self._bodies[key], self._summed)

    def promoted(
        self, references: Sequence[Reference], state: LoopState, body: Stmts
    ) -> PromoteStmt:
        elements = []
        for reference in references:
            tests = [step.predicate for step in self.operation.steps if step.target == reference]
            loaded = reference in self.operation.reads or all(tests)
            stored: Literal["never", "always", "if_changed"]
            stored = "never" if not tests else "if_changed" if all(tests) else "always"
            elements.append(PromotedElement(self.element(reference, state), loaded, stored))
        return PromoteStmt(state.shape, tuple(elements), body)

    def prefetch(
        self, references: Sequence[Reference], counter: str, distance: int, state: LoopState
    ) -> Stmts:
        """Of what the block will need from the user's arrays, `distance` iterations on."""
        later = state.renamed.get(counter, Affine.name(counter)) + distance
        elements = [
            _moved(in_array(reference, self._nest), {**state.renamed, counter: later})
            for reference in references
            if reference.array not in self._privates
        ]
        body = tuple(EvalStmt(Op("prefetch", (element,), VOID)) for element in elements)
        return (CopiesStmt(state.shape, body),) if body else ()

    def fetch(self, references: Sequence[Reference], state: LoopState) -> Stmts:
        """Prefetches them once for the whole block."""
        elements = (_moved(in_array(each, self._nest), state.renamed) for each in references)
        body = tuple(EvalStmt(Op("prefetch", (element,), VOID)) for element in elements)
        return (CopiesStmt(BlockShape(), body),) if body else ()

    def _step(self, step: Step, state: LoopState) -> AssignStmt:
        packed = [(buffer.value, reference) for reference, buffer in state.packs.items()]

        def known(part: Expression) -> Expr | None:
            for value, reference in packed:
                if part == value:
                    return self.element(reference, state)
            if isinstance(part, Position):
                return convert(Index(part.value.substitute(state.renamed)), part.type)
            return self.element(part, state) if isinstance(part, Reference) else None

        return AssignStmt(
            lower_value(step.target, known),
            lower_value(step.value, known),
            where=lower_value(step.predicate, known) if step.predicate else None,
            order=self._order(step, state),
            source=(*self.operation.ranks, step.rank),
        )

    def _order(self, step: Step, state: LoopState) -> Literal["fixed", "free", "changed"]:
        if not step.reorderable or not isinstance(step.target, Reference):
            return "fixed"
        counters = set(self.operation.counters)
        summed = counters - step.target.names
        is_diagonal = any(len(counters & s.names) > 1 for s in step.target.subscripts)
        # Only a statement that was cut into pieces has a block's origin among its bounds.
        in_pieces = any("@block" in name for c in self.operation.domain for name, _ in c.terms)
        may_change = state.shape.lanes > 1 or len(summed) > 1 or is_diagonal or in_pieces
        return "changed" if may_change else "free"


def _moved(element: MemRef, values: Mapping[str, Affine]) -> MemRef:
    return element.moved(lambda form: form.substitute(values)) if values else element
