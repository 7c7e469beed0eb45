"""C's rules for converting between arithmetic types."""

from itercomp.compiler.ir.evaluation import convert
from itercomp.compiler.ir.expressions import INT, Binary, Cast, Constant, Expression, Type
from itercomp.core.machine import Dialect


class Conversions:
    def __init__(self, dialect: Dialect) -> None:
        self.int = Type("int", "signed", int(dialect.macros.get("__SIZEOF_INT__", "4")))
        name = dialect.macros.get("__PTRDIFF_TYPE__", "long").removesuffix(" int")
        self.ptrdiff = Type(name, "signed", dialect.pointer_size)
        name = name.removeprefix("signed ")
        self.size = Type(f"unsigned {name}", "unsigned", dialect.pointer_size)

    def promoted(self, type_: Type) -> Type:
        if type_.is_float or type_.name.endswith(("int", "long")):
            return type_
        if type_.limits[1] <= self.int.limits[1]:
            return self.int
        return Type("unsigned int", "unsigned", self.int.size)

    def offset(self, index: Expression, operator: str, term: Expression) -> Expression:
        """The index that a pointer at `index` has after `+ term` or `- term`.

        Each term wraps in its own type, and their sum does not.
        """
        if operator == "+" and isinstance(index, Constant) and index.value == 0:
            return term
        left, right = cast(index, self.ptrdiff), cast(term, self.ptrdiff)
        if isinstance(right, Constant) and right.value == 0:
            return index
        return Binary(operator, left, right, self.ptrdiff)


def as_test(value: Expression) -> Expression:
    """A float's comparison with 0 is spelled out, since it is arithmetic like any other."""
    if isinstance(value, Cast) and value.type.kind == "bool":
        value = value.operand
    return Binary("!=", value, Constant(0.0, value.type), INT) if value.type.is_float else value


def cast(value: Expression, to: Type) -> Expression:
    if value.type == to:
        return value
    if isinstance(value, Constant) and isinstance(value.value, int):
        if not to.is_float:
            return Constant(convert(value.value, to), to)
        if abs(value.value) <= 1 << 24:
            return Constant(float(value.value), to)
    return Cast(value, to)
