"""How far the rows of the kernel's own arrays can be padded."""

from collections.abc import Mapping
from math import prod

from itercomp.compiler.choices.bands import unique_names
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.codegen.memory import CONFLICTING_PITCH
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.kernel import Array
from itercomp.core.space import Axis, Value

_PADDING_BYTES = (0, 16, 32, 64)


class PaddingChoices:
    """A caller's layout never changes: only local arrays whose shape nothing can see."""

    def __init__(self, hot: HotNests, part: int) -> None:
        used = {name for nest, _ in hot.nests for name in nest.storage}
        used -= {array.name for nest, _ in hot.nests for array in nest.local_arrays}
        used -= {name for nest, _ in hot.nests for name in nest.gathered}
        arrays = [a for a in hot.kernel.arrays.values() if a.row_length and a.name in used]
        self._arrays = dict(zip(unique_names("PAD", [a.name for a in arrays]), arrays, strict=True))
        self._spare = hot.options.spare_stack
        self.axes = [
            Axis(name, tuple(size // array.element.size for size in _PADDING_BYTES), "number", part)
            for name, array in self._arrays.items()
        ]

    def paddings(self, values: Mapping[str, Value]) -> dict[str, int]:
        return {a.name: int(values[axis]) for axis, a in self._arrays.items() if values[axis]}

    def fits(self, values: Mapping[str, Value]) -> bool:
        on_stack = ((axis, a) for axis, a in self._arrays.items() if a.storage == "local")
        grown = (int(values[axis]) * prod(_shape(a)[:-1]) * a.element.size for axis, a in on_stack)
        return sum(grown) <= self._spare

    def favoured(self) -> dict[str, Value]:
        """As much as fits, for rows that would crowd into few cache sets."""
        values: dict[str, Value] = dict.fromkeys(self._arrays, 0)
        for axis in self.axes:
            array = self._arrays[axis.name]
            if _shape(array)[-1] * array.element.size % CONFLICTING_PITCH == 0:
                fitting = (v for v in reversed(axis.values) if self.fits(values | {axis.name: v}))
                values[axis.name] = next(fitting)
        return values


def _shape(array: Array) -> list[int]:
    return [(dimension and evaluate(dimension, {})) or 0 for dimension in array.dimensions]
