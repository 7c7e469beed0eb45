// {"NEST1_STRUCTURE": "split", "NEST1_SPLIT_STRIP_I": 8, "NEST2_STRUCTURE": "split", "NEST2_SPLIT_ORDER": "j_i_k", "NEST2_SPLIT_VECTOR": "j", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_I": 5, "NEST2_SPLIT_JAM_J": 2, "NEST2_SPLIT_JAM_K": 1, "NEST2_SPLIT_TILE_I": 64, "NEST2_SPLIT_TILE_J": 250, "NEST2_SPLIT_TILE_K": 256, "NEST2_SPLIT_PACK_Z_1": 0, "NEST2_SPLIT_PACK_Z_2": 1, "NEST2_SPLIT_PAD_BYTES": 64, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 2}
#include <math.h>
#include <stddef.h>

/* Pearson's r between n series of t samples, in the lower triangle. */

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

/* Loop 1 of correlation, by itercomp: STRUCTURE=split, STRIP_I=8. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_correlation_0_loops(long n, long t, const float *__restrict x, float *__restrict z,
    float *__restrict mean_1, float *__restrict spread_1, float *__restrict mean_2,
    float *__restrict spread_2)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i_strip = 0; i_strip < n; i_strip += 8) {
        for (long i = i_strip; i < itercomp_min(n, i_strip + 8); i++) {
            float mean0 = 0;
            float spread0 = 0;
            mean0 = 0.0f;
            spread0 = 0.0f;
            mean_1[i - i_strip] = mean0;
            spread_1[i - i_strip] = spread0;
        }
        {
            const long i_end0 = itercomp_min(n, i_strip + 8);
            long i = i_strip;
            for (; i + 8 <= i_end0; i += 8) {
                float_x8 mean0 = *(const float_x8 *)&mean_1[i - i_strip];
                for (long k = 0; k < t; k++) {
                    __builtin_prefetch((const void *)((unsigned long)x + (unsigned long)((i + 8) * t + 8 * k) * 4));
                    float_x8 x0 = {x[i * t + k], x[(i + 1) * t + k], x[(i + 2) * t + k], x[(i + 3) * t + k], x[(i + 4) * t + k], x[(i + 5) * t + k], x[(i + 6) * t + k], x[(i + 7) * t + k]};
                    mean0 = mean0 + x0;
                }
                *(float_x8 *)&mean_1[i - i_strip] = mean0;
            }
            if (i < i_end0 && i_end0 - 8 >= i_strip) {
                const long done0 = i + 8 - i_end0;
                i = i_end0 - 8;
                const long first_lane0 = done0;
                const long end_lane0 = 8;
                {
                    float_x8 mean0 = *(const float_x8 *)&mean_1[i - i_strip];
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    mean0 = (float_x8)((int_x8)mean0 | ~active0);
                    #pragma GCC unroll 1
                    for (long k = 0; k < t; k++) {
                        __builtin_prefetch((const void *)((unsigned long)x + (unsigned long)((i + 8) * t + 8 * k) * 4));
                        float_x8 x0 = {x[i * t + k], x[(i + 1) * t + k], x[(i + 2) * t + k], x[(i + 3) * t + k], x[(i + 4) * t + k], x[(i + 5) * t + k], x[(i + 6) * t + k], x[(i + 7) * t + k]};
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        x0 = (float_x8)((int_x8)x0 | ~active1);
                        mean0 = mean0 + x0;
                    }
                    const float_x8 t0 = mean0;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        mean_1[lane + i - i_strip] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
                i = i_end0;
            }
            for (; i < i_end0; i++) {
                float mean0 = mean_1[i - i_strip];
                #pragma GCC unroll 1
                for (long k = 0; k < t; k++) {
                    mean0 = mean0 + x[i * t + k];
                }
                mean_1[i - i_strip] = mean0;
            }
        }
        for (long i = i_strip; i < itercomp_min(n, i_strip + 8); i++) {
            float mean0 = 0;
            mean0 = mean_1[i - i_strip] / (float)(unsigned long)t;
            mean_2[i - i_strip] = mean0;
        }
        {
            const long i_end0 = itercomp_min(n, i_strip + 8);
            long i = i_strip;
            for (; i + 8 <= i_end0; i += 8) {
                float_x8 spread0 = *(const float_x8 *)&spread_1[i - i_strip];
                for (long k = 0; k < t; k++) {
                    __builtin_prefetch((const void *)((unsigned long)x + (unsigned long)((i + 8) * t + 8 * k) * 4));
                    float_x8 x0 = {x[i * t + k], x[(i + 1) * t + k], x[(i + 2) * t + k], x[(i + 3) * t + k], x[(i + 4) * t + k], x[(i + 5) * t + k], x[(i + 6) * t + k], x[(i + 7) * t + k]};
                    float_x8 mean0 = *(const float_x8 *)&mean_2[i - i_strip];
                    spread0 = spread0 + (x0 - mean0) * (x0 - mean0);
                }
                *(float_x8 *)&spread_1[i - i_strip] = spread0;
            }
            if (i < i_end0 && i_end0 - 8 >= i_strip) {
                const long done0 = i + 8 - i_end0;
                i = i_end0 - 8;
                const long first_lane0 = done0;
                const long end_lane0 = 8;
                {
                    float_x8 spread0 = *(const float_x8 *)&spread_1[i - i_strip];
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    spread0 = (float_x8)((int_x8)spread0 | ~active0);
                    #pragma GCC unroll 1
                    for (long k = 0; k < t; k++) {
                        __builtin_prefetch((const void *)((unsigned long)x + (unsigned long)((i + 8) * t + 8 * k) * 4));
                        float_x8 x0 = {x[i * t + k], x[(i + 1) * t + k], x[(i + 2) * t + k], x[(i + 3) * t + k], x[(i + 4) * t + k], x[(i + 5) * t + k], x[(i + 6) * t + k], x[(i + 7) * t + k]};
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        x0 = (float_x8)((int_x8)x0 | ~active1);
                        float_x8 mean0 = *(const float_x8 *)&mean_2[i - i_strip];
                        mean0 = (float_x8)((int_x8)mean0 | ~active1);
                        spread0 = spread0 + (x0 - mean0) * (x0 - mean0);
                    }
                    const float_x8 t0 = spread0;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        spread_1[lane + i - i_strip] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
                i = i_end0;
            }
            for (; i < i_end0; i++) {
                float spread0 = spread_1[i - i_strip];
                #pragma GCC unroll 1
                for (long k = 0; k < t; k++) {
                    spread0 = spread0 + (x[i * t + k] - mean_2[i - i_strip]) * (x[i * t + k] - mean_2[i - i_strip]);
                }
                spread_1[i - i_strip] = spread0;
            }
        }
        {
            const long i_end0 = itercomp_min(n, i_strip + 8);
            long i = i_strip;
            if (i + 8 <= i_end0) {
                i = i_end0 - 8;
                float_x8 spread0 = {0};
                float_x8 spread1 = *(const float_x8 *)&spread_1[i - i_strip];
                float_x8 t0;
                if (!__builtin_ia32_ptestz256((long_long_x4)(int_x8)((int_x8)spread1 < 0), (long_long_x4)(int_x8)((int_x8)spread1 < 0))) {
                    float_x8 t1 = {0};
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        t1[lane] = __builtin_sqrtf(spread1[lane]);
                    }
                    t0 = t1;
                } else {
                    t0 = (float_x8)__builtin_ia32_sqrtps256(spread1);
                }
                spread0 = t0;
                i = i_strip;
                for (; i + 8 < i_end0; i += 8) {
                    float_x8 spread2 = {0};
                    float_x8 spread3 = *(const float_x8 *)&spread_1[i - i_strip];
                    float_x8 t1;
                    if (!__builtin_ia32_ptestz256((long_long_x4)(int_x8)((int_x8)spread3 < 0), (long_long_x4)(int_x8)((int_x8)spread3 < 0))) {
                        float_x8 t2 = {0};
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            t2[lane] = __builtin_sqrtf(spread3[lane]);
                        }
                        t1 = t2;
                    } else {
                        t1 = (float_x8)__builtin_ia32_sqrtps256(spread3);
                    }
                    spread2 = t1;
                    *(float_x8 *)&spread_2[i - i_strip] = spread2;
                }
                i = i_end0 - 8;
                *(float_x8 *)&spread_2[i - i_strip] = spread0;
            } else {
                #pragma GCC unroll 1
                for (; i < i_end0; i++) {
                    float spread0 = 0;
                    spread0 = __builtin_sqrtf(spread_1[i - i_strip]);
                    spread_2[i - i_strip] = spread0;
                }
            }
        }
        for (long i = i_strip; i < itercomp_min(n, i_strip + 8); i++) {
            for (long k = 0; k < t; k++) {
                float z0 = 0;
                z0 = (x[i * t + k] - mean_2[i - i_strip]) / spread_2[i - i_strip];
                z[i * t + k] = z0;
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_correlation_0(unsigned long n_given, unsigned long t_given, const float *x, float *z)
{
    int fits = 1;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(t_given <= 1099511627776ul)) return 0;
    const long t __attribute__((unused)) = (long)t_given;
    if (!(n >= 1)) return 0;
    if (!(t >= 1)) return 0;
    if (!(t >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(t - 1 < t)) return 0;
    /* What is written overlaps nothing else. */
    const long x_first = 0;
    const long x_end = itercomp_times(itercomp_times(n - 1, t, &fits) + t - 1 + 1, 4, &fits);
    const long z_first = 0;
    const long z_end = itercomp_times(itercomp_times(n - 1, t, &fits) + t - 1 + 1, 4, &fits);
    if (!itercomp_apart(x, x_first, x_end, z, z_first, z_end)) return 0;
    if (!fits) return 0;
    float mean_1[16] __attribute__((aligned(64)));
    float spread_1[16] __attribute__((aligned(64)));
    float mean_2[16] __attribute__((aligned(64)));
    float spread_2[16] __attribute__((aligned(64)));
    itercomp_correlation_0_loops(n, t, x, z, mean_1, spread_1, mean_2, spread_2);
    return 1;
}

