"""Keeps the flags that we add from moving a file's floats onto vectors that flush subnormals."""

from itercomp.compiler.frontend.unit import load
from itercomp.core.errors import CannotTune
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.semantics import vectors_flush_subnormals

NO_VECTORISER = ("-fno-tree-vectorize", "-fno-tree-slp-vectorize")  # clang takes them too


def flags_that_keep_subnormals(command: CompileCommand, dialect: Dialect) -> tuple[str, ...]:
    """gcc and clang use Helium for floats whenever it seems to pay, whatever the flags allow."""
    flush = vectors_flush_subnormals(dialect.semantics, dialect.macros)
    return NO_VECTORISER if flush and _may_have_floats(command, dialect) else ()


def _may_have_floats(command: CompileCommand, dialect: Dialect) -> bool:
    try:
        unit = load(command, dialect)
    except CannotTune:
        return True
    own = [each for each in unit.declarations if not unit.is_system(each.nodes[-1])]
    nodes = (node for each in own for top in each.nodes for node in top.walk())
    numbers = (node.type.levels[-1].arithmetic for node in nodes if node.is_expression)
    return any(each.errors for each in own) or any(n and n.is_float for n in numbers)
