"""Puts the statements of a called function in the place of the call.

    y[i] = clip(x[i]);    ->    v = x[i]; if (v > 1) r = 1; else r = v; y[i] = r;

One that only computes a value becomes an expression, and so fits in a condition too:

                          ->    y[i] = x[i] > 1 ? 1 : x[i];
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from itercomp.compiler.frontend.definitions import definitions_in, heads_of
from itercomp.compiler.frontend.pragmas import attributes, own_options
from itercomp.compiler.frontend.structs import Struct
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Declaration, Unit
from itercomp.compiler.frontend.usage import has_cleanup
from itercomp.compiler.ir.expressions import (
    Call,
    Element,
    Expression,
    Select,
    Type,
    Value,
    Variable,
    rounded,
    values_in,
    walk,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.ssa import Assign, Body, Declare, If, Statement, children, statements
from itercomp.compiler.ir.ssa_construction import ssa_form
from itercomp.compiler.ir.substitution import substitute

LARGEST = 400  # statements, or parts of an expression in which a value is repeated at each use
_WITHOUT_ERRNO = ("fabs", "fmin", "fmax", "abs", "labs", "llabs")


@dataclass(frozen=True, slots=True)
class Callee:
    """A function's body for one call. Its variables have names that the caller does not use."""

    parameters: tuple[Value, ...]  # but for those that stand for structs
    body: Body  # without a `return`: it leaves its value in `result`
    result: Value | None
    references: frozenset[Value]  # the parameters that C++ passes so, and that are read at the call
    returned: Struct | Expression | None = None  # what it returns a pointer or a reference to

    @property
    def assigned(self) -> set[str]:
        targets = (s.target for s in statements(self.body) if isinstance(s, Assign))
        return {target.name for target in targets if not isinstance(target, Element)}


@dataclass(frozen=True, slots=True)
class InlinedCall:
    result: Value | None
    returned: Struct | Expression | None
    statements: Body  # they set the parameters too
    value: Expression | None  # where one expression does all that they do
    stores: bool  # they change more than their own variables
    computes_arguments: bool  # `value` would compute those again at each use


def has_stores(body: Body, arrays: Mapping[str, Array]) -> bool:
    """Whether it changes anything but the variables that it declares."""
    own = {each.target.name for each in statements(body) if isinstance(each, Declare)}
    targets = (each.target for each in statements(body) if isinstance(each, Assign))
    return any(
        t.array not in own or arrays[t.array].is_pointer
        if isinstance(t, Element)
        else t.name not in own
        for t in targets
    )


def only_result(function: Node) -> Node | None:
    """What a function returns, if it does nothing else."""
    match function.children[-1].children:
        case [only] if only.kind == "return" and only.operands:
            return only.operands[0]
    return None


def definition_to_inline(function: Node, unit: Unit) -> Node | None:
    """None unless the linker must take this definition, under the kernel's own options."""
    named = [pair for pair in unit.named(function.name) if pair[0].identity == function.identity]
    declarations = [declaration for _, declaration in named]
    for node, declaration in named:
        is_it = node is declaration.nodes[-1] and (not unit.is_cplusplus or node.is_same(function))
        if is_it and declaration.body and not declaration.errors:
            is_fit = node.is_internal and _suits(node, declaration, declarations, unit)
            return node if is_fit else None
    return _member_or_instance(function, unit) if unit.is_cplusplus else None


def _member_or_instance(function: Node, unit: Unit) -> Node | None:
    """The standard library's are left out, as they are of a fingerprint."""
    node = function.definition
    if (
        node is None
        or unit.is_system(node)
        or not (node.children and node.children[-1].kind == "block")
    ):
        return None
    owner = unit.declarations[
        bisect_right(unit.declarations, node.start, key=lambda d: d.start) - 1
    ]
    for written in () if owner.errors else definitions_in(owner, unit):
        if written.body.start == node.children[-1].start and not written.is_plain:
            is_fixed = node.is_internal or written.function.is_templated
            if is_fixed and _suits(node, written.text_only, heads_of(written, unit), unit):
                return node
    return None


def _suits(function: Node, text: Declaration, heads: Sequence[Declaration], unit: Unit) -> bool:
    given = attributes(heads, unit)
    # No compiler fuses a product with a sum across a call that it must keep.
    keeps_apart = given.keys() & {"noinline", "noipa"} and _has_floats(function)
    is_watched = unit.dialect.semantics.instruments_calls and "no_instrument_function" not in given
    if "weak" in given or keeps_apart or is_watched or _cleans_up(function, unit):
        return False
    return own_options(text, heads, unit) is None


def _cleans_up(function: Node, unit: Unit) -> bool:
    return any(node.kind == "variable" and has_cleanup(node, unit) for node in function.walk())


def _has_floats(function: Node) -> bool:
    types = (node.type.arithmetic for node in function.walk() if node.is_expression)
    return any(type_ and type_.is_float for type_ in types)


def as_expression(inlined: Body, value: Expression, wide: Type) -> Expression | None:
    """What `value` is after statements that store nothing, unless they have a loop."""
    if not inlined:
        return value
    *body, use = ssa_form((*inlined, Assign(Variable("@", value.type), value, inlined[0].location)))
    assert isinstance(use, Assign)
    known: dict[Value, Expression] = {}
    # Only what the last statement returns is sure to be computed exactly once.
    returned = body[-1].target if isinstance(body[-1], Assign) else None
    if not _follow(body, known, wide, once=returned if returned == use.value else None):
        return None
    result = substitute(use.value, known.get, wide)
    return None if any(each.version for each in values_in(result)) else result


def _follow(
    body: Sequence[Statement], known: dict[Value, Expression], wide: Type, once: Expression | None
) -> bool:
    """Adds an expression to `known` for each value. A phi becomes a `?:`."""
    for statement in body:
        found: dict[Value, Expression] = {}
        if isinstance(statement, Assign) and not isinstance(statement.target, Element):
            found[statement.target] = statement.value
        elif isinstance(statement, If):
            test = statement.condition
            if not (_may_repeat(test) and _follow(children(statement), known, wide, None)):
                return False
            for phi in statement.phis:
                if not isinstance(phi.target, Variable):
                    return False
                found[phi.target] = Select(test, phi.sources[0], phi.sources[1], phi.target.type)
        elif not isinstance(statement, Declare):
            return False
        for target, value in found.items():
            known[target] = rounded(substitute(value, known.get, wide))
            if target != once and not _may_repeat(known[target]):
                return False
    return True


def _may_repeat(value: Expression) -> bool:
    """Whether it may be computed any number of times, or never."""
    parts = list(islice(walk(value), LARGEST))
    calls = (part.function for part in parts if isinstance(part, Call))
    return len(parts) < LARGEST and all(name.startswith(_WITHOUT_ERRNO) for name in calls)
