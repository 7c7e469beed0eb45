"""Reads a C function into the IR."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import count

from itercomp.compiler.frontend.arrays import add_arrays
from itercomp.compiler.frontend.callees import read_callee
from itercomp.compiler.frontend.cplusplus import lost_text
from itercomp.compiler.frontend.definitions import Definition, heads_of
from itercomp.compiler.frontend.fields import unset_members
from itercomp.compiler.frontend.fingerprint import (
    OPTIONS,
    check_parsed,
    digests,
    helper_options,
    parse_error,
    used_by,
)
from itercomp.compiler.frontend.instances import Instance
from itercomp.compiler.frontend.outlining import outline_of, place_for_helpers
from itercomp.compiler.frontend.pragmas import attributes, own_options
from itercomp.compiler.frontend.reach import Reach
from itercomp.compiler.frontend.row_lengths import mark_row_lengths
from itercomp.compiler.frontend.statements import Statements
from itercomp.compiler.frontend.structs import StructPath
from itercomp.compiler.frontend.symbols import Bindings, Symbols
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tables import mark_tables
from itercomp.compiler.frontend.unit import Declaration, Unit, load
from itercomp.compiler.frontend.usage import LOOPS
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Address, names_in
from itercomp.compiler.ir.kernel import Kernel, Parameter
from itercomp.compiler.ir.ssa import (
    Assign,
    Body,
    Declare,
    SourceLoop,
    Span,
    expressions,
    loops_in,
    statements,
    with_children,
)
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.machine import CompileCommand, Dialect


def parse(command: CompileCommand, dialect: Dialect, function: str) -> Kernel:
    """The statements as the source has them, with calls inlined. They are not in SSA form yet."""
    unit = load(command, dialect)
    owner = _definition(function, unit)
    assert owner.body
    return read_function(Definition(owner.nodes[-1], owner.body, owner.start, owner), unit)


def defined_functions(command: CompileCommand, dialect: Dialect) -> Mapping[str, bool]:
    """The functions that the file itself defines, and whether each has loops."""
    return _DefinedFunctions(load(command, dialect))


class _DefinedFunctions(Mapping[str, bool]):
    """A body is looked into only when it is asked about, since a file may have thousands."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._bodies = {
            declaration.nodes[-1].name: body
            for declaration in unit.declarations
            if (body := declaration.body)
            and not unit.positions.origin(declaration.nodes[-1].name_offset).included
        }

    def __getitem__(self, name: str) -> bool:
        return any(is_loop(node, self._unit) for node in self._bodies[name].walk())

    def __iter__(self) -> Iterator[str]:
        return iter(self._bodies)

    def __len__(self) -> int:
        return len(self._bodies)


def is_loop(node: Node, unit: Unit) -> bool:
    """The `do { } while (0)` of a macro is none."""
    return node.kind in (*LOOPS, "range-for") and (
        node.kind != "do" or unit.source_of(node.children[-1]) != "0"
    )


