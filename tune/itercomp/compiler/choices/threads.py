"""How a nest's work is shared among threads."""

from collections.abc import Mapping

from itercomp.compiler.ir.directives import Threading
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Schedule, Team, Tile, nodes
from itercomp.compiler.options import CompilerOptions
from itercomp.core.space import Axis, Value

_SERIAL = 0


class ThreadChoices:
    """`THREAD_LOOP` counts the loops that may be shared, from the outermost; 0 is none."""

    def __init__(self, options: CompilerOptions, nest: Nest) -> None:
        self._sets_errno = options.dialect.sets_errno and not nest.is_parallel
        self._keeps_rounding = options.dialect.semantics.rounding_math and not nest.is_parallel
        self._threads = options.threads_for(nest)
        # Loops that the user made parallel stay so, in calls much smaller than the tuned one too.
        self._must_share = nest.is_parallel and options.threads != 1
        loops = (1, 2) if nest.is_parallel else (1, 2, _SERIAL)
        pieces = (4, 8, 16) if nest.is_parallel else (1, 2, 4, 16)
        axes = (
            Axis("THREAD_LOOP", loops, "choice"),
            Axis("THREAD_PIECES", pieces, "number"),
            Axis("THREAD_SCHEDULE", ("static", "dynamic"), "choice"),
        )
        self.axes = axes if self._threads > 1 else ()
        self.first = {axis.name: axis.values[0] for axis in self.axes}

    def canonical(self, values: Mapping[str, Value]) -> dict[str, Value]:
        own = {name: values.get(name, first) for name, first in self.first.items()}
        if own.get("THREAD_LOOP") == _SERIAL:
            return self.first | {"THREAD_LOOP": _SERIAL}
        if own.get("THREAD_PIECES") == 1:
            own["THREAD_SCHEDULE"] = "static"
        return own

    def allows(self, schedule: Schedule) -> bool:
        return not self._must_share or any(isinstance(n, Tile) and n.team for n in nodes(schedule))

    def threading(self, values: Mapping[str, Value]) -> Threading | None:
        if not self.axes or values["THREAD_LOOP"] == _SERIAL:
            return None
        team = Team(self._threads, str(values["THREAD_SCHEDULE"]))
        loop, pieces = int(values["THREAD_LOOP"]) - 1, int(values["THREAD_PIECES"])
        return Threading(team, loop, pieces, self._sets_errno, self._keeps_rounding)
