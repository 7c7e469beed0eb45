"""Expressions as C with the vector extensions of gcc and clang."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from itercomp.compiler.codegen.lanes import varies
from itercomp.compiler.codegen.scalar import (
    Leaf,
    barrier,
    extreme_order,
    integer_type,
    is_bare,
    scalar,
)
from itercomp.compiler.codegen.writer import Writer
from itercomp.compiler.ir.accumulations import extreme_of
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    INT,
    LOGICAL,
    Barrier,
    Binary,
    Call,
    Cast,
    Constant,
    Expression,
    Select,
    Type,
    Unary,
    is_rounding,
    may_raise,
    operands,
)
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


@dataclass(frozen=True, slots=True)
class Mask:
    """A vector of integers of `size` bytes, with all ones in the lanes that count."""

    name: str
    size: int


@dataclass
class Vectors:
    """Writes values that have a lane for each of `lanes` iterations of `counter`.

    Vectors compute both arms of a condition. Where floating-point exceptions may trap, the lanes
    that the source would not compute get operands that raise none:

        y != 0 ? x / y : 0    ->    m = y != 0;  m & ((m & x) / (m & y | ~m & 1.0))
    """

    types: VectorTypes
    counter: str
    lanes: int
    scalar_leaf: Leaf
    vector_leaf: Callable[[Expression], str | None]
    certain: frozenset[Expression] = frozenset()  # what the source computes in each of `active`
    active: Mask | None = None  # the lanes that stand for an iteration; None for all
    live: Mask | None = None  # those of them in which the conditions so far hold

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
        if self.live != self.active and expression in self.certain:
            return replace(self, live=self.active).value(expression)
        if not self._is_vector(expression):
            return self.broadcast(scalar(expression, self.scalar_leaf), kind)
        if (text := self.vector_leaf(expression)) is not None:
            return text
        match expression:
            case Barrier(operand=operand):
                text, name = self.value(operand), self.writer.variable("hidden")
                self.writer.line(f"{self.type(kind)} {name} = {text};")
                self.writer.line(barrier(name, expression))
                return name
            case Cast(operand=operand) if is_rounding(expression):
                return self.named(self.value(operand), kind, "rounded")
            case Cast(operand=operand):
                return self.converted(self._arguments(expression)[0], operand.type, kind)
            case Unary(operator="-" | "~"):
                return f"{expression.operator}{self._operand(expression.operand, expression)}"
            case Binary(operator=operator) if operator not in COMPARISONS | LOGICAL:
                if self.live and may_raise(expression):
                    return f" {operator} ".join(f"({a})" for a in self._arguments(expression))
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
                return self._call(expression)
        return f"({self.type(kind)})(-{self.mask(expression, kind.size)})"

    def _is_vector(self, part: Expression) -> bool:
        """What is the same in all lanes needs them too, if the source may compute it in none."""
        return varies(part, self.counter) or (self.live != self.active and self._may_trap(part))

    def _may_trap(self, part: Expression) -> bool:
        """If it is computed whatever the conditions around it."""
        if not self.types.dialect.semantics.trapping_math or part in self.certain:
            return False
        return may_raise(part) or any(map(self._may_trap, operands(part)))

    def _where(self, mask: str, size: int, part: Expression) -> "Vectors":
        """For `part`, which the source computes only in the lanes of `mask`."""
        if not self._may_trap(part):
            return self
        if self.live:
            mask = f"{mask} & {self._sized(self.live, size)}"
        name = self.named(mask, integer_type(size, signed=True), "live")
        return replace(self, live=Mask(name, size))

    def _sized(self, mask: Mask, size: int) -> str:
        if mask.size == size:
            return mask.name
        return self._converted(mask.name, *(integer_type(s, True) for s in (mask.size, size)))

    def _arguments(self, operation: Expression) -> list[str]:
        """Its operands. Outside the live lanes they are 0, or 1 for a divisor, which gives 0."""
        parts = operands(operation)
        texts = [self.value(part) for part in parts]
        if not self.live or not may_raise(operation):
            return texts
        operator = operation.operator if isinstance(operation, Binary) else ""
        for index, part in enumerate(parts):
            kind, divides = part.type, (operator, index) == ("/", 1)
            keeps_zero = (divides or operator == "*") and _is_ordinary(part)
            if keeps_zero and not all(map(_is_ordinary, parts)):
                continue
            mask = self._sized(self.live, kind.size)
            if divides:
                one = self.value(Constant(1.0, kind))
                texts[index] = self._blend(mask, f"({texts[index]})", one, kind)
            elif not self._is_zero_elsewhere(part):
                bits = self.type(integer_type(kind.size, signed=True))
                texts[index] = f"({self.type(kind)})({mask} & ({bits})({texts[index]}))"
        return texts

    def _is_zero_elsewhere(self, part: Expression) -> bool:
        is_masked = self._is_vector(part) and (self.live == self.active or part not in self.certain)
        return isinstance(part, Binary) and part.type.is_float and is_masked

    def _call(self, call: Call) -> str:
        kind = call.type
        pairs = zip(self._arguments(call), call.arguments, strict=True)
        named = [self.named(text, argument.type) for text, argument in pairs]
        if not (order := extreme_order(call)):
            arguments = ", ".join(f"{name}[{self.types.lane}]" for name in named)
            return self._by_lanes(f"__builtin_{call.function}({arguments})", kind)
        # Unlike `<`, fmin raises nothing for a NaN. So lanes that have one compare zeros.
        (a, b), bits = named, integer_type(kind.size, signed=True)
        as_bits = f"({self.type(bits)})"
        numbers = self.named(f"{as_bits}(({a} == {a}) & ({b} == {b}))", bits, "mask")
        left, right = (f"({self.type(kind)})({numbers} & {as_bits}{name})" for name in named)
        wins = self.named(f"{as_bits}(({left} {order} {right}) | ({b} != {b}))", bits, "mask")
        return self._blend(wins, a, b, kind)

    def broadcast(self, text: str, kind: Type) -> str:
        if not text.replace(".", "").isalnum():
            name = self.writer.variable("s")
            self.writer.line(f"const {kind.name} {name} = {text};")
            text = name
        return f"({self.type(kind)}){{{', '.join([text] * self.lanes)}}}"

    def _operand(self, part: Expression, parent: Expression, is_left: bool = False) -> str:
        """Operators broadcast a scalar by themselves."""
        is_vector = self._is_vector(part)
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
        if self.live != self.active and condition in self.certain:
            return replace(self, live=self.active).mask(condition, size)
        match condition:
            case Unary(operator="!"):
                return f"~{self.mask(condition.operand, size)}"
            case Binary(operator="&&" | "||" as operator, left=left, right=right):
                first = self.mask(left, size)
                first = self.named(first, kind, "mask") if self._may_trap(right) else first
                rest = self._where("~" * (operator == "||") + first, size, right)
                return f"({first} {operator[0]} {rest.mask(right, size)})"
            case Binary(operator=operator, left=left) if operator in COMPARISONS:
                test = f" {operator} ".join(f"({text})" for text in self._arguments(condition))
            case _:
                left, test = condition, f"({self.value(condition)}) != 0"
        return self._converted(test, integer_type(left.type.size, signed=True), kind)

    def _select(self, select: Select) -> str:
        kind, condition = select.type, select.condition
        if (compared := extreme_of(select)) and self._is_vector(condition):
            # In this form compilers see a minimum or maximum, which is one instruction.
            names = (self.named(text, kind) for text in self._arguments(condition))
            in_lane = {
                arm: f"{name}[{self.types.lane}]" for arm, name in zip(compared, names, strict=True)
            }
            return self._by_lanes(scalar(select, in_lane.get), kind)
        arms = select.if_true, select.if_false
        if not (self._is_vector(condition) or any(map(self._may_trap, arms))):
            if_true, if_false = (self.named(self.value(arm), kind) for arm in arms)
            return f"({scalar(condition, self.scalar_leaf)}) ? {if_true} : {if_false}"
        mask = self.named(self.mask(condition, kind.size), integer_type(kind.size, True), "mask")
        if_true, if_false = (
            self.named(self._where(taken, kind.size, arm).value(arm), kind)
            for taken, arm in zip((mask, f"~{mask}"), arms, strict=True)
        )
        return self._blend(mask, if_true, if_false, kind)

    def _blend(self, mask: str, if_true: str, if_false: str, kind: Type) -> str:
        as_bits = f"({self.type(integer_type(kind.size, signed=True))})"
        return (
            f"({self.type(kind)})(({mask} & {as_bits}{if_true}) | (~{mask} & {as_bits}{if_false}))"
        )

    def _by_lanes(self, text: str, kind: Type) -> str:
        name = self.writer.variable("t")
        self.writer.line(f"{self.type(kind)} {name} = {{0}};")
        with self.types.each_lane("0", str(self.lanes)):
            self.writer.line(f"{name}[{self.types.lane}] = {text};")
        return name


def _is_ordinary(part: Expression) -> bool:
    """A constant by which 0 may be multiplied and divided."""
    return isinstance(part, Constant) and math.isfinite(part.value) and part.value != 0
