/* Runs rewritten kernels against the original: driver TYPE_A TYPE_B TYPE_C TOLERANCE N M [N M ...]
   A type is a letter (f, s or u) and a size in bytes. */
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void Entry(int n, int m, int ld, void *a, void *b, void *c);
extern Entry *const entries[]; /* the original, then the variants, then null */

int rows, rewritten, out_of_memory;
double total;

enum { ARENA = 1 << 24 };
static char arena[3][ARENA] __attribute__((aligned(64)));
static long low[3], high[3];

/* The original is built with -fsanitize=thread only for these calls, which give its extents. */
static void touch(char *address, long size)
{
    long offset = address - (char *)arena, k = offset / ARENA, at = offset % ARENA - ARENA / 2;
    if (offset < 0 || k >= 3) return;
    if (at < low[k]) low[k] = at;
    if (at + size > high[k]) high[k] = at + size;
}
#define HOOKS(size) \
    void __tsan_read##size(void *p) { touch(p, size); } \
    void __tsan_write##size(void *p) { touch(p, size); } \
    void __tsan_unaligned_read##size(void *p) { touch(p, size); } \
    void __tsan_unaligned_write##size(void *p) { touch(p, size); }
HOOKS(1) HOOKS(2) HOOKS(4) HOOKS(8) HOOKS(16)
void __tsan_read_range(void *p, long size) { touch(p, size); }
void __tsan_write_range(void *p, long size) { touch(p, size); }
void *__tsan_memset(void *p, int byte, long size) { if (size) touch(p, size); return memset(p, byte, size); }
void *__tsan_memmove(void *p, void *q, long size) { if (size) touch(p, size), touch(q, size); return memmove(p, q, size); }
void *__tsan_memcpy(void *p, void *q, long size) { return __tsan_memmove(p, q, size); }
void __tsan_init(void) {}
void __tsan_func_entry(void *caller) { (void)caller; }
void __tsan_func_exit(void) {}

void *kernel_malloc(size_t size)
{
    errno = ENOMEM; /* a real one may set it even when it succeeds */
    return out_of_memory ? NULL : malloc(size);
}

static uint64_t hashed(uint64_t bits)
{
    bits *= 0x9E3779B97F4A7C15u;
    return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9u >> 32;
}

static uint64_t drawn[64];
long draw_at(int use, long least, long most)
{
    return most <= least ? least : least + (long)(hashed(++drawn[use]) % (uint64_t)(most - least + 1));
}

static void *tables[16];
static int table_count;
void *table(long bytes) { return tables[table_count++] = malloc(bytes); }

static const char *types[3];
static double tolerance;
static int rounding = FE_TONEAREST;
static int may_trap; /* a variant may then raise no floating-point exception that the original does not */
/* One exception hides the next of its kind, so all but MIXED let many kernels raise none. */
static enum { ORDINARY, MIXED, ZEROS, QUIET_NANS, INFINITIES } special;
static int extremes; /* MIXED then gives bytes and shorts the ends of their ranges */
static int size_of(int k) { return types[k][1] - '0'; }

/* A heavy diagonal keeps factorisations finite; small wide integers keep sums from overflowing. */
static void fill(int k, char *base, long from, long to, int ld)
{
    for (long at = from, size = size_of(k); at < to; at += size) {
        uint64_t bits = hashed(at * 3 + k + 1);
        double real = bits / 2147483648.0 - 1 + (k == 0 && at / size % (ld + 1) == 0 ? 40 : 0);
        if (special == MIXED && bits % 61 < 4) real = (double[]){-0.0, NAN, INFINITY, -INFINITY}[bits % 61];
        if (special == ZEROS && bits % 5 == 0) real = 0;
        if (special == QUIET_NANS && bits % 13 == 0) real = NAN;
        if (special == INFINITIES) real = bits % 13 ? fabs(real) : INFINITY;
        int64_t whole = types[k][0] == 's' && size > 2 ? (int64_t)(bits % 201) - 100 : (int64_t)bits;
        int64_t half = size == 1 ? 0x80 : 0x8000;
        if (special == MIXED && extremes && size <= 2) whole = (int64_t[]){half, half, half - 1, -1, 0}[bits % 5];
        if (types[k][0] != 'f') memcpy(base + at, &whole, size);
        else if (size == 4) *(float *)(base + at) = (float)real;
        else *(double *)(base + at) = real;
    }
}

