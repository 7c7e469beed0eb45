"""Sizes that suit a microcontroller's memory and speed."""

from itercomp.analysis.extents import data_bytes, infer_extents
from itercomp.analysis.operation_count import count_operations
from itercomp.analysis.shapes import ROUND_SIZES, ROUND_SIZES_ABOVE, Shapes
from itercomp.analysis.sizes import describe
from itercomp.core.errors import UserError
from itercomp.core.job import Job
from itercomp.core.spec import Arguments
from itercomp.measure.bare_metal import stack_bytes
from itercomp.target.board import Board

PICKED_OPERATIONS = 4e4  # some milliseconds
PICKED_BYTES = 64 << 10  # more only makes the harness slow
_LADDER = (*ROUND_SIZES, *ROUND_SIZES_ABOVE)


def data_room(job: Job, board: Board) -> int:
    return max(board.memory.ram - stack_bytes(job), 0)


def comfortable_bytes(job: Job, board: Board) -> int:
    """For sizes of our own choice. It leaves room for canaries, copies and static data."""
    return min(data_room(job, board) // 2, PICKED_BYTES)


def fitted(job: Job, board: Board, shapes: Shapes, args: Arguments) -> Arguments:
    """`args`, with the sizes that we picked made smaller. The user's own must fit as they are."""

    def size(of: Arguments) -> float:
        return data_bytes(job.kernel, infer_extents(job.kernel, shapes.spec, of))

    sizes = {name: int(args[name]) for name in shapes.picked}
    while max(sizes.values(), default=0) > 8 or (
        max(sizes.values(), default=0) > 1 and size(args) > data_room(job, board)
    ):
        is_quick = count_operations(job.kernel, args) <= PICKED_OPERATIONS
        if is_quick and size(args) <= comfortable_bytes(job, board):
            break
        name = max(sizes, key=sizes.__getitem__)
        sizes[name] = max(step for step in _LADDER if step < sizes[name])
        near = shapes.at(sizes)
        if near is not None and shapes.is_valid(smaller := {**near, **shapes.spec.args}):
            args = smaller
    if size(args) > data_room(job, board):
        raise does_not_fit(job, board, f"take {size(args):,.0f} bytes", args)
    return args


def does_not_fit(job: Job, board: Board, need: str, args: Arguments) -> UserError:
    return UserError(
        f"at {describe(args) or 'its fixed sizes'}, the arrays of '{job.kernel.function}' {need},"
        f" which do not fit the board: of its {board.memory.ram:,} bytes of RAM,"
        f" the stack takes {stack_bytes(job):,}",
        "tune at smaller sizes with ARGS, or correct 'memory' in the board's description",
        job.kernel.location,
    )
