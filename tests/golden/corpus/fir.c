// {"STRUCTURE": "split", "SPLIT_ORDER": "i_k", "SPLIT_VECTOR": "i", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 12, "SPLIT_JAM_K": 1, "SPLIT_TILE_I": 500000, "SPLIT_TILE_K": 128, "SPLIT_PACK_H": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
#include <stddef.h>

/* A finite impulse response filter; x has n + taps - 1 samples. */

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

/* Loop 1 of fir, by itercomp: STRUCTURE=split, ORDER=i_k, VECTOR=i, VECTOR_BYTES=32, JAM_I=12,
   JAM_K=1, TILE_I=0, TILE_K=0, PACK_H=0, PAD_BYTES=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_fir_0_loops(long n, long taps, const float *__restrict h, const float *__restrict x,
    float *__restrict y)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        float y0 = 0;
        y0 = 0.0f;
        y[i] = y0;
    }
    const long i_end0 = n;
    long i = 0;
    for (; i + 96 <= i_end0; i += 96) {
        float_x8 y0 = *(const float_x8 *)&y[i];
        float_x8 y1 = *(const float_x8 *)&y[i + 8];
        float_x8 y2 = *(const float_x8 *)&y[i + 16];
        float_x8 y3 = *(const float_x8 *)&y[i + 24];
        float_x8 y4 = *(const float_x8 *)&y[i + 32];
        float_x8 y5 = *(const float_x8 *)&y[i + 40];
        float_x8 y6 = *(const float_x8 *)&y[i + 48];
        float_x8 y7 = *(const float_x8 *)&y[i + 56];
        float_x8 y8 = *(const float_x8 *)&y[i + 64];
        float_x8 y9 = *(const float_x8 *)&y[i + 72];
        float_x8 y10 = *(const float_x8 *)&y[i + 80];
        float_x8 y11 = *(const float_x8 *)&y[i + 88];
        #pragma GCC unroll 2
        for (long k = 0; k < taps; k++) {
            float_x8 x0 = *(const float_x8 *)&x[i + taps - k - 1];
            y0 = y0 + h[k] * x0;
            float_x8 x1 = *(const float_x8 *)&x[i + taps - k + 7];
            y1 = y1 + h[k] * x1;
            float_x8 x2 = *(const float_x8 *)&x[i + taps - k + 15];
            y2 = y2 + h[k] * x2;
            float_x8 x3 = *(const float_x8 *)&x[i + taps - k + 23];
            y3 = y3 + h[k] * x3;
            float_x8 x4 = *(const float_x8 *)&x[i + taps - k + 31];
            y4 = y4 + h[k] * x4;
            float_x8 x5 = *(const float_x8 *)&x[i + taps - k + 39];
            y5 = y5 + h[k] * x5;
            float_x8 x6 = *(const float_x8 *)&x[i + taps - k + 47];
            y6 = y6 + h[k] * x6;
            float_x8 x7 = *(const float_x8 *)&x[i + taps - k + 55];
            y7 = y7 + h[k] * x7;
            float_x8 x8 = *(const float_x8 *)&x[i + taps - k + 63];
            y8 = y8 + h[k] * x8;
            float_x8 x9 = *(const float_x8 *)&x[i + taps - k + 71];
            y9 = y9 + h[k] * x9;
            float_x8 x10 = *(const float_x8 *)&x[i + taps - k + 79];
            y10 = y10 + h[k] * x10;
            float_x8 x11 = *(const float_x8 *)&x[i + taps - k + 87];
            y11 = y11 + h[k] * x11;
        }
        *(float_x8 *)&y[i] = y0;
        *(float_x8 *)&y[i + 8] = y1;
        *(float_x8 *)&y[i + 16] = y2;
        *(float_x8 *)&y[i + 24] = y3;
        *(float_x8 *)&y[i + 32] = y4;
        *(float_x8 *)&y[i + 40] = y5;
        *(float_x8 *)&y[i + 48] = y6;
        *(float_x8 *)&y[i + 56] = y7;
        *(float_x8 *)&y[i + 64] = y8;
        *(float_x8 *)&y[i + 72] = y9;
        *(float_x8 *)&y[i + 80] = y10;
        *(float_x8 *)&y[i + 88] = y11;
    }
    for (; i + 8 <= i_end0; i += 8) {
        float_x8 y0 = *(const float_x8 *)&y[i];
        #pragma GCC unroll 1
        for (long k = 0; k < taps; k++) {
            float_x8 x0 = *(const float_x8 *)&x[i + taps - k - 1];
            y0 = y0 + h[k] * x0;
        }
        *(float_x8 *)&y[i] = y0;
    }
    if (i < i_end0 && i_end0 - 8 >= 0) {
        const long done0 = i + 8 - i_end0;
        i = i_end0 - 8;
        const long first_lane0 = done0;
        const long end_lane0 = 8;
        {
            float_x8 y0 = *(const float_x8 *)&y[i];
            const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
            y0 = (float_x8)((int_x8)y0 | ~active0);
            #pragma GCC unroll 1
            for (long k = 0; k < taps; k++) {
                float_x8 x0 = *(const float_x8 *)&x[i + taps - k - 1];
                const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                x0 = (float_x8)((int_x8)x0 | ~active1);
                y0 = y0 + h[k] * x0;
            }
            const float_x8 t0 = y0;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                y[lane + i] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        i = i_end0;
    }
    for (; i < i_end0; i++) {
        float y0 = y[i];
        #pragma GCC unroll 1
        for (long k = 0; k < taps; k++) {
            y0 = y0 + h[k] * x[i + taps - k - 1];
        }
        y[i] = y0;
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_fir_0(unsigned long n_given, unsigned long taps_given, const float *h, const float *x,
    float *y)
{
    int fits = 1;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(taps_given <= 1099511627776ul)) return 0;
    const long taps __attribute__((unused)) = (long)taps_given;
    if (!(n >= 1)) return 0;
    if (!(taps >= 1)) return 0;
    if (!fits) return 0;
    itercomp_fir_0_loops(n, taps, h, x, y);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void fir(size_t n, size_t taps, const float *restrict x, const float *restrict h, float *restrict y)
{
    { if (itercomp_fir_0(n, taps, h, x, y)) {} else {
    for (size_t i = 0; i < n; i++) {
        float sum = 0;
        for (size_t k = 0; k < taps; k++)
            sum += h[k] * x[i + taps - 1 - k];
        y[i] = sum;
    } } }
}
