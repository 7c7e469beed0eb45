"""Instruction selection: puts a table's instruction where the IR computes what it means."""

from collections.abc import Iterator, Mapping, Sequence

from itercomp.compiler.codegen.patterns import InstructionPattern, patterns_for
from itercomp.compiler.codegen.terms import term_of
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    DeclStmt,
    Module,
    Routine,
    Stmt,
    Stmts,
    map_bodies,
    map_routines,
    map_values,
    statements_in,
    used_names,
    values_of,
)
from itercomp.compiler.ir.lowered.types import element_of
from itercomp.compiler.ir.lowered.values import (
    Expr,
    MemRef,
    Op,
    Var,
    map_operands,
    names_in,
    parts_of,
    with_element,
)
from itercomp.core.machine import Dialect


def select_instructions(module: Module, dialect: Dialect) -> Module:
    """
    p = i32x8(a) * i32x8(b)
    s = reduce(i32x4, p)        ->    s = instruction "pmaddwd128" (a, b)

    It takes the largest part that matches, and for that the cheapest instruction.
    """
    patterns = [each for each in patterns_for(dialect) if not each.is_one_operation]
    return map_routines(module, lambda routine: _routine(routine, patterns)) if patterns else module


def _routine(routine: Routine, patterns: Sequence[InstructionPattern]) -> Stmts:
    values = (value for s in statements_in(routine.body) for value in values_of(s))
    present = {part.name for value in values for part in parts_of(value) if isinstance(part, Op)}
    patterns = [pattern for pattern in patterns if pattern.needs <= present]
    return _body(routine.body, patterns) if patterns else routine.body


def _body(body: Stmts, patterns: Sequence[InstructionPattern]) -> Stmts:
    """A pattern may span the statements of a stretch that has no loop or test."""
    definitions: dict[Var, Expr] = {}
    absorbed: set[str] = set()

    def selected(value: Expr) -> Expr:
        fitting = [p for p in patterns if isinstance(value, Op) and p.can_give(value.type)]
        if fitting:
            term = term_of(value, definitions)
            # What a variable holds has had its turn.
            is_new = not any(isinstance(source, Var) for source in term.sources)
            for pattern in fitting if is_new else ():
                if call := pattern.call_for(term):
                    absorbed.update(_read_through(value, definitions))
                    return with_element(map_operands(call, selected), element_of(value.type))
        return map_operands(value, selected)

    new = []
    for statement in body:
        new.append(map_bodies(map_values(statement, selected), lambda b: _body(b, patterns)))
        match statement:
            case DeclStmt(variable, Op() as value) if not _loads(value):
                definitions[variable] = value
            case AssignStmt(Var() as variable):
                _forget(definitions, variable)
            case DeclStmt() | AssignStmt(MemRef()):
                pass
            case _:
                definitions.clear()
    return tuple(_without_dead(new, absorbed))[::-1] if absorbed else tuple(new)


def _loads(value: Expr) -> bool:
    return any(isinstance(part, MemRef) for part in parts_of(value))


def _forget(definitions: dict[Var, Expr], changed: Var) -> None:
    for variable, value in list(definitions.items()):
        if variable == changed or changed.name in names_in(value):
            del definitions[variable]


def _read_through(value: Expr, definitions: Mapping[Var, Expr]) -> Iterator[str]:
    for part in parts_of(value):
        if isinstance(part, Var) and part in definitions:
            yield part.name
            yield from _read_through(definitions[part], definitions)


def _without_dead(body: Sequence[Stmt], absorbed: set[str]) -> Iterator[Stmt]:
    """Backwards, and without the variables of `absorbed` that nothing needs any more."""
    used: set[str] = set()
    for statement in reversed(body):
        if not (isinstance(statement, DeclStmt) and statement.variable.name in absorbed - used):
            used |= used_names([statement])
            yield statement
