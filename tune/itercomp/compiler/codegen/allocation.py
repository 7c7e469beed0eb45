"""Where a nest's buffers live: on the stack, in a static pool, or on the heap."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from itercomp.compiler.codegen.memory import ALIGNMENT
from itercomp.core.machine import Dialect
from itercomp.core.spec import Spec

# A `shared` pool serves all kernels of a program whose buffers are of about one size.
Place = Literal["stack", "pool", "shared", "heap"]

_MOST_BUFFERS = 8 << 20  # bytes, of one nest
_MOST_ON_STACK = 32 << 10
_SPILLS = 1536  # bytes of stack that are left to the compiler, where buffers can go elsewhere
_MOST_SLOTS = 32
_LEAST_SHARED_PITCH = 16 << 10
_NO_MMU = ("__uClinux__", "__FDPIC__")
# By the size of a pointer. Pages that no call touches take no memory.
_USUAL_STATIC = {4: 4 << 20, 8: 32 << 20}
_USUAL_LEAST_SLOTS = 4


@dataclass(frozen=True, slots=True)
class MemoryLimits:
    """The memory that a rewrite may take for its buffers, in bytes."""

    stack: int
    static: int = 0  # for all its nests, and all calls at once
    heap: bool = False
    least_slots: int = 1
    shares: bool = False
    huge_pages: bool = False  # it may ask for them under the user's arrays

    @staticmethod
    def of(spec: Spec, dialect: Dialect) -> "MemoryLimits":
        static, least_slots = spec.max_static, 1
        if static is None:
            has_paging = not dialect.lacks_library and dialect.macros.keys().isdisjoint(_NO_MMU)
            static = _USUAL_STATIC.get(dialect.pointer_size, 0) if has_paging else 0
            least_slots = _USUAL_LEAST_SLOTS
        static = static if _has_atomics(dialect) else 0
        stack = min(usable_stack(spec), _MOST_ON_STACK)
        if static or spec.heap:
            stack = min(stack, max(spec.max_stack - _SPILLS, 0))
        shares = spec.max_static is None and "__ELF__" in dialect.macros
        return MemoryLimits(stack, static, bool(spec.heap), least_slots, shares)

    def most(self, nests: int) -> int:
        """For each of so many nests. Where several are large, fewer calls get slots."""
        pitch = self.static // max(nests, self.least_slots)
        pooled = (_power_of_two(pitch) if self.shares else pitch) - ALIGNMENT
        return max(self.stack, _MOST_BUFFERS if self.heap else min(pooled, _MOST_BUFFERS))

    def place(self, size: int) -> Place:
        pool: Place = "shared" if self.shares else "pool"
        return "stack" if size <= self.stack else "heap" if self.heap else pool

    def is_pooled(self, size: int) -> bool:
        return self.place(size) in ("pool", "shared")

    def slots(self, sizes: Sequence[int]) -> int:
        """How many calls at once get buffers, where the nests need `sizes`."""
        pitches = [slot_pitch(size, self.place(size)) for size in sizes if self.is_pooled(size)]
        slots = min(max(self.static // sum(pitches), 1), _MOST_SLOTS) if pitches else 0
        return _power_of_two(slots) if self.shares else slots


def slot_pitch(size: int, place: Place) -> int:
    """Shared pools come in few shapes, so a program has few however many kernels it has."""
    pitch = size + ALIGNMENT
    return max(_power_of_two(2 * pitch - 1), _LEAST_SHARED_PITCH) if place == "shared" else pitch


def _power_of_two(most: int) -> int:
    return 1 << most.bit_length() >> 1


def usable_stack(spec: Spec) -> int:
    """For arrays. A quarter is left for spilled registers."""
    return spec.max_stack - spec.max_stack // 4


def _has_atomics(dialect: Dialect) -> bool:
    """Those that take no lock. On AArch64 they call libgcc, which asks the C library for help."""
    is_lock_free = dialect.macros.get("__GCC_ATOMIC_POINTER_LOCK_FREE") == "2"
    is_outlined = "__aarch64__" in dialect.macros and not dialect.is_bare_metal
    return is_lock_free and not (is_outlined and dialect.lacks_library)
