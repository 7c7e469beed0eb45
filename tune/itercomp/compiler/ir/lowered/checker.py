"""Checks the lowered IR: types, lanes, and that each name is declared before it is used."""

from collections.abc import Mapping, Sequence

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.checking import InvalidIr
from itercomp.compiler.ir.expressions import COMPARISONS, INT, LOGICAL, Type
from itercomp.compiler.ir.lowered import statements as s
from itercomp.compiler.ir.lowered.parser import parse_type, parse_value
from itercomp.compiler.ir.lowered.printer import show_type, show_value
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    VOID,
    ArrayType,
    NumberType,
    PointerType,
    ValueType,
    VectorType,
    element_of,
    is_float,
    is_integer,
    lanes_of,
    mask_type,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    ARITHMETIC,
    SERVICES,
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    is_op,
    parts_of,
)
from itercomp.target.isa.tables import instruction_named

_Declarations = Mapping[str, tuple[ValueType, bool]]  # and whether each may be assigned


def check(module: s.Module) -> None:
    for nest in module.nests:
        earlier: dict[str, s.Routine] = {}
        for routine in nest.routines:
            declared = {p.variable.name: (p.variable.type, False) for p in routine.parameters}
            _RoutineChecker(routine, earlier).body(routine.body, declared, ())
            earlier[routine.name] = routine


class _RoutineChecker:
    def __init__(self, routine: s.Routine, callees: Mapping[str, s.Routine]) -> None:
        self._routine, self._callees = routine, callees

    def _require(self, holds: object, fault: str, value: Expr | None = None) -> None:
        if not holds:
            where = f": {show_value(value)}" if value else ""
            raise InvalidIr(f"in {self._routine.name}, {fault}{where}")

    def body(self, body: s.Stmts, outer: _Declarations, around: tuple[type, ...]) -> None:
        declared, own = dict(outer), set()
        for statement in body:
            for value in s.values_of(statement):
                self._value(value, declared)
            self._statement(statement, declared, around)
            if isinstance(statement, s.DeclStmt):
                variable = statement.variable
                self._require(variable.name not in own, "a name is declared twice", variable)
                own.add(variable.name)
                declared[variable.name] = variable.type, not statement.storage
            elif not isinstance(statement, s.SimpleStmt):
                inside = (*around, type(statement))
                self.body(statement.body, {**declared, **_defined_by(statement)}, inside)
                if isinstance(statement, s.IfStmt):
                    self.body(statement.otherwise, declared, inside)

    def _statement(self, each: s.Stmt, declared: _Declarations, around: tuple[type, ...]) -> None:
        match each:
            case s.DeclStmt(variable, value) if value:
                self._passed(value, variable.type)
            case s.AssignStmt(target, value):
                self._require(_is_assignable(target, declared), "cannot assign", target)
                self._passed(value, target.type)
                self._require(each.where is None or s.CopiesStmt in around, "a stray `where`")
            case s.ReturnStmt(value):
                self._passed(value, self._routine.returns)
            case s.IfStmt(condition) | s.WhileStmt(condition):
                is_scalar = not isinstance(condition.type, VectorType)
                self._require(is_scalar, "a condition is a vector", condition)
            case s.ForStmt() | s.SplitStmt():
                self._passed(each.first, INDEX)
                self._passed(each.end, INDEX)
            case s.PartStmt():
                self._require(s.SplitStmt in around, "a part is outside a split loop")
            case s.CopiesStmt() | s.PromoteStmt() | s.SumsStmt():
                counters = dict(each.shape.jams)
                self._form(Affine.of(counters), declared)
                is_known = each.shape.vector in counters if each.shape.lanes > 1 else True
                self._require(is_known, "a block's lanes follow none of its counters")
                has_lanes = not each.shape.edge or s.ACTIVE_LANES[0].name in declared
                self._require(has_lanes, "a block has idle lanes outside a part that has")

    def _passed(self, value: Expr, wanted: ValueType) -> None:
        fault = f"{show_type(value.type)} stands where {show_type(wanted)} must"
        self._require(_can_pass(value.type, wanted), fault, value)

    def _form(self, form: Affine, declared: _Declarations) -> None:
        for name in form.names:
            self._require(name in declared, f"{name} is not declared")
            self._require(declared[name][0] == INDEX, f"{name} is no index")

    def _value(self, value: Expr, declared: _Declarations) -> None:
        for part in parts_of(value):
            match part:
                case Const():
                    is_valid = isinstance(part.type, Type) or part.value == 0
                    self._require(is_valid, "only a number can be another constant than 0", part)
                case Var(name):
                    self._require(name in declared, f"{name} is not declared")
                    self._require(_can_pass(declared[name][0], part.type), "another type", part)
                case Index(form):
                    self._form(form, declared)
                case MemRef(array):
                    self._require(array in declared, f"{array} is not declared")
                    memory = declared[array][0]
                    self._require(isinstance(memory, PointerType | ArrayType), "no array", part)
                    is_own = element_of(memory) == element_of(part.type)
                    self._require(is_own, "an element is not of its array's type", part)
                    for form in part.forms:
                        self._form(form, declared)
                case Op():
                    self._require(self._is_well_typed(part), "wrong types or lanes", part)

    def _is_well_typed(self, op: Op) -> bool:
        given = [operand.type for operand in op.operands]
        if op.name in SERVICES:
            return op.type == SERVICES[op.name][0] and _all_pass(given, SERVICES[op.name][1:])
        if op.name == "invoke":
            callee = self._callees.get(op.attribute)
            wanted = [p.variable.type for p in callee.parameters] if callee else []
            return callee is not None and op.type == callee.returns and _all_pass(given, wanted)
        if op.name == "instruction":
            return _is_instruction(op, given)
        if op.name in ARITHMETIC | COMPARISONS:
            return len(given) == 2 and _is_binary(op, *given)
        return _is_typed(op, given)


