// {"STRUCTURE": "blocks_pivoted", "BLOCKS_PIVOTED_BLOCK_ROW": 48, "BLOCKS_PIVOTED_BLOCK_COLUMN": 48, "BLOCKS_PIVOTED_B2_ORDER": "j_i_k", "BLOCKS_PIVOTED_B2_VECTOR": "j", "BLOCKS_PIVOTED_B2_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B2_JAM_J": 2, "BLOCKS_PIVOTED_B2_JAM_I": 4, "BLOCKS_PIVOTED_B2_JAM_K": 1, "BLOCKS_PIVOTED_B2_TILE_J": 4, "BLOCKS_PIVOTED_B2_TILE_I": 898, "BLOCKS_PIVOTED_B2_TILE_K": 898, "BLOCKS_PIVOTED_B2_PACK_A_1": 0, "BLOCKS_PIVOTED_B2_PACK_A_2": 1, "BLOCKS_PIVOTED_B2_PAD_BYTES": 64, "BLOCKS_PIVOTED_B2_PREFETCH": 0, "BLOCKS_PIVOTED_B2_UNROLL": 2, "BLOCKS_PIVOTED_B6_ORDER": "j_i", "BLOCKS_PIVOTED_B6_VECTOR": "j", "BLOCKS_PIVOTED_B6_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B6_JAM_J": 2, "BLOCKS_PIVOTED_B6_JAM_I": 1, "BLOCKS_PIVOTED_B6_TILE_J": 898, "BLOCKS_PIVOTED_B6_TILE_I": 898, "BLOCKS_PIVOTED_B6_PACK_A_1": 1, "BLOCKS_PIVOTED_B6_PACK_A_2": 1, "BLOCKS_PIVOTED_B6_PAD_BYTES": 64, "BLOCKS_PIVOTED_B6_PREFETCH": 0, "BLOCKS_PIVOTED_B6_UNROLL": 2}
#include <math.h>

/* Overwrites the lower triangle of a with l, where l l' = a. */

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

