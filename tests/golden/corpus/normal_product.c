// {"NEST1_STRUCTURE": "strips", "NEST1_STRIPS_STRIP_I": 8, "NEST1_STRIPS_ORDER": "i_j", "NEST1_STRIPS_VECTOR": "none", "NEST1_STRIPS_VECTOR_BYTES": 32, "NEST1_STRIPS_JAM_I": 8, "NEST1_STRIPS_JAM_J": 2, "NEST1_STRIPS_TILE_I": 3000, "NEST1_STRIPS_TILE_J": 2500, "NEST1_STRIPS_PACK_X": 0, "NEST1_STRIPS_PAD_BYTES": 64, "NEST1_STRIPS_PREFETCH": 0, "NEST1_STRIPS_UNROLL": 1, "NEST2_STRUCTURE": "split", "NEST2_SPLIT_ORDER": "i_j", "NEST2_SPLIT_VECTOR": "j", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_J": 1, "NEST2_SPLIT_JAM_I": 12, "NEST2_SPLIT_TILE_J": 2500, "NEST2_SPLIT_TILE_I": 3000, "NEST2_SPLIT_PACK_AX": 0, "NEST2_SPLIT_PAD_BYTES": 64, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 1, "GROUP1_STRUCTURE": "original"}
/* y = a' (a x), by way of ax. */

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

