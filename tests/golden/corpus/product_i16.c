// {"STRUCTURE": "split", "SPLIT_ORDER": "i_j_k", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 8, "SPLIT_JAM_J": 1, "SPLIT_JAM_K": 2, "SPLIT_TILE_I": 512, "SPLIT_TILE_J": 256, "SPLIT_TILE_K": 512, "SPLIT_PACK_A": 0, "SPLIT_PACK_B": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 1}
#include <stdint.h>

/* c = a b, from 16 into 32 bits. */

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

/* Loop 1 of product_i16, by itercomp: STRUCTURE=split, ORDER=i_j_k, VECTOR=j, VECTOR_BYTES=32,
   JAM_I=8, JAM_J=1, JAM_K=2, TILE_I=0, TILE_J=256, TILE_K=512, PACK_A=0, PACK_B=1, PAD_BYTES=64,
   PREFETCH=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_product_i16_0_loops(long n, int *__restrict c, const short *__restrict a,
    const short *__restrict b, int *__restrict b_packed_int)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef short short_x16 __attribute__((vector_size(32), aligned(2), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            int c0 = 0;
            c0 = 0;
            c[i * n + j] = c0;
        }
    }
    for (long j_tile = 0; j_tile < n; j_tile += 256) {
        for (long k_tile = 0; k_tile < n; k_tile += 512) {
            for (long k = k_tile; k < itercomp_min(k_tile + 512, n); k++) {
                for (long j = j_tile; j < itercomp_min(j_tile + 256, n); j += 8) {
                    if (j_tile >= j - 248 && n >= j + 8) {
                        for (long lane = 0; lane < 8; lane++) {
                            b_packed_int[(j - j_tile) / 8 * 4112 + lane + 8 * k - 8 * k_tile] = (int)b[k * n + lane + j];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            b_packed_int[(j - j_tile) / 8 * 4112 + lane + 8 * k - 8 * k_tile] = (j_tile >= lane + j - 255 && lane + j < n) ? (int)b[k * n + lane + j] : 0;
                        }
                    }
                }
            }
            const long i_end0 = n;
            long i = 0;
            for (; i + 8 <= i_end0; i += 8) {
                const long j_end0 = itercomp_min(n, j_tile + 256);
                long j = j_tile;
                for (; j + 8 <= j_end0; j += 8) {
                    int_x8 c0 = *(const int_x8 *)&c[i * n + j];
                    int_x8 c1 = *(const int_x8 *)&c[(i + 1) * n + j];
                    int_x8 c2 = *(const int_x8 *)&c[(i + 2) * n + j];
                    int_x8 c3 = *(const int_x8 *)&c[(i + 3) * n + j];
                    int_x8 c4 = *(const int_x8 *)&c[(i + 4) * n + j];
                    int_x8 c5 = *(const int_x8 *)&c[(i + 5) * n + j];
                    int_x8 c6 = *(const int_x8 *)&c[(i + 6) * n + j];
                    int_x8 c7 = *(const int_x8 *)&c[(i + 7) * n + j];
                    {
                        const long k_end0 = itercomp_min(n, k_tile + 512);
                        long k = k_tile;
                        for (; k + 2 <= k_end0; k += 2) {
                            const unsigned int pair0 = ((const itercomp_pair *)(const void *)&a[i * n + k])->both_;
                            const unsigned_int_x8 pair1 = (unsigned_int_x8){pair0, pair0, pair0, pair0, pair0, pair0, pair0, pair0};
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile];
                            int_x8 b1 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile + 8];
                            const unsigned_int_x8 pair2 = ((unsigned_int_x8)b0 & 65535u) | ((unsigned_int_x8)b1 << 16);
                            const int_x8 t0 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair1, (short_x16)pair2);
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)t0);
                            const unsigned int pair3 = ((const itercomp_pair *)(const void *)&a[(i + 1) * n + k])->both_;
                            const unsigned_int_x8 pair4 = (unsigned_int_x8){pair3, pair3, pair3, pair3, pair3, pair3, pair3, pair3};
                            const int_x8 t1 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair4, (short_x16)pair2);
                            c1 = (int_x8)((unsigned_int_x8)c1 + (unsigned_int_x8)t1);
                            const unsigned int pair5 = ((const itercomp_pair *)(const void *)&a[(i + 2) * n + k])->both_;
                            const unsigned_int_x8 pair6 = (unsigned_int_x8){pair5, pair5, pair5, pair5, pair5, pair5, pair5, pair5};
                            const int_x8 t2 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair6, (short_x16)pair2);
                            c2 = (int_x8)((unsigned_int_x8)c2 + (unsigned_int_x8)t2);
                            const unsigned int pair7 = ((const itercomp_pair *)(const void *)&a[(i + 3) * n + k])->both_;
                            const unsigned_int_x8 pair8 = (unsigned_int_x8){pair7, pair7, pair7, pair7, pair7, pair7, pair7, pair7};
                            const int_x8 t3 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair8, (short_x16)pair2);
                            c3 = (int_x8)((unsigned_int_x8)c3 + (unsigned_int_x8)t3);
                            const unsigned int pair9 = ((const itercomp_pair *)(const void *)&a[(i + 4) * n + k])->both_;
                            const unsigned_int_x8 pair10 = (unsigned_int_x8){pair9, pair9, pair9, pair9, pair9, pair9, pair9, pair9};
                            const int_x8 t4 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair10, (short_x16)pair2);
                            c4 = (int_x8)((unsigned_int_x8)c4 + (unsigned_int_x8)t4);
                            const unsigned int pair11 = ((const itercomp_pair *)(const void *)&a[(i + 5) * n + k])->both_;
                            const unsigned_int_x8 pair12 = (unsigned_int_x8){pair11, pair11, pair11, pair11, pair11, pair11, pair11, pair11};
                            const int_x8 t5 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair12, (short_x16)pair2);
                            c5 = (int_x8)((unsigned_int_x8)c5 + (unsigned_int_x8)t5);
                            const unsigned int pair13 = ((const itercomp_pair *)(const void *)&a[(i + 6) * n + k])->both_;
                            const unsigned_int_x8 pair14 = (unsigned_int_x8){pair13, pair13, pair13, pair13, pair13, pair13, pair13, pair13};
                            const int_x8 t6 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair14, (short_x16)pair2);
                            c6 = (int_x8)((unsigned_int_x8)c6 + (unsigned_int_x8)t6);
                            const unsigned int pair15 = ((const itercomp_pair *)(const void *)&a[(i + 7) * n + k])->both_;
                            const unsigned_int_x8 pair16 = (unsigned_int_x8){pair15, pair15, pair15, pair15, pair15, pair15, pair15, pair15};
                            const int_x8 t7 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair16, (short_x16)pair2);
                            c7 = (int_x8)((unsigned_int_x8)c7 + (unsigned_int_x8)t7);
                        }
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile];
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)((int)a[i * n + k] * b0));
                            c1 = (int_x8)((unsigned_int_x8)c1 + (unsigned_int_x8)((int)a[(i + 1) * n + k] * b0));
                            c2 = (int_x8)((unsigned_int_x8)c2 + (unsigned_int_x8)((int)a[(i + 2) * n + k] * b0));
                            c3 = (int_x8)((unsigned_int_x8)c3 + (unsigned_int_x8)((int)a[(i + 3) * n + k] * b0));
                            c4 = (int_x8)((unsigned_int_x8)c4 + (unsigned_int_x8)((int)a[(i + 4) * n + k] * b0));
                            c5 = (int_x8)((unsigned_int_x8)c5 + (unsigned_int_x8)((int)a[(i + 5) * n + k] * b0));
                            c6 = (int_x8)((unsigned_int_x8)c6 + (unsigned_int_x8)((int)a[(i + 6) * n + k] * b0));
                            c7 = (int_x8)((unsigned_int_x8)c7 + (unsigned_int_x8)((int)a[(i + 7) * n + k] * b0));
                        }
                    }
                    *(int_x8 *)&c[i * n + j] = c0;
                    *(int_x8 *)&c[(i + 1) * n + j] = c1;
                    *(int_x8 *)&c[(i + 2) * n + j] = c2;
                    *(int_x8 *)&c[(i + 3) * n + j] = c3;
                    *(int_x8 *)&c[(i + 4) * n + j] = c4;
                    *(int_x8 *)&c[(i + 5) * n + j] = c5;
                    *(int_x8 *)&c[(i + 6) * n + j] = c6;
                    *(int_x8 *)&c[(i + 7) * n + j] = c7;
                }
                for (; j < j_end0; j += 8) {
                    const long first_lane0 = 0;
                    const long end_lane0 = itercomp_min(8, j_end0 - j);
                    int_x8 c0;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[i * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c0 = t0;
                    }
                    int_x8 c1;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 1) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c1 = t0;
                    }
                    int_x8 c2;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 2) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c2 = t0;
                    }
                    int_x8 c3;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 3) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c3 = t0;
                    }
                    int_x8 c4;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 4) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c4 = t0;
                    }
                    int_x8 c5;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 5) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c5 = t0;
                    }
                    int_x8 c6;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 6) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c6 = t0;
                    }
                    int_x8 c7;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[(i + 7) * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c7 = t0;
                    }
                    {
                        const long k_end0 = itercomp_min(n, k_tile + 512);
                        long k = k_tile;
                        #pragma GCC unroll 1
                        for (; k + 2 <= k_end0; k += 2) {
                            const unsigned int pair0 = ((const itercomp_pair *)(const void *)&a[i * n + k])->both_;
                            const unsigned_int_x8 pair1 = (unsigned_int_x8){pair0, pair0, pair0, pair0, pair0, pair0, pair0, pair0};
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                            int_x8 b1 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + (j - j_tile) % 8 + 8 * k - 8 * k_tile + 8];
                            const unsigned_int_x8 pair2 = ((unsigned_int_x8)b0 & 65535u) | ((unsigned_int_x8)b1 << 16);
                            const int_x8 t0 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair1, (short_x16)pair2);
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)t0);
                            const unsigned int pair3 = ((const itercomp_pair *)(const void *)&a[(i + 1) * n + k])->both_;
                            const unsigned_int_x8 pair4 = (unsigned_int_x8){pair3, pair3, pair3, pair3, pair3, pair3, pair3, pair3};
                            const int_x8 t1 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair4, (short_x16)pair2);
                            c1 = (int_x8)((unsigned_int_x8)c1 + (unsigned_int_x8)t1);
                            const unsigned int pair5 = ((const itercomp_pair *)(const void *)&a[(i + 2) * n + k])->both_;
                            const unsigned_int_x8 pair6 = (unsigned_int_x8){pair5, pair5, pair5, pair5, pair5, pair5, pair5, pair5};
                            const int_x8 t2 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair6, (short_x16)pair2);
                            c2 = (int_x8)((unsigned_int_x8)c2 + (unsigned_int_x8)t2);
                            const unsigned int pair7 = ((const itercomp_pair *)(const void *)&a[(i + 3) * n + k])->both_;
                            const unsigned_int_x8 pair8 = (unsigned_int_x8){pair7, pair7, pair7, pair7, pair7, pair7, pair7, pair7};
                            const int_x8 t3 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair8, (short_x16)pair2);
                            c3 = (int_x8)((unsigned_int_x8)c3 + (unsigned_int_x8)t3);
                            const unsigned int pair9 = ((const itercomp_pair *)(const void *)&a[(i + 4) * n + k])->both_;
                            const unsigned_int_x8 pair10 = (unsigned_int_x8){pair9, pair9, pair9, pair9, pair9, pair9, pair9, pair9};
                            const int_x8 t4 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair10, (short_x16)pair2);
                            c4 = (int_x8)((unsigned_int_x8)c4 + (unsigned_int_x8)t4);
                            const unsigned int pair11 = ((const itercomp_pair *)(const void *)&a[(i + 5) * n + k])->both_;
                            const unsigned_int_x8 pair12 = (unsigned_int_x8){pair11, pair11, pair11, pair11, pair11, pair11, pair11, pair11};
                            const int_x8 t5 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair12, (short_x16)pair2);
                            c5 = (int_x8)((unsigned_int_x8)c5 + (unsigned_int_x8)t5);
                            const unsigned int pair13 = ((const itercomp_pair *)(const void *)&a[(i + 6) * n + k])->both_;
                            const unsigned_int_x8 pair14 = (unsigned_int_x8){pair13, pair13, pair13, pair13, pair13, pair13, pair13, pair13};
                            const int_x8 t6 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair14, (short_x16)pair2);
                            c6 = (int_x8)((unsigned_int_x8)c6 + (unsigned_int_x8)t6);
                            const unsigned int pair15 = ((const itercomp_pair *)(const void *)&a[(i + 7) * n + k])->both_;
                            const unsigned_int_x8 pair16 = (unsigned_int_x8){pair15, pair15, pair15, pair15, pair15, pair15, pair15, pair15};
                            const int_x8 t7 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair16, (short_x16)pair2);
                            c7 = (int_x8)((unsigned_int_x8)c7 + (unsigned_int_x8)t7);
                        }
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[i * n + k] * (unsigned_int_x8)b0));
                            c1 = (int_x8)((unsigned_int_x8)c1 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 1) * n + k] * (unsigned_int_x8)b0));
                            c2 = (int_x8)((unsigned_int_x8)c2 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 2) * n + k] * (unsigned_int_x8)b0));
                            c3 = (int_x8)((unsigned_int_x8)c3 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 3) * n + k] * (unsigned_int_x8)b0));
                            c4 = (int_x8)((unsigned_int_x8)c4 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 4) * n + k] * (unsigned_int_x8)b0));
                            c5 = (int_x8)((unsigned_int_x8)c5 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 5) * n + k] * (unsigned_int_x8)b0));
                            c6 = (int_x8)((unsigned_int_x8)c6 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 6) * n + k] * (unsigned_int_x8)b0));
                            c7 = (int_x8)((unsigned_int_x8)c7 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[(i + 7) * n + k] * (unsigned_int_x8)b0));
                        }
                    }
                    {
                        const int_x8 t0 = c0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[i * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c1;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 1) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c2;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 2) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c3;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 3) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c4;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 4) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c5;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 5) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const int_x8 t0 = c6;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            c[(i + 6) * n + lane + j] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    const int_x8 t0 = c7;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        c[(i + 7) * n + lane + j] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
            }
            for (; i < i_end0; i++) {
                const long j_end0 = itercomp_min(n, j_tile + 256);
                long j = j_tile;
                for (; j + 8 <= j_end0; j += 8) {
                    int_x8 c0 = *(const int_x8 *)&c[i * n + j];
                    {
                        const long k_end0 = itercomp_min(n, k_tile + 512);
                        long k = k_tile;
                        #pragma GCC unroll 1
                        for (; k + 2 <= k_end0; k += 2) {
                            const unsigned int pair0 = ((const itercomp_pair *)(const void *)&a[i * n + k])->both_;
                            const unsigned_int_x8 pair1 = (unsigned_int_x8){pair0, pair0, pair0, pair0, pair0, pair0, pair0, pair0};
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile];
                            int_x8 b1 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile + 8];
                            const unsigned_int_x8 pair2 = ((unsigned_int_x8)b0 & 65535u) | ((unsigned_int_x8)b1 << 16);
                            const int_x8 t0 = (int_x8)__builtin_ia32_pmaddwd256((short_x16)pair1, (short_x16)pair2);
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)t0);
                        }
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + 8 * k - 8 * k_tile];
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)((int)a[i * n + k] * b0));
                        }
                    }
                    *(int_x8 *)&c[i * n + j] = c0;
                }
                for (; j < j_end0; j += 8) {
                    const long first_lane0 = 0;
                    const long end_lane0 = itercomp_min(8, j_end0 - j);
                    int_x8 c0;
                    {
                        int_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = c[i * n + lane + j];
                            __asm__ __volatile__("");
                        }
                        c0 = t0;
                    }
                    {
                        const long k_end0 = itercomp_min(n, k_tile + 512);
                        long k = k_tile;
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            int_x8 b0 = *(const int_x8 *)&b_packed_int[(j - j_tile) / 8 * 4112 + (j - j_tile) % 8 + 8 * k - 8 * k_tile];
                            c0 = (int_x8)((unsigned_int_x8)c0 + (unsigned_int_x8)(int_x8)((unsigned int)(int)a[i * n + k] * (unsigned_int_x8)b0));
                        }
                    }
                    const int_x8 t0 = c0;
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

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_product_i16_0(int n_given, int *c, const short *a, const short *b)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 2, &fits);
    const long c_first = 0;
    const long c_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 2, &fits);
    if (!itercomp_apart(a, a_first, a_end, c, c_first, c_end)) return 0;
    if (!itercomp_apart(b, b_first, b_end, c, c_first, c_end)) return 0;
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
    int *const b_packed_int = (int *)(void *)(start + 0);
    itercomp_product_i16_0_loops(n, c, a, b, b_packed_int);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void product_i16(int n, const int16_t *a, const int16_t *b, int32_t *c)
{
    { if (itercomp_product_i16_0(n, c, a, b)) {} else {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        } } }
}
