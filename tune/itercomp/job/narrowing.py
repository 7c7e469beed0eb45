"""Finds out whether a macro's value makes code compute with fewer bits than the original."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from itercomp.compiler.source import Node, Unit, load
from itercomp.core.errors import CannotTune
from itercomp.core.machine import CompileCommand
from itercomp.core.params import Macros, macro_flags
from itercomp.job.job import Job
from itercomp.toolchain.language import language_of
from itercomp.toolchain.macro_probe import preprocessed

_VARIABLES = ("variable", "parameter", "field")
_OPERATIONS = {
    "+=": "a running sum", "-=": "a running sum", "+": "a sum", "-": "a sum",
    "*": "a product", "*=": "a product", "<<": "a product",
}  # fmt: skip
_COUNTER_BYTES = 4  # hold any size that a call can be tested at
_FORTRAN_INT = re.compile(r"integer(\*4|\((kind=)?(4|c_int|c_int32_t|int32)\))?")
_FORTRAN_KIND = re.compile(r"\b(?:integer|real)(?:\*\d+|\((?:kind=)?\w+\))?|\bdouble ?precision")


def narrowed(job: Job, macros: Macros, names: Iterable[str], barrier: str = "") -> str | None:
    """A variable or an operation on data, in the declarations of `names` or in those they use.

    The function `barrier` is checked otherwise, and is left out.
    """
    changed = replace(job.command, flags=job.command.flags + macro_flags(macros))
    if language_of(job.command) == "fortran":
        # The size of a kind is the compiler's affair, so any other counts.
        kinds = _fortran_kinds(job.command)
        if all(_FORTRAN_INT.fullmatch(kind) for kind in kinds if kind.startswith("integer")):
            kinds.add("integer")  # as for the counter of a new loop
        gained = _fortran_kinds(changed) - kinds
        return f"a variable to {min(gained)}" if gained else None
    names = list(names)
    try:
        units = [load(each, job.dialect) for each in (job.command, changed)]
    except CannotTune:
        return None
    old, new = (_least_sizes(unit, _reached(unit, names, barrier)) for unit in units)
    for what, size in new.items():
        if size < old.get(what, 0):
            return f"{what} from {8 * old[what]} bits to {8 * size}"
    return None


def _fortran_kinds(command: CompileCommand) -> set[str]:
    text = re.sub(r"!.*|[ \t]+(?=[(*=)])|(?<=[(*=])[ \t]+", "", preprocessed(command, {}) or "")
    return set(_FORTRAN_KIND.findall(text.lower()))


def _least_sizes(unit: Unit, roots: Iterable[Node]) -> dict[str, int]:
    """In bytes, of each variable's name and of each kind of operation."""
    sizes: dict[str, int] = {}
    nodes = _with_callees([node for root in roots for node in root.walk()], unit)
    data = _holders_of_data(nodes)
    for node in nodes:
        is_variable = node.kind in _VARIABLES
        if not is_variable and (node.kind == "unary" or node.operator not in _OPERATIONS):
            continue
        if not (of := (node.type.levels[-1] if is_variable else node.type).arithmetic):
            continue
        if not is_variable and (_is_counting(node) or not _reads_data(node, data)):
            continue
        is_counter = is_variable and not (of.is_float or node.type.inner or node.name in data)
        size = min(of.size, _COUNTER_BYTES) if is_counter else of.size
        what = f"'{node.name}'" if is_variable else _OPERATIONS[node.operator]
        what += " of floats" * (of.is_float and not is_variable)
        sizes[what] = min(size, sizes.get(what, size))
    return sizes


def _is_counting(operation: Node) -> bool:
    """It combines integer variables in an index or a loop's head. Those are judged themselves."""
    of = operation.type.arithmetic
    has_cast = any(part.kind == "cast" for part in operation.walk())
    if not of or of.is_float or has_cast or _reads_data(operation, set()):
        return False
    for outer in operation.ancestors():
        if outer.kind in ("for", "while"):
            return not outer.children[-1].contains(operation)
        if outer.kind == "subscript":
            return True
    return False


def _reached(unit: Unit, names: list[str], barrier: str) -> Iterator[Node]:
    """By the names in their text, which also finds templates and member functions."""
    own = [each for each in unit.declarations if not unit.is_system(each.nodes[-1])]
    declared = {each: _declared_names(each.nodes) for each in own}
    wanted = set(names)
    while found := [each for each in declared if (declared[each] & wanted) - {barrier}]:
        for declaration in found:
            del declared[declaration]
            wanted.update(re.findall(r"\w+", unit.source_of(declaration)))
            yield from declaration.nodes


def _with_callees(nodes: list[Node], unit: Unit) -> list[Node]:
    """Only a call leads to a template's body with its types filled in."""
    followed = set()
    for node in nodes:  # The list grows.
        callee = node.declaration if unit.is_cplusplus and node.kind == "call" else None
        if callee and (node.start, node.end) not in followed and not unit.is_system(callee):
            followed.add((node.start, node.end))
            nodes += callee.walk()
    return nodes


def _declared_names(nodes: list[Node]) -> set[str]:
    members = (child for node in nodes for child in node.children if child.kind == "other")
    return {node.name for node in (*nodes, *members)}


def _holders_of_data(nodes: list[Node]) -> set[str]:
    """The variables whose values come from arrays or calls, directly or not."""
    flows = [(node.name, node) for node in nodes if node.kind == "variable"]
    for node in nodes:
        if node.kind == "compound-assignment" or node.operator == "=":
            flows += [(target.name, node) for target in node.operands[:1] if target.name]
    data: set[str] = set()
    while more := {name for name, node in flows if name not in data and _reads_data(node, data)}:
        data |= more
    return data


def _reads_data(node: Node, data: set[str]) -> bool:
    return any(
        part.kind in ("subscript", "call")
        or (part.kind == "unary" and part.operator == "*")
        or (part.kind in ("name", "member") and part.name in data)
        for part in node.walk()
    )
