"""Moves the `++`, `+=`, `=` and inlined calls within an expression into statements of their own."""

from dataclasses import dataclass

from itercomp.compiler.frontend.assignments import assignments
from itercomp.compiler.frontend.call_sites import call_site
from itercomp.compiler.frontend.inlining import as_expression
from itercomp.compiler.frontend.struct_places import is_in_value, number_in
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import access, bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Expression, Pointer
from itercomp.compiler.ir.ssa import Assign, Body, Declare, Opaque, Statement, statements


@dataclass(frozen=True, slots=True)
class Hoisted:
    values: Values  # reads each step as its variable, and each call as its result
    before: Body
    after: Body


def hoist_steps(root: Node, values: Values, is_statement: bool = False) -> Hoisted:
    """*p++ = a[--k]    ->    k = k - 1;  *p = a[k];  p = p + 1

    The others stay, and make the expression unreadable.
    """
    taken = [
        node
        for node in root.walk()
        if is_assignment(node)
        and not (is_statement and node is root)
        and _is_step(node, root, values)
    ]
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


def _is_step(node: Node, root: Node, values: Values) -> bool:
    """Whether this assignment may run before the rest of `root`, or after it if it is postfix."""
    target = bare(node.operands[0])
    variable = variable_of(target)
    if not (variable and values.symbols.is_private(variable) and _always_runs(node, root)):
        return False
    if any(is_assignment(part) for part in node.walk() if part is not node):
        return False
    others = [
        part
        for part in root.walk()
        if part is not target
        and (named := variable_of(part))
        and named.identity == variable.identity
    ]
    if node.operator != "=":
        return not others
    user = next(each for each in node.ancestors() if bare(each) is each)
    is_chained = user.operator == "=" or user.kind in ("variable", "return")
    if not node.type.inner and (is_chained or not node.type.arithmetic):
        return False
    # As in `(d = a - b) < 0 ? -d : d`.
    later = [
        arm
        for each in node.ancestors()
        if _is_lazy(each) and root.contains(each)
        for arm in each.operands[1:]
    ]
    is_changed = any(access(part) != "read" for part in others)
    return not is_changed and all(any(a.contains(part) for a in (node, *later)) for part in others)


def _is_lazy(node: Node) -> bool:
    return node.kind == "conditional" or node.operator in ("&&", "||")


def _taken_out(node: Node, root: Node, values: Values) -> tuple[Body, Expression | None] | None:
    """The statements and the result. A struct's statements stay with whatever uses it."""
    if node.held_record:
        return None
    if node.kind == "member":
        if not node.type.arithmetic or not is_in_value(node, values.symbols):
            return None
        body, number = number_in(node, values)
        is_expression = as_expression(body, number, values.conversions.ptrdiff)
        return None if is_expression else (body, number)
    site = call_site(node)
    found = values.inlined(node) if site and not site.function.result_referent else None
    if found is None or (found.value is not None and not found.computes_arguments):
        return None
    # C leaves open whether the rest of the expression runs before the call or after it.
    if found.stores and _reads_memory(root, node, values, _aims_pointers(found.statements)):
        return None
    return found.statements, found.result


def _always_runs(node: Node, root: Node) -> bool:
    while node is not root and (parent := node.parent):
        is_plain = parent.is_conversion or parent.kind in (
            *("parentheses", "unary", "binary", "compound-assignment", "conditional"),
            *("cast", "subscript", "call", "member", "list", "compound-literal"),
        )
        is_in_type = parent.kind == "cast" and parent.operands[-1] is not node
        if is_in_type or not is_plain or (_is_lazy(parent) and parent.operands[0] is not node):
            return False
        node = parent
    return True


def _aims_pointers(body: Body) -> bool:
    """Whether it may assign to a pointer that is not its own."""
    own = {each.target.name for each in statements(body) if isinstance(each, Declare)}
    return any(
        isinstance(each, Opaque)
        or (
            isinstance(each, Assign)
            and isinstance(each.target, Pointer)
            and each.target.name not in own
        )
        for each in statements(body)
    )


def _reads_memory(root: Node, call: Node, values: Values, aims_pointers: bool) -> bool:
    """Outside the call and its arguments.

    A store that reaches a member by another name fails the test for overlap. So a member that is
    a pointer counts only where the call `aims_pointers`.
    """
    within = set(call.walk())
    stored = bare(root.operands[0]) if root.operator == "=" else None
    for node in root.walk():
        if node in within or node is stored:
            continue
        if node.kind == "call":
            return True
        if node.kind == "member" and node.type.form == "pointer" and not aims_pointers:
            within.update(_own_struct(node, values))
            continue
        variable = variable_of(node)
        is_object = node.kind in ("subscript", "member") or (node.kind, node.operator) == (
            "unary",
            "*",
        )
        is_shared = variable and (variable.record or not values.symbols.is_private(variable))
        if (is_object or is_shared) and node.type.form in ("plain", "pointer"):
            return True
    return False


def _own_struct(member: Node, values: Values) -> list[Node]:
    """The `s` of `s.member` or `s->member`, if no callee can change which struct that is."""
    names = [bare(each) for each in member.operands]
    return [
        name
        for name in names
        if (variable := variable_of(name))
        if not variable.type.inner or values.symbols.is_private(variable)
    ]
