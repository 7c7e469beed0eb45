// {"STRUCTURE": "split", "SPLIT_B2_ORDER": "j_i_k", "SPLIT_B2_VECTOR": "j", "SPLIT_B2_VECTOR_BYTES": 32, "SPLIT_B2_JAM_I": 3, "SPLIT_B2_JAM_J": 4, "SPLIT_B2_JAM_K": 1, "SPLIT_B2_TILE_I": 192, "SPLIT_B2_TILE_J": 450, "SPLIT_B2_TILE_K": 128, "SPLIT_B2_PACK_S": 0, "SPLIT_B2_PACK_B": 1, "SPLIT_B2_PAD_BYTES": 64, "SPLIT_B2_PREFETCH": 0, "SPLIT_B2_UNROLL": 2, "SPLIT_B3_ORDER": "i_k_j", "SPLIT_B3_VECTOR": "j", "SPLIT_B3_VECTOR_BYTES": 32, "SPLIT_B3_JAM_I": 3, "SPLIT_B3_JAM_J": 1, "SPLIT_B3_JAM_K": 3, "SPLIT_B3_TILE_I": 449, "SPLIT_B3_TILE_J": 450, "SPLIT_B3_TILE_K": 96, "SPLIT_B3_PACK_S": 0, "SPLIT_B3_PACK_B": 0, "SPLIT_B3_PAD_BYTES": 64, "SPLIT_B3_PREFETCH": 0, "SPLIT_B3_UNROLL": 1}
/* c = s b, where only the lower triangle of the symmetric s is stored. */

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

