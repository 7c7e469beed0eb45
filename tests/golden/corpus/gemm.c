// {"STRUCTURE": "split", "SPLIT_STRIP_I": 256, "SPLIT_STRIP_J": 500, "SPLIT_ORDER": "j_i_p", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 5, "SPLIT_JAM_J": 2, "SPLIT_JAM_P": 1, "SPLIT_TILE_I": 400, "SPLIT_TILE_J": 500, "SPLIT_TILE_P": 200, "SPLIT_PACK_A": 0, "SPLIT_PACK_B": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
#include <stddef.h>

/* c = alpha a b + beta c. */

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

/* Loop 1 of gemm, by itercomp: STRUCTURE=split, STRIP_I=256, STRIP_J=500, ORDER=j_i_p, VECTOR=j,
   VECTOR_BYTES=32, JAM_I=5, JAM_J=2, JAM_P=1, TILE_I=0, TILE_J=512, TILE_P=200, PACK_A=0, PACK_B=1,
   PAD_BYTES=64, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_gemm_0_loops(long m, long n, long k, float alpha, float beta, const float *__restrict a,
    const float *__restrict b, float *__restrict c, float *__restrict b_packed,
    float *__restrict sum_1)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i_strip = 0; i_strip < m; i_strip += 256) {
        for (long j_strip = 0; j_strip < n; j_strip += 500) {
            for (long i = i_strip; i < itercomp_min(m, i_strip + 256); i++) {
                for (long j = j_strip; j < itercomp_min(n, j_strip + 500); j++) {
                    float sum0 = 0;
                    sum0 = 0.0f;
                    sum_1[500 * i + j - 500 * i_strip - j_strip] = sum0;
                }
            }
            for (long j_tile = j_strip; j_tile < itercomp_min(j_strip + 500, n); j_tile += 512) {
                for (long p_tile = 0; p_tile < k; p_tile += 200) {
                    for (long p = p_tile; p < itercomp_min(k, p_tile + 200); p++) {
                        for (long j = j_tile; j < itercomp_min(j_strip + 500, n); j += 16) {
                            if (j_strip >= j - 484 && n >= j + 16) {
                                for (long lane = 0; lane < 16; lane++) {
                                    b_packed[(j - j_tile) / 16 * 3216 + lane + 16 * p - 16 * p_tile] = b[p * n + lane + j];
                                }
                            } else {
                                #pragma GCC unroll 1
                                for (long lane = 0; lane < 16; lane++) {
                                    b_packed[(j - j_tile) / 16 * 3216 + lane + 16 * p - 16 * p_tile] = (j_strip >= lane + j - 499 && lane + j < n) ? b[p * n + lane + j] : 0.0f;
                                }
                            }
                        }
                    }
                    const long j_end0 = itercomp_min(n, j_strip + 500);
                    long j = j_tile;
                    for (; j + 16 <= j_end0; j += 16) {
                        const long i_end0 = itercomp_min(m, i_strip + 256);
                        long i = i_strip;
                        for (; i + 5 <= i_end0; i += 5) {
                            float_x8 sum0 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip];
                            float_x8 sum1 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 8];
                            float_x8 sum2 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 500];
                            float_x8 sum3 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 508];
                            float_x8 sum4 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1000];
                            float_x8 sum5 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1008];
                            float_x8 sum6 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1500];
                            float_x8 sum7 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1508];
                            float_x8 sum8 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 2000];
                            float_x8 sum9 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 2008];
                            #pragma GCC unroll 2
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 200); p++) {
                                float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + 16 * p - 16 * p_tile];
                                sum0 = sum0 + a[i * k + p] * b0;
                                float_x8 b1 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + 16 * p - 16 * p_tile + 8];
                                sum1 = sum1 + a[i * k + p] * b1;
                                sum2 = sum2 + a[(i + 1) * k + p] * b0;
                                sum3 = sum3 + a[(i + 1) * k + p] * b1;
                                sum4 = sum4 + a[(i + 2) * k + p] * b0;
                                sum5 = sum5 + a[(i + 2) * k + p] * b1;
                                sum6 = sum6 + a[(i + 3) * k + p] * b0;
                                sum7 = sum7 + a[(i + 3) * k + p] * b1;
                                sum8 = sum8 + a[(i + 4) * k + p] * b0;
                                sum9 = sum9 + a[(i + 4) * k + p] * b1;
                            }
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip] = sum0;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 8] = sum1;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 500] = sum2;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 508] = sum3;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1000] = sum4;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1008] = sum5;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1500] = sum6;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 1508] = sum7;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 2000] = sum8;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 2008] = sum9;
                        }
                        for (; i < i_end0; i++) {
                            float_x8 sum0 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip];
                            float_x8 sum1 = *(const float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 8];
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 200); p++) {
                                float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + 16 * p - 16 * p_tile];
                                sum0 = sum0 + a[i * k + p] * b0;
                                float_x8 b1 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + 16 * p - 16 * p_tile + 8];
                                sum1 = sum1 + a[i * k + p] * b1;
                            }
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip] = sum0;
                            *(float_x8 *)&sum_1[500 * i + j - 500 * i_strip - j_strip + 8] = sum1;
                        }
                    }
                    for (; j < j_end0; j += 8) {
                        const long first_lane0 = 0;
                        const long end_lane0 = itercomp_min(8, j_end0 - j);
                        const long i_end0 = itercomp_min(m, i_strip + 256);
                        long i = i_strip;
                        for (; i + 5 <= i_end0; i += 5) {
                            float_x8 sum0;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip];
                                    __asm__ __volatile__("");
                                }
                                sum0 = t0;
                            }
                            const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                            sum0 = (float_x8)((int_x8)sum0 | ~active0);
                            float_x8 sum1;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 500];
                                    __asm__ __volatile__("");
                                }
                                sum1 = t0;
                            }
                            sum1 = (float_x8)((int_x8)sum1 | ~active0);
                            float_x8 sum2;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 1000];
                                    __asm__ __volatile__("");
                                }
                                sum2 = t0;
                            }
                            sum2 = (float_x8)((int_x8)sum2 | ~active0);
                            float_x8 sum3;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 1500];
                                    __asm__ __volatile__("");
                                }
                                sum3 = t0;
                            }
                            sum3 = (float_x8)((int_x8)sum3 | ~active0);
                            float_x8 sum4;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 2000];
                                    __asm__ __volatile__("");
                                }
                                sum4 = t0;
                            }
                            sum4 = (float_x8)((int_x8)sum4 | ~active0);
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 200); p++) {
                                float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + (j - j_tile) % 16 + 16 * p - 16 * p_tile];
                                const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                                b0 = (float_x8)((int_x8)b0 | ~active1);
                                sum0 = sum0 + a[i * k + p] * b0;
                                sum1 = sum1 + a[(i + 1) * k + p] * b0;
                                sum2 = sum2 + a[(i + 2) * k + p] * b0;
                                sum3 = sum3 + a[(i + 3) * k + p] * b0;
                                sum4 = sum4 + a[(i + 4) * k + p] * b0;
                            }
                            {
                                const float_x8 t0 = sum0;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    sum_1[lane + 500 * i + j - 500 * i_strip - j_strip] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                            {
                                const float_x8 t0 = sum1;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 500] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                            {
                                const float_x8 t0 = sum2;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 1000] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                            {
                                const float_x8 t0 = sum3;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 1500] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                            const float_x8 t0 = sum4;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                sum_1[lane + 500 * i + j - 500 * i_strip - j_strip + 2000] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                        for (; i < i_end0; i++) {
                            float_x8 sum0;
                            {
                                float_x8 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 500 * i + j - 500 * i_strip - j_strip];
                                    __asm__ __volatile__("");
                                }
                                sum0 = t0;
                            }
                            const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                            sum0 = (float_x8)((int_x8)sum0 | ~active0);
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 200); p++) {
                                float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 16 * 3216 + (j - j_tile) % 16 + 16 * p - 16 * p_tile];
                                const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                                b0 = (float_x8)((int_x8)b0 | ~active1);
                                sum0 = sum0 + a[i * k + p] * b0;
                            }
                            const float_x8 t0 = sum0;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                sum_1[lane + 500 * i + j - 500 * i_strip - j_strip] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                    }
                }
            }
            for (long i = i_strip; i < itercomp_min(m, i_strip + 256); i++) {
                for (long j = j_strip; j < itercomp_min(n, j_strip + 500); j++) {
                    float c0 = c[i * n + j];
                    c0 = alpha * sum_1[500 * i + j - 500 * i_strip - j_strip] + beta * c0;
                    c[i * n + j] = c0;
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_gemm_0(float alpha, float beta, unsigned long k_given, unsigned long m_given,
    unsigned long n_given, const float *a, const float *b, float *c)
{
    int fits = 1;
    if (!(m_given <= 1099511627776ul)) return 0;
    const long m __attribute__((unused)) = (long)m_given;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(k_given <= 1099511627776ul)) return 0;
    const long k __attribute__((unused)) = (long)k_given;
    if (!(k >= 1)) return 0;
    if (!(m >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(k >= 0)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(m - 1, k, &fits) + k - 1 + 1, 4, &fits);
    const long c_first = 0;
    const long c_end = itercomp_times(itercomp_times(m - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(k - 1, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(a, a_first, a_end, c, c_first, c_end)) return 0;
    if (!itercomp_apart(b, b_first, b_end, c, c_first, c_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x1048576\n"
            ".pushsection .bss.itercomp_pool1_32x1048576,\"awG\",%nobits,itercomp_pool1_32x1048576,comdat\n"
            ".weak itercomp_pool1_32x1048576\n"
            ".hidden itercomp_pool1_32x1048576\n"
            ".balign 64\n"
            "itercomp_pool1_32x1048576: .zero 33554432\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x1048576[] __asm__("itercomp_pool1_32x1048576");
    char *const pool = itercomp_pool1_32x1048576;
    const long slot = itercomp_claim(pool, 32, 1048576, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    float *const b_packed = (float *)(void *)(start + 0);
    float *const sum_1 = (float *)(void *)(start + 411648);
    itercomp_gemm_0_loops(m, n, k, alpha, beta, a, b, c, b_packed, sum_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void gemm(size_t m, size_t n, size_t k, float alpha, const float *a, const float *b, float beta,
          float *c)
{
    { if (itercomp_gemm_0(alpha, beta, k, m, n, a, b, c)) {} else {
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++) {
            float sum = 0;
            for (size_t p = 0; p < k; p++)
                sum += a[i * k + p] * b[p * n + j];
            c[i * n + j] = alpha * sum + beta * c[i * n + j];
        } } }
}
