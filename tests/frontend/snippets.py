"""Reads C that a test gives as text, and writes the IR back as C."""

import math
from collections.abc import Sequence
from pathlib import Path

from itercomp.compiler.ir.expressions import (
    Address,
    Binary,
    Call,
    Cast,
    Constant,
    Distance,
    Element,
    Pointer,
    Select,
    Unary,
    Variable,
)
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    If,
    Opaque,
    Phi,
    SourceLoop,
    loops_in,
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


def loops(kernel: Kernel) -> list[SourceLoop]:
    return list(loops_in(kernel.body))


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
        case Variable() | Pointer():
            return (
                f"{value.name.replace('@', '_')}_v{value.version}" if value.version else value.name
            )
        case Element() | Address():
            indices = "".join(f"[{as_c(index)}]" for index in value.indices)
            return f"({'&' * isinstance(value, Address)}{as_c(value.base)}{indices})"
        case Distance():
            return f"({as_c(value.to)} - {as_c(value.origin)})"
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


def body_as_c(kernel: Kernel) -> str:
    """Each version is a variable of its own. A loop with a range runs by that alone."""
    declared = (_declaration(value, kernel) for value in kernel.definitions.of)
    return "{\n" + "\n".join(declared) + _block(kernel.body) + "}"


def _declaration(value, kernel: Kernel) -> str:
    if isinstance(value, Variable):
        return f"{value.type.name} {as_c(value)};"
    array = kernel.arrays[value.name]
    first, *rows = (f"[{as_c(length)}]" if length else "" for length in array.dimensions)
    name = f"(*{as_c(value)})" if array.is_pointer else as_c(value) + first
    return f"{array.element.name} {name}{''.join(rows)};"


def _block(body) -> str:
    return "\n".join(map(_statement, body))


def _copies(phis, way: int) -> str:
    phis = (phi for phi in phis if isinstance(phi, Phi))
    return " ".join(f"{as_c(phi.target)} = {as_c(phi.sources[way])};" for phi in phis)


def _statement(statement) -> str:
    match statement:
        case Declare() | Phi():
            return ""
        case Assign():
            return f"{as_c(statement.target)} = {as_c(statement.value)};"
        case If():
            then = _block(statement.then) + _copies(statement.phis, 0)
            otherwise = _block(statement.otherwise) + _copies(statement.phis, 1)
            return f"if ({as_c(statement.condition)}) {{ {then} }} else {{ {otherwise} }}"
        case SourceLoop():
            before = _block(statement.prologue) + _copies(statement.head, 0)
            after = _block(statement.results) + _copies(statement.results, 0)
            return f"{before} {_loop(statement)} {after}"
    raise AssertionError(statement)


def _loop(loop: SourceLoop) -> str:
    head, again, passes = _block(loop.head), _copies(loop.head, 1), loop.range
    test = _block(loop.before_test + loop.after_test)
    header = ";;"
    if passes:
        counter = as_c(passes.counter)
        header = f"{counter} = {as_c(passes.start)};; {counter} += {passes.step}"
    if passes and passes.count:
        required = "".join(f"if (!{as_c(each)}) abort();" for each in passes.requires)
        leave = f"if (!{as_c(passes.bound)}) break;"
        return f"{required} for ({header}) {{ {leave} {head} {_block(loop.one_pass)} {again} }}"
    test += f"if (!{as_c(loop.condition)}) break;"
    body = _block(loop.body + loop.step)
    return f"for ({header}) {{ {test + body if loop.tests_first else body + test} {again} }}"
