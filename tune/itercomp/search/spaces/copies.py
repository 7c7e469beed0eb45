"""For a kernel whose loops cannot be rewritten: its own text, with the host's instructions."""

from collections.abc import Sequence
from random import Random

from itercomp.compiler.function import Opaque, SourceLoop, statements
from itercomp.compiler.options import CompilerOptions
from itercomp.compiler.spaces.copies import copy_candidates
from itercomp.core.errors import Reason
from itercomp.core.sequence import uses_sequences
from itercomp.core.space import Axis, Point, Space
from itercomp.core.variant import FunctionCopy, Rewrite, Variant
from itercomp.job.job import Job
from itercomp.search.spaces.choice import leaves_choice_to_us


class CopiesSpace(Space):
    rewrites_loops = False

    def __init__(self, copies: Sequence[FunctionCopy], refusal: Reason) -> None:
        self.refusal = refusal
        self._copies = copies
        self.axes = (Axis("COPY", range(1, len(copies) + 1), "choice"),)
        self.size = len(copies)

    def canonical(self, point: Point) -> Point | None:
        return point

    def sample(self, random: Random) -> Point:
        return random.choice(self.starts())

    def starts(self) -> list[Point]:
        return [(number,) for number in self.axes[0].values]

    def variant(self, point: Point) -> Variant:
        return Variant(Rewrite("", (), copies=(self._copies[int(point[0]) - 1],)))


def copies_space(job: Job, refusal: Reason) -> CopiesSpace | None:
    """None where there are no instructions to add, or the user has said what to search."""
    spec, kernel = job.spec, job.kernel
    is_open = leaves_choice_to_us(spec) and not uses_sequences(spec) and spec.strategy == "auto"
    has_loops = any(
        isinstance(each, SourceLoop) or (isinstance(each, Opaque) and each.kind == "loop")
        for each in statements(kernel.body)
    )
    if not is_open or spec.minds_size or not has_loops:
        return None
    options = CompilerOptions.of(spec, job.fp, job.dialect, job.command.words, job.machine)
    copies = [c for c in copy_candidates(kernel, options, job.command.flags) if c.extensions]
    return CopiesSpace(copies, refusal) if copies else None
