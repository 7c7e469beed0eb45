// {"STRUCTURE": "blocks_pivoted", "BLOCKS_PIVOTED_BLOCK_ROW": 24, "BLOCKS_PIVOTED_BLOCK_COLUMN": 96, "BLOCKS_PIVOTED_B1_ORDER": "j_i_k", "BLOCKS_PIVOTED_B1_VECTOR": "j", "BLOCKS_PIVOTED_B1_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B1_JAM_J": 2, "BLOCKS_PIVOTED_B1_JAM_I": 6, "BLOCKS_PIVOTED_B1_JAM_K": 1, "BLOCKS_PIVOTED_B1_TILE_J": 500, "BLOCKS_PIVOTED_B1_TILE_I": 599, "BLOCKS_PIVOTED_B1_TILE_K": 599, "BLOCKS_PIVOTED_B1_PACK_L": 0, "BLOCKS_PIVOTED_B1_PACK_B": 1, "BLOCKS_PIVOTED_B1_PAD_BYTES": 64, "BLOCKS_PIVOTED_B1_PREFETCH": 0, "BLOCKS_PIVOTED_B1_UNROLL": 2, "BLOCKS_PIVOTED_B3_ORDER": "i_j", "BLOCKS_PIVOTED_B3_VECTOR": "j", "BLOCKS_PIVOTED_B3_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B3_JAM_J": 1, "BLOCKS_PIVOTED_B3_JAM_I": 3, "BLOCKS_PIVOTED_B3_TILE_J": 500, "BLOCKS_PIVOTED_B3_TILE_I": 599, "BLOCKS_PIVOTED_B3_PACK_L": 0, "BLOCKS_PIVOTED_B3_PACK_B": 0, "BLOCKS_PIVOTED_B3_PAD_BYTES": 64, "BLOCKS_PIVOTED_B3_PREFETCH": 0, "BLOCKS_PIVOTED_B3_UNROLL": 1}
/* Overwrites b with x, where l x = b and l is lower triangular. */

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

