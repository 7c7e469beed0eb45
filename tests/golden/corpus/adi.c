// {"STRUCTURE": "split", "SPLIT_B1_ORDER": "y_x", "SPLIT_B1_VECTOR": "none", "SPLIT_B1_VECTOR_BYTES": 32, "SPLIT_B1_JAM_Y": 8, "SPLIT_B1_JAM_X": 1, "SPLIT_B1_TILE_Y": 798, "SPLIT_B1_TILE_X": 798, "SPLIT_B1_PACK_PIVOT": 0, "SPLIT_B1_PAD_BYTES": 64, "SPLIT_B1_PREFETCH": 0, "SPLIT_B1_UNROLL": 1, "SPLIT_B2_ORDER": "y_x_2_step", "SPLIT_B2_VECTOR": "none", "SPLIT_B2_VECTOR_BYTES": 32, "SPLIT_B2_JAM_Y": 6, "SPLIT_B2_JAM_X_2_STEP": 2, "SPLIT_B2_TILE_Y": 798, "SPLIT_B2_TILE_X_2_STEP": 798, "SPLIT_B2_PACK_PIVOT": 0, "SPLIT_B2_PAD_BYTES": 64, "SPLIT_B2_PREFETCH": 0, "SPLIT_B2_UNROLL": 1, "SPLIT_B3_ORDER": "y_x", "SPLIT_B3_VECTOR": "x", "SPLIT_B3_VECTOR_BYTES": 32, "SPLIT_B3_JAM_X": 1, "SPLIT_B3_JAM_Y": 6, "SPLIT_B3_TILE_X": 399, "SPLIT_B3_TILE_Y": 48, "SPLIT_B3_PACK_PIVOT": 0, "SPLIT_B3_PAD_BYTES": 64, "SPLIT_B3_PREFETCH": 0, "SPLIT_B3_UNROLL": 1, "SPLIT_B4_ORDER": "y_3_step_x", "SPLIT_B4_VECTOR": "x", "SPLIT_B4_VECTOR_BYTES": 32, "SPLIT_B4_JAM_X": 1, "SPLIT_B4_JAM_Y_3_STEP": 6, "SPLIT_B4_TILE_X": 399, "SPLIT_B4_TILE_Y_3_STEP": 48, "SPLIT_B4_PACK_PIVOT": 0, "SPLIT_B4_PAD_BYTES": 64, "SPLIT_B4_PREFETCH": 0, "SPLIT_B4_UNROLL": 1}
/* Implicit diffusion in alternating directions, by Thomas's algorithm for (-1, 3, -1). */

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