/* Loop 1 of symmetric_product, by itercomp: STRUCTURE=split, B2_ORDER=j_i_k, B2_VECTOR=j,
   B2_VECTOR_BYTES=32, B2_JAM_I=3, B2_JAM_J=4, B2_JAM_K=1, B2_TILE_I=192, B2_TILE_J=464,
   B2_TILE_K=128, B2_PACK_S=0, B2_PACK_B=1, B2_PAD_BYTES=64, B2_PREFETCH=0, B2_UNROLL=2,
   B3_ORDER=i_k_j, B3_VECTOR=j, B3_VECTOR_BYTES=32, B3_JAM_I=3, B3_JAM_J=1, B3_JAM_K=3, B3_TILE_I=0,
   B3_TILE_J=0, B3_TILE_K=96, B3_PACK_S=0, B3_PACK_B=0, B3_PAD_BYTES=0, B3_PREFETCH=0, B3_UNROLL=1.
   */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece1_0(long n, const double *__restrict s,
    double *__restrict c, double *__restrict b_packed, long j_tile, long k_tile, long i_tile,
    long j)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long i_end0 = itercomp_min(n, i_tile + 192);
    long i = i_tile;
    for (; i + 3 <= i_end0; i += 3) {
        const long k_first15 = k_tile;
        const long k_end15 = itercomp_min(i + 1, k_tile + 128);
        if (k_first15 < k_end15) {
            double_x4 c0 = *(const double_x4 *)&c[i * n + j];
            double_x4 c1 = *(const double_x4 *)&c[(i + 1) * n + j];
            double_x4 c2 = *(const double_x4 *)&c[(i + 2) * n + j];
            double_x4 c3 = *(const double_x4 *)&c[i * n + j + 4];
            double_x4 c4 = *(const double_x4 *)&c[(i + 1) * n + j + 4];
            double_x4 c5 = *(const double_x4 *)&c[(i + 2) * n + j + 4];
            double_x4 c6 = *(const double_x4 *)&c[i * n + j + 8];
            double_x4 c7 = *(const double_x4 *)&c[(i + 1) * n + j + 8];
            double_x4 c8 = *(const double_x4 *)&c[(i + 2) * n + j + 8];
            double_x4 c9 = *(const double_x4 *)&c[i * n + j + 12];
            double_x4 c10 = *(const double_x4 *)&c[(i + 1) * n + j + 12];
            double_x4 c11 = *(const double_x4 *)&c[(i + 2) * n + j + 12];
            #pragma GCC unroll 2
            for (long k = k_first15; k < k_end15; k++) {
                double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile];
                c0 = c0 + s[i * n + k] * b0;
                c1 = c1 + s[(i + 1) * n + k] * b0;
                c2 = c2 + s[(i + 2) * n + k] * b0;
                double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 4];
                c3 = c3 + s[i * n + k] * b1;
                c4 = c4 + s[(i + 1) * n + k] * b1;
                c5 = c5 + s[(i + 2) * n + k] * b1;
                double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 8];
                c6 = c6 + s[i * n + k] * b2;
                c7 = c7 + s[(i + 1) * n + k] * b2;
                c8 = c8 + s[(i + 2) * n + k] * b2;
                double_x4 b3 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 12];
                c9 = c9 + s[i * n + k] * b3;
                c10 = c10 + s[(i + 1) * n + k] * b3;
                c11 = c11 + s[(i + 2) * n + k] * b3;
            }
            *(double_x4 *)&c[i * n + j] = c0;
            *(double_x4 *)&c[(i + 1) * n + j] = c1;
            *(double_x4 *)&c[(i + 2) * n + j] = c2;
            *(double_x4 *)&c[i * n + j + 4] = c3;
            *(double_x4 *)&c[(i + 1) * n + j + 4] = c4;
            *(double_x4 *)&c[(i + 2) * n + j + 4] = c5;
            *(double_x4 *)&c[i * n + j + 8] = c6;
            *(double_x4 *)&c[(i + 1) * n + j + 8] = c7;
            *(double_x4 *)&c[(i + 2) * n + j + 8] = c8;
            *(double_x4 *)&c[i * n + j + 12] = c9;
            *(double_x4 *)&c[(i + 1) * n + j + 12] = c10;
            *(double_x4 *)&c[(i + 2) * n + j + 12] = c11;
        }
        for (long i_each = i; i_each < i + 3; i_each++) {
            if (itercomp_max(k_tile, k_end15) < itercomp_min(i_each + 1, k_tile + 128)) {
                double_x4 c0 = *(const double_x4 *)&c[i_each * n + j];
                double_x4 c1 = *(const double_x4 *)&c[i_each * n + j + 4];
                double_x4 c2 = *(const double_x4 *)&c[i_each * n + j + 8];
                double_x4 c3 = *(const double_x4 *)&c[i_each * n + j + 12];
                #pragma GCC unroll 2
                for (long k = itercomp_max(k_tile, k_end15); k < itercomp_min(i_each + 1, k_tile + 128); k++) {
                    double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile];
                    c0 = c0 + s[i_each * n + k] * b0;
                    double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 4];
                    c1 = c1 + s[i_each * n + k] * b1;
                    double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 8];
                    c2 = c2 + s[i_each * n + k] * b2;
                    double_x4 b3 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 12];
                    c3 = c3 + s[i_each * n + k] * b3;
                }
                *(double_x4 *)&c[i_each * n + j] = c0;
                *(double_x4 *)&c[i_each * n + j + 4] = c1;
                *(double_x4 *)&c[i_each * n + j + 8] = c2;
                *(double_x4 *)&c[i_each * n + j + 12] = c3;
            }
        }
    }
    for (; i < i_end0; i++) {
        double_x4 c0 = *(const double_x4 *)&c[i * n + j];
        double_x4 c1 = *(const double_x4 *)&c[i * n + j + 4];
        double_x4 c2 = *(const double_x4 *)&c[i * n + j + 8];
        double_x4 c3 = *(const double_x4 *)&c[i * n + j + 12];
        #pragma GCC unroll 1
        for (long k = k_tile; k < itercomp_min(i + 1, k_tile + 128); k++) {
            double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile];
            c0 = c0 + s[i * n + k] * b0;
            double_x4 b1 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 4];
            c1 = c1 + s[i * n + k] * b1;
            double_x4 b2 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 8];
            c2 = c2 + s[i * n + k] * b2;
            double_x4 b3 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + 16 * k - 16 * k_tile + 12];
            c3 = c3 + s[i * n + k] * b3;
        }
        *(double_x4 *)&c[i * n + j] = c0;
        *(double_x4 *)&c[i * n + j + 4] = c1;
        *(double_x4 *)&c[i * n + j + 8] = c2;
        *(double_x4 *)&c[i * n + j + 12] = c3;
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece1_1(long n, const double *__restrict s,
    double *__restrict c, double *__restrict b_packed, long j_tile, long k_tile, long j,
    long first_lane0, long end_lane0, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long k_first15 = k_tile;
    const long k_end15 = itercomp_min(i + 1, k_tile + 128);
    if (k_first15 < k_end15) {
        double_x4 c0;
        {
            double_x4 t0 = {0};
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                t0[lane] = c[i * n + lane + j];
                __asm__ __volatile__("");
            }
            c0 = t0;
        }
        const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
        c0 = (double_x4)((long_long_x4)c0 | ~active0);
        double_x4 c1;
        {
            double_x4 t0 = {0};
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                t0[lane] = c[(i + 1) * n + lane + j];
                __asm__ __volatile__("");
            }
            c1 = t0;
        }
        c1 = (double_x4)((long_long_x4)c1 | ~active0);
        double_x4 c2;
        {
            double_x4 t0 = {0};
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                t0[lane] = c[(i + 2) * n + lane + j];
                __asm__ __volatile__("");
            }
            c2 = t0;
        }
        c2 = (double_x4)((long_long_x4)c2 | ~active0);
        #pragma GCC unroll 1
        for (long k = k_first15; k < k_end15; k++) {
            double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
            const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            b0 = (double_x4)((long_long_x4)b0 | ~active1);
            c0 = c0 + s[i * n + k] * b0;
            c1 = c1 + s[(i + 1) * n + k] * b0;
            c2 = c2 + s[(i + 2) * n + k] * b0;
        }
        {
            const double_x4 t0 = c0;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                c[i * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        {
            const double_x4 t0 = c1;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                c[(i + 1) * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
        const double_x4 t0 = c2;
        #pragma GCC unroll 1
        for (long lane = first_lane0; lane < end_lane0; lane++) {
            c[(i + 2) * n + lane + j] = t0[lane];
            __asm__ __volatile__("");
        }
    }
    for (long i_each = i; i_each < i + 3; i_each++) {
        if (itercomp_max(k_tile, k_end15) < itercomp_min(i_each + 1, k_tile + 128)) {
            double_x4 c0;
            {
                double_x4 t0 = {0};
                #pragma GCC unroll 1
                for (long lane = first_lane0; lane < end_lane0; lane++) {
                    t0[lane] = c[i_each * n + lane + j];
                    __asm__ __volatile__("");
                }
                c0 = t0;
            }
            const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
            c0 = (double_x4)((long_long_x4)c0 | ~active0);
            #pragma GCC unroll 1
            for (long k = itercomp_max(k_tile, k_end15); k < itercomp_min(i_each + 1, k_tile + 128); k++) {
                double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                b0 = (double_x4)((long_long_x4)b0 | ~active1);
                c0 = c0 + s[i_each * n + k] * b0;
            }
            const double_x4 t0 = c0;
            #pragma GCC unroll 1
            for (long lane = first_lane0; lane < end_lane0; lane++) {
                c[i_each * n + lane + j] = t0[lane];
                __asm__ __volatile__("");
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece2_2(long n, const double *__restrict s,
    const double *__restrict b, double *__restrict c, double *__restrict b_packed, long j_tile,
    long k_tile)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long k = k_tile; k < itercomp_min(k_tile + 128, n); k++) {
        for (long j = j_tile; j < itercomp_min(j_tile + 464, n); j += 16) {
            if (j_tile >= j - 448 && n >= j + 16) {
                for (long lane = 0; lane < 16; lane++) {
                    b_packed[(j - j_tile) / 16 * 2056 + lane + 16 * k - 16 * k_tile] = b[k * n + lane + j];
                }
            } else {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 16; lane++) {
                    b_packed[(j - j_tile) / 16 * 2056 + lane + 16 * k - 16 * k_tile] = (j_tile >= lane + j - 463 && lane + j < n) ? b[k * n + lane + j] : 0.0;
                }
            }
        }
    }
    for (long i_tile = k_tile; i_tile < n; i_tile += 192) {
        const long j_end0 = itercomp_min(n, j_tile + 464);
        long j = j_tile;
        for (; j + 16 <= j_end0; j += 16) {
            itercomp_symmetric_product_0_loops_piece1_0(n, s, c, b_packed, j_tile, k_tile, i_tile, j);
        }
        for (; j < j_end0; j += 4) {
            const long first_lane1 = 0;
            const long end_lane1 = itercomp_min(4, j_end0 - j);
            const long i_end0 = itercomp_min(n, i_tile + 192);
            long i = i_tile;
            for (; i + 3 <= i_end0; i += 3) {
                itercomp_symmetric_product_0_loops_piece1_1(n, s, c, b_packed, j_tile, k_tile, j, first_lane1, end_lane1, i);
            }
            for (; i < i_end0; i++) {
                double_x4 c0;
                {
                    double_x4 t0 = {0};
                    #pragma GCC unroll 1
                    for (long lane = first_lane1; lane < end_lane1; lane++) {
                        t0[lane] = c[i * n + lane + j];
                        __asm__ __volatile__("");
                    }
                    c0 = t0;
                }
                const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane1) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane1));
                c0 = (double_x4)((long_long_x4)c0 | ~active0);
                #pragma GCC unroll 1
                for (long k = k_tile; k < itercomp_min(i + 1, k_tile + 128); k++) {
                    double_x4 b0 = *(const double_x4 *)&b_packed[(j - j_tile) / 16 * 2056 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                    const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane1) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane1));
                    b0 = (double_x4)((long_long_x4)b0 | ~active1);
                    c0 = c0 + s[i * n + k] * b0;
                }
                const double_x4 t0 = c0;
                #pragma GCC unroll 1
                for (long lane = first_lane1; lane < end_lane1; lane++) {
                    c[i * n + lane + j] = t0[lane];
                    __asm__ __volatile__("");
                }
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece1_3(long n, const double *__restrict s,
    const double *__restrict b, double *__restrict c, long k_tile, long k_first8, long i_each)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long k_end0 = itercomp_min(itercomp_min(n, k_tile + 96), k_first8);
    long k = itercomp_max(i_each + 1, k_tile);
    for (; k + 3 <= k_end0; k += 3) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i_each * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i_each] * b0;
            double_x4 b1 = *(const double_x4 *)&b[(k + 1) * n + j];
            c0 = c0 + s[(k + 1) * n + i_each] * b1;
            double_x4 b2 = *(const double_x4 *)&b[(k + 2) * n + j];
            c0 = c0 + s[(k + 2) * n + i_each] * b2;
            j = 0;
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c1 = *(const double_x4 *)&c[i_each * n + j];
                double_x4 b3 = *(const double_x4 *)&b[k * n + j];
                c1 = c1 + s[k * n + i_each] * b3;
                double_x4 b4 = *(const double_x4 *)&b[(k + 1) * n + j];
                c1 = c1 + s[(k + 1) * n + i_each] * b4;
                double_x4 b5 = *(const double_x4 *)&b[(k + 2) * n + j];
                c1 = c1 + s[(k + 2) * n + i_each] * b5;
                *(double_x4 *)&c[i_each * n + j] = c1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i_each * n + j] = c0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i_each * n + j];
                c0 = c0 + s[k * n + i_each] * b[k * n + j];
                c0 = c0 + s[(k + 1) * n + i_each] * b[(k + 1) * n + j];
                c0 = c0 + s[(k + 2) * n + i_each] * b[(k + 2) * n + j];
                c[i_each * n + j] = c0;
            }
        }
    }
    for (; k < k_end0; k++) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i_each * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i_each] * b0;
            j = 0;
            #pragma GCC unroll 1
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c1 = *(const double_x4 *)&c[i_each * n + j];
                double_x4 b1 = *(const double_x4 *)&b[k * n + j];
                c1 = c1 + s[k * n + i_each] * b1;
                *(double_x4 *)&c[i_each * n + j] = c1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i_each * n + j] = c0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i_each * n + j];
                c0 = c0 + s[k * n + i_each] * b[k * n + j];
                c[i_each * n + j] = c0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece2_4(long n, const double *__restrict s,
    const double *__restrict b, double *__restrict c, long k_tile, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long k_first8 = itercomp_max(i + 3, k_tile);
    const long k_end8 = itercomp_min(n, k_tile + 96);
    for (long i_each = i; i_each < i + 3; i_each++) {
        itercomp_symmetric_product_0_loops_piece1_3(n, s, b, c, k_tile, k_first8, i_each);
    }
    const long k_end0 = k_end8;
    long k = k_first8;
    for (; k + 3 <= k_end0; k += 3) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i * n + j];
            double_x4 c1 = *(const double_x4 *)&c[(i + 1) * n + j];
            double_x4 c2 = *(const double_x4 *)&c[(i + 2) * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i] * b0;
            double_x4 b1 = *(const double_x4 *)&b[(k + 1) * n + j];
            c0 = c0 + s[(k + 1) * n + i] * b1;
            double_x4 b2 = *(const double_x4 *)&b[(k + 2) * n + j];
            c0 = c0 + s[(k + 2) * n + i] * b2;
            c1 = c1 + s[k * n + i + 1] * b0;
            c1 = c1 + s[(k + 1) * n + i + 1] * b1;
            c1 = c1 + s[(k + 2) * n + i + 1] * b2;
            c2 = c2 + s[k * n + i + 2] * b0;
            c2 = c2 + s[(k + 1) * n + i + 2] * b1;
            c2 = c2 + s[(k + 2) * n + i + 2] * b2;
            j = 0;
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c3 = *(const double_x4 *)&c[i * n + j];
                double_x4 c4 = *(const double_x4 *)&c[(i + 1) * n + j];
                double_x4 c5 = *(const double_x4 *)&c[(i + 2) * n + j];
                double_x4 b3 = *(const double_x4 *)&b[k * n + j];
                c3 = c3 + s[k * n + i] * b3;
                double_x4 b4 = *(const double_x4 *)&b[(k + 1) * n + j];
                c3 = c3 + s[(k + 1) * n + i] * b4;
                double_x4 b5 = *(const double_x4 *)&b[(k + 2) * n + j];
                c3 = c3 + s[(k + 2) * n + i] * b5;
                c4 = c4 + s[k * n + i + 1] * b3;
                c4 = c4 + s[(k + 1) * n + i + 1] * b4;
                c4 = c4 + s[(k + 2) * n + i + 1] * b5;
                c5 = c5 + s[k * n + i + 2] * b3;
                c5 = c5 + s[(k + 1) * n + i + 2] * b4;
                c5 = c5 + s[(k + 2) * n + i + 2] * b5;
                *(double_x4 *)&c[i * n + j] = c3;
                *(double_x4 *)&c[(i + 1) * n + j] = c4;
                *(double_x4 *)&c[(i + 2) * n + j] = c5;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i * n + j] = c0;
            *(double_x4 *)&c[(i + 1) * n + j] = c1;
            *(double_x4 *)&c[(i + 2) * n + j] = c2;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i * n + j];
                double c1 = c[(i + 1) * n + j];
                double c2 = c[(i + 2) * n + j];
                c0 = c0 + s[k * n + i] * b[k * n + j];
                c0 = c0 + s[(k + 1) * n + i] * b[(k + 1) * n + j];
                c0 = c0 + s[(k + 2) * n + i] * b[(k + 2) * n + j];
                c1 = c1 + s[k * n + i + 1] * b[k * n + j];
                c1 = c1 + s[(k + 1) * n + i + 1] * b[(k + 1) * n + j];
                c1 = c1 + s[(k + 2) * n + i + 1] * b[(k + 2) * n + j];
                c2 = c2 + s[k * n + i + 2] * b[k * n + j];
                c2 = c2 + s[(k + 1) * n + i + 2] * b[(k + 1) * n + j];
                c2 = c2 + s[(k + 2) * n + i + 2] * b[(k + 2) * n + j];
                c[i * n + j] = c0;
                c[(i + 1) * n + j] = c1;
                c[(i + 2) * n + j] = c2;
            }
        }
    }
    for (; k < k_end0; k++) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i * n + j];
            double_x4 c1 = *(const double_x4 *)&c[(i + 1) * n + j];
            double_x4 c2 = *(const double_x4 *)&c[(i + 2) * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i] * b0;
            c1 = c1 + s[k * n + i + 1] * b0;
            c2 = c2 + s[k * n + i + 2] * b0;
            j = 0;
            #pragma GCC unroll 1
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c3 = *(const double_x4 *)&c[i * n + j];
                double_x4 c4 = *(const double_x4 *)&c[(i + 1) * n + j];
                double_x4 c5 = *(const double_x4 *)&c[(i + 2) * n + j];
                double_x4 b1 = *(const double_x4 *)&b[k * n + j];
                c3 = c3 + s[k * n + i] * b1;
                c4 = c4 + s[k * n + i + 1] * b1;
                c5 = c5 + s[k * n + i + 2] * b1;
                *(double_x4 *)&c[i * n + j] = c3;
                *(double_x4 *)&c[(i + 1) * n + j] = c4;
                *(double_x4 *)&c[(i + 2) * n + j] = c5;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i * n + j] = c0;
            *(double_x4 *)&c[(i + 1) * n + j] = c1;
            *(double_x4 *)&c[(i + 2) * n + j] = c2;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i * n + j];
                double c1 = c[(i + 1) * n + j];
                double c2 = c[(i + 2) * n + j];
                c0 = c0 + s[k * n + i] * b[k * n + j];
                c1 = c1 + s[k * n + i + 1] * b[k * n + j];
                c2 = c2 + s[k * n + i + 2] * b[k * n + j];
                c[i * n + j] = c0;
                c[(i + 1) * n + j] = c1;
                c[(i + 2) * n + j] = c2;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_symmetric_product_0_loops_piece1_5(long n, const double *__restrict s,
    const double *__restrict b, double *__restrict c, long k_tile, long i)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long k_end0 = itercomp_min(n, k_tile + 96);
    long k = itercomp_max(i + 1, k_tile);
    for (; k + 3 <= k_end0; k += 3) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i] * b0;
            double_x4 b1 = *(const double_x4 *)&b[(k + 1) * n + j];
            c0 = c0 + s[(k + 1) * n + i] * b1;
            double_x4 b2 = *(const double_x4 *)&b[(k + 2) * n + j];
            c0 = c0 + s[(k + 2) * n + i] * b2;
            j = 0;
            #pragma GCC unroll 1
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c1 = *(const double_x4 *)&c[i * n + j];
                double_x4 b3 = *(const double_x4 *)&b[k * n + j];
                c1 = c1 + s[k * n + i] * b3;
                double_x4 b4 = *(const double_x4 *)&b[(k + 1) * n + j];
                c1 = c1 + s[(k + 1) * n + i] * b4;
                double_x4 b5 = *(const double_x4 *)&b[(k + 2) * n + j];
                c1 = c1 + s[(k + 2) * n + i] * b5;
                *(double_x4 *)&c[i * n + j] = c1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i * n + j] = c0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i * n + j];
                c0 = c0 + s[k * n + i] * b[k * n + j];
                c0 = c0 + s[(k + 1) * n + i] * b[(k + 1) * n + j];
                c0 = c0 + s[(k + 2) * n + i] * b[(k + 2) * n + j];
                c[i * n + j] = c0;
            }
        }
    }
    for (; k < k_end0; k++) {
        const long j_end0 = n;
        long j = 0;
        if (j + 4 <= j_end0) {
            j = j_end0 - 4;
            double_x4 c0 = *(const double_x4 *)&c[i * n + j];
            double_x4 b0 = *(const double_x4 *)&b[k * n + j];
            c0 = c0 + s[k * n + i] * b0;
            j = 0;
            #pragma GCC unroll 1
            for (; j + 4 < j_end0; j += 4) {
                double_x4 c1 = *(const double_x4 *)&c[i * n + j];
                double_x4 b1 = *(const double_x4 *)&b[k * n + j];
                c1 = c1 + s[k * n + i] * b1;
                *(double_x4 *)&c[i * n + j] = c1;
            }
            j = j_end0 - 4;
            *(double_x4 *)&c[i * n + j] = c0;
        } else {
            #pragma GCC unroll 1
            for (; j < j_end0; j++) {
                double c0 = c[i * n + j];
                c0 = c0 + s[k * n + i] * b[k * n + j];
                c[i * n + j] = c0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_symmetric_product_0_loops(long n, const double *__restrict s, const double *__restrict b,
    double *__restrict c, double *__restrict b_packed)
{
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            double c0 = 0;
            c0 = 0.0;
            c[i * n + j] = c0;
        }
    }
    for (long j_tile = 0; j_tile < n; j_tile += 464) {
        for (long k_tile = 0; k_tile < n; k_tile += 128) {
            itercomp_symmetric_product_0_loops_piece2_2(n, s, b, c, b_packed, j_tile, k_tile);
        }
    }
    for (long k_tile = 1; k_tile < n; k_tile += 96) {
        const long i_end0 = itercomp_min(k_tile + 95, n - 1);
        long i = 0;
        for (; i + 3 <= i_end0; i += 3) {
            itercomp_symmetric_product_0_loops_piece2_4(n, s, b, c, k_tile, i);
        }
        for (; i < i_end0; i++) {
            itercomp_symmetric_product_0_loops_piece1_5(n, s, b, c, k_tile, i);
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_symmetric_product_0(int n_given, const double *s, const double *b, double *c)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 2)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long c_first = 0;
    const long c_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long s_first = 0;
    const long s_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(b, b_first, b_end, c, c_first, c_end)) return 0;
    if (!itercomp_apart(c, c_first, c_end, s, s_first, s_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x524288\n"
            ".pushsection .bss.itercomp_pool1_32x524288,\"awG\",%nobits,itercomp_pool1_32x524288,comdat\n"
            ".weak itercomp_pool1_32x524288\n"
            ".hidden itercomp_pool1_32x524288\n"
            ".balign 64\n"
            "itercomp_pool1_32x524288: .zero 16777216\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x524288[] __asm__("itercomp_pool1_32x524288");
    char *const pool = itercomp_pool1_32x524288;
    const long slot = itercomp_claim(pool, 32, 524288, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    double *const b_packed = (double *)(void *)(start + 0);
    itercomp_symmetric_product_0_loops(n, s, b, c, b_packed);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void symmetric_product(int n, const double s[n][n], const double b[n][n], double c[n][n])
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
if (itercomp_symmetric_product_0(n, (const double *)s, (const double *)b, (double *)c)) {} else {
#pragma GCC diagnostic pop

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k <= i; k++)
                sum += s[i][k] * b[k][j];
            for (int k = i + 1; k < n; k++)
                sum += s[k][i] * b[k][j];
            c[i][j] = sum;
        } } }
}
