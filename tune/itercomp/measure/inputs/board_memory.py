"""Picks sizes to tune at that suit a microcontroller's memory and speed."""

import math

from itercomp.compiler.arguments import describe
from itercomp.compiler.calls import (
    ROUND_SIZES,
    ROUND_SIZES_ABOVE,
    Shapes,
    count_operations,
    data_bytes,
    infer_extents,
)
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments, Spec
from itercomp.job.job import Job
from itercomp.measure.bare_metal import stack_bytes

PICKED_OPERATIONS = 4e4  # some milliseconds
PICKED_BYTES = 64 << 10  # more only makes the harness slow
OTHER_OPERATIONS = 3e4  # this and the next: for the many calls at other sizes than the tuned one
OTHER_BYTES = 16 << 10
_LADDER = (*ROUND_SIZES, *ROUND_SIZES_ABOVE)


def shapes_for(job: Job, spec: Spec) -> Shapes:
    return BoardShapes(job, spec) if job.machine.bare_metal else Shapes(job.kernel, spec)


class BoardShapes(Shapes):
    def __init__(self, job: Job, spec: Spec) -> None:
        super().__init__(job.kernel, spec)
        self._job = job

    def for_tuning(self) -> Arguments:
        """The sizes that we pick are made smaller. The user's own must fit as they are."""
        args, room = super().for_tuning(), data_room(self._job)
        sizes = {name: int(args[name]) for name in self.picked}
        while max(sizes.values(), default=0) > (1 if self._bytes(args) > room // 2 else 8):
            is_quick = count_operations(self.kernel, args) <= PICKED_OPERATIONS
            # The other half is for guards, copies and static data.
            if is_quick and self._bytes(args) <= min(room // 2, PICKED_BYTES):
                break
            name = max(sizes, key=sizes.__getitem__)
            sizes[name] = max(step for step in _LADDER if step < sizes[name])
            near = self.at(sizes)
            if near is not None and self.is_valid(smaller := {**near, **self.spec.args}):
                args = smaller
        if (need := self._bytes(args)) > room:
            raise does_not_fit(self._job, f"its arrays take {need:,.0f} bytes", args)
        return args

    def shrunk(self, args: Arguments, operations: float, keep: str = "") -> Arguments | None:
        """Also until the arrays fit, where smaller sizes can bring that about."""
        first = super().shrunk(args, min(operations, OTHER_OPERATIONS), keep)
        smaller = first = first or super().shrunk(args, operations, keep)
        while smaller is not None and self._bytes(smaller) > other_bytes(self._job):
            work = count_operations(self.kernel, smaller)
            smaller = super().shrunk(smaller, work // 2, keep) if work > 1 else None
        return smaller or first

    def _bytes(self, args: Arguments) -> float:
        if not self.is_valid(args):
            return -math.inf  # what is wrong with them is for the caller to find, and to say
        return data_bytes(self.kernel, infer_extents(self.kernel, self.spec, args))


def data_room(job: Job) -> int:
    return max((job.machine.ram or 0) - stack_bytes(job), 0)


def other_bytes(job: Job) -> int:
    return min(data_room(job) // 3, OTHER_BYTES)


def does_not_fit(job: Job, need: str, args: Arguments) -> UserError:
    return UserError(
        f"'{job.kernel.function}' does not fit the board at {describe(args) or 'its fixed sizes'}:"
        f" {need}; the board has {job.machine.ram:,} bytes of RAM,"
        f" of which the stack takes {stack_bytes(job):,}",
        "tune at smaller sizes with ARGS, or correct 'memory' in the board's description",
        job.kernel.location,
    )
