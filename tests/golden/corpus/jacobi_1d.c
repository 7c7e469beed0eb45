// {"STRUCTURE": "time_blocks", "TIME_BLOCKS_BLOCK_T": 16, "TIME_BLOCKS_BLOCK_COLUMN": 1024, "TIME_BLOCKS_B1_ORDER": "i", "TIME_BLOCKS_B1_VECTOR": "i", "TIME_BLOCKS_B1_VECTOR_BYTES": 32, "TIME_BLOCKS_B1_JAM_I": 6, "TIME_BLOCKS_B1_TILE_I": 499998, "TIME_BLOCKS_B1_PAD_BYTES": 0, "TIME_BLOCKS_B1_PREFETCH": 0, "TIME_BLOCKS_B1_UNROLL": 1, "TIME_BLOCKS_B2_ORDER": "i", "TIME_BLOCKS_B2_VECTOR": "i", "TIME_BLOCKS_B2_VECTOR_BYTES": 32, "TIME_BLOCKS_B2_JAM_I": 6, "TIME_BLOCKS_B2_TILE_I": 499998, "TIME_BLOCKS_B2_PAD_BYTES": 0, "TIME_BLOCKS_B2_PREFETCH": 0, "TIME_BLOCKS_B2_UNROLL": 1}
/* Diffusion along a rod, two sweeps a step. */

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

