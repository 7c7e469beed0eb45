// {"STRUCTURE": "split", "SPLIT_STRIP_I": 1024, "SPLIT_B1_ORDER": "i", "SPLIT_B1_VECTOR": "i", "SPLIT_B1_VECTOR_BYTES": 32, "SPLIT_B1_JAM_I": 8, "SPLIT_B1_TILE_I": 2000000, "SPLIT_B1_PAD_BYTES": 0, "SPLIT_B1_PREFETCH": 0, "SPLIT_B1_UNROLL": 1, "SPLIT_B2_ORDER": "i_k", "SPLIT_B2_VECTOR": "none", "SPLIT_B2_VECTOR_BYTES": 32, "SPLIT_B2_JAM_I": 12, "SPLIT_B2_JAM_K": 1, "SPLIT_B2_TILE_I": 2000000, "SPLIT_B2_TILE_K": 64, "SPLIT_B2_PACK_H": 0, "SPLIT_B2_PAD_BYTES": 64, "SPLIT_B2_PREFETCH": 0, "SPLIT_B2_UNROLL": 1, "SPLIT_B3_ORDER": "i", "SPLIT_B3_VECTOR": "i", "SPLIT_B3_VECTOR_BYTES": 32, "SPLIT_B3_JAM_I": 4, "SPLIT_B3_TILE_I": 2000000, "SPLIT_B3_PAD_BYTES": 0, "SPLIT_B3_PREFETCH": 0, "SPLIT_B3_UNROLL": 1}
#include <stdint.h>

/* A filter in Q15, rounded and saturated. */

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

#ifndef ITERCOMP_FREE
#define ITERCOMP_FREE 0
typedef __UINTPTR_TYPE__ __attribute__((may_alias)) itercomp_owner;
/* The offset of a slot that is now the caller's, or -1 if all are taken. It never waits.
   A slot starts with the address of its owner's stack frame. No two running calls share a frame,
   so a slot that bears ours was left by longjmp or cancellation, and is free. */
ITERCOMP_INLINE long itercomp_claim(char *pool_, long slots_, long pitch_, const void *frame_)
{
    const itercomp_owner caller_ = (itercomp_owner)frame_;
    /* A thread starts where it did before, so its buffers stay in its own cache. */
    const long first_ = (long)((caller_ >> 14) % 8191 * 40503 >> 8);
    long try_;
    for (try_ = first_; try_ < first_ + slots_; try_++) {
        const long offset_ = try_ % slots_ * pitch_;
        itercomp_owner *const owner_ = (itercomp_owner *)(void *)(pool_ + offset_);
        itercomp_owner found_ = __atomic_load_n(owner_, __ATOMIC_RELAXED);
        if ((found_ == ITERCOMP_FREE || found_ == caller_) &&
            __atomic_compare_exchange_n(owner_, &found_, caller_, 0, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED))
            return offset_;
    }
    return -1;
}
ITERCOMP_INLINE void itercomp_release(char *slot_)
{
    __atomic_store_n((itercomp_owner *)(void *)slot_, ITERCOMP_FREE, __ATOMIC_RELEASE);
}
#endif