/* Loop 1 of cholesky, by itercomp: STRUCTURE=blocks_pivoted, BLOCK_ROW=48, BLOCK_COLUMN=48,
   B2_ORDER=j_i_k, B2_VECTOR=j, B2_VECTOR_BYTES=32, B2_JAM_J=2, B2_JAM_I=4, B2_JAM_K=1, B2_TILE_J=8,
   B2_TILE_I=0, B2_TILE_K=898, B2_PACK_A_1=0, B2_PACK_A_2=1, B2_PAD_BYTES=64, B2_PREFETCH=0,
   B2_UNROLL=2, B6_ORDER=j_i, B6_VECTOR=j, B6_VECTOR_BYTES=32, B6_JAM_J=2, B6_JAM_I=1,
   B6_TILE_J=904, B6_TILE_I=898, B6_PACK_A_1=1, B6_PACK_A_2=1, B6_PAD_BYTES=64, B6_UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_cholesky_0_loops_piece1_0(long n, double *__restrict a, double *__restrict a_packed3,
    long row_block, long column_block, long j_tile, long k_tile, long j)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long i_first22 = itercomp_max(j + 8, row_block);
    const long i_end22 = itercomp_min(n, row_block + 48);
    for (long j_each = j; j_each < j + 8; j_each++) {
        const long i_end0 = itercomp_min(itercomp_min(n, row_block + 48), i_first22);
        long i = itercomp_max(j_each + 1, row_block);
        for (; i + 4 <= i_end0; i += 4) {
            double a0 = a[i * n + j_each];
            double a1 = a[(i + 1) * n + j_each];
            double a2 = a[(i + 2) * n + j_each];
            double a3 = a[(i + 3) * n + j_each];
            #pragma GCC unroll 2
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a4 = a[i * n + k];
                double a5 = a[(i + 1) * n + k];
                double a6 = a[(i + 2) * n + k];
                double a7 = a[(i + 3) * n + k];
                a0 = a0 - a4 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a1 = a1 - a5 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a2 = a2 - a6 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a3 = a3 - a7 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j_each] = a0;
            a[(i + 1) * n + j_each] = a1;
            a[(i + 2) * n + j_each] = a2;
            a[(i + 3) * n + j_each] = a3;
        }
        for (; i < i_end0; i++) {
            double a0 = a[i * n + j_each];
            #pragma GCC unroll 1
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a1 = a[i * n + k];
                a0 = a0 - a1 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j_each] = a0;
        }
    }
    const long i_end0 = i_end22;
    long i = i_first22;
    for (; i + 4 <= i_end0; i += 4) {
        double_x4 a0 = *(const double_x4 *)&a[i * n + j];
        double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
        double_x4 a2 = *(const double_x4 *)&a[(i + 1) * n + j];
        double_x4 a3 = *(const double_x4 *)&a[(i + 1) * n + j + 4];
        double_x4 a4 = *(const double_x4 *)&a[(i + 2) * n + j];
        double_x4 a5 = *(const double_x4 *)&a[(i + 2) * n + j + 4];
        double_x4 a6 = *(const double_x4 *)&a[(i + 3) * n + j];
        double_x4 a7 = *(const double_x4 *)&a[(i + 3) * n + j + 4];
        #pragma GCC unroll 2
        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
            double a8 = a[i * n + k];
            double a9 = a[(i + 1) * n + k];
            double a10 = a[(i + 2) * n + k];
            double a11 = a[(i + 3) * n + k];
            double_x4 a12 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + 8 * k - 8 * k_tile];
            a0 = a0 - a8 * a12;
            double_x4 a13 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + 8 * k - 8 * k_tile + 4];
            a1 = a1 - a8 * a13;
            a2 = a2 - a9 * a12;
            a3 = a3 - a9 * a13;
            a4 = a4 - a10 * a12;
            a5 = a5 - a10 * a13;
            a6 = a6 - a11 * a12;
            a7 = a7 - a11 * a13;
        }
        *(double_x4 *)&a[i * n + j] = a0;
        *(double_x4 *)&a[i * n + j + 4] = a1;
        *(double_x4 *)&a[(i + 1) * n + j] = a2;
        *(double_x4 *)&a[(i + 1) * n + j + 4] = a3;
        *(double_x4 *)&a[(i + 2) * n + j] = a4;
        *(double_x4 *)&a[(i + 2) * n + j + 4] = a5;
        *(double_x4 *)&a[(i + 3) * n + j] = a6;
        *(double_x4 *)&a[(i + 3) * n + j + 4] = a7;
    }
    for (; i < i_end0; i++) {
        double_x4 a0 = *(const double_x4 *)&a[i * n + j];
        double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
        #pragma GCC unroll 1
        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
            double a2 = a[i * n + k];
            double_x4 a3 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + 8 * k - 8 * k_tile];
            a0 = a0 - a2 * a3;
            double_x4 a4 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + 8 * k - 8 * k_tile + 4];
            a1 = a1 - a2 * a4;
        }
        *(double_x4 *)&a[i * n + j] = a0;
        *(double_x4 *)&a[i * n + j + 4] = a1;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_cholesky_0_loops_piece1_1(long n, double *__restrict a, double *__restrict a_packed3,
    long row_block, long column_block, long j_tile, long k_tile, long j)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long i_first22 = itercomp_max(j + 4, row_block);
    const long i_end22 = itercomp_min(n, row_block + 48);
    for (long j_each = j; j_each < j + 4; j_each++) {
        const long i_end0 = itercomp_min(itercomp_min(n, row_block + 48), i_first22);
        long i = itercomp_max(j_each + 1, row_block);
        for (; i + 4 <= i_end0; i += 4) {
            double a0 = a[i * n + j_each];
            double a1 = a[(i + 1) * n + j_each];
            double a2 = a[(i + 2) * n + j_each];
            double a3 = a[(i + 3) * n + j_each];
            #pragma GCC unroll 1
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a4 = a[i * n + k];
                double a5 = a[(i + 1) * n + k];
                double a6 = a[(i + 2) * n + k];
                double a7 = a[(i + 3) * n + k];
                a0 = a0 - a4 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a1 = a1 - a5 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a2 = a2 - a6 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
                a3 = a3 - a7 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j_each] = a0;
            a[(i + 1) * n + j_each] = a1;
            a[(i + 2) * n + j_each] = a2;
            a[(i + 3) * n + j_each] = a3;
        }
        for (; i < i_end0; i++) {
            double a0 = a[i * n + j_each];
            #pragma GCC unroll 1
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a1 = a[i * n + k];
                a0 = a0 - a1 * a_packed3[(j_each - j_tile) / 8 * 7192 + (j_each - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j_each] = a0;
        }
    }
    const long i_end0 = i_end22;
    long i = i_first22;
    for (; i + 4 <= i_end0; i += 4) {
        double_x4 a0 = *(const double_x4 *)&a[i * n + j];
        double_x4 a1 = *(const double_x4 *)&a[(i + 1) * n + j];
        double_x4 a2 = *(const double_x4 *)&a[(i + 2) * n + j];
        double_x4 a3 = *(const double_x4 *)&a[(i + 3) * n + j];
        #pragma GCC unroll 1
        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
            double a4 = a[i * n + k];
            double a5 = a[(i + 1) * n + k];
            double a6 = a[(i + 2) * n + k];
            double a7 = a[(i + 3) * n + k];
            double_x4 a8 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
            a0 = a0 - a4 * a8;
            a1 = a1 - a5 * a8;
            a2 = a2 - a6 * a8;
            a3 = a3 - a7 * a8;
        }
        *(double_x4 *)&a[i * n + j] = a0;
        *(double_x4 *)&a[(i + 1) * n + j] = a1;
        *(double_x4 *)&a[(i + 2) * n + j] = a2;
        *(double_x4 *)&a[(i + 3) * n + j] = a3;
    }
    for (; i < i_end0; i++) {
        double_x4 a0 = *(const double_x4 *)&a[i * n + j];
        #pragma GCC unroll 1
        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
            double a1 = a[i * n + k];
            double_x4 a2 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
            a0 = a0 - a1 * a2;
        }
        *(double_x4 *)&a[i * n + j] = a0;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_cholesky_0_loops_piece2_2(long n, double *__restrict a, double *__restrict a_packed3,
    long row_block, long column_block, long j_tile, long k_tile)
{
    __asm__ __volatile__("" : : : "memory");
    for (long j = j_tile; j < itercomp_min(itercomp_min(itercomp_min(column_block + 48, j_tile + 8), n - 1), row_block + 47); j += 8) {
        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
            if (column_block >= j - 40 && j_tile >= j && n >= j + 9 && row_block >= j - 39) {
                for (long lane = 0; lane < 8; lane++) {
                    a_packed3[(j - j_tile) / 8 * 7192 + lane + 8 * k - 8 * k_tile] = a[(lane + j) * n + k];
                }
            } else {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    a_packed3[(j - j_tile) / 8 * 7192 + lane + 8 * k - 8 * k_tile] = (column_block >= lane + j - 47 && j_tile >= lane + j - 7 && n >= lane + j + 2 && row_block >= lane + j - 46) ? a[(lane + j) * n + k] : 0.0;
                }
            }
        }
    }
    const long j_end0 = itercomp_min(itercomp_min(itercomp_min(column_block + 48, j_tile + 8), n - 1), row_block + 47);
    long j = j_tile;
    for (; j + 8 <= j_end0; j += 8) {
        itercomp_cholesky_0_loops_piece1_0(n, a, a_packed3, row_block, column_block, j_tile, k_tile, j);
    }
    for (; j + 4 <= j_end0; j += 4) {
        itercomp_cholesky_0_loops_piece1_1(n, a, a_packed3, row_block, column_block, j_tile, k_tile, j);
    }
    for (; j < j_end0; j++) {
        const long i_end0 = itercomp_min(n, row_block + 48);
        long i = itercomp_max(j + 1, row_block);
        for (; i + 4 <= i_end0; i += 4) {
            double a0 = a[i * n + j];
            double a1 = a[(i + 1) * n + j];
            double a2 = a[(i + 2) * n + j];
            double a3 = a[(i + 3) * n + j];
            #pragma GCC unroll 1
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a4 = a[i * n + k];
                double a5 = a[(i + 1) * n + k];
                double a6 = a[(i + 2) * n + k];
                double a7 = a[(i + 3) * n + k];
                a0 = a0 - a4 * a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                a1 = a1 - a5 * a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                a2 = a2 - a6 * a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                a3 = a3 - a7 * a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j] = a0;
            a[(i + 1) * n + j] = a1;
            a[(i + 2) * n + j] = a2;
            a[(i + 3) * n + j] = a3;
        }
        for (; i < i_end0; i++) {
            double a0 = a[i * n + j];
            #pragma GCC unroll 1
            for (long k = k_tile; k < itercomp_min(column_block, k_tile + 898); k++) {
                double a1 = a[i * n + k];
                a0 = a0 - a1 * a_packed3[(j - j_tile) / 8 * 7192 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
            }
            a[i * n + j] = a0;
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_cholesky_0_loops_piece1_3(long n, double *__restrict a, double *__restrict a_packed2,
    double *__restrict a_packed3, long row_block, long column_block, long k_pivot, long j_tile,
    long i_tile)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = i_tile; i < itercomp_min(n, row_block + 48); i++) {
        a_packed2[i - i_tile] = a[i * n + k_pivot];
    }
    const long j_end0 = itercomp_min(itercomp_min(column_block + 48, n - 1), row_block + 47);
    long j = j_tile;
    for (; j + 8 <= j_end0; j += 8) {
        const long i_first27 = itercomp_max(j + 8, i_tile);
        const long i_end27 = itercomp_min(n, row_block + 48);
        for (long j_each = j; j_each < j + 8; j_each++) {
            #pragma GCC unroll 2
            for (long i = itercomp_max(j_each + 1, i_tile); i < itercomp_min(itercomp_min(n, row_block + 48), i_first27); i++) {
                double a0 = a[i * n + j_each];
                a0 = a0 - a_packed2[i - i_tile] * a_packed3[(j_each - j_tile) / 8 * 16 + (j_each - j_tile) % 8];
                a[i * n + j_each] = a0;
            }
        }
        #pragma GCC unroll 2
        for (long i = i_first27; i < i_end27; i++) {
            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
            double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
            double_x4 a2 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 16];
            a0 = a0 - a_packed2[i - i_tile] * a2;
            double_x4 a3 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 16 + 4];
            a1 = a1 - a_packed2[i - i_tile] * a3;
            *(double_x4 *)&a[i * n + j] = a0;
            *(double_x4 *)&a[i * n + j + 4] = a1;
        }
    }
    for (; j + 4 <= j_end0; j += 4) {
        const long i_first27 = itercomp_max(j + 4, i_tile);
        const long i_end27 = itercomp_min(n, row_block + 48);
        for (long j_each = j; j_each < j + 4; j_each++) {
            #pragma GCC unroll 1
            for (long i = itercomp_max(j_each + 1, i_tile); i < itercomp_min(itercomp_min(n, row_block + 48), i_first27); i++) {
                double a0 = a[i * n + j_each];
                a0 = a0 - a_packed2[i - i_tile] * a_packed3[(j_each - j_tile) / 8 * 16 + (j_each - j_tile) % 8];
                a[i * n + j_each] = a0;
            }
        }
        #pragma GCC unroll 1
        for (long i = i_first27; i < i_end27; i++) {
            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
            double_x4 a1 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 16 + (j - j_tile) % 8];
            a0 = a0 - a_packed2[i - i_tile] * a1;
            *(double_x4 *)&a[i * n + j] = a0;
        }
    }
    for (; j < j_end0; j++) {
        #pragma GCC unroll 1
        for (long i = itercomp_max(j + 1, i_tile); i < itercomp_min(n, row_block + 48); i++) {
            double a0 = a[i * n + j];
            a0 = a0 - a_packed2[i - i_tile] * a_packed3[(j - j_tile) / 8 * 16 + (j - j_tile) % 8];
            a[i * n + j] = a0;
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_cholesky_0_loops_piece2_4(long n, double *__restrict a, double *__restrict a_packed2,
    double *__restrict a_packed3, long row_block, long column_block, long k_pivot)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    if (k_pivot >= row_block) {
        double a0 = a[k_pivot * n + k_pivot];
        a0 = __builtin_sqrt(a0);
        a[k_pivot * n + k_pivot] = a0;
    }
    if (n >= k_pivot + 2 && row_block >= k_pivot - 46) {
        double a0 = a[k_pivot * n + k_pivot];
        const long i_end0 = itercomp_min(n, row_block + 48);
        long i = itercomp_max(k_pivot + 1, row_block);
        if (i + 4 <= i_end0) {
            i = i_end0 - 4;
            double_x4 a1 = {a[i * n + k_pivot], a[(i + 1) * n + k_pivot], a[(i + 2) * n + k_pivot], a[(i + 3) * n + k_pivot]};
            a1 = a1 / a0;
            i = itercomp_max(k_pivot + 1, row_block);
            for (; i + 4 < i_end0; i += 4) {
                double_x4 a2 = {a[i * n + k_pivot], a[(i + 1) * n + k_pivot], a[(i + 2) * n + k_pivot], a[(i + 3) * n + k_pivot]};
                a2 = a2 / a0;
                const double_x4 t0 = a2;
                for (long lane = 0; lane < 4; lane++) {
                    a[(lane + i) * n + k_pivot] = t0[lane];
                }
            }
            i = i_end0 - 4;
            const double_x4 t0 = a1;
            for (long lane = 0; lane < 4; lane++) {
                a[(lane + i) * n + k_pivot] = t0[lane];
            }
        } else {
            #pragma GCC unroll 1
            for (; i < i_end0; i++) {
                double a1 = a[i * n + k_pivot];
                a1 = a1 / a0;
                a[i * n + k_pivot] = a1;
            }
        }
    }
    if (column_block >= k_pivot - 46 && column_block >= row_block - 47 && n >= k_pivot + 2 && row_block >= k_pivot - 46) {
        const long j_end0 = itercomp_min(itercomp_min(n, row_block + 48), column_block + 48);
        long j = itercomp_max(k_pivot + 1, row_block);
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 a0 = {a[j * n + j], a[(j + 1) * n + j + 1], a[(j + 2) * n + j + 2], a[(j + 3) * n + j + 3]};
            double_x4 a1 = {a[j * n + k_pivot], a[(j + 1) * n + k_pivot], a[(j + 2) * n + k_pivot], a[(j + 3) * n + k_pivot]};
            a0 = a0 - a1 * a1;
            j = itercomp_max(k_pivot + 1, row_block);
            for (; j + 4 < j_end0; j += 4) {
                double_x4 a2 = {a[j * n + j], a[(j + 1) * n + j + 1], a[(j + 2) * n + j + 2], a[(j + 3) * n + j + 3]};
                double_x4 a3 = {a[j * n + k_pivot], a[(j + 1) * n + k_pivot], a[(j + 2) * n + k_pivot], a[(j + 3) * n + k_pivot]};
                a2 = a2 - a3 * a3;
                const double_x4 t0 = a2;
                for (long lane = 0; lane < 4; lane++) {
                    a[(lane + j) * n + lane + j] = t0[lane];
                }
            }
            j = j_end0 - 4;
            const double_x4 t0 = a0;
            for (long lane = 0; lane < 4; lane++) {
                a[(lane + j) * n + lane + j] = t0[lane];
            }
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double a0 = a[j * n + j];
                double a1 = a[j * n + k_pivot];
                a0 = a0 - a1 * a1;
                a[j * n + j] = a0;
            }
        }
    }
    if (column_block >= k_pivot - 46 && n >= k_pivot + 3 && row_block >= k_pivot - 45) {
        for (long j_tile = k_pivot + 1; j_tile < itercomp_min(itercomp_min(column_block + 48, n - 1), row_block + 47); j_tile += 904) {
            for (long j = j_tile; j < itercomp_min(itercomp_min(column_block + 48, n - 1), row_block + 47); j += 8) {
                if (column_block >= j - 40 && n >= j + 9 && row_block >= j - 39) {
                    for (long lane = 0; lane < 8; lane++) {
                        a_packed3[(j - j_tile) / 8 * 16 + lane] = a[(lane + j) * n + k_pivot];
                    }
                } else {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        a_packed3[(j - j_tile) / 8 * 16 + lane] = (column_block >= lane + j - 47 && n >= lane + j + 2 && row_block >= lane + j - 46) ? a[(lane + j) * n + k_pivot] : 0.0;
                    }
                }
            }
            for (long i_tile = itercomp_max(j_tile + 1, row_block); i_tile < itercomp_min(n, row_block + 48); i_tile += 898) {
                itercomp_cholesky_0_loops_piece1_3(n, a, a_packed2, a_packed3, row_block, column_block, k_pivot, j_tile, i_tile);
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_cholesky_0_loops_piece3_5(long n, double *__restrict a, double *__restrict a_packed2,
    double *__restrict a_packed3, long row_block)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long column_block = 0; column_block < itercomp_min(n, row_block + 48); column_block += 48) {
        if (column_block >= 1 && column_block >= row_block - 47) {
            const long j_end0 = itercomp_min(itercomp_min(n, row_block + 48), column_block + 48);
            long j = itercomp_max(row_block, column_block);
            for (; j + 4 <= j_end0; j += 4) {
                double_x4 a0 = {a[j * n + j], a[(j + 1) * n + j + 1], a[(j + 2) * n + j + 2], a[(j + 3) * n + j + 3]};
                for (long k = 0; k < column_block; k++) {
                    double_x4 a1 = {a[j * n + k], a[(j + 1) * n + k], a[(j + 2) * n + k], a[(j + 3) * n + k]};
                    a0 = a0 - a1 * a1;
                }
                const double_x4 t0 = a0;
                for (long lane = 0; lane < 4; lane++) {
                    a[(lane + j) * n + lane + j] = t0[lane];
                }
            }
            for (; j < j_end0; j++) {
                double a0 = a[j * n + j];
                #pragma GCC unroll 1
                for (long k = 0; k < column_block; k++) {
                    double a1 = a[j * n + k];
                    a0 = a0 - a1 * a1;
                }
                a[j * n + j] = a0;
            }
        }
        if (n >= column_block + 2 && row_block >= column_block - 46 && column_block >= 1) {
            for (long j_tile = column_block; j_tile < itercomp_min(itercomp_min(column_block + 48, n - 1), row_block + 47); j_tile += 8) {
                for (long k_tile = 0; k_tile < column_block; k_tile += 898) {
                    itercomp_cholesky_0_loops_piece2_2(n, a, a_packed3, row_block, column_block, j_tile, k_tile);
                }
            }
        }
        for (long k_pivot = column_block; k_pivot < itercomp_min(itercomp_min(column_block + 48, n), row_block + 48); k_pivot++) {
            itercomp_cholesky_0_loops_piece2_4(n, a, a_packed2, a_packed3, row_block, column_block, k_pivot);
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_cholesky_0_loops(long n, double *__restrict a, double *__restrict a_packed2,
    double *__restrict a_packed3)
{
    __asm__ __volatile__("" : : : "memory");
    for (long row_block = 0; row_block < n; row_block += 48) {
        itercomp_cholesky_0_loops_piece3_5(n, a, a_packed2, a_packed3, row_block);
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_cholesky_0(int n_given, double *a)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 3)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x65536\n"
            ".pushsection .bss.itercomp_pool1_32x65536,\"awG\",%nobits,itercomp_pool1_32x65536,comdat\n"
            ".weak itercomp_pool1_32x65536\n"
            ".hidden itercomp_pool1_32x65536\n"
            ".balign 64\n"
            "itercomp_pool1_32x65536: .zero 2097152\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x65536[] __asm__("itercomp_pool1_32x65536");
    char *const pool = itercomp_pool1_32x65536;
    const long slot = itercomp_claim(pool, 32, 65536, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    double *const a_packed2 = (double *)(void *)(start + 0);
    double *const a_packed3 = (double *)(void *)(start + 7232);
    itercomp_cholesky_0_loops(n, a, a_packed2, a_packed3);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void cholesky(int n, double a[n][n])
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
if (itercomp_cholesky_0(n, (double *)a)) {} else {
#pragma GCC diagnostic pop

    for (int j = 0; j < n; j++) {
        double pivot = a[j][j];
        for (int k = 0; k < j; k++)
            pivot -= a[j][k] * a[j][k];
        a[j][j] = sqrt(pivot);
        for (int i = j + 1; i < n; i++) {
            double sum = a[i][j];
            for (int k = 0; k < j; k++)
                sum -= a[i][k] * a[j][k];
            a[i][j] = sum / a[j][j];
        }
    } } }
}
