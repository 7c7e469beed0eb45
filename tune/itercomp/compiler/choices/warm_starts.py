"""Lets a search start from the tiles and vectors that won for a similar kernel."""

from collections.abc import Mapping

from itercomp.compiler.choices.structures import StructureChoices, Values
from itercomp.core.space import Axis, Value


def adopted(choices: StructureChoices, start: Values, winner: Mapping[str, Value]) -> Values | None:
    """`start`, with the winner's values where it has them. None unless the loops are alike."""
    axes = [axis for axis, _ in choices.axes() if axis.name in winner]
    if not any(axis.name.endswith("ORDER") for axis in axes):
        return None
    if any(axis.role == "choice" and winner[axis.name] not in axis.values for axis in axes):
        return None
    return choices.canonical({**start, **{a.name: _nearest(a, winner[a.name]) for a in axes}})


def _nearest(axis: Axis, value: Value) -> Value:
    if axis.role == "choice":
        return value
    if axis.role == "tile" and value == 0:
        return axis.values[-1]
    return min(axis.values, key=lambda own: abs(int(own) - int(value)))
