"""What goes into the user's file: the printed functions, and a call of one before each nest."""

from collections.abc import Sequence

from itercomp.compiler.codegen.c.expressions import ExpressionPrinter
from itercomp.compiler.codegen.c.names import SourceSpellings
from itercomp.compiler.codegen.c.printer import print_c
from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.lowering.functions import watched_scalars
from itercomp.compiler.codegen.own_options import reads_other_float_types, with_own_options
from itercomp.compiler.ir.expressions import Address, Expression, Pointer
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.compiler.ir.lowered.statements import Module, Routine
from itercomp.compiler.ir.nest import Nest, table_of
from itercomp.compiler.ir.schedule import Loop, ScheduledNest, Tile, nodes
from itercomp.compiler.ir.ssa import Assign
from itercomp.core.machine import Dialect
from itercomp.core.variant import Replacement, Rewrite


def as_rewrite(
    module: Module, kernel: Kernel, dialect: Dialect, parts: Sequence[ScheduledNest]
) -> Rewrite:
    """`module` is what the passes have made of `parts`."""
    printed = print_c(module, dialect, kernel.reserved)
    replacements = (
        Replacement(part.nest.loop, part.nest.loops[-1], _call(entry, part.nest, kernel, dialect))
        for part, lowered in zip(parts, module.nests, strict=True)
        for entry in lowered.routines[-1:]
    )
    blocks = {
        node.size.constant if isinstance(node, Tile) else node.width
        for part in parts
        for node in nodes(part.schedule)
        if isinstance(node, Tile | Loop)
    }
    return Rewrite(
        with_own_options(printed.text, kernel, dialect),
        tuple(replacements),
        block_sizes=tuple(sorted(blocks - {1})),
        names=tuple(sorted(printed.declared)),
        uses_pool="claim_slot" in printed.services,
    )


def _call(entry: Routine, nest: Nest, kernel: Kernel, dialect: Dialect) -> str:
    """In the names of the source, within the user's function."""
    printer = ExpressionPrinter(SourceSpellings(nest.spellings), entry.name)

    def text(value: Expression) -> str:
        return printer.text(lower_value(value, lambda _: None))

    def final(statement: Assign) -> str:
        target, value = statement.target, statement.value
        if not (isinstance(target, Pointer) and isinstance(value, Address)):
            return f"{text(target)} = {text(value)}"
        *rows, offset = map(text, value.indices)
        start = nest.spellings[value.base.name] + "".join(f"[{row}]" for row in rows)
        setter = kernel.arrays[target.name].setter or f"{nest.spellings[target.name]} = {{}}"
        return setter.replace("{}", f"{start} + ({offset})")

    arguments = [_number(scalar, dialect) for scalar in nest.inputs]
    passed = {**nest.storage, **{table_of(name): each for name, each in nest.storage.items()}}
    for variable in (p.variable for p in entry.parameters if p.variable.name in passed):
        source = passed[variable.name].source
        assert source
        is_plain = isinstance(source, Scalar) or len(source.dimensions) == 1
        fits = is_plain and not source.is_enum and not reads_other_float_types(kernel, dialect)
        cast = "" if fits else f"({printer.type(variable.type)})"
        arguments.append(cast + "&" * isinstance(source, Scalar) + source.spelling)
    arguments += [f"(const void *)&{scalar.spelling}" for scalar in watched_scalars(nest)]
    parts = [f"({text(condition)})" for condition in nest.conditions]
    parts.append(f"{entry.name}({', '.join(arguments)})")
    if nest.finals:
        parts.append(f"({''.join(f'(void)({final(s)}), ' for s in nest.finals)}1)")
    call = " && ".join(parts)
    declared = ""
    for array in nest.local_arrays:
        lengths = "".join(f"[{text(length)}]" for length in array.dimensions if length)
        declared += f"{array.element.name} {array.spelling}{lengths}; "
    return f"__extension__ ({{ {declared}{call}; }})" if declared else call


def _number(scalar: Scalar, dialect: Dialect) -> str:
    if scalar.is_enum and "__cplusplus" in dialect.macros:
        return f"static_cast<{scalar.type.name}>({scalar.spelling})"
    return scalar.spelling
