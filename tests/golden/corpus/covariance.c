// {"NEST1_STRUCTURE": "split", "NEST2_STRUCTURE": "split", "NEST2_SPLIT_STRIP_P": 256, "NEST2_SPLIT_STRIP_Q": 450, "NEST2_SPLIT_ORDER": "p_s_q", "NEST2_SPLIT_VECTOR": "q", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_P": 5, "NEST2_SPLIT_JAM_Q": 2, "NEST2_SPLIT_JAM_S": 3, "NEST2_SPLIT_TILE_P": 450, "NEST2_SPLIT_TILE_Q": 450, "NEST2_SPLIT_TILE_S": 4, "NEST2_SPLIT_PACK_X_1": 1, "NEST2_SPLIT_PACK_MEAN_2": 0, "NEST2_SPLIT_PACK_X_3": 1, "NEST2_SPLIT_PACK_MEAN_4": 0, "NEST2_SPLIT_PAD_BYTES": 64, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 1}
/* The sample covariance of n observations of d variables. */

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

/* Loop 1 of covariance, by itercomp: STRUCTURE=split. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_covariance_0_loops(long d, long n, const double *__restrict x, double *__restrict mean)
{
    __asm__ __volatile__("" : : : "memory");
    for (long p = 0; p < d; p++) {
        double mean0 = 0;
        mean0 = 0.0;
        mean[p] = mean0;
    }
    for (long s = 0; s < n; s++) {
        for (long p = 0; p < d; p++) {
            double mean0 = mean[p];
            mean0 = mean0 + x[s * d + p];
            mean[p] = mean0;
        }
    }
    for (long p = 0; p < d; p++) {
        double mean0 = mean[p];
        mean0 = mean0 / (double)(int)n;
        mean[p] = mean0;
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_covariance_0(int d_given, int n_given, const double *x, double *mean)
{
    int fits = 1;
    const long d __attribute__((unused)) = (long)d_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(d >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(d >= 0)) return 0;
    /* What is written overlaps nothing else. */
    const long mean_first = 0;
    const long mean_end = itercomp_times(d - 1 + 1, 8, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(itercomp_times(n - 1, d, &fits) + d - 1 + 1, 8, &fits);
    if (!itercomp_apart(mean, mean_first, mean_end, x, x_first, x_end)) return 0;
    if (!fits) return 0;
    itercomp_covariance_0_loops(d, n, x, mean);
    return 1;
}

