"""Finds the arrays of which a copy can be kept between calls, since all their changes are known.

Such a table is constant, or else it is `static` and its address never leaves the file's sight. It
can then change only while one of the functions that name it, its writers, is running.
"""

import re
from bisect import bisect_right
from dataclasses import replace
from operator import attrgetter

from itercomp.compiler.frontend.escapes import AddressFlow, Exposure, function_around, is_intact
from itercomp.compiler.frontend.fingerprint import used_by
from itercomp.compiler.frontend.inlining import definition_to_inline
from itercomp.compiler.frontend.pragmas import attributes_in
from itercomp.compiler.frontend.symbols import Symbols
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.unit import Declaration, Unit
from itercomp.compiler.frontend.usage import LOOPS, is_in_loop
from itercomp.compiler.ir.kernel import Array, Table
from itercomp.compiler.ir.ssa import Span

_LEAST_LENGTH = 64
_MOST_BYTES = 1 << 20  # a larger one waits for memory, however it is laid out
_HARMLESS_ATTRIBUTES = {"aligned", "unused", "maybe_unused"}
_ASSEMBLY = re.compile(r"\b_*(asm|alias|weakref)_*\b")
_OUTLIVES_CALL = re.compile(r"omp .*\b(task|taskloop|target)\b|acc\b")
_CANNOT_GUARD = re.compile(r"\b_*(co_await|co_yield|musttail|naked|constexpr)_*\b")


class _UnknownChangeError(Exception):
    """The table may change where no guard would see it."""


def mark_tables(symbols: Symbols) -> None:
    for identity, array in symbols.arrays.items():
        if array.storage in ("global", "static-local") and not array.is_pointer:
            symbols.arrays[identity] = _marked(array, symbols.usage.variables[identity], symbols)
    for name, variable in symbols.borrowed_arrays.items():
        symbols.array_fields[name] = _marked(symbols.array_fields[name], variable, symbols)


def _marked(array: Array, variable: Node, symbols: Symbols) -> Array:
    declared = [node for node, _ in symbols.unit.named(variable.name)]
    if array.storage == "static-local":
        declared = symbols.usage.declared
    own = [n for n in declared if n.kind == "variable" and n.identity == variable.identity]
    if len(own) == 1 and (table := _table(own[0], array, symbols.function, symbols.unit)):
        array = symbols.all_arrays[array.name] = replace(array, table=table)
    return array


def _table(variable: Node, array: Array, kernel: Node, unit: Unit) -> Table | None:
    length = variable.size // array.element.size
    is_special = array.volatile or array.may_alias or variable.is_thread_local
    if is_special or variable.type.form != "fixed-array":
        return None
    if length < _LEAST_LENGTH or variable.size > _MOST_BYTES:
        return None
    whole = variable.parent if array.storage == "static-local" else _owner(variable.start, unit)
    if whole is None or _ASSEMBLY.search(unit.source_of(whole)):
        return None
    if {name for name, *_ in attributes_in(unit.text, whole.start, whole.end)} - (
        _HARMLESS_ATTRIBUTES
    ):
        return None
    if _is_set_late(variable, unit):
        return None
    if variable.type.levels[-1].const:
        return Table(length) if variable.initialiser else None
    if array.storage == "static-local" or not variable.is_internal:
        return None
    try:
        writers = _writers(variable, unit)
    except _UnknownChangeError:
        return None
    if any(_may_run_around(writer, kernel, unit) for writer in writers):
        return None
    bodies = [body for writer in writers if (body := _guardable_body(writer, unit))]
    return Table(length, tuple(bodies), is_const=False) if len(bodies) == len(writers) else None


def _is_set_late(variable: Node, unit: Unit) -> bool:
    """In C++, another file's constructor may call the kernel before the table is computed."""
    if not unit.is_cplusplus or not variable.initialiser:
        return False
    return any(
        node.kind == "call"
        or (
            node.kind == "name" and not (node.declaration and node.declaration.kind == "enumerator")
        )
        for node in variable.initialiser.walk()
    )


