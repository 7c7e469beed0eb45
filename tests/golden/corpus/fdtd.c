// {"STRUCTURE": "time_blocks", "TIME_BLOCKS_BLOCK_T": 16, "TIME_BLOCKS_BLOCK_ROW": 16, "TIME_BLOCKS_BLOCK_COLUMN": 1024, "TIME_BLOCKS_B1_ORDER": "y_x", "TIME_BLOCKS_B1_VECTOR": "x", "TIME_BLOCKS_B1_VECTOR_BYTES": 32, "TIME_BLOCKS_B1_JAM_Y": 3, "TIME_BLOCKS_B1_JAM_X": 2, "TIME_BLOCKS_B1_TILE_Y": 999, "TIME_BLOCKS_B1_TILE_X": 1199, "TIME_BLOCKS_B1_PAD_BYTES": 0, "TIME_BLOCKS_B1_PREFETCH": 0, "TIME_BLOCKS_B1_UNROLL": 1, "TIME_BLOCKS_B2_ORDER": "y_x", "TIME_BLOCKS_B2_VECTOR": "x", "TIME_BLOCKS_B2_VECTOR_BYTES": 32, "TIME_BLOCKS_B2_JAM_Y": 3, "TIME_BLOCKS_B2_JAM_X": 2, "TIME_BLOCKS_B2_TILE_Y": 998, "TIME_BLOCKS_B2_TILE_X": 1198, "TIME_BLOCKS_B2_PAD_BYTES": 0, "TIME_BLOCKS_B2_PREFETCH": 0, "TIME_BLOCKS_B2_UNROLL": 1}
/* Yee's scheme for a transverse magnetic wave in a metal box. */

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

