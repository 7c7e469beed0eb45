// {"STRUCTURE": "split", "SPLIT_ORDER": "j_i_p", "SPLIT_VECTOR": "j", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 3, "SPLIT_JAM_J": 2, "SPLIT_JAM_P": 1, "SPLIT_TILE_I": 64, "SPLIT_TILE_J": 64, "SPLIT_TILE_P": 128, "SPLIT_PACK_A_1": 0, "SPLIT_PACK_B_2": 1, "SPLIT_PACK_B_3": 0, "SPLIT_PACK_A_4": 1, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 2}
/* The lower triangle of c += a b' + b a'. */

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

/* Loop 1 of rank_2k, by itercomp: STRUCTURE=split, ORDER=j_i_p, VECTOR=j, VECTOR_BYTES=32, JAM_I=3,
   JAM_J=2, JAM_P=1, TILE_I=66, TILE_J=64, TILE_P=128, PACK_A_1=0, PACK_B_2=1, PACK_B_3=0,
   PACK_A_4=1, PAD_BYTES=64, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_rank_2k_0_loops(long n, long k, double *__restrict c, const double *__restrict a,
    const double *__restrict b, double *__restrict b_packed1, double *__restrict a_packed2)
{
    typedef double double_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long j_tile = 0; j_tile < n; j_tile += 64) {
        for (long p_tile = 0; p_tile < k; p_tile += 128) {
            for (long j = j_tile; j < itercomp_min(j_tile + 64, n); j += 8) {
                for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                    if (j_tile >= j - 56 && n >= j + 8) {
                        for (long lane = 0; lane < 8; lane++) {
                            b_packed1[(j - j_tile) / 8 * 1032 + lane + 8 * p - 8 * p_tile] = b[(lane + j) * k + p];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            b_packed1[(j - j_tile) / 8 * 1032 + lane + 8 * p - 8 * p_tile] = (j_tile >= lane + j - 63 && lane + j < n) ? b[(lane + j) * k + p] : 0.0;
                        }
                    }
                }
            }
            for (long j = j_tile; j < itercomp_min(j_tile + 64, n); j += 8) {
                for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                    if (j_tile >= j - 56 && n >= j + 8) {
                        for (long lane = 0; lane < 8; lane++) {
                            a_packed2[(j - j_tile) / 8 * 1032 + lane + 8 * p - 8 * p_tile] = a[(lane + j) * k + p];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            a_packed2[(j - j_tile) / 8 * 1032 + lane + 8 * p - 8 * p_tile] = (j_tile >= lane + j - 63 && lane + j < n) ? a[(lane + j) * k + p] : 0.0;
                        }
                    }
                }
            }
            for (long i_tile = j_tile; i_tile < n; i_tile += 66) {
                const long j_end0 = itercomp_min(j_tile + 64, n);
                long j = j_tile;
                for (; j + 8 <= j_end0; j += 8) {
                    const long i_first15 = itercomp_max(j + 7, i_tile);
                    const long i_end15 = itercomp_min(n, i_tile + 66);
                    for (long j_each = j; j_each < j + 8; j_each++) {
                        const long i_end0 = itercomp_min(itercomp_min(n, i_tile + 66), i_first15);
                        long i = itercomp_max(j_each, i_tile);
                        for (; i + 3 <= i_end0; i += 3) {
                            double c0 = c[i * n + j_each];
                            double c1 = c[(i + 1) * n + j_each];
                            double c2 = c[(i + 2) * n + j_each];
                            #pragma GCC unroll 2
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                                c0 = c0 + (a[i * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                                c1 = c1 + (a[(i + 1) * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 1) * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                                c2 = c2 + (a[(i + 2) * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 2) * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            }
                            c[i * n + j_each] = c0;
                            c[(i + 1) * n + j_each] = c1;
                            c[(i + 2) * n + j_each] = c2;
                        }
                        for (; i < i_end0; i++) {
                            double c0 = c[i * n + j_each];
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                                c0 = c0 + (a[i * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            }
                            c[i * n + j_each] = c0;
                        }
                    }
                    const long i_end0 = i_end15;
                    long i = i_first15;
                    for (; i + 3 <= i_end0; i += 3) {
                        double_x4 c0 = *(const double_x4 *)&c[i * n + j];
                        double_x4 c1 = *(const double_x4 *)&c[i * n + j + 4];
                        double_x4 c2 = *(const double_x4 *)&c[(i + 1) * n + j];
                        double_x4 c3 = *(const double_x4 *)&c[(i + 1) * n + j + 4];
                        double_x4 c4 = *(const double_x4 *)&c[(i + 2) * n + j];
                        double_x4 c5 = *(const double_x4 *)&c[(i + 2) * n + j + 4];
                        #pragma GCC unroll 2
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            double_x4 b0 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile];
                            double_x4 a0 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile];
                            c0 = c0 + (a[i * k + p] * b0 + b[i * k + p] * a0);
                            double_x4 b1 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile + 4];
                            double_x4 a1 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile + 4];
                            c1 = c1 + (a[i * k + p] * b1 + b[i * k + p] * a1);
                            c2 = c2 + (a[(i + 1) * k + p] * b0 + b[(i + 1) * k + p] * a0);
                            c3 = c3 + (a[(i + 1) * k + p] * b1 + b[(i + 1) * k + p] * a1);
                            c4 = c4 + (a[(i + 2) * k + p] * b0 + b[(i + 2) * k + p] * a0);
                            c5 = c5 + (a[(i + 2) * k + p] * b1 + b[(i + 2) * k + p] * a1);
                        }
                        *(double_x4 *)&c[i * n + j] = c0;
                        *(double_x4 *)&c[i * n + j + 4] = c1;
                        *(double_x4 *)&c[(i + 1) * n + j] = c2;
                        *(double_x4 *)&c[(i + 1) * n + j + 4] = c3;
                        *(double_x4 *)&c[(i + 2) * n + j] = c4;
                        *(double_x4 *)&c[(i + 2) * n + j + 4] = c5;
                    }
                    for (; i < i_end0; i++) {
                        double_x4 c0 = *(const double_x4 *)&c[i * n + j];
                        double_x4 c1 = *(const double_x4 *)&c[i * n + j + 4];
                        #pragma GCC unroll 1
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            double_x4 b0 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile];
                            double_x4 a0 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile];
                            c0 = c0 + (a[i * k + p] * b0 + b[i * k + p] * a0);
                            double_x4 b1 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile + 4];
                            double_x4 a1 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + 8 * p - 8 * p_tile + 4];
                            c1 = c1 + (a[i * k + p] * b1 + b[i * k + p] * a1);
                        }
                        *(double_x4 *)&c[i * n + j] = c0;
                        *(double_x4 *)&c[i * n + j + 4] = c1;
                    }
                }
                for (; j + 4 <= j_end0; j += 4) {
                    const long i_first15 = itercomp_max(j + 3, i_tile);
                    const long i_end15 = itercomp_min(n, i_tile + 66);
                    for (long j_each = j; j_each < j + 4; j_each++) {
                        const long i_end0 = itercomp_min(itercomp_min(n, i_tile + 66), i_first15);
                        long i = itercomp_max(j_each, i_tile);
                        for (; i + 3 <= i_end0; i += 3) {
                            double c0 = c[i * n + j_each];
                            double c1 = c[(i + 1) * n + j_each];
                            double c2 = c[(i + 2) * n + j_each];
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                                c0 = c0 + (a[i * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                                c1 = c1 + (a[(i + 1) * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 1) * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                                c2 = c2 + (a[(i + 2) * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 2) * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            }
                            c[i * n + j_each] = c0;
                            c[(i + 1) * n + j_each] = c1;
                            c[(i + 2) * n + j_each] = c2;
                        }
                        for (; i < i_end0; i++) {
                            double c0 = c[i * n + j_each];
                            #pragma GCC unroll 1
                            for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                                c0 = c0 + (a[i * k + p] * b_packed1[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j_each - j_tile) / 8 * 1032 + (j_each - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            }
                            c[i * n + j_each] = c0;
                        }
                    }
                    const long i_end0 = i_end15;
                    long i = i_first15;
                    for (; i + 3 <= i_end0; i += 3) {
                        double_x4 c0 = *(const double_x4 *)&c[i * n + j];
                        double_x4 c1 = *(const double_x4 *)&c[(i + 1) * n + j];
                        double_x4 c2 = *(const double_x4 *)&c[(i + 2) * n + j];
                        #pragma GCC unroll 1
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            double_x4 b0 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile];
                            double_x4 a0 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile];
                            c0 = c0 + (a[i * k + p] * b0 + b[i * k + p] * a0);
                            c1 = c1 + (a[(i + 1) * k + p] * b0 + b[(i + 1) * k + p] * a0);
                            c2 = c2 + (a[(i + 2) * k + p] * b0 + b[(i + 2) * k + p] * a0);
                        }
                        *(double_x4 *)&c[i * n + j] = c0;
                        *(double_x4 *)&c[(i + 1) * n + j] = c1;
                        *(double_x4 *)&c[(i + 2) * n + j] = c2;
                    }
                    for (; i < i_end0; i++) {
                        double_x4 c0 = *(const double_x4 *)&c[i * n + j];
                        #pragma GCC unroll 1
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            double_x4 b0 = *(const double_x4 *)&b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile];
                            double_x4 a0 = *(const double_x4 *)&a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile];
                            c0 = c0 + (a[i * k + p] * b0 + b[i * k + p] * a0);
                        }
                        *(double_x4 *)&c[i * n + j] = c0;
                    }
                }
                for (; j < j_end0; j++) {
                    const long i_end0 = itercomp_min(n, i_tile + 66);
                    long i = itercomp_max(j, i_tile);
                    for (; i + 3 <= i_end0; i += 3) {
                        double c0 = c[i * n + j];
                        double c1 = c[(i + 1) * n + j];
                        double c2 = c[(i + 2) * n + j];
                        #pragma GCC unroll 1
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            c0 = c0 + (a[i * k + p] * b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            c1 = c1 + (a[(i + 1) * k + p] * b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 1) * k + p] * a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile]);
                            c2 = c2 + (a[(i + 2) * k + p] * b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile] + b[(i + 2) * k + p] * a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile]);
                        }
                        c[i * n + j] = c0;
                        c[(i + 1) * n + j] = c1;
                        c[(i + 2) * n + j] = c2;
                    }
                    for (; i < i_end0; i++) {
                        double c0 = c[i * n + j];
                        #pragma GCC unroll 1
                        for (long p = p_tile; p < itercomp_min(k, p_tile + 128); p++) {
                            c0 = c0 + (a[i * k + p] * b_packed1[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile] + b[i * k + p] * a_packed2[(j - j_tile) / 8 * 1032 + (j - j_tile) % 8 + 8 * p - 8 * p_tile]);
                        }
                        c[i * n + j] = c0;
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_rank_2k_0(int k_given, int n_given, double *c, const double *a, const double *b)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    const long k __attribute__((unused)) = (long)k_given;
    if (!(k >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(k >= 0)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = itercomp_times(itercomp_times(n - 1, k, &fits) + k - 1 + 1, 8, &fits);
    const long c_first = 0;
    const long c_end = itercomp_times(itercomp_times(n - 1, n, &fits) + n - 1 + 1, 8, &fits);
    const long b_first = 0;
    const long b_end = itercomp_times(itercomp_times(n - 1, k, &fits) + k - 1 + 1, 8, &fits);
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
    double *const b_packed1 = (double *)(void *)(start + 0);
    double *const a_packed2 = (double *)(void *)(start + 66048);
    itercomp_rank_2k_0_loops(n, k, c, a, b, b_packed1, a_packed2);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void rank_2k(int n, int k, const double *a, const double *b, double *c)
{
    { if (itercomp_rank_2k_0(k, n, c, a, b)) {} else {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            double sum = c[i * n + j];
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[j * k + p] + b[i * k + p] * a[j * k + p];
            c[i * n + j] = sum;
        } } }
}
