// {"STRUCTURE": "blocks", "BLOCKS_BLOCK_ROW": 48, "BLOCKS_BLOCK_COLUMN": 48, "BLOCKS_B1_ORDER": "j_i_k", "BLOCKS_B1_VECTOR": "j", "BLOCKS_B1_VECTOR_BYTES": 32, "BLOCKS_B1_JAM_K": 1, "BLOCKS_B1_JAM_I": 5, "BLOCKS_B1_JAM_J": 2, "BLOCKS_B1_TILE_K": 899, "BLOCKS_B1_TILE_I": 899, "BLOCKS_B1_TILE_J": 4, "BLOCKS_B1_PACK_A_1": 0, "BLOCKS_B1_PACK_A_2": 1, "BLOCKS_B1_PAD_BYTES": 64, "BLOCKS_B1_PREFETCH": 0, "BLOCKS_B1_UNROLL": 2, "BLOCKS_B2_ORDER": "i_j_k", "BLOCKS_B2_VECTOR": "j", "BLOCKS_B2_VECTOR_BYTES": 32, "BLOCKS_B2_JAM_K": 1, "BLOCKS_B2_JAM_I": 5, "BLOCKS_B2_JAM_J": 2, "BLOCKS_B2_TILE_K": 899, "BLOCKS_B2_TILE_I": 899, "BLOCKS_B2_TILE_J": 899, "BLOCKS_B2_PACK_A_1": 0, "BLOCKS_B2_PACK_A_2": 0, "BLOCKS_B2_PAD_BYTES": 64, "BLOCKS_B2_PREFETCH": 0, "BLOCKS_B2_UNROLL": 2}
/* Gaussian elimination in place, without pivoting. */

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

