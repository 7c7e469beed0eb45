"""Does integer arithmetic on vectors in 16 bits where that gives the same results.

C widens bytes to `int` before it adds them. In 16 bits, a register holds twice as many lanes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.passes.calls import without_calls
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    LOGICAL,
    Expression,
    Position,
    Reference,
    Type,
    Variable,
)
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    DeclStmt,
    Module,
    Stmt,
    Stmts,
    map_bodies,
    map_routines,
    values_of,
)
from itercomp.compiler.ir.lowered.types import element_of, integer_type, is_integer, size_of
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    convert,
    index,
    is_op,
    parts_of,
    select,
    unary,
)
from itercomp.compiler.ir.nest import Operation
from itercomp.core.machine import Dialect

NARROW = 2  # bytes
_SIGNED, _UNSIGNED = integer_type(NARROW, signed=True), integer_type(NARROW, signed=False)
_ANY_LOOP = "@vector"
_Range = tuple[int, int]


class _TooWide(Exception):
    pass


def narrow_arithmetic(module: Module, dialect: Dialect) -> Module:
    """y[i] = (u8)(((int)a[i] + (int)b[i]) >> 1)    ->    y[i] = (u8)(((u16)a[i] + (u16)b[i]) >> 1)

    A block is changed whole or not at all.
    """

    def narrowed(body: Stmts) -> Iterator[Stmt]:
        for each in body:
            if isinstance(each, CopiesStmt) and each.shape.lanes > 1:
                yield replace(each, body=_narrowed(each.body, each.shape.vector) or each.body)
            else:
                yield map_bodies(each, narrowed)

    return map_routines(module, lambda routine: narrowed(routine.body))


def can_narrow(operation: Operation, dialect: Dialect) -> bool:
    """Whichever of its loops runs on the lanes."""

    def known(part: Expression) -> Expr | None:
        varying = Affine.name(_ANY_LOOP)
        if isinstance(part, Position):
            return convert(index(varying), part.type)
        if isinstance(part, Reference):
            is_fixed = part.names.isdisjoint(operation.counters)
            return MemRef(str(part), Affine() if is_fixed else varying, part.type)
        return None

    def lowered(part: Expression) -> Expr:
        return without_calls(lower_value(part, known), dialect)

    variables = (p for p in operation.parts if isinstance(p, Variable) and p.is_temporary)
    body: list[Stmt] = [DeclStmt(Var(each.name, each.type)) for each in variables]
    for step in operation.steps:
        where = lowered(step.predicate) if step.predicate else None
        body.append(AssignStmt(lowered(step.target), lowered(step.value), where=where))
    return _narrowed(body, _ANY_LOOP) is not None


def _narrowed(body: Sequence[Stmt], vector: str) -> Stmts | None:
    parts = (part for each in body for value in values_of(each) for part in parts_of(value))
    if all(size_of(part.type) <= NARROW for part in parts):
        return None
    try:
        return tuple(map(_Narrower(vector).statement, body))
    except _TooWide:
        return None


class _Narrower:
    """Sums and products keep their low 16 bits, which is all that a narrow store needs.

    A comparison, a shift to the right or a division needs its operands whole, so their ranges must
    fit 16 bits.
    """

    def __init__(self, vector: str) -> None:
        self._vector = vector
        self._locals: dict[Expr, _Range] = {}  # with what they may hold by now

    def statement(self, statement: Stmt) -> Stmt:
        match statement:
            case DeclStmt(variable) if is_integer(variable.type):
                self._locals[variable] = 0, 0
                return DeclStmt(Var(variable.name, _UNSIGNED))
            case AssignStmt(target, value, where=where) if is_integer(target.type):
                new, test = self._low_bits(value), where and self._test(where)
                match new:
                    case Op("&", (low, Const(255))) if size_of(target.type) == 1 and (
                        isinstance(target, MemRef)
                    ):
                        new = low
                if isinstance(target, Var):
                    ends = self._range(value) + (self._locals[target] if where else ())
                    self._locals[target] = min(ends), max(ends)
                    target = Var(target.name, _UNSIGNED)
                if size_of(target.type) <= NARROW:
                    new = _as(new, element_of(target.type))
                    return replace(statement, target=target, value=new, where=test)
        raise _TooWide

    def _varies(self, value: Expr) -> bool:
        return any(
            part in self._locals
            or (isinstance(part, MemRef) and part.varies_with(self._vector))
            or (isinstance(part, Index) and part.form[self._vector])
            for part in parts_of(value)
        )

    def _low_bits(self, value: Expr) -> Expr:
        if not is_integer(value.type):
            raise _TooWide
        match value:
            case Const(number):
                return Const(int(number) % (1 << 8 * NARROW), _UNSIGNED)
            case Var(name) if value in self._locals:
                return Var(name, _UNSIGNED)
            case _ if not self._varies(value):
                return _as(value, _UNSIGNED)
            case MemRef() if size_of(value.type) <= NARROW:
                return _as(value, _UNSIGNED)
            case Op("convert", (Index() as counter,), kind):
                return _as(
                    convert(counter, min(element_of(kind), _UNSIGNED, key=size_of)), _UNSIGNED
                )
            case Op("convert", (operand,), kind):
                low = self._low_bits(operand)
                if size_of(kind) >= NARROW or self._range(operand) == self._range(value):
                    return low
                if element_of(kind).kind == "unsigned":
                    return binary("&", low, Const(element_of(kind).limits[1], _UNSIGNED))
                return _as(_as(low, element_of(kind)), _UNSIGNED)
            case Op("neg" | "~" as operator, (operand,)):
                return unary(operator, self._low_bits(operand))
            case Op("+" | "-" | "*" | "&" | "|" | "^" as operator, operands):
                return binary(operator, *map(self._low_bits, operands))
            case Op("<<", (left, Const(by))) if 0 <= by < 8 * NARROW:
                return binary("<<", self._low_bits(left), Const(by, _UNSIGNED))
            case Op(">>" | "/" | "%" as operator, (left, Const(by) as right)) if (
                0 < by < (8 * NARROW if operator == ">>" else _SIGNED.limits[1])
            ):
                return _as(binary(operator, *self._whole(left, right)), _UNSIGNED)
            case Op("select", (Op(test, sides), *arms)) if test in COMPARISONS and (
                set(sides) == set(arms)
            ):
                # In one type, it is still seen to be a minimum or a maximum.
                whole = dict(zip(sides, self._whole(*sides), strict=True))
                condition = binary(test, *(whole[side] for side in sides))
                return _as(select(condition, *(whole[arm] for arm in arms)), _UNSIGNED)
            case Op("select", (condition, *arms)):
                return select(self._test(condition), *map(self._low_bits, arms))
            case _ if is_op(value, "!", *COMPARISONS, *LOGICAL):
                return select(self._test(value), Const(1, _UNSIGNED), Const(0, _UNSIGNED))
        raise _TooWide

    def _whole(self, *values: Expr) -> list[Expr]:
        """In one narrow type that holds each of them."""
        ends = [end for value in values for end in self._range(value)]
        for kind in (_UNSIGNED, _SIGNED):
            if kind.limits[0] <= min(ends) and max(ends) <= kind.limits[1]:
                return [
                    Const(v.value, kind) if isinstance(v, Const) else _as(self._low_bits(v), kind)
                    for v in values
                ]
        raise _TooWide

    def _test(self, condition: Expr) -> Expr:
        match condition:
            case _ if not self._varies(condition):
                return condition
            case Op("!", (operand,)):
                return unary("!", self._test(operand))
            case Op(operator, operands) if operator in LOGICAL:
                return binary(operator, *map(self._test, operands))
            case Op(operator, operands) if operator in COMPARISONS:
                return binary(operator, *self._whole(*operands))
        return binary("!=", *self._whole(condition, Const(0, INT)))

    def _range(self, value: Expr) -> _Range:
        if not is_integer(value.type):
            raise _TooWide
        least, greatest = element_of(value.type).limits
        ends = self._ends(value)
        is_known = ends and least <= min(ends) and max(ends) <= greatest
        return (min(ends), max(ends)) if is_known else (least, greatest)

    def _ends(self, value: Expr) -> Sequence[int]:
        """Numbers whose least and greatest bound it, unless it wraps; none where nothing does."""
        match value:
            case Const(number):
                return [int(number)]
            case Var():
                return self._locals.get(value, ())
            case Op("convert", (operand,)) if is_integer(operand.type):
                return self._range(operand)
            case Op("neg", (operand,)):
                return [-end for end in self._range(operand)]
            case Op("select", (_, if_true, if_false)):
                return self._range(if_true) + self._range(if_false)
            case Op("+" | "-" | "*" as operator, (left, right)):
                pairs = ((a, b) for a in self._range(left) for b in self._range(right))
                return [{"+": a + b, "-": a - b, "*": a * b}[operator] for a, b in pairs]
            case Op("<<" | ">>" as operator, (left, Const(int(by)))) if 0 <= by < 64:
                return [end << by if operator == "<<" else end >> by for end in self._range(left)]
            case Op("/", (left, Const(int(by)))) if by > 0:
                return [end // by if end > 0 else -(-end // by) for end in self._range(left)]
            case Op("&", (_, Const(int(mask)))) if mask >= 0:
                return 0, mask
            case _ if is_op(value, "!", *COMPARISONS, *LOGICAL):
                return 0, 1
        return ()


def _as(value: Expr, kind: Type) -> Expr:
    match value:
        case Op("convert", (inner,)) if inner.type == kind and size_of(value.type) >= kind.size:
            return inner
    return value if value.type == kind else convert(value, kind)
