// {"STRUCTURE": "split", "SPLIT_ORDER": "a_b_c_i_j_k", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_A": 3, "SPLIT_JAM_B": 1, "SPLIT_JAM_I": 2, "SPLIT_JAM_J": 2, "SPLIT_JAM_C": 1, "SPLIT_JAM_K": 1, "SPLIT_TILE_A": 22, "SPLIT_TILE_B": 22, "SPLIT_TILE_I": 22, "SPLIT_TILE_J": 22, "SPLIT_TILE_C": 22, "SPLIT_TILE_K": 22, "SPLIT_PACK_S": 0, "SPLIT_PACK_T": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
/* out[a,b,i,j] += sum over c and k of s[a,c,i,k] t[c,b,k,j]. */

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

/* Loop 1 of contraction, by itercomp: STRUCTURE=split, ORDER=a_b_c_i_j_k, VECTOR=j,
   VECTOR_BYTES=32, JAM_A=3, JAM_B=1, JAM_I=2, JAM_J=2, JAM_C=1, JAM_K=1, TILE_A=0, TILE_B=0,
   TILE_I=0, TILE_J=0, TILE_C=0, TILE_K=0, PACK_S=0, PACK_T=0, PAD_BYTES=0, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_contraction_0_loops_piece1_0(long n, long pitch_1, long pitch_2, double *__restrict out,
    const double *__restrict s, const double *__restrict t, long a, long b, long c, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long j_end0 = n;
    long j = 0;
    for (; j + 8 <= j_end0; j += 8) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out2 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out3 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4];
        double_x4 out4 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out5 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out6 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out7 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4];
        double_x4 out8 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out9 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out10 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out11 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4];
        #pragma GCC unroll 2
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            double_x4 t1 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j + 4];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out2 = out2 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out3 = out3 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t1;
            out4 = out4 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out5 = out5 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out6 = out6 + s[(a + 1) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out7 = out7 + s[(a + 1) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t1;
            out8 = out8 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out9 = out9 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out10 = out10 + s[(a + 2) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out11 = out11 + s[(a + 2) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t1;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4] = out1;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out2;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4] = out3;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out4;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j + 4] = out5;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out6;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4] = out7;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out8;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j + 4] = out9;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out10;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4] = out11;
    }
    for (; j + 4 <= j_end0; j += 4) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out2 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out3 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out4 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out5 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out2 = out2 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out3 = out3 + s[(a + 1) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out4 = out4 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out5 = out5 + s[(a + 2) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out1;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out2;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out3;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out4;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out5;
    }
    if (j < j_end0 && j_end0 - 4 >= 0) {
        const long done0 = j + 4 - j_end0;
        j = j_end0 - 4;
        const long first_lane0 = done0;
        const long end_lane0 = 4;
        {
            double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            out0 = (double_x4)((long_long_x4)out0 | ~active0);
            double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
            out1 = (double_x4)((long_long_x4)out1 | ~active0);
            double_x4 out2 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
            out2 = (double_x4)((long_long_x4)out2 | ~active0);
            double_x4 out3 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
            out3 = (double_x4)((long_long_x4)out3 | ~active0);
            double_x4 out4 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
            out4 = (double_x4)((long_long_x4)out4 | ~active0);
            double_x4 out5 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
            out5 = (double_x4)((long_long_x4)out5 | ~active0);
            #pragma GCC unroll 1
            for (long k = 0; k < n; k++) {
                double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                t0 = (double_x4)((long_long_x4)t0 | ~active1);
                out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
                out2 = out2 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out3 = out3 + s[(a + 1) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
                out4 = out4 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out5 = out5 + s[(a + 2) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            }
            {
                const double_x4 t0 = out0;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[a * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            {
                const double_x4 t0 = out1;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[a * pitch_1 + b * pitch_2 + (i + 1) * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            {
                const double_x4 t0 = out2;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[(a + 1) * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            {
                const double_x4 t0 = out3;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            {
                const double_x4 t0 = out4;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[(a + 2) * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            const double_x4 t0 = out5;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        j = j_end0;
    }
    for (; j < j_end0; j++) {
        double out0 = out[a * pitch_1 + b * pitch_2 + i * n + j];
        double out1 = out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double out2 = out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double out3 = out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double out4 = out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        double out5 = out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out2 = out2 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out3 = out3 + s[(a + 1) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out4 = out4 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out5 = out5 + s[(a + 2) * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
        }
        out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out1;
        out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out2;
        out[(a + 1) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out3;
        out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out4;
        out[(a + 2) * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out5;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_contraction_0_loops_piece1_1(long n, long pitch_1, long pitch_2, double *__restrict out,
    const double *__restrict s, const double *__restrict t, long a, long b, long c, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long j_end0 = n;
    long j = 0;
    for (; j + 8 <= j_end0; j += 8) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out2 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out3 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out4 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out5 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j + 4];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            double_x4 t1 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j + 4];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out2 = out2 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out3 = out3 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out4 = out4 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out5 = out5 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t1;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4] = out1;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out2;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j + 4] = out3;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out4;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j + 4] = out5;
    }
    for (; j + 4 <= j_end0; j += 4) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out2 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out1 = out1 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out2 = out2 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out1;
        *(double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out2;
    }
    if (j < j_end0 && j_end0 - 4 >= 0) {
        const long done0 = j + 4 - j_end0;
        j = j_end0 - 4;
        const long first_lane0 = done0;
        const long end_lane0 = 4;
        {
            double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            out0 = (double_x4)((long_long_x4)out0 | ~active0);
            double_x4 out1 = *(const double_x4 *)&out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
            out1 = (double_x4)((long_long_x4)out1 | ~active0);
            double_x4 out2 = *(const double_x4 *)&out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
            out2 = (double_x4)((long_long_x4)out2 | ~active0);
            #pragma GCC unroll 1
            for (long k = 0; k < n; k++) {
                double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                t0 = (double_x4)((long_long_x4)t0 | ~active1);
                out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out1 = out1 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out2 = out2 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t0;
            }
            {
                const double_x4 t0 = out0;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[a * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            {
                const double_x4 t0 = out1;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[(a + 1) * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            const double_x4 t0 = out2;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                out[(a + 2) * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        j = j_end0;
    }
    for (; j < j_end0; j++) {
        double out0 = out[a * pitch_1 + b * pitch_2 + i * n + j];
        double out1 = out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j];
        double out2 = out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out1 = out1 + s[(a + 1) * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out2 = out2 + s[(a + 2) * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
        }
        out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        out[(a + 1) * pitch_1 + b * pitch_2 + i * n + j] = out1;
        out[(a + 2) * pitch_1 + b * pitch_2 + i * n + j] = out2;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_contraction_0_loops_piece1_2(long n, long pitch_1, long pitch_2, double *__restrict out,
    const double *__restrict s, const double *__restrict t, long a, long b, long c, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long j_end0 = n;
    long j = 0;
    for (; j + 8 <= j_end0; j += 8) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4];
        double_x4 out2 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        double_x4 out3 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            double_x4 t1 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j + 4];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t1;
            out2 = out2 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            out3 = out3 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t1;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4] = out1;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out2;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j + 4] = out3;
    }
    for (; j + 4 <= j_end0; j += 4) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out1;
    }
    if (j < j_end0 && j_end0 - 4 >= 0) {
        const long done0 = j + 4 - j_end0;
        j = j_end0 - 4;
        const long first_lane0 = done0;
        const long end_lane0 = 4;
        {
            double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            out0 = (double_x4)((long_long_x4)out0 | ~active0);
            double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
            out1 = (double_x4)((long_long_x4)out1 | ~active0);
            #pragma GCC unroll 1
            for (long k = 0; k < n; k++) {
                double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                t0 = (double_x4)((long_long_x4)t0 | ~active1);
                out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
                out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t0;
            }
            {
                const double_x4 t0 = out0;
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    out[a * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
            const double_x4 t0 = out1;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                out[a * pitch_1 + b * pitch_2 + (i + 1) * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        j = j_end0;
    }
    for (; j < j_end0; j++) {
        double out0 = out[a * pitch_1 + b * pitch_2 + i * n + j];
        double out1 = out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + (i + 1) * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
        }
        out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        out[a * pitch_1 + b * pitch_2 + (i + 1) * n + j] = out1;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_contraction_0_loops_piece1_3(long n, long pitch_1, long pitch_2, double *__restrict out,
    const double *__restrict s, const double *__restrict t, long a, long b, long c, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long j_end0 = n;
    long j = 0;
    for (; j + 8 <= j_end0; j += 8) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        double_x4 out1 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            double_x4 t1 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j + 4];
            out1 = out1 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t1;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j + 4] = out1;
    }
    for (; j + 4 <= j_end0; j += 4) {
        double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
        }
        *(double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
    }
    if (j < j_end0 && j_end0 - 4 >= 0) {
        const long done0 = j + 4 - j_end0;
        j = j_end0 - 4;
        const long first_lane0 = done0;
        const long end_lane0 = 4;
        {
            double_x4 out0 = *(const double_x4 *)&out[a * pitch_1 + b * pitch_2 + i * n + j];
            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            out0 = (double_x4)((long_long_x4)out0 | ~active0);
            #pragma GCC unroll 1
            for (long k = 0; k < n; k++) {
                double_x4 t0 = *(const double_x4 *)&t[c * pitch_1 + b * pitch_2 + k * n + j];
                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                t0 = (double_x4)((long_long_x4)t0 | ~active1);
                out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t0;
            }
            const double_x4 t0 = out0;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                out[a * pitch_1 + b * pitch_2 + i * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        j = j_end0;
    }
    for (; j < j_end0; j++) {
        double out0 = out[a * pitch_1 + b * pitch_2 + i * n + j];
        #pragma GCC unroll 1
        for (long k = 0; k < n; k++) {
            out0 = out0 + s[a * pitch_1 + c * pitch_2 + i * n + k] * t[c * pitch_1 + b * pitch_2 + k * n + j];
        }
        out[a * pitch_1 + b * pitch_2 + i * n + j] = out0;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_contraction_0_loops(long n, long pitch_1, long pitch_2, double *__restrict out,
    const double *__restrict s, const double *__restrict t)
{
    __asm__ __volatile__("" : : : "memory");
    const long a_end0 = n;
    long a = 0;
    for (; a + 3 <= a_end0; a += 3) {
        for (long b = 0; b < n; b++) {
            for (long c = 0; c < n; c++) {
                const long i_end0 = n;
                long i = 0;
                for (; i + 2 <= i_end0; i += 2) {
                    itercomp_contraction_0_loops_piece1_0(n, pitch_1, pitch_2, out, s, t, a, b, c, i);
                }
                for (; i < i_end0; i++) {
                    itercomp_contraction_0_loops_piece1_1(n, pitch_1, pitch_2, out, s, t, a, b, c, i);
                }
            }
        }
    }
    for (; a < a_end0; a++) {
        for (long b = 0; b < n; b++) {
            for (long c = 0; c < n; c++) {
                const long i_end0 = n;
                long i = 0;
                for (; i + 2 <= i_end0; i += 2) {
                    itercomp_contraction_0_loops_piece1_2(n, pitch_1, pitch_2, out, s, t, a, b, c, i);
                }
                for (; i < i_end0; i++) {
                    itercomp_contraction_0_loops_piece1_3(n, pitch_1, pitch_2, out, s, t, a, b, c, i);
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_contraction_0(int n_given, double *out, const double *s, const double *t)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(itercomp_times(itercomp_times(n, n, &fits), n, &fits) <= 1099511627776)) return 0;
    if (!(itercomp_times(itercomp_times(n, n, &fits), n, &fits) >= -1099511627776)) return 0;
    const long pitch_1 __attribute__((unused)) = itercomp_times(itercomp_times(n, n, &fits), n, &fits);
    if (!(itercomp_times(n, n, &fits) <= 1099511627776)) return 0;
    if (!(itercomp_times(n, n, &fits) >= -1099511627776)) return 0;
    const long pitch_2 __attribute__((unused)) = itercomp_times(n, n, &fits);
    if (!(n >= 1)) return 0;
    if (!(pitch_1 >= 0)) return 0;
    if (!(pitch_2 >= 0)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    if (!(n - 1 + itercomp_times(n - 1, n, &fits) < pitch_2)) return 0;
    if (!(n - 1 + itercomp_times(n - 1, n, &fits) + itercomp_times(n - 1, pitch_2, &fits) < pitch_1)) return 0;
    /* What is written overlaps nothing else. */
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(n - 1, pitch_1, &fits) + itercomp_times(n - 1, pitch_2, &fits) + itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long s_first = 0;
    const long s_end = itercomp_times(itercomp_times(n - 1, pitch_1, &fits) + itercomp_times(n - 1, pitch_2, &fits) + itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long t_first = 0;
    const long t_end = itercomp_times(itercomp_times(n - 1, pitch_1, &fits) + itercomp_times(n - 1, pitch_2, &fits) + itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(out, out_first, out_end, s, s_first, s_end)) return 0;
    if (!itercomp_apart(out, out_first, out_end, t, t_first, t_end)) return 0;
    if (!fits) return 0;
    itercomp_contraction_0_loops(n, pitch_1, pitch_2, out, s, t);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void contraction(int n, const double s[n][n][n][n], const double t[n][n][n][n],
                 double out[n][n][n][n])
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
if (itercomp_contraction_0(n, (double *)out, (const double *)s, (const double *)t)) {} else {
#pragma GCC diagnostic pop

    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                    for (int c = 0; c < n; c++)
                        for (int k = 0; k < n; k++)
                            out[a][b][i][j] += s[a][c][i][k] * t[c][b][k][j]; } }
}
