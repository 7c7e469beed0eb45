"""Loops that append under a test."""

from fuzzer.idioms.writing import Dice, Sample, block, caller, function, loop


def conditional_appends(dice: Dice) -> Sample:
    kind = dice.pick("float", "float", "double", "int", "int16_t", "uint8_t")
    counter = dice.pick("int", "int", "unsigned", "size_t", "long")
    tested, least = dice.pick(*"aaaac"), "0.3f" if kind in ("float", "double") else "40"
    first = dice.pick(
        f"x > {least}", f"x < {least}", "x > b[k]", "x != b[0]", f"k % 3 && x > {least}"
    )
    second = dice.pick(f"b[k] < {least}", "b[k + 1] > x", f"k != ({counter})m", "count < 50")
    store = dice.pick(
        *["c[count++] = x;"] * 3,
        "{ c[count] = b[k]; count++; total += 1; }",
        "{ c[2 * count] = x; c[2 * count + 1] = b[k]; count++; }",
        "{ *out++ = x; count += 2; }",
        "{ c[count + 9] = b[k]; if (k % 2) count++; }",
        "c[400 - count++] = x;",
    )
    guarded = dice.pick(
        *[f"if ({first}) {store}"] * 2,
        f"if (({first}) {dice.pick('&&', '||')} {second}) {store}",
        f"if ({first}) {{ if ({second}) {store} }}",
        f"if ({first}) continue;\n{store}",
        f"if ({first}) {store} else if ({second}) c[500 + others++] = x;",
    )
    start, is_kept = dice.pick("0", "0", "1"), dice.chance(0.3)
    limit = f"({counter})({dice.pick('2 * n', '2 * n + m / 2', 'MIN(3 * n, 70)')} + 1)"
    test = f"k {dice.pick('<', '<=', '!=')} {limit}"
    head = f"for ({'' if is_kept else counter} k = {start}; {test}; k++)"
    return Sample(
        function(
            f"const {kind} *a, const {kind} *b, {kind} *c",
            f"int count = 0, others = 0;\n{kind} *out = c;",
            f"{counter} k;" * is_kept,
            block(head, f"const {kind} x = {tested}[k];", guarded),
            f"total += count + 1000 * others + (out - c){' + 0.5 * k' * is_kept};",
        )
    )


def vector_appends(dice: Dice) -> Sample:
    """Sometimes the vector that grows is the one that is read."""
    kind = dice.pick("float", "int", "int", "uint8_t")
    is_range = dice.chance(0.4)
    counter = dice.pick("size_t", "size_t", "unsigned")
    limit = dice.pick("x.size()", "x.size()", "size_t(3 * n)")
    head = f"for ({counter} k = 0; k < {limit}; ++k)"
    head = f"for ({dice.pick('T ', 'auto ', 'const auto &')}e : x)" if is_range else head
    e = "e" if is_range else "x[k]"
    test = dice.pick(f"{e} > T(n)", f"{e} < T(1)", f"{e} > b[0]", f"{e} == T(m) || {e} > T(30)")
    added = f"y.{dice.pick('push_back', 'emplace_back')}({dice.pick(e, 'T(0)', f'T({e} / 9)')});"
    guarded = dice.pick(
        *[added] * 3,
        f"{{ {added} c[count++] = {e}; }}",
        f"{{ {added} y.push_back(T(0)); }}",
        f"{{ {added} if (++count == m) break; }}",
        f"{{ count = {e}; break; }}" if kind != "float" else "return;",
    )
    body = block(head, f"if ({test}) {guarded}")
    parameters = "const Row &x, Row &y, const T *b, T *c"
    kernel = function(parameters, "int count = 0;", body, "total = count;")
    grown = "draw(0, 3) ? y : x" if "3 * n" in head else "y"
    made = "Row x(3 * n), y;", loop("i", "3 * n", "x[i] = a[i];"), "y.reserve(draw(0, 40));"
    back = loop("i", "int(y.size())", "c[200 + i] = y[i];")
    call = caller([kind] * 3, *made, f"kernel(n, m, ld, x, {grown}, b, c);", back)
    names = f"#include <vector>\nusing T = {kind};\nusing Row = std::vector<T>;"
    return Sample("\n".join([names, kernel, call]), "c++17")
