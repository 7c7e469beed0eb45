// {"STRUCTURE": "time_blocks", "TIME_BLOCKS_BLOCK_T": 16, "TIME_BLOCKS_BLOCK_ROW": 16, "TIME_BLOCKS_BLOCK_COLUMN": 1024, "TIME_BLOCKS_B1_ORDER": "i_j", "TIME_BLOCKS_B1_VECTOR": "j", "TIME_BLOCKS_B1_VECTOR_BYTES": 32, "TIME_BLOCKS_B1_JAM_I": 2, "TIME_BLOCKS_B1_JAM_J": 2, "TIME_BLOCKS_B1_TILE_I": 1398, "TIME_BLOCKS_B1_TILE_J": 466, "TIME_BLOCKS_B1_PAD_BYTES": 0, "TIME_BLOCKS_B1_PREFETCH": 0, "TIME_BLOCKS_B1_UNROLL": 1, "TIME_BLOCKS_B2_ORDER": "i_j", "TIME_BLOCKS_B2_VECTOR": "j", "TIME_BLOCKS_B2_VECTOR_BYTES": 32, "TIME_BLOCKS_B2_JAM_I": 2, "TIME_BLOCKS_B2_JAM_J": 2, "TIME_BLOCKS_B2_TILE_I": 1398, "TIME_BLOCKS_B2_TILE_J": 1398, "TIME_BLOCKS_B2_PAD_BYTES": 0, "TIME_BLOCKS_B2_PREFETCH": 0, "TIME_BLOCKS_B2_UNROLL": 1}
/* Jacobi's iteration for Laplace's equation on a square. */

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

