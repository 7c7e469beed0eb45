"""Rows whose bounds come from a table, in the many ways in which people write them."""

from fuzzer.idioms.indirect import INDEX_TYPES, row_starts
from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop


def _row(dice: Dice, bound: str, first: str, end: str, *body: str) -> str:
    """Its counter is `k`."""
    kind = dice.pick(bound, bound, "int", "long", "unsigned")
    low, high = (f"({kind}){each}" if kind != bound else each for each in (first, end))
    counted = f"for ({kind} k = {low}; k < {high}; k++)"
    forms = [
        *[block(counted, *body)] * 3,
        block(f"for ({kind} k = {low}; {high} > k; k += {dice.pick(1, 2, 3)})", *body),
        block(f"for ({kind} k = {low}, end = {high}; k != end; ++k)", *body),
        block(f"for (int k = (int){end} - 1; k >= (int){first}; k -= {dice.pick(1, 2)})", *body),
        block(f"for (int k = {first}; k <= (long){end} - 1; k++)", *body),
        block(f"for (unsigned k = {first}; k < (size_t){end}; k++)", *body),
        block(f"for ({kind} q = {high}; q > {low}; q--)", f"{kind} k = q - 1;", *body),
        block(f"for (int q = 0; q < (int)({end} - {first}); q++)", f"long k = {first} + q;", *body),
        block(f"for (place = {first}; place < (long){end}; place++)", "long k = place;", *body),
        f"place = {first};\n" + block(f"while (place < (long){end})", "long k = place++;", *body),
        block(f"for ({kind} k = {high}; k-- > {low};)", *body),
    ]
    return dice.pick(*forms)


def ragged_rows(dice: Dice) -> Sample:
    """Sweeps that gather what they have just stored, scatters, and members that stores reach."""
    kind = dice.pick("float", "double", "double", "uint32_t", "uint32_t", "uint64_t", "uint8_t")
    bound, index = dice.pick(*INDEX_TYPES[:7]), dice.pick(*INDEX_TYPES)
    of = dice.pick("", "s->")
    start, column = f"{of}start", f"{of}index[k]"
    source = dice.pick("c", "c", "c", "b")
    term = dice.pick(*[f"a[k] * {source}[{column}]"] * 4, f"{source}[{column}] * s->gain", "a[k]")
    body = dice.pick(
        *[[f"sum -= {term};"]] * 5,
        [f"long j = {column};", f"sum += a[k] * {source}[j];", f"other += {source}[j + 1];"],
        [f"if ((int){column} != i) sum -= {term};", "else other = a[k];"],
        [f"if (a[k] < b[i]) continue;\nsum += {term};"],
        [f"sum += *v++ * {source}[{column}];"],
        [f"sum += a[{dice.pick('2 * k + 1', 'k + i', 'k / 2')}] * {source}[{column}];"],
        [f"c[{column}] {dice.pick('+=', '=')} a[k] * {dice.pick('b[i]', 'c[i]', 's->gain')};"],
        [f"c[k] = {term};"],
        [f"s->gain += {term};"],
        [f"total += {term};"],
    )
    rows = [_row(dice, bound, f"{start}[i]", f"{start}[i + 1]", *body)]
    rows += [dice.maybe(0.2, _row(dice, bound, f"{start}[i]", f"{start}[i + 1]", *body))]
    again = "int t = 0;\ndo other += b[t]; while (++t < i % 3);"
    store = dice.pick(
        *["c[i] = sum + other;"] * 4,
        "if (i % 3) c[i] = sum;",
        "c[i] = sum;\nc[i / 2] = other;",
        "c[i] = sum;\nspare[i] = other;",
        "",
    )
    each = [
        dice.pick(f"{kind} sum = b[i];", "sum = 0;", ""),
        f"const {kind} *v = a + {start}[i];",
        *rows,
        dice.maybe(0.1, again),
        store,
    ]
    outer = dice.pick(
        *[loop("i", dice.pick("n", "s->count"), *each)] * 2,
        block("for (int i = s->count - 1; i >= 0; i--)", *each),
        block("for (int i = n; i--;)", *each),
    )
    after = dice.pick("", "c[n + 1] = sum + other;", "c[n + 1] = place;")
    members = f"int count; const {bound} *start; const {index} *index; {kind} gain;"
    parameters = f"const {kind} *a, const {kind} *b, {kind} *c, {kind} *spare, Rows *s"
    parameters += f", const {bound} *start, const {index} *index"
    kernel = function(parameters, f"{kind} sum = 1, other = 2;", "long place = 0;", outer, after)
    near = dice.pick("MAX(i - 1, 0)", "MIN(i + 1, n - 1)", "i / 2")
    prepare = [
        row_starts(dice, bound),
        f"TABLE({index}, index, start[n], draw(0, n - 1));",
        loop(
            "i",
            "n",
            loop("k", "(int)start[i + 1]", f"if (draw(0, 1)) index[k] = {near};", first="start[i]"),
        ),
        "Rows s = {n, start, index, 2};",
        f"{kind} *spare = draw(0, 1) ? c : n == 1 ? &s.gain : c + n + 2;",
        "kernel(n, m, ld, a, b, c, spare, &s, start, index);",
        "c[n + 1] += s.gain;",
    ]
    text = f"typedef struct {{ {members} }} Rows;\n{kernel}\n{caller([kind] * 3, *prepare)}"
    return Sample(text, standard=dice.maybe(0.2, "c++17"))
