"""Brings the translated first clause and body of a loop into the form that `For` has."""

from dataclasses import replace

from itercomp.compiler.ir.expressions import Distance, Element, Expression, Variable, walk
from itercomp.compiler.ir.kernel import Aim, Assign, Declare, If, Opaque, Statement, expressions


def split_start(
    initial: list[Statement], counter: Variable, declares: bool
) -> tuple[list[Statement], Expression]:
    """Takes the counter's start out of what the first clause does, unless the order matters."""
    starts = [s for s in initial if isinstance(s, Assign) and s.target == counter]
    if len(starts) != 1 or any(isinstance(s, Opaque) for s in initial):
        return initial, counter
    start = starts[0]
    read = list(walk(start.value))
    for later in initial[initial.index(start) + 1 :]:
        parts = [part for expression in expressions(later) for part in walk(expression)]
        if isinstance(later, Aim):
            if counter in parts or any(isinstance(part, Element | Distance) for part in read):
                return initial, counter
        elif isinstance(later, Assign):
            may_alias = not isinstance(later.target, Variable) or any(
                isinstance(part, Element) for part in read
            )
            if counter in parts or later.target in read or may_alias:
                return initial, counter
    is_own = [s for s in initial if declares and isinstance(s, Declare) and s.name == counter.name]
    return [s for s in initial if s is not start and s not in is_own], start.value


def without_continue(body: tuple[Statement, ...]) -> tuple[Statement, ...]:
    """if (c) { A; continue; } B    ->    if (c) A; else B"""
    for index, statement in enumerate(body):
        before, rest = body[:index], body[index + 1 :]
        if _is_continue(statement) and not rest:
            return before
        if not isinstance(statement, If):
            continue
        then, otherwise = statement.then, statement.otherwise
        if then and _is_continue(then[-1]):
            otherwise += rest
        elif otherwise and _is_continue(otherwise[-1]):
            then += rest
        elif rest:
            continue
        then, otherwise = without_continue(then), without_continue(otherwise)
        return (*before, replace(statement, then=then, otherwise=otherwise))
    return body


def _is_continue(statement: Statement) -> bool:
    return isinstance(statement, Opaque) and statement.kind == "continue"
