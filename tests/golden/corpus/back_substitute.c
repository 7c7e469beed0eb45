// {"STRUCTURE": "blocks_pivoted", "BLOCKS_PIVOTED_BLOCK_COLUMN": 48, "BLOCKS_PIVOTED_ORDER": "i_step_j_step", "BLOCKS_PIVOTED_VECTOR": "none", "BLOCKS_PIVOTED_VECTOR_BYTES": 32, "BLOCKS_PIVOTED_JAM_I_STEP": 12, "BLOCKS_PIVOTED_JAM_J_STEP": 1, "BLOCKS_PIVOTED_TILE_I_STEP": 5999, "BLOCKS_PIVOTED_TILE_J_STEP": 5999, "BLOCKS_PIVOTED_PACK_X": 0, "BLOCKS_PIVOTED_PAD_BYTES": 64, "BLOCKS_PIVOTED_PREFETCH": 0, "BLOCKS_PIVOTED_UNROLL": 1}
/* Solves u x = b for an upper triangular u. */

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

/* Loop 1 of back_substitute, by itercomp: STRUCTURE=blocks_pivoted, BLOCK_COLUMN=48,
   ORDER=i_step_j_step, VECTOR=none, VECTOR_BYTES=0, JAM_I_STEP=12, JAM_J_STEP=1, TILE_I_STEP=0,
   TILE_J_STEP=0, PACK_X=0, PAD_BYTES=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_back_substitute_0_loops(long n, const float *__restrict b, const float *__restrict u,
    float *__restrict x)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long column_block = -n + 1; column_block < 1; column_block += 48) {
        for (long i_step = column_block + n - 1; i_step < itercomp_min(n, column_block + n + 47); i_step++) {
            float x0 = 0;
            x0 = b[n - i_step - 1];
            x[n - i_step - 1] = x0;
        }
        if (column_block + n >= 2) {
            const long i_step_end0 = itercomp_min(n, column_block + n + 47);
            long i_step = column_block + n - 1;
            for (; i_step + 12 <= i_step_end0; i_step += 12) {
                float x0 = x[n - i_step - 1];
                float x1 = x[n - i_step - 2];
                float x2 = x[n - i_step - 3];
                float x3 = x[n - i_step - 4];
                float x4 = x[n - i_step - 5];
                float x5 = x[n - i_step - 6];
                float x6 = x[n - i_step - 7];
                float x7 = x[n - i_step - 8];
                float x8 = x[n - i_step - 9];
                float x9 = x[n - i_step - 10];
                float x10 = x[n - i_step - 11];
                float x11 = x[n - i_step - 12];
                for (long j_step = 0; j_step < column_block + n - 1; j_step++) {
                    float x12 = x[n - j_step - 1];
                    x0 = x0 - u[(n - i_step - 1) * n + n - j_step - 1] * x12;
                    x1 = x1 - u[(n - i_step - 2) * n + n - j_step - 1] * x12;
                    x2 = x2 - u[(n - i_step - 3) * n + n - j_step - 1] * x12;
                    x3 = x3 - u[(n - i_step - 4) * n + n - j_step - 1] * x12;
                    x4 = x4 - u[(n - i_step - 5) * n + n - j_step - 1] * x12;
                    x5 = x5 - u[(n - i_step - 6) * n + n - j_step - 1] * x12;
                    x6 = x6 - u[(n - i_step - 7) * n + n - j_step - 1] * x12;
                    x7 = x7 - u[(n - i_step - 8) * n + n - j_step - 1] * x12;
                    x8 = x8 - u[(n - i_step - 9) * n + n - j_step - 1] * x12;
                    x9 = x9 - u[(n - i_step - 10) * n + n - j_step - 1] * x12;
                    x10 = x10 - u[(n - i_step - 11) * n + n - j_step - 1] * x12;
                    x11 = x11 - u[(n - i_step - 12) * n + n - j_step - 1] * x12;
                }
                x[n - i_step - 1] = x0;
                x[n - i_step - 2] = x1;
                x[n - i_step - 3] = x2;
                x[n - i_step - 4] = x3;
                x[n - i_step - 5] = x4;
                x[n - i_step - 6] = x5;
                x[n - i_step - 7] = x6;
                x[n - i_step - 8] = x7;
                x[n - i_step - 9] = x8;
                x[n - i_step - 10] = x9;
                x[n - i_step - 11] = x10;
                x[n - i_step - 12] = x11;
            }
            for (; i_step < i_step_end0; i_step++) {
                float x0 = x[n - i_step - 1];
                #pragma GCC unroll 1
                for (long j_step = 0; j_step < column_block + n - 1; j_step++) {
                    float x1 = x[n - j_step - 1];
                    x0 = x0 - u[(n - i_step - 1) * n + n - j_step - 1] * x1;
                }
                x[n - i_step - 1] = x0;
            }
        }
        for (long k_pivot = column_block + n - 1; k_pivot < itercomp_min(column_block + n + 47, n); k_pivot++) {
            float x0 = x[n - k_pivot - 1];
            x0 = x0 / u[(n - k_pivot - 1) * n + n - k_pivot - 1];
            x[n - k_pivot - 1] = x0;
            if (column_block + n >= k_pivot - 45 && n >= k_pivot + 2) {
                float x1 = x[n - k_pivot - 1];
                const long i_step_end0 = itercomp_min(n, column_block + n + 47);
                long i_step = k_pivot + 1;
                if (i_step + 8 <= i_step_end0) {
                    i_step = i_step_end0 - 8;
                    const float_x8 x2 = *(const float_x8 *)&x[n - i_step - 8];
                    const float_x8 x3 = __builtin_shufflevector(x2, x2, 7, 6, 5, 4, 3, 2, 1, 0);
                    float_x8 x4 = x3;
                    float_x8 u0 = {u[(n - i_step - 1) * n + n - k_pivot - 1], u[(n - i_step - 2) * n + n - k_pivot - 1], u[(n - i_step - 3) * n + n - k_pivot - 1], u[(n - i_step - 4) * n + n - k_pivot - 1], u[(n - i_step - 5) * n + n - k_pivot - 1], u[(n - i_step - 6) * n + n - k_pivot - 1], u[(n - i_step - 7) * n + n - k_pivot - 1], u[(n - i_step - 8) * n + n - k_pivot - 1]};
                    x4 = x4 - u0 * x1;
                    i_step = k_pivot + 1;
                    for (; i_step + 8 < i_step_end0; i_step += 8) {
                        const float_x8 x5 = *(const float_x8 *)&x[n - i_step - 8];
                        const float_x8 x6 = __builtin_shufflevector(x5, x5, 7, 6, 5, 4, 3, 2, 1, 0);
                        float_x8 x7 = x6;
                        float_x8 u1 = {u[(n - i_step - 1) * n + n - k_pivot - 1], u[(n - i_step - 2) * n + n - k_pivot - 1], u[(n - i_step - 3) * n + n - k_pivot - 1], u[(n - i_step - 4) * n + n - k_pivot - 1], u[(n - i_step - 5) * n + n - k_pivot - 1], u[(n - i_step - 6) * n + n - k_pivot - 1], u[(n - i_step - 7) * n + n - k_pivot - 1], u[(n - i_step - 8) * n + n - k_pivot - 1]};
                        x7 = x7 - u1 * x1;
                        *(float_x8 *)&x[n - i_step - 8] = __builtin_shufflevector(x7, x7, 7, 6, 5, 4, 3, 2, 1, 0);
                    }
                    i_step = i_step_end0 - 8;
                    *(float_x8 *)&x[n - i_step - 8] = __builtin_shufflevector(x4, x4, 7, 6, 5, 4, 3, 2, 1, 0);
                } else {
                    #pragma GCC unroll 1
                    for (; i_step < i_step_end0; i_step++) {
                        float x2 = x[n - i_step - 1];
                        x2 = x2 - u[(n - i_step - 1) * n + n - k_pivot - 1] * x1;
                        x[n - i_step - 1] = x2;
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_back_substitute_0(int n_given, const float *b, const float *u, float *x)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 2)) return 0;
    if (!(n >= 0)) return 0;
    /* What is written overlaps nothing else. */
    const long b_first = 0;
    const long b_end = itercomp_times(n - 1 + 1, 4, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(n - 1 + 1, 4, &fits);
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(b, b_first, b_end, x, x_first, x_end)) return 0;
    if (!itercomp_apart(u, u_first, u_end, x, x_first, x_end)) return 0;
    if (!fits) return 0;
    itercomp_back_substitute_0_loops(n, b, u, x);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void back_substitute(int n, const float *u, const float *b, float *x)
{
    { if (itercomp_back_substitute_0(n, b, u, x)) {} else {
    for (int i = n - 1; i >= 0; i--) {
        float sum = b[i];
        for (int j = n - 1; j > i; j--)
            sum -= u[i * n + j] * x[j];
        x[i] = sum / u[i * n + i];
    } } }
}
