"""Reads a function that a profile has named, which may be a member or a template."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.frontend import fingerprint
from itercomp.compiler.frontend.definitions import (
    Definition,
    definition_at,
    definitions_named,
    heads_of,
    plain_name,
    qualified_name,
)
from itercomp.compiler.frontend.instances import Instance, first_instance
from itercomp.compiler.frontend.outlining import outline_of, place_for_helpers
from itercomp.compiler.frontend.pragmas import attributes
from itercomp.compiler.frontend.reach import Reach
from itercomp.compiler.frontend.reader import is_loop, read_function
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit, load
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Opaque, Span
from itercomp.core.errors import CannotTune, Location, Reason
from itercomp.core.machine import CompileCommand, Dialect

_WITH_IF_CONSTEXPR = 201703


def find_definition(unit: Unit, name: str, file: Path, line: int) -> Definition:
    if definition := definition_at(unit, name, file, line):
        return definition
    text = f"the definition of '{name}' cannot be found in {unit.command.source.name}"
    remedy = "if it is a lambda, or the compiler writes it, move its work into a function"
    raise CannotTune(Reason("not-found", text, Location(str(file), line), remedy))


def definition_lines(command: CompileCommand, dialect: Dialect, name: str, file: Path) -> list[int]:
    """Where `file` defines functions of that name."""
    unit = load(command, dialect)
    found = definitions_named(unit, name, file)
    return sorted({unit.positions.line(each.function.name_offset) for each in found})


def has_loops(command: CompileCommand, dialect: Dialect, file: Path, line: int) -> bool:
    """Whether the function that is defined there has loops of its own."""
    unit = load(command, dialect)
    definition = definition_at(unit, "", file, line)
    if definition is None:
        return False
    # The tree lacks a loop whose head libclang cannot read.
    has_for = re.search(r"\bfor\s*\(", fingerprint.STRING.sub("", unit.source_of(definition.body)))
    return bool(has_for) or any(is_loop(node, unit) for node in definition.body.walk())


def read_statements(definition: Definition, unit: Unit) -> Kernel:
    function = definition.function
    instance = _instance(definition, unit) if function.is_templated else None
    read = instance.function if instance else function
    is_known = definition.is_plain or read.is_method or (instance and read.kind == "function")
    if not is_known or definition.body.kind != "block":
        text = f"'{function.name}' is a constructor, a friend or a 'try', whose loops are not read"
        raise _unread(function, text, "move them into a plain function", unit)
    kernel = read_function(definition, unit, instance)
    if not unit.is_cplusplus:
        return kernel
    # The usual one would change with every method of each class that the function names.
    label = f"function {kernel.function}"
    places = kernel.fingerprint[label].partition("-")[2]
    places += f"-{fingerprint.hashed([instance.test])}" if instance else ""
    own = _fingerprint(
        definition, Reach(definition, unit), unit, instance.names if instance else ()
    )
    options = {k: v for k, v in kernel.fingerprint.items() if k == fingerprint.OPTIONS}
    # Helpers are named after it, and made-up calls would have to pick the instance or operator.
    name = re.sub(r"[^\w$]", lambda sign: f"_{ord(sign[0]):x}", kernel.function)
    is_plain = not instance and name == kernel.function
    return replace(
        kernel,
        function=name,
        fingerprint={**own, **options, label: f"{own[label]}-{places}"},
        unset_members=kernel.unset_members or (() if is_plain else (kernel.function,)),
    )


def _instance(template: Definition, unit: Unit) -> Instance:
    function = template.function
    if int(unit.dialect.macros.get("__cplusplus", "0").rstrip("L")) < _WITH_IF_CONSTEXPR:
        text = f"'{function.name}' is a template, whose loops are read only from C++17"
        raise _unread(function, text, "compile the file as C++17", unit)
    if not (instance := first_instance(template, unit)):
        text = f"'{function.name}' is a template, and the file calls no instance that can be named"
        raise _unread(function, text, "move its loops into a plain function", unit)
    return instance


def _unread(function: Node, text: str, remedy: str, unit: Unit) -> CannotTune:
    return CannotTune(Reason("not-c", text, unit.positions.location(function.name_offset), remedy))


def opaque_kernel(definition: Definition, reason: Reason, unit: Unit) -> Kernel:
    function, reach = definition.function, Reach(definition, unit)
    location = unit.positions.location(function.name_offset)
    outline, start = outline_of(definition, reach, unit), place_for_helpers(definition, unit)
    span = Span(start or 0, outline.copyable.body.end + 1) if outline.copyable else Span(0, 0)
    section = attributes(heads_of(definition, unit), unit).get("section")
    return Kernel(
        function=plain_name(function),
        source=unit.command.source,
        location=location,
        span=span,
        parameters=(),
        returns=function.result_type.arithmetic,
        scalars={},
        arrays={},
        body=(Opaque("loop", reason.text, location),),
        fingerprint=_fingerprint(definition, reach, unit),
        headers=tuple(unit.file.headers),
        reserved=unit.names.union(unit.file.macros),
        macros=frozenset(unit.file.macros),
        section=section[1] if section else None,
        qualified_name="::" * unit.is_cplusplus + qualified_name(function),
        frozen=reason,
        outline=outline,
    )


def _fingerprint(
    definition: Definition, reach: Reach, unit: Unit, names: Iterable[str] = ()
) -> dict[str, str]:
    found = {f"function {plain_name(definition.function)}": reach.digest(names)}
    if pragmas := fingerprint.other_pragmas(unit):
        found[fingerprint.PRAGMAS] = fingerprint.hashed(pragmas)
    return found
