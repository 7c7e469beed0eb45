"""Reads a C function into the IR."""

import re
from difflib import get_close_matches

from itercomp.compiler.frontend.arrays import add_arrays
from itercomp.compiler.frontend.cplusplus import lost_text
from itercomp.compiler.frontend.declarations import substitute_scalar
from itercomp.compiler.frontend.fields import unset_members
from itercomp.compiler.frontend.fingerprint import (
    OPTIONS,
    check_parsed,
    digests,
    helper_options,
    parse_error,
    used_by,
)
from itercomp.compiler.frontend.pragmas import attributes, own_options
from itercomp.compiler.frontend.row_lengths import mark_row_lengths
from itercomp.compiler.frontend.statements import Statements
from itercomp.compiler.frontend.symbols import Symbols
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Declaration, Unit, load
from itercomp.compiler.frontend.usage import LOOPS
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.kernel import For, Kernel, Parameter, Span, While, statements
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.machine import CompileCommand, Dialect


def read_kernel(command: CompileCommand, dialect: Dialect, function: str) -> Kernel:
    unit = load(command, dialect)
    try:
        return _read(_definition(function, unit), unit)
    except RecursionError:
        text, remedy = f"'{function}' is nested too deeply", "split its longest expression"
        raise CannotTune(Reason("too-deep", text, remedy=remedy)) from None


def defined_functions(command: CompileCommand, dialect: Dialect) -> dict[str, bool]:
    """The functions that the file itself defines, and whether each has loops."""
    unit = load(command, dialect)
    return {
        declaration.nodes[-1].name: any(_is_loop(node, unit) for node in declaration.body.walk())
        for declaration in unit.declarations
        if declaration.body
        and not unit.positions.origin(declaration.nodes[-1].name_offset).included
    }


def _is_loop(node: Node, unit: Unit) -> bool:
    """The `do { } while (0)` of a macro is none."""
    return node.kind in (*LOOPS, "range-for") and (
        node.kind != "do" or unit.source_of(node.children[-1]) != "0"
    )


def _read(definition: Declaration, unit: Unit) -> Kernel:
    function, body = definition.nodes[-1], definition.body
    used = used_by(function.name, unit)
    check_parsed(used, unit)
    assert body
    if unit.is_cplusplus and (lost := lost_text(function, unit.text)) is not None:
        error = unit.positions.next_start(lost), "a statement uses a declaration with an error"
        raise parse_error(f"function {function.name}", error, unit)
    span = _span(definition, unit)
    declarations = [
        d for node, d in unit.named(function.name) if node.identity == function.identity
    ]
    frozen = own_options(definition, declarations, unit)

    symbols = Symbols(function, unit)
    values = Values(symbols)
    for variable in symbols.usage.variables.values():
        if _is_in_first_clause(variable):
            substitute_scalar(variable, values)
    add_arrays(values)
    section = attributes(declarations, unit).get("section")
    translated = Statements(values).block(body)
    mark_row_lengths(symbols, span)
    # A stored rewrite is of no use once its loop, or an array that it pads, has moved into a macro.
    unspanned = [
        s.number for s in statements(translated) if isinstance(s, For | While) and not s.span
    ]
    fingerprint = digests(used, unit)
    paddable = [array.name for array in symbols.arrays.values() if array.row_length]
    fingerprint[f"function {function.name}"] += "".join(f"-{x}" for x in (*unspanned, *paddable))
    if frozen:
        fingerprint[OPTIONS] = frozen.text
    for label, text in helper_options(function.name, used, unit).items():
        fingerprint[label] += f"-{text}"
    return Kernel(
        function=function.name,
        source=unit.command.source,
        location=unit.positions.location(function.name_offset),
        span=span,
        parameters=tuple(
            _parameter(node, symbols) for node in function.children if _is_parameter(node, symbols)
        ),
        returns=function.result_type.arithmetic,
        body=translated,
        scalars={
            scalar.name: scalar
            for scalar in (*symbols.scalars.values(), *symbols.scalar_fields.values())
        },
        arrays={
            array.name: array
            for array in (*symbols.arrays.values(), *symbols.array_fields.values())
        },
        fingerprint=fingerprint,
        headers=tuple(unit.file.headers),
        reserved=unit.names | unit.file.macros,
        macros=frozenset(unit.file.macros),
        section=section[1] if section else None,
        pointer_difference=values.conversions.ptrdiff,
        qualified_name="::".join(["", *function.scopes, function.name])
        if unit.is_cplusplus
        else function.name,
        outermost_scope=_outermost_scope(function, unit),
        frozen=frozen,
        unset_members=unset_members(translated, symbols),
    )