/* Loop 1 of fir_q15, by itercomp: STRUCTURE=split, STRIP_I=1024, B1_VECTOR=i, B1_VECTOR_BYTES=32,
   B1_JAM_I=8, B1_UNROLL=1, B2_ORDER=i_k, B2_VECTOR=none, B2_VECTOR_BYTES=0, B2_JAM_I=12,
   B2_JAM_K=1, B2_TILE_I=0, B2_TILE_K=0, B2_PACK_H=0, B2_PAD_BYTES=0, B2_UNROLL=1, B3_VECTOR=i,
   B3_VECTOR_BYTES=32, B3_JAM_I=4, B3_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_fir_q15_0_loops(long n, long taps, const short *__restrict h, const short *__restrict x,
    short *__restrict y, long *__restrict sum_1)
{
    typedef long long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef short short_x4 __attribute__((vector_size(8), aligned(2), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef unsigned char unsigned_char_x32 __attribute__((vector_size(32), aligned(1), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i_strip = 0; i_strip < n; i_strip += 1024) {
        {
            const long i_end0 = itercomp_min(n, i_strip + 1024);
            long i = i_strip;
            if (i + 4 <= i_end0) {
                i = i_end0 - 4;
                long_x4 sum0 = {0};
                sum0 = (long_x4){16384l, 16384l, 16384l, 16384l};
                i = i_strip;
                for (; i + 32 <= i_end0; i += 32) {
                    long_x4 sum1 = {0};
                    long_x4 sum2 = {0};
                    long_x4 sum3 = {0};
                    long_x4 sum4 = {0};
                    long_x4 sum5 = {0};
                    long_x4 sum6 = {0};
                    long_x4 sum7 = {0};
                    long_x4 sum8 = {0};
                    sum1 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum2 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum3 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum4 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum5 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum6 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum7 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    sum8 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    *(long_x4 *)&sum_1[i - i_strip] = sum1;
                    *(long_x4 *)&sum_1[i - i_strip + 4] = sum2;
                    *(long_x4 *)&sum_1[i - i_strip + 8] = sum3;
                    *(long_x4 *)&sum_1[i - i_strip + 12] = sum4;
                    *(long_x4 *)&sum_1[i - i_strip + 16] = sum5;
                    *(long_x4 *)&sum_1[i - i_strip + 20] = sum6;
                    *(long_x4 *)&sum_1[i - i_strip + 24] = sum7;
                    *(long_x4 *)&sum_1[i - i_strip + 28] = sum8;
                }
                #pragma GCC unroll 1
                for (; i + 4 < i_end0; i += 4) {
                    long_x4 sum1 = {0};
                    sum1 = (long_x4){16384l, 16384l, 16384l, 16384l};
                    *(long_x4 *)&sum_1[i - i_strip] = sum1;
                }
                i = i_end0 - 4;
                *(long_x4 *)&sum_1[i - i_strip] = sum0;
            } else {
                #pragma GCC unroll 1
                for (; i < i_end0; i++) {
                    long sum0 = 0;
                    sum0 = 16384l;
                    sum_1[i - i_strip] = sum0;
                }
            }
        }
        {
            const long i_end0 = itercomp_min(n, i_strip + 1024);
            long i = i_strip;
            for (; i + 12 <= i_end0; i += 12) {
                long sum0 = sum_1[i - i_strip];
                long sum1 = sum_1[i - i_strip + 1];
                long sum2 = sum_1[i - i_strip + 2];
                long sum3 = sum_1[i - i_strip + 3];
                long sum4 = sum_1[i - i_strip + 4];
                long sum5 = sum_1[i - i_strip + 5];
                long sum6 = sum_1[i - i_strip + 6];
                long sum7 = sum_1[i - i_strip + 7];
                long sum8 = sum_1[i - i_strip + 8];
                long sum9 = sum_1[i - i_strip + 9];
                long sum10 = sum_1[i - i_strip + 10];
                long sum11 = sum_1[i - i_strip + 11];
                for (long k = 0; k < taps; k++) {
                    sum0 = sum0 + (long)((int)h[k] * (int)x[i + k]);
                    sum1 = sum1 + (long)((int)h[k] * (int)x[i + k + 1]);
                    sum2 = sum2 + (long)((int)h[k] * (int)x[i + k + 2]);
                    sum3 = sum3 + (long)((int)h[k] * (int)x[i + k + 3]);
                    sum4 = sum4 + (long)((int)h[k] * (int)x[i + k + 4]);
                    sum5 = sum5 + (long)((int)h[k] * (int)x[i + k + 5]);
                    sum6 = sum6 + (long)((int)h[k] * (int)x[i + k + 6]);
                    sum7 = sum7 + (long)((int)h[k] * (int)x[i + k + 7]);
                    sum8 = sum8 + (long)((int)h[k] * (int)x[i + k + 8]);
                    sum9 = sum9 + (long)((int)h[k] * (int)x[i + k + 9]);
                    sum10 = sum10 + (long)((int)h[k] * (int)x[i + k + 10]);
                    sum11 = sum11 + (long)((int)h[k] * (int)x[i + k + 11]);
                }
                sum_1[i - i_strip] = sum0;
                sum_1[i - i_strip + 1] = sum1;
                sum_1[i - i_strip + 2] = sum2;
                sum_1[i - i_strip + 3] = sum3;
                sum_1[i - i_strip + 4] = sum4;
                sum_1[i - i_strip + 5] = sum5;
                sum_1[i - i_strip + 6] = sum6;
                sum_1[i - i_strip + 7] = sum7;
                sum_1[i - i_strip + 8] = sum8;
                sum_1[i - i_strip + 9] = sum9;
                sum_1[i - i_strip + 10] = sum10;
                sum_1[i - i_strip + 11] = sum11;
            }
            for (; i < i_end0; i++) {
                long sum0 = sum_1[i - i_strip];
                #pragma GCC unroll 1
                for (long k = 0; k < taps; k++) {
                    sum0 = sum0 + (long)((int)h[k] * (int)x[i + k]);
                }
                sum_1[i - i_strip] = sum0;
            }
        }
        const long i_end0 = itercomp_min(n, i_strip + 1024);
        long i = i_strip;
        if (i + 4 <= i_end0) {
            i = i_end0 - 4;
            short_x4 y0 = {0};
            long_x4 sum0 = *(const long_x4 *)&sum_1[i - i_strip];
            long_x4 sum1 = sum0 >> (long)15;
            const long_long_x4 mask0 = (long_long_x4)(sum1 > (long_x4){32767l, 32767l, 32767l, 32767l});
            const long_x4 t0 = (long_x4){32767l, 32767l, 32767l, 32767l};
            const long s0 = (-32768l);
            const long_x4 t1 = (long_x4){s0, s0, s0, s0};
            long_x4 t2 = {0};
            for (long lane = 0; lane < 4; lane++) {
                t2[lane] = sum1[lane] < t1[lane] ? t1[lane] : sum1[lane];
            }
            const unsigned_char_x32 t3 = (unsigned_char_x32)(long_x4)((mask0 & (long_long_x4)t0) | (~mask0 & (long_long_x4)t2));
            const int_x8 t4 = (int_x8)__builtin_shufflevector(t3, t3, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
            y0 = (short_x4)((long_long_x4)__builtin_shufflevector(t4, t4, 0, 4, 0, 4, 0, 4, 0, 4))[0];
            i = i_strip;
            for (; i + 16 <= i_end0; i += 16) {
                short_x4 y1 = {0};
                short_x4 y2 = {0};
                short_x4 y3 = {0};
                short_x4 y4 = {0};
                long_x4 sum2 = *(const long_x4 *)&sum_1[i - i_strip];
                long_x4 sum3 = sum2 >> (long)15;
                const long_long_x4 mask1 = (long_long_x4)(sum3 > (long_x4){32767l, 32767l, 32767l, 32767l});
                const long_x4 t5 = (long_x4){32767l, 32767l, 32767l, 32767l};
                const long s1 = (-32768l);
                const long_x4 t6 = (long_x4){s1, s1, s1, s1};
                long_x4 t7 = {0};
                for (long lane = 0; lane < 4; lane++) {
                    t7[lane] = sum3[lane] < t6[lane] ? t6[lane] : sum3[lane];
                }
                const unsigned_char_x32 t8 = (unsigned_char_x32)(long_x4)((mask1 & (long_long_x4)t5) | (~mask1 & (long_long_x4)t7));
                const int_x8 t9 = (int_x8)__builtin_shufflevector(t8, t8, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
                y1 = (short_x4)((long_long_x4)__builtin_shufflevector(t9, t9, 0, 4, 0, 4, 0, 4, 0, 4))[0];
                long_x4 sum4 = *(const long_x4 *)&sum_1[i - i_strip + 4];
                long_x4 sum5 = sum4 >> (long)15;
                const long_long_x4 mask2 = (long_long_x4)(sum5 > (long_x4){32767l, 32767l, 32767l, 32767l});
                const long_x4 t10 = (long_x4){32767l, 32767l, 32767l, 32767l};
                const long s2 = (-32768l);
                const long_x4 t11 = (long_x4){s2, s2, s2, s2};
                long_x4 t12 = {0};
                for (long lane = 0; lane < 4; lane++) {
                    t12[lane] = sum5[lane] < t11[lane] ? t11[lane] : sum5[lane];
                }
                const unsigned_char_x32 t13 = (unsigned_char_x32)(long_x4)((mask2 & (long_long_x4)t10) | (~mask2 & (long_long_x4)t12));
                const int_x8 t14 = (int_x8)__builtin_shufflevector(t13, t13, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
                y2 = (short_x4)((long_long_x4)__builtin_shufflevector(t14, t14, 0, 4, 0, 4, 0, 4, 0, 4))[0];
                long_x4 sum6 = *(const long_x4 *)&sum_1[i - i_strip + 8];
                long_x4 sum7 = sum6 >> (long)15;
                const long_long_x4 mask3 = (long_long_x4)(sum7 > (long_x4){32767l, 32767l, 32767l, 32767l});
                const long_x4 t15 = (long_x4){32767l, 32767l, 32767l, 32767l};
                const long s3 = (-32768l);
                const long_x4 t16 = (long_x4){s3, s3, s3, s3};
                long_x4 t17 = {0};
                for (long lane = 0; lane < 4; lane++) {
                    t17[lane] = sum7[lane] < t16[lane] ? t16[lane] : sum7[lane];
                }
                const unsigned_char_x32 t18 = (unsigned_char_x32)(long_x4)((mask3 & (long_long_x4)t15) | (~mask3 & (long_long_x4)t17));
                const int_x8 t19 = (int_x8)__builtin_shufflevector(t18, t18, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
                y3 = (short_x4)((long_long_x4)__builtin_shufflevector(t19, t19, 0, 4, 0, 4, 0, 4, 0, 4))[0];
                long_x4 sum8 = *(const long_x4 *)&sum_1[i - i_strip + 12];
                long_x4 sum9 = sum8 >> (long)15;
                const long_long_x4 mask4 = (long_long_x4)(sum9 > (long_x4){32767l, 32767l, 32767l, 32767l});
                const long_x4 t20 = (long_x4){32767l, 32767l, 32767l, 32767l};
                const long s4 = (-32768l);
                const long_x4 t21 = (long_x4){s4, s4, s4, s4};
                long_x4 t22 = {0};
                for (long lane = 0; lane < 4; lane++) {
                    t22[lane] = sum9[lane] < t21[lane] ? t21[lane] : sum9[lane];
                }
                const unsigned_char_x32 t23 = (unsigned_char_x32)(long_x4)((mask4 & (long_long_x4)t20) | (~mask4 & (long_long_x4)t22));
                const int_x8 t24 = (int_x8)__builtin_shufflevector(t23, t23, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
                y4 = (short_x4)((long_long_x4)__builtin_shufflevector(t24, t24, 0, 4, 0, 4, 0, 4, 0, 4))[0];
                *(short_x4 *)&y[i] = y1;
                *(short_x4 *)&y[i + 4] = y2;
                *(short_x4 *)&y[i + 8] = y3;
                *(short_x4 *)&y[i + 12] = y4;
            }
            #pragma GCC unroll 1
            for (; i + 4 < i_end0; i += 4) {
                short_x4 y1 = {0};
                long_x4 sum2 = *(const long_x4 *)&sum_1[i - i_strip];
                long_x4 sum3 = sum2 >> (long)15;
                const long_long_x4 mask1 = (long_long_x4)(sum3 > (long_x4){32767l, 32767l, 32767l, 32767l});
                const long_x4 t5 = (long_x4){32767l, 32767l, 32767l, 32767l};
                const long s1 = (-32768l);
                const long_x4 t6 = (long_x4){s1, s1, s1, s1};
                long_x4 t7 = {0};
                for (long lane = 0; lane < 4; lane++) {
                    t7[lane] = sum3[lane] < t6[lane] ? t6[lane] : sum3[lane];
                }
                const unsigned_char_x32 t8 = (unsigned_char_x32)(long_x4)((mask1 & (long_long_x4)t5) | (~mask1 & (long_long_x4)t7));
                const int_x8 t9 = (int_x8)__builtin_shufflevector(t8, t8, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 0, 1, 8, 9, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25, 16, 17, 24, 25);
                y1 = (short_x4)((long_long_x4)__builtin_shufflevector(t9, t9, 0, 4, 0, 4, 0, 4, 0, 4))[0];
                *(short_x4 *)&y[i] = y1;
            }
            i = i_end0 - 4;
            *(short_x4 *)&y[i] = y0;
        } else {
            #pragma GCC unroll 1
            for (; i < i_end0; i++) {
                short y0 = 0;
                long sum0 = sum_1[i - i_strip] >> 15;
                y0 = (short)(sum0 > 32767l ? 32767l : (sum0 < (-32768l) ? (-32768l) : sum0));
                y[i] = y0;
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_fir_q15_0(int n_given, int taps_given, const short *h, const short *x, short *y)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    const long taps __attribute__((unused)) = (long)taps_given;
    if (!(n >= 1)) return 0;
    if (!(taps >= 1)) return 0;
    /* What is written overlaps nothing else. */
    const long h_first = 0;
    const long h_end = itercomp_times(taps - 1 + 1, 2, &fits);
    const long y_first = 0;
    const long y_end = itercomp_times(n - 1 + 1, 2, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(n + taps - 2 + 1, 2, &fits);
    if (!itercomp_apart(h, h_first, h_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(x, x_first, x_end, y, y_first, y_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x16384\n"
            ".pushsection .bss.itercomp_pool1_32x16384,\"awG\",%nobits,itercomp_pool1_32x16384,comdat\n"
            ".weak itercomp_pool1_32x16384\n"
            ".hidden itercomp_pool1_32x16384\n"
            ".balign 64\n"
            "itercomp_pool1_32x16384: .zero 524288\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x16384[] __asm__("itercomp_pool1_32x16384");
    char *const pool = itercomp_pool1_32x16384;
    const long slot = itercomp_claim(pool, 32, 16384, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    long *const sum_1 = (long *)(void *)(start + 0);
    itercomp_fir_q15_0_loops(n, taps, h, x, y, sum_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void fir_q15(int n, int taps, const int16_t *x, const int16_t *h, int16_t *y)
{
    { if (itercomp_fir_q15_0(n, taps, h, x, y)) {} else {
    for (int i = 0; i < n; i++) {
        int64_t sum = 1 << 14;
        for (int k = 0; k < taps; k++)
            sum += (int32_t)h[k] * x[i + k];
        sum >>= 15;
        y[i] = (int16_t)(sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum);
    } } }
}
