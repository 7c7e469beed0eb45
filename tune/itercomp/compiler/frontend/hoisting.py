"""Moves the `++`, `+=` and inlined calls within an expression into statements of their own."""

from dataclasses import dataclass

from itercomp.compiler.frontend.assignments import assignments
from itercomp.compiler.frontend.call_sites import call_site
from itercomp.compiler.frontend.inlining import as_expression
from itercomp.compiler.frontend.struct_places import is_in_value, number_in
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Expression
from itercomp.compiler.ir.ssa import Body, Statement


@dataclass(frozen=True, slots=True)
class Hoisted:
    values: Values  # reads each step as its variable, and each call as its result
    before: Body
    after: Body


def hoist_steps(root: Node, values: Values, is_statement: bool = False) -> Hoisted:
    """*p++ = a[--k]    ->    k = k - 1;  *p = a[k];  p = p + 1

    The others stay, and make the expression unreadable.
    """
    named = [variable.identity for node in root.walk() if (variable := variable_of(node))]
    taken = []
    for node in root.walk():
        if not is_assignment(node) or node.operator == "=" or (is_statement and node is root):
            continue
        variable = variable_of(bare(node.operands[0]))
        if (
            variable
            and named.count(variable.identity) == 1
            and values.symbols.is_private(variable)
            and _always_runs(node, root)
            and not any(is_assignment(part) for part in node.walk() if part is not node)
        ):
            taken.append(node)
    before = [s for node in taken if not node.is_postfix for s in assignments(node, values)]
    after = [s for node in taken if node.is_postfix for s in assignments(node, values)]
    return Hoisted(Values(values.symbols, stepping=taken), tuple(before), tuple(after))


def hoist(root: Node, values: Values, is_statement: bool = False) -> Hoisted:
    """The steps, and the calls that can only be inlined as statements. Inner calls come first."""
    steps = hoist_steps(root, values, is_statement)
    values, before = steps.values, list[Statement](steps.before)
    results: dict[Node, Expression | None] = {}
    for node in reversed([node for node in root.walk() if node.kind in ("call", "member")]):
        try:
            found = _taken_out(node, root, values) if _always_runs(node, root) else None
        except UnsupportedError:
            continue
        if found:
            before += found[0]
            results[node] = found[1]
            values = values.with_results(results)
    return Hoisted(values, tuple(before), steps.after)


def _taken_out(node: Node, root: Node, values: Values) -> tuple[Body, Expression | None] | None:
    """The statements and the result. A struct's statements stay with whatever uses it."""
    if node.held_record:
        return None
    if node.kind == "member":
        if not node.type.arithmetic or not is_in_value(node, values.symbols):
            return None
        statements, number = number_in(node, values)
        is_expression = as_expression(statements, number, values.conversions.ptrdiff)
        return None if is_expression else (statements, number)
    site = call_site(node)
    found = values.inlined(node) if site and not site.function.result_referent else None
    if found is None or (found.value is not None and not found.computes_arguments):
        return None
    # C leaves open whether the rest of the expression runs before the call or after it.
    if found.stores and _reads_memory(root, node, values):
        return None
    return found.statements, found.result


def _always_runs(node: Node, root: Node) -> bool:
    while node is not root and (parent := node.parent):
        is_lazy = parent.kind == "conditional" or parent.operator in ("&&", "||")
        is_plain = parent.is_conversion or parent.kind in (
            *("parentheses", "unary", "binary", "compound-assignment", "conditional"),
            *("cast", "subscript", "call", "member", "list", "compound-literal"),
        )
        is_in_type = parent.kind == "cast" and parent.operands[-1] is not node
        if is_in_type or not is_plain or (is_lazy and parent.operands[0] is not node):
            return False
        node = parent
    return True


def _reads_memory(root: Node, call: Node, values: Values) -> bool:
    """Outside the call and its arguments."""
    within = set(call.walk())
    stored = bare(root.operands[0]) if root.operator == "=" else None
    for node in root.walk():
        if node in within or node is stored:
            continue
        if node.kind == "call":
            return True
        variable = variable_of(node)
        is_object = node.kind in ("subscript", "member") or (node.kind, node.operator) == (
            "unary",
            "*",
        )
        is_shared = variable and (variable.record or not values.symbols.is_private(variable))
        if (is_object or is_shared) and node.type.form in ("plain", "pointer"):
            return True
    return False
