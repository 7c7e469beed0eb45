"""Loops over particles, whose arithmetic is on whole structs."""

from fuzzer.idioms.indirect import row_starts
from fuzzer.idioms.vectors import Vectors
from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop, with_helpers


def struct_values(dice: Dice) -> Sample:
    return _over_arrays(Vectors(dice, is_cplusplus=False))


def operators(dice: Dice) -> Sample:
    return _over_arrays(Vectors(dice, is_cplusplus=True))


def _sum_over(vectors: Vectors, header: str, other: str) -> list[str]:
    """Of terms from particle i and its partner `other`."""
    dice = vectors.dice
    vectors.readable, vectors.numbers = ["p[i]", "g"], ["w[i]"]
    first = [vectors.expand("Vec sum = V;", 0), "Real s = 0;"]
    vectors.readable += [f"p[{other}]"] * 3 + [f"q[{other}]"] * dice.chance(0.1)
    vectors.numbers += [f"w[{other}]"]
    terms = [vectors.local()]
    vectors.writable += ["sum"] * dice.chance(0.2)
    added = (
        "sum += V;"
        if vectors.is_cplusplus
        else dice.pick("sum = plus(sum, V);", "add_to(&sum, V);")
    )
    terms += [
        *vectors.statements(2),
        vectors.expand(added),
        vectors.expand(dice.maybe(0.5, "s += S;")),
    ]
    return [*first, block(header, *terms), "q[i] = sum;", f"q[i].{vectors.members[0]} += s;"]


def _over_arrays(vectors: Vectors) -> Sample:
    dice, real = vectors.dice, vectors.real
    shape = dice.pick(*["each"] * 4, *["pairs"] * 3, "neighbours")
    if shape == "each":
        vectors.readable = ["p[i]", "p[i]", "g", dice.pick("p[i + 1]", "p[0]", "p[i]", "q[i + 1]")]
        vectors.writable, vectors.numbers = ["q[i]"] + ["kept"] * dice.chance(0.2), ["w[i]", "s"]
        body = [dice.maybe(0.8, "s = w[i];"), *vectors.statements(4)]
        body += [vectors.expand(dice.pick("q[i] = V;", "q[i].M += S;"))]
    elif shape == "pairs":
        body = _sum_over(vectors, "for (int j = 0; j < m; j++)", "j")
    else:
        body = _sum_over(vectors, "for (int k = start[i]; k < start[i + 1]; k++)", "index[k]")
    constant = dice.pick("Vec g", "const Vec &g" if vectors.is_cplusplus else "const Vec g")
    parameters = (
        f"const Vec *p, const Real *w, Vec *q, {constant}, const int *start, const int *index"
    )
    last = dice.maybe(0.5, f"total = s + kept.{dice.choice(vectors.members)};")
    kernel = function(parameters, "Real s = 1;", "Vec kept = g;", loop("i", "n", *body), last)
    call = caller(
        [real] * 3,
        row_starts(dice, "int"),
        "TABLE(int, index, start[n], draw(0, n - 1));",
        f"Vec *q = (Vec *)STRUCTS_OFF(c, a, {vectors.width});",
        # No hook sees the copy of an argument that is too large for registers.
        "if (sizeof(Vec) > 16)",
        loop("i", "MAX(n + 1, m)", "Vec x = ((Vec *)a)[i], y = q[i];"),
        f"kernel(n, m, ld, (Vec *)a, b, q, {dice.pick('q[n / 2]', '*(Vec *)a')}, start, index);",
    )
    text = f"{vectors.declaration()}\n{with_helpers(vectors.helpers(), kernel, call)}"
    return Sample(text, "c++17" * vectors.is_cplusplus)


def neighbour_lists(dice: Dice) -> Sample:
    """A method, over members that are vectors of structs and vectors of vectors."""
    vectors = Vectors(dice, is_cplusplus=True)
    index = dice.pick("uint32_t", "uint32_t", "int", "size_t", "uint16_t")
    header, other = dice.pick(
        (f"for ({dice.pick('const auto ', 'const auto &', 'size_t ')}j : lists[i])", "j"),
        ("for (auto j : of(i))", "j"),
        ("for (size_t k = 0; k < lists[i].size(); ++k)", "lists[i][k]"),
    )
    members = [
        "std::vector<Vec> p, q;",
        "std::vector<Real> w;",
        f"std::vector<std::vector<{index}>> lists;",
        "Vec g;",
        f"const std::vector<{index}> &of(size_t i) const {{ return lists[i]; }}",
        "void kernel(int n, int m, int ld);",
    ]
    rows = dice.pick("for (int i = 0; i < n; i++)", "for (size_t i = 0; i < p.size(); ++i)")
    kernel = function("", block(rows, *_sum_over(vectors, header, other)), name="Cloud::kernel")
    call = caller(
        [vectors.real] * 3,
        "Vec *p = (Vec *)a, *q = (Vec *)c;",
        "Cloud cloud{{p, p + n}, {q, q + n}, {b, b + n}, {}, *p};",
        loop("i", "n", "cloud.lists.emplace_back(draw(0, m));"),
        "for (auto &list : cloud.lists) for (auto &j : list) j = draw(0, n - 1);",
        "cloud.kernel(n, m, ld);",
        loop("i", "n", "q[i] = cloud.q[i];"),
    )
    cloud = f"namespace {{\n{block('struct Cloud', *members)};\n}}"
    rest = with_helpers(vectors.helpers(), cloud, kernel, call)
    return Sample(f"#include <vector>\n{vectors.declaration()}\n{rest}", "c++17")
