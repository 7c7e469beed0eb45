"""Reads the library's calls that copy or fill a block of numbers as loops.

    memcpy(to, from, n * sizeof *to);    ->    for (k = 0; k < n; k++) to[k] = from[k];
    memmove(p + 4, p, n * sizeof *p);    ->    for (k = 0; k < n; k++) p[4 + n-1-k] = p[n-1-k];
    std::fill(v.begin(), v.end(), x);    ->    for (k = 0; k < v.size(); k++) v.data()[k] = x;

A call evaluates its arguments once, and a loop for each pass. So they may load no element. The test
for overlap sees to it that no store reaches a variable or a member in them.
"""

from dataclasses import replace
from math import prod

from itercomp.compiler.frontend.conversions import cast
from itercomp.compiler.frontend.library import block_name
from itercomp.compiler.frontend.ranges import iterator_place
from itercomp.compiler.frontend.struct_variables import new_scalar
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    Address,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Type,
    names_in,
    walk,
)
from itercomp.compiler.ir.ssa import Assign, Body, Declare, If, Opaque, SourceLoop


def block_loop(call: Node, values: Values) -> SourceLoop | None:
    """It counts as inlined. None for any other call, or where an argument cannot be read."""
    if not (name := block_name(call, values.symbols.unit)):
        return None
    try:
        return _BlockCall(name, call, values).read()
    except UnsupportedError:
        return None