def read_function(whole: Definition, unit: Unit, instance: Instance | None = None) -> Kernel:
    """A function or a method. Of a template, it reads that instance."""
    function, reach = instance.function if instance else whole.function, Reach(whole, unit)
    body = function.children[-1] if instance else whole.body
    names = reach.root.names | (instance.names if instance else frozenset())
    definition = whole.owner if whole.is_plain else whole.text_only
    used = used_by(function.name, unit, () if whole.is_plain else sorted(names))
    check_parsed(used, unit)
    check_parsed({f"function {function.name}": [whole.owner]}, unit)
    if unit.is_cplusplus and (lost := lost_text(function, unit.text)) is not None:
        error = unit.positions.next_start(lost), "a statement uses a declaration with an error"
        raise parse_error(f"function {function.name}", error, unit)
    start = definition.start if whole.is_plain else whole.function.start
    span = _span(whole.function, start, definition.end, unit)
    declarations = [
        d for node, d in unit.named(function.name) if node.identity == function.identity
    ]
    declarations = declarations if whole.is_plain else heads_of(whole, unit)
    frozen = own_options(definition, declarations, unit)

    symbols = Symbols(function, unit, read_callee, bound=_this(function))
    values = Values(symbols)
    add_arrays(values)
    section = attributes(declarations, unit).get("section")
    translated = _numbered(Statements(values).block(body))
    if not instance:
        mark_row_lengths(symbols, span)
    mark_tables(symbols)
    # A stored rewrite is of no use once its loop, or an array that it pads, has moved into a macro,
    # or what a helper reads has moved below the function.
    unspanned = [s.number for s in loops_in(translated) if not (s.span or s.inlined_from)]
    fingerprint = digests(used, unit)
    paddable = [array.name for array in symbols.arrays.values() if array.row_length]
    own = f"function {function.name}"
    places = (*unspanned, *paddable, *sorted(symbols.declared_later))
    fingerprint[own] = fingerprint.get(own, "") + "".join(f"-{x}" for x in places)
    if options := own_options(definition, declarations, unit, strict=True):
        fingerprint[OPTIONS] = options.text
    for label, text in helper_options(function.name, used, unit).items():
        fingerprint[label] += f"-{text}"
    declared = {s.target.name for s in statements(translated) if isinstance(s, Declare)}
    declared |= symbols.own_parts
    scalars = (*symbols.scalars.values(), *symbols.scalar_fields.values())
    arrays = (*symbols.arrays.values(), *symbols.array_fields.values())
    inlined_scalars = (s for name, s in symbols.all_scalars.items() if name in declared)
    inlined_arrays = (a for name, a in symbols.all_arrays.items() if name in declared)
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
        scalars={scalar.name: scalar for scalar in (*scalars, *inlined_scalars)},
        arrays={array.name: array for array in (*arrays, *inlined_arrays)},
        fingerprint=fingerprint,
        headers=tuple(unit.file.headers),
        reserved=unit.names.union(unit.file.macros),
        macros=frozenset(unit.file.macros),
        section=section[1] if section else None,
        pointer_difference=values.conversions.ptrdiff,
        qualified_name="::".join(["", *function.scopes, function.name])
        if unit.is_cplusplus
        else function.name,
        outermost_scope=_outermost_scope(whole, unit),
        frozen=frozen,
        unset_members=unset_members(_used_by_loops(translated), symbols),
        instance=instance.test if instance else "",
        outline=outline_of(whole, reach, unit),
    )


def _this(function: Node) -> Bindings:
    if not function.is_method or function.is_static_method:
        return {}
    record, const = function.owner_record, function.is_const_method
    return {None: StructPath("this", "this", record, is_pointer=True, const=const)}


def _outermost_scope(definition: Definition, unit: Unit) -> int | None:
    """Helpers include headers, and share definitions with those of the file's other kernels."""
    function = definition.function
    if not definition.is_plain:
        if (place := place_for_helpers(definition, unit)) is None:
            text, location = (
                "its class is defined by a macro",
                unit.positions.location(function.start),
            )
            raise CannotTune(Reason("defined-by-macro", text, location, "write its definition out"))
        return place
    scopes = [scope for scope in function.ancestors() if scope.kind == "namespace"]
    return unit.positions.spot_before(scopes[-1].start) if scopes else None


def _numbered(body: Body) -> Body:
    """The kernel's own loops keep their numbers, in source order. Inlined ones come after them."""
    own = (loop.number for loop in loops_in(body) if not loop.inlined_from)
    numbers = count(max(own, default=-1) + 1)

    def renumbered(inner: Body) -> Body:
        return tuple(
            replace(s, number=next(numbers)) if isinstance(s, SourceLoop) and s.inlined_from else s
            for s in (with_children(statement, renumbered) for statement in inner)
        )

    return renumbered(body)


def _used_by_loops(body: Body) -> frozenset[str]:
    """With the arrays that pointers are set to anywhere."""
    roots = [root for each in statements(list(loops_in(body))) for root in expressions(each)]
    roots += (r.base for s in statements(body) for r in expressions(s) if isinstance(r, Address))
    roots += (s.target for s in statements(list(loops_in(body))) if isinstance(s, Assign))
    return names_in(*roots)


def _is_parameter(node: Node, symbols: Symbols) -> bool:
    return node.kind == "parameter" and node.identity in symbols.usage.variables


def _parameter(node: Node, symbols: Symbols) -> Parameter:
    unit = symbols.unit
    text = " ".join(unit.source_of(node).split()).replace(" [", "[").replace("* ", "*")
    text = text.replace("[ ", "[").replace(" ]", "]")
    location, value = unit.positions.location(node.name_offset), symbols.value_of(node)
    return Parameter(value.name if value else node.name, text, location)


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


def _span(function: Node, start: int, end: int, unit: Unit) -> Span:
    location = unit.positions.location(function.name_offset)
    if unit.positions.origin(function.name_offset).included:
        text = f"'{function.name}' is defined in a header"
        remedy = f"move its definition to {unit.command.source.name}"
        raise CannotTune(Reason("defined-in-header", text, location, remedy))
    span = unit.positions.function_span(start, end)
    if span is None:
        text = f"'{function.name}' is defined by a macro"
        raise CannotTune(Reason("defined-by-macro", text, location, "write its definition out"))
    return span
