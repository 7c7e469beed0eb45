// {"STRUCTURE": "split", "SPLIT_ORDER": "j_i_k", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 1, "SPLIT_JAM_J": 8, "SPLIT_JAM_K": 1, "SPLIT_TILE_I": 32, "SPLIT_TILE_J": 512, "SPLIT_TILE_K": 96, "SPLIT_PACK_A": 0, "SPLIT_PACK_B": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
/* The matrix product with min for the sum and + for the product. */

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

/* Loop 1 of min_plus, by itercomp: STRUCTURE=split, ORDER=j_i_k, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=1, JAM_J=8, JAM_K=1, TILE_I=32, TILE_J=512, TILE_K=96, PACK_A=0, PACK_B=1, PAD_BYTES=64,
   PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_min_plus_0_loops(long n, const float *__restrict a, const float *__restrict b,
    float *__restrict c, float *__restrict b_packed)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long j_tile = 0; j_tile < n; j_tile += 512) {
        for (long k_tile = 0; k_tile < n; k_tile += 96) {
            for (long k = k_tile; k < itercomp_min(k_tile + 96, n); k++) {
                for (long j = j_tile; j < itercomp_min(j_tile + 512, n); j += 64) {
                    if (j_tile >= j - 448 && n >= j + 64) {
                        for (long lane = 0; lane < 64; lane++) {
                            b_packed[(j - j_tile) / 64 * 6160 + lane + 64 * k - 64 * k_tile] = b[k * n + lane + j];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 64; lane++) {
                            b_packed[(j - j_tile) / 64 * 6160 + lane + 64 * k - 64 * k_tile] = (j_tile >= lane + j - 511 && lane + j < n) ? b[k * n + lane + j] : 0.0f;
                        }
                    }
                }
            }
            for (long i_tile = 0; i_tile < n; i_tile += 32) {
                const long j_end0 = itercomp_min(n, j_tile + 512);
                long j = j_tile;
                for (; j + 64 <= j_end0; j += 64) {
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 32); i++) {
                        float_x8 c0 = *(const float_x8 *)&c[i * n + j];
                        float_x8 c1 = *(const float_x8 *)&c[i * n + j + 8];
                        float_x8 c2 = *(const float_x8 *)&c[i * n + j + 16];
                        float_x8 c3 = *(const float_x8 *)&c[i * n + j + 24];
                        float_x8 c4 = *(const float_x8 *)&c[i * n + j + 32];
                        float_x8 c5 = *(const float_x8 *)&c[i * n + j + 40];
                        float_x8 c6 = *(const float_x8 *)&c[i * n + j + 48];
                        float_x8 c7 = *(const float_x8 *)&c[i * n + j + 56];
                        #pragma GCC unroll 2
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 96); k++) {
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile];
                            float_x8 via0 = a[i * n + k] + b0;
                            float_x8 t0 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t0[lane] = via0[lane] < c0[lane] ? via0[lane] : c0[lane];
                            }
                            c0 = t0;
                            float_x8 b1 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 8];
                            float_x8 via1 = a[i * n + k] + b1;
                            float_x8 t1 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t1[lane] = via1[lane] < c1[lane] ? via1[lane] : c1[lane];
                            }
                            c1 = t1;
                            float_x8 b2 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 16];
                            float_x8 via2 = a[i * n + k] + b2;
                            float_x8 t2 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t2[lane] = via2[lane] < c2[lane] ? via2[lane] : c2[lane];
                            }
                            c2 = t2;
                            float_x8 b3 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 24];
                            float_x8 via3 = a[i * n + k] + b3;
                            float_x8 t3 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t3[lane] = via3[lane] < c3[lane] ? via3[lane] : c3[lane];
                            }
                            c3 = t3;
                            float_x8 b4 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 32];
                            float_x8 via4 = a[i * n + k] + b4;
                            float_x8 t4 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t4[lane] = via4[lane] < c4[lane] ? via4[lane] : c4[lane];
                            }
                            c4 = t4;
                            float_x8 b5 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 40];
                            float_x8 via5 = a[i * n + k] + b5;
                            float_x8 t5 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t5[lane] = via5[lane] < c5[lane] ? via5[lane] : c5[lane];
                            }
                            c5 = t5;
                            float_x8 b6 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 48];
                            float_x8 via6 = a[i * n + k] + b6;
                            float_x8 t6 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t6[lane] = via6[lane] < c6[lane] ? via6[lane] : c6[lane];
                            }
                            c6 = t6;
                            float_x8 b7 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + 64 * k - 64 * k_tile + 56];
                            float_x8 via7 = a[i * n + k] + b7;
                            float_x8 t7 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t7[lane] = via7[lane] < c7[lane] ? via7[lane] : c7[lane];
                            }
                            c7 = t7;
                        }
                        *(float_x8 *)&c[i * n + j] = c0;
                        *(float_x8 *)&c[i * n + j + 8] = c1;
                        *(float_x8 *)&c[i * n + j + 16] = c2;
                        *(float_x8 *)&c[i * n + j + 24] = c3;
                        *(float_x8 *)&c[i * n + j + 32] = c4;
                        *(float_x8 *)&c[i * n + j + 40] = c5;
                        *(float_x8 *)&c[i * n + j + 48] = c6;
                        *(float_x8 *)&c[i * n + j + 56] = c7;
                    }
                }
                for (; j < j_end0; j += 8) {
                    const long first_lane0 = 0;
                    const long end_lane0 = itercomp_min(8, j_end0 - j);
                    for (long i = i_tile; i < itercomp_min(n, i_tile + 32); i++) {
                        float_x8 c0;
                        {
                            float_x8 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = c[i * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            c0 = t0;
                        }
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 96); k++) {
                            const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                            const float s0 = a[i * n + k];
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 64 * 6160 + (j - j_tile) % 64 + 64 * k - 64 * k_tile];
                            float_x8 via0 = (float_x8)(active0 & (int_x8)(float_x8){s0, s0, s0, s0, s0, s0, s0, s0}) + (float_x8)(active0 & (int_x8)b0);
                            const float_x8 t0 = (float_x8)(active0 & (int_x8)via0);
                            const float_x8 t1 = (float_x8)(active0 & (int_x8)c0);
                            float_x8 t2 = {0};
                            for (long lane = 0; lane < 8; lane++) {
                                t2[lane] = t0[lane] < t1[lane] ? t0[lane] : t1[lane];
                            }
                            c0 = t2;
                        }
                        const float_x8 t0 = c0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[i * n + lane + j] = t0[lane];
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
itercomp_min_plus_0(int n_given, const float *a, const float *b, float *c)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long c_first = 0;
    const long c_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(a, a_first, a_end, c, c_first, c_end)) return 0;
    if (!itercomp_apart(b, b_first, b_end, c, c_first, c_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x262144\n"
            ".pushsection .bss.itercomp_pool1_32x262144,\"awG\",%nobits,itercomp_pool1_32x262144,comdat\n"
            ".weak itercomp_pool1_32x262144\n"
            ".hidden itercomp_pool1_32x262144\n"
            ".balign 64\n"
            "itercomp_pool1_32x262144: .zero 8388608\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x262144[] __asm__("itercomp_pool1_32x262144");
    char *const pool = itercomp_pool1_32x262144;
    const long slot = itercomp_claim(pool, 32, 262144, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    float *const b_packed = (float *)(void *)(start + 0);
    itercomp_min_plus_0_loops(n, a, b, c, b_packed);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void min_plus(int n, const float *a, const float *b, float *c)
{
    { if (itercomp_min_plus_0(n, a, b, c)) {} else {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) {
                const float via = a[i * n + k] + b[k * n + j];
                c[i * n + j] = via < c[i * n + j] ? via : c[i * n + j];
            } } }
}
