// {"STRUCTURE": "split", "SPLIT_STRIP_I": 256, "SPLIT_STRIP_J": 349, "SPLIT_B6_ORDER": "j_k", "SPLIT_B6_VECTOR": "none", "SPLIT_B6_VECTOR_BYTES": 32, "SPLIT_B6_JAM_J": 8, "SPLIT_B6_JAM_K": 2, "SPLIT_B6_TILE_J": 349, "SPLIT_B6_TILE_K": 700, "SPLIT_B6_PACK_V": 0, "SPLIT_B6_PAD_BYTES": 64, "SPLIT_B6_PREFETCH": 0, "SPLIT_B6_UNROLL": 1, "SPLIT_B7_ORDER": "j_k", "SPLIT_B7_VECTOR": "k", "SPLIT_B7_VECTOR_BYTES": 32, "SPLIT_B7_JAM_J": 3, "SPLIT_B7_JAM_K": 1, "SPLIT_B7_TILE_J": 349, "SPLIT_B7_TILE_K": 700, "SPLIT_B7_PACK_ALONG_1": 0, "SPLIT_B7_PACK_V": 0, "SPLIT_B7_PAD_BYTES": 64, "SPLIT_B7_PREFETCH": 0, "SPLIT_B7_UNROLL": 1}
#include <math.h>

/* Makes n rows of length d orthonormal, in place. */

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

