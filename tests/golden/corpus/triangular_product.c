// {"STRUCTURE": "split", "SPLIT_STRIP_I": 256, "SPLIT_STRIP_J": 600, "SPLIT_ORDER": "j_i_k", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 3, "SPLIT_JAM_J": 3, "SPLIT_JAM_K": 1, "SPLIT_TILE_I": 600, "SPLIT_TILE_J": 600, "SPLIT_TILE_K": 192, "SPLIT_PACK_U": 0, "SPLIT_PACK_B": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
#include <stddef.h>

/* b = u b in place, for an upper triangular u. */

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

/* Loop 1 of triangular_product, by itercomp: STRUCTURE=split, STRIP_I=256, STRIP_J=600,
   ORDER=j_i_k, VECTOR=j, VECTOR_BYTES=32, JAM_I=3, JAM_J=3, JAM_K=1, TILE_I=0, TILE_J=600,
   TILE_K=192, PACK_U=0, PACK_B=1, PAD_BYTES=64, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_triangular_product_0_loops(long n, const double *__restrict u, double *__restrict b,
    double *__restrict b_packed, double *__restrict sum_1)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i_strip = 0; i_strip < n; i_strip += 256) {
        for (long j_strip = 0; j_strip < n; j_strip += 600) {
            for (long i = i_strip; i < itercomp_min(n, i_strip + 256); i++) {
                for (long j = j_strip; j < itercomp_min(n, j_strip + 600); j++) {
                    double sum0 = 0;
                    sum0 = 0.0;
                    sum_1[600 * i + j - 600 * i_strip - j_strip] = sum0;
                }
            }
            for (long j_tile = j_strip; j_tile < itercomp_min(j_strip + 600, n); j_tile += 600) {
                for (long k_tile = i_strip; k_tile < n; k_tile += 192) {
                    for (long k = k_tile; k < itercomp_min(k_tile + 192, n); k++) {
                        for (long j = j_tile; j < itercomp_min(j_strip + 600, n); j += 12) {
                            if (j_strip >= j - 588 && n >= j + 12) {
                                for (long lane = 0; lane < 12; lane++) {
                                    b_packed[(j - j_tile) / 12 * 2312 + lane + 12 * k - 12 * k_tile] = b[k * n + lane + j];
                                }
                            } else {
                                #pragma GCC unroll 1
                                for (long lane = 0; lane < 12; lane++) {
                                    b_packed[(j - j_tile) / 12 * 2312 + lane + 12 * k - 12 * k_tile] = (j_strip >= lane + j - 599 && lane + j < n) ? b[k * n + lane + j] : 0.0;
                                }
                            }
                        }
                    }
                    const long j_end0 = itercomp_min(n, j_strip + 600);
                    long j = j_tile;
                    for (; j + 12 <= j_end0; j += 12) {
                        const long i_end0 = itercomp_min(itercomp_min(i_strip + 256, k_tile + 192), n);
                        long i = i_strip;
                        for (; i + 3 <= i_end0; i += 3) {
                            const long k_first18 = itercomp_max(i + 2, k_tile);
                            const long k_end18 = itercomp_min(n, k_tile + 192);
                            for (long i_each = i; i_each < i + 3; i_each++) {
                                if (itercomp_max(i_each, k_tile) < itercomp_min(itercomp_min(n, k_tile + 192), k_first18)) {
                                    double_x4 sum0 = *(const double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip];
                                    double_x4 sum1 = *(const double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip + 4];
                                    double_x4 sum2 = *(const double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip + 8];
                                    #pragma GCC unroll 2
                                    for (long k = itercomp_max(i_each, k_tile); k < itercomp_min(itercomp_min(n, k_tile + 192), k_first18); k++) {
                                        double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile];
                                        sum0 = sum0 + u[i_each * n + k] * b0;
                                        double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 4];
                                        sum1 = sum1 + u[i_each * n + k] * b1;
                                        double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 8];
                                        sum2 = sum2 + u[i_each * n + k] * b2;
                                    }
                                    *(double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip] = sum0;
                                    *(double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip + 4] = sum1;
                                    *(double_x4 *)&sum_1[600 * i_each + j - 600 * i_strip - j_strip + 8] = sum2;
                                }
                            }
                            if (k_first18 < k_end18) {
                                double_x4 sum0 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip];
                                double_x4 sum1 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 600];
                                double_x4 sum2 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1200];
                                double_x4 sum3 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 4];
                                double_x4 sum4 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 604];
                                double_x4 sum5 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1204];
                                double_x4 sum6 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 8];
                                double_x4 sum7 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 608];
                                double_x4 sum8 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1208];
                                #pragma GCC unroll 2
                                for (long k = k_first18; k < k_end18; k++) {
                                    double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile];
                                    sum0 = sum0 + u[i * n + k] * b0;
                                    sum1 = sum1 + u[(i + 1) * n + k] * b0;
                                    sum2 = sum2 + u[(i + 2) * n + k] * b0;
                                    double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 4];
                                    sum3 = sum3 + u[i * n + k] * b1;
                                    sum4 = sum4 + u[(i + 1) * n + k] * b1;
                                    sum5 = sum5 + u[(i + 2) * n + k] * b1;
                                    double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 8];
                                    sum6 = sum6 + u[i * n + k] * b2;
                                    sum7 = sum7 + u[(i + 1) * n + k] * b2;
                                    sum8 = sum8 + u[(i + 2) * n + k] * b2;
                                }
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip] = sum0;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 600] = sum1;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1200] = sum2;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 4] = sum3;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 604] = sum4;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1204] = sum5;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 8] = sum6;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 608] = sum7;
                                *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 1208] = sum8;
                            }
                        }
                        for (; i < i_end0; i++) {
                            double_x4 sum0 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip];
                            double_x4 sum1 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 4];
                            double_x4 sum2 = *(const double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 8];
                            #pragma GCC unroll 1
                            for (long k = itercomp_max(i, k_tile); k < itercomp_min(n, k_tile + 192); k++) {
                                double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile];
                                sum0 = sum0 + u[i * n + k] * b0;
                                double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 4];
                                sum1 = sum1 + u[i * n + k] * b1;
                                double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + 12 * k - 12 * k_tile + 8];
                                sum2 = sum2 + u[i * n + k] * b2;
                            }
                            *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip] = sum0;
                            *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 4] = sum1;
                            *(double_x4 *)&sum_1[600 * i + j - 600 * i_strip - j_strip + 8] = sum2;
                        }
                    }
                    for (; j < j_end0; j += 4) {
                        const long first_lane0 = 0;
                        const long end_lane0 = itercomp_min(4, j_end0 - j);
                        const long i_end0 = itercomp_min(itercomp_min(i_strip + 256, k_tile + 192), n);
                        long i = i_strip;
                        for (; i + 3 <= i_end0; i += 3) {
                            const long k_first18 = itercomp_max(i + 2, k_tile);
                            const long k_end18 = itercomp_min(n, k_tile + 192);
                            for (long i_each = i; i_each < i + 3; i_each++) {
                                if (itercomp_max(i_each, k_tile) < itercomp_min(itercomp_min(n, k_tile + 192), k_first18)) {
                                    double_x4 sum0;
                                    {
                                        double_x4 t0 = {0};
                                        #pragma GCC unroll 1
                                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                                            t0[lane] = sum_1[lane + 600 * i_each + j - 600 * i_strip - j_strip];
                                            __asm__ __volatile__("");
                                        }
                                        sum0 = t0;
                                    }
                                    const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                    sum0 = (double_x4)((long_long_x4)sum0 | ~active0);
                                    #pragma GCC unroll 1
                                    for (long k = itercomp_max(i_each, k_tile); k < itercomp_min(itercomp_min(n, k_tile + 192), k_first18); k++) {
                                        double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + (j - j_tile) % 12 + 12 * k - 12 * k_tile];
                                        const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                        b0 = (double_x4)((long_long_x4)b0 | ~active1);
                                        sum0 = sum0 + u[i_each * n + k] * b0;
                                    }
                                    const double_x4 t0 = sum0;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        sum_1[lane + 600 * i_each + j - 600 * i_strip - j_strip] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                            }
                            if (k_first18 < k_end18) {
                                double_x4 sum0;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = sum_1[lane + 600 * i + j - 600 * i_strip - j_strip];
                                        __asm__ __volatile__("");
                                    }
                                    sum0 = t0;
                                }
                                const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                sum0 = (double_x4)((long_long_x4)sum0 | ~active0);
                                double_x4 sum1;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = sum_1[lane + 600 * i + j - 600 * i_strip - j_strip + 600];
                                        __asm__ __volatile__("");
                                    }
                                    sum1 = t0;
                                }
                                sum1 = (double_x4)((long_long_x4)sum1 | ~active0);
                                double_x4 sum2;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = sum_1[lane + 600 * i + j - 600 * i_strip - j_strip + 1200];
                                        __asm__ __volatile__("");
                                    }
                                    sum2 = t0;
                                }
                                sum2 = (double_x4)((long_long_x4)sum2 | ~active0);
                                #pragma GCC unroll 1
                                for (long k = k_first18; k < k_end18; k++) {
                                    double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + (j - j_tile) % 12 + 12 * k - 12 * k_tile];
                                    const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                    b0 = (double_x4)((long_long_x4)b0 | ~active1);
                                    sum0 = sum0 + u[i * n + k] * b0;
                                    sum1 = sum1 + u[(i + 1) * n + k] * b0;
                                    sum2 = sum2 + u[(i + 2) * n + k] * b0;
                                }
                                {
                                    const double_x4 t0 = sum0;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        sum_1[lane + 600 * i + j - 600 * i_strip - j_strip] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                {
                                    const double_x4 t0 = sum1;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        sum_1[lane + 600 * i + j - 600 * i_strip - j_strip + 600] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                const double_x4 t0 = sum2;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    sum_1[lane + 600 * i + j - 600 * i_strip - j_strip + 1200] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                        }
                        for (; i < i_end0; i++) {
                            double_x4 sum0;
                            {
                                double_x4 t0 = {0};
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    t0[lane] = sum_1[lane + 600 * i + j - 600 * i_strip - j_strip];
                                    __asm__ __volatile__("");
                                }
                                sum0 = t0;
                            }
                            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                            sum0 = (double_x4)((long_long_x4)sum0 | ~active0);
                            #pragma GCC unroll 1
                            for (long k = itercomp_max(i, k_tile); k < itercomp_min(n, k_tile + 192); k++) {
                                double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 12 * 2312 + (j - j_tile) % 12 + 12 * k - 12 * k_tile];
                                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                b0 = (double_x4)((long_long_x4)b0 | ~active1);
                                sum0 = sum0 + u[i * n + k] * b0;
                            }
                            const double_x4 t0 = sum0;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                sum_1[lane + 600 * i + j - 600 * i_strip - j_strip] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                    }
                }
            }
            for (long i = i_strip; i < itercomp_min(n, i_strip + 256); i++) {
                for (long j = j_strip; j < itercomp_min(n, j_strip + 600); j++) {
                    double b0 = 0;
                    b0 = sum_1[600 * i + j - 600 * i_strip - j_strip];
                    b[i * n + j] = b0;
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_triangular_product_0(unsigned long n_given, const double *u, double *b)
{
    int fits = 1;
    if (!(n_given <= 1099511627776ul)) return 0;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(b, b_first, b_end, u, u_first, u_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 8 calls at once. */
    __asm__(".ifndef itercomp_pool1_8x4194304\n"
            ".pushsection .bss.itercomp_pool1_8x4194304,\"awG\",%nobits,itercomp_pool1_8x4194304,comdat\n"
            ".weak itercomp_pool1_8x4194304\n"
            ".hidden itercomp_pool1_8x4194304\n"
            ".balign 64\n"
            "itercomp_pool1_8x4194304: .zero 33554432\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_8x4194304[] __asm__("itercomp_pool1_8x4194304");
    char *const pool = itercomp_pool1_8x4194304;
    const long slot = itercomp_claim(pool, 8, 4194304, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    double *const b_packed = (double *)(void *)(start + 0);
    double *const sum_1 = (double *)(void *)(start + 924800);
    itercomp_triangular_product_0_loops(n, u, b, b_packed, sum_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void triangular_product(size_t n, const double *u, double *b)
{
    { if (itercomp_triangular_product_0(n, u, b)) {} else {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double sum = 0;
            for (size_t k = i; k < n; k++)
                sum += u[i * n + k] * b[k * n + j];
            b[i * n + j] = sum;
        } } }
}