def _defined_by(statement: s.Stmt) -> _Declarations:
    if isinstance(statement, s.ForStmt | s.SplitStmt):
        return {statement.counter: (INDEX, False)}
    if isinstance(statement, s.PartStmt) and statement.kind in ("masked", "shifted"):
        return {lane.name: (INDEX, False) for lane in s.ACTIVE_LANES}
    return {}


def _is_assignable(target: Expr, declared: _Declarations) -> bool:
    match target:
        case Var(name) | Op("lane", (Var(name), _)):
            return declared[name][1]
        case MemRef(array):
            memory = declared[array][0]
            return not (isinstance(memory, PointerType) and memory.const)
        case Op("either", (_, *places)):
            return all(isinstance(e, MemRef) and _is_assignable(e, declared) for e in places)
    return is_op(target, "errno")


def _can_pass(given: ValueType, wanted: ValueType) -> bool:
    """A pointer may gain `const`, and lose the type of its elements."""
    if isinstance(wanted, PointerType) and isinstance(given, PointerType | ArrayType):
        is_const = isinstance(given, PointerType) and given.const
        return wanted.element == VOID or (
            given.element == wanted.element and wanted.const >= is_const
        )
    return given == wanted


def _all_pass(given: Sequence[ValueType], wanted: Sequence[ValueType]) -> bool:
    return len(given) == len(wanted) and all(map(_can_pass, given, wanted))


def _is_instruction(op: Op, given: list[ValueType]) -> bool:
    if (entry := instruction_named(op.attribute)) is None:
        return False
    operands = {name: parse_type(kind) for name, kind in entry.operand_types.items()}
    result = parse_value(entry.meaning, operands).type
    return op.type == result and given == list(map(parse_type, entry.passed_types))


def _is_binary(op: Op, left: ValueType, right: ValueType) -> bool:
    if op.type != binary(op.name, *op.operands).type:
        return False
    if not isinstance(left, NumberType):
        return op.name == "+" and is_integer(right)
    if op.name in ("%", "&", "|", "^", "<<", ">>") and not (is_integer(left) and is_integer(right)):
        return False
    if op.name in ("<<", ">>") and isinstance(right, Type):
        return True
    lanes_agree = lanes_of(left) == lanes_of(right) or 1 in (lanes_of(left), lanes_of(right))
    return lanes_agree and element_of(left) == element_of(right)


def _is_typed(op: Op, given: list[ValueType]) -> bool:
    kind, element, lanes = op.type, element_of(op.type), lanes_of(op.type)
    match op.name, given:
        case "neg" | "round" | "barrier", [operand]:
            return operand == kind
        case "~", [operand]:
            return operand == kind and is_integer(kind)
        case name, _ if name == "!" or name in LOGICAL:
            are_scalars = not any(isinstance(operand, VectorType) for operand in given)
            return kind == INT and are_scalars and len(given) == 1 + (name != "!")
        case "convert", [operand]:
            return lanes_of(operand) == lanes
        case "extend", [VectorType() as operand]:
            return operand.lanes == lanes and operand.element.size < element.size
        case "bitcast", [operand]:
            is_float_scalar = any(isinstance(k, Type) and is_float(k) for k in (kind, operand))
            return size_of(operand) == size_of(kind) and not is_float_scalar
        case "select", [condition, if_true, if_false]:
            return if_true == if_false == kind and lanes_of(condition) in (1, lanes)
        case "blend", [mask, if_true, if_false]:
            return if_true == if_false == kind and mask == mask_type(kind)
        case "call", _:
            return all(lanes_of(operand) == lanes for operand in given)
        case "broadcast", [operand]:
            return lanes > 1 and operand == element
        case "vector" | "gather", _:
            return lanes > 1 and given == [element] * lanes
        case "array", _:
            return isinstance(kind, ArrayType) and given == [element] * kind.length
        case "load", [PointerType() as array, *rest]:
            are_forms = all(isinstance(each, Index) for each in op.operands[1::2])
            return array.element == kind and are_forms and len(rest) % 2 == 1
        case "lane", [VectorType() as vector, number]:
            return vector.element == kind and number == INDEX
        case "shuffle", [VectorType() as vector, *_]:
            count = 2 if given[1:2] == [vector] else 1
            numbers = [Index(Affine(constant=lane)) for lane in range(count * vector.lanes)]
            are_lanes = all(number in numbers for number in op.operands[count:])
            return vector.element == element and len(given) == count + lanes and are_lanes
        case "reduce", [VectorType() as vector]:
            return vector.element == element and vector.lanes % lanes == 0
        case "any", [VectorType()]:
            return kind == INT
        case "address", [operand]:
            return isinstance(op.operands[0], Var) and kind == PointerType(element_of(operand))
        case "either", [mask, first, second]:
            return mask == INDEX and first == second == kind
        case "prefetch", [_]:
            return isinstance(op.operands[0], MemRef) and kind == VOID
    return False
