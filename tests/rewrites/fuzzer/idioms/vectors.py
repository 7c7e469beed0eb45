"""A struct of coordinates with its arithmetic, in C and in C++, and statements that use it."""

import re
from dataclasses import dataclass, field

from fuzzer.idioms.writing import Dice, block

# The forms of an expression or a statement. V is any struct value and S any number, L is a struct
# that may be assigned, R one whose address may be taken, and M a member.
_VALUES = ("swizzled(V)", "larger(V, V)", "limited(V, S)", "mixed(V, V)")
_NUMBERS = ("dot(V, V)", "length(V)", "V.M", "(S * S)", "(S - S)", "(S < S ? S : S)")
_STATEMENTS = ("L = V;", "L.M = S;", "L.M += S;", "s = S;", "s += S;")
_IN_C = (
    (*_VALUES, *["plus(V, V)", "minus(&R, &R)", "scaled(V, S)"] * 2, "(S < S ? V : V)"),
    _NUMBERS,
    (*_STATEMENTS, "L = V;", "add_to(&L, V);", "mix_into(&L, &R);", "bounce(&L.M, &L.M);"),
)
_IN_CPLUSPLUS = (
    (*_VALUES, *["(V + V)", "(V - V)", "(V * S)"] * 2, "(-V)", "(S < S ? V : V)"),
    (*_NUMBERS, "least<Real>(S, S)"),
    (
        *_STATEMENTS,
        *("L += V;", "L += V;", "L *= S;", "L *= R.M;", "(L += R) *= 0.5f;", "L = L = V;"),
        *("mix_into(L, R);", "bounce(L.M, L.M);", "exchange(L, L);"),
    ),
)


