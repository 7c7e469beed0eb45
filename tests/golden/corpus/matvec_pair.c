// {"STRUCTURE": "statements", "STATEMENTS_B3_ORDER": "i_j", "STATEMENTS_B3_VECTOR": "none", "STATEMENTS_B3_VECTOR_BYTES": 32, "STATEMENTS_B3_JAM_I": 12, "STATEMENTS_B3_JAM_J": 1, "STATEMENTS_B3_TILE_I": 3000, "STATEMENTS_B3_TILE_J": 3000, "STATEMENTS_B3_PACK_X": 0, "STATEMENTS_B3_PAD_BYTES": 64, "STATEMENTS_B3_PREFETCH": 0, "STATEMENTS_B3_UNROLL": 1, "STATEMENTS_B4_ORDER": "j_i", "STATEMENTS_B4_VECTOR": "i", "STATEMENTS_B4_VECTOR_BYTES": 32, "STATEMENTS_B4_JAM_I": 1, "STATEMENTS_B4_JAM_J": 12, "STATEMENTS_B4_TILE_I": 3000, "STATEMENTS_B4_TILE_J": 3000, "STATEMENTS_B4_PACK_Y": 0, "STATEMENTS_B4_PAD_BYTES": 64, "STATEMENTS_B4_PREFETCH": 0, "STATEMENTS_B4_UNROLL": 1}
#include <stddef.h>

/* right = a x and left = a' y. */

#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Weverything"
#else
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wlong-long"
#pragma GCC diagnostic ignored "-Wc90-c99-compat"
#pragma GCC diagnostic ignored "-Wc99-c11-compat"
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#pragma GCC diagnostic ignored "-Wtraditional-conversion"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wuseless-cast"
#pragma GCC diagnostic ignored "-Wbad-function-cast"
#pragma GCC diagnostic ignored "-Wcast-align"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#pragma GCC diagnostic ignored "-Wpacked"
#pragma GCC diagnostic ignored "-Wpadded"
#pragma GCC diagnostic ignored "-Wvector-operation-performance"
#pragma GCC diagnostic ignored "-Wstrict-overflow"
#pragma GCC diagnostic ignored "-Wunsafe-loop-optimizations"
#pragma GCC diagnostic ignored "-Wdisabled-optimization"
#pragma GCC diagnostic ignored "-Wstack-protector"
#pragma GCC diagnostic ignored "-Wsuggest-attribute=const"
#pragma GCC diagnostic ignored "-Wsuggest-attribute=pure"
#pragma GCC diagnostic ignored "-Wsuggest-attribute=malloc"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#pragma GCC diagnostic ignored "-Wunsuffixed-float-constants"
#pragma GCC diagnostic ignored "-Wunknown-pragmas"
#pragma GCC diagnostic ignored "-Warith-conversion"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wc++-compat"
#pragma GCC diagnostic ignored "-Winline"
#pragma GCC diagnostic ignored "-Wpsabi"
#pragma GCC diagnostic ignored "-Wstrict-aliasing"
#pragma GCC diagnostic ignored "-Wredundant-decls"
#pragma GCC diagnostic ignored "-Wnested-externs"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#pragma GCC diagnostic ignored "-Wstringop-overread"
#pragma GCC diagnostic ignored "-Waggressive-loop-optimizations"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wnull-dereference"
#pragma GCC diagnostic ignored "-Wrestrict"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wduplicated-branches"
#pragma GCC diagnostic ignored "-Wduplicated-cond"
#pragma GCC diagnostic ignored "-Wlogical-op"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#endif
#ifndef ITERCOMP_INLINE
#define ITERCOMP_INLINE static __inline__ __attribute__((always_inline, no_instrument_function, unused))
ITERCOMP_INLINE long itercomp_min(long a_, long b_) { return a_ < b_ ? a_ : b_; }
ITERCOMP_INLINE long itercomp_max(long a_, long b_) { return a_ > b_ ? a_ : b_; }
ITERCOMP_INLINE long itercomp_floor(long a_, long b_) { return (a_ < 0 ? a_ - b_ + 1 : a_) / b_; }
typedef struct __attribute__((packed, aligned(2), may_alias)) { unsigned both_; } itercomp_pair;
/* A product that leaves room for sums of such products; otherwise it clears *fits_. */
ITERCOMP_INLINE long itercomp_times(long a_, long b_, int *fits_)
{
    long product_;
#if defined __clang__ && defined __thumb__ && !defined __thumb2__
    /* It would call a library for the product's high half, so the factors are bounded instead. */
    const unsigned long x_ = a_ < 0 ? -(unsigned long)a_ : (unsigned long)a_;
    const unsigned long y_ = b_ < 0 ? -(unsigned long)b_ : (unsigned long)b_;
    const unsigned long low_ = x_ < y_ ? x_ : y_, high_ = x_ < y_ ? y_ : x_;
    const int overflows_ = low_ >> 13 || low_ * (high_ >> 13) >> 13;
    product_ = (long)((unsigned long)a_ * (unsigned long)b_);
#else
    const int overflows_ = __builtin_mul_overflow(a_, b_, &product_);
#endif
    if (!overflows_ && product_ <= __LONG_MAX__ / 64 && product_ >= -(__LONG_MAX__ / 64))
        return product_;
    *fits_ = 0;
    return 0;
}
/* Whether bytes a_first_..a_end_ of a_ and b_first_..b_end_ of b_ are apart. */
ITERCOMP_INLINE int itercomp_apart(const void *a_, long a_first_, long a_end_,
                                   const void *b_, long b_first_, long b_end_)
{
    const unsigned long gap_ = ((unsigned long)b_ + (unsigned long)b_first_) -
                               ((unsigned long)a_ + (unsigned long)a_first_);
    return gap_ >= (unsigned long)(a_end_ - a_first_) && -gap_ >= (unsigned long)(b_end_ - b_first_);
}
#endif

