"""The operation `load`, which reads an element whose place comes from data.

    load(p, offset, j, 3, row, pitch)    is    p[(long)j * 3 + (long)row * pitch + offset]

The offset and the strides are `Index`es. Its attribute is the length of the array, if known.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered.types import INDEX, PointerType
from itercomp.compiler.ir.lowered.values import Expr, Index, Op, Var, binary, convert, index, joined


@dataclass(frozen=True, slots=True)
class GatherParts:
    array: str
    type: Type
    offset: Affine
    terms: tuple[tuple[Expr, Affine], ...]  # each index, and its stride
    length: int = 0

    def load(self) -> Op:
        pairs = (operand for each, stride in self.terms for operand in (each, Index(stride)))
        array = Var(self.array, PointerType(self.type, const=True))
        return Op("load", (array, Index(self.offset), *pairs), self.type, str(self.length or ""))

    def position(self, indices: Iterable[Expr]) -> Expr:
        """Without the offset, at these values of the indices."""
        terms = []
        for value, (_, stride) in zip(indices, self.terms, strict=True):
            wide = convert(value, INDEX)
            terms.append(wide if Index(stride) == index(1) else binary("*", wide, Index(stride)))
        return joined("+", terms or [index(0)])


def gather_parts(load: Expr) -> GatherParts:
    assert isinstance(load, Op) and isinstance(load.type, Type)
    array, offset, *rest = load.operands
    assert isinstance(array, Var) and isinstance(offset, Index)
    strides = (each.form for each in rest[1::2] if isinstance(each, Index))
    terms = tuple(zip(rest[::2], strides, strict=True))
    return GatherParts(array.name, load.type, offset.form, terms, int(load.attribute or 0))
