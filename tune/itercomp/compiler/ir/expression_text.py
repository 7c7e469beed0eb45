"""Expressions as text, for the printers of the IRs."""

from itercomp.compiler.ir.expressions import (
    Address,
    Binary,
    Call,
    Cast,
    Constant,
    Distance,
    Element,
    Expression,
    Gather,
    Pointer,
    Position,
    Reference,
    Select,
    Unary,
    Variable,
)


def show_expression(value: Expression) -> str:
    match value:
        case Constant() | Position():
            return str(value.value)
        case Variable() | Pointer():
            return f"{value.name}.{value.version}" if value.version else value.name
        case Element() | Address():
            indices = "".join(f"[{show_expression(index)}]" for index in value.indices)
            return "&" * isinstance(value, Address) + show_expression(value.base) + indices
        case Distance():
            return f"{show_expression(value.to)} - {show_expression(value.origin)}"
        case Reference():
            return str(value)
        case Gather():
            pairs = zip(value.indices, value.strides, strict=True)
            terms = (f"{_operand(index)} * ({stride})" for index, stride in pairs)
            return f"{value.array}[{' + '.join(terms)} + {_operand(value.offset)}]"
        case Cast():
            return f"({value.type.name}){_operand(value.operand)}"
        case Unary():
            return f"{value.operator}{_operand(value.operand)}"
        case Binary(left=Binary() as left) if left.operator == value.operator:
            return f"{show_expression(left)} {value.operator} {_operand(value.right)}"
        case Binary():
            return f"{_operand(value.left)} {value.operator} {_operand(value.right)}"
        case Select():
            arms = f"{_operand(value.if_true)} : {_operand(value.if_false)}"
            return f"{_operand(value.condition)} ? {arms}"
        case Call():
            return f"{value.function}({', '.join(map(show_expression, value.arguments))})"
    return repr(value)  # It does not belong in an IR, and the checker says so.


def _operand(part: Expression) -> str:
    text = show_expression(part)
    is_compound = isinstance(part, Binary | Distance | Select | Position) and " " in text
    return f"({text})" if is_compound else text
