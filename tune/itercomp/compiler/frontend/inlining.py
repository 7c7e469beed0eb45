"""Reads a call of a small function without loops or side effects as one expression."""

from collections.abc import Callable, Sequence
from itertools import islice

from itercomp.compiler.frontend.conversions import as_test, cast
from itercomp.compiler.frontend.pragmas import attributes, own_options
from itercomp.compiler.frontend.symbols import Place, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import bare, has_cleanup, is_assignment, variable_of
from itercomp.compiler.ir.expressions import Call, Expression, Select, Type, rounded, walk

Bound = dict[int, Expression | Place]  # by `Node.identity`
Reader = Callable[[Node, Bound], Expression]  # of an assignment, it gives the value that is stored

_LARGEST = 400  # parts of the expression, in which a variable's value is repeated at each use
_WITHOUT_ERRNO = ("fabs", "fmin", "fmax", "abs", "labs", "llabs")


def definition_to_inline(function: Node, unit: Unit) -> Node | None:
    """None unless the linker must take this definition, under the kernel's own options."""
    named = [pair for pair in unit.named(function.name) if pair[0].identity == function.identity]
    declarations = [declaration for _, declaration in named]
    for node, declaration in named:
        if node is declaration.nodes[-1] and declaration.body and not declaration.errors:
            given = attributes(declarations, unit)
            # No compiler fuses a product with a sum across a call that it must keep.
            keeps_apart = given.keys() & {"noinline", "noipa"} and _has_floats(node)
            if not node.is_internal or "weak" in given or keeps_apart:
                return None
            if _cleans_up(node, unit) or (
                unit.dialect.semantics.instruments_calls and "no_instrument_function" not in given
            ):
                return None
            return None if own_options(declaration, declarations, unit) else node
    return None


def _cleans_up(function: Node, unit: Unit) -> bool:
    return any(node.kind == "variable" and has_cleanup(node, unit) for node in function.walk())


def _has_floats(function: Node) -> bool:
    types = (node.type.arithmetic for node in function.walk() if node.is_expression)
    return any(type_ and type_.is_float for type_ in types)


def inlined(function: Node, arguments: Bound, returns: Type, read: Reader) -> Expression:
    steps = iter(range(_LARGEST))

    def held(value: Expression, at: Node) -> Expression:
        """A value that may be used any number of times, or never."""
        parts = list(islice(walk(value), _LARGEST))
        calls = (part.function for part in parts if isinstance(part, Call))
        if len(parts) == _LARGEST or not all(name.startswith(_WITHOUT_ERRNO) for name in calls):
            raise UnsupportedError("it is too large, or may set 'errno'", at)
        return rounded(value)

    def run(pending: Sequence[Node], bound: Bound) -> Expression:
        if not pending or next(steps, None) is None:
            raise UnsupportedError("it is too large, or may not return a value", function)
        node, *rest = pending
        if node.kind in ("block", "declarations", "empty"):
            return run([*node.children, *rest], bound)
        if node.kind == "return" and node.operands:
            return rounded(cast(read(node.operands[0], bound), returns))
        if node.kind == "if" and node.is_plain_control:
            test, then, *otherwise = node.children
            arms = run([then, *rest], bound), run([*otherwise, *rest], bound)
            return held(Select(as_test(read(test, bound)), *arms, returns), node)
        if node.kind == "variable" and node.storage in ("", "register"):
            variable, source = node, node.initialiser
        elif node.is_expression and is_assignment(bare(node)):
            variable, source = variable_of(bare(bare(node).operands[0])) or node, bare(node)
        else:
            raise UnsupportedError("it does more than compute a value", node)
        type_ = variable.type.arithmetic
        is_own = function.contains(variable) and variable.kind in ("variable", "parameter")
        if not is_own or type_ is None or variable.type.volatile:
            raise UnsupportedError("it does more than compute a value", node)
        if source is None:
            return run(rest, bound)
        if variable is node and is_assignment(bare(source)):
            raise UnsupportedError("it chains assignments", node)
        return run(rest, bound | {variable.identity: held(cast(read(source, bound), type_), node)})

    for argument in arguments.values():
        for value in argument.indices if isinstance(argument, Place) else [argument]:
            held(value, function)
    if any(
        is_assignment(part) and part.parent and part.parent.kind not in ("block", "if")
        for part in function.walk()
    ) or any(n.kind == "if" and is_assignment(n.children[0]) for n in function.walk()):
        raise UnsupportedError("it assigns inside an expression", function)
    given = {key: a if isinstance(a, Place) else rounded(a) for key, a in arguments.items()}
    return run([child for child in function.children if child.kind == "block"], given)
