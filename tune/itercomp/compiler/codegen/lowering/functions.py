"""The two functions that stand in for a nest: one checks and allocates, and one has the loops."""

from collections.abc import Sequence

from itercomp.compiler.codegen.allocation import MemoryLimits
from itercomp.compiler.codegen.lowering.bounds import EXACT
from itercomp.compiler.codegen.lowering.buffers import with_buffers
from itercomp.compiler.codegen.lowering.guard import (
    address_of,
    as_given,
    decline_if,
    lower_guard,
    table_parameter,
)
from itercomp.compiler.codegen.lowering.huge_pages import advise_huge_pages, has_huge_pages
from itercomp.compiler.codegen.lowering.loops import lower_loops, with_variables
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.kernel import Array, Kernel, Scalar
from itercomp.compiler.ir.lowered.statements import (
    EvalStmt,
    LoweredNest,
    Module,
    Param,
    ReturnStmt,
    Routine,
    used_names,
)
from itercomp.compiler.ir.lowered.types import INDEX, VOID, PointerType
from itercomp.compiler.ir.lowered.values import Const, Op, Var, read, service, unary
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.core.machine import Dialect


def lower(
    kernel: Kernel,
    dialect: Dialect,
    parts: Sequence[tuple[ScheduledNest, str]],
    limits: MemoryLimits,
) -> Module:
    """With each nest comes the comment that heads its code."""
    workspaces = [Workspace.of(part.nest, part.schedule) for part, _ in parts]
    slots = limits.slots([workspace.array_bytes for workspace in workspaces])
    nests = []
    for (part, summary), workspace in zip(parts, workspaces, strict=True):
        nest, name = part.nest, f"itercomp_{kernel.function}_{part.nest.loop}"
        loops = _loops(f"{name}_loops", nest, workspace, dialect)
        passed = {parameter.variable.name for parameter in loops.parameters}
        sizes = [(b, workspace.bytes_for(b)) for b in workspace.arrays if b.name in passed]
        call = Op("invoke", tuple(read(p.variable) for p in loops.parameters), VOID, loops.name)
        supported = (service("cpu_supports", attribute=each) for each in dialect.extensions)
        body = (
            *(decline_if(unary("!", test)) for test in supported),
            *lower_guard(nest, dialect.pointer_size),
            *(advise_huge_pages(nest) if limits.huge_pages and has_huge_pages(dialect) else ()),
            *with_buffers([EvalStmt(call)], sizes, limits.place(workspace.array_bytes), slots),
            ReturnStmt(Const(1, INT)),
        )
        entry = Routine(name, _entry_parameters(nest), body, INT)
        nests.append(LoweredNest(summary, (loops, entry)))
    return Module(tuple(nests), kernel.section or "")


def watched_scalars(nest: Nest) -> list[Scalar]:
    """Those that are passed by value, but that a write through a pointer could change."""
    return [scalar for scalar in nest.inputs + nest.watched if scalar.name in nest.guard.boxes]


def _users_memory(nest: Nest, restrict: bool) -> list[Param]:
    written = {write.array for operation in nest.operations for write in operation.writes}
    return [
        Param(
            Var(name, PointerType(storage.type, name not in written, restrict, source.may_alias)),
            "array" if isinstance(source, Array) else "",
        )
        for name, storage in nest.storage.items()
        if (source := storage.source)
    ]


def _entry_parameters(nest: Nest) -> tuple[Param, ...]:
    tables = {table.array: Param(table_parameter(table.array)) for table in nest.guard.tables}
    return (
        *(Param(as_given(nest, scalar.name, scalar.type)) for scalar in nest.inputs),
        *(tables.get(p.variable.name, p) for p in _users_memory(nest, restrict=False)),
        *(Param(address_of(scalar.name)) for scalar in watched_scalars(nest)),
    )


def _loops(name: str, nest: Nest, workspace: Workspace, dialect: Dialect) -> Routine:
    has_caches = bool(dialect.vector_bytes) and not dialect.is_bare_metal
    body = lower_loops(nest, workspace, EXACT, dialect.lacks_library, prefetches=has_caches)
    body = with_variables(workspace.buffers, body)
    offered = (
        *(Param(Var(size, INDEX)) for size in nest.sizes),
        *(Param(Var(s.name, s.type)) for s in nest.inputs if s.name not in nest.sizes),
        *_users_memory(nest, restrict=True),
        *(
            Param(Var(b.name, PointerType(b.type, restrict=True)), "buffer")
            for b in workspace.arrays
        ),
    )
    used = used_names(body)
    return Routine(name, tuple(p for p in offered if p.variable.name in used), body)
