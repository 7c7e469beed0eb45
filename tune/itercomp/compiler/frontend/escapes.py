"""Follows an array's address through a file, to learn whether it is written or gets out of sight.

An address stays in sight while only automatic variables hold it. It then dies with the call of the
function that named the array. Whatever is not known to be harmless counts as an escape.
"""

from enum import IntEnum

from itercomp.compiler.frontend.cplusplus import is_bound, lost_text
from itercomp.compiler.frontend.library import callee, is_from_library
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import LOOPS, bare, has_cleanup, is_assignment, variable_of


class Exposure(IntEnum):
    READ = 0
    WRITTEN = 1
    ESCAPED = 2


_READ, _WRITTEN, _ESCAPED = Exposure
_TESTS = ("!", "&&", "||", "==", "!=", "<", "<=", ">", ">=")
# What the library does through a function's first arguments. Some return the first.
_LIBRARY = {
    "memcmp": (_READ, _READ),
    "memcpy": (_WRITTEN, _READ),
    "memmove": (_WRITTEN, _READ),
    "memset": (_WRITTEN,),
    "fread": (_WRITTEN,),
    "fwrite": (_READ,),
}


def function_around(node: Node) -> Node | None:
    """The one in whose body it stands. None in a lambda or a block, which may run at any time."""
    is_in_body = False
    for owner in node.ancestors():
        if owner.is_function:
            is_local = any(outer.is_function or outer.is_expression for outer in owner.ancestors())
            return owner if is_in_body and not is_local else None
        is_in_body = owner.kind == "block"
        user = owner.parent
        if is_in_body and user and user.is_expression and user.kind != "statement-expression":
            return None
    return None


class AddressFlow:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._followed: set[int] = set()

    def of_object(self, node: Node) -> Exposure:
        """`node` names the array, a row or an element."""
        user, is_array = node.parent, node.type.form.endswith("array")
        if user is None:
            return _ESCAPED
        if user.kind == "parentheses":
            return self.of_object(user)
        if user.kind == "sizeof":
            return _READ
        if (user.kind, user.operator) == ("unary", "&") or (is_array and user.is_conversion):
            return self._of_pointer(user)
        if is_array or (self._unit.is_cplusplus and is_bound(node)):
            return _ESCAPED
        if user.is_conversion:
            return _READ if node.type.arithmetic else _ESCAPED
        if is_assignment(user) and user.operands[0] is node:
            return _WRITTEN
        is_chosen = user.kind == "conditional" and self._unit.is_cplusplus
        return self.of_object(user) if is_chosen else _ESCAPED

    def _of_pointer(self, node: Node) -> Exposure:
        user = node.parent
        if user is None:
            return _ESCAPED
        if user.kind == "subscript" or (user.kind, user.operator) == ("unary", "*"):
            return self.of_object(user)
        if user.kind in ("sizeof", "if", *LOOPS) or user.operator in _TESTS:
            return _READ
        if user.kind == "block":
            return _ESCAPED if user.parent and user.parent.is_expression else _READ
        if user.kind == "variable":
            return self._of_variable(user, function_around(user))
        if user.kind == "call":
            return self._of_argument(node, user)
        if user.operator == "=" and (target := variable_of(bare(user.operands[0]))):
            return max(self._of_variable(target, function_around(user)), self._of_pointer(user))
        if user.is_conversion or user.kind in ("parentheses", "cast"):
            if user.type.inner:
                return self._of_pointer(user)
            return _READ if user.type.spelling in ("void", "bool", "_Bool") else _ESCAPED
        if user.kind == "conditional" or user.operator in ("+", "-", ","):
            return self._of_pointer(user) if user.type.inner else _READ
        return _ESCAPED

    def _of_variable(self, variable: Node, function: Node | None) -> Exposure:
        """A pointer that may hold the address, wherever its function uses it."""
        if variable.identity in self._followed:
            return _READ
        self._followed.add(variable.identity)
        is_automatic = not variable.has_linkage and variable.storage in ("", "register")
        is_pointer = variable.type.form == "pointer" or (
            variable.kind == "parameter" and variable.type.inner
        )
        if not (function and is_automatic and is_pointer) or variable.is_thread_local:
            return _ESCAPED
        if function.is_templated or not is_intact(function, self._unit):
            return _ESCAPED
        found = [_READ]
        for node in function.walk():
            if node.kind == "variable" and has_cleanup(node, self._unit):
                return _ESCAPED
            if (named := variable_of(node)) and named.identity == variable.identity:
                found.append(self._of_name(node) if function_around(node) else _ESCAPED)
        return max(found)

    def _of_name(self, node: Node) -> Exposure:
        while node.parent and node.parent.kind == "parentheses":
            node = node.parent
        user = node.parent
        if user is None or (self._unit.is_cplusplus and is_bound(node)):
            return _ESCAPED
        if user.is_conversion or (is_assignment(user) and user.operands[0] is node):
            return self._of_pointer(user)
        return _READ if user.kind == "sizeof" else _ESCAPED

    def _of_argument(self, argument: Node, call: Node) -> Exposure:
        function, position = callee(call), call.operands.index(argument) - 1
        if function is None or position < 0:
            return _ESCAPED
        if is_from_library(function, self._unit):
            known = _LIBRARY.get(function.name.removeprefix("__builtin_"), ())
            if position >= len(known):
                return _ESCAPED
            is_returned = position == 0 and call.type.inner
            return max(known[position], self._of_pointer(call) if is_returned else _READ)
        for node, declaration in self._unit.named(function.name):
            if node.identity == function.identity and declaration.body and node.is_internal:
                parameters = [child for child in node.children if child.kind == "parameter"]
                if len(parameters) == len(call.operands) - 1 == len(node.arguments):
                    return self._of_variable(parameters[position], node)
        return _ESCAPED


def is_intact(function: Node, unit: Unit) -> bool:
    """Whether the tree has all of its statements."""
    has_errors = any(function.start <= offset < function.end for offset, _ in unit.errors)
    return not has_errors and lost_text(function, unit.text) is None
