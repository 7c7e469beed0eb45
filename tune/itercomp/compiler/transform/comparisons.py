"""Compares an `int` with a wide integer that the loops leave alone in lanes of its own width."""

from dataclasses import replace

from itercomp.compiler.codegen.lanes import is_fixed_integer
from itercomp.compiler.ir.expressions import INT, Binary, Cast, Constant, Expression, rewrite
from itercomp.compiler.ir.nest import Nest, Operation
from itercomp.compiler.options import CompilerOptions


def narrow_comparisons(nest: Nest, options: CompilerOptions) -> Nest:
    """(long)j != i    ->    (j ^ (int)i | (long)(int)i != i) != 0

    One wide comparison, as of a `uint32_t` with a `size_t`, would halve a whole loop's lanes.
    """
    return replace(nest, operations=tuple(map(_narrowed, nest.operations)))


def _narrowed(operation: Operation) -> Operation:
    def rule(part: Expression) -> Expression | None:
        if not (isinstance(part, Binary) and part.operator in ("==", "!=")):
            return None
        for widened, wide in (part.left, part.right), (part.right, part.left):
            if not (isinstance(widened, Cast) and is_fixed_integer(wide, operation)):
                continue
            kind = widened.operand.type
            if kind.is_float or not kind.size == INT.size < wide.type.size:
                continue
            low = Cast(wide, kind)
            is_lost = Cast(Binary("!=", Cast(low, wide.type), wide, INT), kind)
            bits = Binary("^", rewrite(widened.operand, rule), low, kind)
            return replace(part, left=Binary("|", bits, is_lost, kind), right=Constant(0, kind))
        return None

    return operation.rewritten(rule)
