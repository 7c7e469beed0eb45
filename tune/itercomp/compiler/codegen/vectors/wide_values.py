"""A block's statements, with some narrow elements and all narrow variables in a wider type."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from itercomp.compiler.codegen.terms import term_of
from itercomp.compiler.codegen.vectors.clamps import unclamped
from itercomp.compiler.codegen.vectors.transfers import element_at
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    DeclStmt,
    Stmt,
    Stmts,
    values_of,
)
from itercomp.compiler.ir.lowered.types import element_of, integer_type, is_integer, size_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    MemRef,
    Op,
    Var,
    binary,
    convert,
    map_operands,
    parts_of,
    select,
)


def is_narrower(value: Expr, wide: Type) -> bool:
    return is_integer(value.type) and size_of(value.type) < wide.size


def widened(copies: CopiesStmt, elements: Collection[MemRef], wide: Type) -> CopiesStmt:
    """
    t = (u8)(a[i] + 1)                 t = (a[i] + 1) & 255
    y[i] = (u8)clamp(t * k, 0, 255)    y[i] = t * k

    The last value of each of `elements` must be saturated when it is stored.
    """
    variables = (s.variable for s in copies.body if isinstance(s, DeclStmt))
    places: set[Expr] = {*elements, *(each for each in variables if is_narrower(each, wide))}
    return replace(copies, body=tuple(_Widener(places, wide).body(copies)))


@dataclass(frozen=True, slots=True)
class _Widener:
    places: Collection[Expr]
    wide: Type

    def body(self, copies: CopiesStmt) -> Iterator[Stmt]:
        for number, each in enumerate(copies.body):
            match each:
                case DeclStmt(variable) if variable in self.places:
                    yield DeclStmt(replace(variable, type=self.wide))
                case AssignStmt(target, value, where=where):
                    if target in self.places:
                        is_last = isinstance(target, MemRef) and not _reread(target, number, copies)
                        value = self._wide(value, is_last)
                        target = self._wide(target)
                    else:
                        target, value = map_operands(target, self._value), self._value(value)
                    where = where and self._value(where)
                    yield replace(each, target=target, value=value, where=where)
                case _:
                    yield each

    def _value(self, value: Expr) -> Expr:
        """In its own type."""
        match value:
            case Op("convert", (operand,), Type() as kind) if (
                is_narrower(operand, self.wide)
                and kind.size >= self.wide.size
                and any(part in self.places for part in parts_of(operand))
            ):
                return _as(self._wide(operand), kind)
            case Var() | MemRef() if value in self.places:
                return convert(self._wide(value), value.type)
        return map_operands(value, self._value)

    def _wide(self, value: Expr, is_saturated: bool = False) -> Expr:
        """A narrow value as the same number, or as one that saturates to it."""
        narrow = element_of(value.type)
        if is_saturated and (inner := unclamped(value, narrow, self.wide)):
            return _as(self._value(inner), self.wide)
        match value:
            case Var() | MemRef() if value in self.places:
                return replace(value, type=self.wide)
            case Const(number):
                return Const(number, self.wide)
            case Op("select", (condition, *arms)):
                return select(self._value(condition), *(self._wide(a, is_saturated) for a in arms))
            case Op("convert", (Op("select", (condition, *arms)),)) if is_saturated and any(
                unclamped(convert(arm, narrow), narrow, self.wide) for arm in arms
            ):
                inside = select(condition, *(convert(arm, narrow) for arm in arms))
                return self._wide(inside, is_saturated)
            case Op("convert", (operand,)):
                whole = _as(self._value(operand), self.wide)
                fits = is_integer(operand.type) and term_of(operand, {}).fits(narrow)
                return whole if fits else self._wrapped(whole, narrow)
        return convert(self._value(value), self.wide)

    def _wrapped(self, value: Expr, narrow: Type) -> Expr:
        wide = self.wide
        if narrow.kind == "unsigned":
            return binary("&", value, Const(narrow.limits[1], wide))
        bits, spare = integer_type(wide.size, signed=False), 8 * (wide.size - narrow.size)
        at_the_top = binary("<<", convert(value, bits), Const(spare, bits))
        return binary(">>", convert(at_the_top, wide), Const(spare, wide))


def _reread(element: MemRef, number: int, copies: CopiesStmt) -> bool:
    """Whether what that statement stores is read after it, in its own copy or in a later one."""
    later, read = _reads(copies.body[number + 1 :]), _reads(copies.body)
    return element in later or any(
        element_at(element, first) == element_at(each, second)
        for each in read
        if each.array == element.array
        for first, second in combinations(copies.shape.copies(), 2)
    )


def _reads(body: Stmts) -> set[MemRef]:
    values = (value for s in body if isinstance(s, AssignStmt) for value in values_of(s)[1:])
    return {part for value in values for part in parts_of(value) if isinstance(part, MemRef)}


def _as(value: Expr, kind: Type) -> Expr:
    return value if value.type == kind else convert(value, kind)
