// {"STRUCTURE": "split", "SPLIT_ORDER": "i_j_k", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 3, "SPLIT_JAM_J": 4, "SPLIT_JAM_K": 1, "SPLIT_TILE_I": 4, "SPLIT_TILE_J": 48, "SPLIT_TILE_K": 512, "SPLIT_PACK_A": 0, "SPLIT_PACK_B": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
/* Squared distances from each row of a to each column of b. */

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

/* Loop 1 of distance, by itercomp: STRUCTURE=split, ORDER=i_j_k, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=3, JAM_J=4, JAM_K=1, TILE_I=6, TILE_J=64, TILE_K=512, PACK_A=0, PACK_B=1, PAD_BYTES=64,
   PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_distance_0_loops(long n, const float *__restrict a, const float *__restrict b,
    float *__restrict out, float *__restrict b_packed)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            float out0 = 0;
            out0 = 0.0f;
            out[i * n + j] = out0;
        }
    }
    for (long j_tile = 0; j_tile < n; j_tile += 64) {
        for (long k_tile = 0; k_tile < n; k_tile += 512) {
            for (long k = k_tile; k < itercomp_min(k_tile + 512, n); k++) {
                for (long j = j_tile; j < itercomp_min(j_tile + 64, n); j += 32) {
                    if (j_tile >= j - 32 && n >= j + 32) {
                        for (long lane = 0; lane < 32; lane++) {
                            b_packed[(j - j_tile) / 32 * 16400 + lane + 32 * k - 32 * k_tile] = b[k * n + lane + j];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 32; lane++) {
                            b_packed[(j - j_tile) / 32 * 16400 + lane + 32 * k - 32 * k_tile] = (j_tile >= lane + j - 63 && lane + j < n) ? b[k * n + lane + j] : 0.0f;
                        }
                    }
                }
            }
            for (long i_tile = 0; i_tile < n; i_tile += 6) {
                const long i_end0 = itercomp_min(n, i_tile + 6);
                long i = i_tile;
                for (; i + 3 <= i_end0; i += 3) {
                    const long j_end0 = itercomp_min(n, j_tile + 64);
                    long j = j_tile;
                    for (; j + 32 <= j_end0; j += 32) {
                        float_x8 out0 = *(const float_x8 *)&out[i * n + j];
                        float_x8 out1 = *(const float_x8 *)&out[(i + 1) * n + j];
                        float_x8 out2 = *(const float_x8 *)&out[(i + 2) * n + j];
                        float_x8 out3 = *(const float_x8 *)&out[i * n + j + 8];
                        float_x8 out4 = *(const float_x8 *)&out[(i + 1) * n + j + 8];
                        float_x8 out5 = *(const float_x8 *)&out[(i + 2) * n + j + 8];
                        float_x8 out6 = *(const float_x8 *)&out[i * n + j + 16];
                        float_x8 out7 = *(const float_x8 *)&out[(i + 1) * n + j + 16];
                        float_x8 out8 = *(const float_x8 *)&out[(i + 2) * n + j + 16];
                        float_x8 out9 = *(const float_x8 *)&out[i * n + j + 24];
                        float_x8 out10 = *(const float_x8 *)&out[(i + 1) * n + j + 24];
                        float_x8 out11 = *(const float_x8 *)&out[(i + 2) * n + j + 24];
                        #pragma GCC unroll 2
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 512); k++) {
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile];
                            float_x8 step0 = a[i * n + k] - b0;
                            out0 = out0 + step0 * step0;
                            float_x8 step1 = a[(i + 1) * n + k] - b0;
                            out1 = out1 + step1 * step1;
                            float_x8 step2 = a[(i + 2) * n + k] - b0;
                            out2 = out2 + step2 * step2;
                            float_x8 b1 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 8];
                            float_x8 step3 = a[i * n + k] - b1;
                            out3 = out3 + step3 * step3;
                            float_x8 step4 = a[(i + 1) * n + k] - b1;
                            out4 = out4 + step4 * step4;
                            float_x8 step5 = a[(i + 2) * n + k] - b1;
                            out5 = out5 + step5 * step5;
                            float_x8 b2 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 16];
                            float_x8 step6 = a[i * n + k] - b2;
                            out6 = out6 + step6 * step6;
                            float_x8 step7 = a[(i + 1) * n + k] - b2;
                            out7 = out7 + step7 * step7;
                            float_x8 step8 = a[(i + 2) * n + k] - b2;
                            out8 = out8 + step8 * step8;
                            float_x8 b3 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 24];
                            float_x8 step9 = a[i * n + k] - b3;
                            out9 = out9 + step9 * step9;
                            float_x8 step10 = a[(i + 1) * n + k] - b3;
                            out10 = out10 + step10 * step10;
                            float_x8 step11 = a[(i + 2) * n + k] - b3;
                            out11 = out11 + step11 * step11;
                        }
                        *(float_x8 *)&out[i * n + j] = out0;
                        *(float_x8 *)&out[(i + 1) * n + j] = out1;
                        *(float_x8 *)&out[(i + 2) * n + j] = out2;
                        *(float_x8 *)&out[i * n + j + 8] = out3;
                        *(float_x8 *)&out[(i + 1) * n + j + 8] = out4;
                        *(float_x8 *)&out[(i + 2) * n + j + 8] = out5;
                        *(float_x8 *)&out[i * n + j + 16] = out6;
                        *(float_x8 *)&out[(i + 1) * n + j + 16] = out7;
                        *(float_x8 *)&out[(i + 2) * n + j + 16] = out8;
                        *(float_x8 *)&out[i * n + j + 24] = out9;
                        *(float_x8 *)&out[(i + 1) * n + j + 24] = out10;
                        *(float_x8 *)&out[(i + 2) * n + j + 24] = out11;
                    }
                    for (; j < j_end0; j += 8) {
                        const long first_lane0 = 0;
                        const long end_lane0 = itercomp_min(8, j_end0 - j);
                        float_x8 out0;
                        {
                            float_x8 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = out[i * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            out0 = t0;
                        }
                        const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        out0 = (float_x8)((int_x8)out0 | ~active0);
                        float_x8 out1;
                        {
                            float_x8 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = out[(i + 1) * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            out1 = t0;
                        }
                        out1 = (float_x8)((int_x8)out1 | ~active0);
                        float_x8 out2;
                        {
                            float_x8 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = out[(i + 2) * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            out2 = t0;
                        }
                        out2 = (float_x8)((int_x8)out2 | ~active0);
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 512); k++) {
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + (j - j_tile) % 32 + 32 * k - 32 * k_tile];
                            const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                            b0 = (float_x8)((int_x8)b0 | ~active1);
                            float_x8 step0 = a[i * n + k] - b0;
                            out0 = out0 + step0 * step0;
                            float_x8 step1 = a[(i + 1) * n + k] - b0;
                            out1 = out1 + step1 * step1;
                            float_x8 step2 = a[(i + 2) * n + k] - b0;
                            out2 = out2 + step2 * step2;
                        }
                        {
                            const float_x8 t0 = out0;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                out[i * n + lane + j] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                        {
                            const float_x8 t0 = out1;
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                out[(i + 1) * n + lane + j] = t0[lane];
                                __asm__ __volatile__("");
                            }
                        }
                        const float_x8 t0 = out2;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            out[(i + 2) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                }
                for (; i < i_end0; i++) {
                    const long j_end0 = itercomp_min(n, j_tile + 64);
                    long j = j_tile;
                    for (; j + 32 <= j_end0; j += 32) {
                        float_x8 out0 = *(const float_x8 *)&out[i * n + j];
                        float_x8 out1 = *(const float_x8 *)&out[i * n + j + 8];
                        float_x8 out2 = *(const float_x8 *)&out[i * n + j + 16];
                        float_x8 out3 = *(const float_x8 *)&out[i * n + j + 24];
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 512); k++) {
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile];
                            float_x8 step0 = a[i * n + k] - b0;
                            out0 = out0 + step0 * step0;
                            float_x8 b1 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 8];
                            float_x8 step1 = a[i * n + k] - b1;
                            out1 = out1 + step1 * step1;
                            float_x8 b2 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 16];
                            float_x8 step2 = a[i * n + k] - b2;
                            out2 = out2 + step2 * step2;
                            float_x8 b3 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + 32 * k - 32 * k_tile + 24];
                            float_x8 step3 = a[i * n + k] - b3;
                            out3 = out3 + step3 * step3;
                        }
                        *(float_x8 *)&out[i * n + j] = out0;
                        *(float_x8 *)&out[i * n + j + 8] = out1;
                        *(float_x8 *)&out[i * n + j + 16] = out2;
                        *(float_x8 *)&out[i * n + j + 24] = out3;
                    }
                    for (; j < j_end0; j += 8) {
                        const long first_lane0 = 0;
                        const long end_lane0 = itercomp_min(8, j_end0 - j);
                        float_x8 out0;
                        {
                            float_x8 t0 = {0};
                            #pragma GCC unroll 1
                            for (long lane = first_lane0; lane < end_lane0; lane++) {
                                t0[lane] = out[i * n + lane + j];
                                __asm__ __volatile__("");
                            }
                            out0 = t0;
                        }
                        const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        out0 = (float_x8)((int_x8)out0 | ~active0);
                        #pragma GCC unroll 1
                        for (long k = k_tile; k < itercomp_min(n, k_tile + 512); k++) {
                            float_x8 b0 = *(const float_x8 *)&b_packed[(j - j_tile) / 32 * 16400 + (j - j_tile) % 32 + 32 * k - 32 * k_tile];
                            const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                            b0 = (float_x8)((int_x8)b0 | ~active1);
                            float_x8 step0 = a[i * n + k] - b0;
                            out0 = out0 + step0 * step0;
                        }
                        const float_x8 t0 = out0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            out[i * n + lane + j] = t0[lane];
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
itercomp_distance_0(int n_given, const float *a, const float *b, float *out)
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
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(a, a_first, a_end, out, out_first, out_end)) return 0;
    if (!itercomp_apart(b, b_first, b_end, out, out_first, out_end)) return 0;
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
    itercomp_distance_0_loops(n, a, b, out, b_packed);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void distance(int n, const float *a, const float *b, float *out)
{
    { if (itercomp_distance_0(n, a, b, out)) {} else {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                const float step = a[i * n + k] - b[k * n + j];
                sum += step * step;
            }
            out[i * n + j] = sum;
        } } }
}
