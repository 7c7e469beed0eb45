"""Takes the `++` and `--` out of an expression: before it, or after it."""

from dataclasses import dataclass

from itercomp.compiler.frontend.assignments import assignments
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.kernel import Aim, Assign


@dataclass(frozen=True, slots=True)
class Steps:
    values: Values  # reads each step as its variable
    before: tuple[Assign | Aim, ...]
    after: tuple[Assign | Aim, ...]


def take_steps(root: Node, values: Values, is_statement: bool = False) -> Steps:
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
    return Steps(Values(values.symbols, stepping=taken), tuple(before), tuple(after))


def _always_runs(node: Node, root: Node) -> bool:
    while node is not root and (parent := node.parent):
        is_lazy = parent.kind == "conditional" or parent.operator in ("&&", "||")
        is_plain = parent.is_conversion or parent.kind in (
            *("parentheses", "unary", "binary", "compound-assignment", "conditional"),
            *("cast", "subscript", "call"),
        )
        is_in_type = parent.kind == "cast" and parent.operands[-1] is not node
        if is_in_type or not is_plain or (is_lazy and parent.operands[0] is not node):
            return False
        node = parent
    return True
