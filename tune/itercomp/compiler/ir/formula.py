"""The integer expressions of a spec, such as `n + taps - 1`. They are parsed as C, never run."""

import functools
import re
from collections.abc import Mapping

from pycparser import c_ast, c_parser

from itercomp.compiler.ir.evaluation import BINARY, UNARY
from itercomp.core.errors import UserError

_FUNCTIONS = {"min": min, "max": max}
_LONGEST = 1000
_GRAMMAR = "write an integer expression over the arguments, with C's operators, min and max"


def evaluate_formula(text: str, values: Mapping[str, int | float]) -> int:
    """The value that C would give `text`, except that integers do not overflow."""
    try:
        return int(_value(_parse(text), text, values))
    except ZeroDivisionError:
        raise UserError(
            f"'{text}' divides by zero at {_show(values)}", "test the divisor first, with && or ?:"
        ) from None
    except (TypeError, ValueError, OverflowError):
        raise UserError(f"'{text}' has no integer value at {_show(values)}", _GRAMMAR) from None


def formula_names(text: str) -> frozenset[str]:
    """The arguments that `text` uses. It is a `UserError` if `text` is no formula."""
    return frozenset(_check(_parse(text), text))


def substitute(text: str, values: Mapping[str, int | float]) -> str:
    """`text` with numbers in the place of these names."""

    def number(name: re.Match[str]) -> str:
        return f"({int(values[name[0]])})" if name[0] in values else name[0]

    return re.sub(r"\b[A-Za-z_]\w*", number, text)


@functools.lru_cache(maxsize=256)
def _parse(text: str) -> c_ast.Node:
    # The limit is on depth, which the many operands of one `max` do not add to.
    if max(map(len, text.split(","))) > _LONGEST or len(text) > 64 * _LONGEST:
        raise UserError(f"an expression is longer than {_LONGEST} characters", "shorten it")
    try:
        declarations = c_parser.CParser().parse(f"int _ = {text};").ext
    except (c_parser.ParseError, RecursionError):
        declarations = []
    if len(declarations) != 1:
        raise UserError(f"cannot read the expression '{text}'", _GRAMMAR)
    tree: c_ast.Node = declarations[0].init
    try:
        _check(tree, text)
    except RecursionError:
        raise UserError("an expression is nested too deeply", "shorten it") from None
    return tree


def _check(node: c_ast.Node, text: str) -> set[str]:
    """The names under `node`, which is refused if `_value` would not know all of it."""
    match node:
        case c_ast.ID():
            return {node.name}
        case c_ast.Constant() if node.type.endswith("int") and node.value[0].isdigit():
            operands = []
        case c_ast.UnaryOp() if node.op == "+" or node.op in UNARY:
            operands = [node.expr]
        case c_ast.BinaryOp():
            operands = [node.left, node.right]
        case c_ast.TernaryOp():
            operands = [node.cond, node.iftrue, node.iffalse]
        case c_ast.FuncCall(name=c_ast.ID(name="min" | "max")) if node.args:
            operands = node.args.exprs
        case _:
            raise UserError(f"'{text}' is not an integer expression", _GRAMMAR)
    return set().union(*(_check(operand, text) for operand in operands))


def _value(node: c_ast.Node, text: str, values: Mapping[str, int | float]) -> int | float:
    def of(operand: c_ast.Node) -> int:
        # A floating-point argument may be compared; an operator that refuses it is reported.
        return _value(operand, text, values)  # type: ignore[return-value]

    match node:
        case c_ast.ID() if node.name not in values:
            raise UserError(
                f"'{text}' uses '{node.name}', which is not an argument",
                f"it may use: {', '.join(values) or 'numbers only'}",
            )
        case c_ast.ID():
            return values[node.name]
        case c_ast.Constant():
            digits = node.value.rstrip("uUlL")
            return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
        case c_ast.UnaryOp():
            return of(node.expr) if node.op == "+" else UNARY[node.op](of(node.expr))
        case c_ast.BinaryOp(op="&&"):
            return bool(of(node.left) and of(node.right))
        case c_ast.BinaryOp(op="||"):
            return bool(of(node.left) or of(node.right))
        case c_ast.BinaryOp():
            return BINARY[node.op](of(node.left), of(node.right))
        case c_ast.TernaryOp():
            return of(node.iftrue if of(node.cond) else node.iffalse)
        case c_ast.FuncCall():
            return _FUNCTIONS[node.name.name](of(operand) for operand in node.args.exprs)
    raise AssertionError(node)


def _show(values: Mapping[str, int | float]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items()) or "any size"
