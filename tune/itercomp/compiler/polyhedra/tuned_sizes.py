"""A nest's sets at the sizes of the call that is tuned."""

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.nest import Constraints, Nest
from itercomp.compiler.polyhedra.sets import greatest, least


def at_tuned_sizes(constraints: Constraints, nest: Nest) -> Constraints:
    return tuple(constraint.at(nest.values) for constraint in constraints)


def extent(domain: Constraints, position: Affine, nest: Nest) -> int:
    """How many values lie between the least position and the greatest."""
    *numeric, position = at_tuned_sizes((*domain, position), nest)
    low, high = least(tuple(numeric), position), greatest(tuple(numeric), position)
    return 1 if low is None or high is None else high - low + 1


def without_size_tests(domain: Constraints, nest: Nest) -> Constraints:
    """What the loops would cover at the tuned sizes, although they may run only at others."""
    return tuple(each for each in domain if not each.names <= nest.sizes.keys())
