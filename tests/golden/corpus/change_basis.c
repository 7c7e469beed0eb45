// {"NEST1_STRUCTURE": "split", "NEST1_SPLIT_ORDER": "j_i_k", "NEST1_SPLIT_VECTOR": "j", "NEST1_SPLIT_VECTOR_BYTES": 32, "NEST1_SPLIT_JAM_I": 3, "NEST1_SPLIT_JAM_J": 4, "NEST1_SPLIT_JAM_K": 1, "NEST1_SPLIT_TILE_I": 200, "NEST1_SPLIT_TILE_J": 400, "NEST1_SPLIT_TILE_K": 134, "NEST1_SPLIT_PACK_A": 0, "NEST1_SPLIT_PACK_Q": 1, "NEST1_SPLIT_PAD_BYTES": 64, "NEST1_SPLIT_PREFETCH": 0, "NEST1_SPLIT_UNROLL": 2, "NEST2_STRUCTURE": "split", "NEST2_SPLIT_ORDER": "j_k_i", "NEST2_SPLIT_VECTOR": "j", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_I": 1, "NEST2_SPLIT_JAM_J": 4, "NEST2_SPLIT_JAM_K": 5, "NEST2_SPLIT_TILE_I": 128, "NEST2_SPLIT_TILE_J": 400, "NEST2_SPLIT_TILE_K": 200, "NEST2_SPLIT_PACK_Q": 0, "NEST2_SPLIT_PACK_AQ": 0, "NEST2_SPLIT_PAD_BYTES": 64, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 2}
/* out = q' a q, by way of aq. */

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

