"""Reads the text that `printer.py` writes: the meanings of instructions, and tests of passes.

A bare number beside an operand that is no index takes that operand's type, as in `(a + 1) >> 1`.
"""

import ast
import re
import textwrap
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered import statements as s
from itercomp.compiler.ir.lowered.printer import RECORDS, TYPE_NAMES
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    ArrayType,
    NumberType,
    PointerType,
    ValueType,
    VectorType,
    element_of,
)
from itercomp.compiler.ir.lowered.values import (
    SERVICES,
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    convert,
    index,
    joined,
    service,
    unary,
)

_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.LShift: "<<",
    ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.And: "&&", ast.Or: "||",
    ast.USub: "neg", ast.Invert: "~", ast.Not: "!",
}  # fmt: skip
_KINDS: dict[str, Any] = {"s": "signed", "u": "unsigned", "b": "bool", "f": "float"}
_TYPES = {name: kind for kind, name in TYPE_NAMES.items()}
_CLASSES = {word: record for record, word in RECORDS.items()}
_TYPE = re.compile(r"(?P<element>\w+?)(?:x(?P<lanes>\d+))?")
_OTHER_TYPE = re.compile(r"([subf])(\d+)_(\w+)")
# Strings are matched so that they stay as they are.
_ODD_NAME = re.compile(r'"(?:\\.|[^"\\])*"|`(?P<quoted>[^`]*)`|(?P<bare>\w*[@$#][\w@$#]*)')


def parse(text: str) -> s.Module:
    reader = _TextReader({})
    section, summary = "", ""
    nests: list[s.LoweredNest] = []
    routines: list[s.Routine] = []
    for node in reader.tree(textwrap.dedent(text)):
        match node:
            case ast.FunctionDef():
                routines.append(reader.routine(node))
            case ast.Expr(ast.Call(ast.Name("section"), [ast.Constant(str(name))])):
                section = name
            case ast.Expr(ast.Call(ast.Name("nest"), [ast.Constant(str(name))])):
                nests += [s.LoweredNest(summary, tuple(routines))] if routines else []
                summary, routines = name, []
            case _:
                raise _unreadable(node)
    return s.Module((*nests, s.LoweredNest(summary, tuple(routines))), section)


def parse_value(text: str, variables: Mapping[str, ValueType]) -> Expr:
    return _TextReader(variables).value(ast.parse(text, mode="eval").body)


def parse_type(text: str) -> ValueType:
    node = ast.parse(text, mode="eval").body
    if (kind := _type(node)) is None:
        raise _unreadable(node)
    return kind


def _unreadable(node: ast.AST) -> SyntaxError:
    line = getattr(node, "lineno", 1)
    return SyntaxError(f"line {line} is not lowered IR: {ast.unparse(node).splitlines()[0]}")


