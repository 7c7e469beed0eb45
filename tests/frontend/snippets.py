"""Reads C that a test gives as text, and writes the IR back as C."""

import math
from collections.abc import Sequence
from pathlib import Path

from itercomp.compiler.ir.expressions import (
    Binary,
    Call,
    Cast,
    Constant,
    Distance,
    Element,
    Select,
    Unary,
    Variable,
)
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    Declare,
    For,
    If,
    Kernel,
    Opaque,
    While,
    statements,
)
from support import kernel_of


def read(
    folder: Path, text: str | bytes, flags: Sequence[str] = ("-O2",), compiler: str = "gcc"
) -> Kernel:
    """The function `f` of `text`."""
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / "kernel.c"
    source.write_bytes(text.encode() if isinstance(text, str) else text)
    return kernel_of(source, "f", flags, compiler)[0]


def loops(kernel: Kernel) -> list[For | While]:
    return [
        statement for statement in statements(kernel.body) if isinstance(statement, For | While)
    ]


def opaques(kernel: Kernel) -> list[Opaque]:
    return [statement for statement in statements(kernel.body) if isinstance(statement, Opaque)]


def as_c(value) -> str:
    """Asserts on the way that no conversion is left for C to make."""
    match value:
        case Constant() if value.type.is_float:
            special = {"nan": "NAN", "inf": "INFINITY", "-inf": "-INFINITY"}
            text = value.value.hex() if math.isfinite(value.value) else special[str(value.value)]
            return f"(({value.type.name}){text})"
        case Constant():
            assert value.type.limits[0] <= value.value <= value.type.limits[1]
            return f"(({value.type.name}){value.value % 2**64}ull)"
        case Variable():
            return value.name
        case Element():
            return value.array + "".join(f"[{as_c(index)}]" for index in value.indices)
        case Distance():
            return f"({value.to} - {value.origin})"
        case Cast():
            return f"(({value.type.name}){as_c(value.operand)})"
        case Unary():
            return f"({value.operator}{as_c(value.operand)})"
        case Binary():
            if value.operator not in ("&&", "||", "<<", ">>"):
                assert value.left.type == value.right.type
                assert value.left.type.size >= 4
            return f"({as_c(value.left)} {value.operator} {as_c(value.right)})"
        case Select():
            assert value.if_true.type == value.if_false.type == value.type
            return f"({as_c(value.condition)} ? {as_c(value.if_true)} : {as_c(value.if_false)})"
        case Call():
            return f"({value.function})({', '.join(map(as_c, value.arguments))})"
    raise AssertionError(value)


def body_as_c(body, kernel: Kernel) -> str:
    return "{\n" + "\n".join(_statement(statement, kernel) for statement in body) + "\n}"


def _statement(statement, kernel: Kernel) -> str:
    match statement:
        case Declare() if statement.name in kernel.scalars:
            return f"{kernel.scalars[statement.name].type.name} {statement.name};"
        case Declare() if kernel.arrays[statement.name].is_pointer:
            return f"{kernel.arrays[statement.name].element.name} *{statement.name};"
        case Aim():
            indices = "".join(f"[{as_c(index)}]" for index in statement.indices)
            return f"{statement.pointer} = &{statement.array}{indices};"
        case While():
            initial, before, after, body, step = (
                " ".join(_statement(part, kernel) for part in getattr(statement, name))
                for name in ("initial", "before_test", "after_test", "body", "step")
            )
            test = f"{before} if (!{as_c(statement.condition)}) {{ {after} break; }} {after}"
            cycle = f"{test} {{ {body} }} {step}" if statement.tests_first else f"{body} {test}"
            return f"{initial} for (;;) {{ {cycle} }}"
        case Declare():
            array = kernel.arrays[statement.name]
            lengths = "".join(f"[{as_c(length)}]" for length in array.dimensions)
            return f"{array.element.name} {array.name}{lengths};"
        case Assign():
            assert statement.target.type == statement.value.type
            return f"{as_c(statement.target)} = {as_c(statement.value)};"
        case If():
            arms = (body_as_c(arm, kernel) for arm in (statement.then, statement.otherwise))
            return f"if ({as_c(statement.condition)}) {' else '.join(arms)}"
        case For():
            counter, test = statement.counter, as_c(statement.condition)
            type_ = counter.type.name if statement.declares_counter else ""
            step = f"{counter.name} += {statement.step}"
            if statement.steps_first:
                test, step = f"{test} ? ({step}, 1) : ({step}, 0)", ""
            start = f"{type_} {counter.name} = {as_c(statement.start)}"
            return f"for ({start}; {test}; {step}) {body_as_c(statement.body, kernel)}"
    raise AssertionError(statement)