/* Loop 1 of change_basis, by itercomp: STRUCTURE=split, ORDER=j_i_k, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=3, JAM_J=4, JAM_K=1, TILE_I=201, TILE_J=400, TILE_K=134, PACK_A=0, PACK_Q=1, PAD_BYTES=64,
   PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_change_basis_0_loops(long n, double *__restrict aq, const double *__restrict a,
    const double *__restrict q, double *__restrict q_packed)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            double aq0 = 0;
            aq0 = 0.0;
            aq[i * n + j] = aq0;
        }
    }
    for (long j_tile = 0; j_tile < n; j_tile += 400) {
        for (long k_tile = 0; k_tile < n; k_tile += 134) {
            for (long k = k_tile; k < itercomp_min(k_tile + 134, n); k++) {
                for (long j = j_tile; j < itercomp_min(j_tile + 400, n); j += 16) {
                    if (j_tile >= j - 384 && n >= j + 16) {
                        for (long lane = 0; lane < 16; lane++) {
                            q_packed[(j - j_tile) / 16 * 2152 + lane + 16 * k - 16 * k_tile] = q[k * n + lane + j];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 16; lane++) {
                            q_packed[(j - j_tile) / 16 * 2152 + lane + 16 * k - 16 * k_tile] = (j_tile >= lane + j - 399 && lane + j < n) ? q[k * n + lane + j] : 0.0;
                        }
                    }
                }
            }
            for (long i_tile = 0; i_tile < n; i_tile += 201) {
                const long j_end0 = itercomp_min(n, j_tile + 400);
                long j = j_tile;
                for (; j + 16 <= j_end0; j += 16) {
                    const long i_end0 = itercomp_min(n, i_tile + 201);
                    long i = i_tile;
                    for (; i + 3 <= i_end0; i += 3) {
                        double_x4 aq0 = *(const double_x4 *)&aq[i * n + j];
                        double_x4 aq1 = *(const double_x4 *)&aq[(i + 1) * n + j];
                        double_x4 aq2 = *(const double_x4 *)&aq[(i + 2) * n + j];
                        double_x4 aq3 = *(const double_x4 *)&aq[i * n + j + 4];
                        double_x4 aq4 = *(const double_x4 *)&aq[(i + 1) * n + j + 4];
                        double_x4 aq5 = *(const double_x4 *)&aq[(i + 2) * n + j + 4];
                        double_x4 aq6 = *(const double_x4 *)&aq[i * n + j + 8];
                        double_x4 aq7 = *(const double_x4 *)&aq[(i + 1) * n + j + 8];
                        double_x4 aq8 = *(const double_x4 *)&aq[(i + 2) * n + j + 8];
                        double_x4 aq9 = *(const double_x4 *)&aq[i * n + j + 12];
                        double_x4 aq10 = *(const double_x4 *)&aq[(i + 1) * n + j + 12];
                        double_x4 aq11 = *(const double_x4 *)&aq[(i + 2) * n + j + 12];
                        #pragma GCC unroll 2
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 134); k++) {
                            double_x4 q0 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile];
                            aq0 = aq0 + a[i * n + k] * q0;
                            aq1 = aq1 + a[(i + 1) * n + k] * q0;
                            aq2 = aq2 + a[(i + 2) * n + k] * q0;
                            double_x4 q1 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 4];
                            aq3 = aq3 + a[i * n + k] * q1;
                            aq4 = aq4 + a[(i + 1) * n + k] * q1;
                            aq5 = aq5 + a[(i + 2) * n + k] * q1;
                            double_x4 q2 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 8];
                            aq6 = aq6 + a[i * n + k] * q2;
                            aq7 = aq7 + a[(i + 1) * n + k] * q2;
                            aq8 = aq8 + a[(i + 2) * n + k] * q2;
                            double_x4 q3 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 12];
                            aq9 = aq9 + a[i * n + k] * q3;
                            aq10 = aq10 + a[(i + 1) * n + k] * q3;
                            aq11 = aq11 + a[(i + 2) * n + k] * q3;
                        }
                        *(double_x4 *)&aq[i * n + j] = aq0;
                        *(double_x4 *)&aq[(i + 1) * n + j] = aq1;
                        *(double_x4 *)&aq[(i + 2) * n + j] = aq2;
                        *(double_x4 *)&aq[i * n + j + 4] = aq3;
                        *(double_x4 *)&aq[(i + 1) * n + j + 4] = aq4;
                        *(double_x4 *)&aq[(i + 2) * n + j + 4] = aq5;
                        *(double_x4 *)&aq[i * n + j + 8] = aq6;
                        *(double_x4 *)&aq[(i + 1) * n + j + 8] = aq7;
                        *(double_x4 *)&aq[(i + 2) * n + j + 8] = aq8;
                        *(double_x4 *)&aq[i * n + j + 12] = aq9;
                        *(double_x4 *)&aq[(i + 1) * n + j + 12] = aq10;
                        *(double_x4 *)&aq[(i + 2) * n + j + 12] = aq11;
                    }
                    for (; i < i_end0; i++) {
                        double_x4 aq0 = *(const double_x4 *)&aq[i * n + j];
                        double_x4 aq1 = *(const double_x4 *)&aq[i * n + j + 4];
                        double_x4 aq2 = *(const double_x4 *)&aq[i * n + j + 8];
                        double_x4 aq3 = *(const double_x4 *)&aq[i * n + j + 12];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 134); k++) {
                            double_x4 q0 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile];
                            aq0 = aq0 + a[i * n + k] * q0;
                            double_x4 q1 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 4];
                            aq1 = aq1 + a[i * n + k] * q1;
                            double_x4 q2 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 8];
                            aq2 = aq2 + a[i * n + k] * q2;
                            double_x4 q3 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + 16 * k - 16 * k_tile + 12];
                            aq3 = aq3 + a[i * n + k] * q3;
                        }
                        *(double_x4 *)&aq[i * n + j] = aq0;
                        *(double_x4 *)&aq[i * n + j + 4] = aq1;
                        *(double_x4 *)&aq[i * n + j + 8] = aq2;
                        *(double_x4 *)&aq[i * n + j + 12] = aq3;
                    }
                }
                for (; j < j_end0; j += 4) {
                    const long first_lane0 = 0;
                    const long end_lane0 = itercomp_min(4, j_end0 - j);
                    const long i_end0 = itercomp_min(n, i_tile + 201);
                    long i = i_tile;
                    for (; i + 3 <= i_end0; i += 3) {
                        double_x4 aq0;
                        {
                            double_x4 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = aq[i * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            aq0 = t0;
                        }
                        const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                        aq0 = (double_x4)((long_long_x4)aq0 | ~active0);
                        double_x4 aq1;
                        {
                            double_x4 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = aq[(i + 1) * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            aq1 = t0;
                        }
                        aq1 = (double_x4)((long_long_x4)aq1 | ~active0);
                        double_x4 aq2;
                        {
                            double_x4 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = aq[(i + 2) * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            aq2 = t0;
                        }
                        aq2 = (double_x4)((long_long_x4)aq2 | ~active0);
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 134); k++) {
                            double_x4 q0 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                            q0 = (double_x4)((long_long_x4)q0 | ~active1);
                            aq0 = aq0 + a[i * n + k] * q0;
                            aq1 = aq1 + a[(i + 1) * n + k] * q0;
                            aq2 = aq2 + a[(i + 2) * n + k] * q0;
                        }
                        {
                            const double_x4 t0 = aq0;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                aq[i * n + lane + j] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                        {
                            const double_x4 t0 = aq1;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                aq[(i + 1) * n + lane + j] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                        const double_x4 t0 = aq2;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            aq[(i + 2) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    for (; i < i_end0; i++) {
                        double_x4 aq0;
                        {
                            double_x4 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = aq[i * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            aq0 = t0;
                        }
                        const long_long_x4 active0 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                        aq0 = (double_x4)((long_long_x4)aq0 | ~active0);
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 134); k++) {
                            double_x4 q0 = *(const double_x4 *)&q_packed[(j - j_tile) / 16 * 2152 + (j - j_tile) % 16 + 16 * k - 16 * k_tile];
                            const long_long_x4 active1 = (long_long_x4)(((long_long_x4){0ll, 1ll, 2ll, 3ll} >= (long long)first_lane0) & ((long_long_x4){0ll, 1ll, 2ll, 3ll} < (long long)end_lane0));
                            q0 = (double_x4)((long_long_x4)q0 | ~active1);
                            aq0 = aq0 + a[i * n + k] * q0;
                        }
                        const double_x4 t0 = aq0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            aq[i * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_change_basis_0(int n_given, double *aq, const double *a, const double *q)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long aq_first = 0;
    const long aq_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long q_first = 0;
    const long q_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(a, a_first, a_end, aq, aq_first, aq_end)) return 0;
    if (!itercomp_apart(aq, aq_first, aq_end, q, q_first, q_end)) return 0;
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
    double *const q_packed = (double *)(void *)(start + 0);
    itercomp_change_basis_0_loops(n, aq, a, q, q_packed);
    itercomp_release(pool + slot);
    return 1;
}

/* Loop 4 of change_basis, by itercomp: STRUCTURE=split, ORDER=j_k_i, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=1, JAM_J=4, JAM_K=5, TILE_I=128, TILE_J=0, TILE_K=200, PACK_Q=0, PACK_AQ=0, PAD_BYTES=0,
   PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_change_basis_3_loops(long n, double *__restrict out, const double *__restrict q,
    const double *__restrict aq)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            double out0 = 0;
            out0 = 0.0;
            out[i * n + j] = out0;
        }
    }
    for (long k_tile = 0; k_tile < n; k_tile += 200) {
        for (long i_tile = 0; i_tile < n; i_tile += 128) {
            const long j_end0 = n;
            long j = 0;
            for (; j + 16 <= j_end0; j += 16) {
                const long k_end0 = itercomp_min(n, k_tile + 200);
                long k = k_tile;
                for (; k + 5 <= k_end0; k += 5) {
                    #pragma GCC unroll 2
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double_x4 out0 = *(const double_x4 *)&out[i * n + j];
                        double_x4 out1 = *(const double_x4 *)&out[i * n + j + 4];
                        double_x4 out2 = *(const double_x4 *)&out[i * n + j + 8];
                        double_x4 out3 = *(const double_x4 *)&out[i * n + j + 12];
                        double_x4 aq0 = *(const double_x4 *)&aq[k * n + j];
                        out0 = out0 + q[k * n + i] * aq0;
                        double_x4 aq1 = *(const double_x4 *)&aq[k * n + j + 4];
                        out1 = out1 + q[k * n + i] * aq1;
                        double_x4 aq2 = *(const double_x4 *)&aq[k * n + j + 8];
                        out2 = out2 + q[k * n + i] * aq2;
                        double_x4 aq3 = *(const double_x4 *)&aq[k * n + j + 12];
                        out3 = out3 + q[k * n + i] * aq3;
                        double_x4 aq4 = *(const double_x4 *)&aq[(k + 1) * n + j];
                        out0 = out0 + q[(k + 1) * n + i] * aq4;
                        double_x4 aq5 = *(const double_x4 *)&aq[(k + 1) * n + j + 4];
                        out1 = out1 + q[(k + 1) * n + i] * aq5;
                        double_x4 aq6 = *(const double_x4 *)&aq[(k + 1) * n + j + 8];
                        out2 = out2 + q[(k + 1) * n + i] * aq6;
                        double_x4 aq7 = *(const double_x4 *)&aq[(k + 1) * n + j + 12];
                        out3 = out3 + q[(k + 1) * n + i] * aq7;
                        double_x4 aq8 = *(const double_x4 *)&aq[(k + 2) * n + j];
                        out0 = out0 + q[(k + 2) * n + i] * aq8;
                        double_x4 aq9 = *(const double_x4 *)&aq[(k + 2) * n + j + 4];
                        out1 = out1 + q[(k + 2) * n + i] * aq9;
                        double_x4 aq10 = *(const double_x4 *)&aq[(k + 2) * n + j + 8];
                        out2 = out2 + q[(k + 2) * n + i] * aq10;
                        double_x4 aq11 = *(const double_x4 *)&aq[(k + 2) * n + j + 12];
                        out3 = out3 + q[(k + 2) * n + i] * aq11;
                        double_x4 aq12 = *(const double_x4 *)&aq[(k + 3) * n + j];
                        out0 = out0 + q[(k + 3) * n + i] * aq12;
                        double_x4 aq13 = *(const double_x4 *)&aq[(k + 3) * n + j + 4];
                        out1 = out1 + q[(k + 3) * n + i] * aq13;
                        double_x4 aq14 = *(const double_x4 *)&aq[(k + 3) * n + j + 8];
                        out2 = out2 + q[(k + 3) * n + i] * aq14;
                        double_x4 aq15 = *(const double_x4 *)&aq[(k + 3) * n + j + 12];
                        out3 = out3 + q[(k + 3) * n + i] * aq15;
                        double_x4 aq16 = *(const double_x4 *)&aq[(k + 4) * n + j];
                        out0 = out0 + q[(k + 4) * n + i] * aq16;
                        double_x4 aq17 = *(const double_x4 *)&aq[(k + 4) * n + j + 4];
                        out1 = out1 + q[(k + 4) * n + i] * aq17;
                        double_x4 aq18 = *(const double_x4 *)&aq[(k + 4) * n + j + 8];
                        out2 = out2 + q[(k + 4) * n + i] * aq18;
                        double_x4 aq19 = *(const double_x4 *)&aq[(k + 4) * n + j + 12];
                        out3 = out3 + q[(k + 4) * n + i] * aq19;
                        *(double_x4 *)&out[i * n + j] = out0;
                        *(double_x4 *)&out[i * n + j + 4] = out1;
                        *(double_x4 *)&out[i * n + j + 8] = out2;
                        *(double_x4 *)&out[i * n + j + 12] = out3;
                    }
                }
                for (; k < k_end0; k++) {
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double_x4 out0 = *(const double_x4 *)&out[i * n + j];
                        double_x4 out1 = *(const double_x4 *)&out[i * n + j + 4];
                        double_x4 out2 = *(const double_x4 *)&out[i * n + j + 8];
                        double_x4 out3 = *(const double_x4 *)&out[i * n + j + 12];
                        double_x4 aq0 = *(const double_x4 *)&aq[k * n + j];
                        out0 = out0 + q[k * n + i] * aq0;
                        double_x4 aq1 = *(const double_x4 *)&aq[k * n + j + 4];
                        out1 = out1 + q[k * n + i] * aq1;
                        double_x4 aq2 = *(const double_x4 *)&aq[k * n + j + 8];
                        out2 = out2 + q[k * n + i] * aq2;
                        double_x4 aq3 = *(const double_x4 *)&aq[k * n + j + 12];
                        out3 = out3 + q[k * n + i] * aq3;
                        *(double_x4 *)&out[i * n + j] = out0;
                        *(double_x4 *)&out[i * n + j + 4] = out1;
                        *(double_x4 *)&out[i * n + j + 8] = out2;
                        *(double_x4 *)&out[i * n + j + 12] = out3;
                    }
                }
            }
            for (; j + 4 <= j_end0; j += 4) {
                const long k_end0 = itercomp_min(n, k_tile + 200);
                long k = k_tile;
                for (; k + 5 <= k_end0; k += 5) {
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double_x4 out0 = *(const double_x4 *)&out[i * n + j];
                        double_x4 aq0 = *(const double_x4 *)&aq[k * n + j];
                        out0 = out0 + q[k * n + i] * aq0;
                        double_x4 aq1 = *(const double_x4 *)&aq[(k + 1) * n + j];
                        out0 = out0 + q[(k + 1) * n + i] * aq1;
                        double_x4 aq2 = *(const double_x4 *)&aq[(k + 2) * n + j];
                        out0 = out0 + q[(k + 2) * n + i] * aq2;
                        double_x4 aq3 = *(const double_x4 *)&aq[(k + 3) * n + j];
                        out0 = out0 + q[(k + 3) * n + i] * aq3;
                        double_x4 aq4 = *(const double_x4 *)&aq[(k + 4) * n + j];
                        out0 = out0 + q[(k + 4) * n + i] * aq4;
                        *(double_x4 *)&out[i * n + j] = out0;
                    }
                }
                for (; k < k_end0; k++) {
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double_x4 out0 = *(const double_x4 *)&out[i * n + j];
                        double_x4 aq0 = *(const double_x4 *)&aq[k * n + j];
                        out0 = out0 + q[k * n + i] * aq0;
                        *(double_x4 *)&out[i * n + j] = out0;
                    }
                }
            }
            for (; j < j_end0; j++) {
                const long k_end0 = itercomp_min(n, k_tile + 200);
                long k = k_tile;
                for (; k + 5 <= k_end0; k += 5) {
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double out0 = out[i * n + j];
                        out0 = out0 + q[k * n + i] * aq[k * n + j];
                        out0 = out0 + q[(k + 1) * n + i] * aq[(k + 1) * n + j];
                        out0 = out0 + q[(k + 2) * n + i] * aq[(k + 2) * n + j];
                        out0 = out0 + q[(k + 3) * n + i] * aq[(k + 3) * n + j];
                        out0 = out0 + q[(k + 4) * n + i] * aq[(k + 4) * n + j];
                        out[i * n + j] = out0;
                    }
                }
                for (; k < k_end0; k++) {
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 128); i++) {
                        double out0 = out[i * n + j];
                        out0 = out0 + q[k * n + i] * aq[k * n + j];
                        out[i * n + j] = out0;
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_change_basis_3(int n_given, double *out, const double *q, const double *aq)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long aq_first = 0;
    const long aq_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long q_first = 0;
    const long q_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    if (!itercomp_apart(aq, aq_first, aq_end, out, out_first, out_end)) return 0;
    if (!itercomp_apart(out, out_first, out_end, q, q_first, q_end)) return 0;
    if (!fits) return 0;
    itercomp_change_basis_3_loops(n, out, q, aq);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void change_basis(int n, const double q[n][n], const double a[n][n], double aq[n][n],
                  double out[n][n])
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
if (itercomp_change_basis_0(n, (double *)aq, (const double *)a, (const double *)q)) {} else {
#pragma GCC diagnostic pop

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            aq[i][j] = 0;
            for (int k = 0; k < n; k++)
                aq[i][j] += a[i][k] * q[k][j];
        } } }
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
if (itercomp_change_basis_3(n, (double *)out, (const double *)q, (const double *)aq)) {} else {
#pragma GCC diagnostic pop

    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            out[i][j] = 0;
            for (int k = 0; k < n; k++)
                out[i][j] += q[k][i] * aq[k][j];
        } } }
}
