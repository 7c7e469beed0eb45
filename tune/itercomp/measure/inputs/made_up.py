"""Makes up a kernel's inputs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from itercomp.compiler.arguments import describe, settable
from itercomp.compiler.calls import Extent, count_operations, index_ranges, infer_extents
from itercomp.compiler.function import (
    Array,
    Binary,
    Element,
    Expression,
    Kernel,
    Type,
    Variable,
    expressions,
    statements,
    walk,
)
from itercomp.core.spec import Arguments, ArraySpec, Spec
from itercomp.measure.request import Case, Home, Kind, Pattern, Slot

Style = Literal[
    "signed", "uniform", "diagonally-dominant", "positive-definite", "ascending", "zero"
]
RESULT = "the result"
PATTERNS = {
    "zero": Pattern.CONSTANT,
    "ascending": Pattern.ASCENDING,
    "diagonally-dominant": Pattern.DOMINANT,
    "positive-definite": Pattern.DEFINITE,
}
LARGEST_INTEGER = 100  # 200,000 products of two such still fit 32 bits
ANY_FLOAT = -(2.0**40), 2.0**40  # beyond any 32-bit integer, and a product of three is finite

Limits = tuple[float, float]
Contents = tuple[Pattern, float, float]  # with its `low` and `high`


@dataclass(frozen=True, slots=True)
class Overlap:
    """`guest` points `shift` elements past `host`."""

    host: str
    guest: str
    shift: int


def slot_names(kernel: Kernel) -> list[str]:
    arrays = [name for name, a in kernel.arrays.items() if a.storage in ("parameter", "global")]
    return [*settable(kernel), *sorted(arrays), *([RESULT] if kernel.returns else [])]


def all_expressions(kernel: Kernel) -> Iterator[Expression]:
    for statement in statements(kernel.body):
        for expression in expressions(statement):
            yield from walk(expression)


def styles(kernel: Kernel, reordered: bool) -> list[Style]:
    """In the order to try them."""
    order: list[Style] = ["signed", "uniform", "diagonally-dominant", "positive-definite"]
    if any(_divides_by_data(kernel, part) for part in all_expressions(kernel)):
        # Elimination may stay finite on any matrix, yet magnify its rounding without bound.
        return [*order[2:], "uniform", "signed"]
    # Where terms cancel, a reordered sum has no bound on its relative error.
    return [*order[1:], "signed"] if reordered else order


def make_case(
    kernel: Kernel, spec: Spec, args: Arguments, style: Style, overlap: Overlap | None = None
) -> Case:
    extents = infer_extents(kernel, spec, args)
    ranges = index_ranges(kernel, spec, args, extents)
    slots: dict[str, Slot] = {}
    for name in slot_names(kernel):
        if name in extents:
            fill = spec.arrays.get(name, ArraySpec()).fill or style
            slots[name] = _array_slot(kernel.arrays[name], extents[name], fill, ranges.get(name))
        elif name in args:
            of, is_global = kernel.scalars[name].type, kernel.scalars[name].storage == "global"
            value = float(args[name]) if of.is_float else int(args[name])
            home = Home.GLOBAL if is_global else Home.ARGUMENT
            output = is_global or kernel.scalars[name].address_taken  # Fortran passes addresses
            slots[name] = Slot(home, _kind(of), of.size, low=value, high=value, output=output)
        elif kernel.returns:
            slots[name] = Slot(
                Home.ARGUMENT, _kind(kernel.returns), kernel.returns.size, output=True
            )

    description = describe(args) or "its fixed sizes"
    if overlap:
        _share_memory(slots, overlap)
        description += f" with {overlap.guest} = {overlap.host}{overlap.shift:+}".removesuffix("+0")
    return Case(args, tuple(slots.values()), count_operations(kernel, args), description, args)


def free_arrays(kernel: Kernel, spec: Spec, args: Arguments) -> dict[str, Limits]:
    """Those whose contents are ours to choose, and the values that their elements may take."""
    extents = infer_extents(kernel, spec, args)
    ranges = index_ranges(kernel, spec, args, extents)
    return {
        name: ranges.get(name) or (ANY_FLOAT if of.is_float else of.limits)
        for name in extents
        if (of := kernel.arrays[name].element)
        if spec.arrays.get(name, ArraySpec()).fill in (None, "uniform")
    }


def refilled(kernel: Kernel, case: Case, fills: Mapping[str, Contents], note: str) -> Case:
    """`case`, with other contents in some of its arrays. `note` ends its description."""
    slots = dict(zip(slot_names(kernel), case.slots, strict=True))
    for name, (pattern, low, high) in fills.items():
        number = float if slots[name].kind == Kind.FLOAT else int
        slots[name] = replace(slots[name], fill=pattern, low=number(low), high=number(high))
    return replace(case, slots=tuple(slots.values()), description=f"{case.description} {note}")


def _kind(of: Type) -> Kind:
    return Kind.FLOAT if of.is_float else Kind.SIGNED if of.kind == "signed" else Kind.UNSIGNED


def _array_slot(array: Array, extent: Extent, fill: str, given: tuple[int, int] | None) -> Slot:
    of = array.element
    home = Home.ARGUMENT
    if array.storage == "global":
        home = Home.GLOBAL_POINTER if array.is_pointer else Home.GLOBAL
    least = 0 if home == Home.GLOBAL else extent.least

    low: float
    high: float
    if fill == "zero":
        low, high = 0, 0
    elif of.is_float:
        low, high = given or ((-1, 1) if fill == "signed" else (0.125, 1))
    elif given:
        low, high = given
    elif fill == "ascending":
        low, high = 0, min(4 * extent.count, of.limits[1])
    else:
        low, high = of.limits if of.size == 1 else (-LARGEST_INTEGER, LARGEST_INTEGER)
        low = max(low, of.limits[0] if fill == "signed" or of.kind == "bool" else 1)
    if of.is_float:
        low, high = float(low), float(high)

    return Slot(
        home,
        _kind(of),
        of.size,
        count=extent.greatest - least + 1,
        origin=-least,
        pitch=0 if given else extent.pitch,
        fill=PATTERNS.get(fill, Pattern.UNIFORM),
        low=low,
        high=high,
        initialised=array.initialised
        or (home == Home.GLOBAL and array.const and array.defined_here),
        output=not array.const,
    )


def _share_memory(slots: dict[str, Slot], overlap: Overlap) -> None:
    host, guest = slots[overlap.host], slots[overlap.guest]
    guest_start = overlap.shift - guest.origin
    start = min(-host.origin, guest_start)
    end = max(host.count - host.origin, guest_start + guest.count)
    slots[overlap.host] = replace(host, count=end - start, origin=-start, output=True)
    slots[overlap.guest] = replace(
        guest,
        home=Home.GUEST,
        host=list(slots).index(overlap.host),
        origin=overlap.shift - start,
        output=False,
    )


def _divides_by_data(kernel: Kernel, part: Expression) -> bool:
    if not (isinstance(part, Binary) and part.operator == "/" and part.type.is_float):
        return False
    return any(
        isinstance(inner, Element)
        or (isinstance(inner, Variable) and kernel.scalars[inner.name].storage == "local")
        for inner in walk(part.right)
        if inner.type.is_float
    )
