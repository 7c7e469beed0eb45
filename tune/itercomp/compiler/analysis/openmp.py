"""When a rewrite may stand for loops that the user has put under `omp parallel for`."""

from collections.abc import Mapping, Sequence

from itercomp.compiler.analysis.errno_order import errors_of
from itercomp.compiler.analysis.refusal import refuse
from itercomp.compiler.analysis.region import Region
from itercomp.compiler.ir.expressions import names_in
from itercomp.compiler.ir.kernel import Scalar
from itercomp.compiler.ir.nest import Operation, Storage
from itercomp.compiler.ir.ssa import loops_in
from itercomp.core.machine import Dialect


def check_private_copies(region: Region) -> None:
    """A thread's private copy is lost after the loop, whereas a rewrite would leave its value."""
    kernel = region.kernel
    in_memory = {name for name, scalar in kernel.scalars.items() if scalar.in_memory}
    for loop in loops_in(region.loops):
        if loop.parallel is not None:
            live = in_memory | names_in(*(result.target for result in loop.results))
            if loop.stepped in live or any(
                kernel.symbol(n).spelling in loop.parallel for n in live
            ):
                raise refuse("a private variable of its OpenMP loop is read later", loop.location)


def is_parallel(
    region: Region,
    operations: Sequence[Operation],
    storage: Mapping[str, Storage],
    has_finals: bool,
    dialect: Dialect,
) -> bool:
    """Raises `CannotTune` where threads would not leave what the source's do."""
    loops = [loop for loop in loops_in(region.loops) if loop.parallel is not None]
    if not loops:
        return False
    private = {name for loop in loops for name in loop.parallel or ()}
    written = (storage[write.array].source for op in operations for write in op.writes)
    if has_finals or any(isinstance(w, Scalar) or (w and w.spelling in private) for w in written):
        text = "a variable that its OpenMP loop sets may be used elsewhere"
        raise refuse(text, loops[0].location)
    is_whole = len(region.loops) == 1 and region.loops[0].parallel is not None
    if not is_whole and dialect.sets_errno and any(map(errors_of, operations)):
        raise refuse("a call that may set errno would move to another thread", region.location)
    return True
