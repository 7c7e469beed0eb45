"""What statements may read and change."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from itercomp.compiler.ir.expressions import Element, Pointer, values_in, walk
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, Declare, Opaque, Statement, expressions, statements


@dataclass(frozen=True, slots=True)
class Effects:
    """Scalars and pointers go by their own names; memory goes by the arrays that they lead to."""

    reads: Set[str]
    assigns: Set[str]
    declares: Set[str]
    loads: Set[str]
    stores: Set[str]  # an array that is passed on counts too
    hidden: dict[str, Opaque]  # the first opaque statement that names each array

    @property
    def arrays(self) -> Set[str]:
        return {*self.loads, *self.stores, *self.hidden}


def effects(kernel: Kernel, body: Sequence[Statement] | None = None) -> Effects:
    """Of `body`, or else of the whole kernel."""
    arrays = kernel.definitions.arrays
    reads, assigns, declares, loads, stores = (set[str]() for _ in range(5))
    hidden: dict[str, Opaque] = {}
    for statement in statements(kernel.body if body is None else body):
        roots = expressions(statement)
        reads.update(value.name for value in values_in(*roots))
        target = statement.target if isinstance(statement, Assign) else None
        for part in (part for root in roots for part in walk(root)):
            if isinstance(part, Element):
                (stores if part is target else loads).update(arrays(part.base))
        match statement:
            case Declare():
                declares.add(statement.target.name)
            case Assign() if not isinstance(statement.target, Element):
                assigns.add(statement.target.name)
            case Opaque():
                assigns.update(value.name for value in statement.assigns)
                for pointer in (each for each in statement.reads if isinstance(each, Pointer)):
                    for name in arrays(pointer):
                        hidden.setdefault(name, statement)
                        if pointer.name in statement.exposes:
                            stores.add(name)
    return Effects(reads, assigns, declares, loads, stores, hidden)