class _BlockCall:
    def __init__(self, name: str, call: Node, values: Values) -> None:
        self._name, self._call, self._values = name, call, values
        self._at, self._conversions = values.symbols.location(call), values.conversions

    def read(self) -> SourceLoop:
        to, source, count = self._arguments()
        self._require(not any(isinstance(p, Element | Call) for p in _parts(to, source, count)))
        _, rows = self._shape(to)
        if isinstance(source, Address):
            self._require(self._shape(source)[1] == rows)
        return self._loops(to, source, [count, *rows])

    def _arguments(self) -> tuple[Address, Expression, Expression]:
        """Where it stores, the value or the address of the values, and the number of steps."""
        first, second, third = self._call.operands[1:]
        values = self._values
        match self._name:
            case "fill":
                to = self._place(first)
                return to, values.of(third), self._length(to, self._place(second))
            case "fill_n":
                return self._place(first), values.of(third), self._integer(second)
            case "copy":
                source = self._place(first)
                return self._place(third), source, self._length(source, self._place(second))
            case "copy_n":
                return self._place(third), self._place(first), self._integer(second)
        to = self._place(first)
        element, rows = self._shape(to)
        count = self._divided(values.of(third), element.size * _product(rows))
        self._require(count is not None)
        assert count
        if self._name == "memset":
            return to, self._repeated(values.of(second), element), count
        source = self._place(second)
        self._require(self._shape(source)[0] == element)
        return to, source, count

    def _require(self, condition: object) -> None:
        if not condition:
            raise UnsupportedError(f"it calls '{self._name}'", self._call)

    def _integer(self, node: Node) -> Expression:
        value = self._values.of(node)
        self._require(not value.type.is_float)
        return cast(value, self._conversions.promoted(value.type))

    def _place(self, node: Node) -> Address:
        if node.type.inner is None:
            return iterator_place(node, self._values)
        while node.type.inner and node.type.inner.spelling.removeprefix("const ") == "void":
            is_wrapped = node.is_conversion or node.kind in ("parentheses", "cast")
            self._require(is_wrapped and node.operands and node.operands[-1].type.inner)
            node = node.operands[-1]
        return self._values.pointer(node)

    def _shape(self, place: Address) -> tuple[Type, list[Expression]]:
        """The type of its numbers, and the lengths of the rows that it steps over."""
        array = self._values.symbols.kernel.all_arrays[place.base.name]
        rows = array.dimensions[len(place.indices) :]
        fixed: list[Expression] = [row for row in rows if isinstance(row, Constant) and row.value]
        is_plain = not (array.volatile or array.element.kind == "bool")
        self._require(is_plain and len(fixed) == len(rows))
        return array.element, fixed

    def _length(self, first: Address, end: Address) -> Expression:
        self._require(_is_in_one_row(first, end))
        gap = self._conversions.offset(end.indices[-1], "-", first.indices[-1])
        return cast(gap, self._conversions.ptrdiff)

    def _divided(self, size: Expression, unit: int) -> Expression | None:
        """None unless it is plainly a multiple. A size_t that wraps is too large for a rewrite."""
        if unit == 1:
            return size
        is_exact = size.type == self._conversions.size or (
            size.type.kind == "signed" and not self._values.symbols.unit.dialect.wraps
        )
        match size:
            case Constant(int(number), kind) if number % unit == 0:
                return Constant(number // unit, kind)
            case Cast(operand, kind) if kind.size >= operand.type.size and not kind.is_float:
                inner = None if operand.type.is_float else self._divided(operand, unit)
                return cast(inner, kind) if inner and is_exact else None
            case Binary("*", left, right, kind) if is_exact:
                for factor, other in ((left, right), (right, left)):
                    if part := self._divided(factor, unit):
                        return other if evaluate(part, {}) == 1 else Binary("*", other, part, kind)
            case Binary("+" | "-", left, right) if is_exact:
                first, second = self._divided(left, unit), self._divided(right, unit)
                return replace(size, left=first, right=second) if first and second else None
        return None

    def _repeated(self, byte: Expression, element: Type) -> Expression:
        """The number whose bytes are all that one."""
        if element.size == 1:
            return byte
        value = evaluate(byte, {})
        self._require(value == 0 or (value is not None and not element.is_float))
        repeated = bytes([(value or 0) % 256]) * element.size
        number = int.from_bytes(repeated, "little", signed=element.kind == "signed")
        return Constant(0.0 if element.is_float else number, element)

    def _direction(self, to: Address, source: Expression) -> tuple[bool, Body]:
        """Whether it runs backwards, and a test that keeps out calls that need the other way."""
        if self._name != "memmove" or not isinstance(source, Address):
            return False, ()
        # Two names may turn out to be one array, and no test for overlap is then made.
        self._require(_is_in_one_row(to, source))
        target, origin = (cast(p.indices[-1], self._conversions.ptrdiff) for p in (to, source))
        guesses = dict.fromkeys(names := names_in(target, origin), 1)
        at, start = evaluate(target, guesses), evaluate(origin, guesses)
        self._require(at is not None and start is not None)
        is_backwards = (at or 0) > (start or 0)
        if not names:
            return is_backwards, ()
        is_wrong = Binary("<" if is_backwards else ">", target, origin, self._conversions.int)
        failure = Opaque("failure", "its 'memmove' has a direction", self._at)
        return is_backwards, (If(is_wrong, (failure,), (), self._at),)

    def _loops(self, to: Address, source: Expression, counts: list[Expression]) -> SourceLoop:
        symbols, offset = self._values.symbols, self._conversions.offset
        is_backwards, test = self._direction(to, source)
        counters = [new_scalar("at", count.type, symbols) for count in counts]
        step: Expression = counters[0]
        if is_backwards:
            last = Binary("-", counts[0], Constant(1, step.type), step.type)
            step = Binary("-", last, step, step.type)

        def element(place: Address) -> Element:
            indices = *place.indices[:-1], offset(place.indices[-1], "+", step), *counters[1:]
            return Element(place.base, indices, self._shape(place)[0], self._at)

        target = self._values.writable(element(to), self._call)
        value = element(source) if isinstance(source, Address) else source
        body: Body = (*test, Assign(target, cast(value, target.type), self._at))
        for counter, count in reversed(list(zip(counters, counts, strict=True))):
            zero, one = Constant(0, counter.type), Constant(1, counter.type)
            loop = SourceLoop(
                number=0,
                span=None,
                prologue=(Declare(counter, self._at), Assign(counter, zero, self._at)),
                condition=Binary("<", counter, count, self._conversions.int),
                body=body,
                step=(Assign(counter, Binary("+", counter, one, counter.type), self._at),),
                location=self._at,
                inlined_from=self._name,
                is_call=True,
                scope=symbols.visible_at(self._call.start),
            )
            body = (loop,)
        return loop


def _is_in_one_row(first: Address, second: Address) -> bool:
    return (first.base, first.indices[:-1]) == (second.base, second.indices[:-1])


def _parts(*roots: Expression) -> list[Expression]:
    return [part for root in roots for part in walk(root)]


def _product(lengths: list[Expression]) -> int:
    return prod(evaluate(length, {}) or 0 for length in lengths)