/* Loop 3 of covariance, by itercomp: STRUCTURE=split, STRIP_P=256, STRIP_Q=450, ORDER=p_s_q,
   VECTOR=q, VECTOR_BYTES=32, JAM_P=5, JAM_Q=2, JAM_S=3, TILE_P=450, TILE_Q=456, TILE_S=6,
   PACK_X_1=1, PACK_MEAN_2=0, PACK_X_3=1, PACK_MEAN_4=0, PAD_BYTES=64, PREFETCH=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_covariance_2_loops(long d, long n, const double *__restrict x,
    const double *__restrict mean, double *__restrict out, double *__restrict x_packed2,
    double *__restrict x_packed1, double *__restrict sum_2_1)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long p_strip = 0; p_strip < d; p_strip += 256) {
        for (long q_strip = 0; q_strip < itercomp_min(d, p_strip + 256); q_strip += 450) {
            for (long p = itercomp_max(p_strip, q_strip); p < itercomp_min(d, p_strip + 256); p++) {
                for (long q = q_strip; q < itercomp_min(p + 1, q_strip + 450); q++) {
                    double sum_2_0 = 0;
                    sum_2_0 = 0.0;
                    sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                }
            }
            for (long s_tile = 0; s_tile < n; s_tile += 6) {
                for (long q_tile = q_strip; q_tile < itercomp_min(itercomp_min(d, p_strip + 256), q_strip + 450); q_tile += 456) {
                    for (long s = s_tile; s < itercomp_min(n, s_tile + 6); s++) {
                        for (long q = q_tile; q < itercomp_min(itercomp_min(d, p_strip + 256), q_strip + 450); q++) {
                            x_packed2[q + 464 * s - q_tile - 464 * s_tile] = x[s * d + q] - mean[q];
                        }
                    }
                    for (long p_tile = itercomp_max(p_strip, q_tile); p_tile < itercomp_min(d, p_strip + 256); p_tile += 450) {
                        for (long s = s_tile; s < itercomp_min(n, s_tile + 6); s++) {
                            for (long p = p_tile; p < itercomp_min(d, p_strip + 256); p++) {
                                x_packed1[14 * p + s - 14 * p_tile - s_tile] = x[s * d + p] - mean[p];
                            }
                        }
                        const long p_end0 = itercomp_min(d, p_strip + 256);
                        long p = p_tile;
                        for (; p + 5 <= p_end0; p += 5) {
                            const long s_end0 = itercomp_min(n, s_tile + 6);
                            long s = s_tile;
                            for (; s + 3 <= s_end0; s += 3) {
                                const long q_first27 = q_tile;
                                const long q_end27 = itercomp_min(p + 1, q_strip + 450);
                                {
                                    const long q_end0 = q_end27;
                                    long q = q_first27;
                                    if (q + 4 <= q_end0) {
                                        q = q_end0 - 4;
                                        double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                        double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                        double_x4 sum_2_4 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                        double_x4 sum_2_5 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                        double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x0;
                                        double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x1;
                                        double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x2;
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x0;
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 15] * x1;
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 16] * x2;
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x0;
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 29] * x1;
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 30] * x2;
                                        sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x0;
                                        sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 43] * x1;
                                        sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 44] * x2;
                                        sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x0;
                                        sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 57] * x1;
                                        sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 58] * x2;
                                        q = q_first27;
                                        for (; q + 8 <= q_end0; q += 8) {
                                            double_x4 sum_2_6 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_7 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4];
                                            double_x4 sum_2_8 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double_x4 sum_2_9 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 454];
                                            double_x4 sum_2_10 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double_x4 sum_2_11 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 904];
                                            double_x4 sum_2_12 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double_x4 sum_2_13 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1354];
                                            double_x4 sum_2_14 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            double_x4 sum_2_15 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1804];
                                            double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x3;
                                            double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x4;
                                            double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x5;
                                            double_x4 x6 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 468];
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x6;
                                            double_x4 x7 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x7;
                                            double_x4 x8 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 932];
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x8;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x3;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x4;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 15] * x5;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 15] * x6;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 16] * x7;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 16] * x8;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x3;
                                            sum_2_11 = sum_2_11 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x4;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 29] * x5;
                                            sum_2_11 = sum_2_11 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 29] * x6;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 30] * x7;
                                            sum_2_11 = sum_2_11 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 30] * x8;
                                            sum_2_12 = sum_2_12 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x3;
                                            sum_2_13 = sum_2_13 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x4;
                                            sum_2_12 = sum_2_12 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 43] * x5;
                                            sum_2_13 = sum_2_13 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 43] * x6;
                                            sum_2_12 = sum_2_12 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 44] * x7;
                                            sum_2_13 = sum_2_13 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 44] * x8;
                                            sum_2_14 = sum_2_14 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x3;
                                            sum_2_15 = sum_2_15 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x4;
                                            sum_2_14 = sum_2_14 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 57] * x5;
                                            sum_2_15 = sum_2_15 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 57] * x6;
                                            sum_2_14 = sum_2_14 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 58] * x7;
                                            sum_2_15 = sum_2_15 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 58] * x8;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_6;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4] = sum_2_7;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_8;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 454] = sum_2_9;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_10;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 904] = sum_2_11;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_12;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1354] = sum_2_13;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_14;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1804] = sum_2_15;
                                        }
                                        #pragma GCC unroll 1
                                        for (; q + 4 < q_end0; q += 4) {
                                            double_x4 sum_2_6 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_7 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double_x4 sum_2_8 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double_x4 sum_2_9 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double_x4 sum_2_10 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x3;
                                            double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x4;
                                            double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x5;
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x3;
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 15] * x4;
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 16] * x5;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x3;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 29] * x4;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 30] * x5;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x3;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 43] * x4;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 44] * x5;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x3;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 57] * x4;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 58] * x5;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_6;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_7;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_8;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_9;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_10;
                                        }
                                        q = q_end0 - 4;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_2;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_3;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_4;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_5;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; q < q_end0; q++) {
                                            double sum_2_0 = sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double sum_2_2 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double sum_2_3 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double sum_2_4 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double sum_2_5 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 15] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 16] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 29] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 30] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 43] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 44] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 57] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 58] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_2;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_3;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_4;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_5;
                                        }
                                    }
                                }
                                for (long p_each = p; p_each < p + 5; p_each++) {
                                    const long q_end0 = itercomp_min(p_each + 1, q_strip + 450);
                                    long q = itercomp_max(q_tile, q_end27);
                                    if (q + 4 <= q_end0) {
                                        q = q_end0 - 4;
                                        double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                        double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x0;
                                        double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 1] * x1;
                                        double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 2] * x2;
                                        q = itercomp_max(q_tile, q_end27);
                                        for (; q + 8 <= q_end0; q += 8) {
                                            double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip + 4];
                                            double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x3;
                                            double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x4;
                                            double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 1] * x5;
                                            double_x4 x6 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 468];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 1] * x6;
                                            double_x4 x7 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 2] * x7;
                                            double_x4 x8 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 932];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 2] * x8;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_2;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip + 4] = sum_2_3;
                                        }
                                        #pragma GCC unroll 1
                                        for (; q + 4 < q_end0; q += 4) {
                                            double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x3;
                                            double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 1] * x4;
                                            double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 2] * x5;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_2;
                                        }
                                        q = q_end0 - 4;
                                        *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_0;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; q < q_end0; q++) {
                                            double sum_2_0 = sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 1] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile + 2] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                            sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_0;
                                        }
                                    }
                                }
                            }
                            for (; s < s_end0; s++) {
                                const long q_first27 = q_tile;
                                const long q_end27 = itercomp_min(p + 1, q_strip + 450);
                                {
                                    const long q_end0 = q_end27;
                                    long q = q_first27;
                                    if (q + 4 <= q_end0) {
                                        q = q_end0 - 4;
                                        double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                        double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                        double_x4 sum_2_4 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                        double_x4 sum_2_5 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                        double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x0;
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x0;
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x0;
                                        sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x0;
                                        sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x0;
                                        q = q_first27;
                                        #pragma GCC unroll 1
                                        for (; q + 8 <= q_end0; q += 8) {
                                            double_x4 sum_2_6 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_7 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4];
                                            double_x4 sum_2_8 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double_x4 sum_2_9 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 454];
                                            double_x4 sum_2_10 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double_x4 sum_2_11 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 904];
                                            double_x4 sum_2_12 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double_x4 sum_2_13 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1354];
                                            double_x4 sum_2_14 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            double_x4 sum_2_15 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1804];
                                            double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x1;
                                            double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x2;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x1;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x2;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x1;
                                            sum_2_11 = sum_2_11 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x2;
                                            sum_2_12 = sum_2_12 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x1;
                                            sum_2_13 = sum_2_13 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x2;
                                            sum_2_14 = sum_2_14 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x1;
                                            sum_2_15 = sum_2_15 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x2;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_6;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4] = sum_2_7;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_8;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 454] = sum_2_9;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_10;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 904] = sum_2_11;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_12;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1354] = sum_2_13;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_14;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1804] = sum_2_15;
                                        }
                                        #pragma GCC unroll 1
                                        for (; q + 4 < q_end0; q += 4) {
                                            double_x4 sum_2_6 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_7 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double_x4 sum_2_8 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double_x4 sum_2_9 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double_x4 sum_2_10 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_6 = sum_2_6 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x1;
                                            sum_2_7 = sum_2_7 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x1;
                                            sum_2_8 = sum_2_8 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x1;
                                            sum_2_9 = sum_2_9 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x1;
                                            sum_2_10 = sum_2_10 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x1;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_6;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_7;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_8;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_9;
                                            *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_10;
                                        }
                                        q = q_end0 - 4;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_2;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_3;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_4;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_5;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; q < q_end0; q++) {
                                            double sum_2_0 = sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                            double sum_2_2 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450];
                                            double sum_2_3 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900];
                                            double sum_2_4 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350];
                                            double sum_2_5 = sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 14] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 28] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_4 = sum_2_4 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 42] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_5 = sum_2_5 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 56] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 450] = sum_2_2;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 900] = sum_2_3;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1350] = sum_2_4;
                                            sum_2_1[450 * p + q - 450 * p_strip - q_strip + 1800] = sum_2_5;
                                        }
                                    }
                                }
                                for (long p_each = p; p_each < p + 5; p_each++) {
                                    const long q_end0 = itercomp_min(p_each + 1, q_strip + 450);
                                    long q = itercomp_max(q_tile, q_end27);
                                    if (q + 4 <= q_end0) {
                                        q = q_end0 - 4;
                                        double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                        double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x0;
                                        q = itercomp_max(q_tile, q_end27);
                                        #pragma GCC unroll 1
                                        for (; q + 8 <= q_end0; q += 8) {
                                            double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip + 4];
                                            double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x1;
                                            double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                            sum_2_3 = sum_2_3 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x2;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_2;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip + 4] = sum_2_3;
                                        }
                                        #pragma GCC unroll 1
                                        for (; q + 4 < q_end0; q += 4) {
                                            double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_2 = sum_2_2 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x1;
                                            *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_2;
                                        }
                                        q = q_end0 - 4;
                                        *(double_x4 *)&sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_0;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; q < q_end0; q++) {
                                            double sum_2_0 = sum_2_1[450 * p_each + q - 450 * p_strip - q_strip];
                                            sum_2_0 = sum_2_0 + x_packed1[14 * p_each + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                            sum_2_1[450 * p_each + q - 450 * p_strip - q_strip] = sum_2_0;
                                        }
                                    }
                                }
                            }
                        }
                        for (; p < p_end0; p++) {
                            const long s_end0 = itercomp_min(n, s_tile + 6);
                            long s = s_tile;
                            for (; s + 3 <= s_end0; s += 3) {
                                const long q_end0 = itercomp_min(p + 1, q_strip + 450);
                                long q = q_tile;
                                if (q + 4 <= q_end0) {
                                    q = q_end0 - 4;
                                    double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                    double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                    sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x0;
                                    double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                    sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x1;
                                    double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                    sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x2;
                                    q = q_tile;
                                    #pragma GCC unroll 1
                                    for (; q + 8 <= q_end0; q += 8) {
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4];
                                        double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x3;
                                        double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x4;
                                        double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x5;
                                        double_x4 x6 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 468];
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x6;
                                        double_x4 x7 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x7;
                                        double_x4 x8 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 932];
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x8;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_2;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4] = sum_2_3;
                                    }
                                    #pragma GCC unroll 1
                                    for (; q + 4 < q_end0; q += 4) {
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 x3 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x3;
                                        double_x4 x4 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x4;
                                        double_x4 x5 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x5;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_2;
                                    }
                                    q = q_end0 - 4;
                                    *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; q < q_end0; q++) {
                                        double sum_2_0 = sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 1] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 464];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile + 2] * x_packed2[q + 464 * s - q_tile - 464 * s_tile + 928];
                                        sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                    }
                                }
                            }
                            for (; s < s_end0; s++) {
                                const long q_end0 = itercomp_min(p + 1, q_strip + 450);
                                long q = q_tile;
                                if (q + 4 <= q_end0) {
                                    q = q_end0 - 4;
                                    double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                    double_x4 x0 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                    sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x0;
                                    q = q_tile;
                                    #pragma GCC unroll 1
                                    for (; q + 8 <= q_end0; q += 8) {
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 sum_2_3 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4];
                                        double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x1;
                                        double_x4 x2 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile + 4];
                                        sum_2_3 = sum_2_3 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x2;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_2;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip + 4] = sum_2_3;
                                    }
                                    #pragma GCC unroll 1
                                    for (; q + 4 < q_end0; q += 4) {
                                        double_x4 sum_2_2 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        double_x4 x1 = *(const double_x4 *)&x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_2 = sum_2_2 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x1;
                                        *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_2;
                                    }
                                    q = q_end0 - 4;
                                    *(double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; q < q_end0; q++) {
                                        double sum_2_0 = sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                                        sum_2_0 = sum_2_0 + x_packed1[14 * p + s - 14 * p_tile - s_tile] * x_packed2[q + 464 * s - q_tile - 464 * s_tile];
                                        sum_2_1[450 * p + q - 450 * p_strip - q_strip] = sum_2_0;
                                    }
                                }
                            }
                        }
                    }
                }
            }
            for (long p = itercomp_max(p_strip, q_strip); p < itercomp_min(d, p_strip + 256); p++) {
                const long q_end0 = itercomp_min(p + 1, q_strip + 450);
                long q = q_strip;
                for (; q + 4 <= q_end0; q += 4) {
                    double_x4 sum_2_0 = *(const double_x4 *)&sum_2_1[450 * p + q - 450 * p_strip - q_strip];
                    const double_x4 t0 = sum_2_0 / (double)((int)n - 1);
                    *(double_x4 *)&out[p * d + q] = t0;
                    const double_x4 t1 = sum_2_0 / (double)((int)n - 1);
                    const double_x4 t2 = t1;
                    for (long lane = 0; lane < 4; lane++) {
                        out[(lane + q) * d + p] = t2[lane];
                    }
                }
                #pragma GCC unroll 1
                for (; q < q_end0; q++) {
                    out[p * d + q] = sum_2_1[450 * p + q - 450 * p_strip - q_strip] / (double)((int)n - 1);
                    out[q * d + p] = sum_2_1[450 * p + q - 450 * p_strip - q_strip] / (double)((int)n - 1);
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_covariance_2(int d_given, int n_given, const double *x, const double *mean, double *out)
{
    int fits = 1;
    const long d __attribute__((unused)) = (long)d_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(d >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(d >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(d - 1 < d)) return 0;
    /* What is written overlaps nothing else. */
    const long mean_first = 0;
    const long mean_end = itercomp_times(d - 1 + 1, 8, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(d - 1, d, &fits) + d - 1 + 1, 8, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(itercomp_times(n - 1, d, &fits) + d - 1 + 1, 8, &fits);
    if (!itercomp_apart(mean, mean_first, mean_end, out, out_first, out_end)) return 0;
    if (!itercomp_apart(out, out_first, out_end, x, x_first, x_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x1048576\n"
            ".pushsection .bss.itercomp_pool1_32x1048576,\"awG\",%nobits,itercomp_pool1_32x1048576,comdat\n"
            ".weak itercomp_pool1_32x1048576\n"
            ".hidden itercomp_pool1_32x1048576\n"
            ".balign 64\n"
            "itercomp_pool1_32x1048576: .zero 33554432\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x1048576[] __asm__("itercomp_pool1_32x1048576");
    char *const pool = itercomp_pool1_32x1048576;
    const long slot = itercomp_claim(pool, 32, 1048576, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    double *const x_packed2 = (double *)(void *)(start + 0);
    double *const x_packed1 = (double *)(void *)(start + 22272);
    double *const sum_2_1 = (double *)(void *)(start + 72704);
    itercomp_covariance_2_loops(d, n, x, mean, out, x_packed2, x_packed1, sum_2_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void covariance(int n, int d, const double *x, double *mean, double *out)
{
    { if (itercomp_covariance_0(d, n, x, mean)) {} else {
    for (int p = 0; p < d; p++) {
        double sum = 0;
        for (int s = 0; s < n; s++)
            sum += x[s * d + p];
        mean[p] = sum / n;
    } } }
    { if (itercomp_covariance_2(d, n, x, mean, out)) {} else {
    for (int p = 0; p < d; p++)
        for (int q = 0; q <= p; q++) {
            double sum = 0;
            for (int s = 0; s < n; s++)
                sum += (x[s * d + p] - mean[p]) * (x[s * d + q] - mean[q]);
            out[p * d + q] = sum / (n - 1);
            out[q * d + p] = sum / (n - 1);
        } } }
}