/* Loop 1 of gram_schmidt, by itercomp: STRUCTURE=split, STRIP_I=256, STRIP_J=349, B6_ORDER=j_k,
   B6_VECTOR=none, B6_VECTOR_BYTES=0, B6_JAM_J=8, B6_JAM_K=2, B6_TILE_J=0, B6_TILE_K=0, B6_PACK_V=0,
   B6_PAD_BYTES=0, B6_UNROLL=1, B7_ORDER=j_k, B7_VECTOR=k, B7_VECTOR_BYTES=32, B7_JAM_J=3,
   B7_JAM_K=1, B7_TILE_J=0, B7_TILE_K=0, B7_PACK_ALONG_1=0, B7_PACK_V=0, B7_PAD_BYTES=0,
   B7_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_gram_schmidt_0_loops(long n, long d, double *__restrict v, double *__restrict square_1,
    double *__restrict along_1)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    double length_1[1] __attribute__((unused)) = {0};
    for (long i_strip = 0; i_strip < n; i_strip += 256) {
        for (long i = i_strip; i < itercomp_min(n, i_strip + 256); i++) {
            double square0 = 0;
            square0 = 0.0;
            square_1[i - i_strip] = square0;
        }
        for (long i = i_strip; i < itercomp_min(i_strip + 256, n); i++) {
            {
                double square0 = square_1[i - i_strip];
                for (long k = 0; k < d; k++) {
                    square0 = square0 + v[i * d + k] * v[i * d + k];
                }
                square_1[i - i_strip] = square0;
            }
            double length0 = 0;
            length0 = __builtin_sqrt(square_1[i - i_strip]);
            length_1[0] = length0;
            for (long k = 0; k < d; k++) {
                double v0 = v[i * d + k];
                v0 = v0 / length_1[0];
                v[i * d + k] = v0;
            }
            for (long j_strip = i + 1; j_strip < n; j_strip += 349) {
                for (long j = j_strip; j < itercomp_min(n, j_strip + 349); j++) {
                    double along0 = 0;
                    along0 = 0.0;
                    along_1[j - j_strip] = along0;
                }
                {
                    const long j_end0 = itercomp_min(n, j_strip + 349);
                    long j = j_strip;
                    for (; j + 8 <= j_end0; j += 8) {
                        double along0 = along_1[j - j_strip];
                        double along1 = along_1[j - j_strip + 1];
                        double along2 = along_1[j - j_strip + 2];
                        double along3 = along_1[j - j_strip + 3];
                        double along4 = along_1[j - j_strip + 4];
                        double along5 = along_1[j - j_strip + 5];
                        double along6 = along_1[j - j_strip + 6];
                        double along7 = along_1[j - j_strip + 7];
                        {
                            const long k_end0 = d;
                            long k = 0;
                            for (; k + 2 <= k_end0; k += 2) {
                                along0 = along0 + v[i * d + k] * v[j * d + k];
                                along0 = along0 + v[i * d + k + 1] * v[j * d + k + 1];
                                along1 = along1 + v[i * d + k] * v[(j + 1) * d + k];
                                along1 = along1 + v[i * d + k + 1] * v[(j + 1) * d + k + 1];
                                along2 = along2 + v[i * d + k] * v[(j + 2) * d + k];
                                along2 = along2 + v[i * d + k + 1] * v[(j + 2) * d + k + 1];
                                along3 = along3 + v[i * d + k] * v[(j + 3) * d + k];
                                along3 = along3 + v[i * d + k + 1] * v[(j + 3) * d + k + 1];
                                along4 = along4 + v[i * d + k] * v[(j + 4) * d + k];
                                along4 = along4 + v[i * d + k + 1] * v[(j + 4) * d + k + 1];
                                along5 = along5 + v[i * d + k] * v[(j + 5) * d + k];
                                along5 = along5 + v[i * d + k + 1] * v[(j + 5) * d + k + 1];
                                along6 = along6 + v[i * d + k] * v[(j + 6) * d + k];
                                along6 = along6 + v[i * d + k + 1] * v[(j + 6) * d + k + 1];
                                along7 = along7 + v[i * d + k] * v[(j + 7) * d + k];
                                along7 = along7 + v[i * d + k + 1] * v[(j + 7) * d + k + 1];
                            }
                            #pragma GCC unroll 1
                            for (; k < k_end0; k++) {
                                along0 = along0 + v[i * d + k] * v[j * d + k];
                                along1 = along1 + v[i * d + k] * v[(j + 1) * d + k];
                                along2 = along2 + v[i * d + k] * v[(j + 2) * d + k];
                                along3 = along3 + v[i * d + k] * v[(j + 3) * d + k];
                                along4 = along4 + v[i * d + k] * v[(j + 4) * d + k];
                                along5 = along5 + v[i * d + k] * v[(j + 5) * d + k];
                                along6 = along6 + v[i * d + k] * v[(j + 6) * d + k];
                                along7 = along7 + v[i * d + k] * v[(j + 7) * d + k];
                            }
                        }
                        along_1[j - j_strip] = along0;
                        along_1[j - j_strip + 1] = along1;
                        along_1[j - j_strip + 2] = along2;
                        along_1[j - j_strip + 3] = along3;
                        along_1[j - j_strip + 4] = along4;
                        along_1[j - j_strip + 5] = along5;
                        along_1[j - j_strip + 6] = along6;
                        along_1[j - j_strip + 7] = along7;
                    }
                    for (; j < j_end0; j++) {
                        double along0 = along_1[j - j_strip];
                        {
                            const long k_end0 = d;
                            long k = 0;
                            #pragma GCC unroll 1
                            for (; k + 2 <= k_end0; k += 2) {
                                along0 = along0 + v[i * d + k] * v[j * d + k];
                                along0 = along0 + v[i * d + k + 1] * v[j * d + k + 1];
                            }
                            #pragma GCC unroll 1
                            for (; k < k_end0; k++) {
                                along0 = along0 + v[i * d + k] * v[j * d + k];
                            }
                        }
                        along_1[j - j_strip] = along0;
                    }
                }
                const long j_end0 = itercomp_min(n, j_strip + 349);
                long j = j_strip;
                for (; j + 3 <= j_end0; j += 3) {
                    const long k_end0 = d;
                    long k = 0;
                    if (k + 4 <= k_end0) {
                        k = k_end0 - 4;
                        double_x4 v0 = *(const double_x4 *)&v[j * d + k];
                        double_x4 v1 = *(const double_x4 *)&v[(j + 1) * d + k];
                        double_x4 v2 = *(const double_x4 *)&v[(j + 2) * d + k];
                        double_x4 v3 = *(const double_x4 *)&v[i * d + k];
                        v0 = v0 - along_1[j - j_strip] * v3;
                        v1 = v1 - along_1[j - j_strip + 1] * v3;
                        v2 = v2 - along_1[j - j_strip + 2] * v3;
                        k = 0;
                        for (; k + 4 < k_end0; k += 4) {
                            double_x4 v4 = *(const double_x4 *)&v[j * d + k];
                            double_x4 v5 = *(const double_x4 *)&v[(j + 1) * d + k];
                            double_x4 v6 = *(const double_x4 *)&v[(j + 2) * d + k];
                            double_x4 v7 = *(const double_x4 *)&v[i * d + k];
                            v4 = v4 - along_1[j - j_strip] * v7;
                            v5 = v5 - along_1[j - j_strip + 1] * v7;
                            v6 = v6 - along_1[j - j_strip + 2] * v7;
                            *(double_x4 *)&v[j * d + k] = v4;
                            *(double_x4 *)&v[(j + 1) * d + k] = v5;
                            *(double_x4 *)&v[(j + 2) * d + k] = v6;
                        }
                        k = k_end0 - 4;
                        *(double_x4 *)&v[j * d + k] = v0;
                        *(double_x4 *)&v[(j + 1) * d + k] = v1;
                        *(double_x4 *)&v[(j + 2) * d + k] = v2;
                    } else {
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            double v0 = v[j * d + k];
                            double v1 = v[(j + 1) * d + k];
                            double v2 = v[(j + 2) * d + k];
                            double v3 = v[i * d + k];
                            v0 = v0 - along_1[j - j_strip] * v3;
                            v1 = v1 - along_1[j - j_strip + 1] * v3;
                            v2 = v2 - along_1[j - j_strip + 2] * v3;
                            v[j * d + k] = v0;
                            v[(j + 1) * d + k] = v1;
                            v[(j + 2) * d + k] = v2;
                        }
                    }
                }
                for (; j < j_end0; j++) {
                    const long k_end0 = d;
                    long k = 0;
                    if (k + 4 <= k_end0) {
                        k = k_end0 - 4;
                        double_x4 v0 = *(const double_x4 *)&v[j * d + k];
                        double_x4 v1 = *(const double_x4 *)&v[i * d + k];
                        v0 = v0 - along_1[j - j_strip] * v1;
                        k = 0;
                        #pragma GCC unroll 1
                        for (; k + 4 < k_end0; k += 4) {
                            double_x4 v2 = *(const double_x4 *)&v[j * d + k];
                            double_x4 v3 = *(const double_x4 *)&v[i * d + k];
                            v2 = v2 - along_1[j - j_strip] * v3;
                            *(double_x4 *)&v[j * d + k] = v2;
                        }
                        k = k_end0 - 4;
                        *(double_x4 *)&v[j * d + k] = v0;
                    } else {
                        #pragma GCC unroll 1
                        for (; k < k_end0; k++) {
                            double v0 = v[j * d + k];
                            double v1 = v[i * d + k];
                            v0 = v0 - along_1[j - j_strip] * v1;
                            v[j * d + k] = v0;
                        }
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_gram_schmidt_0(int d_given, int n_given, double *v)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    const long d __attribute__((unused)) = (long)d_given;
    if (!(d >= 1)) return 0;
    if (!(n >= 2)) return 0;
    if (!(d >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(d - 1 < d)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x16384\n"
            ".pushsection .bss.itercomp_pool1_32x16384,\"awG\",%nobits,itercomp_pool1_32x16384,comdat\n"
            ".weak itercomp_pool1_32x16384\n"
            ".hidden itercomp_pool1_32x16384\n"
            ".balign 64\n"
            "itercomp_pool1_32x16384: .zero 524288\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x16384[] __asm__("itercomp_pool1_32x16384");
    char *const pool = itercomp_pool1_32x16384;
    const long slot = itercomp_claim(pool, 32, 16384, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    double *const square_1 = (double *)(void *)(start + 0);
    double *const along_1 = (double *)(void *)(start + 2048);
    itercomp_gram_schmidt_0_loops(n, d, v, square_1, along_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void gram_schmidt(int n, int d, double v[n][d])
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
if (itercomp_gram_schmidt_0(d, n, (double *)v)) {} else {
#pragma GCC diagnostic pop

    for (int i = 0; i < n; i++) {
        double square = 0;
        for (int k = 0; k < d; k++)
            square += v[i][k] * v[i][k];
        const double length = sqrt(square);
        for (int k = 0; k < d; k++)
            v[i][k] /= length;
        for (int j = i + 1; j < n; j++) {
            double along = 0;
            for (int k = 0; k < d; k++)
                along += v[i][k] * v[j][k];
            for (int k = 0; k < d; k++)
                v[j][k] -= along * v[i][k];
        }
    } } }
}
