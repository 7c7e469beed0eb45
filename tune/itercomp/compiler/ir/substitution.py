"""Puts expressions in the place of values. A pointer is replaced by a base and an offset."""

from collections.abc import Callable
from dataclasses import replace

from itercomp.compiler.ir.expressions import (
    Address,
    Constant,
    Distance,
    Element,
    Expression,
    Pointer,
    Type,
    Value,
    Variable,
    rewrite,
)
from itercomp.compiler.ir.sums import total

Known = Callable[[Value], Expression | None]  # an `Address` for a pointer; None leaves it as it is


def substitute(root: Expression, known: Known, wide: Type) -> Expression:
    """With p = &a[i][2]:    p[j]    ->    a[i][2 + j]"""

    def address(pointer: Pointer) -> Address:
        found = known(pointer) or start_of(pointer, wide)
        assert isinstance(found, Address)
        return found

    def rule(part: Expression) -> Expression | None:
        match part:
            case Variable():
                return known(part)
            case Pointer():
                return address(part)
            case Element() | Address():
                start = address(part.base)
                first, *rest = (rewrite(index, rule) for index in part.indices)
                *rows, last = start.indices
                index = first if last == Constant(0, last.type) else total(wide, last, first)
                return replace(part, base=start.base, indices=(*rows, index, *rest))
            case Distance():
                return _distance(address(part.to), address(part.origin), wide) or part
        return None

    return rewrite(root, rule)


def start_of(pointer: Pointer, wide: Type) -> Address:
    return Address(pointer, (Constant(0, wide),))


def _distance(to: Address, origin: Address, wide: Type) -> Expression | None:
    """None for pointers into different rows."""
    ahead = total(wide, to.indices[-1], (origin.indices[-1], -1))
    if (to.base, to.indices[:-1]) == (origin.base, origin.indices[:-1]):
        return ahead
    if to.indices[1:] or origin.indices[1:]:
        return None
    return total(wide, Distance(to.base, origin.base, wide), ahead)