/* Loop 1 of lu, by itercomp: STRUCTURE=blocks, BLOCK_ROW=48, BLOCK_COLUMN=48, B1_ORDER=j_i_k,
   B1_VECTOR=j, B1_VECTOR_BYTES=32, B1_JAM_K=1, B1_JAM_I=5, B1_JAM_J=2, B1_TILE_K=899, B1_TILE_I=0,
   B1_TILE_J=8, B1_PACK_A_1=0, B1_PACK_A_2=1, B1_PAD_BYTES=64, B1_PREFETCH=0, B1_UNROLL=2,
   B2_ORDER=i_j_k, B2_VECTOR=j, B2_VECTOR_BYTES=32, B2_JAM_K=1, B2_JAM_I=5, B2_JAM_J=2, B2_TILE_K=0,
   B2_TILE_I=0, B2_TILE_J=0, B2_PACK_A_1=0, B2_PACK_A_2=0, B2_PAD_BYTES=0, B2_PREFETCH=0,
   B2_UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_lu_0_loops(long n, double *__restrict a, double *__restrict a_packed3)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long row_block = 1; row_block < n; row_block += 48) {
        for (long column_block = 0; column_block < n; column_block += 48) {
            if (column_block >= 1) {
                for (long j_tile = column_block; j_tile < itercomp_min(column_block + 48, n); j_tile += 8) {
                    for (long k_tile = 0; k_tile < itercomp_min(column_block, row_block); k_tile += 899) {
                        for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, k_tile + 899), row_block); k++) {
                            for (long j = j_tile; j < itercomp_min(itercomp_min(column_block + 48, j_tile + 8), n); j += 8) {
                                if (column_block >= j - 40 && j_tile >= j && n >= j + 8) {
                                    for (long lane = 0; lane < 8; lane++) {
                                        a_packed3[(j - j_tile) / 8 * 7200 + lane + 8 * k - 8 * k_tile] = a[k * n + lane + j];
                                    }
                                } else {
                                    #pragma GCC unroll 1
                                    for (long lane = 0; lane < 8; lane++) {
                                        a_packed3[(j - j_tile) / 8 * 7200 + lane + 8 * k - 8 * k_tile] = (column_block >= lane + j - 47 && j_tile >= lane + j - 7 && lane + j < n) ? a[k * n + lane + j] : 0.0;
                                    }
                                }
                            }
                        }
                        const long j_end0 = itercomp_min(itercomp_min(n, column_block + 48), j_tile + 8);
                        long j = j_tile;
                        for (; j + 8 <= j_end0; j += 8) {
                            const long i_end0 = itercomp_min(n, row_block + 48);
                            long i = row_block;
                            for (; i + 5 <= i_end0; i += 5) {
                                double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                                double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
                                double_x4 a2 = *(const double_x4 *)&a[(i + 1) * n + j];
                                double_x4 a3 = *(const double_x4 *)&a[(i + 1) * n + j + 4];
                                double_x4 a4 = *(const double_x4 *)&a[(i + 2) * n + j];
                                double_x4 a5 = *(const double_x4 *)&a[(i + 2) * n + j + 4];
                                double_x4 a6 = *(const double_x4 *)&a[(i + 3) * n + j];
                                double_x4 a7 = *(const double_x4 *)&a[(i + 3) * n + j + 4];
                                double_x4 a8 = *(const double_x4 *)&a[(i + 4) * n + j];
                                double_x4 a9 = *(const double_x4 *)&a[(i + 4) * n + j + 4];
                                #pragma GCC unroll 2
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a10 = a[i * n + k];
                                    double a11 = a[(i + 1) * n + k];
                                    double a12 = a[(i + 2) * n + k];
                                    double a13 = a[(i + 3) * n + k];
                                    double a14 = a[(i + 4) * n + k];
                                    double_x4 a15 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + 8 * k - 8 * k_tile];
                                    a0 = a0 - a10 * a15;
                                    double_x4 a16 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + 8 * k - 8 * k_tile + 4];
                                    a1 = a1 - a10 * a16;
                                    a2 = a2 - a11 * a15;
                                    a3 = a3 - a11 * a16;
                                    a4 = a4 - a12 * a15;
                                    a5 = a5 - a12 * a16;
                                    a6 = a6 - a13 * a15;
                                    a7 = a7 - a13 * a16;
                                    a8 = a8 - a14 * a15;
                                    a9 = a9 - a14 * a16;
                                }
                                *(double_x4 *)&a[i * n + j] = a0;
                                *(double_x4 *)&a[i * n + j + 4] = a1;
                                *(double_x4 *)&a[(i + 1) * n + j] = a2;
                                *(double_x4 *)&a[(i + 1) * n + j + 4] = a3;
                                *(double_x4 *)&a[(i + 2) * n + j] = a4;
                                *(double_x4 *)&a[(i + 2) * n + j + 4] = a5;
                                *(double_x4 *)&a[(i + 3) * n + j] = a6;
                                *(double_x4 *)&a[(i + 3) * n + j + 4] = a7;
                                *(double_x4 *)&a[(i + 4) * n + j] = a8;
                                *(double_x4 *)&a[(i + 4) * n + j + 4] = a9;
                            }
                            for (; i < i_end0; i++) {
                                double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                                double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a2 = a[i * n + k];
                                    double_x4 a3 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + 8 * k - 8 * k_tile];
                                    a0 = a0 - a2 * a3;
                                    double_x4 a4 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + 8 * k - 8 * k_tile + 4];
                                    a1 = a1 - a2 * a4;
                                }
                                *(double_x4 *)&a[i * n + j] = a0;
                                *(double_x4 *)&a[i * n + j + 4] = a1;
                            }
                        }
                        for (; j + 4 <= j_end0; j += 4) {
                            const long i_end0 = itercomp_min(n, row_block + 48);
                            long i = row_block;
                            for (; i + 5 <= i_end0; i += 5) {
                                double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                                double_x4 a1 = *(const double_x4 *)&a[(i + 1) * n + j];
                                double_x4 a2 = *(const double_x4 *)&a[(i + 2) * n + j];
                                double_x4 a3 = *(const double_x4 *)&a[(i + 3) * n + j];
                                double_x4 a4 = *(const double_x4 *)&a[(i + 4) * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a5 = a[i * n + k];
                                    double a6 = a[(i + 1) * n + k];
                                    double a7 = a[(i + 2) * n + k];
                                    double a8 = a[(i + 3) * n + k];
                                    double a9 = a[(i + 4) * n + k];
                                    double_x4 a10 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a0 = a0 - a5 * a10;
                                    a1 = a1 - a6 * a10;
                                    a2 = a2 - a7 * a10;
                                    a3 = a3 - a8 * a10;
                                    a4 = a4 - a9 * a10;
                                }
                                *(double_x4 *)&a[i * n + j] = a0;
                                *(double_x4 *)&a[(i + 1) * n + j] = a1;
                                *(double_x4 *)&a[(i + 2) * n + j] = a2;
                                *(double_x4 *)&a[(i + 3) * n + j] = a3;
                                *(double_x4 *)&a[(i + 4) * n + j] = a4;
                            }
                            for (; i < i_end0; i++) {
                                double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a1 = a[i * n + k];
                                    double_x4 a2 = *(const double_x4 *)&a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a0 = a0 - a1 * a2;
                                }
                                *(double_x4 *)&a[i * n + j] = a0;
                            }
                        }
                        for (; j < j_end0; j++) {
                            const long i_end0 = itercomp_min(n, row_block + 48);
                            long i = row_block;
                            for (; i + 5 <= i_end0; i += 5) {
                                double a0 = a[i * n + j];
                                double a1 = a[(i + 1) * n + j];
                                double a2 = a[(i + 2) * n + j];
                                double a3 = a[(i + 3) * n + j];
                                double a4 = a[(i + 4) * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a5 = a[i * n + k];
                                    double a6 = a[(i + 1) * n + k];
                                    double a7 = a[(i + 2) * n + k];
                                    double a8 = a[(i + 3) * n + k];
                                    double a9 = a[(i + 4) * n + k];
                                    a0 = a0 - a5 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a1 = a1 - a6 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a2 = a2 - a7 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a3 = a3 - a8 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                    a4 = a4 - a9 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                }
                                a[i * n + j] = a0;
                                a[(i + 1) * n + j] = a1;
                                a[(i + 2) * n + j] = a2;
                                a[(i + 3) * n + j] = a3;
                                a[(i + 4) * n + j] = a4;
                            }
                            for (; i < i_end0; i++) {
                                double a0 = a[i * n + j];
                                #pragma GCC unroll 1
                                for (long k = k_tile; k < itercomp_min(itercomp_min(column_block, row_block), k_tile + 899); k++) {
                                    double a1 = a[i * n + k];
                                    a0 = a0 - a1 * a_packed3[(j - j_tile) / 8 * 7200 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                                }
                                a[i * n + j] = a0;
                            }
                        }
                    }
                }
            }
            if (row_block < column_block) {
                const long i_end0 = itercomp_min(n, row_block + 48);
                long i = row_block + 1;
                for (; i + 5 <= i_end0; i += 5) {
                    const long j_end0 = itercomp_min(n, column_block + 48);
                    long j = column_block;
                    for (; j + 8 <= j_end0; j += 8) {
                        const long k_first14 = row_block;
                        const long k_end14 = itercomp_min(i, column_block);
                        #pragma GCC unroll 2
                        for (long k = k_first14; k < k_end14; k++) {
                            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                            double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
                            double_x4 a2 = *(const double_x4 *)&a[(i + 1) * n + j];
                            double_x4 a3 = *(const double_x4 *)&a[(i + 1) * n + j + 4];
                            double_x4 a4 = *(const double_x4 *)&a[(i + 2) * n + j];
                            double_x4 a5 = *(const double_x4 *)&a[(i + 2) * n + j + 4];
                            double_x4 a6 = *(const double_x4 *)&a[(i + 3) * n + j];
                            double_x4 a7 = *(const double_x4 *)&a[(i + 3) * n + j + 4];
                            double_x4 a8 = *(const double_x4 *)&a[(i + 4) * n + j];
                            double_x4 a9 = *(const double_x4 *)&a[(i + 4) * n + j + 4];
                            double a10 = a[i * n + k];
                            double a11 = a[(i + 1) * n + k];
                            double a12 = a[(i + 2) * n + k];
                            double a13 = a[(i + 3) * n + k];
                            double a14 = a[(i + 4) * n + k];
                            double_x4 a15 = *(const double_x4 *)&a[k * n + j];
                            double_x4 a16 = *(const double_x4 *)&a[k * n + j + 4];
                            a0 = a0 - a10 * a15;
                            a1 = a1 - a10 * a16;
                            a2 = a2 - a11 * a15;
                            a3 = a3 - a11 * a16;
                            a4 = a4 - a12 * a15;
                            a5 = a5 - a12 * a16;
                            a6 = a6 - a13 * a15;
                            a7 = a7 - a13 * a16;
                            a8 = a8 - a14 * a15;
                            a9 = a9 - a14 * a16;
                            *(double_x4 *)&a[i * n + j] = a0;
                            *(double_x4 *)&a[i * n + j + 4] = a1;
                            *(double_x4 *)&a[(i + 1) * n + j] = a2;
                            *(double_x4 *)&a[(i + 1) * n + j + 4] = a3;
                            *(double_x4 *)&a[(i + 2) * n + j] = a4;
                            *(double_x4 *)&a[(i + 2) * n + j + 4] = a5;
                            *(double_x4 *)&a[(i + 3) * n + j] = a6;
                            *(double_x4 *)&a[(i + 3) * n + j + 4] = a7;
                            *(double_x4 *)&a[(i + 4) * n + j] = a8;
                            *(double_x4 *)&a[(i + 4) * n + j + 4] = a9;
                        }
                        for (long i_each = i; i_each < i + 5; i_each++) {
                            #pragma GCC unroll 2
                            for (long k = itercomp_max(row_block, k_end14); k < itercomp_min(i_each, column_block); k++) {
                                double_x4 a0 = *(const double_x4 *)&a[i_each * n + j];
                                double_x4 a1 = *(const double_x4 *)&a[i_each * n + j + 4];
                                double a2 = a[i_each * n + k];
                                double_x4 a3 = *(const double_x4 *)&a[k * n + j];
                                double_x4 a4 = *(const double_x4 *)&a[k * n + j + 4];
                                a0 = a0 - a2 * a3;
                                a1 = a1 - a2 * a4;
                                *(double_x4 *)&a[i_each * n + j] = a0;
                                *(double_x4 *)&a[i_each * n + j + 4] = a1;
                            }
                        }
                    }
                    for (; j + 4 <= j_end0; j += 4) {
                        const long k_first14 = row_block;
                        const long k_end14 = itercomp_min(i, column_block);
                        #pragma GCC unroll 1
                        for (long k = k_first14; k < k_end14; k++) {
                            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                            double_x4 a1 = *(const double_x4 *)&a[(i + 1) * n + j];
                            double_x4 a2 = *(const double_x4 *)&a[(i + 2) * n + j];
                            double_x4 a3 = *(const double_x4 *)&a[(i + 3) * n + j];
                            double_x4 a4 = *(const double_x4 *)&a[(i + 4) * n + j];
                            double a5 = a[i * n + k];
                            double a6 = a[(i + 1) * n + k];
                            double a7 = a[(i + 2) * n + k];
                            double a8 = a[(i + 3) * n + k];
                            double a9 = a[(i + 4) * n + k];
                            double_x4 a10 = *(const double_x4 *)&a[k * n + j];
                            a0 = a0 - a5 * a10;
                            a1 = a1 - a6 * a10;
                            a2 = a2 - a7 * a10;
                            a3 = a3 - a8 * a10;
                            a4 = a4 - a9 * a10;
                            *(double_x4 *)&a[i * n + j] = a0;
                            *(double_x4 *)&a[(i + 1) * n + j] = a1;
                            *(double_x4 *)&a[(i + 2) * n + j] = a2;
                            *(double_x4 *)&a[(i + 3) * n + j] = a3;
                            *(double_x4 *)&a[(i + 4) * n + j] = a4;
                        }
                        for (long i_each = i; i_each < i + 5; i_each++) {
                            #pragma GCC unroll 1
                            for (long k = itercomp_max(row_block, k_end14); k < itercomp_min(i_each, column_block); k++) {
                                double_x4 a0 = *(const double_x4 *)&a[i_each * n + j];
                                double a1 = a[i_each * n + k];
                                double_x4 a2 = *(const double_x4 *)&a[k * n + j];
                                a0 = a0 - a1 * a2;
                                *(double_x4 *)&a[i_each * n + j] = a0;
                            }
                        }
                    }
                    for (; j < j_end0; j++) {
                        const long k_first14 = row_block;
                        const long k_end14 = itercomp_min(i, column_block);
                        #pragma GCC unroll 1
                        for (long k = k_first14; k < k_end14; k++) {
                            double a0 = a[i * n + j];
                            double a1 = a[(i + 1) * n + j];
                            double a2 = a[(i + 2) * n + j];
                            double a3 = a[(i + 3) * n + j];
                            double a4 = a[(i + 4) * n + j];
                            double a5 = a[i * n + k];
                            double a6 = a[(i + 1) * n + k];
                            double a7 = a[(i + 2) * n + k];
                            double a8 = a[(i + 3) * n + k];
                            double a9 = a[(i + 4) * n + k];
                            double a10 = a[k * n + j];
                            a0 = a0 - a5 * a10;
                            a1 = a1 - a6 * a10;
                            a2 = a2 - a7 * a10;
                            a3 = a3 - a8 * a10;
                            a4 = a4 - a9 * a10;
                            a[i * n + j] = a0;
                            a[(i + 1) * n + j] = a1;
                            a[(i + 2) * n + j] = a2;
                            a[(i + 3) * n + j] = a3;
                            a[(i + 4) * n + j] = a4;
                        }
                        for (long i_each = i; i_each < i + 5; i_each++) {
                            #pragma GCC unroll 1
                            for (long k = itercomp_max(row_block, k_end14); k < itercomp_min(i_each, column_block); k++) {
                                double a0 = a[i_each * n + j];
                                double a1 = a[i_each * n + k];
                                double a2 = a[k * n + j];
                                a0 = a0 - a1 * a2;
                                a[i_each * n + j] = a0;
                            }
                        }
                    }
                }
                for (; i < i_end0; i++) {
                    const long j_end0 = itercomp_min(n, column_block + 48);
                    long j = column_block;
                    for (; j + 8 <= j_end0; j += 8) {
                        #pragma GCC unroll 1
                        for (long k = row_block; k < itercomp_min(i, column_block); k++) {
                            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                            double_x4 a1 = *(const double_x4 *)&a[i * n + j + 4];
                            double a2 = a[i * n + k];
                            double_x4 a3 = *(const double_x4 *)&a[k * n + j];
                            double_x4 a4 = *(const double_x4 *)&a[k * n + j + 4];
                            a0 = a0 - a2 * a3;
                            a1 = a1 - a2 * a4;
                            *(double_x4 *)&a[i * n + j] = a0;
                            *(double_x4 *)&a[i * n + j + 4] = a1;
                        }
                    }
                    for (; j + 4 <= j_end0; j += 4) {
                        #pragma GCC unroll 1
                        for (long k = row_block; k < itercomp_min(i, column_block); k++) {
                            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
                            double a1 = a[i * n + k];
                            double_x4 a2 = *(const double_x4 *)&a[k * n + j];
                            a0 = a0 - a1 * a2;
                            *(double_x4 *)&a[i * n + j] = a0;
                        }
                    }
                    for (; j < j_end0; j++) {
                        #pragma GCC unroll 1
                        for (long k = row_block; k < itercomp_min(i, column_block); k++) {
                            double a0 = a[i * n + j];
                            double a1 = a[i * n + k];
                            double a2 = a[k * n + j];
                            a0 = a0 - a1 * a2;
                            a[i * n + j] = a0;
                        }
                    }
                }
            }
            for (long k = column_block; k < itercomp_min(itercomp_min(column_block + 48, n - 1), row_block + 47); k++) {
                {
                    double a0 = a[k * n + k];
                    const long i_end0 = itercomp_min(n, row_block + 48);
                    long i = itercomp_max(k + 1, row_block);
                    if (i + 4 <= i_end0) {
                        i = i_end0 - 4;
                        double_x4 a1 = {a[i * n + k], a[(i + 1) * n + k], a[(i + 2) * n + k], a[(i + 3) * n + k]};
                        a1 = a1 / a0;
                        i = itercomp_max(k + 1, row_block);
                        for (; i + 4 < i_end0; i += 4) {
                            double_x4 a2 = {a[i * n + k], a[(i + 1) * n + k], a[(i + 2) * n + k], a[(i + 3) * n + k]};
                            a2 = a2 / a0;
                            const double_x4 t0 = a2;
                            for (long lane = 0; lane < 4; lane++) {
                                a[(lane + i) * n + k] = t0[lane];
                            }
                        }
                        i = i_end0 - 4;
                        const double_x4 t0 = a1;
                        for (long lane = 0; lane < 4; lane++) {
                            a[(lane + i) * n + k] = t0[lane];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (; i < i_end0; i++) {
                            double a1 = a[i * n + k];
                            a1 = a1 / a0;
                            a[i * n + k] = a1;
                        }
                    }
                }
                if (column_block >= k - 46) {
                    for (long i = itercomp_max(k + 1, row_block); i < itercomp_min(n, row_block + 48); i++) {
                        double a0 = a[i * n + k];
                        for (long j = k + 1; j < itercomp_min(n, column_block + 48); j++) {
                            double a1 = a[i * n + j];
                            double a2 = a[k * n + j];
                            a1 = a1 - a0 * a2;
                            a[i * n + j] = a1;
                        }
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_lu_0(int n_given, double *a)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 2)) return 0;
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
    double *const a_packed3 = (double *)(void *)(start + 0);
    itercomp_lu_0_loops(n, a, a_packed3);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void lu(int n, double *a)
{
    { if (itercomp_lu_0(n, a)) {} else {
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++) {
            a[i * n + k] /= a[k * n + k];
            for (int j = k + 1; j < n; j++)
                a[i * n + j] -= a[i * n + k] * a[k * n + j];
        } } }
}