/* Loop 1 of jacobi_2d, by itercomp: STRUCTURE=time_blocks, BLOCK_T=16, BLOCK_ROW=16,
   BLOCK_COLUMN=1024, B1_ORDER=i_j, B1_VECTOR=j, B1_VECTOR_BYTES=32, B1_JAM_I=2, B1_JAM_J=2,
   B1_TILE_I=0, B1_TILE_J=472, B1_UNROLL=1, B2_ORDER=i_j, B2_VECTOR=j, B2_VECTOR_BYTES=32,
   B2_JAM_I=2, B2_JAM_J=2, B2_TILE_I=0, B2_TILE_J=0, B2_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_jacobi_2d_0_loops(long steps, long n, double *__restrict next, double *__restrict u)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long t_block = 0; t_block < steps; t_block += 16) {
        for (long row_block = 2 * t_block + 1; row_block < itercomp_min(n + 2 * steps - 2, n + 2 * t_block + 30); row_block += 16) {
            for (long column_block = itercomp_max(row_block - n + 3, 2 * t_block + 1); column_block < itercomp_min(itercomp_min(n + row_block + 13, n + 2 * steps - 2), n + 2 * t_block + 30); column_block += 1024) {
                for (long t = itercomp_max(itercomp_max(t_block, itercomp_floor(column_block - n + 2, 2)), itercomp_floor(row_block - n + 2, 2)); t < itercomp_min(itercomp_min(itercomp_floor(row_block + 16, 2), steps), t_block + 16); t++) {
                    if (n + 2 * t >= column_block + 2 && n + 2 * t >= row_block + 2) {
                        for (long j_tile = itercomp_max(1, column_block - 2 * t); j_tile < itercomp_min(column_block - 2 * t + 1024, n - 1); j_tile += 472) {
                            const long i_end0 = itercomp_min(n - 1, row_block - 2 * t + 16);
                            long i = itercomp_max(1, row_block - 2 * t);
                            for (; i + 2 <= i_end0; i += 2) {
                                const long j_end0 = itercomp_min(itercomp_min(n - 1, column_block - 2 * t + 1024), j_tile + 472);
                                long j = j_tile;
                                if (j + 4 <= j_end0) {
                                    j = j_end0 - 4;
                                    double_x4 next0 = {0};
                                    double_x4 next1 = {0};
                                    double_x4 u0 = *(const double_x4 *)&u[(i - 1) * n + j];
                                    double_x4 u1 = *(const double_x4 *)&u[(i + 1) * n + j];
                                    double_x4 u2 = *(const double_x4 *)&u[i * n + j - 1];
                                    double_x4 u3 = *(const double_x4 *)&u[i * n + j + 1];
                                    next0 = 0.25 * (u0 + u1 + u2 + u3);
                                    double_x4 u4 = *(const double_x4 *)&u[i * n + j];
                                    double_x4 u5 = *(const double_x4 *)&u[(i + 2) * n + j];
                                    double_x4 u6 = *(const double_x4 *)&u[(i + 1) * n + j - 1];
                                    double_x4 u7 = *(const double_x4 *)&u[(i + 1) * n + j + 1];
                                    next1 = 0.25 * (u4 + u5 + u6 + u7);
                                    j = j_tile;
                                    for (; j + 8 <= j_end0; j += 8) {
                                        double_x4 next2 = {0};
                                        double_x4 next3 = {0};
                                        double_x4 next4 = {0};
                                        double_x4 next5 = {0};
                                        double_x4 u8 = *(const double_x4 *)&u[(i - 1) * n + j];
                                        double_x4 u9 = *(const double_x4 *)&u[(i + 1) * n + j];
                                        double_x4 u10 = *(const double_x4 *)&u[i * n + j - 1];
                                        double_x4 u11 = *(const double_x4 *)&u[i * n + j + 1];
                                        next2 = 0.25 * (u8 + u9 + u10 + u11);
                                        double_x4 u12 = *(const double_x4 *)&u[(i - 1) * n + j + 4];
                                        double_x4 u13 = *(const double_x4 *)&u[(i + 1) * n + j + 4];
                                        double_x4 u14 = *(const double_x4 *)&u[i * n + j + 3];
                                        double_x4 u15 = *(const double_x4 *)&u[i * n + j + 5];
                                        next3 = 0.25 * (u12 + u13 + u14 + u15);
                                        double_x4 u16 = *(const double_x4 *)&u[i * n + j];
                                        double_x4 u17 = *(const double_x4 *)&u[(i + 2) * n + j];
                                        double_x4 u18 = *(const double_x4 *)&u[(i + 1) * n + j - 1];
                                        double_x4 u19 = *(const double_x4 *)&u[(i + 1) * n + j + 1];
                                        next4 = 0.25 * (u16 + u17 + u18 + u19);
                                        double_x4 u20 = *(const double_x4 *)&u[i * n + j + 4];
                                        double_x4 u21 = *(const double_x4 *)&u[(i + 2) * n + j + 4];
                                        double_x4 u22 = *(const double_x4 *)&u[(i + 1) * n + j + 3];
                                        double_x4 u23 = *(const double_x4 *)&u[(i + 1) * n + j + 5];
                                        next5 = 0.25 * (u20 + u21 + u22 + u23);
                                        *(double_x4 *)&next[i * n + j] = next2;
                                        *(double_x4 *)&next[i * n + j + 4] = next3;
                                        *(double_x4 *)&next[(i + 1) * n + j] = next4;
                                        *(double_x4 *)&next[(i + 1) * n + j + 4] = next5;
                                    }
                                    #pragma GCC unroll 1
                                    for (; j + 4 < j_end0; j += 4) {
                                        double_x4 next2 = {0};
                                        double_x4 next3 = {0};
                                        double_x4 u8 = *(const double_x4 *)&u[(i - 1) * n + j];
                                        double_x4 u9 = *(const double_x4 *)&u[(i + 1) * n + j];
                                        double_x4 u10 = *(const double_x4 *)&u[i * n + j - 1];
                                        double_x4 u11 = *(const double_x4 *)&u[i * n + j + 1];
                                        next2 = 0.25 * (u8 + u9 + u10 + u11);
                                        double_x4 u12 = *(const double_x4 *)&u[i * n + j];
                                        double_x4 u13 = *(const double_x4 *)&u[(i + 2) * n + j];
                                        double_x4 u14 = *(const double_x4 *)&u[(i + 1) * n + j - 1];
                                        double_x4 u15 = *(const double_x4 *)&u[(i + 1) * n + j + 1];
                                        next3 = 0.25 * (u12 + u13 + u14 + u15);
                                        *(double_x4 *)&next[i * n + j] = next2;
                                        *(double_x4 *)&next[(i + 1) * n + j] = next3;
                                    }
                                    j = j_end0 - 4;
                                    *(double_x4 *)&next[i * n + j] = next0;
                                    *(double_x4 *)&next[(i + 1) * n + j] = next1;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; j < j_end0; j++) {
                                        double next0 = 0;
                                        double next1 = 0;
                                        next0 = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1]);
                                        next1 = 0.25 * (u[i * n + j] + u[(i + 2) * n + j] + u[(i + 1) * n + j - 1] + u[(i + 1) * n + j + 1]);
                                        next[i * n + j] = next0;
                                        next[(i + 1) * n + j] = next1;
                                    }
                                }
                            }
                            for (; i < i_end0; i++) {
                                const long j_end0 = itercomp_min(itercomp_min(n - 1, column_block - 2 * t + 1024), j_tile + 472);
                                long j = j_tile;
                                if (j + 4 <= j_end0) {
                                    j = j_end0 - 4;
                                    double_x4 next0 = {0};
                                    double_x4 u0 = *(const double_x4 *)&u[(i - 1) * n + j];
                                    double_x4 u1 = *(const double_x4 *)&u[(i + 1) * n + j];
                                    double_x4 u2 = *(const double_x4 *)&u[i * n + j - 1];
                                    double_x4 u3 = *(const double_x4 *)&u[i * n + j + 1];
                                    next0 = 0.25 * (u0 + u1 + u2 + u3);
                                    j = j_tile;
                                    #pragma GCC unroll 1
                                    for (; j + 8 <= j_end0; j += 8) {
                                        double_x4 next1 = {0};
                                        double_x4 next2 = {0};
                                        double_x4 u4 = *(const double_x4 *)&u[(i - 1) * n + j];
                                        double_x4 u5 = *(const double_x4 *)&u[(i + 1) * n + j];
                                        double_x4 u6 = *(const double_x4 *)&u[i * n + j - 1];
                                        double_x4 u7 = *(const double_x4 *)&u[i * n + j + 1];
                                        next1 = 0.25 * (u4 + u5 + u6 + u7);
                                        double_x4 u8 = *(const double_x4 *)&u[(i - 1) * n + j + 4];
                                        double_x4 u9 = *(const double_x4 *)&u[(i + 1) * n + j + 4];
                                        double_x4 u10 = *(const double_x4 *)&u[i * n + j + 3];
                                        double_x4 u11 = *(const double_x4 *)&u[i * n + j + 5];
                                        next2 = 0.25 * (u8 + u9 + u10 + u11);
                                        *(double_x4 *)&next[i * n + j] = next1;
                                        *(double_x4 *)&next[i * n + j + 4] = next2;
                                    }
                                    #pragma GCC unroll 1
                                    for (; j + 4 < j_end0; j += 4) {
                                        double_x4 next1 = {0};
                                        double_x4 u4 = *(const double_x4 *)&u[(i - 1) * n + j];
                                        double_x4 u5 = *(const double_x4 *)&u[(i + 1) * n + j];
                                        double_x4 u6 = *(const double_x4 *)&u[i * n + j - 1];
                                        double_x4 u7 = *(const double_x4 *)&u[i * n + j + 1];
                                        next1 = 0.25 * (u4 + u5 + u6 + u7);
                                        *(double_x4 *)&next[i * n + j] = next1;
                                    }
                                    j = j_end0 - 4;
                                    *(double_x4 *)&next[i * n + j] = next0;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; j < j_end0; j++) {
                                        double next0 = 0;
                                        next0 = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1]);
                                        next[i * n + j] = next0;
                                    }
                                }
                            }
                        }
                    }
                    if (row_block >= 2 * t - 13) {
                        const long i_end0 = itercomp_min(n - 1, row_block - 2 * t + 15);
                        long i = itercomp_max(1, row_block - 2 * t - 1);
                        for (; i + 2 <= i_end0; i += 2) {
                            const long j_end0 = itercomp_min(n - 1, column_block - 2 * t + 1023);
                            long j = itercomp_max(1, column_block - 2 * t - 1);
                            if (j + 4 <= j_end0) {
                                j = j_end0 - 4;
                                double_x4 u0 = {0};
                                double_x4 u1 = {0};
                                double_x4 next0 = *(const double_x4 *)&next[i * n + j];
                                u0 = next0;
                                double_x4 next1 = *(const double_x4 *)&next[(i + 1) * n + j];
                                u1 = next1;
                                j = itercomp_max(1, column_block - 2 * t - 1);
                                for (; j + 8 <= j_end0; j += 8) {
                                    double_x4 u2 = {0};
                                    double_x4 u3 = {0};
                                    double_x4 u4 = {0};
                                    double_x4 u5 = {0};
                                    double_x4 next2 = *(const double_x4 *)&next[i * n + j];
                                    u2 = next2;
                                    double_x4 next3 = *(const double_x4 *)&next[i * n + j + 4];
                                    u3 = next3;
                                    double_x4 next4 = *(const double_x4 *)&next[(i + 1) * n + j];
                                    u4 = next4;
                                    double_x4 next5 = *(const double_x4 *)&next[(i + 1) * n + j + 4];
                                    u5 = next5;
                                    *(double_x4 *)&u[i * n + j] = u2;
                                    *(double_x4 *)&u[i * n + j + 4] = u3;
                                    *(double_x4 *)&u[(i + 1) * n + j] = u4;
                                    *(double_x4 *)&u[(i + 1) * n + j + 4] = u5;
                                }
                                #pragma GCC unroll 1
                                for (; j + 4 < j_end0; j += 4) {
                                    double_x4 u2 = {0};
                                    double_x4 u3 = {0};
                                    double_x4 next2 = *(const double_x4 *)&next[i * n + j];
                                    u2 = next2;
                                    double_x4 next3 = *(const double_x4 *)&next[(i + 1) * n + j];
                                    u3 = next3;
                                    *(double_x4 *)&u[i * n + j] = u2;
                                    *(double_x4 *)&u[(i + 1) * n + j] = u3;
                                }
                                j = j_end0 - 4;
                                *(double_x4 *)&u[i * n + j] = u0;
                                *(double_x4 *)&u[(i + 1) * n + j] = u1;
                            } else {
                                #pragma GCC unroll 1
                                for (; j < j_end0; j++) {
                                    double u0 = 0;
                                    double u1 = 0;
                                    u0 = next[i * n + j];
                                    u1 = next[(i + 1) * n + j];
                                    u[i * n + j] = u0;
                                    u[(i + 1) * n + j] = u1;
                                }
                            }
                        }
                        for (; i < i_end0; i++) {
                            const long j_end0 = itercomp_min(n - 1, column_block - 2 * t + 1023);
                            long j = itercomp_max(1, column_block - 2 * t - 1);
                            if (j + 4 <= j_end0) {
                                j = j_end0 - 4;
                                double_x4 u0 = {0};
                                double_x4 next0 = *(const double_x4 *)&next[i * n + j];
                                u0 = next0;
                                j = itercomp_max(1, column_block - 2 * t - 1);
                                #pragma GCC unroll 1
                                for (; j + 8 <= j_end0; j += 8) {
                                    double_x4 u1 = {0};
                                    double_x4 u2 = {0};
                                    double_x4 next1 = *(const double_x4 *)&next[i * n + j];
                                    u1 = next1;
                                    double_x4 next2 = *(const double_x4 *)&next[i * n + j + 4];
                                    u2 = next2;
                                    *(double_x4 *)&u[i * n + j] = u1;
                                    *(double_x4 *)&u[i * n + j + 4] = u2;
                                }
                                #pragma GCC unroll 1
                                for (; j + 4 < j_end0; j += 4) {
                                    double_x4 u1 = {0};
                                    double_x4 next1 = *(const double_x4 *)&next[i * n + j];
                                    u1 = next1;
                                    *(double_x4 *)&u[i * n + j] = u1;
                                }
                                j = j_end0 - 4;
                                *(double_x4 *)&u[i * n + j] = u0;
                            } else {
                                #pragma GCC unroll 1
                                for (; j < j_end0; j++) {
                                    double u0 = 0;
                                    u0 = next[i * n + j];
                                    u[i * n + j] = u0;
                                }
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
itercomp_jacobi_2d_0(int n_given, int steps_given, double *next, double *u)
{
    int fits = 1;
    const long steps __attribute__((unused)) = (long)steps_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 3)) return 0;
    if (!(steps >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 3 < n)) return 0;
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long next_first = itercomp_times(itercomp_times(1, n, &fits) + 1, 8, &fits);
    const long next_end = itercomp_times(itercomp_times(n - 2, n, &fits) + n - 2 + 1, 8, &fits);
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(next, next_first, next_end, u, u_first, u_end)) return 0;
    if (!fits) return 0;
    itercomp_jacobi_2d_0_loops(steps, n, next, u);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void jacobi_2d(int steps, int n, double u[n][n], double next[n][n])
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
if (itercomp_jacobi_2d_0(n, steps, (double *)next, (double *)u)) {} else {
#pragma GCC diagnostic pop

    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                next[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                u[i][j] = next[i][j];
    } } }
}