def _writers(variable: Node, unit: Unit) -> list[Node]:
    """With the functions whose loops may be rewritten with one of them inlined."""
    word = re.compile(rf"\b{re.escape(variable.name)}\b")
    if any(word.search(text) or _OUTLIVES_CALL.match(text) for _, text in unit.file.pragmas):
        raise _UnknownChangeError
    writers: dict[int, Node] = {}
    for name in _mentions(variable, unit):
        exposure = AddressFlow(unit).of_object(name)
        if exposure == Exposure.ESCAPED:
            raise _UnknownChangeError
        if exposure == Exposure.WRITTEN:
            writer = _function_of(name)
            writers[writer.identity] = writer
    pending, seen = list(writers.values()), set(writers)
    while pending:
        if not definition_to_inline(helper := pending.pop(), unit):
            continue
        if helper.kind != "function" or not helper.name.isidentifier():
            raise _UnknownChangeError  # it is called without its name
        for name in _mentions(helper, unit):
            caller = _function_of(name)
            if is_in_loop(name):
                writers[caller.identity] = caller
            if caller.identity not in seen:
                seen.add(caller.identity)
                pending.append(caller)
    return list(writers.values())


def _function_of(name: Node) -> Node:
    if (function := function_around(name)) is None or function.is_templated:
        raise _UnknownChangeError
    return function


def _mentions(declared: Node, unit: Unit) -> list[Node]:
    """Each use of its name. The tree must account for every such word, as it may lack some text."""
    found: list[Node] = []
    words = re.finditer(rf"{re.escape(declared.name)}(?![\w$])", unit.text)
    offsets = (w.start() for w in words if not unit.text[w.start() - 1 : w.start()].isidentifier())
    for owner in dict.fromkeys(_owner(offset, unit) for offset in offsets):
        if owner is None:
            raise _UnknownChangeError
        text = unit.source_of(owner)
        if owner.end <= declared.identity and not _ASSEMBLY.search(text):
            continue
        own = tokens(unit.text, owner.start, owner.end)
        is_quoted = any(t.lastgroup == "literal" and declared.name in t[0] for t in own)
        if is_quoted and _ASSEMBLY.search(text):
            raise _UnknownChangeError
        spots = {token.start() for token in own if token[0] == declared.name}
        for node in (node for top in owner.nodes for node in top.walk()):
            if node.name_offset not in spots or node.is_conversion:
                continue
            meant = node.declaration if node.kind in ("name", "member") else None
            if meant and meant.identity == declared.identity:
                found.append(node)
            if meant or not (node.is_expression or node.is_statement):
                spots.remove(node.name_offset)
        if spots and owner.end > declared.identity:
            raise _UnknownChangeError
    return found


def _owner(offset: int, unit: Unit) -> Declaration | None:
    index = bisect_right(unit.declarations, offset, key=attrgetter("start")) - 1
    return (
        unit.declarations[index] if index >= 0 and offset < unit.declarations[index].end else None
    )


def _may_run_around(writer: Node, kernel: Node, unit: Unit) -> bool:
    """The copy is of no use while a writer runs."""
    if writer.name == "main" or writer.identity == kernel.identity:
        return True
    return f"function {kernel.name}" in used_by(writer.name, unit)


def _guardable_body(writer: Node, unit: Unit) -> Span | None:
    """One that neither loops nor calls may run for each element, and a guard would slow it."""
    body = writer.children[-1]
    is_bulk = any(node.kind in (*LOOPS, "range-for", "call") for node in body.walk())
    if not is_bulk or _CANNOT_GUARD.search(unit.source_of(writer)) or not is_intact(writer, unit):
        return None
    if unit.positions.origin(body.start).included:
        return None
    return unit.positions.within_braces(body.start, body.end)
