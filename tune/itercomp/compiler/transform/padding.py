"""Lengthens the rows of a function's own array, so that they fall in different cache sets."""

from dataclasses import replace

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.directives import Directives
from itercomp.compiler.ir.schedule import ScheduledNest


def pad_rows(scheduled: ScheduledNest, directives: Directives) -> ScheduledNest:
    """Only the strides change here. The declaration does when the C is put into the file.

    double work[256][256];    ->    double work[256][(256) + 8];
    """
    nest, paddings = scheduled.nest, directives.paddings
    if not paddings:
        return scheduled

    def strides(name: str, old: tuple[Affine, ...]) -> tuple[Affine, ...]:
        if not paddings.get(name):
            return old
        row = old[-2].constant
        longer = (Affine(constant=s.constant // row * (row + paddings[name])) for s in old[:-1])
        return *longer, old[-1]

    storage = {n: replace(s, strides=strides(n, s.strides)) for n, s in nest.storage.items()}
    boxes = {n: replace(b, strides=strides(n, b.strides)) for n, b in nest.guard.boxes.items()}
    guard = replace(nest.guard, boxes=boxes)
    return replace(scheduled, nest=replace(nest, storage=storage, guard=guard))
