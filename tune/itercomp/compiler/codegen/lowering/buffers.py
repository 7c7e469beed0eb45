"""Statements that get a nest's buffers from the stack, a pool or the heap, and give them back."""

from collections.abc import Sequence

from itercomp.compiler.codegen.allocation import Place, slot_pitch
from itercomp.compiler.codegen.lowering.guard import decline_if
from itercomp.compiler.codegen.memory import ALIGNMENT, Buffer
from itercomp.compiler.ir.expressions import INT, Type
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CommentStmt,
    DeclStmt,
    EvalStmt,
    Stmt,
)
from itercomp.compiler.ir.lowered.types import BYTE, INDEX, VOID, ArrayType, PointerType
from itercomp.compiler.ir.lowered.values import (
    Const,
    Var,
    binary,
    convert,
    index,
    service,
    unary,
)

_BYTES = PointerType(BYTE)
_START = Var("@start", _BYTES)


def with_buffers(
    body: list[Stmt], sizes: Sequence[tuple[Buffer, int]], place: Place, slots: int
) -> list[Stmt]:
    """Declares buffers of `sizes` bytes. Where there is no room, the function returns 0."""
    if place == "stack" or not sizes:
        arrays = (Var(b.name, ArrayType(b.type, size // b.type.size)) for b, size in sizes)
        return [*map(DeclStmt, arrays), *body]
    pointers, offset = [], 0
    for buffer, size in sizes:
        untyped = convert(binary("+", _START, index(offset)), PointerType(VOID))
        kind = PointerType(buffer.type)
        pointers.append(DeclStmt(Var(buffer.name, kind), convert(untyped, kind), "const"))
        offset += size
    total, body = slot_pitch(offset, place), [*pointers, *body]
    if place == "heap":
        return _from_heap(total, body)
    return _from_pool(total, slots, place == "shared", body)


def _from_pool(pitch: int, slots: int, is_shared: bool, body: list[Stmt]) -> list[Stmt]:
    """The first cache line of a slot says who has it."""
    assert slots > 0
    whole = ArrayType(BYTE, slots * pitch)
    pool = Var("@pool", _BYTES if is_shared else whole)
    declared = [DeclStmt(pool, storage="static")]
    if is_shared:
        # The 1 is the version of its layout.
        shared = Var(f"itercomp_pool1_{slots}x{pitch}", whole)
        declared = [DeclStmt(shared, storage="shared"), DeclStmt(pool, shared, "const")]
    slot = binary("+", Var(pool.name, _BYTES), index("@slot"))
    claim = service("claim_slot", pool, index(slots), index(pitch))
    return [
        CommentStmt(f"Buffers for {slots} call{'s' * (slots > 1)} at once."),
        *declared,
        DeclStmt(Var("@slot", INDEX), claim, "const"),
        decline_if(binary("<", index("@slot"), index(0))),
        DeclStmt(_START, binary("+", slot, index(ALIGNMENT)), "const"),
        *body,
        EvalStmt(service("release_slot", slot)),
    ]


def _from_heap(total: int, body: list[Stmt]) -> list[Stmt]:
    memory, saved, errno = Var("@memory", _BYTES), Var("@saved_errno", INT), service("errno")
    unsigned = Type("unsigned long", "unsigned", INDEX.size)
    gap = binary("%", unary("neg", convert(memory, unsigned)), Const(ALIGNMENT, unsigned))
    return [
        DeclStmt(saved, errno),
        DeclStmt(memory, convert(service("malloc", index(total)), _BYTES), "const"),
        AssignStmt(errno, saved),
        decline_if(unary("!", memory)),
        DeclStmt(_START, binary("+", memory, gap), "const"),
        *body,
        AssignStmt(saved, errno),
        EvalStmt(service("free", memory)),
        AssignStmt(errno, saved),
    ]