def _outermost_scope(function: Node, unit: Unit) -> int | None:
    """Helpers include headers, and share definitions with those of the file's other kernels."""
    scopes = [scope for scope in function.ancestors() if scope.kind == "namespace"]
    return unit.positions.spot_before(scopes[-1].start) if scopes else None


def _is_in_first_clause(variable: Node) -> bool:
    """As `half` in `for (int i = 0, half = n / 2; ...`, which code before the loop cannot name."""
    owners = [owner.kind for owner in variable.ancestors()]
    return owners[:2] == ["declarations", "for"]


def _is_parameter(node: Node, symbols: Symbols) -> bool:
    return node.kind == "parameter" and node.identity in symbols.usage.variables


def _parameter(node: Node, symbols: Symbols) -> Parameter:
    unit = symbols.unit
    text = " ".join(unit.source_of(node).split()).replace(" [", "[").replace("* ", "*")
    text = text.replace("[ ", "[").replace(" ]", "]")
    location = unit.positions.location(node.name_offset)
    return Parameter(symbols.name_of(node) or node.name, text, location)


def _definition(name: str, unit: Unit) -> Declaration:
    *scopes, plain = name.removeprefix("::").split("::")
    declared = [
        (node, owner)
        for node, owner in unit.named(plain)
        if node.kind == "function" and (not scopes or list(node.scopes[-len(scopes) :]) == scopes)
    ]
    defined = [owner for node, owner in declared if node is owner.nodes[-1] and owner.body]
    own = [d for d in defined if not unit.positions.origin(d.nodes[-1].name_offset).included]
    if len(own) > 1 and unit.is_cplusplus:
        location = unit.positions.location(own[1].nodes[-1].name_offset)
        text, remedy = f"several functions are named '{name}'", "give the kernel a name of its own"
        raise CannotTune(Reason("overloaded", text, location, remedy))
    if defined:
        return (own or defined)[0]
    errors = [error for error in unit.errors if not unit.positions.origin(error[0]).system]
    if errors and re.search(rf"\b{re.escape(name)}\s*\([^;{{}}]*\{{", unit.text):
        raise parse_error(f"function {name}", errors[0], unit)
    source = unit.command.source
    known = list(defined_functions(unit.command, unit.dialect))
    if (
        unit.is_cplusplus
        and name not in known
        and re.search(rf"\b{re.escape(plain)}\s*\([^;{{}}]*\{{", unit.file.source)
    ):
        text = f"'{name}' is a template or a member function"
        raise CannotTune(Reason("not-c", text, remedy="tune a plain function that calls it"))
    if declared:
        remedy = "it is only declared there: name the file that defines it"
    elif close := get_close_matches(name, known, n=1):
        remedy = f"did you mean '{close[0]}'?"
    else:
        remedy = f"it defines {', '.join(known) or 'no functions'}"
    raise UserError(f"{source} does not define a function '{name}'", remedy)


def _span(definition: Declaration, unit: Unit) -> Span:
    function = definition.nodes[-1]
    location = unit.positions.location(function.name_offset)
    if unit.positions.origin(function.name_offset).included:
        text = f"'{function.name}' is defined in a header"
        remedy = f"move its definition to {unit.command.source.name}"
        raise CannotTune(Reason("defined-in-header", text, location, remedy))
    span = unit.positions.function_span(definition.start, definition.end)
    if span is None:
        text = f"'{function.name}' is defined by a macro"
        raise CannotTune(Reason("defined-by-macro", text, location, "write its definition out"))
    return span
