"""The tables of all instruction sets. A new set is a file beside this one, and a name here."""

from itercomp.core.machine import Dialect
from itercomp.target.isa import arm, x86
from itercomp.target.isa.instruction import Instruction

_SETS = (arm, x86)


def instructions_for(dialect: Dialect) -> list[Instruction]:
    return [entry for each in _SETS for entry in each.INSTRUCTIONS if entry.exists_in(dialect)]


def instruction_named(name: str) -> Instruction | None:
    return next((e for each in _SETS for e in each.INSTRUCTIONS if e.name == name), None)
