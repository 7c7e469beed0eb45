// {"STRUCTURE": "split", "SPLIT_ORDER": "t_i_j", "SPLIT_VECTOR": "none", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_T": 1, "SPLIT_JAM_I": 12, "SPLIT_JAM_J": 1, "SPLIT_TILE_T": 20, "SPLIT_TILE_I": 998, "SPLIT_TILE_J": 998, "SPLIT_PACK_U_1": 0, "SPLIT_PACK_U_2": 0, "SPLIT_PACK_U_3": 0, "SPLIT_PACK_U_4": 0, "SPLIT_PACK_F": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 1}
/* The Gauss-Seidel iteration for Poisson's equation on a square. */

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

/* Loop 1 of gauss_seidel, by itercomp: STRUCTURE=split, ORDER=t_i_j, VECTOR=none, VECTOR_BYTES=0,
   JAM_T=1, JAM_I=12, JAM_J=1, TILE_T=0, TILE_I=0, TILE_J=0, PACK_U_1=0, PACK_U_2=0, PACK_U_3=0,
   PACK_U_4=0, PACK_F=0, PAD_BYTES=0, PREFETCH=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_gauss_seidel_0_loops(long sweeps, long n, double *__restrict u, const double *__restrict f)
{
    __asm__ __volatile__("" : : : "memory");
    for (long t = 0; t < sweeps; t++) {
        const long i_end0 = n - 1;
        long i = 1;
        for (; i + 12 <= i_end0; i += 12) {
            for (long j = 1; j < n - 1; j++) {
                double u0 = u[i * n + j - 1];
                double u1 = u[(i + 1) * n + j - 1];
                double u2 = u[(i + 2) * n + j - 1];
                double u3 = u[(i + 3) * n + j - 1];
                double u4 = u[(i + 4) * n + j - 1];
                double u5 = u[(i + 5) * n + j - 1];
                double u6 = u[(i + 6) * n + j - 1];
                double u7 = u[(i + 7) * n + j - 1];
                double u8 = u[(i + 8) * n + j - 1];
                double u9 = u[(i + 9) * n + j - 1];
                double u10 = u[(i + 10) * n + j - 1];
                double u11 = u[(i + 11) * n + j - 1];
                double u12 = u[i * n + j + 1];
                double u13 = u[(i + 1) * n + j + 1];
                double u14 = u[(i + 2) * n + j + 1];
                double u15 = u[(i + 3) * n + j + 1];
                double u16 = u[(i + 4) * n + j + 1];
                double u17 = u[(i + 5) * n + j + 1];
                double u18 = u[(i + 6) * n + j + 1];
                double u19 = u[(i + 7) * n + j + 1];
                double u20 = u[(i + 8) * n + j + 1];
                double u21 = u[(i + 9) * n + j + 1];
                double u22 = u[(i + 10) * n + j + 1];
                double u23 = u[(i + 11) * n + j + 1];
                u[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u0 + u12 - f[i * n + j]);
                u[(i + 1) * n + j] = 0.25 * (u[i * n + j] + u[(i + 2) * n + j] + u1 + u13 - f[(i + 1) * n + j]);
                u[(i + 2) * n + j] = 0.25 * (u[(i + 1) * n + j] + u[(i + 3) * n + j] + u2 + u14 - f[(i + 2) * n + j]);
                u[(i + 3) * n + j] = 0.25 * (u[(i + 2) * n + j] + u[(i + 4) * n + j] + u3 + u15 - f[(i + 3) * n + j]);
                u[(i + 4) * n + j] = 0.25 * (u[(i + 3) * n + j] + u[(i + 5) * n + j] + u4 + u16 - f[(i + 4) * n + j]);
                u[(i + 5) * n + j] = 0.25 * (u[(i + 4) * n + j] + u[(i + 6) * n + j] + u5 + u17 - f[(i + 5) * n + j]);
                u[(i + 6) * n + j] = 0.25 * (u[(i + 5) * n + j] + u[(i + 7) * n + j] + u6 + u18 - f[(i + 6) * n + j]);
                u[(i + 7) * n + j] = 0.25 * (u[(i + 6) * n + j] + u[(i + 8) * n + j] + u7 + u19 - f[(i + 7) * n + j]);
                u[(i + 8) * n + j] = 0.25 * (u[(i + 7) * n + j] + u[(i + 9) * n + j] + u8 + u20 - f[(i + 8) * n + j]);
                u[(i + 9) * n + j] = 0.25 * (u[(i + 8) * n + j] + u[(i + 10) * n + j] + u9 + u21 - f[(i + 9) * n + j]);
                u[(i + 10) * n + j] = 0.25 * (u[(i + 9) * n + j] + u[(i + 11) * n + j] + u10 + u22 - f[(i + 10) * n + j]);
                u[(i + 11) * n + j] = 0.25 * (u[(i + 10) * n + j] + u[(i + 12) * n + j] + u11 + u23 - f[(i + 11) * n + j]);
            }
        }
        for (; i < i_end0; i++) {
            #pragma GCC unroll 1
            for (long j = 1; j < n - 1; j++) {
                double u0 = u[i * n + j - 1];
                double u1 = u[i * n + j + 1];
                u[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u0 + u1 - f[i * n + j]);
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_gauss_seidel_0(int n_given, int sweeps_given, double *u, const double *f)
{
    int fits = 1;
    const long sweeps __attribute__((unused)) = (long)sweeps_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 3)) return 0;
    if (!(sweeps >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long f_first = itercomp_times(itercomp_times(1, n, &fits) + 1, 8, &fits);
    const long f_end = itercomp_times(itercomp_times(n - 2, n, &fits) + n - 2 + 1, 8, &fits);
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(f, f_first, f_end, u, u_first, u_end)) return 0;
    if (!fits) return 0;
    itercomp_gauss_seidel_0_loops(sweeps, n, u, f);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void gauss_seidel(int sweeps, int n, const double *f, double *u)
{
    { if (itercomp_gauss_seidel_0(n, sweeps, u, f)) {} else {
    for (int t = 0; t < sweeps; t++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                u[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] +
                                       u[i * n + j + 1] - f[i * n + j]); } }
}