static int close_to(double x, double y)
{
    if (isnan(x) && isnan(y)) return 1;
    return tolerance ? x == y || fabs(x - y) <= tolerance * (1 + fabs(y)) : !memcmp(&x, &y, sizeof x);
}

static int same(int k, char *x, char *y)
{
    if (types[k][0] != 'f') return !memcmp(x, y, size_of(k));
    return size_of(k) == 4 ? close_to(*(float *)x, *(float *)y) : close_to(*(double *)x, *(double *)y);
}

/* Returns the floating-point exceptions that it raised. */
static int run(Entry *entry, int n, int m, int ld, char **base, int shared, int shift)
{
    rows = n, total = 0.5, errno = 0;
    for (int use = 0; use < 64; use++) drawn[use] = hashed((((n * 999L + m) * 999 + ld) * 8 + special) * 64 + use);
    feclearexcept(FE_ALL_EXCEPT);
    fesetround(rounding);
    entry(n, m, ld, base[0], base[1], shared < 0 ? base[2] : base[shared] + shift * size_of(2));
    fesetround(FE_TONEAREST);
    while (table_count) free(tables[--table_count]);
    return fetestexcept(FE_ALL_EXCEPT);
}

/* Unless `shared` is negative, c points `shift` elements into that array. */
static void compare(int n, int m, int ld, int shared, int shift)
{
    char *expected[3], *actual[3];
    long reach = 8L * ((n + m + 8) * (ld + 8) * 2) + 8192;
    for (int k = 0; k < 3; k++) {
        expected[k] = arena[k] + ARENA / 2, low[k] = ARENA, high[k] = -ARENA;
        fill(k, expected[k], -reach / 4 & -8, reach, ld);
    }
    int raised = run(entries[0], n, m, ld, expected, shared, shift);
    int expected_errno = errno;
    double expected_total = total;
    for (int k = 0; k < 3; k++) {
        if (low[k] > high[k]) low[k] = high[k] = 0;
        if (low[k] < (-reach / 4 & -8) || high[k] > reach) puts("the kernel reaches too far"), exit(2);
    }
    for (int v = 1; entries[v]; v++) {
        for (int k = 0; k < 3; k++) {
            actual[k] = (char *)malloc(high[k] - low[k]) - low[k];
            fill(k, actual[k], low[k], high[k], ld);
        }
        fprintf(stderr, "variant %d: n=%d m=%d ld=%d shared=%d shift=%d\n", v, n, m, ld, shared, shift);
        rewritten = 0;
        int others = run(entries[v], n, m, ld, actual, shared, shift) & ~raised;
        if (may_trap && others) fprintf(stderr, "new exceptions %#x on data %d\n", others, special), exit(1);
        if (errno != expected_errno) fputs("wrong errno\n", stderr), exit(1);
        if (!close_to(total, expected_total)) fputs("wrong total\n", stderr), exit(1);
        if (rewritten) printf("%d\n", v);
        for (int k = 0; k < 3; k++) {
            for (long at = low[k]; at < high[k]; at += size_of(k))
                if (!same(k, actual[k] + at, expected[k] + at))
                    fprintf(stderr, "wrong %c[%ld]\n", 'a' + k, at / size_of(k)), exit(1);
            free(actual[k] + low[k]);
        }
    }
}

int main(int count, char **words)
{
    memcpy(types, words + 1, sizeof types);
    tolerance = atof(words[4]);
    out_of_memory = getenv("OUT_OF_MEMORY") != NULL;
    may_trap = getenv("MAY_TRAP") != NULL;
    extremes = getenv("EXTREMES") != NULL;
    if (getenv("ROUND_DOWN")) rounding = FE_DOWNWARD;
    for (int word = 5; word < count; word += 2) {
        int n = atoi(words[word]), m = atoi(words[word + 1]), wide = n > m ? n : m;
        compare(n, m, wide + 9, -1, 0);
        if (wide > 40 || tolerance) continue;
        compare(n, m, wide, -1, 0);
        for (special = may_trap ? INFINITIES : MIXED; special; special--) compare(n, m, wide + 9, -1, 0);
        compare(n, m, wide > 1 ? wide - 1 : 0, -1, 0);
        compare(n, m, wide / 3, -1, 0);
        for (int k = 0; k < 2; k++)
            if (!strcmp(types[k], types[2])) compare(n, m, wide + 9, k, word % 3 - 1);
    }
    return 0;
}
