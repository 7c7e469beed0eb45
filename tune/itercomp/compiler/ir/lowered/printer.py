"""The lowered IR as text. Its syntax is Python's, and `parser.py` reads it back.

    def scale(n: index, x: array(pointer(f32, restrict))) -> void:
        for i in range(0, n):
            x[{i + 1}] = x[i] * f32(0.5)

Braces hold an affine form. `f32(x)` converts, and `x[i:f32x8]` is a vector in memory.
`x[i:i32:i16]` is an i32 that was made from an i16.
"""

import json
import keyword
import math
import re
from collections.abc import Iterator
from dataclasses import MISSING, fields

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Type
from itercomp.compiler.ir.lowered import statements as s
from itercomp.compiler.ir.lowered.types import (
    BYTE,
    INDEX,
    VOID,
    ArrayType,
    PointerType,
    ValueType,
    VectorType,
    integer_type,
)
from itercomp.compiler.ir.lowered.values import (
    BINARY_OPERATORS,
    SERVICES,
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Panel,
    Var,
)

TYPE_NAMES = {
    INDEX: "index",
    VOID: "void",
    BYTE: "byte",
    Type("float", "float", 4): "f32",
    Type("double", "float", 8): "f64",
    **{integer_type(n, sign == "i"): f"{sign}{8 * n}" for n in (1, 2, 4, 8) for sign in "iu"},
}
# What is written as `word(field, ..., name=field)`. Fields that have their default are left out.
RECORDS: dict[type, str] = {
    s.ScopeStmt: "scope",
    s.WhileStmt: "repeat",
    s.SplitStmt: "split",
    s.PartStmt: "part",
    s.CopiesStmt: "copies",
    s.PromoteStmt: "promote",
    s.SumsStmt: "sums",
    s.CommentStmt: "comment",
    s.BlockShape: "block",
    s.PromotedElement: "element",
    s.ParallelLoop: "parallel",
    Panel: "panel",
}
_WORDS = {"&&": "and", "||": "or", "neg": "-", "!": "not "}
_INDENT = "    "


def show(module: s.Module) -> str:
    lines = [f"section({json.dumps(module.section)})"] if module.section else []
    for nest in module.nests:
        lines += [f"nest({json.dumps(nest.summary)})"] if nest.summary else []
        for routine in nest.routines:
            parameters = ", ".join(_declared(p.variable, p.role) for p in routine.parameters)
            lines.append(
                f"def {_name(routine.name)}({parameters}) -> {show_type(routine.returns)}:"
            )
            lines += _body(routine.body)
    return "\n".join([*lines, ""])


def show_type(kind: ValueType) -> str:
    match kind:
        case VectorType():
            return f"{show_type(kind.element)}x{kind.lanes}"
        case ArrayType():
            return f"{show_type(kind.element)}[{kind.length}]"
        case PointerType():
            flags = (flag for flag in ("const", "restrict", "may_alias") if getattr(kind, flag))
            return f"pointer({', '.join([show_type(kind.element), *flags])})"
    return TYPE_NAMES.get(kind) or f"{kind.kind[0]}{8 * kind.size}_{kind.name.replace(' ', '__')}"


def show_value(value: Expr) -> str:
    match value:
        case Const(number):
            text = repr(number) if math.isfinite(number) else f'"{number}"'
            return f"{show_type(value.type)}({text})"
        case Var():
            return _name(value.name)
        case Index():
            return _form(value.form)
        case MemRef():
            terms = [f"{_form(row)} * {_form(pitch)}" for row, pitch in value.rows]
            terms += [_field(value.panel)] if value.panel else []
            terms += [_form(value.offset)] if value.offset != Affine() or not terms else []
            types = [value.type, value.narrow] if value.narrow else [value.type]
            is_plain = not value.narrow and not isinstance(value.type, VectorType)
            place = ":".join([" + ".join(terms), *map(show_type, [] if is_plain else types)])
            return f"{_name(value.array)}[{place}]"
        case Op("lane", (Var(name), number)):
            return f"{_name(name)}[{show_value(number)}]"
        case Op("errno"):
            return "errno[()]"
        case Op(name, (left, right)) if name in BINARY_OPERATORS:
            return f"{_operand(left)} {_WORDS.get(name, name)} {_operand(right)}"
        case Op("neg" | "~" | "!" as name, (operand,)):
            return _WORDS.get(name, name) + _operand(operand)
        case Op("convert", (Index(Affine((), number)),)):
            return f"{show_type(value.type)}({{{number}}})"
        case Op("convert", (operand,)):
            return f"{show_type(value.type)}({show_value(operand)})"
    words = [] if value.name in SERVICES else [show_type(value.type)]
    words += [json.dumps(value.attribute)] if value.attribute else []
    return f"{value.name}({', '.join([*words, *map(show_value, value.operands)])})"


def _operand(value: Expr) -> str:
    is_operator = isinstance(value, Op) and value.name in {*BINARY_OPERATORS, *_WORDS}
    return f"({show_value(value)})" if is_operator else show_value(value)


def _name(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z_@$][\w@$#]*", name, re.ASCII) and not keyword.iskeyword(name)
    return name if is_plain else f"`{name}`"


def _form(form: Affine) -> str:
    text = str(Affine(tuple((_name(name), factor) for name, factor in form.terms), form.constant))
    return f"{{{text}}}" if " " in text or text[0] == "-" else text


def _declared(variable: Var, qualifier: str) -> str:
    kind = show_type(variable.type)
    return f"{_name(variable.name)}: {f'{qualifier}({kind})' if qualifier else kind}"


def _field(value: object) -> str:
    if isinstance(value, Expr):
        return show_value(value)
    if isinstance(value, Affine):
        return _form(value)
    if isinstance(value, tuple):
        return f"[{', '.join(map(_field, value))}]"
    if type(value) in RECORDS:
        return f"{RECORDS[type(value)]}({', '.join(_fields(value))})"
    return json.dumps(value) if isinstance(value, str) else str(value)


def _fields(record: object, skipped: tuple[str, ...] = ()) -> Iterator[str]:
    for field in fields(record):  # type: ignore[arg-type]
        value = getattr(record, field.name)
        if field.name not in ("body", *skipped) and value != field.default:
            yield _field(value) if field.default is MISSING else f"{field.name}={_field(value)}"


def _body(body: s.Stmts) -> list[str]:
    return [_INDENT + line for statement in body for line in _lines(statement)] or [
        _INDENT + "pass"
    ]


def _lines(statement: s.Stmt) -> list[str]:
    match statement:
        case s.DeclStmt(variable, value, storage):
            return [_declared(variable, storage) + (f" = {show_value(value)}" if value else "")]
        case s.AssignStmt(target, value):
            how = ", ".join(_fields(statement, ("target", "value")))
            return [f"{show_value(target)} = {show_value(value)}" + (f", how({how})" * bool(how))]
        case s.EvalStmt():
            return [show_value(statement.value)]
        case s.ReturnStmt():
            return [f"return {show_value(statement.value)}"]
        case s.CommentStmt():
            return [_field(statement)]
        case s.IfStmt(condition, body, otherwise):
            rest = ["else:", *_body(otherwise)] if otherwise else []
            return [f"if {show_value(condition)}:", *_body(body), *rest]
        case s.ForStmt():
            values = ", ".join(_fields(statement, ("counter",)))
            return [f"for {_name(statement.counter)} in range({values}):", *_body(statement.body)]
    return [f"with {_field(statement)}:", *_body(statement.body)]