/* Loop 5 of correlation, by itercomp: STRUCTURE=split, ORDER=j_i_k, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=5, JAM_J=2, JAM_K=1, TILE_I=65, TILE_J=256, TILE_K=256, PACK_Z_1=0, PACK_Z_2=1,
   PAD_BYTES=64, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_correlation_4_loops(long n, long t, const float *__restrict z, float *__restrict r,
    float *__restrict z_packed2)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < i + 1; j++) {
            float r0 = 0;
            r0 = 0.0f;
            r[i * n + j] = r0;
        }
    }
    for (long j_tile = 0; j_tile < n; j_tile += 256) {
        for (long k_tile = 0; k_tile < t; k_tile += 256) {
            for (long j = j_tile; j < itercomp_min(j_tile + 256, n); j += 16) {
                for (long k = k_tile; k < itercomp_min(k_tile + 256, t); k++) {
                    if (j_tile >= j - 240 && n >= j + 16) {
                        for (long lane = 0; lane < 16; lane++) {
                            z_packed2[(j - j_tile) / 16 * 4112 + lane + 16 * k - 16 * k_tile] = z[(lane + j) * t + k];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 16; lane++) {
                            z_packed2[(j - j_tile) / 16 * 4112 + lane + 16 * k - 16 * k_tile] = (j_tile >= lane + j - 255 && lane + j < n) ? z[(lane + j) * t + k] : 0.0f;
                        }
                    }
                }
            }
            for (long i_tile = j_tile; i_tile < n; i_tile += 65) {
                const long j_end0 = itercomp_min(itercomp_min(j_tile + 256, i_tile + 65), n);
                long j = j_tile;
                for (; j + 16 <= j_end0; j += 16) {
                    const long i_first14 = itercomp_max(j + 15, i_tile);
                    const long i_end14 = itercomp_min(n, i_tile + 65);
                    for (long j_each = j; j_each < j + 16; j_each++) {
                        const long i_end0 = itercomp_min(itercomp_min(n, i_tile + 65), i_first14);
                        long i = itercomp_max(j_each, i_tile);
                        for (; i + 5 <= i_end0; i += 5) {
                            float r0 = r[i * n + j_each];
                            float r1 = r[(i + 1) * n + j_each];
                            float r2 = r[(i + 2) * n + j_each];
                            float r3 = r[(i + 3) * n + j_each];
                            float r4 = r[(i + 4) * n + j_each];
                            #pragma GCC unroll 2
                            for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                                r0 = r0 + z[i * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r1 = r1 + z[(i + 1) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r2 = r2 + z[(i + 2) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r3 = r3 + z[(i + 3) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r4 = r4 + z[(i + 4) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                            }
                            r[i * n + j_each] = r0;
                            r[(i + 1) * n + j_each] = r1;
                            r[(i + 2) * n + j_each] = r2;
                            r[(i + 3) * n + j_each] = r3;
                            r[(i + 4) * n + j_each] = r4;
                        }
                        for (; i < i_end0; i++) {
                            float r0 = r[i * n + j_each];
                            #pragma GCC unroll 1
                            for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                                r0 = r0 + z[i * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                            }
                            r[i * n + j_each] = r0;
                        }
                    }
                    const long i_end0 = i_end14;
                    long i = i_first14;
                    for (; i + 5 <= i_end0; i += 5) {
                        float_x8 r0 = *(const float_x8 *)&r[i * n + j];
                        float_x8 r1 = *(const float_x8 *)&r[i * n + j + 8];
                        float_x8 r2 = *(const float_x8 *)&r[(i + 1) * n + j];
                        float_x8 r3 = *(const float_x8 *)&r[(i + 1) * n + j + 8];
                        float_x8 r4 = *(const float_x8 *)&r[(i + 2) * n + j];
                        float_x8 r5 = *(const float_x8 *)&r[(i + 2) * n + j + 8];
                        float_x8 r6 = *(const float_x8 *)&r[(i + 3) * n + j];
                        float_x8 r7 = *(const float_x8 *)&r[(i + 3) * n + j + 8];
                        float_x8 r8 = *(const float_x8 *)&r[(i + 4) * n + j];
                        float_x8 r9 = *(const float_x8 *)&r[(i + 4) * n + j + 8];
                        #pragma GCC unroll 2
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            float_x8 z0 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + 16 * k - 16 * k_tile];
                            r0 = r0 + z[i * t + k] * z0;
                            float_x8 z1 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + 16 * k - 16 * k_tile + 8];
                            r1 = r1 + z[i * t + k] * z1;
                            r2 = r2 + z[(i + 1) * t + k] * z0;
                            r3 = r3 + z[(i + 1) * t + k] * z1;
                            r4 = r4 + z[(i + 2) * t + k] * z0;
                            r5 = r5 + z[(i + 2) * t + k] * z1;
                            r6 = r6 + z[(i + 3) * t + k] * z0;
                            r7 = r7 + z[(i + 3) * t + k] * z1;
                            r8 = r8 + z[(i + 4) * t + k] * z0;
                            r9 = r9 + z[(i + 4) * t + k] * z1;
                        }
                        *(float_x8 *)&r[i * n + j] = r0;
                        *(float_x8 *)&r[i * n + j + 8] = r1;
                        *(float_x8 *)&r[(i + 1) * n + j] = r2;
                        *(float_x8 *)&r[(i + 1) * n + j + 8] = r3;
                        *(float_x8 *)&r[(i + 2) * n + j] = r4;
                        *(float_x8 *)&r[(i + 2) * n + j + 8] = r5;
                        *(float_x8 *)&r[(i + 3) * n + j] = r6;
                        *(float_x8 *)&r[(i + 3) * n + j + 8] = r7;
                        *(float_x8 *)&r[(i + 4) * n + j] = r8;
                        *(float_x8 *)&r[(i + 4) * n + j + 8] = r9;
                    }
                    for (; i < i_end0; i++) {
                        float_x8 r0 = *(const float_x8 *)&r[i * n + j];
                        float_x8 r1 = *(const float_x8 *)&r[i * n + j + 8];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            float_x8 z0 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + 16 * k - 16 * k_tile];
                            r0 = r0 + z[i * t + k] * z0;
                            float_x8 z1 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + 16 * k - 16 * k_tile + 8];
                            r1 = r1 + z[i * t + k] * z1;
                        }
                        *(float_x8 *)&r[i * n + j] = r0;
                        *(float_x8 *)&r[i * n + j + 8] = r1;
                    }
                }
                for (; j + 8 <= j_end0; j += 8) {
                    const long i_first14 = itercomp_max(j + 7, i_tile);
                    const long i_end14 = itercomp_min(n, i_tile + 65);
                    for (long j_each = j; j_each < j + 8; j_each++) {
                        const long i_end0 = itercomp_min(itercomp_min(n, i_tile + 65), i_first14);
                        long i = itercomp_max(j_each, i_tile);
                        for (; i + 5 <= i_end0; i += 5) {
                            float r0 = r[i * n + j_each];
                            float r1 = r[(i + 1) * n + j_each];
                            float r2 = r[(i + 2) * n + j_each];
                            float r3 = r[(i + 3) * n + j_each];
                            float r4 = r[(i + 4) * n + j_each];
                            #pragma GCC unroll 1
                            for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                                r0 = r0 + z[i * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r1 = r1 + z[(i + 1) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r2 = r2 + z[(i + 2) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r3 = r3 + z[(i + 3) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                                r4 = r4 + z[(i + 4) * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                            }
                            r[i * n + j_each] = r0;
                            r[(i + 1) * n + j_each] = r1;
                            r[(i + 2) * n + j_each] = r2;
                            r[(i + 3) * n + j_each] = r3;
                            r[(i + 4) * n + j_each] = r4;
                        }
                        for (; i < i_end0; i++) {
                            float r0 = r[i * n + j_each];
                            #pragma GCC unroll 1
                            for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                                r0 = r0 + z[i * t + k] * z_packed2[(j_each - j_tile) / 16 * 4112 + (j_each - j_tile) % 16 + 16 * k - 16 * k_tile];
                            }
                            r[i * n + j_each] = r0;
                        }
                    }
                    const long i_end0 = i_end14;
                    long i = i_first14;
                    for (; i + 5 <= i_end0; i += 5) {
                        float_x8 r0 = *(const float_x8 *)&r[i * n + j];
                        float_x8 r1 = *(const float_x8 *)&r[(i + 1) * n + j];
                        float_x8 r2 = *(const float_x8 *)&r[(i + 2) * n + j];
                        float_x8 r3 = *(const float_x8 *)&r[(i + 3) * n + j];
                        float_x8 r4 = *(const float_x8 *)&r[(i + 4) * n + j];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            float_x8 z0 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r0 = r0 + z[i * t + k] * z0;
                            r1 = r1 + z[(i + 1) * t + k] * z0;
                            r2 = r2 + z[(i + 2) * t + k] * z0;
                            r3 = r3 + z[(i + 3) * t + k] * z0;
                            r4 = r4 + z[(i + 4) * t + k] * z0;
                        }
                        *(float_x8 *)&r[i * n + j] = r0;
                        *(float_x8 *)&r[(i + 1) * n + j] = r1;
                        *(float_x8 *)&r[(i + 2) * n + j] = r2;
                        *(float_x8 *)&r[(i + 3) * n + j] = r3;
                        *(float_x8 *)&r[(i + 4) * n + j] = r4;
                    }
                    for (; i < i_end0; i++) {
                        float_x8 r0 = *(const float_x8 *)&r[i * n + j];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            float_x8 z0 = *(const float_x8 *)&z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r0 = r0 + z[i * t + k] * z0;
                        }
                        *(float_x8 *)&r[i * n + j] = r0;
                    }
                }
                for (; j < j_end0; j++) {
                    const long i_end0 = itercomp_min(n, i_tile + 65);
                    long i = itercomp_max(j, i_tile);
                    for (; i + 5 <= i_end0; i += 5) {
                        float r0 = r[i * n + j];
                        float r1 = r[(i + 1) * n + j];
                        float r2 = r[(i + 2) * n + j];
                        float r3 = r[(i + 3) * n + j];
                        float r4 = r[(i + 4) * n + j];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            r0 = r0 + z[i * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r1 = r1 + z[(i + 1) * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r2 = r2 + z[(i + 2) * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r3 = r3 + z[(i + 3) * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            r4 = r4 + z[(i + 4) * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                        }
                        r[i * n + j] = r0;
                        r[(i + 1) * n + j] = r1;
                        r[(i + 2) * n + j] = r2;
                        r[(i + 3) * n + j] = r3;
                        r[(i + 4) * n + j] = r4;
                    }
                    for (; i < i_end0; i++) {
                        float r0 = r[i * n + j];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(t, k_tile + 256); k++) {
                            r0 = r0 + z[i * t + k] * z_packed2[(j - j_tile) / 16 * 4112 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                        }
                        r[i * n + j] = r0;
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_correlation_4(unsigned long n_given, unsigned long t_given, const float *z, float *r)
{
    int fits = 1;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(t_given <= 1099511627776ul)) return 0;
    const long t __attribute__((unused)) = (long)t_given;
    if (!(n >= 1)) return 0;
    if (!(t >= 1)) return 0;
    if (!(n >= 0)) return 0;
    if (!(t >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long r_first = 0;
    const long r_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long z_first = 0;
    const long z_end = itercomp_times(itercomp_times(n - 1, t, &fits) + t - 1 + 1, 4, &fits);
    if (!itercomp_apart(r, r_first, r_end, z, z_first, z_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x524288\n"
            ".pushsection .bss.itercomp_pool1_32x524288,\"awG\",%nobits,itercomp_pool1_32x524288,comdat\n"
            ".weak itercomp_pool1_32x524288\n"
            ".hidden itercomp_pool1_32x524288\n"
            ".balign 64\n"
            "itercomp_pool1_32x524288: .zero 16777216\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x524288[] __asm__("itercomp_pool1_32x524288");
    char *const pool = itercomp_pool1_32x524288;
    const long slot = itercomp_claim(pool, 32, 524288, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    float *const z_packed2 = (float *)(void *)(start + 0);
    itercomp_correlation_4_loops(n, t, z, r, z_packed2);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void correlation(size_t n, size_t t, const float x[n][t], float z[n][t], float r[n][n])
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
if (itercomp_correlation_0(n, t, (const float *)x, (float *)z)) {} else {
#pragma GCC diagnostic pop

    for (size_t i = 0; i < n; i++) {
        float mean = 0, spread = 0;
        for (size_t k = 0; k < t; k++)
            mean += x[i][k];
        mean /= (float)t;
        for (size_t k = 0; k < t; k++)
            spread += (x[i][k] - mean) * (x[i][k] - mean);
        spread = sqrtf(spread);
        for (size_t k = 0; k < t; k++)
            z[i][k] = (x[i][k] - mean) / spread;
    } } }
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
if (itercomp_correlation_4(n, t, (const float *)z, (float *)r)) {} else {
#pragma GCC diagnostic pop

    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++) {
            float sum = 0;
            for (size_t k = 0; k < t; k++)
                sum += z[i][k] * z[j][k];
            r[i][j] = sum;
        } } }
}
