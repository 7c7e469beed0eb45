"""Folds constant expressions, and `const` scalars that have one as their initialiser."""

from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.library import callee
from itercomp.compiler.frontend.pragmas import attributes
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import is_assignment, variable_of
from itercomp.compiler.ir.evaluation import convert
from itercomp.compiler.ir.expressions import Constant

_SPECIAL_VALUES = frozenset(
    f"__builtin_{name}{suffix}" for name in ("inf", "huge_val", "nan") for suffix in ("", "f", "l")
)
_AGREED_ALIGNMENT = 16  # above it, gcc's answer depends on the vectors that the flags allow
_COMPOSITE = ("parentheses", "unary", "binary", "conditional", "cast")


class Constants:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._variables: dict[int, Constant | None] = {}

    def of(self, node: Node) -> Constant | None:
        type_ = node.type.arithmetic
        if type_ is None or not self._is_constant(node):
            return None
        value = node.evaluate()
        if value is None:
            return None
        return Constant(float(value) if type_.is_float else convert(int(value), type_), type_)

    def of_variable(self, variable: Node) -> Constant | None:
        if (key := variable.instance) not in self._variables:
            self._variables[key] = None  # an initialiser may name its own variable
            type_ = variable.type
            if variable.kind == "variable" and type_.const and not type_.volatile:
                self._variables[key] = self._fixed_value(variable)
        return self._variables[key]

    def of_struct(self, variable: Node) -> Node | None:
        """The initialiser of a static struct that always has the constants which that gives."""
        type_, is_static = variable.type, variable.has_linkage or variable.storage == "static"
        if not (is_static and variable.record and type_.form == "plain" and type_.const):
            return None
        if type_.volatile or self._is_weak(variable) or not (source := variable.initialiser):
            return None
        if self._unit.dialect.semantics.rounding_math:
            return None  # its numbers were rounded to nearest
        layout = layout_of(variable, self._unit)
        steps = [step for leaf in layout.leaves for step in leaf.steps]
        if not layout.is_whole or any(isinstance(s, int) or s.is_mutable for s in steps):
            return None
        # A constructor that runs when the program starts may not have run yet.
        is_early = "constexpr" in self._unit.text[variable.start : variable.name_offset].split()
        is_early |= not layout.hides_calls and all(node.kind != "call" for node in source.walk())
        return source if is_early and self.is_closed(source) else None

    def is_closed(self, node: Node) -> bool:
        """Whether it names no variable but constants, and so means the same anywhere."""
        named = filter(None, map(variable_of, node.walk()))
        has_object = any(part.is_this or part.kind == "member" for part in node.walk())
        return not has_object and all(self.of_variable(each) for each in named)

    def _is_weak(self, variable: Node) -> bool:
        """Another file may then give it another value."""
        declared = self._unit.named(variable.name) if variable.has_linkage else []
        return "weak" in attributes([declaration for _, declaration in declared], self._unit)

    def _fixed_value(self, variable: Node) -> Constant | None:
        declared = self._unit.named(variable.name) if variable.has_linkage else []
        if self._is_weak(variable):
            return None
        for node in (
            variable,
            *(node for node, _ in declared if node.identity == variable.identity),
        ):
            if node.initialiser:
                return self.of(node.initialiser)
        return None

    def _is_constant(self, node: Node) -> bool:
        """libclang evaluates more than this, but drops side effects when it does."""
        if node.is_alignof:
            return (node.evaluate() or 0) <= _AGREED_ALIGNMENT
        if node.kind in ("number", "sizeof"):
            return True  # the size of a variable-length array then fails to evaluate
        if node.kind == "name" and (declaration := node.declaration):
            return declaration.kind == "enumerator" or self.of_variable(declaration) is not None
        if node.kind == "call":
            function = callee(node)
            return function is not None and function.name in _SPECIAL_VALUES
        if node.kind in _COMPOSITE or node.is_conversion:
            if is_assignment(node) or node.type.inner:
                return False
            operands = node.operands[-1:] if node.kind == "cast" else node.operands
            return bool(operands) and all(self._is_constant(operand) for operand in operands)
        return False
