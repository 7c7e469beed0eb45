"""Applies a predictor's loop options, such as SKEWING, to one nest, as far as they are legal."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from itercomp.compiler.choices.bands import NO_VECTOR, BandChoices, Choice, label
from itercomp.compiler.choices.structures import StructureChoices, Values
from itercomp.compiler.transform.structures import KINDS
from itercomp.core.sequence import Settings
from itercomp.core.space import Value


def as_asked(
    settings: Settings, structures: Mapping[str, StructureChoices]
) -> tuple[str, Values] | None:
    """Of the structures that use the most of what is switched on, the model's favourite."""
    needs = {name: set(KINDS[name].needs) for name in structures}
    allowed = [name for name, own in needs.items() if all(settings[option] for option in own)]
    fullest = [name for name in allowed if not any(needs[name] < needs[o] for o in allowed)]
    for names in (fullest, allowed):
        found = [(n, v) for n in names if (v := _values(settings, structures[n])) is not None]
        if found:
            return min(found, key=lambda pair: structures[pair[0]].estimate(pair[1])[0])
    return None


def _values(settings: Settings, structure: StructureChoices) -> Values | None:
    """Without packing, if the copies would not fit."""
    strips = int(settings["OUTER_STRIP"]), int(settings["INNER_STRIP"])
    return structure.derived(*strips, partial(_arranged, settings)) or structure.derived(
        *strips, partial(_arranged, {**settings, "PACKING": "none"})
    )


def _arranged(settings: Settings, band: BandChoices, favoured: Sequence[Choice]) -> Choice:
    choice = band.plain

    def attempt(name: str, values: Iterable[Value]) -> None:
        nonlocal choice
        changes = ({**choice, name: value} for value in values if value in band.axes[name].values)
        choice = next((changed for changed in changes if band.plan(changed)), choice)

    def at_most(name: str, wanted: Value) -> None:
        attempt(name, (v for v in reversed(band.axes[name].values) if int(v) <= int(wanted)))

    guide = {"none": choice, "best": favoured[0], "second": favoured[:2][-1]}[
        str(settings["INTERCHANGE"])
    ]
    attempt("ORDER", [guide["ORDER"]])
    order = band.orders[str(choice["ORDER"])]
    if settings["VECTORS"]:
        attempt("VECTOR", (v for v in (guide["VECTOR"], label(order[-1])) if v != NO_VECTOR))
    if not settings["WIDE_VECTORS"]:
        attempt("VECTOR_BYTES", band.axes["VECTOR_BYTES"].values[-2:])
    vector = band.vectors.get(str(choice["VECTOR"]))
    if vector:
        at_most(band.jam_axes[vector], settings["REGISTER_VECTORS"])
    others = [counter for counter in (*reversed(order[:-1]), order[-1]) if counter != vector]
    if others:
        rows = max(others, key=lambda counter: int(guide[band.jam_axes[counter]]))
        at_most(band.jam_axes[rows], settings["REGISTER_ROWS"])

    for name in band.tile_axes.values():
        if settings["MODELLED_TILES"]:
            attempt(name, [guide[name]])
        elif settings["BLOCKING_SIZE"] != "none":
            at_most(name, settings["BLOCKING_SIZE"])
    for name, reference in band.packs.items():
        is_streamed = (vector or order[-1]) in reference.names
        if settings["PACKING"] == "all" or (settings["PACKING"] == "vectors" and is_streamed):
            attempt(name, [1])
    attempt("PAD_BYTES", [64 * int(settings["PADDING"])])
    attempt("PREFETCH", [settings["PREFETCH"]])
    at_most("UNROLL", settings["UNROLL"])
    return choice
