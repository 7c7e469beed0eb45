// {"STRUCTURE": "split", "SPLIT_ORDER": "r_c", "SPLIT_VECTOR": "r", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_R": 5, "SPLIT_JAM_C": 1, "SPLIT_TILE_R": 3000, "SPLIT_TILE_C": 1024, "SPLIT_PAD_BYTES": 0, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
#include <stddef.h>

/* out = in'. */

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

/* Loop 1 of transpose, by itercomp: STRUCTURE=split, ORDER=r_c, VECTOR=r, VECTOR_BYTES=32, JAM_R=5,
   JAM_C=1, TILE_R=0, TILE_C=1024, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_transpose_0_loops(long rows, long columns, float *__restrict out,
    const float *__restrict in)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long c_tile = 0; c_tile < columns; c_tile += 1024) {
        const long r_end0 = rows;
        long r = 0;
        for (; r + 40 <= r_end0; r += 40) {
            #pragma GCC unroll 2
            for (long c = c_tile; c < itercomp_min(columns, c_tile + 1024); c++) {
                float_x8 out0 = {0};
                float_x8 out1 = {0};
                float_x8 out2 = {0};
                float_x8 out3 = {0};
                float_x8 out4 = {0};
                float_x8 in0 = {in[r * columns + c], in[(r + 1) * columns + c], in[(r + 2) * columns + c], in[(r + 3) * columns + c], in[(r + 4) * columns + c], in[(r + 5) * columns + c], in[(r + 6) * columns + c], in[(r + 7) * columns + c]};
                out0 = in0;
                float_x8 in1 = {in[(r + 8) * columns + c], in[(r + 9) * columns + c], in[(r + 10) * columns + c], in[(r + 11) * columns + c], in[(r + 12) * columns + c], in[(r + 13) * columns + c], in[(r + 14) * columns + c], in[(r + 15) * columns + c]};
                out1 = in1;
                float_x8 in2 = {in[(r + 16) * columns + c], in[(r + 17) * columns + c], in[(r + 18) * columns + c], in[(r + 19) * columns + c], in[(r + 20) * columns + c], in[(r + 21) * columns + c], in[(r + 22) * columns + c], in[(r + 23) * columns + c]};
                out2 = in2;
                float_x8 in3 = {in[(r + 24) * columns + c], in[(r + 25) * columns + c], in[(r + 26) * columns + c], in[(r + 27) * columns + c], in[(r + 28) * columns + c], in[(r + 29) * columns + c], in[(r + 30) * columns + c], in[(r + 31) * columns + c]};
                out3 = in3;
                float_x8 in4 = {in[(r + 32) * columns + c], in[(r + 33) * columns + c], in[(r + 34) * columns + c], in[(r + 35) * columns + c], in[(r + 36) * columns + c], in[(r + 37) * columns + c], in[(r + 38) * columns + c], in[(r + 39) * columns + c]};
                out4 = in4;
                *(float_x8 *)&out[c * rows + r] = out0;
                *(float_x8 *)&out[c * rows + r + 8] = out1;
                *(float_x8 *)&out[c * rows + r + 16] = out2;
                *(float_x8 *)&out[c * rows + r + 24] = out3;
                *(float_x8 *)&out[c * rows + r + 32] = out4;
            }
        }
        for (; r + 8 <= r_end0; r += 8) {
            #pragma GCC unroll 1
            for (long c = c_tile; c < itercomp_min(columns, c_tile + 1024); c++) {
                float_x8 out0 = {0};
                float_x8 in0 = {in[r * columns + c], in[(r + 1) * columns + c], in[(r + 2) * columns + c], in[(r + 3) * columns + c], in[(r + 4) * columns + c], in[(r + 5) * columns + c], in[(r + 6) * columns + c], in[(r + 7) * columns + c]};
                out0 = in0;
                *(float_x8 *)&out[c * rows + r] = out0;
            }
        }
        for (; r < r_end0; r++) {
            #pragma GCC unroll 1
            for (long c = c_tile; c < itercomp_min(columns, c_tile + 1024); c++) {
                float out0 = 0;
                out0 = in[r * columns + c];
                out[c * rows + r] = out0;
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_transpose_0(unsigned long columns_given, unsigned long rows_given, float *out,
    const float *in)
{
    int fits = 1;
    if (!(rows_given <= 1099511627776ul)) return 0;
    const long rows __attribute__((unused)) = (long)rows_given;
    if (!(columns_given <= 1099511627776ul)) return 0;
    const long columns __attribute__((unused)) = (long)columns_given;
    if (!(columns >= 1)) return 0;
    if (!(rows >= 1)) return 0;
    if (!(columns >= 0)) return 0;
    if (!(rows >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(rows - 1 < rows)) return 0;
    /* What is written overlaps nothing else. */
    const long in_first = 0;
    const long in_end = itercomp_times(itercomp_times(rows - 1, columns, &fits) + columns - 1 + 1, 4, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(columns - 1, rows, &fits) + rows - 1 + 1, 4, &fits);
    if (!itercomp_apart(in, in_first, in_end, out, out_first, out_end)) return 0;
    if (!fits) return 0;
    itercomp_transpose_0_loops(rows, columns, out, in);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void transpose(size_t rows, size_t columns, const float *in, float *out)
{
    { if (itercomp_transpose_0(columns, rows, out, in)) {} else {
    for (size_t r = 0; r < rows; r++)
        for (size_t c = 0; c < columns; c++)
            out[c * rows + r] = in[r * columns + c]; } }
}