/* Loop 1 of normal_product, by itercomp: STRUCTURE=strips, STRIP_I=8, ORDER=i_j, VECTOR=none,
   VECTOR_BYTES=0, JAM_I=8, JAM_J=2, TILE_I=0, TILE_J=0, PACK_X=0, PAD_BYTES=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_normal_product_0_loops(long m, long n, double *__restrict ax, const double *__restrict a,
    const double *__restrict x)
{
    __asm__ __volatile__("" : : : "memory");
    for (long i_strip = 0; i_strip < m; i_strip += 8) {
        for (long i = i_strip; i < itercomp_min(m, i_strip + 8); i++) {
            double ax0 = 0;
            ax0 = 0.0;
            ax[i] = ax0;
        }
        const long i_end0 = itercomp_min(m, i_strip + 8);
        long i = i_strip;
        for (; i + 8 <= i_end0; i += 8) {
            double ax0 = ax[i];
            double ax1 = ax[i + 1];
            double ax2 = ax[i + 2];
            double ax3 = ax[i + 3];
            double ax4 = ax[i + 4];
            double ax5 = ax[i + 5];
            double ax6 = ax[i + 6];
            double ax7 = ax[i + 7];
            {
                const long j_end0 = n;
                long j = 0;
                for (; j + 2 <= j_end0; j += 2) {
                    __builtin_prefetch((const void *)((unsigned long)a + (unsigned long)((i + 8) * n + 8 * j) * 8));
                    __builtin_prefetch((const void *)((unsigned long)a + (unsigned long)((i + 8) * n + 8 * j + 8) * 8));
                    ax0 = ax0 + a[i * n + j] * x[j];
                    ax0 = ax0 + a[i * n + j + 1] * x[j + 1];
                    ax1 = ax1 + a[(i + 1) * n + j] * x[j];
                    ax1 = ax1 + a[(i + 1) * n + j + 1] * x[j + 1];
                    ax2 = ax2 + a[(i + 2) * n + j] * x[j];
                    ax2 = ax2 + a[(i + 2) * n + j + 1] * x[j + 1];
                    ax3 = ax3 + a[(i + 3) * n + j] * x[j];
                    ax3 = ax3 + a[(i + 3) * n + j + 1] * x[j + 1];
                    ax4 = ax4 + a[(i + 4) * n + j] * x[j];
                    ax4 = ax4 + a[(i + 4) * n + j + 1] * x[j + 1];
                    ax5 = ax5 + a[(i + 5) * n + j] * x[j];
                    ax5 = ax5 + a[(i + 5) * n + j + 1] * x[j + 1];
                    ax6 = ax6 + a[(i + 6) * n + j] * x[j];
                    ax6 = ax6 + a[(i + 6) * n + j + 1] * x[j + 1];
                    ax7 = ax7 + a[(i + 7) * n + j] * x[j];
                    ax7 = ax7 + a[(i + 7) * n + j + 1] * x[j + 1];
                }
                #pragma GCC unroll 1
                for (; j < j_end0; j++) {
                    __builtin_prefetch((const void *)((unsigned long)a + (unsigned long)((i + 8) * n + 8 * j) * 8));
                    ax0 = ax0 + a[i * n + j] * x[j];
                    ax1 = ax1 + a[(i + 1) * n + j] * x[j];
                    ax2 = ax2 + a[(i + 2) * n + j] * x[j];
                    ax3 = ax3 + a[(i + 3) * n + j] * x[j];
                    ax4 = ax4 + a[(i + 4) * n + j] * x[j];
                    ax5 = ax5 + a[(i + 5) * n + j] * x[j];
                    ax6 = ax6 + a[(i + 6) * n + j] * x[j];
                    ax7 = ax7 + a[(i + 7) * n + j] * x[j];
                }
            }
            ax[i] = ax0;
            ax[i + 1] = ax1;
            ax[i + 2] = ax2;
            ax[i + 3] = ax3;
            ax[i + 4] = ax4;
            ax[i + 5] = ax5;
            ax[i + 6] = ax6;
            ax[i + 7] = ax7;
        }
        for (; i < i_end0; i++) {
            double ax0 = ax[i];
            {
                const long j_end0 = n;
                long j = 0;
                #pragma GCC unroll 1
                for (; j + 2 <= j_end0; j += 2) {
                    ax0 = ax0 + a[i * n + j] * x[j];
                    ax0 = ax0 + a[i * n + j + 1] * x[j + 1];
                }
                #pragma GCC unroll 1
                for (; j < j_end0; j++) {
                    ax0 = ax0 + a[i * n + j] * x[j];
                }
            }
            ax[i] = ax0;
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_normal_product_0(int m_given, int n_given, double *ax, const double *a, const double *x)
{
    int fits = 1;
    const long m __attribute__((unused)) = (long)m_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(m >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(m - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long ax_first = 0;
    const long ax_end = itercomp_times(m - 1 + 1, 8, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(n - 1 + 1, 8, &fits);
    if (!itercomp_apart(a, a_first, a_end, ax, ax_first, ax_end)) return 0;
    if (!itercomp_apart(ax, ax_first, ax_end, x, x_first, x_end)) return 0;
    if (!fits) return 0;
    itercomp_normal_product_0_loops(m, n, ax, a, x);
    return 1;
}

/* Loop 3 of normal_product, by itercomp: STRUCTURE=split, ORDER=i_j, VECTOR=j, VECTOR_BYTES=32,
   JAM_J=1, JAM_I=12, TILE_J=0, TILE_I=0, PACK_AX=0, PAD_BYTES=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_normal_product_2_loops(long n, long m, double *__restrict y, const double *__restrict a,
    const double *__restrict ax)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long j = 0; j < n; j++) {
        double y0 = 0;
        y0 = 0.0;
        y[j] = y0;
    }
    const long i_end0 = m;
    long i = 0;
    for (; i + 12 <= i_end0; i += 12) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 y0 = *(const double_x4 *)&y[j];
            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
            y0 = y0 + a0 * ax[i];
            double_x4 a1 = *(const double_x4 *)&a[(i + 1) * n + j];
            y0 = y0 + a1 * ax[i + 1];
            double_x4 a2 = *(const double_x4 *)&a[(i + 2) * n + j];
            y0 = y0 + a2 * ax[i + 2];
            double_x4 a3 = *(const double_x4 *)&a[(i + 3) * n + j];
            y0 = y0 + a3 * ax[i + 3];
            double_x4 a4 = *(const double_x4 *)&a[(i + 4) * n + j];
            y0 = y0 + a4 * ax[i + 4];
            double_x4 a5 = *(const double_x4 *)&a[(i + 5) * n + j];
            y0 = y0 + a5 * ax[i + 5];
            double_x4 a6 = *(const double_x4 *)&a[(i + 6) * n + j];
            y0 = y0 + a6 * ax[i + 6];
            double_x4 a7 = *(const double_x4 *)&a[(i + 7) * n + j];
            y0 = y0 + a7 * ax[i + 7];
            double_x4 a8 = *(const double_x4 *)&a[(i + 8) * n + j];
            y0 = y0 + a8 * ax[i + 8];
            double_x4 a9 = *(const double_x4 *)&a[(i + 9) * n + j];
            y0 = y0 + a9 * ax[i + 9];
            double_x4 a10 = *(const double_x4 *)&a[(i + 10) * n + j];
            y0 = y0 + a10 * ax[i + 10];
            double_x4 a11 = *(const double_x4 *)&a[(i + 11) * n + j];
            y0 = y0 + a11 * ax[i + 11];
            j = 0;
            for (; j + 4 < j_end0; j += 4) {
                double_x4 y1 = *(const double_x4 *)&y[j];
                double_x4 a12 = *(const double_x4 *)&a[i * n + j];
                y1 = y1 + a12 * ax[i];
                double_x4 a13 = *(const double_x4 *)&a[(i + 1) * n + j];
                y1 = y1 + a13 * ax[i + 1];
                double_x4 a14 = *(const double_x4 *)&a[(i + 2) * n + j];
                y1 = y1 + a14 * ax[i + 2];
                double_x4 a15 = *(const double_x4 *)&a[(i + 3) * n + j];
                y1 = y1 + a15 * ax[i + 3];
                double_x4 a16 = *(const double_x4 *)&a[(i + 4) * n + j];
                y1 = y1 + a16 * ax[i + 4];
                double_x4 a17 = *(const double_x4 *)&a[(i + 5) * n + j];
                y1 = y1 + a17 * ax[i + 5];
                double_x4 a18 = *(const double_x4 *)&a[(i + 6) * n + j];
                y1 = y1 + a18 * ax[i + 6];
                double_x4 a19 = *(const double_x4 *)&a[(i + 7) * n + j];
                y1 = y1 + a19 * ax[i + 7];
                double_x4 a20 = *(const double_x4 *)&a[(i + 8) * n + j];
                y1 = y1 + a20 * ax[i + 8];
                double_x4 a21 = *(const double_x4 *)&a[(i + 9) * n + j];
                y1 = y1 + a21 * ax[i + 9];
                double_x4 a22 = *(const double_x4 *)&a[(i + 10) * n + j];
                y1 = y1 + a22 * ax[i + 10];
                double_x4 a23 = *(const double_x4 *)&a[(i + 11) * n + j];
                y1 = y1 + a23 * ax[i + 11];
                *(double_x4 *)&y[j] = y1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&y[j] = y0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double y0 = y[j];
                y0 = y0 + a[i * n + j] * ax[i];
                y0 = y0 + a[(i + 1) * n + j] * ax[i + 1];
                y0 = y0 + a[(i + 2) * n + j] * ax[i + 2];
                y0 = y0 + a[(i + 3) * n + j] * ax[i + 3];
                y0 = y0 + a[(i + 4) * n + j] * ax[i + 4];
                y0 = y0 + a[(i + 5) * n + j] * ax[i + 5];
                y0 = y0 + a[(i + 6) * n + j] * ax[i + 6];
                y0 = y0 + a[(i + 7) * n + j] * ax[i + 7];
                y0 = y0 + a[(i + 8) * n + j] * ax[i + 8];
                y0 = y0 + a[(i + 9) * n + j] * ax[i + 9];
                y0 = y0 + a[(i + 10) * n + j] * ax[i + 10];
                y0 = y0 + a[(i + 11) * n + j] * ax[i + 11];
                y[j] = y0;
            }
        }
    }
    for (; i < i_end0; i++) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 y0 = *(const double_x4 *)&y[j];
            double_x4 a0 = *(const double_x4 *)&a[i * n + j];
            y0 = y0 + a0 * ax[i];
            j = 0;
            #pragma GCC unroll 1
            for (; j + 4 < j_end0; j += 4) {
                double_x4 y1 = *(const double_x4 *)&y[j];
                double_x4 a1 = *(const double_x4 *)&a[i * n + j];
                y1 = y1 + a1 * ax[i];
                *(double_x4 *)&y[j] = y1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&y[j] = y0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double y0 = y[j];
                y0 = y0 + a[i * n + j] * ax[i];
                y[j] = y0;
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_normal_product_2(int m_given, int n_given, double *y, const double *a, const double *ax)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    const long m __attribute__((unused)) = (long)m_given;
    if (!(m >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(m - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long y_first = 0;
    const long y_end = itercomp_times(n - 1 + 1, 8, &fits);
    const long ax_first = 0;
    const long ax_end = itercomp_times(m - 1 + 1, 8, &fits);
    if (!itercomp_apart(a, a_first, a_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(ax, ax_first, ax_end, y, y_first, y_end)) return 0;
    if (!fits) return 0;
    itercomp_normal_product_2_loops(n, m, y, a, ax);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void normal_product(int m, int n, const double *a, const double *x, double *ax, double *y)
{
    { if (itercomp_normal_product_0(m, n, ax, a, x)) {} else {
    for (int i = 0; i < m; i++) {
        ax[i] = 0;
        for (int j = 0; j < n; j++)
            ax[i] += a[i * n + j] * x[j];
    } } }
    { if (itercomp_normal_product_2(m, n, y, a, ax)) {} else {
    for (int j = 0; j < n; j++) {
        y[j] = 0;
        for (int i = 0; i < m; i++)
            y[j] += a[i * n + j] * ax[i];
    } } }
}