/* Loop 1 of solve_many, by itercomp: STRUCTURE=blocks_pivoted, BLOCK_ROW=24, BLOCK_COLUMN=96,
   B1_ORDER=j_i_k, B1_VECTOR=j, B1_VECTOR_BYTES=32, B1_JAM_J=2, B1_JAM_I=6, B1_JAM_K=1,
   B1_TILE_J=504, B1_TILE_I=0, B1_TILE_K=599, B1_PACK_L=0, B1_PACK_B=1, B1_PAD_BYTES=64,
   B1_PREFETCH=0, B1_UNROLL=2, B3_ORDER=i_j, B3_VECTOR=j, B3_VECTOR_BYTES=32, B3_JAM_J=1,
   B3_JAM_I=3, B3_TILE_J=0, B3_TILE_I=0, B3_PACK_L=0, B3_PACK_B=0, B3_PAD_BYTES=0, B3_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_solve_many_0_loops(long m, long n, double *__restrict b, const double *__restrict l,
    double *__restrict b_packed2)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long row_block = 0; row_block < n; row_block += 24) {
        for (long column_block = 0; column_block < m; column_block += 96) {
            if (row_block >= 1) {
                for (long j_tile = column_block; j_tile < itercomp_min(column_block + 96, m); j_tile += 504) {
                    for (long k_tile = 0; k_tile < row_block; k_tile += 599) {
                        for (long k = k_tile; k < itercomp_min(k_tile + 599, row_block); k++) {
                            for (long j = j_tile; j < itercomp_min(column_block + 96, m); j += 8) {
                                if (column_block >= j - 88 && m >= j + 8) {
                                    for (long lane = 0; lane < 8; lane++) {
                                        b_packed2[(j - j_tile) / 8 * 4800 + lane + 8 * k - 8 * k_tile] = b[k * m + lane + j];
                                    }
                                } else {
                                    #pragma GCC unroll 1
                                    for (long lane = 0; lane < 8; lane++) {
                                        b_packed2[(j - j_tile) / 8 * 4800 + lane + 8 * k - 8 * k_tile] = (column_block >= lane + j - 95 && lane + j < m) ? b[k * m + lane + j] : 0.0;
                                    }
                                }
                            }
                        }
                        const long j_end0 = itercomp_min(m, column_block + 96);
                        long j = j_tile;
                        for (; j + 8 <= j_end0; j += 8) {
                            const long i_end0 = itercomp_min(n, row_block + 24);
                            long i = row_block;
                            for (; i + 6 <= i_end0; i += 6) {
                                double_x4 b0 = *(const double_x4 *)&b[i * m + j];
                                double_x4 b1 = *(const double_x4 *)&b[i * m + j + 4];
                                double_x4 b2 = *(const double_x4 *)&b[(i + 1) * m + j];
                                double_x4 b3 = *(const double_x4 *)&b[(i + 1) * m + j + 4];
                                double_x4 b4 = *(const double_x4 *)&b[(i + 2) * m + j];
                                double_x4 b5 = *(const double_x4 *)&b[(i + 2) * m + j + 4];
                                double_x4 b6 = *(const double_x4 *)&b[(i + 3) * m + j];
                                double_x4 b7 = *(const double_x4 *)&b[(i + 3) * m + j + 4];
                                double_x4 b8 = *(const double_x4 *)&b[(i + 4) * m + j];
                                double_x4 b9 = *(const double_x4 *)&b[(i + 4) * m + j + 4];
                                double_x4 b10 = *(const double_x4 *)&b[(i + 5) * m + j];
                                double_x4 b11 = *(const double_x4 *)&b[(i + 5) * m + j + 4];
                                #pragma GCC unroll 2
                                for (long k = k_tile; k < itercomp_min(row_block, k_tile + 599); k++) {
                                    double_x4 b12 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + 8 * k - 8 * k_tile];
                                    b0 = b0 - l[i * n + k] * b12;
                                    double_x4 b13 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + 8 * k - 8 * k_tile + 4];
                                    b1 = b1 - l[i * n + k] * b13;
                                    b2 = b2 - l[(i + 1) * n + k] * b12;
                                    b3 = b3 - l[(i + 1) * n + k] * b13;
                                    b4 = b4 - l[(i + 2) * n + k] * b12;
                                    b5 = b5 - l[(i + 2) * n + k] * b13;
                                    b6 = b6 - l[(i + 3) * n + k] * b12;
                                    b7 = b7 - l[(i + 3) * n + k] * b13;
                                    b8 = b8 - l[(i + 4) * n + k] * b12;
                                    b9 = b9 - l[(i + 4) * n + k] * b13;
                                    b10 = b10 - l[(i + 5) * n + k] * b12;
                                    b11 = b11 - l[(i + 5) * n + k] * b13;
                                }
                                *(double_x4 *)&b[i * m + j] = b0;
                                *(double_x4 *)&b[i * m + j + 4] = b1;
                                *(double_x4 *)&b[(i + 1) * m + j] = b2;
                                *(double_x4 *)&b[(i + 1) * m + j + 4] = b3;
                                *(double_x4 *)&b[(i + 2) * m + j] = b4;
                                *(double_x4 *)&b[(i + 2) * m + j + 4] = b5;
                                *(double_x4 *)&b[(i + 3) * m + j] = b6;
                                *(double_x4 *)&b[(i + 3) * m + j + 4] = b7;
                                *(double_x4 *)&b[(i + 4) * m + j] = b8;
                                *(double_x4 *)&b[(i + 4) * m + j + 4] = b9;
                                *(double_x4 *)&b[(i + 5) * m + j] = b10;
                                *(double_x4 *)&b[(i + 5) * m + j + 4] = b11;
                            }
                            for (; i < i_end0; i++) {
                                double_x4 b0 = *(const double_x4 *)&b[i * m + j];
                                double_x4 b1 = *(const double_x4 *)&b[i * m + j + 4];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(row_block, k_tile + 599); k++) {
                                    double_x4 b2 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + 8 * k - 8 * k_tile];
                                    b0 = b0 - l[i * n + k] * b2;
                                    double_x4 b3 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + 8 * k - 8 * k_tile + 4];
                                    b1 = b1 - l[i * n + k] * b3;
                                }
                                *(double_x4 *)&b[i * m + j] = b0;
                                *(double_x4 *)&b[i * m + j + 4] = b1;
                            }
                        }
                        for (; j < j_end0; j += 4) {
                            const long first_lane0 = 0;
                            const long end_lane0 = itercomp_min(4, j_end0 - j);
                            const long i_end0 = itercomp_min(n, row_block + 24);
                            long i = row_block;
                            for (; i + 6 <= i_end0; i += 6) {
                                double_x4 b0;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[i * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b0 = t0;
                                }
                                const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                b0 = (double_x4)((long_long_x4)b0 | ~active0);
                                double_x4 b1;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[(i + 1) * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b1 = t0;
                                }
                                b1 = (double_x4)((long_long_x4)b1 | ~active0);
                                double_x4 b2;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[(i + 2) * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b2 = t0;
                                }
                                b2 = (double_x4)((long_long_x4)b2 | ~active0);
                                double_x4 b3;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[(i + 3) * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b3 = t0;
                                }
                                b3 = (double_x4)((long_long_x4)b3 | ~active0);
                                double_x4 b4;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[(i + 4) * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b4 = t0;
                                }
                                b4 = (double_x4)((long_long_x4)b4 | ~active0);
                                double_x4 b5;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[(i + 5) * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b5 = t0;
                                }
                                b5 = (double_x4)((long_long_x4)b5 | ~active0);
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(row_block, k_tile + 599); k++) {
                                    double_x4 b6 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                    b6 = (double_x4)((long_long_x4)b6 | ~active1);
                                    b0 = b0 - l[i * n + k] * b6;
                                    b1 = b1 - l[(i + 1) * n + k] * b6;
                                    b2 = b2 - l[(i + 2) * n + k] * b6;
                                    b3 = b3 - l[(i + 3) * n + k] * b6;
                                    b4 = b4 - l[(i + 4) * n + k] * b6;
                                    b5 = b5 - l[(i + 5) * n + k] * b6;
                                }
                                {
                                    const double_x4 t0 = b0;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        b[i * m + lane + j] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                {
                                    const double_x4 t0 = b1;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        b[(i + 1) * m + lane + j] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                {
                                    const double_x4 t0 = b2;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        b[(i + 2) * m + lane + j] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                {
                                    const double_x4 t0 = b3;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        b[(i + 3) * m + lane + j] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                {
                                    const double_x4 t0 = b4;
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        b[(i + 4) * m + lane + j] = t0[lane];
                                        __asm__ __volatile__("");
                                    }
                                }
                                const double_x4 t0 = b5;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    b[(i + 5) * m + lane + j] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                            for (; i < i_end0; i++) {
                                double_x4 b0;
                                {
                                    double_x4 t0 = {0};
                                    #pragma GCC unroll 1
                                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                                        t0[lane] = b[i * m + lane + j];
                                        __asm__ __volatile__("");
                                    }
                                    b0 = t0;
                                }
                                const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                b0 = (double_x4)((long_long_x4)b0 | ~active0);
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(row_block, k_tile + 599); k++) {
                                    double_x4 b1 = *(const double_x4 *)&b_packed2[(j - j_tile) / 8 * 4800 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                                    b1 = (double_x4)((long_long_x4)b1 | ~active1);
                                    b0 = b0 - l[i * n + k] * b1;
                                }
                                const double_x4 t0 = b0;
                                #pragma GCC unroll 1
                                for (long lane = first_lane0; lane < end_lane0; lane++) {
                                    b[i * m + lane + j] = t0[lane];
                                    __asm__ __volatile__("");
                                }
                            }
                        }
                    }
                }
            }
            for (long k_pivot = row_block; k_pivot < itercomp_min(n, row_block + 24); k_pivot++) {
                for (long j = column_block; j < itercomp_min(m, column_block + 96); j++) {
                    double b0 = b[k_pivot * m + j];
                    b0 = b0 / l[k_pivot * n + k_pivot];
                    b[k_pivot * m + j] = b0;
                }
                if (n >= k_pivot + 2 && row_block >= k_pivot - 22) {
                    const long i_end0 = itercomp_min(n, row_block + 24);
                    long i = k_pivot + 1;
                    for (; i + 3 <= i_end0; i += 3) {
                        const long j_end0 = itercomp_min(m, column_block + 96);
                        long j = column_block;
                        if (j + 4 <= j_end0) {
                            j = j_end0 - 4;
                            double_x4 b0 = *(const double_x4 *)&b[i * m + j];
                            double_x4 b1 = *(const double_x4 *)&b[(i + 1) * m + j];
                            double_x4 b2 = *(const double_x4 *)&b[(i + 2) * m + j];
                            double_x4 b3 = *(const double_x4 *)&b[k_pivot * m + j];
                            b0 = b0 - l[i * n + k_pivot] * b3;
                            b1 = b1 - l[(i + 1) * n + k_pivot] * b3;
                            b2 = b2 - l[(i + 2) * n + k_pivot] * b3;
                            j = column_block;
                            for (; j + 4 < j_end0; j += 4) {
                                double_x4 b4 = *(const double_x4 *)&b[i * m + j];
                                double_x4 b5 = *(const double_x4 *)&b[(i + 1) * m + j];
                                double_x4 b6 = *(const double_x4 *)&b[(i + 2) * m + j];
                                double_x4 b7 = *(const double_x4 *)&b[k_pivot * m + j];
                                b4 = b4 - l[i * n + k_pivot] * b7;
                                b5 = b5 - l[(i + 1) * n + k_pivot] * b7;
                                b6 = b6 - l[(i + 2) * n + k_pivot] * b7;
                                *(double_x4 *)&b[i * m + j] = b4;
                                *(double_x4 *)&b[(i + 1) * m + j] = b5;
                                *(double_x4 *)&b[(i + 2) * m + j] = b6;
                            }
                            j = j_end0 - 4;
                            *(double_x4 *)&b[i * m + j] = b0;
                            *(double_x4 *)&b[(i + 1) * m + j] = b1;
                            *(double_x4 *)&b[(i + 2) * m + j] = b2;
                        } else {
                            #pragma GCC unroll 1
                            for (; j < j_end0; j++) {
                                double b0 = b[i * m + j];
                                double b1 = b[(i + 1) * m + j];
                                double b2 = b[(i + 2) * m + j];
                                double b3 = b[k_pivot * m + j];
                                b0 = b0 - l[i * n + k_pivot] * b3;
                                b1 = b1 - l[(i + 1) * n + k_pivot] * b3;
                                b2 = b2 - l[(i + 2) * n + k_pivot] * b3;
                                b[i * m + j] = b0;
                                b[(i + 1) * m + j] = b1;
                                b[(i + 2) * m + j] = b2;
                            }
                        }
                    }
                    for (; i < i_end0; i++) {
                        const long j_end0 = itercomp_min(m, column_block + 96);
                        long j = column_block;
                        if (j + 4 <= j_end0) {
                            j = j_end0 - 4;
                            double_x4 b0 = *(const double_x4 *)&b[i * m + j];
                            double_x4 b1 = *(const double_x4 *)&b[k_pivot * m + j];
                            b0 = b0 - l[i * n + k_pivot] * b1;
                            j = column_block;
                            #pragma GCC unroll 1
                            for (; j + 4 < j_end0; j += 4) {
                                double_x4 b2 = *(const double_x4 *)&b[i * m + j];
                                double_x4 b3 = *(const double_x4 *)&b[k_pivot * m + j];
                                b2 = b2 - l[i * n + k_pivot] * b3;
                                *(double_x4 *)&b[i * m + j] = b2;
                            }
                            j = j_end0 - 4;
                            *(double_x4 *)&b[i * m + j] = b0;
                        } else {
                            #pragma GCC unroll 1
                            for (; j < j_end0; j++) {
                                double b0 = b[i * m + j];
                                double b1 = b[k_pivot * m + j];
                                b0 = b0 - l[i * n + k_pivot] * b1;
                                b[i * m + j] = b0;
                            }
                        }
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_solve_many_0(int m_given, int n_given, double *b, const double *l)
{
    int fits = 1;
    const long m __attribute__((unused)) = (long)m_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(m >= 1)) return 0;
    if (!(n >= 2)) return 0;
    if (!(m >= 0)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(m - 1 < m)) return 0;
    /* What is written overlaps nothing else. */
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, m, &fits) + m - 1 + 1, 8, &fits);
    const long l_first = 0;
    const long l_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(b, b_first, b_end, l, l_first, l_end)) return 0;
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
    double *const b_packed2 = (double *)(void *)(start + 0);
    itercomp_solve_many_0_loops(m, n, b, l, b_packed2);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void solve_many(int n, int m, const double l[n][n], double b[n][m])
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
if (itercomp_solve_many_0(m, n, (double *)b, (const double *)l)) {} else {
#pragma GCC diagnostic pop

    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < i; k++)
                b[i][j] -= l[i][k] * b[k][j];
            b[i][j] /= l[i][i];
        } } }
}