/* Loop 1 of jacobi_1d, by itercomp: STRUCTURE=time_blocks, BLOCK_T=16, BLOCK_COLUMN=1024,
   B1_VECTOR=i, B1_VECTOR_BYTES=32, B1_JAM_I=6, B1_UNROLL=1, B2_VECTOR=i, B2_VECTOR_BYTES=32,
   B2_JAM_I=6, B2_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_jacobi_1d_0_loops(long steps, long n, double *__restrict v, double *__restrict u)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long t_block = 0; t_block < steps; t_block += 16) {
        for (long column_block = 2 * t_block + 1; column_block < itercomp_min(n + 2 * steps - 2, n + 2 * t_block + 30); column_block += 1024) {
            for (long t = itercomp_max(t_block, itercomp_floor(column_block - n + 2, 2)); t < itercomp_min(steps, t_block + 16); t++) {
                if (n + 2 * t >= column_block + 2) {
                    const long i_end0 = itercomp_min(n - 1, column_block - 2 * t + 1024);
                    long i = itercomp_max(1, column_block - 2 * t);
                    if (i + 4 <= i_end0) {
                        i = i_end0 - 4;
                        double_x4 v0 = {0};
                        double_x4 u0 = *(const double_x4 *)&u[i];
                        double_x4 u1 = *(const double_x4 *)&u[i - 1];
                        double_x4 u2 = *(const double_x4 *)&u[i + 1];
                        v0 = 0.5 * u0 + 0.25 * (u1 + u2);
                        i = itercomp_max(1, column_block - 2 * t);
                        for (; i + 24 <= i_end0; i += 24) {
                            double_x4 v1 = {0};
                            double_x4 v2 = {0};
                            double_x4 v3 = {0};
                            double_x4 v4 = {0};
                            double_x4 v5 = {0};
                            double_x4 v6 = {0};
                            double_x4 u3 = *(const double_x4 *)&u[i];
                            double_x4 u4 = *(const double_x4 *)&u[i - 1];
                            double_x4 u5 = *(const double_x4 *)&u[i + 1];
                            v1 = 0.5 * u3 + 0.25 * (u4 + u5);
                            double_x4 u6 = *(const double_x4 *)&u[i + 4];
                            double_x4 u7 = *(const double_x4 *)&u[i + 3];
                            double_x4 u8 = *(const double_x4 *)&u[i + 5];
                            v2 = 0.5 * u6 + 0.25 * (u7 + u8);
                            double_x4 u9 = *(const double_x4 *)&u[i + 8];
                            double_x4 u10 = *(const double_x4 *)&u[i + 7];
                            double_x4 u11 = *(const double_x4 *)&u[i + 9];
                            v3 = 0.5 * u9 + 0.25 * (u10 + u11);
                            double_x4 u12 = *(const double_x4 *)&u[i + 12];
                            double_x4 u13 = *(const double_x4 *)&u[i + 11];
                            double_x4 u14 = *(const double_x4 *)&u[i + 13];
                            v4 = 0.5 * u12 + 0.25 * (u13 + u14);
                            double_x4 u15 = *(const double_x4 *)&u[i + 16];
                            double_x4 u16 = *(const double_x4 *)&u[i + 15];
                            double_x4 u17 = *(const double_x4 *)&u[i + 17];
                            v5 = 0.5 * u15 + 0.25 * (u16 + u17);
                            double_x4 u18 = *(const double_x4 *)&u[i + 20];
                            double_x4 u19 = *(const double_x4 *)&u[i + 19];
                            double_x4 u20 = *(const double_x4 *)&u[i + 21];
                            v6 = 0.5 * u18 + 0.25 * (u19 + u20);
                            *(double_x4 *)&v[i] = v1;
                            *(double_x4 *)&v[i + 4] = v2;
                            *(double_x4 *)&v[i + 8] = v3;
                            *(double_x4 *)&v[i + 12] = v4;
                            *(double_x4 *)&v[i + 16] = v5;
                            *(double_x4 *)&v[i + 20] = v6;
                        }
                        #pragma GCC unroll 1
                        for (; i + 4 < i_end0; i += 4) {
                            double_x4 v1 = {0};
                            double_x4 u3 = *(const double_x4 *)&u[i];
                            double_x4 u4 = *(const double_x4 *)&u[i - 1];
                            double_x4 u5 = *(const double_x4 *)&u[i + 1];
                            v1 = 0.5 * u3 + 0.25 * (u4 + u5);
                            *(double_x4 *)&v[i] = v1;
                        }
                        i = i_end0 - 4;
                        *(double_x4 *)&v[i] = v0;
                    } else {
                        #pragma GCC unroll 1
                        for (; i < i_end0; i++) {
                            double v0 = 0;
                            v0 = 0.5 * u[i] + 0.25 * (u[i - 1] + u[i + 1]);
                            v[i] = v0;
                        }
                    }
                }
                const long i_end0 = itercomp_min(n - 1, column_block - 2 * t + 1023);
                long i = itercomp_max(1, column_block - 2 * t - 1);
                if (i + 4 <= i_end0) {
                    i = i_end0 - 4;
                    double_x4 u0 = {0};
                    double_x4 v0 = *(const double_x4 *)&v[i];
                    double_x4 v1 = *(const double_x4 *)&v[i - 1];
                    double_x4 v2 = *(const double_x4 *)&v[i + 1];
                    u0 = 0.5 * v0 + 0.25 * (v1 + v2);
                    i = itercomp_max(1, column_block - 2 * t - 1);
                    for (; i + 24 <= i_end0; i += 24) {
                        double_x4 u1 = {0};
                        double_x4 u2 = {0};
                        double_x4 u3 = {0};
                        double_x4 u4 = {0};
                        double_x4 u5 = {0};
                        double_x4 u6 = {0};
                        double_x4 v3 = *(const double_x4 *)&v[i];
                        double_x4 v4 = *(const double_x4 *)&v[i - 1];
                        double_x4 v5 = *(const double_x4 *)&v[i + 1];
                        u1 = 0.5 * v3 + 0.25 * (v4 + v5);
                        double_x4 v6 = *(const double_x4 *)&v[i + 4];
                        double_x4 v7 = *(const double_x4 *)&v[i + 3];
                        double_x4 v8 = *(const double_x4 *)&v[i + 5];
                        u2 = 0.5 * v6 + 0.25 * (v7 + v8);
                        double_x4 v9 = *(const double_x4 *)&v[i + 8];
                        double_x4 v10 = *(const double_x4 *)&v[i + 7];
                        double_x4 v11 = *(const double_x4 *)&v[i + 9];
                        u3 = 0.5 * v9 + 0.25 * (v10 + v11);
                        double_x4 v12 = *(const double_x4 *)&v[i + 12];
                        double_x4 v13 = *(const double_x4 *)&v[i + 11];
                        double_x4 v14 = *(const double_x4 *)&v[i + 13];
                        u4 = 0.5 * v12 + 0.25 * (v13 + v14);
                        double_x4 v15 = *(const double_x4 *)&v[i + 16];
                        double_x4 v16 = *(const double_x4 *)&v[i + 15];
                        double_x4 v17 = *(const double_x4 *)&v[i + 17];
                        u5 = 0.5 * v15 + 0.25 * (v16 + v17);
                        double_x4 v18 = *(const double_x4 *)&v[i + 20];
                        double_x4 v19 = *(const double_x4 *)&v[i + 19];
                        double_x4 v20 = *(const double_x4 *)&v[i + 21];
                        u6 = 0.5 * v18 + 0.25 * (v19 + v20);
                        *(double_x4 *)&u[i] = u1;
                        *(double_x4 *)&u[i + 4] = u2;
                        *(double_x4 *)&u[i + 8] = u3;
                        *(double_x4 *)&u[i + 12] = u4;
                        *(double_x4 *)&u[i + 16] = u5;
                        *(double_x4 *)&u[i + 20] = u6;
                    }
                    #pragma GCC unroll 1
                    for (; i + 4 < i_end0; i += 4) {
                        double_x4 u1 = {0};
                        double_x4 v3 = *(const double_x4 *)&v[i];
                        double_x4 v4 = *(const double_x4 *)&v[i - 1];
                        double_x4 v5 = *(const double_x4 *)&v[i + 1];
                        u1 = 0.5 * v3 + 0.25 * (v4 + v5);
                        *(double_x4 *)&u[i] = u1;
                    }
                    i = i_end0 - 4;
                    *(double_x4 *)&u[i] = u0;
                } else {
                    #pragma GCC unroll 1
                    for (; i < i_end0; i++) {
                        double u0 = 0;
                        u0 = 0.5 * v[i] + 0.25 * (v[i - 1] + v[i + 1]);
                        u[i] = u0;
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_jacobi_1d_0(int n_given, int steps_given, double *v, double *u)
{
    int fits = 1;
    const long steps __attribute__((unused)) = (long)steps_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 3)) return 0;
    if (!(steps >= 1)) return 0;
    /* What is written overlaps nothing else. */
    const long u_first = 0;
    const long u_end = itercomp_times(n - 1 + 1, 8, &fits);
    const long v_first = 0;
    const long v_end = itercomp_times(n - 1 + 1, 8, &fits);
    if (!itercomp_apart(u, u_first, u_end, v, v_first, v_end)) return 0;
    if (!fits) return 0;
    itercomp_jacobi_1d_0_loops(steps, n, v, u);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void jacobi_1d(int steps, int n, double *u, double *v)
{
    { if (itercomp_jacobi_1d_0(n, steps, v, u)) {} else {
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < n - 1; i++)
            v[i] = 0.5 * u[i] + 0.25 * (u[i - 1] + u[i + 1]);
        for (int i = 1; i < n - 1; i++)
            u[i] = 0.5 * v[i] + 0.25 * (v[i - 1] + v[i + 1]);
    } } }
}
