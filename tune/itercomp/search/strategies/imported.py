"""Turns the parameters of an imported or older winner into points of a space."""

from collections.abc import Mapping, Sequence

from itercomp.core.space import Point, Space, Value


def imported_points(space: Space, named: Sequence[Mapping[str, Value]]) -> list[Point]:
    """Those of `named` that are points of `space`. No other value can get into the code."""
    axes = {axis.name: axis.values for axis in space.axes}
    fitting = (own for own in named if all(v in axes.get(n, ()) for n, v in own.items()))
    points = (tuple(own.get(name, values[0]) for name, values in axes.items()) for own in fitting)
    return list(filter(None, map(space.canonical, points)))


def by_name(space: Space, point: Point) -> dict[str, Value]:
    return {space.axes[index].name: point[index] for index in space.live_axes(point)}
