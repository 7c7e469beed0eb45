"""Lengthens the rows of a function's own array, so that they fall in different cache sets."""

from collections.abc import Mapping
from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Nest


def padded(nest: Nest, paddings: Mapping[str, int]) -> Nest:
    """
    double work[256][256];    ->    double work[256][(256) + 8];
    """

    def strides(name: str, old: tuple[Affine, ...]) -> tuple[Affine, ...]:
        if not paddings.get(name):
            return old
        row = old[-2].constant
        longer = (Affine(constant=s.constant // row * (row + paddings[name])) for s in old[:-1])
        return *longer, old[-1]

    storage = {n: replace(s, strides=strides(n, s.strides)) for n, s in nest.storage.items()}
    boxes = {n: replace(b, strides=strides(n, b.strides)) for n, b in nest.guard.boxes.items()}
    return replace(nest, storage=storage, guard=replace(nest.guard, boxes=boxes))
