"""Refuses loops by their form alone: an unreadable statement, or no trip count."""

from collections.abc import Sequence

from itercomp.compiler.ir.expressions import names_in
from itercomp.compiler.ir.ssa import Opaque, SourceLoop, statements
from itercomp.core.errors import CannotTune, Location, Reason


def refuse(text: str, location: Location | None, remedy: str = "") -> CannotTune:
    return CannotTune(Reason("not-analysable", text, location, remedy))


def check_readable(loops: Sequence[SourceLoop]) -> None:
    for statement in statements(loops):
        match statement:
            case Opaque() if statement.kind != "failure":
                raise refuse(statement.reason, statement.location)
            case SourceLoop(range=None):
                tested = names_in(statement.condition)
                inner = (each for each in statements([statement]) if isinstance(each, Opaque))
                cause = next((each for each in inner if tested & names_in(*each.assigns)), None)
                if cause:
                    raise refuse(cause.reason, cause.location)
                raise refuse(statement.obstacle, statement.location)
            case SourceLoop(range=passes) if passes and passes.count is None:
                if passes.counter.name in names_in(*(each.target for each in statement.results)):
                    text = f"the counter '{passes.counter.name}' may be read after its loop"
                    raise refuse(text, statement.location, "declare it in the for statement")
