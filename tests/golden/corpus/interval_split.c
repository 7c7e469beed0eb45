// {"STRUCTURE": "blocks_pivoted", "BLOCKS_PIVOTED_BLOCK_ROW": 48, "BLOCKS_PIVOTED_BLOCK_COLUMN": 48, "BLOCKS_PIVOTED_B2_ORDER": "j_i_step_k", "BLOCKS_PIVOTED_B2_VECTOR": "j", "BLOCKS_PIVOTED_B2_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B2_JAM_I_STEP": 8, "BLOCKS_PIVOTED_B2_JAM_J": 1, "BLOCKS_PIVOTED_B2_JAM_K": 1, "BLOCKS_PIVOTED_B2_TILE_I_STEP": 799, "BLOCKS_PIVOTED_B2_TILE_J": 4, "BLOCKS_PIVOTED_B2_TILE_K": 799, "BLOCKS_PIVOTED_B2_PACK_BEST_1": 0, "BLOCKS_PIVOTED_B2_PACK_BEST_2": 1, "BLOCKS_PIVOTED_B2_PAD_BYTES": 64, "BLOCKS_PIVOTED_B2_PREFETCH": 0, "BLOCKS_PIVOTED_B2_UNROLL": 2, "BLOCKS_PIVOTED_B3_ORDER": "j_k", "BLOCKS_PIVOTED_B3_VECTOR": "j", "BLOCKS_PIVOTED_B3_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B3_JAM_J": 5, "BLOCKS_PIVOTED_B3_JAM_K": 1, "BLOCKS_PIVOTED_B3_TILE_J": 799, "BLOCKS_PIVOTED_B3_TILE_K": 799, "BLOCKS_PIVOTED_B3_PACK_BEST": 0, "BLOCKS_PIVOTED_B3_PAD_BYTES": 64, "BLOCKS_PIVOTED_B3_PREFETCH": 0, "BLOCKS_PIVOTED_B3_UNROLL": 2, "BLOCKS_PIVOTED_B5_ORDER": "j", "BLOCKS_PIVOTED_B5_VECTOR": "j", "BLOCKS_PIVOTED_B5_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_B5_JAM_J": 2, "BLOCKS_PIVOTED_B5_TILE_J": 799, "BLOCKS_PIVOTED_B5_PAD_BYTES": 0, "BLOCKS_PIVOTED_B5_PREFETCH": 0, "BLOCKS_PIVOTED_B5_UNROLL": 1}
/* The cheapest way to split each interval down to single items. */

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

