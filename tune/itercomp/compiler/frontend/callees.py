"""Reads a function that the kernel calls, so that it can be inlined."""

from collections.abc import Iterator
from itertools import islice, pairwise

from itercomp.compiler.frontend.arrays import add_arrays
from itercomp.compiler.frontend.binding import names_object
from itercomp.compiler.frontend.cplusplus import lost_text
from itercomp.compiler.frontend.hoisting import hoist
from itercomp.compiler.frontend.inlining import LARGEST, Callee, has_stores
from itercomp.compiler.frontend.jumps import without_jumps
from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.pragmas import is_unfused
from itercomp.compiler.frontend.statements import Statements
from itercomp.compiler.frontend.struct_pointers import bind_views
from itercomp.compiler.frontend.struct_values import construct, default_member, given_member
from itercomp.compiler.frontend.structs import Located, Split, Struct
from itercomp.compiler.frontend.symbols import Bindings, Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import uses_may_alias
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Constant, Value, walk
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    Opaque,
    SourceLoop,
    Statement,
    expressions,
    statements,
)

DEEPEST_CALLS = 6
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
    if is_unfused(function, unit) and not is_unfused(caller.kernel.function, unit):
        return None  # its products would be fused there
    if any(_has_side_effects(node) for node in nodes if node.type.inner):
        return None  # as in `float x[n++]`
    symbols = Symbols(function, unit, read_callee, caller, bound)
    by_reference: set[Value] = set()
    has_scalars = any(isinstance(each, Split) for each in bound.values())
    for node, argument in zip(nodes, arguments, strict=True):
        if node.is_reference and argument.type.arithmetic and node.identity not in bound:
            copy = symbols.add_reference(node, argument.type.arithmetic)
            by_reference |= {copy} if names_object(argument) else set()
        elif has_scalars and node.type.arithmetic and not symbols.usage.may_change(node):
            # It may be the index that picks one of a struct's scalars.
            constant = _constant(argument, caller)
            if constant and constant.type == node.type.arithmetic:
                symbols.known[node.identity] = constant
    values = Values(symbols)
    add_arrays(values)
    parameters = [symbols.value_of(node) for node in nodes if node.identity not in bound]
    if None in parameters or any(n.identity in symbols.unusable or n.type.volatile for n in nodes):
        return None
    try:
        start = (*_moving_pointers(nodes, values), *_initialisers(function, values))
    except UnsupportedError:
        return None
    (block,) = (child for child in function.children if child.kind == "block")
    body = start + without_jumps(Statements(values).block(block), "return", may_copy=True)
    inner = list(statements(body))
    if _is_large(inner) or not all(_may_inline(each, by_reference) for each in inner):
        return None
    own = tuple(filter(None, parameters))
    callee = Callee(own, body, symbols.result, frozenset(by_reference), symbols.returned)
    # Such a reference is read once, at the call, so nothing may change what it names.
    declared = tuple(Declare(v, symbols.location(block)) for v in (*own, symbols.result) if v)
    is_changed = by_reference and has_stores(declared + body, symbols.kernel.all_arrays)
    return None if is_changed else callee


def _constant(argument: Node, caller: Symbols) -> Constant | None:
    variable = variable_of(bare(argument))
    return caller.constants.of(argument) or (
        caller.known.get(variable.identity) if variable else None
    )


def _moving_pointers(parameters: list[Node], values: Values) -> Iterator[Statement]:
    """A pointer to structs that the function changes starts from what it is given."""
    symbols = values.symbols
    for node in parameters:
        given = symbols.given.get(node.identity)
        if isinstance(given, Struct) and node.type.inner and symbols.usage.may_change(node):
            if symbols.objects.get(node.identity) is given:
                raise UnsupportedError("it changes a pointer", node)
            yield from bind_views(node, Located(given), values)


def _initialisers(function: Node, values: Values) -> Iterator[Statement]:
    """Of a constructor. They run in the order of the members."""
    target = values.symbols.objects.get(None)
    if not function.is_constructor or not isinstance(target, Split):
        return
    given: dict[str, Node] = {}
    for before, node in pairwise((function, *function.children)):
        if node.is_expression and before.is_member_name:
            given[before.name] = node
        elif node.is_expression:
            if node.record != function.owner_record:
                raise UnsupportedError("it has a base class", node)
            steps = hoist(node, values)
            yield from (*steps.before, *construct(target, node, steps.values), *steps.after)
            return
    if len(given) != sum(child.is_member_name for child in function.children):
        raise UnsupportedError("an initialiser is missing", function)
    assert function.owner
    for part in layout_of(function.owner, values.symbols.unit).parts:
        assert isinstance(part.step, Node)
        if source := given.get(part.step.name):
            steps = hoist(source, values)
            yield from (
                *steps.before,
                *given_member(target, part, source, steps.values),
                *steps.after,
            )
        else:
            yield from default_member(target, part, function, values)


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
