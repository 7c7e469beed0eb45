"""Expressions as C with the vector extensions of gcc and clang."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from itercomp.codegen.lanes import varies
from itercomp.codegen.scalar import Leaf, integer_type, is_bare, scalar
from itercomp.codegen.writer import Writer
from itercomp.core.expressions import (
    COMPARISONS,
    INT,
    LOGICAL,
    Binary,
    Call,
    Cast,
    Expression,
    Select,
    Type,
    Unary,
)
from itercomp.core.folds import extreme_of
from itercomp.core.machine import Dialect


@dataclass
class VectorTypes:
    """The typedefs that a function needs."""

    writer: Writer
    dialect: Dialect
    declarations: dict[str, str] = field(default_factory=dict)

    def name(self, element: Type, lanes: int) -> str:
        name = self.writer.names.of(f"{element.name.replace(' ', '_')}@x{lanes}")
        # The user's arrays promise no more than an element's alignment.
        layout = f"vector_size({element.size * lanes}), aligned({element.size}), may_alias"
        self.declarations[name] = f"typedef {element.name} {name} __attribute__(({layout}));"
        return name

    def any_set(self, vector: str, size: int) -> str:
        """A test for a bit that is set. gcc would take the words out of the register one by one."""
        if size < 16:
            return "1"
        is_gcc_on_x86 = self.dialect.family == "gcc" and "__x86_64__" in self.dialect.macros
        if is_gcc_on_x86 and size == 64:
            whole = f"({self.name(INT, 16)}){vector}"
            return f"__builtin_ia32_ptestmd512({whole}, {whole}, 0xffff)"
        if is_gcc_on_x86 and size == 32:
            whole = f"({self.name(integer_type(8, signed=True), 4)}){vector}"
            return f"!__builtin_ia32_ptestz256({whole}, {whole})"
        words = self.name(integer_type(8, signed=False), size // 8)
        return " | ".join(f"(({words}){vector})[{word}]" for word in range(size // 8))

    @property
    def lane(self) -> str:
        return self.writer.names.of("@lane")

    @contextmanager
    def each_lane(self, first: str, end: str, pragma: str = "") -> Iterator[str]:
        with self.writer.loop(self.lane, first, f"{self.lane} < {end}", 1, pragma):
            yield self.lane


@dataclass
class Vectors:
    """Writes values that have a lane for each of `lanes` iterations of `counter`."""

    types: VectorTypes
    counter: str
    lanes: int
    scalar_leaf: Leaf
    vector_leaf: Callable[[Expression], str | None]

    @property
    def writer(self) -> Writer:
        return self.types.writer

    def type(self, element: Type) -> str:
        return self.types.name(element, self.lanes)

    def with_lanes(self, lanes: int) -> "Vectors":
        return replace(self, lanes=lanes)

    def named(self, text: str, element: Type, stem: str = "t") -> str:
        if text.isidentifier():
            return text
        name = self.writer.variable(stem)
        self.writer.line(f"const {self.type(element)} {name} = {text};")
        return name

    def value(self, expression: Expression) -> str:
        kind = expression.type
        if not varies(expression, self.counter):
            return self.broadcast(scalar(expression, self.scalar_leaf), kind)
        if (text := self.vector_leaf(expression)) is not None:
            return text
        match expression:
            case Cast(operand=operand):
                return self.converted(self.value(operand), operand.type, kind)
            case Unary(operator="-" | "~"):
                return f"{expression.operator}{self._operand(expression.operand, expression)}"
            case Binary(operator=operator) if operator not in COMPARISONS | LOGICAL:
                right = expression.right
                right = right if right.type == kind else Cast(right, kind)
                left = self._operand(expression.left, expression, is_left=True)
                return f"{left} {operator} {self._operand(right, expression)}"
            case Select():
                return self._select(expression)
            case Call(function="fabs" | "fabsf"):
                bits = self.type(integer_type(kind.size, signed=False))
                argument = self.value(expression.arguments[0])
                return f"({self.type(kind)})(({bits})({argument}) << 1 >> 1)"
            case Call():
                named = [self.named(self.value(a), a.type) for a in expression.arguments]
                arguments = ", ".join(f"{name}[{self.types.lane}]" for name in named)
                return self._by_lanes(f"__builtin_{expression.function}({arguments})", kind)
        return f"({self.type(kind)})(-{self.mask(expression, kind.size)})"

    def broadcast(self, text: str, kind: Type) -> str:
        if not text.replace(".", "").isalnum():
            name = self.writer.variable("s")
            self.writer.line(f"const {kind.name} {name} = {text};")
            text = name
        return f"({self.type(kind)}){{{', '.join([text] * self.lanes)}}}"

    def _operand(self, part: Expression, parent: Expression, is_left: bool = False) -> str:
        """Operators broadcast a scalar by themselves."""
        is_vector = varies(part, self.counter)
        text = self.value(part) if is_vector else scalar(part, self.scalar_leaf)
        return text if is_bare(part, parent, is_left) else f"({text})"

    def converted(self, text: str, source: Type, target: Type) -> str:
        """gcc widens a list of lanes in one instruction, but a whole vector piece by piece."""
        if target.size <= source.size or (source.is_float and not target.is_float):
            return self._converted(text, source, target)
        if target.is_float and source.size < INT.size:
            return self.converted(self.converted(text, source, INT), INT, target)
        name = self.named(text, source)
        lanes = ", ".join(f"({target.name}){name}[{lane}]" for lane in range(self.lanes))
        return f"({self.type(target)}){{{lanes}}}"

    def _converted(self, text: str, source: Type, target: Type) -> str:
        if source.size == target.size and source.is_float == target.is_float:
            return f"({self.type(target)})({text})"
        return f"__builtin_convertvector({text}, {self.type(target)})"

    def mask(self, condition: Expression, size: int) -> str:
        """All ones in the lanes where `condition` holds, as integers of `size` bytes."""
        kind = integer_type(size, signed=True)
        match condition:
            case Unary(operator="!"):
                return f"~{self.mask(condition.operand, size)}"
            case Binary(operator="&&" | "||", left=left, right=right):
                return f"({self.mask(left, size)} {condition.operator[0]} {self.mask(right, size)})"
            case Binary(operator=operator, left=left) if operator in COMPARISONS:
                test = f"({self.value(left)}) {operator} ({self.value(condition.right)})"
            case _:
                left, test = condition, f"({self.value(condition)}) != 0"
        return self._converted(test, integer_type(left.type.size, signed=True), kind)

    def _select(self, select: Select) -> str:
        kind = select.type
        arms = {arm: self.named(self.value(arm), kind) for arm in (select.if_true, select.if_false)}
        if_true, if_false = arms[select.if_true], arms[select.if_false]
        if not varies(select.condition, self.counter):
            return f"({scalar(select.condition, self.scalar_leaf)}) ? {if_true} : {if_false}"
        if extreme_of(select):
            # In this form compilers see a minimum or maximum, which is one instruction.
            in_lane = {arm: f"{name}[{self.types.lane}]" for arm, name in arms.items()}
            return self._by_lanes(scalar(select, in_lane.get), kind)
        bits = integer_type(kind.size, signed=True)
        mask = self.named(self.mask(select.condition, kind.size), bits, "mask")
        as_bits = f"({self.type(bits)})"
        return (
            f"({self.type(kind)})(({mask} & {as_bits}{if_true}) | (~{mask} & {as_bits}{if_false}))"
        )

    def _by_lanes(self, text: str, kind: Type) -> str:
        name = self.writer.variable("t")
        self.writer.line(f"{self.type(kind)} {name} = {{0}};")
        with self.types.each_lane("0", str(self.lanes)):
            self.writer.line(f"{name}[{self.types.lane}] = {text};")
        return name