/* Loop 1 of interval_split, by itercomp: STRUCTURE=blocks_pivoted, BLOCK_ROW=48, BLOCK_COLUMN=48,
   B2_ORDER=j_i_step_k, B2_VECTOR=j, B2_VECTOR_BYTES=32, B2_JAM_I_STEP=8, B2_JAM_J=1, B2_JAM_K=1,
   B2_TILE_I_STEP=0, B2_TILE_J=8, B2_TILE_K=799, B2_PACK_BEST_1=0, B2_PACK_BEST_2=1,
   B2_PAD_BYTES=64, B2_PREFETCH=0, B2_UNROLL=2, B3_ORDER=j_k, B3_VECTOR=j, B3_VECTOR_BYTES=32,
   B3_JAM_J=5, B3_JAM_K=1, B3_TILE_J=0, B3_TILE_K=0, B3_PACK_BEST=0, B3_PAD_BYTES=0, B3_UNROLL=2,
   B5_VECTOR=j, B5_VECTOR_BYTES=32, B5_JAM_J=2, B5_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_interval_split_0_loops(long n, int *__restrict best, const int *__restrict price,
    int *__restrict best_packed3)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long row_block = -n + 2; row_block < 1; row_block += 48) {
        for (long column_block = itercomp_max(1, -row_block - 46); column_block < n; column_block += 48) {
            {
                const long j_end0 = itercomp_min(n, column_block + 48);
                long j = column_block;
                for (; j + 8 <= j_end0; j += 8) {
                    const long i_step_first11 = itercomp_max(n - j - 1, n + row_block - 2);
                    const long i_step_end11 = itercomp_min(n - 1, n + row_block + 46);
                    for (long j_each = j; j_each < j + 8; j_each++) {
                        for (long i_step = itercomp_max(n - j_each - 1, n + row_block - 2); i_step < itercomp_min(itercomp_min(n - 1, n + row_block + 46), i_step_first11); i_step++) {
                            int best0 = 0;
                            best0 = 1073741824;
                            best[(n - i_step - 2) * n + j_each] = best0;
                        }
                    }
                    for (long i_step = i_step_first11; i_step < i_step_end11; i_step++) {
                        int_x8 best0 = {0};
                        best0 = (int_x8){1073741824, 1073741824, 1073741824, 1073741824, 1073741824, 1073741824, 1073741824, 1073741824};
                        *(int_x8 *)&best[(n - i_step - 2) * n + j] = best0;
                    }
                }
                for (; j < j_end0; j++) {
                    #pragma GCC unroll 1
                    for (long i_step = itercomp_max(n - j - 1, n + row_block - 2); i_step < itercomp_min(n - 1, n + row_block + 46); i_step++) {
                        int best0 = 0;
                        best0 = 1073741824;
                        best[(n - i_step - 2) * n + j] = best0;
                    }
                }
            }
            if (column_block + row_block >= 1) {
                for (long j_tile = column_block; j_tile < itercomp_min(column_block + 48, n); j_tile += 8) {
                    for (long k_tile = -row_block; k_tile < column_block; k_tile += 799) {
                        for (long k = k_tile; k < itercomp_min(column_block, k_tile + 799); k++) {
                            for (long j = j_tile; j < itercomp_min(itercomp_min(column_block + 48, j_tile + 8), n); j += 8) {
                                if (column_block >= j - 40 && j_tile >= j && n >= j + 8) {
                                    for (long lane = 0; lane < 8; lane++) {
                                        best_packed3[(j - j_tile) / 8 * 6408 + lane + 8 * k - 8 * k_tile] = best[(k + 1) * n + lane + j];
                                    }
                                } else {
                                    #pragma GCC unroll 1
                                    for (long lane = 0; lane < 8; lane++) {
                                        best_packed3[(j - j_tile) / 8 * 6408 + lane + 8 * k - 8 * k_tile] = (column_block >= lane + j - 47 && j_tile >= lane + j - 7 && lane + j < n) ? best[(k + 1) * n + lane + j] : 0;
                                    }
                                }
                            }
                        }
                        const long j_end0 = itercomp_min(itercomp_min(n, column_block + 48), j_tile + 8);
                        long j = j_tile;
                        for (; j + 8 <= j_end0; j += 8) {
                            const long i_step_end0 = itercomp_min(n - 1, n + row_block + 46);
                            long i_step = n + row_block - 2;
                            for (; i_step + 8 <= i_step_end0; i_step += 8) {
                                int_x8 best0 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                                int_x8 best1 = *(const int_x8 *)&best[(n - i_step - 3) * n + j];
                                int_x8 best2 = *(const int_x8 *)&best[(n - i_step - 4) * n + j];
                                int_x8 best3 = *(const int_x8 *)&best[(n - i_step - 5) * n + j];
                                int_x8 best4 = *(const int_x8 *)&best[(n - i_step - 6) * n + j];
                                int_x8 best5 = *(const int_x8 *)&best[(n - i_step - 7) * n + j];
                                int_x8 best6 = *(const int_x8 *)&best[(n - i_step - 8) * n + j];
                                int_x8 best7 = *(const int_x8 *)&best[(n - i_step - 9) * n + j];
                                #pragma GCC unroll 2
                                for (long k = k_tile; k < itercomp_min(column_block, k_tile + 799); k++) {
                                    int best8 = best[(n - i_step - 2) * n + k];
                                    int best9 = best[(n - i_step - 3) * n + k];
                                    int best10 = best[(n - i_step - 4) * n + k];
                                    int best11 = best[(n - i_step - 5) * n + k];
                                    int best12 = best[(n - i_step - 6) * n + k];
                                    int best13 = best[(n - i_step - 7) * n + k];
                                    int best14 = best[(n - i_step - 8) * n + k];
                                    int best15 = best[(n - i_step - 9) * n + k];
                                    int_x8 best16 = *(const int_x8 *)&best_packed3[(j - j_tile) / 8 * 6408 + 8 * k - 8 * k_tile];
                                    int_x8 both0 = best8 + best16;
                                    int_x8 t0 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t0[lane] = both0[lane] < best0[lane] ? both0[lane] : best0[lane];
                                    }
                                    best0 = t0;
                                    int_x8 both1 = best9 + best16;
                                    int_x8 t1 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t1[lane] = both1[lane] < best1[lane] ? both1[lane] : best1[lane];
                                    }
                                    best1 = t1;
                                    int_x8 both2 = best10 + best16;
                                    int_x8 t2 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t2[lane] = both2[lane] < best2[lane] ? both2[lane] : best2[lane];
                                    }
                                    best2 = t2;
                                    int_x8 both3 = best11 + best16;
                                    int_x8 t3 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t3[lane] = both3[lane] < best3[lane] ? both3[lane] : best3[lane];
                                    }
                                    best3 = t3;
                                    int_x8 both4 = best12 + best16;
                                    int_x8 t4 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t4[lane] = both4[lane] < best4[lane] ? both4[lane] : best4[lane];
                                    }
                                    best4 = t4;
                                    int_x8 both5 = best13 + best16;
                                    int_x8 t5 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t5[lane] = both5[lane] < best5[lane] ? both5[lane] : best5[lane];
                                    }
                                    best5 = t5;
                                    int_x8 both6 = best14 + best16;
                                    int_x8 t6 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t6[lane] = both6[lane] < best6[lane] ? both6[lane] : best6[lane];
                                    }
                                    best6 = t6;
                                    int_x8 both7 = best15 + best16;
                                    int_x8 t7 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t7[lane] = both7[lane] < best7[lane] ? both7[lane] : best7[lane];
                                    }
                                    best7 = t7;
                                }
                                *(int_x8 *)&best[(n - i_step - 2) * n + j] = best0;
                                *(int_x8 *)&best[(n - i_step - 3) * n + j] = best1;
                                *(int_x8 *)&best[(n - i_step - 4) * n + j] = best2;
                                *(int_x8 *)&best[(n - i_step - 5) * n + j] = best3;
                                *(int_x8 *)&best[(n - i_step - 6) * n + j] = best4;
                                *(int_x8 *)&best[(n - i_step - 7) * n + j] = best5;
                                *(int_x8 *)&best[(n - i_step - 8) * n + j] = best6;
                                *(int_x8 *)&best[(n - i_step - 9) * n + j] = best7;
                            }
                            for (; i_step < i_step_end0; i_step++) {
                                int_x8 best0 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(column_block, k_tile + 799); k++) {
                                    int best1 = best[(n - i_step - 2) * n + k];
                                    int_x8 best2 = *(const int_x8 *)&best_packed3[(j - j_tile) / 8 * 6408 + 8 * k - 8 * k_tile];
                                    int_x8 both0 = best1 + best2;
                                    int_x8 t0 = {0};
                                    for (long lane = 0; lane < 8; lane++) {
                                        t0[lane] = both0[lane] < best0[lane] ? both0[lane] : best0[lane];
                                    }
                                    best0 = t0;
                                }
                                *(int_x8 *)&best[(n - i_step - 2) * n + j] = best0;
                            }
                        }
                        for (; j < j_end0; j++) {
                            const long i_step_end0 = itercomp_min(n - 1, n + row_block + 46);
                            long i_step = n + row_block - 2;
                            for (; i_step + 8 <= i_step_end0; i_step += 8) {
                                int best0 = best[(n - i_step - 2) * n + j];
                                int best1 = best[(n - i_step - 3) * n + j];
                                int best2 = best[(n - i_step - 4) * n + j];
                                int best3 = best[(n - i_step - 5) * n + j];
                                int best4 = best[(n - i_step - 6) * n + j];
                                int best5 = best[(n - i_step - 7) * n + j];
                                int best6 = best[(n - i_step - 8) * n + j];
                                int best7 = best[(n - i_step - 9) * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(column_block, k_tile + 799); k++) {
                                    int best8 = best[(n - i_step - 2) * n + k];
                                    int best9 = best[(n - i_step - 3) * n + k];
                                    int best10 = best[(n - i_step - 4) * n + k];
                                    int best11 = best[(n - i_step - 5) * n + k];
                                    int best12 = best[(n - i_step - 6) * n + k];
                                    int best13 = best[(n - i_step - 7) * n + k];
                                    int best14 = best[(n - i_step - 8) * n + k];
                                    int best15 = best[(n - i_step - 9) * n + k];
                                    int both0 = best8 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best0 = both0 < best0 ? both0 : best0;
                                    int both1 = best9 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best1 = both1 < best1 ? both1 : best1;
                                    int both2 = best10 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best2 = both2 < best2 ? both2 : best2;
                                    int both3 = best11 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best3 = both3 < best3 ? both3 : best3;
                                    int both4 = best12 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best4 = both4 < best4 ? both4 : best4;
                                    int both5 = best13 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best5 = both5 < best5 ? both5 : best5;
                                    int both6 = best14 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best6 = both6 < best6 ? both6 : best6;
                                    int both7 = best15 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best7 = both7 < best7 ? both7 : best7;
                                }
                                best[(n - i_step - 2) * n + j] = best0;
                                best[(n - i_step - 3) * n + j] = best1;
                                best[(n - i_step - 4) * n + j] = best2;
                                best[(n - i_step - 5) * n + j] = best3;
                                best[(n - i_step - 6) * n + j] = best4;
                                best[(n - i_step - 7) * n + j] = best5;
                                best[(n - i_step - 8) * n + j] = best6;
                                best[(n - i_step - 9) * n + j] = best7;
                            }
                            for (; i_step < i_step_end0; i_step++) {
                                int best0 = best[(n - i_step - 2) * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(column_block, k_tile + 799); k++) {
                                    int best1 = best[(n - i_step - 2) * n + k];
                                    int both0 = best1 + best_packed3[(j - j_tile) / 8 * 6408 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    best0 = both0 < best0 ? both0 : best0;
                                }
                                best[(n - i_step - 2) * n + j] = best0;
                            }
                        }
                    }
                }
            }
            for (long i_step = n + row_block - 2; i_step < itercomp_min(n - 1, n + row_block + 46); i_step++) {
                if (column_block + i_step >= n - 1 && i_step >= n + row_block - 1) {
                    const long j_end0 = itercomp_min(n, column_block + 48);
                    long j = column_block;
                    for (; j + 40 <= j_end0; j += 40) {
                        int_x8 best0 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                        int_x8 best1 = *(const int_x8 *)&best[(n - i_step - 2) * n + j + 8];
                        int_x8 best2 = *(const int_x8 *)&best[(n - i_step - 2) * n + j + 16];
                        int_x8 best3 = *(const int_x8 *)&best[(n - i_step - 2) * n + j + 24];
                        int_x8 best4 = *(const int_x8 *)&best[(n - i_step - 2) * n + j + 32];
                        #pragma GCC unroll 2
                        for (long k = n - i_step - 2; k < itercomp_min(column_block, -row_block); k++) {
                            int best5 = best[(n - i_step - 2) * n + k];
                            int_x8 best6 = *(const int_x8 *)&best[(k + 1) * n + j];
                            int_x8 best7 = *(const int_x8 *)&best[(k + 1) * n + j + 8];
                            int_x8 best8 = *(const int_x8 *)&best[(k + 1) * n + j + 16];
                            int_x8 best9 = *(const int_x8 *)&best[(k + 1) * n + j + 24];
                            int_x8 best10 = *(const int_x8 *)&best[(k + 1) * n + j + 32];
                            int_x8 both0 = best5 + best6;
                            int_x8 t0 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t0[lane] = both0[lane] < best0[lane] ? both0[lane] : best0[lane];
                            }
                            best0 = t0;
                            int_x8 both1 = best5 + best7;
                            int_x8 t1 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t1[lane] = both1[lane] < best1[lane] ? both1[lane] : best1[lane];
                            }
                            best1 = t1;
                            int_x8 both2 = best5 + best8;
                            int_x8 t2 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t2[lane] = both2[lane] < best2[lane] ? both2[lane] : best2[lane];
                            }
                            best2 = t2;
                            int_x8 both3 = best5 + best9;
                            int_x8 t3 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t3[lane] = both3[lane] < best3[lane] ? both3[lane] : best3[lane];
                            }
                            best3 = t3;
                            int_x8 both4 = best5 + best10;
                            int_x8 t4 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t4[lane] = both4[lane] < best4[lane] ? both4[lane] : best4[lane];
                            }
                            best4 = t4;
                        }
                        *(int_x8 *)&best[(n - i_step - 2) * n + j] = best0;
                        *(int_x8 *)&best[(n - i_step - 2) * n + j + 8] = best1;
                        *(int_x8 *)&best[(n - i_step - 2) * n + j + 16] = best2;
                        *(int_x8 *)&best[(n - i_step - 2) * n + j + 24] = best3;
                        *(int_x8 *)&best[(n - i_step - 2) * n + j + 32] = best4;
                    }
                    for (; j + 8 <= j_end0; j += 8) {
                        int_x8 best0 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                        #pragma GCC unroll 1
                        for (long k = n - i_step - 2; k < itercomp_min(column_block, -row_block); k++) {
                            int best1 = best[(n - i_step - 2) * n + k];
                            int_x8 best2 = *(const int_x8 *)&best[(k + 1) * n + j];
                            int_x8 both0 = best1 + best2;
                            int_x8 t0 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t0[lane] = both0[lane] < best0[lane] ? both0[lane] : best0[lane];
                            }
                            best0 = t0;
                        }
                        *(int_x8 *)&best[(n - i_step - 2) * n + j] = best0;
                    }
                    for (; j < j_end0; j++) {
                        int best0 = best[(n - i_step - 2) * n + j];
                        #pragma GCC unroll 1
                        for (long k = n - i_step - 2; k < itercomp_min(column_block, -row_block); k++) {
                            int best1 = best[(n - i_step - 2) * n + k];
                            int best2 = best[(k + 1) * n + j];
                            int both0 = best1 + best2;
                            best0 = both0 < best0 ? both0 : best0;
                        }
                        best[(n - i_step - 2) * n + j] = best0;
                    }
                }
                for (long k_pivot = itercomp_max(column_block, n - i_step - 2); k_pivot < itercomp_min(column_block + 48, n); k_pivot++) {
                    if (i_step + k_pivot >= n - 1) {
                        int best0 = best[(n - i_step - 2) * n + k_pivot];
                        best0 = (int)((unsigned int)best0 + (unsigned int)price[(n - i_step - 2) * n + k_pivot]);
                        best[(n - i_step - 2) * n + k_pivot] = best0;
                    }
                    if (column_block >= k_pivot - 46 && n >= k_pivot + 2) {
                        int best0 = best[(n - i_step - 2) * n + k_pivot];
                        const long j_end0 = itercomp_min(n, column_block + 48);
                        long j = k_pivot + 1;
                        if (j + 8 <= j_end0) {
                            j = j_end0 - 8;
                            int_x8 best1 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                            int_x8 best2 = *(const int_x8 *)&best[(k_pivot + 1) * n + j];
                            int_x8 both0 = best0 + best2;
                            int_x8 t0 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t0[lane] = both0[lane] < best1[lane] ? both0[lane] : best1[lane];
                            }
                            best1 = t0;
                            j = k_pivot + 1;
                            for (; j + 16 <= j_end0; j += 16) {
                                int_x8 best3 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                                int_x8 best4 = *(const int_x8 *)&best[(n - i_step - 2) * n + j + 8];
                                int_x8 best5 = *(const int_x8 *)&best[(k_pivot + 1) * n + j];
                                int_x8 best6 = *(const int_x8 *)&best[(k_pivot + 1) * n + j + 8];
                                int_x8 both1 = best0 + best5;
                                int_x8 t1 = {0};
                                for (long lane = 0; lane < 8; lane++) {
                                    t1[lane] = both1[lane] < best3[lane] ? both1[lane] : best3[lane];
                                }
                                best3 = t1;
                                int_x8 both2 = best0 + best6;
                                int_x8 t2 = {0};
                                for (long lane = 0; lane < 8; lane++) {
                                    t2[lane] = both2[lane] < best4[lane] ? both2[lane] : best4[lane];
                                }
                                best4 = t2;
                                *(int_x8 *)&best[(n - i_step - 2) * n + j] = best3;
                                *(int_x8 *)&best[(n - i_step - 2) * n + j + 8] = best4;
                            }
                            #pragma GCC unroll 1
                            for (; j + 8 < j_end0; j += 8) {
                                int_x8 best3 = *(const int_x8 *)&best[(n - i_step - 2) * n + j];
                                int_x8 best4 = *(const int_x8 *)&best[(k_pivot + 1) * n + j];
                                int_x8 both1 = best0 + best4;
                                int_x8 t1 = {0};
                                for (long lane = 0; lane < 8; lane++) {
                                    t1[lane] = both1[lane] < best3[lane] ? both1[lane] : best3[lane];
                                }
                                best3 = t1;
                                *(int_x8 *)&best[(n - i_step - 2) * n + j] = best3;
                            }
                            j = j_end0 - 8;
                            *(int_x8 *)&best[(n - i_step - 2) * n + j] = best1;
                        } else {
                            #pragma GCC unroll 1
                            for (; j < j_end0; j++) {
                                int best1 = best[(n - i_step - 2) * n + j];
                                int best2 = best[(k_pivot + 1) * n + j];
                                int both0 = best0 + best2;
                                best1 = both0 < best1 ? both0 : best1;
                                best[(n - i_step - 2) * n + j] = best1;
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
itercomp_interval_split_0(int n_given, int *best, const int *price)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 2)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long best_first = 0;
    const long best_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long price_first = itercomp_times(1, 4, &fits);
    const long price_end = itercomp_times(itercomp_times(n - 2, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(best, best_first, best_end, price, price_first, price_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x32768\n"
            ".pushsection .bss.itercomp_pool1_32x32768,\"awG\",%nobits,itercomp_pool1_32x32768,comdat\n"
            ".weak itercomp_pool1_32x32768\n"
            ".hidden itercomp_pool1_32x32768\n"
            ".balign 64\n"
            "itercomp_pool1_32x32768: .zero 1048576\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x32768[] __asm__("itercomp_pool1_32x32768");
    char *const pool = itercomp_pool1_32x32768;
    const long slot = itercomp_claim(pool, 32, 32768, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    int *const best_packed3 = (int *)(void *)(start + 0);
    itercomp_interval_split_0_loops(n, best, price, best_packed3);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void interval_split(int n, const int *price, int *best)
{
    { if (itercomp_interval_split_0(n, best, price)) {} else {
    for (int i = n - 2; i >= 0; i--)
        for (int j = i + 1; j < n; j++) {
            int least = 1 << 30;
            for (int k = i; k < j; k++) {
                const int both = best[i * n + k] + best[(k + 1) * n + j];
                least = both < least ? both : least;
            }
            best[i * n + j] = least + price[i * n + j];
        } } }
}
