"""Turns a `continue` or a `return` into branches, where that can be done."""

from dataclasses import replace

from itercomp.compiler.ir.ssa import Body, If, Jump, Opaque, Statement, is_loop, statements

_MOST_COPIED = 16  # statements
_MOST_JUMPS = 100  # each nests the rest one level deeper, and later passes recurse


def without_jumps(body: Body, jump: Jump, may_copy: bool = False) -> Body:
    """if (c) { A; continue; } B    ->    if (c) A; else B

    `jump` leads to the end of `body`. With `may_copy`, B is copied where both arms can reach it.
    """

    def is_jump(statement: Statement) -> bool:
        return isinstance(statement, Opaque) and statement.kind == jump

    if sum(map(is_jump, statements(body))) > _MOST_JUMPS:
        return body
    for index, statement in enumerate(body):
        before, rest = body[:index], body[index + 1 :]
        if is_jump(statement) and not any(map(is_loop, statements(rest))):
            return before
        if not isinstance(statement, If) or not any(map(is_jump, statements([statement]))):
            continue
        then, otherwise = statement.then, statement.otherwise
        if then and is_jump(then[-1]):
            otherwise += rest
        elif otherwise and is_jump(otherwise[-1]):
            then += rest
        elif may_copy and _is_small(rest):
            then, otherwise = then + rest, otherwise + rest
        elif rest:
            continue
        then, otherwise = (without_jumps(arm, jump, may_copy) for arm in (then, otherwise))
        return *before, replace(statement, then=then, otherwise=otherwise)
    return body


def _is_small(body: Body) -> bool:
    inner = list(statements(body))
    return len(inner) <= _MOST_COPIED and not any(map(is_loop, inner))
