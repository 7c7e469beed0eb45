"""The transposed copy of a table, and how a rewrite's calls name it.

A rewrite outlives edits, so it cannot say which functions write the table. Its calls have
stand-ins, which `codegen/tables.py` spells out when it puts them into the file.
"""

import re
from dataclasses import dataclass

from itercomp.compiler.ir.kernel import Array

STAND_IN = re.compile(r"\bITERCOMP_(TRANSPOSE|TRANSPOSED)\(([^,()]+), (\d+)\)")
_ROW_ALIGNMENT = 32  # bytes
_CONFLICTING_PITCH = 1024  # bytes


@dataclass(frozen=True, slots=True)
class TransposedCopy:
    """Element `row * columns + column` of the table lies at `column * pitch + row`."""

    array: Array
    columns: int

    @property
    def rows(self) -> int:
        assert self.array.table
        return self.array.table.length // self.columns

    @property
    def pitch(self) -> int:
        size = self.array.element.size
        aligned = -(-self.rows * size // _ROW_ALIGNMENT) * _ROW_ALIGNMENT
        return (aligned + 2 * _ROW_ALIGNMENT * (aligned % _CONFLICTING_PITCH == 0)) // size

    @property
    def refresh(self) -> str:
        """Brings it up to date, or is false."""
        return f"ITERCOMP_TRANSPOSE({self.array.name}, {self.columns})"

    @property
    def elements(self) -> str:
        return f"ITERCOMP_TRANSPOSED({self.array.name}, {self.columns})"