@dataclass
class Vectors:
    """The type is `Vec`, and its members are `Real`. Kernels have a `Real s`."""

    dice: Dice
    is_cplusplus: bool
    readable: list[str] = field(default_factory=list)
    writable: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.real, self.width = (
            self.dice.pick("float", "float", "double"),
            self.dice.pick(2, 3, 3, 4),
        )
        self._is_array = not self.is_cplusplus and self.dice.chance(0.2)
        names = [f"v[{n}]" for n in range(4)] if self._is_array else "xyzw"
        self.members, self._locals = list(names[: self.width]), 0

    def _each(self, form: str, between: str = " ") -> str:
        """In `form`, @ is each member and # the next."""
        pairs = zip(self.members, [*self.members[1:], self.members[0]], strict=True)
        return between.join(form.replace("@", one).replace("#", other) for one, other in pairs)

    def _made(self, form: str) -> str:
        listed = self._each(form, ", ")
        if self.is_cplusplus:
            return f"Vec{{{listed}}}"
        return f"(Vec){{{{{listed}}}}}" if self._is_array else f"(Vec){{{listed}}}"

    def declaration(self) -> str:
        each, real = self._each, f"typedef {self.real} Real;"
        if not self.is_cplusplus:
            members = f"v[{self.width}]" if self._is_array else each("@", ", ")
            return f"{real}\ntypedef struct {{ Real {members}; }} Vec;"
        constructors = [
            f"Tuple({each('T @_', ', ')}) : {each('@(@_)', ', ')} {{}}",
            f"Tuple() : {each('@(2)', ', ')} {{}}",
        ]
        factor = self.dice.pick("T", "const T &")
        methods = [
            f"T {each(self.dice.pick('@', '@{}', '@ = 1'), ', ')};",
            *constructors * self.dice.chance(0.4),
            f"Tuple &operator+=(const Tuple &o) {{ {each('@ += o.@;')} return *this; }}",
            f"Tuple &operator*=({factor} f) {{ {each('@ *= f;')} return *this; }}",
            f"Tuple operator-() const {{ return {{{each('-@', ', ')}}}; }}",
            f"Tuple operator*(T f) const {{ Tuple r = *this; {each('r.@ *= f;')} return r; }}",
            "friend Tuple operator+(Tuple l, const Tuple &r) { return l += r; }",
            f"friend Tuple operator-(const Tuple &l, const Tuple &r)"
            f" {{ return {{{each('l.@ - r.@', ', ')}}}; }}",
        ]
        # In a namespace of its own, or the traced original would share methods with the variants.
        struct = block("template <class T> struct Tuple", *methods)
        least = (
            "template <class T> const T &least(const T &x, const T &y) { return y < x ? y : x; }"
        )
        return f"{real}\nnamespace {{\n{struct};\n{least}\n}}\nusing Vec = Tuple<Real>;"

    def helpers(self) -> list[str]:
        each, made = self._each, self._made
        given = self.dice.pick("Vec ", "const Vec &") if self.is_cplusplus else "Vec "
        root = "sqrtf" if self.real == "float" else "sqrt"
        shared = [
            f"Real dot({given}l, {given}r) {{ return {each('l.@ * r.@', ' + ')}; }}",
            f"Real length({given}l) {{ return {root}(dot(l, l)); }}",
            f"Vec swizzled({given}l) {{ return {made('l.#')}; }}",
            f"Vec larger({given}l, {given}r) {{ if (dot(l, l) > dot(r, r)) return l; return r; }}",
            f"Vec limited(Vec l, Real top) {{ {each('if (l.@ > top) { l.@ = top; }')} return l; }}",
            f"Vec mixed(Vec l, {given}r) {{ {each('l.@ = l.# - r.@;')} return l; }}",
        ]
        in_c = [
            f"Vec plus(Vec l, Vec r) {{ {each('l.@ += r.@;')} return l; }}",
            f"Vec minus(const Vec *l, const Vec *r)"
            f" {{ Vec d; {each('d.@ = l->@ - r->@;')} return d; }}",
            f"Vec scaled(Vec l, Real f) {{ return {made('l.@ * f')}; }}",
            f"void add_to(Vec *l, Vec r) {{ {each('l->@ += r.@;')} }}",
            f"void mix_into(Vec *l, const Vec *r) {{ {each('l->@ = r->@ - r->#;')} }}",
            "void bounce(Real *x, Real *v) { if (*x < 0) { *x = -*x; *v *= -0.5f; } }",
        ]
        in_cplusplus = [
            f"void mix_into(Vec &l, const Vec &r) {{ {each('l.@ = r.@ - r.#;')} }}",
            "void bounce(Real &x, Real &v) { if (x < 0) { x = -x; v *= -0.5f; } }",
            "void exchange(Vec &l, Vec &r) { Vec old = l; l = r; r = old; }",
        ]
        return [f"static {h}" for h in shared + (in_cplusplus if self.is_cplusplus else in_c)]

    def expand(self, form: str, depth: int = 1) -> str:
        """Replaces each capital that stands alone."""
        values, numbers, _ = _IN_CPLUSPLUS if self.is_cplusplus else _IN_C
        leaves = {
            "V": self.readable + self.writable,
            "R": self.readable + self.writable,
            "L": self.writable,
            "S": [*self.numbers, "0.75f"],
            "M": self.members,
        }

        def chosen(match: re.Match[str]) -> str:
            if match[0] in "VS" and depth and self.dice.chance(0.7):
                return self.expand(
                    self.dice.choice(values if match[0] == "V" else numbers), depth - 1
                )
            return self.dice.choice(leaves[match[0]])

        return re.sub(r"\b[VRLSM]\b", chosen, form)

    def local(self) -> str:
        """Declares a copy, or another name for a struct."""
        self._locals += 1
        name, zero = f"u{self._locals}", "{}" if self.is_cplusplus else "{0}"
        forms = [(f"Vec {name} = V;", name)] * 4 + [(f"Vec {name} = {zero};", name)]
        forms += [
            (
                f"Vec {name} = {self._made('S')};".replace("{S", "{(Real)S").replace(
                    " S", " (Real)S"
                ),
                name,
            )
        ]
        if self.is_cplusplus:
            forms += [(f"const auto {name} = V;", name), (f"const Vec &{name} = V;", name)]
            forms += [(f"auto &{name} = L;", name)] * 2 * bool(self.writable)
        elif self.writable:
            forms += [(f"Vec *{name} = &L;", f"(*{name})")]
        form, use = self.dice.choice(forms)
        text = self.expand(form, self.dice.pick(0, 1, 2))
        (self.readable if form.startswith("const") else self.writable).append(use)
        return text

    def statements(self, most: int) -> list[str]:
        forms = (_IN_CPLUSPLUS if self.is_cplusplus else _IN_C)[2]
        lines = []
        for _ in range(self.dice.randint(1, most)):
            if not self.writable or self.dice.chance(0.4):
                lines.append(self.local())
            else:
                guard = self.dice.maybe(0.15, "if (S > 0) ")
                lines.append(self.expand(guard + self.dice.choice(forms)))
        return lines
