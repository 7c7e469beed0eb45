"""Loop nests of any shape, with any subscripts."""

from dataclasses import dataclass
from random import Random

_COUNTERS = "ijk"


@dataclass
class Nests:
    """`outer` has a letter for each enclosing loop."""

    random: Random
    is_float: bool  # or else arithmetic is unsigned, and narrowed when stored: nothing overflows
    types: dict[str, str]

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def loop(self, outer: str, depth: int) -> str:
        name = _COUNTERS[len(outer)]
        near = f"(int){self.pick(*outer)}" if outer else "2"
        first = self.pick("0", "0", "0", "1", near, f"{near} + 1", f"MAX(0, {near} - 4)")
        end = self.pick("n", "m", "n", "m", "n - 1", "5", f"MIN(m, {near} + 6)")
        end = self.pick(end, end, end, near) if outer and near not in first else end
        rising = f"int {name} = {first}; {name} < {end}; {name}"
        header = self.pick(
            *[f"{rising}++"] * 5,
            f"{rising} += {self.pick('2', '3')}",
            f"int {name} = {end} - 1; {name} >= {first}; {name}--",
            f"{self.pick('unsigned', 'size_t', 'short')} {name} = 0; (int){name} < m; {name}++",
        )
        if not outer and self.random.random() < 0.25:
            header = header.removeprefix("int ")  # its last value is then used later
        inner = outer + name
        if depth == 1:
            body = [self.statement(inner) for _ in range(self.random.choice((1, 1, 2)))]
        else:
            body = [self.loop(inner, depth - 1)]
            for _ in range(self.random.choice((0, 0, 1, 2))):
                other = self.statement(inner) if self.random.random() < 0.7 else self.loop(inner, 1)
                body.insert(self.random.randint(0, len(body)), other)
        return "\n".join([f"for ({header}) {{", *body, "}"])

    def element(self, array: str, outer: str) -> str:
        row, column = (
            f"(int){name}{self.pick('', '', '', '', ' + 1', ' - 1', ' + 2')}"
            for name in self.random.sample(outer if len(outer) > 1 else outer * 2, 2)
        )
        return f"{array}[{self.pick(*[f'({row}) * ld + {column}'] * 5, column)}]"

    def tamed(self, leaf: str) -> str:
        return f"({leaf} * 0.5f)" if self.is_float else f"(unsigned){leaf}"

    def value(self, outer: str, depth: int) -> str:
        if depth == 0:
            elements = (self.element(array, outer) for array in "aaabbbcc")
            leaf = self.pick(*elements, "s", "t", f"(int){self.pick(*outer)}")
            return self.tamed(leaf)
        x, y = self.value(outer, depth - 1), self.value(outer, self.random.randrange(depth))
        extreme = self.pick("fmin", "fmax", "fmaxf")
        rounded = self.pick(f"(float){x}", f"(double)(float){x}", f"{x} * (1.0f / 3)")
        own = (
            # The sum hides which zero was chosen, which C leaves open.
            (f"fabs({x})", f"{x} / 3", rounded, f"sqrt({x})", f"{extreme}({x}, {y}) + 1")
            if self.is_float
            else (f"{x} >> 3", f"{x} ^ {y}", f"{x} / 3", f"(unsigned)(int8_t){x}", f"{x} % 7")
        )
        choice = f"{self.condition(outer)} ? {x} : {y} + 1"
        return f"({self.pick(f'{x} + {y}', f'{x} - {y}', f'{x} * {y}', choice, self.pick(*own))})"

    def condition(self, outer: str) -> str:
        comparison = self.pick("<", ">=", "==", "!=")
        limit = self.pick("3", "n - 2", *(f"(int){name}" for name in outer[:-1]))
        return self.pick(
            f"(int){outer[-1]} {comparison} {limit}",
            f"{self.element(self.pick(*'abc'), outer)} > {'0' if self.is_float else '20'}",
        )

    def assignment(self, outer: str) -> str:
        target = self.pick(*(self.element(array, outer) for array in "cccca"), "s", "s", "t")
        value = self.value(outer, self.random.randint(0, 2))
        return f"{target} {self.pick('=', '+=', '+=', '-=')} {value};"

    def statement(self, outer: str) -> str:
        plain = self.assignment(outer)
        guarded = f"if ({self.condition(outer)}) {{ {plain} }}"
        return self.pick(*[plain] * 5, guarded, f"{guarded} else {{ {self.assignment(outer)} }}")
