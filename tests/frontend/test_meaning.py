"""C that is written back from the IR computes the same bytes as the C that was read."""

import subprocess

import pytest
from snippets import body_as_c

from itercomp.compiler.frontend.reader import parse
from itercomp.compiler.ir.ssa_construction import into_ssa
from support import kernel_of, require

BODIES = {
    "narrow_compound_assignment": """
        uint8_t s = 250; int8_t t = -3; _Bool z = 0;
        for (int i = 0; i < n; i++) {
            s += b[i] * 3; s >>= 1L; s *= 1.5f > x[i] ? 1 : 2; t /= 2u; t--; z--; ++s; s ^= ~i;
            k[i] = s + t + z; k[i] %= 7ul; k[i] *= 1.7; k[i] <<= b[0] & 3; x[i] += 0.1; x[i]++;
        }""",
    "chains_and_commas": """
        int p, q = 2, r = q + 1; uint8_t s;
        p = s = 300 + n, q++, r -= p; x[0] = k[0] = d[0] = 2.75; k[1] = k[2] = ++q;
        int t = r = n; k[3] = p, k[4] = r + t; (void)p; x[1] = b[1] += 200;""",
    "constants": """
        enum { A = 3, B = A << 4 }; const float third = 1.0f / 3; static const short s = -A;
        x[0] = 0.1f; x[1] = 1e-45f; x[2] = third; x[3] = 16777217; x[4] = -0.0f; x[5] = INFINITY;
        x[6] = 1.00000005960464477539062500001f; x[7] = NAN; x[8] = x[9] * SCALE; x[10] = FLT_MIN;
        d[0] = DBL_MAX; d[1] = 0.1f; d[2] = M_PI; d[3] = UINT64_MAX; d[4] = -HUGE_VAL;
        k[0] = B + s + sizeof(grid) + 'a'; k[1] = -1 < 1u; k[2] = (char)200 + n; k[3] = '\\xff';
        k[4] = INT64_MIN / n >> 40; k[5] = UINT64_MAX % n; char c = b[3] | 128; k[6] = c;""",
    "loop_headers": """
        int i; size_t u; uint8_t w;
        for (i = 0; n > i; ++i) k[i] += 1;
        for (i = n; i >= 0; i -= 2) k[i] *= 3;
        for (i = 1; i <= n && i != 7; i = i + 3) k[i] -= i;
        for (; i < 20; i = 1 + i) k[i] ^= 5;
        for (u = n; u-- > 0;) k[u] += k[u + 1];
        k[30] = u;
        for (u = n; u--;) k[u] *= 2;
        for (w = 250; w != 4; w += 2) k[31] += w;
        for (unsigned v = n; v != 0; v += -1) k[v] += 9;
        for (int j = 0, half = n / 2; j < half; j++) k[j] += half;
        for (int j = n, first = k[0], same = j; j > 0; j--) k[j - 1] += first + same;
        for (i = n, n = 3; i > n; i--) k[i] -= n;
        k[32] = i;""",
    "continues": """
        for (int i = 0; i < n; i++) {
            if (i % 2) continue;
            k[i] = 1;
            if (i > 4) { k[i] = 2; continue; } else k[i + 1] = 3;
            int t = k[i] * 5;
            if (t > 1) x[i] = t; else continue;
            x[i] += 1;
        }""",
    "shadowing": """
        int t = 1, t_2 = 5;
        { int t = 2; { float t = 2.5f; x[0] = t; } k[0] = t; }
        for (int n = 0; n < 3; n++) { int t = n; k[n + 1] = t + t_2; }
        k[9] = t + n + count; { int count = 7; k[10] = count; }""",
    "subscripts": """
        unsigned big = -1; float local[2][n], sums[3] = {x[1], 2};
        for (int i = 0; i < n; i++) {
            *(x + i) += (x + 3)[i] + i[d] + *d + *(2 + d + i - 1) + (x + 5 - 2u)[big + 2];
            local[1][i] = v[i % 4][i] + grid[i % 4][2] + *grid[1] + (*v)[i] + *(*(v + 1) + i);
            sums[i % 3] += local[1][i];
        }
        x[40] = sums[0] + sums[1] * sums[2];""",
    "row_pointers": """
        for (int i = 0; i < 4; i++) {
            const float *row = x + i * n, *next = row + 1, *cell = &v[i][1];
            float *restrict out = grid[i]; float (*rows)[n] = v + 1;
            for (unsigned j = 0; j < 4; j++)
                out[j] = row[j] + *next + cell[-1] + rows[1][j] + (&row[2])[j];
        }""",
    "steps_in_expressions": """
        int i = 0, left = n; float *p = x, *end = x + 20; const uint8_t *q = &b[40];
        while (left--) *p++ += *--q + k[i++];
        do { k[++i] = *q++ > 99 ? left : 2; p -= 1; } while ((left += 2) < n);
        for (p = x + 3, i = 9; p < end && i; p += 2, --i) if (*q++ & 1) *p = i; else p[1] = 0;
        int last = i--; float *r = p++; *r = last; k[40] = left; k[41] = i; k[42] = end - p;""",
    "inlined_functions": """
        for (int i = 0; i < n; i++) k[i] = clip(k[i] * 9, 40) + halve(b[i]) + second(k + i);""",
    "inlined_statements": """
        for (int i = 0; i < n; i++) {
            add(x + i, dot(x + 20, x + 30 + i, i)); k[i] = 2 * take(&k[20]) + i;
            float t = dot(x, x, 2) - dot(x + 1, x, i); swap(x + i, x + 40); x[50] += t;
            if (take(k + 21) & 1) fill(v[i % 4], i, t); else fill(grid[1], sign(k[i]) + 2, 0);
        }""",
    "values_that_outlast_a_loop": """
        int i = 3, j, last = -1, p = 1, q = 2; unsigned char wraps = 200; const float *r = x;
        for (j = 0; j < n; j += 3, wraps += 50) { int t = p; p = q; q = t + j; r += n / 2; }
        while (i < n) { for (j = 0; j < i; j++) r++; if (k[i] > 0) last = i; i += 2; }
        do { if (b[j] & 1) r -= 2; else { r--; r--; } } while (--j > 4);
        k[0] = i; k[1] = j; k[2] = last; k[3] = p; k[4] = q; k[5] = r - x; k[6] = b[wraps & 63];""",
    "library_calls": """
        for (int i = 0; i < n; i++) {
            d[i] = sqrt(fabs(x[i])) + __builtin_fmaxf(x[i], i) + pow(x[i], 2) + ldexp(x[i], i);
            k[i] = abs(b[i] - 99) + labs(-i) + lrint(x[i]) + (!x[i] || (-b[i] && +b[i]));
        }""",
}
PARAMETERS = "(int n, float *x, double *d, int *k, uint8_t *b, float v[][n])"
PRELUDE = """
#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static const double SCALE = 1.0 / 7;
float grid[4][4];
int count = 11;
static inline int8_t halve(int8_t v) { v >>= 1; v++; return v; }
static int second(const int *pair) { return pair[1]; }
static void add(float *to, float value) { *to += value; }
static void swap(float *p, float *q) { float t = *p; *p = *q; *q = t; }
static int take(int *counter) { int old = *counter; *counter = old + 3; return old; }
static int sign(int v) { if (v) { if (v < 0) return -1; v = 1; } return v; }
static float dot(const float *p, const float *q, int count) {
    float sum = 0;
    while (count--) sum += *p++ * *q++;
    return sum;
}
static void fill(float *row, int count, float value) {
    if (count < 1) return;
    for (int i = 0; i < count; i++) add(row + i, value);
}
static inline short clip(long v, int most) {
    int least;
    least = -most;
    if (v > most) return most; else if (v < least) v = least + halve(v);
    return v;
}
"""
MAIN = """
static struct { float x[64], v[4][10], grid[4][4]; double d[64]; int k[64]; uint8_t b[64]; } s[2];
static void run(int which, void (*function)%s) {
    for (int i = 0; i < 64; i++) {
        s[which].x[i] = i * 0.37f - 3; s[which].d[i] = i / 7.0;
        s[which].k[i] = i * 3 - 20; s[which].b[i] = i * 41;
        s[which].v[i %% 4][i %% 10] = grid[i / 16][i %% 4] = i * 0.3f;
    }
    function(10, s[which].x, s[which].d, s[which].k, s[which].b, s[which].v);
    memcpy(s[which].grid, grid, sizeof grid);
}
#define CHECK(name, form) memset(s, 0, sizeof s), run(0, name), run(1, name##_##form), \\
    memcmp(&s[0], &s[1], sizeof s[0]) && puts(#name "_" #form);
int main(void) { %s return 0; }
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    ("header", "flag"), [("math.h", "-fsigned-char"), ("tgmath.h", "-funsigned-char")]
)
@pytest.mark.long_except("math.h*gcc", "tgmath.h*clang")
def test_the_ir_computes_what_the_source_does(tmp_path, compiler, header, flag):
    flags = ["-O1", "-ffp-contract=off", "-w", flag]
    text = f"#include <{header}>\n{PRELUDE}"
    text += "".join(f"void {name}{PARAMETERS} {{{body}\n}}\n" for name, body in BODIES.items())
    source = tmp_path / "original.c"
    source.write_text(text)
    for name in BODIES:
        evolved, command, dialect = kernel_of(source, name, flags, compiler)
        plain = into_ssa(parse(command, dialect, name))
        text += f"void {name}_ssa{PARAMETERS} {body_as_c(plain)}\n"
        text += f"void {name}_evolved{PARAMETERS} {body_as_c(evolved)}\n"
    checks = " ".join(f"CHECK({name}, ssa) CHECK({name}, evolved)" for name in BODIES)
    (tmp_path / "both.c").write_text(text + MAIN % (PARAMETERS, checks))
    subprocess.run([require(compiler), *flags, "both.c", "-lm"], cwd=tmp_path, check=True)
    differing = subprocess.run([tmp_path / "a.out"], capture_output=True, text=True, check=True)
    assert differing.stdout.split() == []