def _type(node: ast.expr | None) -> ValueType | None:
    match node:
        case ast.Name(name) if parts := _TYPE.fullmatch(name):
            element = _TYPES.get(parts["element"])
            if other := _OTHER_TYPE.fullmatch(parts["element"]):
                element = Type(other[3].replace("__", " "), _KINDS[other[1]], int(other[2]) // 8)
            lanes = parts["lanes"]
            return VectorType(element, int(lanes)) if element and lanes else element
        case ast.Subscript(inner, ast.Constant(int(length))) if kind := _type(inner):
            return ArrayType(element_of(kind), length)
        case ast.Call(ast.Name("pointer"), [inner, *flags]) if kind := _type(inner):
            return PointerType(element_of(kind), **{ast.unparse(flag): True for flag in flags})
    return None


class _TextReader:
    """A name that is not declared is an index. The checker says whether it is defined."""

    def __init__(self, variables: Mapping[str, ValueType]) -> None:
        self._variables = dict(variables)
        self._odd: dict[str, str] = {}

    def tree(self, text: str) -> list[ast.stmt]:
        def stand_in(found: re.Match[str]) -> str:
            if not (name := found["quoted"] or found["bare"]):
                return found[0]
            self._odd[key := f"__name{len(self._odd)}"] = name
            return key

        return ast.parse(_ODD_NAME.sub(stand_in, text)).body

    def _name(self, identifier: str) -> str:
        return self._odd.get(identifier, identifier)

    def _declared(self, identifier: str, annotation: ast.expr | None) -> tuple[Var, Any]:
        qualifier = ""
        if isinstance(annotation, ast.Call) and not _type(annotation):
            qualifier, annotation = ast.unparse(annotation.func), annotation.args[0]
        if (kind := _type(annotation)) is None:
            raise SyntaxError(f"{self._name(identifier)} has no type")
        self._variables[self._name(identifier)] = kind
        return Var(self._name(identifier), kind), qualifier

    def routine(self, node: ast.FunctionDef) -> s.Routine:
        self._variables = {}
        parameters = tuple(s.Param(*self._declared(a.arg, a.annotation)) for a in node.args.args)
        if (returns := _type(node.returns)) is None:
            raise _unreadable(node)
        return s.Routine(self._name(node.name), parameters, self._body(node.body), returns)

    def _body(self, nodes: list[ast.stmt]) -> s.Stmts:
        outer = dict(self._variables)
        body = tuple(self._statement(node) for node in nodes if not isinstance(node, ast.Pass))
        self._variables = outer
        return body

    def _statement(self, node: ast.stmt) -> s.Stmt:
        match node:
            case ast.AnnAssign(ast.Name(name), annotation, given):
                value = self.value(given) if given else None
                variable, storage = self._declared(name, annotation)
                return s.DeclStmt(variable, value, storage)
            case ast.Assign([target], ast.Tuple([given, ast.Call() as how])):
                own = {"target": self._target(target), "value": self.value(given)}
                return self._record(s.AssignStmt, how, own)  # type: ignore[no-any-return]
            case ast.Assign([target], given):
                return s.AssignStmt(self._target(target), self.value(given))
            case ast.Expr(ast.Call(ast.Name("comment"), [ast.Constant(str(text))])):
                return s.CommentStmt(text)
            case ast.Expr(given):
                return s.EvalStmt(self.value(given))
            case ast.Return(given) if given:
                return s.ReturnStmt(self.value(given))
            case ast.If(test, body, otherwise):
                return s.IfStmt(self.value(test), self._body(body), self._body(otherwise))
            case ast.For(ast.Name(name), ast.Call(ast.Name("range")) as call, body):
                loop = {"counter": self._name(name), "body": self._body(body)}
                return self._record(s.ForStmt, call, loop)  # type: ignore[no-any-return]
            case ast.With([ast.withitem(ast.Call(ast.Name(word)) as call)]) if word in _CLASSES:
                inner = {"body": self._body(node.body)}
                return self._record(_CLASSES[word], call, inner)  # type: ignore[no-any-return]
        raise _unreadable(node)

    def _target(self, node: ast.expr) -> Expr:
        if isinstance(node, ast.Name):
            return Var(self._name(node.id), self._variables.get(self._name(node.id), INDEX))
        return self.value(node)

    def _record(self, record: Any, call: ast.Call, given: Mapping[str, object]) -> Any:
        kinds = {f.name: str(f.type) for f in fields(record) if f.name not in given}
        nodes = dict(zip(kinds, call.args, strict=False))
        nodes |= {str(keyword.arg): keyword.value for keyword in call.keywords}
        if not nodes.keys() <= kinds.keys():
            raise _unreadable(call)
        return record(**given, **{name: self._field(n, kinds[name]) for name, n in nodes.items()})

    def _field(self, node: ast.expr, kind: str) -> object:
        match node:
            case _ if kind == "Affine":
                return self._form(node)
            case ast.Constant(value) if not kind.startswith("Expr"):
                return value
            case ast.List(items):
                return tuple(self._field(item, "") for item in items)
            case ast.Call(ast.Name(word)) if word in _CLASSES:
                return self._record(_CLASSES[word], node, {})
        return self.value(node)

    def value(self, node: ast.expr) -> Expr:
        match node:
            case ast.Name(name) if self._variables.get(self._name(name), INDEX) != INDEX:
                return Var(self._name(name), self._variables[self._name(name)])
            case ast.Name() | ast.Set() | ast.Constant(int()):
                return Index(self._form(node))
            case ast.BinOp(left, operator, right):
                return self._binary(_OPERATORS[type(operator)], left, right)
            case ast.Compare(left, [comparison], [right]):
                return self._binary(_OPERATORS[type(comparison)], left, right)
            case ast.BoolOp(logical, values):
                return joined(_OPERATORS[type(logical)], map(self.value, values))
            case ast.UnaryOp(sign, operand):
                return unary(_OPERATORS[type(sign)], self.value(operand))
            case ast.Subscript(ast.Name("errno"), ast.Tuple([])):
                return service("errno")
            case ast.Subscript(ast.Name(name), place) if self._name(name) in self._variables:
                return self._element(self._name(name), place)
            case ast.Call(function, [argument]) if kind := _type(function):
                return self._converted(argument, kind)
            case ast.Call(ast.Name(name), arguments):
                kind = SERVICES[name][0] if name in SERVICES else _type(next(iter(arguments), None))
                if kind:
                    return self._operation(name, kind, arguments[name not in SERVICES :])
        raise _unreadable(node)

    def _operation(self, name: str, kind: ValueType, arguments: list[ast.expr]) -> Op:
        match arguments:
            case [ast.Constant(str(attribute)), *rest]:
                return Op(name, tuple(map(self.value, rest)), kind, attribute)
        return Op(name, tuple(map(self.value, arguments)), kind)

    def _converted(self, node: ast.expr, kind: ValueType) -> Expr:
        if isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant):
            number = ast.literal_eval(node)
            return Const(float(number) if isinstance(number, str) else number, kind)
        return convert(self.value(node), kind)

    def _binary(self, operator: str, *nodes: ast.expr) -> Op:
        sides = [self.value(node) for node in nodes]
        for own, other in ((0, 1), (1, 0)):
            node, kind = nodes[own], sides[other].type
            if isinstance(node, ast.Constant) and isinstance(kind, NumberType) and kind != INDEX:
                sides[own] = self._converted(node, element_of(kind))
        return binary(operator, *sides)

    def _element(self, array: str, node: ast.expr) -> Expr:
        declared = self._variables[array]
        if isinstance(declared, VectorType):
            return Op("lane", (Var(array, declared), self.value(node)), declared.element)
        kind: ValueType | None = element_of(declared)
        narrow = None
        if isinstance(node, ast.Slice) and node.lower:
            kind, narrow = _type(node.upper), _type(node.step)
            node = node.lower
        if not isinstance(kind, NumberType):
            raise _unreadable(node)
        terms = [node]
        while isinstance(first := terms[0], ast.BinOp) and isinstance(first.op, ast.Add):
            terms[:1] = first.left, first.right
        offset, rows, panel = Affine(), [], None
        for term in terms:
            match term:
                case ast.BinOp(row, ast.Mult(), pitch):
                    rows.append((self._form(row), self._form(pitch)))
                case ast.Call(ast.Name("panel")):
                    panel = self._record(_CLASSES["panel"], term, {})
                case _:
                    offset += self._form(term)
        return MemRef(
            array, offset, kind, tuple(rows), panel, element_of(narrow) if narrow else None
        )

    def _form(self, node: ast.expr) -> Affine:
        match node:
            case ast.Set([inner]):
                return self._form(inner)
            case ast.Name(name):
                return index(self._name(name)).form
            case ast.Constant(int(number)):
                return Affine(constant=number)
            case ast.UnaryOp(ast.USub(), operand):
                return -self._form(operand)
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return self._form(left) + self._form(right) * (1 - 2 * isinstance(sign, ast.Sub))
            case ast.BinOp(left, ast.Mult(), right) if not self._form(left).terms:
                return self._form(right) * self._form(left).constant
        raise _unreadable(node)
