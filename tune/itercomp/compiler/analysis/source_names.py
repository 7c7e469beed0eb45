"""Turns the analysis's names for variables back into the source's, for messages."""

import re

from itercomp.compiler.ir.kernel import Kernel


def spelling(kernel: Kernel, name: str) -> str:
    """`m->rows` for m_rows, `i` for the second variable of that name, and `sum` for sum@2."""
    name = name.removeprefix("@").partition("@")[0]
    symbol = kernel.scalars.get(name) or kernel.arrays.get(name)
    return symbol.label or symbol.spelling if symbol else name


def in_source_names(kernel: Kernel, text: str) -> str:
    """`text` has its names in quotes."""
    return re.sub(r"'([\w@]+)'", lambda found: f"'{spelling(kernel, found[1])}'", text)
