"""What a table says of an instruction."""

from dataclasses import dataclass

from itercomp.core.machine import Dialect


@dataclass(frozen=True, slots=True)
class Instruction:
    """`meaning` is an expression of the lowered IR, as text, so that a table is plain data.

    Integers in it may be computed in any types that give the same result. `spelling` is a C
    expression, with `$a` for the operand `a`, and `$type` for the type of the result.
    """

    name: str
    operands: str  # as in "a: i16x8, b: i16x8"; with "i16x2 as i32", C gets the bits as an i32
    meaning: str
    spelling: str
    cost: float  # in simple instructions; the cheapest of those that fit is taken
    macro: str  # predefined where the instruction exists
    gcc: int | None = 0  # the first version that has the spelling and needs it; None for none
    clang: int | None = 0
    header: str = ""  # that declares the spelling

    @property
    def operand_types(self) -> dict[str, str]:
        return {name: types[0] for name, types in self._operands()}

    @property
    def passed_types(self) -> list[str]:
        return [types[-1] for _, types in self._operands()]

    def _operands(self) -> list[tuple[str, list[str]]]:
        pairs = (operand.split(": ") for operand in self.operands.split(", "))
        return [(name, types.split(" as ")) for name, types in pairs]

    def exists_in(self, dialect: Dialect) -> bool:
        first = self.gcc if dialect.family == "gcc" else self.clang
        return self.macro in dialect.macros and first is not None and dialect.major_version >= first
