"""Reads a function that the kernel calls, so that it can be inlined."""

from itertools import islice

from itercomp.compiler.frontend.arrays import add_arrays
from itercomp.compiler.frontend.cplusplus import lost_text
from itercomp.compiler.frontend.inlining import LARGEST, Callee
from itercomp.compiler.frontend.jumps import without_jumps
from itercomp.compiler.frontend.statements import Statements
from itercomp.compiler.frontend.symbols import Bindings, Symbols
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import uses_may_alias
from itercomp.compiler.frontend.usage import is_assignment
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Value, walk
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    Opaque,
    SourceLoop,
    Statement,
    expressions,
    statements,
)

DEEPEST_CALLS = 4
_MOST_PARTS = 4000  # of all the expressions of a function, with those of the calls in it


def read_callee(
    function: Node, arguments: tuple[Node, ...], bound: Bindings, caller: Symbols
) -> Callee | None:
    """None unless the IR can express all of it."""
    unit, chain = caller.unit, caller.callers
    nodes = [child for child in function.children if child.kind == "parameter"]
    if len(chain) > DEEPEST_CALLS or any(s.function.identity == function.identity for s in chain):
        return None
    if unit.is_cplusplus and (
        lost_text(function, unit.text) or uses_may_alias(function, unit) > caller.may_alias
    ):
        return None
    if any(_has_side_effects(node) for node in nodes if node.type.inner):
        return None  # as in `float x[n++]`
    symbols = Symbols(function, unit, read_callee, caller, bound)
    by_reference: set[Value] = set()
    for node, argument in zip(nodes, arguments, strict=True):
        if node.is_reference and argument.type.arithmetic and node.identity not in bound:
            by_reference.add(symbols.add_reference(node, argument.type.arithmetic))
    values = Values(symbols)
    add_arrays(values)
    parameters = [symbols.value_of(node) for node in nodes if node.identity not in bound]
    if None in parameters or any(n.identity in symbols.unusable or n.type.volatile for n in nodes):
        return None
    (block,) = (child for child in function.children if child.kind == "block")
    body = without_jumps(Statements(values).block(block), "return", may_copy=True)
    inner = list(statements(body))
    if _is_large(inner) or not all(_may_inline(each, by_reference) for each in inner):
        return None
    own = {each.target.name for each in inner if isinstance(each, Declare)}
    own |= {each.name for each in (*parameters, symbols.result) if each}
    callee = Callee(
        tuple(filter(None, parameters)),
        body,
        symbols.result,
        frozenset(own),
        frozenset(by_reference),
        frozenset(a.name for a in symbols.arrays.values() if a.name in own and not a.is_pointer),
    )
    # A reference is read once, at the call, so nothing may change what it names.
    return None if by_reference and callee.stores else callee


def _has_side_effects(parameter: Node) -> bool:
    given = parameter.initialiser  # a default argument, which is never taken for the call's
    parts = (part for each in parameter.children if each is not given for part in each.walk())
    return any(is_assignment(part) or part.kind == "call" for part in parts)


def _is_large(inner: list[Statement]) -> bool:
    parts = (part for each in inner for root in expressions(each) for part in walk(root))
    return len(inner) > LARGEST or any(islice(parts, _MOST_PARTS, None))


def _may_inline(statement: Statement, by_reference: set[Value]) -> bool:
    match statement:
        case Assign():
            return statement.target not in by_reference
        case SourceLoop():
            return statement.parallel is None
    return not isinstance(statement, Opaque) or statement.kind == "failure"