/* Loop 2 of adi, by itercomp: STRUCTURE=split, B1_ORDER=y_x, B1_VECTOR=none, B1_VECTOR_BYTES=0,
   B1_JAM_Y=8, B1_JAM_X=1, B1_TILE_Y=0, B1_TILE_X=0, B1_PACK_PIVOT=0, B1_PAD_BYTES=0, B1_UNROLL=1,
   B2_ORDER=y_x_2_step, B2_VECTOR=none, B2_VECTOR_BYTES=0, B2_JAM_Y=6, B2_JAM_X_2_STEP=2,
   B2_TILE_Y=0, B2_TILE_X_2_STEP=0, B2_PACK_PIVOT=0, B2_PAD_BYTES=0, B2_UNROLL=1, B3_ORDER=y_x,
   B3_VECTOR=x, B3_VECTOR_BYTES=32, B3_JAM_X=1, B3_JAM_Y=6, B3_TILE_X=400, B3_TILE_Y=48,
   B3_PACK_PIVOT=0, B3_PAD_BYTES=0, B3_UNROLL=1, B4_ORDER=y_3_step_x, B4_VECTOR=x,
   B4_VECTOR_BYTES=32, B4_JAM_X=1, B4_JAM_Y_3_STEP=6, B4_TILE_X=400, B4_TILE_Y_3_STEP=48,
   B4_PACK_PIVOT=0, B4_PAD_BYTES=0, B4_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_adi_1_loops(long steps, long n, double *__restrict u, const double *__restrict pivot)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long t = 0; t < steps; t++) {
        {
            const long y_end0 = n - 1;
            long y = 1;
            for (; y + 8 <= y_end0; y += 8) {
                for (long x = 1; x < n - 1; x++) {
                    double u0 = u[y * n + x];
                    double u1 = u[(y + 1) * n + x];
                    double u2 = u[(y + 2) * n + x];
                    double u3 = u[(y + 3) * n + x];
                    double u4 = u[(y + 4) * n + x];
                    double u5 = u[(y + 5) * n + x];
                    double u6 = u[(y + 6) * n + x];
                    double u7 = u[(y + 7) * n + x];
                    double u8 = u[y * n + x - 1];
                    double u9 = u[(y + 1) * n + x - 1];
                    double u10 = u[(y + 2) * n + x - 1];
                    double u11 = u[(y + 3) * n + x - 1];
                    double u12 = u[(y + 4) * n + x - 1];
                    double u13 = u[(y + 5) * n + x - 1];
                    double u14 = u[(y + 6) * n + x - 1];
                    double u15 = u[(y + 7) * n + x - 1];
                    u0 = (u0 + u8) * pivot[x];
                    u1 = (u1 + u9) * pivot[x];
                    u2 = (u2 + u10) * pivot[x];
                    u3 = (u3 + u11) * pivot[x];
                    u4 = (u4 + u12) * pivot[x];
                    u5 = (u5 + u13) * pivot[x];
                    u6 = (u6 + u14) * pivot[x];
                    u7 = (u7 + u15) * pivot[x];
                    u[y * n + x] = u0;
                    u[(y + 1) * n + x] = u1;
                    u[(y + 2) * n + x] = u2;
                    u[(y + 3) * n + x] = u3;
                    u[(y + 4) * n + x] = u4;
                    u[(y + 5) * n + x] = u5;
                    u[(y + 6) * n + x] = u6;
                    u[(y + 7) * n + x] = u7;
                }
            }
            for (; y < y_end0; y++) {
                #pragma GCC unroll 1
                for (long x = 1; x < n - 1; x++) {
                    double u0 = u[y * n + x];
                    double u1 = u[y * n + x - 1];
                    u0 = (u0 + u1) * pivot[x];
                    u[y * n + x] = u0;
                }
            }
        }
        {
            const long y_end0 = n - 1;
            long y = 1;
            for (; y + 6 <= y_end0; y += 6) {
                const long x_2_step_end0 = n - 2;
                long x_2_step = 0;
                for (; x_2_step + 2 <= x_2_step_end0; x_2_step += 2) {
                    u[y * n + n - x_2_step - 2] = u[y * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[y * n + n - x_2_step - 1];
                    u[y * n + n - x_2_step - 3] = u[y * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[y * n + n - x_2_step - 2];
                    u[(y + 1) * n + n - x_2_step - 2] = u[(y + 1) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 1) * n + n - x_2_step - 1];
                    u[(y + 1) * n + n - x_2_step - 3] = u[(y + 1) * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[(y + 1) * n + n - x_2_step - 2];
                    u[(y + 2) * n + n - x_2_step - 2] = u[(y + 2) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 2) * n + n - x_2_step - 1];
                    u[(y + 2) * n + n - x_2_step - 3] = u[(y + 2) * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[(y + 2) * n + n - x_2_step - 2];
                    u[(y + 3) * n + n - x_2_step - 2] = u[(y + 3) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 3) * n + n - x_2_step - 1];
                    u[(y + 3) * n + n - x_2_step - 3] = u[(y + 3) * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[(y + 3) * n + n - x_2_step - 2];
                    u[(y + 4) * n + n - x_2_step - 2] = u[(y + 4) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 4) * n + n - x_2_step - 1];
                    u[(y + 4) * n + n - x_2_step - 3] = u[(y + 4) * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[(y + 4) * n + n - x_2_step - 2];
                    u[(y + 5) * n + n - x_2_step - 2] = u[(y + 5) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 5) * n + n - x_2_step - 1];
                    u[(y + 5) * n + n - x_2_step - 3] = u[(y + 5) * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[(y + 5) * n + n - x_2_step - 2];
                }
                #pragma GCC unroll 1
                for (; x_2_step < x_2_step_end0; x_2_step++) {
                    u[y * n + n - x_2_step - 2] = u[y * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[y * n + n - x_2_step - 1];
                    u[(y + 1) * n + n - x_2_step - 2] = u[(y + 1) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 1) * n + n - x_2_step - 1];
                    u[(y + 2) * n + n - x_2_step - 2] = u[(y + 2) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 2) * n + n - x_2_step - 1];
                    u[(y + 3) * n + n - x_2_step - 2] = u[(y + 3) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 3) * n + n - x_2_step - 1];
                    u[(y + 4) * n + n - x_2_step - 2] = u[(y + 4) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 4) * n + n - x_2_step - 1];
                    u[(y + 5) * n + n - x_2_step - 2] = u[(y + 5) * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[(y + 5) * n + n - x_2_step - 1];
                }
            }
            for (; y < y_end0; y++) {
                const long x_2_step_end0 = n - 2;
                long x_2_step = 0;
                #pragma GCC unroll 1
                for (; x_2_step + 2 <= x_2_step_end0; x_2_step += 2) {
                    u[y * n + n - x_2_step - 2] = u[y * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[y * n + n - x_2_step - 1];
                    u[y * n + n - x_2_step - 3] = u[y * n + n - x_2_step - 3] + pivot[n - x_2_step - 3] * u[y * n + n - x_2_step - 2];
                }
                #pragma GCC unroll 1
                for (; x_2_step < x_2_step_end0; x_2_step++) {
                    u[y * n + n - x_2_step - 2] = u[y * n + n - x_2_step - 2] + pivot[n - x_2_step - 2] * u[y * n + n - x_2_step - 1];
                }
            }
        }
        for (long y_tile = 1; y_tile < n - 1; y_tile += 48) {
            for (long x_tile = 1; x_tile < n - 1; x_tile += 400) {
                const long y_end0 = itercomp_min(n - 1, y_tile + 48);
                long y = y_tile;
                for (; y + 6 <= y_end0; y += 6) {
                    const long x_end0 = itercomp_min(n - 1, x_tile + 400);
                    long x = x_tile;
                    for (; x + 4 <= x_end0; x += 4) {
                        double_x4 u0 = *(const double_x4 *)&u[y * n + x];
                        double_x4 u1 = *(const double_x4 *)&u[(y - 1) * n + x];
                        const double_x4 t0 = (u0 + u1) * pivot[y];
                        *(double_x4 *)&u[y * n + x] = t0;
                        double_x4 u2 = *(const double_x4 *)&u[(y + 1) * n + x];
                        double_x4 u3 = *(const double_x4 *)&u[y * n + x];
                        const double_x4 t1 = (u2 + u3) * pivot[y + 1];
                        *(double_x4 *)&u[(y + 1) * n + x] = t1;
                        double_x4 u4 = *(const double_x4 *)&u[(y + 2) * n + x];
                        double_x4 u5 = *(const double_x4 *)&u[(y + 1) * n + x];
                        const double_x4 t2 = (u4 + u5) * pivot[y + 2];
                        *(double_x4 *)&u[(y + 2) * n + x] = t2;
                        double_x4 u6 = *(const double_x4 *)&u[(y + 3) * n + x];
                        double_x4 u7 = *(const double_x4 *)&u[(y + 2) * n + x];
                        const double_x4 t3 = (u6 + u7) * pivot[y + 3];
                        *(double_x4 *)&u[(y + 3) * n + x] = t3;
                        double_x4 u8 = *(const double_x4 *)&u[(y + 4) * n + x];
                        double_x4 u9 = *(const double_x4 *)&u[(y + 3) * n + x];
                        const double_x4 t4 = (u8 + u9) * pivot[y + 4];
                        *(double_x4 *)&u[(y + 4) * n + x] = t4;
                        double_x4 u10 = *(const double_x4 *)&u[(y + 5) * n + x];
                        double_x4 u11 = *(const double_x4 *)&u[(y + 4) * n + x];
                        const double_x4 t5 = (u10 + u11) * pivot[y + 5];
                        *(double_x4 *)&u[(y + 5) * n + x] = t5;
                    }
                    #pragma GCC unroll 1
                    for (; x < x_end0; x++) {
                        u[y * n + x] = (u[y * n + x] + u[(y - 1) * n + x]) * pivot[y];
                        u[(y + 1) * n + x] = (u[(y + 1) * n + x] + u[y * n + x]) * pivot[y + 1];
                        u[(y + 2) * n + x] = (u[(y + 2) * n + x] + u[(y + 1) * n + x]) * pivot[y + 2];
                        u[(y + 3) * n + x] = (u[(y + 3) * n + x] + u[(y + 2) * n + x]) * pivot[y + 3];
                        u[(y + 4) * n + x] = (u[(y + 4) * n + x] + u[(y + 3) * n + x]) * pivot[y + 4];
                        u[(y + 5) * n + x] = (u[(y + 5) * n + x] + u[(y + 4) * n + x]) * pivot[y + 5];
                    }
                }
                for (; y < y_end0; y++) {
                    const long x_end0 = itercomp_min(n - 1, x_tile + 400);
                    long x = x_tile;
                    #pragma GCC unroll 1
                    for (; x + 4 <= x_end0; x += 4) {
                        double_x4 u0 = *(const double_x4 *)&u[y * n + x];
                        double_x4 u1 = *(const double_x4 *)&u[(y - 1) * n + x];
                        const double_x4 t0 = (u0 + u1) * pivot[y];
                        *(double_x4 *)&u[y * n + x] = t0;
                    }
                    #pragma GCC unroll 1
                    for (; x < x_end0; x++) {
                        u[y * n + x] = (u[y * n + x] + u[(y - 1) * n + x]) * pivot[y];
                    }
                }
            }
        }
        for (long y_3_step_tile = 0; y_3_step_tile < n - 2; y_3_step_tile += 48) {
            for (long x_tile = 1; x_tile < n - 1; x_tile += 400) {
                const long y_3_step_end0 = itercomp_min(n - 2, y_3_step_tile + 48);
                long y_3_step = y_3_step_tile;
                for (; y_3_step + 6 <= y_3_step_end0; y_3_step += 6) {
                    const long x_end0 = itercomp_min(n - 1, x_tile + 400);
                    long x = x_tile;
                    for (; x + 4 <= x_end0; x += 4) {
                        double_x4 u0 = *(const double_x4 *)&u[(n - y_3_step - 2) * n + x];
                        double_x4 u1 = *(const double_x4 *)&u[(n - y_3_step - 1) * n + x];
                        const double_x4 t0 = u0 + pivot[n - y_3_step - 2] * u1;
                        *(double_x4 *)&u[(n - y_3_step - 2) * n + x] = t0;
                        double_x4 u2 = *(const double_x4 *)&u[(n - y_3_step - 3) * n + x];
                        double_x4 u3 = *(const double_x4 *)&u[(n - y_3_step - 2) * n + x];
                        const double_x4 t1 = u2 + pivot[n - y_3_step - 3] * u3;
                        *(double_x4 *)&u[(n - y_3_step - 3) * n + x] = t1;
                        double_x4 u4 = *(const double_x4 *)&u[(n - y_3_step - 4) * n + x];
                        double_x4 u5 = *(const double_x4 *)&u[(n - y_3_step - 3) * n + x];
                        const double_x4 t2 = u4 + pivot[n - y_3_step - 4] * u5;
                        *(double_x4 *)&u[(n - y_3_step - 4) * n + x] = t2;
                        double_x4 u6 = *(const double_x4 *)&u[(n - y_3_step - 5) * n + x];
                        double_x4 u7 = *(const double_x4 *)&u[(n - y_3_step - 4) * n + x];
                        const double_x4 t3 = u6 + pivot[n - y_3_step - 5] * u7;
                        *(double_x4 *)&u[(n - y_3_step - 5) * n + x] = t3;
                        double_x4 u8 = *(const double_x4 *)&u[(n - y_3_step - 6) * n + x];
                        double_x4 u9 = *(const double_x4 *)&u[(n - y_3_step - 5) * n + x];
                        const double_x4 t4 = u8 + pivot[n - y_3_step - 6] * u9;
                        *(double_x4 *)&u[(n - y_3_step - 6) * n + x] = t4;
                        double_x4 u10 = *(const double_x4 *)&u[(n - y_3_step - 7) * n + x];
                        double_x4 u11 = *(const double_x4 *)&u[(n - y_3_step - 6) * n + x];
                        const double_x4 t5 = u10 + pivot[n - y_3_step - 7] * u11;
                        *(double_x4 *)&u[(n - y_3_step - 7) * n + x] = t5;
                    }
                    #pragma GCC unroll 1
                    for (; x < x_end0; x++) {
                        u[(n - y_3_step - 2) * n + x] = u[(n - y_3_step - 2) * n + x] + pivot[n - y_3_step - 2] * u[(n - y_3_step - 1) * n + x];
                        u[(n - y_3_step - 3) * n + x] = u[(n - y_3_step - 3) * n + x] + pivot[n - y_3_step - 3] * u[(n - y_3_step - 2) * n + x];
                        u[(n - y_3_step - 4) * n + x] = u[(n - y_3_step - 4) * n + x] + pivot[n - y_3_step - 4] * u[(n - y_3_step - 3) * n + x];
                        u[(n - y_3_step - 5) * n + x] = u[(n - y_3_step - 5) * n + x] + pivot[n - y_3_step - 5] * u[(n - y_3_step - 4) * n + x];
                        u[(n - y_3_step - 6) * n + x] = u[(n - y_3_step - 6) * n + x] + pivot[n - y_3_step - 6] * u[(n - y_3_step - 5) * n + x];
                        u[(n - y_3_step - 7) * n + x] = u[(n - y_3_step - 7) * n + x] + pivot[n - y_3_step - 7] * u[(n - y_3_step - 6) * n + x];
                    }
                }
                for (; y_3_step < y_3_step_end0; y_3_step++) {
                    const long x_end0 = itercomp_min(n - 1, x_tile + 400);
                    long x = x_tile;
                    #pragma GCC unroll 1
                    for (; x + 4 <= x_end0; x += 4) {
                        double_x4 u0 = *(const double_x4 *)&u[(n - y_3_step - 2) * n + x];
                        double_x4 u1 = *(const double_x4 *)&u[(n - y_3_step - 1) * n + x];
                        const double_x4 t0 = u0 + pivot[n - y_3_step - 2] * u1;
                        *(double_x4 *)&u[(n - y_3_step - 2) * n + x] = t0;
                    }
                    #pragma GCC unroll 1
                    for (; x < x_end0; x++) {
                        u[(n - y_3_step - 2) * n + x] = u[(n - y_3_step - 2) * n + x] + pivot[n - y_3_step - 2] * u[(n - y_3_step - 1) * n + x];
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_adi_1(int n_given, int steps_given, double *u, const double *pivot)
{
    int fits = 1;
    const long steps __attribute__((unused)) = (long)steps_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 3)) return 0;
    if (!(steps >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long pivot_first = itercomp_times(1, 8, &fits);
    const long pivot_end = itercomp_times(n - 2 + 1, 8, &fits);
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(pivot, pivot_first, pivot_end, u, u_first, u_end)) return 0;
    if (!fits) return 0;
    itercomp_adi_1_loops(steps, n, u, pivot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void adi(int steps, int n, double u[n][n], double pivot[n])
{
    for (int i = 0; i < n; i++)
        pivot[i] = i == 0 ? 0 : 1 / (3 - pivot[i - 1]);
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
if (itercomp_adi_1(n, steps, (double *)u, pivot)) {} else {
#pragma GCC diagnostic pop

    for (int t = 0; t < steps; t++) {
        for (int y = 1; y < n - 1; y++) {
            for (int x = 1; x < n - 1; x++)
                u[y][x] = (u[y][x] + u[y][x - 1]) * pivot[x];
            for (int x = n - 2; x > 0; x--)
                u[y][x] += pivot[x] * u[y][x + 1];
        }
        for (int x = 1; x < n - 1; x++) {
            for (int y = 1; y < n - 1; y++)
                u[y][x] = (u[y][x] + u[y - 1][x]) * pivot[y];
            for (int y = n - 2; y > 0; y--)
                u[y][x] += pivot[y] * u[y + 1][x];
        }
    } } }
}
