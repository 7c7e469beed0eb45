"""Finds globals that a kernel shares with other code, but the harness cannot fill or compare.

A macro that got only these wrong would pass every check.
"""

import re
from dataclasses import replace

from itercomp.compiler.source import Declaration, Node, Unit, load, used_by
from itercomp.core.params import Macros, macro_flags
from itercomp.job.job import Job


def hidden_global(job: Job, macros: Macros | None = None) -> str | None:
    """Such as a struct, or a variable that only a helper names."""
    flags = job.command.flags + macro_flags(macros or {})
    unit = load(replace(job.command, flags=flags), job.dialect)
    used = used_by(job.kernel.function.rpartition("::")[2], unit)
    own = {declaration for each in used.values() for declaration in each}
    known = {each.spelling for each in job.kernel.arrays.values() if each.storage == "global"}
    known |= {each.spelling for each in job.kernel.scalars.values() if each.storage == "global"}
    names = (label.removeprefix("global ") for label in used if label.startswith("global "))
    return next((name for name in names if name not in known and _is_shared(name, own, unit)), None)


def _is_shared(name: str, own: set[Declaration], unit: Unit) -> bool:
    declared = [node for node, _ in unit.named(name) if node.kind == "variable"]
    variable = declared[-1]
    if unit.is_system(variable) or _is_constant(variable):
        return False
    # Names are matched by their text, so a local of the same name may be all that is used.
    uses = [
        node
        for declaration in own
        for node in declaration.nodes[-1].walk()
        if node.kind == "name" and node.name == name
        if node.declaration and node.declaration.identity == variable.identity
    ]
    is_table = any(node.initialiser for node in declared) and all(map(_is_read, uses))
    if not uses or is_table:
        return False
    others = (unit.source_of(each) for each in unit.declarations if each not in own)
    is_static = any(node.storage == "static" for node in declared)
    return not is_static or any(re.search(rf"\b{name}\b", text) for text in others)


def _is_constant(variable: Node) -> bool:
    of = variable.type
    while of.form.endswith("array") and of.inner and not of.const:
        of = of.inner
    return of.const


def _is_read(use: Node) -> bool:
    """Whether this use only loads a number, as `table[i].x` may."""
    while user := use.parent:
        if user.is_conversion and use.type.arithmetic:
            return True
        if not user.is_conversion and user.kind not in ("parentheses", "member", "subscript"):
            return user.kind == "sizeof"
        use = user
    return False