/* Loop 1 of matvec_pair, by itercomp: STRUCTURE=statements, B3_ORDER=i_j, B3_VECTOR=none,
   B3_VECTOR_BYTES=0, B3_JAM_I=12, B3_JAM_J=1, B3_TILE_I=0, B3_TILE_J=0, B3_PACK_X=0,
   B3_PAD_BYTES=0, B3_UNROLL=1, B4_ORDER=j_i, B4_VECTOR=i, B4_VECTOR_BYTES=32, B4_JAM_I=1,
   B4_JAM_J=12, B4_TILE_I=0, B4_TILE_J=0, B4_PACK_Y=0, B4_PAD_BYTES=0, B4_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_matvec_pair_0_loops(long n, const float *__restrict a, const float *__restrict x,
    const float *__restrict y, float *__restrict right, float *__restrict left)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        float right0 = 0;
        right0 = 0.0f;
        right[i] = right0;
    }
    for (long i = 0; i < n; i++) {
        float left0 = 0;
        left0 = 0.0f;
        left[i] = left0;
    }
    {
        const long i_end0 = n;
        long i = 0;
        for (; i + 12 <= i_end0; i += 12) {
            float right0 = right[i];
            float right1 = right[i + 1];
            float right2 = right[i + 2];
            float right3 = right[i + 3];
            float right4 = right[i + 4];
            float right5 = right[i + 5];
            float right6 = right[i + 6];
            float right7 = right[i + 7];
            float right8 = right[i + 8];
            float right9 = right[i + 9];
            float right10 = right[i + 10];
            float right11 = right[i + 11];
            for (long j = 0; j < n; j++) {
                __builtin_prefetch((const void *)((unsigned long)a + (unsigned long)((i + 12) * n + 12 * j) * 4));
                right0 = right0 + a[i * n + j] * x[j];
                right1 = right1 + a[(i + 1) * n + j] * x[j];
                right2 = right2 + a[(i + 2) * n + j] * x[j];
                right3 = right3 + a[(i + 3) * n + j] * x[j];
                right4 = right4 + a[(i + 4) * n + j] * x[j];
                right5 = right5 + a[(i + 5) * n + j] * x[j];
                right6 = right6 + a[(i + 6) * n + j] * x[j];
                right7 = right7 + a[(i + 7) * n + j] * x[j];
                right8 = right8 + a[(i + 8) * n + j] * x[j];
                right9 = right9 + a[(i + 9) * n + j] * x[j];
                right10 = right10 + a[(i + 10) * n + j] * x[j];
                right11 = right11 + a[(i + 11) * n + j] * x[j];
            }
            right[i] = right0;
            right[i + 1] = right1;
            right[i + 2] = right2;
            right[i + 3] = right3;
            right[i + 4] = right4;
            right[i + 5] = right5;
            right[i + 6] = right6;
            right[i + 7] = right7;
            right[i + 8] = right8;
            right[i + 9] = right9;
            right[i + 10] = right10;
            right[i + 11] = right11;
        }
        for (; i < i_end0; i++) {
            float right0 = right[i];
            #pragma GCC unroll 1
            for (long j = 0; j < n; j++) {
                right0 = right0 + a[i * n + j] * x[j];
            }
            right[i] = right0;
        }
    }
    const long j_end0 = n;
    long j = 0;
    for (; j + 12 <= j_end0; j += 12) {
        const long i_end0 = n;
        long i = 0;
        if (i + 8 <= i_end0) {
            i = i_end0 - 8;
            float_x8 left0 = *(const float_x8 *)&left[i];
            float_x8 a0 = *(const float_x8 *)&a[j * n + i];
            left0 = left0 + a0 * y[j];
            float_x8 a1 = *(const float_x8 *)&a[(j + 1) * n + i];
            left0 = left0 + a1 * y[j + 1];
            float_x8 a2 = *(const float_x8 *)&a[(j + 2) * n + i];
            left0 = left0 + a2 * y[j + 2];
            float_x8 a3 = *(const float_x8 *)&a[(j + 3) * n + i];
            left0 = left0 + a3 * y[j + 3];
            float_x8 a4 = *(const float_x8 *)&a[(j + 4) * n + i];
            left0 = left0 + a4 * y[j + 4];
            float_x8 a5 = *(const float_x8 *)&a[(j + 5) * n + i];
            left0 = left0 + a5 * y[j + 5];
            float_x8 a6 = *(const float_x8 *)&a[(j + 6) * n + i];
            left0 = left0 + a6 * y[j + 6];
            float_x8 a7 = *(const float_x8 *)&a[(j + 7) * n + i];
            left0 = left0 + a7 * y[j + 7];
            float_x8 a8 = *(const float_x8 *)&a[(j + 8) * n + i];
            left0 = left0 + a8 * y[j + 8];
            float_x8 a9 = *(const float_x8 *)&a[(j + 9) * n + i];
            left0 = left0 + a9 * y[j + 9];
            float_x8 a10 = *(const float_x8 *)&a[(j + 10) * n + i];
            left0 = left0 + a10 * y[j + 10];
            float_x8 a11 = *(const float_x8 *)&a[(j + 11) * n + i];
            left0 = left0 + a11 * y[j + 11];
            i = 0;
            for (; i + 8 < i_end0; i += 8) {
                float_x8 left1 = *(const float_x8 *)&left[i];
                float_x8 a12 = *(const float_x8 *)&a[j * n + i];
                left1 = left1 + a12 * y[j];
                float_x8 a13 = *(const float_x8 *)&a[(j + 1) * n + i];
                left1 = left1 + a13 * y[j + 1];
                float_x8 a14 = *(const float_x8 *)&a[(j + 2) * n + i];
                left1 = left1 + a14 * y[j + 2];
                float_x8 a15 = *(const float_x8 *)&a[(j + 3) * n + i];
                left1 = left1 + a15 * y[j + 3];
                float_x8 a16 = *(const float_x8 *)&a[(j + 4) * n + i];
                left1 = left1 + a16 * y[j + 4];
                float_x8 a17 = *(const float_x8 *)&a[(j + 5) * n + i];
                left1 = left1 + a17 * y[j + 5];
                float_x8 a18 = *(const float_x8 *)&a[(j + 6) * n + i];
                left1 = left1 + a18 * y[j + 6];
                float_x8 a19 = *(const float_x8 *)&a[(j + 7) * n + i];
                left1 = left1 + a19 * y[j + 7];
                float_x8 a20 = *(const float_x8 *)&a[(j + 8) * n + i];
                left1 = left1 + a20 * y[j + 8];
                float_x8 a21 = *(const float_x8 *)&a[(j + 9) * n + i];
                left1 = left1 + a21 * y[j + 9];
                float_x8 a22 = *(const float_x8 *)&a[(j + 10) * n + i];
                left1 = left1 + a22 * y[j + 10];
                float_x8 a23 = *(const float_x8 *)&a[(j + 11) * n + i];
                left1 = left1 + a23 * y[j + 11];
                *(float_x8 *)&left[i] = left1;
            }
            i = i_end0 - 8;
            *(float_x8 *)&left[i] = left0;
        } else {
            #pragma GCC unroll 1
            for (; i < i_end0; i++) {
                float left0 = left[i];
                left0 = left0 + a[j * n + i] * y[j];
                left0 = left0 + a[(j + 1) * n + i] * y[j + 1];
                left0 = left0 + a[(j + 2) * n + i] * y[j + 2];
                left0 = left0 + a[(j + 3) * n + i] * y[j + 3];
                left0 = left0 + a[(j + 4) * n + i] * y[j + 4];
                left0 = left0 + a[(j + 5) * n + i] * y[j + 5];
                left0 = left0 + a[(j + 6) * n + i] * y[j + 6];
                left0 = left0 + a[(j + 7) * n + i] * y[j + 7];
                left0 = left0 + a[(j + 8) * n + i] * y[j + 8];
                left0 = left0 + a[(j + 9) * n + i] * y[j + 9];
                left0 = left0 + a[(j + 10) * n + i] * y[j + 10];
                left0 = left0 + a[(j + 11) * n + i] * y[j + 11];
                left[i] = left0;
            }
        }
    }
    for (; j < j_end0; j++) {
        const long i_end0 = n;
        long i = 0;
        if (i + 8 <= i_end0) {
            i = i_end0 - 8;
            float_x8 left0 = *(const float_x8 *)&left[i];
            float_x8 a0 = *(const float_x8 *)&a[j * n + i];
            left0 = left0 + a0 * y[j];
            i = 0;
            #pragma GCC unroll 1
            for (; i + 8 < i_end0; i += 8) {
                float_x8 left1 = *(const float_x8 *)&left[i];
                float_x8 a1 = *(const float_x8 *)&a[j * n + i];
                left1 = left1 + a1 * y[j];
                *(float_x8 *)&left[i] = left1;
            }
            i = i_end0 - 8;
            *(float_x8 *)&left[i] = left0;
        } else {
            #pragma GCC unroll 1
            for (; i < i_end0; i++) {
                float left0 = left[i];
                left0 = left0 + a[j * n + i] * y[j];
                left[i] = left0;
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_matvec_pair_0(unsigned long n_given, const float *a, const float *x, const float *y,
    float *right, float *left)
{
    int fits = 1;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long left_first = 0;
    const long left_end = itercomp_times(n - 1 + 1, 4, &fits);
    const long right_first = 0;
    const long right_end = itercomp_times(n - 1 + 1, 4, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(n - 1 + 1, 4, &fits);
    const long y_first = 0;
    const long y_end = itercomp_times(n - 1 + 1, 4, &fits);
    if (!itercomp_apart(a, a_first, a_end, left, left_first, left_end)) return 0;
    if (!itercomp_apart(a, a_first, a_end, right, right_first, right_end)) return 0;
    if (!itercomp_apart(left, left_first, left_end, right, right_first, right_end)) return 0;
    if (!itercomp_apart(left, left_first, left_end, x, x_first, x_end)) return 0;
    if (!itercomp_apart(left, left_first, left_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(right, right_first, right_end, x, x_first, x_end)) return 0;
    if (!itercomp_apart(right, right_first, right_end, y, y_first, y_end)) return 0;
    if (!fits) return 0;
    itercomp_matvec_pair_0_loops(n, a, x, y, right, left);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void matvec_pair(size_t n, const float a[n][n], const float *x, const float *y, float *right,
                 float *left)
{
    { 
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Weverything"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wuseless-cast"
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wlong-long"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wlogical-op"
if (itercomp_matvec_pair_0(n, (const float *)a, x, y, right, left)) {} else {
#pragma GCC diagnostic pop

    for (size_t i = 0; i < n; i++) {
        float row = 0, column = 0;
        for (size_t j = 0; j < n; j++) {
            row += a[i][j] * x[j];
            column += a[j][i] * y[j];
        }
        right[i] = row;
        left[i] = column;
    } } }
}
