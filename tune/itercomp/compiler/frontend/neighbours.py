"""Whether a file has code besides its kernels, which a flag for the whole file would change."""

import re
from collections.abc import Collection

from itercomp.compiler.frontend.fingerprint import used_by
from itercomp.compiler.frontend.fortran import fortran_is_alone
from itercomp.compiler.frontend.unit import Declaration, Unit, load
from itercomp.core.errors import CannotTune
from itercomp.core.machine import CompileCommand
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of

_DATA = ("variable", "enumerator")


def holds_only(functions: Collection[str], command: CompileCommand) -> bool:
    """Helpers that nothing else can call do not count. False where the file cannot be read."""
    if not functions or not command.source.is_file():
        return False
    try:
        if language_of(command) == "fortran":
            return any(fortran_is_alone(command.source, name) for name in functions)
        unit = load(command, probe(command))
    except CannotTune:
        return False
    if not all(_is_harmless(offset, unit) for offset, _ in unit.errors):
        return False
    kernels = {name.rpartition("::")[2] for name in functions}
    used = {each for name in kernels for own in used_by(name, unit).values() for each in own}
    exported = [each.nodes[-1] for each in unit.declarations if each.body]
    exported = [node for node in exported if not node.is_internal and not unit.is_system(node)]
    names = [node.name for node in exported]
    if len(names) > len(set(names) & kernels):  # another function, or a kernel's overload
        return False
    others = (each for each in unit.declarations if each not in used)
    return not any(_has_code(each, unit) for each in others if not unit.is_system(each.nodes[-1]))


def _is_harmless(error: int, unit: Unit) -> bool:
    """An error may hide a function, but not from within another's body."""
    bodies = (each.body for each in unit.declarations if each.errors)
    is_in_body = any(body and body.start < error < body.end for body in bodies)
    return is_in_body or unit.positions.origin(error).system


def _has_code(declaration: Declaration, unit: Unit) -> bool:
    """A header's inline functions are compiled only where they are used."""
    text = unit.source_of(declaration)
    if any(node.kind == "variable" for node in declaration.nodes):
        names = (node for top in declaration.nodes for node in top.walk())
        targets = (node.declaration for node in names if node.kind in ("name", "call"))
        return any(target is None or target.kind not in _DATA for target in targets)
    is_included = unit.positions.origin(declaration.nodes[-1].name_offset).included
    is_kept = re.search(r"\b_*(constructor|destructor|used)_*\b", text) is not None
    return re.search(r"\)[^;{}]*\{", text) is not None and (is_kept or not is_included)