/* Loop 1 of fdtd, by itercomp: STRUCTURE=time_blocks, BLOCK_T=16, BLOCK_ROW=16, BLOCK_COLUMN=1024,
   B1_ORDER=y_x, B1_VECTOR=x, B1_VECTOR_BYTES=32, B1_JAM_Y=3, B1_JAM_X=2, B1_TILE_Y=0, B1_TILE_X=0,
   B1_UNROLL=1, B2_ORDER=y_x, B2_VECTOR=x, B2_VECTOR_BYTES=32, B2_JAM_Y=3, B2_JAM_X=2, B2_TILE_Y=0,
   B2_TILE_X=0, B2_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_fdtd_0_loops(long steps, long h, long w, float *__restrict hx, float *__restrict ez,
    float *__restrict hy)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long t_block = 0; t_block < steps; t_block += 16) {
        for (long row_block = t_block; row_block < itercomp_min(h + steps - 2, h + t_block + 14); row_block += 16) {
            for (long column_block = itercomp_max(row_block - h + 2, t_block); column_block < itercomp_min(steps + w - 2, t_block + w + 14); column_block += 1024) {
                for (long t = itercomp_max(itercomp_max(column_block - w + 2, row_block - h + 2), t_block); t < itercomp_min(steps, t_block + 16); t++) {
                    {
                        const long y_end0 = itercomp_min(h - 1, row_block - t + 16);
                        long y = itercomp_max(0, row_block - t);
                        for (; y + 3 <= y_end0; y += 3) {
                            const long x_end0 = itercomp_min(w - 1, column_block - t + 1024);
                            long x = itercomp_max(0, column_block - t);
                            if (x + 8 <= x_end0) {
                                x = x_end0 - 8;
                                float_x8 hx0 = *(const float_x8 *)&hx[y * w + x];
                                float_x8 hx1 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                float_x8 hx2 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                float_x8 hy0 = *(const float_x8 *)&hy[y * w + x];
                                float_x8 hy1 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                float_x8 hy2 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                float_x8 ez0 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                float_x8 ez1 = *(const float_x8 *)&ez[y * w + x];
                                hx0 = hx0 - 0.5f * (ez0 - ez1);
                                float_x8 ez2 = *(const float_x8 *)&ez[y * w + x + 1];
                                hy0 = hy0 + 0.5f * (ez2 - ez1);
                                float_x8 ez3 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                hx1 = hx1 - 0.5f * (ez3 - ez0);
                                float_x8 ez4 = *(const float_x8 *)&ez[(y + 1) * w + x + 1];
                                hy1 = hy1 + 0.5f * (ez4 - ez0);
                                float_x8 ez5 = *(const float_x8 *)&ez[(y + 3) * w + x];
                                hx2 = hx2 - 0.5f * (ez5 - ez3);
                                float_x8 ez6 = *(const float_x8 *)&ez[(y + 2) * w + x + 1];
                                hy2 = hy2 + 0.5f * (ez6 - ez3);
                                x = itercomp_max(0, column_block - t);
                                for (; x + 16 <= x_end0; x += 16) {
                                    float_x8 hx3 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx4 = *(const float_x8 *)&hx[y * w + x + 8];
                                    float_x8 hx5 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                    float_x8 hx6 = *(const float_x8 *)&hx[(y + 1) * w + x + 8];
                                    float_x8 hx7 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                    float_x8 hx8 = *(const float_x8 *)&hx[(y + 2) * w + x + 8];
                                    float_x8 hy3 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy4 = *(const float_x8 *)&hy[y * w + x + 8];
                                    float_x8 hy5 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                    float_x8 hy6 = *(const float_x8 *)&hy[(y + 1) * w + x + 8];
                                    float_x8 hy7 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                    float_x8 hy8 = *(const float_x8 *)&hy[(y + 2) * w + x + 8];
                                    float_x8 ez7 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez8 = *(const float_x8 *)&ez[y * w + x];
                                    hx3 = hx3 - 0.5f * (ez7 - ez8);
                                    float_x8 ez9 = *(const float_x8 *)&ez[y * w + x + 1];
                                    hy3 = hy3 + 0.5f * (ez9 - ez8);
                                    float_x8 ez10 = *(const float_x8 *)&ez[(y + 1) * w + x + 8];
                                    float_x8 ez11 = *(const float_x8 *)&ez[y * w + x + 8];
                                    hx4 = hx4 - 0.5f * (ez10 - ez11);
                                    float_x8 ez12 = *(const float_x8 *)&ez[y * w + x + 9];
                                    hy4 = hy4 + 0.5f * (ez12 - ez11);
                                    float_x8 ez13 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                    hx5 = hx5 - 0.5f * (ez13 - ez7);
                                    float_x8 ez14 = *(const float_x8 *)&ez[(y + 1) * w + x + 1];
                                    hy5 = hy5 + 0.5f * (ez14 - ez7);
                                    float_x8 ez15 = *(const float_x8 *)&ez[(y + 2) * w + x + 8];
                                    hx6 = hx6 - 0.5f * (ez15 - ez10);
                                    float_x8 ez16 = *(const float_x8 *)&ez[(y + 1) * w + x + 9];
                                    hy6 = hy6 + 0.5f * (ez16 - ez10);
                                    float_x8 ez17 = *(const float_x8 *)&ez[(y + 3) * w + x];
                                    hx7 = hx7 - 0.5f * (ez17 - ez13);
                                    float_x8 ez18 = *(const float_x8 *)&ez[(y + 2) * w + x + 1];
                                    hy7 = hy7 + 0.5f * (ez18 - ez13);
                                    float_x8 ez19 = *(const float_x8 *)&ez[(y + 3) * w + x + 8];
                                    hx8 = hx8 - 0.5f * (ez19 - ez15);
                                    float_x8 ez20 = *(const float_x8 *)&ez[(y + 2) * w + x + 9];
                                    hy8 = hy8 + 0.5f * (ez20 - ez15);
                                    *(float_x8 *)&hx[y * w + x] = hx3;
                                    *(float_x8 *)&hx[y * w + x + 8] = hx4;
                                    *(float_x8 *)&hx[(y + 1) * w + x] = hx5;
                                    *(float_x8 *)&hx[(y + 1) * w + x + 8] = hx6;
                                    *(float_x8 *)&hx[(y + 2) * w + x] = hx7;
                                    *(float_x8 *)&hx[(y + 2) * w + x + 8] = hx8;
                                    *(float_x8 *)&hy[y * w + x] = hy3;
                                    *(float_x8 *)&hy[y * w + x + 8] = hy4;
                                    *(float_x8 *)&hy[(y + 1) * w + x] = hy5;
                                    *(float_x8 *)&hy[(y + 1) * w + x + 8] = hy6;
                                    *(float_x8 *)&hy[(y + 2) * w + x] = hy7;
                                    *(float_x8 *)&hy[(y + 2) * w + x + 8] = hy8;
                                }
                                #pragma GCC unroll 1
                                for (; x + 8 < x_end0; x += 8) {
                                    float_x8 hx3 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx4 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                    float_x8 hx5 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                    float_x8 hy3 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy4 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                    float_x8 hy5 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                    float_x8 ez7 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez8 = *(const float_x8 *)&ez[y * w + x];
                                    hx3 = hx3 - 0.5f * (ez7 - ez8);
                                    float_x8 ez9 = *(const float_x8 *)&ez[y * w + x + 1];
                                    hy3 = hy3 + 0.5f * (ez9 - ez8);
                                    float_x8 ez10 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                    hx4 = hx4 - 0.5f * (ez10 - ez7);
                                    float_x8 ez11 = *(const float_x8 *)&ez[(y + 1) * w + x + 1];
                                    hy4 = hy4 + 0.5f * (ez11 - ez7);
                                    float_x8 ez12 = *(const float_x8 *)&ez[(y + 3) * w + x];
                                    hx5 = hx5 - 0.5f * (ez12 - ez10);
                                    float_x8 ez13 = *(const float_x8 *)&ez[(y + 2) * w + x + 1];
                                    hy5 = hy5 + 0.5f * (ez13 - ez10);
                                    *(float_x8 *)&hx[y * w + x] = hx3;
                                    *(float_x8 *)&hx[(y + 1) * w + x] = hx4;
                                    *(float_x8 *)&hx[(y + 2) * w + x] = hx5;
                                    *(float_x8 *)&hy[y * w + x] = hy3;
                                    *(float_x8 *)&hy[(y + 1) * w + x] = hy4;
                                    *(float_x8 *)&hy[(y + 2) * w + x] = hy5;
                                }
                                x = x_end0 - 8;
                                *(float_x8 *)&hx[y * w + x] = hx0;
                                *(float_x8 *)&hx[(y + 1) * w + x] = hx1;
                                *(float_x8 *)&hx[(y + 2) * w + x] = hx2;
                                *(float_x8 *)&hy[y * w + x] = hy0;
                                *(float_x8 *)&hy[(y + 1) * w + x] = hy1;
                                *(float_x8 *)&hy[(y + 2) * w + x] = hy2;
                            } else {
                                #pragma GCC unroll 1
                                for (; x < x_end0; x++) {
                                    float hx0 = hx[y * w + x];
                                    float hx1 = hx[(y + 1) * w + x];
                                    float hx2 = hx[(y + 2) * w + x];
                                    float hy0 = hy[y * w + x];
                                    float hy1 = hy[(y + 1) * w + x];
                                    float hy2 = hy[(y + 2) * w + x];
                                    hx0 = hx0 - 0.5f * (ez[(y + 1) * w + x] - ez[y * w + x]);
                                    hy0 = hy0 + 0.5f * (ez[y * w + x + 1] - ez[y * w + x]);
                                    hx1 = hx1 - 0.5f * (ez[(y + 2) * w + x] - ez[(y + 1) * w + x]);
                                    hy1 = hy1 + 0.5f * (ez[(y + 1) * w + x + 1] - ez[(y + 1) * w + x]);
                                    hx2 = hx2 - 0.5f * (ez[(y + 3) * w + x] - ez[(y + 2) * w + x]);
                                    hy2 = hy2 + 0.5f * (ez[(y + 2) * w + x + 1] - ez[(y + 2) * w + x]);
                                    hx[y * w + x] = hx0;
                                    hx[(y + 1) * w + x] = hx1;
                                    hx[(y + 2) * w + x] = hx2;
                                    hy[y * w + x] = hy0;
                                    hy[(y + 1) * w + x] = hy1;
                                    hy[(y + 2) * w + x] = hy2;
                                }
                            }
                        }
                        for (; y < y_end0; y++) {
                            const long x_end0 = itercomp_min(w - 1, column_block - t + 1024);
                            long x = itercomp_max(0, column_block - t);
                            if (x + 8 <= x_end0) {
                                x = x_end0 - 8;
                                float_x8 hx0 = *(const float_x8 *)&hx[y * w + x];
                                float_x8 hy0 = *(const float_x8 *)&hy[y * w + x];
                                float_x8 ez0 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                float_x8 ez1 = *(const float_x8 *)&ez[y * w + x];
                                hx0 = hx0 - 0.5f * (ez0 - ez1);
                                float_x8 ez2 = *(const float_x8 *)&ez[y * w + x + 1];
                                hy0 = hy0 + 0.5f * (ez2 - ez1);
                                x = itercomp_max(0, column_block - t);
                                #pragma GCC unroll 1
                                for (; x + 16 <= x_end0; x += 16) {
                                    float_x8 hx1 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx2 = *(const float_x8 *)&hx[y * w + x + 8];
                                    float_x8 hy1 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy2 = *(const float_x8 *)&hy[y * w + x + 8];
                                    float_x8 ez3 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez4 = *(const float_x8 *)&ez[y * w + x];
                                    hx1 = hx1 - 0.5f * (ez3 - ez4);
                                    float_x8 ez5 = *(const float_x8 *)&ez[y * w + x + 1];
                                    hy1 = hy1 + 0.5f * (ez5 - ez4);
                                    float_x8 ez6 = *(const float_x8 *)&ez[(y + 1) * w + x + 8];
                                    float_x8 ez7 = *(const float_x8 *)&ez[y * w + x + 8];
                                    hx2 = hx2 - 0.5f * (ez6 - ez7);
                                    float_x8 ez8 = *(const float_x8 *)&ez[y * w + x + 9];
                                    hy2 = hy2 + 0.5f * (ez8 - ez7);
                                    *(float_x8 *)&hx[y * w + x] = hx1;
                                    *(float_x8 *)&hx[y * w + x + 8] = hx2;
                                    *(float_x8 *)&hy[y * w + x] = hy1;
                                    *(float_x8 *)&hy[y * w + x + 8] = hy2;
                                }
                                #pragma GCC unroll 1
                                for (; x + 8 < x_end0; x += 8) {
                                    float_x8 hx1 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hy1 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 ez3 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez4 = *(const float_x8 *)&ez[y * w + x];
                                    hx1 = hx1 - 0.5f * (ez3 - ez4);
                                    float_x8 ez5 = *(const float_x8 *)&ez[y * w + x + 1];
                                    hy1 = hy1 + 0.5f * (ez5 - ez4);
                                    *(float_x8 *)&hx[y * w + x] = hx1;
                                    *(float_x8 *)&hy[y * w + x] = hy1;
                                }
                                x = x_end0 - 8;
                                *(float_x8 *)&hx[y * w + x] = hx0;
                                *(float_x8 *)&hy[y * w + x] = hy0;
                            } else {
                                #pragma GCC unroll 1
                                for (; x < x_end0; x++) {
                                    float hx0 = hx[y * w + x];
                                    float hy0 = hy[y * w + x];
                                    hx0 = hx0 - 0.5f * (ez[(y + 1) * w + x] - ez[y * w + x]);
                                    hy0 = hy0 + 0.5f * (ez[y * w + x + 1] - ez[y * w + x]);
                                    hx[y * w + x] = hx0;
                                    hy[y * w + x] = hy0;
                                }
                            }
                        }
                    }
                    if (row_block >= t - 14) {
                        const long y_end0 = itercomp_min(h - 1, row_block - t + 16);
                        long y = itercomp_max(1, row_block - t);
                        for (; y + 3 <= y_end0; y += 3) {
                            const long x_end0 = itercomp_min(w - 1, column_block - t + 1024);
                            long x = itercomp_max(1, column_block - t);
                            if (x + 8 <= x_end0) {
                                x = x_end0 - 8;
                                float_x8 ez0 = *(const float_x8 *)&ez[y * w + x];
                                float_x8 ez1 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                float_x8 ez2 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                float_x8 hy0 = *(const float_x8 *)&hy[y * w + x];
                                float_x8 hy1 = *(const float_x8 *)&hy[y * w + x - 1];
                                float_x8 hx0 = *(const float_x8 *)&hx[y * w + x];
                                float_x8 hx1 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                ez0 = ez0 + 0.5f * (hy0 - hy1 - hx0 + hx1);
                                float_x8 hy2 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                float_x8 hy3 = *(const float_x8 *)&hy[(y + 1) * w + x - 1];
                                float_x8 hx2 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                ez1 = ez1 + 0.5f * (hy2 - hy3 - hx2 + hx0);
                                float_x8 hy4 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                float_x8 hy5 = *(const float_x8 *)&hy[(y + 2) * w + x - 1];
                                float_x8 hx3 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                ez2 = ez2 + 0.5f * (hy4 - hy5 - hx3 + hx2);
                                x = itercomp_max(1, column_block - t);
                                for (; x + 16 <= x_end0; x += 16) {
                                    float_x8 ez3 = *(const float_x8 *)&ez[y * w + x];
                                    float_x8 ez4 = *(const float_x8 *)&ez[y * w + x + 8];
                                    float_x8 ez5 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez6 = *(const float_x8 *)&ez[(y + 1) * w + x + 8];
                                    float_x8 ez7 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                    float_x8 ez8 = *(const float_x8 *)&ez[(y + 2) * w + x + 8];
                                    float_x8 hy6 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy7 = *(const float_x8 *)&hy[y * w + x - 1];
                                    float_x8 hx4 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx5 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                    ez3 = ez3 + 0.5f * (hy6 - hy7 - hx4 + hx5);
                                    float_x8 hy8 = *(const float_x8 *)&hy[y * w + x + 8];
                                    float_x8 hy9 = *(const float_x8 *)&hy[y * w + x + 7];
                                    float_x8 hx6 = *(const float_x8 *)&hx[y * w + x + 8];
                                    float_x8 hx7 = *(const float_x8 *)&hx[(y - 1) * w + x + 8];
                                    ez4 = ez4 + 0.5f * (hy8 - hy9 - hx6 + hx7);
                                    float_x8 hy10 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                    float_x8 hy11 = *(const float_x8 *)&hy[(y + 1) * w + x - 1];
                                    float_x8 hx8 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                    ez5 = ez5 + 0.5f * (hy10 - hy11 - hx8 + hx4);
                                    float_x8 hy12 = *(const float_x8 *)&hy[(y + 1) * w + x + 8];
                                    float_x8 hy13 = *(const float_x8 *)&hy[(y + 1) * w + x + 7];
                                    float_x8 hx9 = *(const float_x8 *)&hx[(y + 1) * w + x + 8];
                                    ez6 = ez6 + 0.5f * (hy12 - hy13 - hx9 + hx6);
                                    float_x8 hy14 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                    float_x8 hy15 = *(const float_x8 *)&hy[(y + 2) * w + x - 1];
                                    float_x8 hx10 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                    ez7 = ez7 + 0.5f * (hy14 - hy15 - hx10 + hx8);
                                    float_x8 hy16 = *(const float_x8 *)&hy[(y + 2) * w + x + 8];
                                    float_x8 hy17 = *(const float_x8 *)&hy[(y + 2) * w + x + 7];
                                    float_x8 hx11 = *(const float_x8 *)&hx[(y + 2) * w + x + 8];
                                    ez8 = ez8 + 0.5f * (hy16 - hy17 - hx11 + hx9);
                                    *(float_x8 *)&ez[y * w + x] = ez3;
                                    *(float_x8 *)&ez[y * w + x + 8] = ez4;
                                    *(float_x8 *)&ez[(y + 1) * w + x] = ez5;
                                    *(float_x8 *)&ez[(y + 1) * w + x + 8] = ez6;
                                    *(float_x8 *)&ez[(y + 2) * w + x] = ez7;
                                    *(float_x8 *)&ez[(y + 2) * w + x + 8] = ez8;
                                }
                                #pragma GCC unroll 1
                                for (; x + 8 < x_end0; x += 8) {
                                    float_x8 ez3 = *(const float_x8 *)&ez[y * w + x];
                                    float_x8 ez4 = *(const float_x8 *)&ez[(y + 1) * w + x];
                                    float_x8 ez5 = *(const float_x8 *)&ez[(y + 2) * w + x];
                                    float_x8 hy6 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy7 = *(const float_x8 *)&hy[y * w + x - 1];
                                    float_x8 hx4 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx5 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                    ez3 = ez3 + 0.5f * (hy6 - hy7 - hx4 + hx5);
                                    float_x8 hy8 = *(const float_x8 *)&hy[(y + 1) * w + x];
                                    float_x8 hy9 = *(const float_x8 *)&hy[(y + 1) * w + x - 1];
                                    float_x8 hx6 = *(const float_x8 *)&hx[(y + 1) * w + x];
                                    ez4 = ez4 + 0.5f * (hy8 - hy9 - hx6 + hx4);
                                    float_x8 hy10 = *(const float_x8 *)&hy[(y + 2) * w + x];
                                    float_x8 hy11 = *(const float_x8 *)&hy[(y + 2) * w + x - 1];
                                    float_x8 hx7 = *(const float_x8 *)&hx[(y + 2) * w + x];
                                    ez5 = ez5 + 0.5f * (hy10 - hy11 - hx7 + hx6);
                                    *(float_x8 *)&ez[y * w + x] = ez3;
                                    *(float_x8 *)&ez[(y + 1) * w + x] = ez4;
                                    *(float_x8 *)&ez[(y + 2) * w + x] = ez5;
                                }
                                x = x_end0 - 8;
                                *(float_x8 *)&ez[y * w + x] = ez0;
                                *(float_x8 *)&ez[(y + 1) * w + x] = ez1;
                                *(float_x8 *)&ez[(y + 2) * w + x] = ez2;
                            } else {
                                #pragma GCC unroll 1
                                for (; x < x_end0; x++) {
                                    float ez0 = ez[y * w + x];
                                    float ez1 = ez[(y + 1) * w + x];
                                    float ez2 = ez[(y + 2) * w + x];
                                    ez0 = ez0 + 0.5f * (hy[y * w + x] - hy[y * w + x - 1] - hx[y * w + x] + hx[(y - 1) * w + x]);
                                    ez1 = ez1 + 0.5f * (hy[(y + 1) * w + x] - hy[(y + 1) * w + x - 1] - hx[(y + 1) * w + x] + hx[y * w + x]);
                                    ez2 = ez2 + 0.5f * (hy[(y + 2) * w + x] - hy[(y + 2) * w + x - 1] - hx[(y + 2) * w + x] + hx[(y + 1) * w + x]);
                                    ez[y * w + x] = ez0;
                                    ez[(y + 1) * w + x] = ez1;
                                    ez[(y + 2) * w + x] = ez2;
                                }
                            }
                        }
                        for (; y < y_end0; y++) {
                            const long x_end0 = itercomp_min(w - 1, column_block - t + 1024);
                            long x = itercomp_max(1, column_block - t);
                            if (x + 8 <= x_end0) {
                                x = x_end0 - 8;
                                float_x8 ez0 = *(const float_x8 *)&ez[y * w + x];
                                float_x8 hy0 = *(const float_x8 *)&hy[y * w + x];
                                float_x8 hy1 = *(const float_x8 *)&hy[y * w + x - 1];
                                float_x8 hx0 = *(const float_x8 *)&hx[y * w + x];
                                float_x8 hx1 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                ez0 = ez0 + 0.5f * (hy0 - hy1 - hx0 + hx1);
                                x = itercomp_max(1, column_block - t);
                                #pragma GCC unroll 1
                                for (; x + 16 <= x_end0; x += 16) {
                                    float_x8 ez1 = *(const float_x8 *)&ez[y * w + x];
                                    float_x8 ez2 = *(const float_x8 *)&ez[y * w + x + 8];
                                    float_x8 hy2 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy3 = *(const float_x8 *)&hy[y * w + x - 1];
                                    float_x8 hx2 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx3 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                    ez1 = ez1 + 0.5f * (hy2 - hy3 - hx2 + hx3);
                                    float_x8 hy4 = *(const float_x8 *)&hy[y * w + x + 8];
                                    float_x8 hy5 = *(const float_x8 *)&hy[y * w + x + 7];
                                    float_x8 hx4 = *(const float_x8 *)&hx[y * w + x + 8];
                                    float_x8 hx5 = *(const float_x8 *)&hx[(y - 1) * w + x + 8];
                                    ez2 = ez2 + 0.5f * (hy4 - hy5 - hx4 + hx5);
                                    *(float_x8 *)&ez[y * w + x] = ez1;
                                    *(float_x8 *)&ez[y * w + x + 8] = ez2;
                                }
                                #pragma GCC unroll 1
                                for (; x + 8 < x_end0; x += 8) {
                                    float_x8 ez1 = *(const float_x8 *)&ez[y * w + x];
                                    float_x8 hy2 = *(const float_x8 *)&hy[y * w + x];
                                    float_x8 hy3 = *(const float_x8 *)&hy[y * w + x - 1];
                                    float_x8 hx2 = *(const float_x8 *)&hx[y * w + x];
                                    float_x8 hx3 = *(const float_x8 *)&hx[(y - 1) * w + x];
                                    ez1 = ez1 + 0.5f * (hy2 - hy3 - hx2 + hx3);
                                    *(float_x8 *)&ez[y * w + x] = ez1;
                                }
                                x = x_end0 - 8;
                                *(float_x8 *)&ez[y * w + x] = ez0;
                            } else {
                                #pragma GCC unroll 1
                                for (; x < x_end0; x++) {
                                    float ez0 = ez[y * w + x];
                                    ez0 = ez0 + 0.5f * (hy[y * w + x] - hy[y * w + x - 1] - hx[y * w + x] + hx[(y - 1) * w + x]);
                                    ez[y * w + x] = ez0;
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
itercomp_fdtd_0(int h_given, int steps_given, int w_given, float *hx, float *ez, float *hy)
{
    int fits = 1;
    const long steps __attribute__((unused)) = (long)steps_given;
    const long h __attribute__((unused)) = (long)h_given;
    const long w __attribute__((unused)) = (long)w_given;
    if (!(steps >= 1)) return 0;
    if (!(h >= 3)) return 0;
    if (!(w >= 3)) return 0;
    if (!(w >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(w - 1 < w)) return 0;
    if (!(w - 2 < w)) return 0;
    if (!(w - 2 < w)) return 0;
    /* What is written overlaps nothing else. */
    const long ez_first = 0;
    const long ez_end = itercomp_times(itercomp_times(h - 1, w, &fits) + w - 1 + 1, 4, &fits);
    const long hx_first = 0;
    const long hx_end = itercomp_times(itercomp_times(h - 2, w, &fits) + w - 2 + 1, 4, &fits);
    const long hy_first = 0;
    const long hy_end = itercomp_times(itercomp_times(h - 2, w, &fits) + w - 2 + 1, 4, &fits);
    if (!itercomp_apart(ez, ez_first, ez_end, hx, hx_first, hx_end)) return 0;
    if (!itercomp_apart(ez, ez_first, ez_end, hy, hy_first, hy_end)) return 0;
    if (!itercomp_apart(hx, hx_first, hx_end, hy, hy_first, hy_end)) return 0;
    if (!fits) return 0;
    itercomp_fdtd_0_loops(steps, h, w, hx, ez, hy);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void fdtd(int steps, int h, int w, float ez[h][w], float hx[h][w], float hy[h][w])
{
    const float courant = 0.5f;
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
if (itercomp_fdtd_0(h, steps, w, (float *)hx, (float *)ez, (float *)hy)) {} else {
#pragma GCC diagnostic pop

    for (int t = 0; t < steps; t++) {
        for (int y = 0; y < h - 1; y++)
            for (int x = 0; x < w - 1; x++) {
                hx[y][x] -= courant * (ez[y + 1][x] - ez[y][x]);
                hy[y][x] += courant * (ez[y][x + 1] - ez[y][x]);
            }
        for (int y = 1; y < h - 1; y++)
            for (int x = 1; x < w - 1; x++)
                ez[y][x] += courant * (hy[y][x] - hy[y][x - 1] - hx[y][x] + hx[y - 1][x]);
    } } }
}
