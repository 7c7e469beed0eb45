// {"STRUCTURE": "split", "SPLIT_ORDER": "i_j", "SPLIT_VECTOR": "none", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_I": 10, "SPLIT_JAM_J": 2, "SPLIT_TILE_I": 4000, "SPLIT_TILE_J": 4000, "SPLIT_PACK_A": 0, "SPLIT_PACK_B": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 1}
#include <stdint.h>

/* Levenshtein's table, whose first row and column are given. */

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

/* Loop 1 of edit_distance, by itercomp: STRUCTURE=split, ORDER=i_j, VECTOR=none, VECTOR_BYTES=0,
   JAM_I=10, JAM_J=2, TILE_I=0, TILE_J=0, PACK_A=0, PACK_B=0, PAD_BYTES=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_edit_distance_0_loops(long m, long n, int *__restrict table,
    const unsigned char *__restrict a, const unsigned char *__restrict b)
{
    __asm__ __volatile__("" : : : "memory");
    const long i_end0 = m + 1;
    long i = 1;
    for (; i + 10 <= i_end0; i += 10) {
        const long j_end0 = n + 1;
        long j = 1;
        for (; j + 2 <= j_end0; j += 2) {
            int change0 = table[(i - 1) * (n + 1) + j - 1] + ((int)a[i - 1] != (int)b[j - 1]);
            int gap0 = table[(i - 1) * (n + 1) + j] < table[i * (n + 1) + j - 1] ? table[(i - 1) * (n + 1) + j] : table[i * (n + 1) + j - 1];
            table[i * (n + 1) + j] = change0 < gap0 + 1 ? change0 : (gap0 + 1);
            int change1 = table[(i - 1) * (n + 1) + j] + ((int)a[i - 1] != (int)b[j]);
            int gap1 = table[(i - 1) * (n + 1) + j + 1] < table[i * (n + 1) + j] ? table[(i - 1) * (n + 1) + j + 1] : table[i * (n + 1) + j];
            table[i * (n + 1) + j + 1] = change1 < gap1 + 1 ? change1 : (gap1 + 1);
            int change2 = table[i * (n + 1) + j - 1] + ((int)a[i] != (int)b[j - 1]);
            int gap2 = table[i * (n + 1) + j] < table[(i + 1) * (n + 1) + j - 1] ? table[i * (n + 1) + j] : table[(i + 1) * (n + 1) + j - 1];
            table[(i + 1) * (n + 1) + j] = change2 < gap2 + 1 ? change2 : (gap2 + 1);
            int change3 = table[i * (n + 1) + j] + ((int)a[i] != (int)b[j]);
            int gap3 = table[i * (n + 1) + j + 1] < table[(i + 1) * (n + 1) + j] ? table[i * (n + 1) + j + 1] : table[(i + 1) * (n + 1) + j];
            table[(i + 1) * (n + 1) + j + 1] = change3 < gap3 + 1 ? change3 : (gap3 + 1);
            int change4 = table[(i + 1) * (n + 1) + j - 1] + ((int)a[i + 1] != (int)b[j - 1]);
            int gap4 = table[(i + 1) * (n + 1) + j] < table[(i + 2) * (n + 1) + j - 1] ? table[(i + 1) * (n + 1) + j] : table[(i + 2) * (n + 1) + j - 1];
            table[(i + 2) * (n + 1) + j] = change4 < gap4 + 1 ? change4 : (gap4 + 1);
            int change5 = table[(i + 1) * (n + 1) + j] + ((int)a[i + 1] != (int)b[j]);
            int gap5 = table[(i + 1) * (n + 1) + j + 1] < table[(i + 2) * (n + 1) + j] ? table[(i + 1) * (n + 1) + j + 1] : table[(i + 2) * (n + 1) + j];
            table[(i + 2) * (n + 1) + j + 1] = change5 < gap5 + 1 ? change5 : (gap5 + 1);
            int change6 = table[(i + 2) * (n + 1) + j - 1] + ((int)a[i + 2] != (int)b[j - 1]);
            int gap6 = table[(i + 2) * (n + 1) + j] < table[(i + 3) * (n + 1) + j - 1] ? table[(i + 2) * (n + 1) + j] : table[(i + 3) * (n + 1) + j - 1];
            table[(i + 3) * (n + 1) + j] = change6 < gap6 + 1 ? change6 : (gap6 + 1);
            int change7 = table[(i + 2) * (n + 1) + j] + ((int)a[i + 2] != (int)b[j]);
            int gap7 = table[(i + 2) * (n + 1) + j + 1] < table[(i + 3) * (n + 1) + j] ? table[(i + 2) * (n + 1) + j + 1] : table[(i + 3) * (n + 1) + j];
            table[(i + 3) * (n + 1) + j + 1] = change7 < gap7 + 1 ? change7 : (gap7 + 1);
            int change8 = table[(i + 3) * (n + 1) + j - 1] + ((int)a[i + 3] != (int)b[j - 1]);
            int gap8 = table[(i + 3) * (n + 1) + j] < table[(i + 4) * (n + 1) + j - 1] ? table[(i + 3) * (n + 1) + j] : table[(i + 4) * (n + 1) + j - 1];
            table[(i + 4) * (n + 1) + j] = change8 < gap8 + 1 ? change8 : (gap8 + 1);
            int change9 = table[(i + 3) * (n + 1) + j] + ((int)a[i + 3] != (int)b[j]);
            int gap9 = table[(i + 3) * (n + 1) + j + 1] < table[(i + 4) * (n + 1) + j] ? table[(i + 3) * (n + 1) + j + 1] : table[(i + 4) * (n + 1) + j];
            table[(i + 4) * (n + 1) + j + 1] = change9 < gap9 + 1 ? change9 : (gap9 + 1);
            int change10 = table[(i + 4) * (n + 1) + j - 1] + ((int)a[i + 4] != (int)b[j - 1]);
            int gap10 = table[(i + 4) * (n + 1) + j] < table[(i + 5) * (n + 1) + j - 1] ? table[(i + 4) * (n + 1) + j] : table[(i + 5) * (n + 1) + j - 1];
            table[(i + 5) * (n + 1) + j] = change10 < gap10 + 1 ? change10 : (gap10 + 1);
            int change11 = table[(i + 4) * (n + 1) + j] + ((int)a[i + 4] != (int)b[j]);
            int gap11 = table[(i + 4) * (n + 1) + j + 1] < table[(i + 5) * (n + 1) + j] ? table[(i + 4) * (n + 1) + j + 1] : table[(i + 5) * (n + 1) + j];
            table[(i + 5) * (n + 1) + j + 1] = change11 < gap11 + 1 ? change11 : (gap11 + 1);
            int change12 = table[(i + 5) * (n + 1) + j - 1] + ((int)a[i + 5] != (int)b[j - 1]);
            int gap12 = table[(i + 5) * (n + 1) + j] < table[(i + 6) * (n + 1) + j - 1] ? table[(i + 5) * (n + 1) + j] : table[(i + 6) * (n + 1) + j - 1];
            table[(i + 6) * (n + 1) + j] = change12 < gap12 + 1 ? change12 : (gap12 + 1);
            int change13 = table[(i + 5) * (n + 1) + j] + ((int)a[i + 5] != (int)b[j]);
            int gap13 = table[(i + 5) * (n + 1) + j + 1] < table[(i + 6) * (n + 1) + j] ? table[(i + 5) * (n + 1) + j + 1] : table[(i + 6) * (n + 1) + j];
            table[(i + 6) * (n + 1) + j + 1] = change13 < gap13 + 1 ? change13 : (gap13 + 1);
            int change14 = table[(i + 6) * (n + 1) + j - 1] + ((int)a[i + 6] != (int)b[j - 1]);
            int gap14 = table[(i + 6) * (n + 1) + j] < table[(i + 7) * (n + 1) + j - 1] ? table[(i + 6) * (n + 1) + j] : table[(i + 7) * (n + 1) + j - 1];
            table[(i + 7) * (n + 1) + j] = change14 < gap14 + 1 ? change14 : (gap14 + 1);
            int change15 = table[(i + 6) * (n + 1) + j] + ((int)a[i + 6] != (int)b[j]);
            int gap15 = table[(i + 6) * (n + 1) + j + 1] < table[(i + 7) * (n + 1) + j] ? table[(i + 6) * (n + 1) + j + 1] : table[(i + 7) * (n + 1) + j];
            table[(i + 7) * (n + 1) + j + 1] = change15 < gap15 + 1 ? change15 : (gap15 + 1);
            int change16 = table[(i + 7) * (n + 1) + j - 1] + ((int)a[i + 7] != (int)b[j - 1]);
            int gap16 = table[(i + 7) * (n + 1) + j] < table[(i + 8) * (n + 1) + j - 1] ? table[(i + 7) * (n + 1) + j] : table[(i + 8) * (n + 1) + j - 1];
            table[(i + 8) * (n + 1) + j] = change16 < gap16 + 1 ? change16 : (gap16 + 1);
            int change17 = table[(i + 7) * (n + 1) + j] + ((int)a[i + 7] != (int)b[j]);
            int gap17 = table[(i + 7) * (n + 1) + j + 1] < table[(i + 8) * (n + 1) + j] ? table[(i + 7) * (n + 1) + j + 1] : table[(i + 8) * (n + 1) + j];
            table[(i + 8) * (n + 1) + j + 1] = change17 < gap17 + 1 ? change17 : (gap17 + 1);
            int change18 = table[(i + 8) * (n + 1) + j - 1] + ((int)a[i + 8] != (int)b[j - 1]);
            int gap18 = table[(i + 8) * (n + 1) + j] < table[(i + 9) * (n + 1) + j - 1] ? table[(i + 8) * (n + 1) + j] : table[(i + 9) * (n + 1) + j - 1];
            table[(i + 9) * (n + 1) + j] = change18 < gap18 + 1 ? change18 : (gap18 + 1);
            int change19 = table[(i + 8) * (n + 1) + j] + ((int)a[i + 8] != (int)b[j]);
            int gap19 = table[(i + 8) * (n + 1) + j + 1] < table[(i + 9) * (n + 1) + j] ? table[(i + 8) * (n + 1) + j + 1] : table[(i + 9) * (n + 1) + j];
            table[(i + 9) * (n + 1) + j + 1] = change19 < gap19 + 1 ? change19 : (gap19 + 1);
        }
        #pragma GCC unroll 1
        for (; j < j_end0; j++) {
            int change0 = table[(i - 1) * (n + 1) + j - 1] + ((int)a[i - 1] != (int)b[j - 1]);
            int gap0 = table[(i - 1) * (n + 1) + j] < table[i * (n + 1) + j - 1] ? table[(i - 1) * (n + 1) + j] : table[i * (n + 1) + j - 1];
            table[i * (n + 1) + j] = change0 < gap0 + 1 ? change0 : (gap0 + 1);
            int change1 = table[i * (n + 1) + j - 1] + ((int)a[i] != (int)b[j - 1]);
            int gap1 = table[i * (n + 1) + j] < table[(i + 1) * (n + 1) + j - 1] ? table[i * (n + 1) + j] : table[(i + 1) * (n + 1) + j - 1];
            table[(i + 1) * (n + 1) + j] = change1 < gap1 + 1 ? change1 : (gap1 + 1);
            int change2 = table[(i + 1) * (n + 1) + j - 1] + ((int)a[i + 1] != (int)b[j - 1]);
            int gap2 = table[(i + 1) * (n + 1) + j] < table[(i + 2) * (n + 1) + j - 1] ? table[(i + 1) * (n + 1) + j] : table[(i + 2) * (n + 1) + j - 1];
            table[(i + 2) * (n + 1) + j] = change2 < gap2 + 1 ? change2 : (gap2 + 1);
            int change3 = table[(i + 2) * (n + 1) + j - 1] + ((int)a[i + 2] != (int)b[j - 1]);
            int gap3 = table[(i + 2) * (n + 1) + j] < table[(i + 3) * (n + 1) + j - 1] ? table[(i + 2) * (n + 1) + j] : table[(i + 3) * (n + 1) + j - 1];
            table[(i + 3) * (n + 1) + j] = change3 < gap3 + 1 ? change3 : (gap3 + 1);
            int change4 = table[(i + 3) * (n + 1) + j - 1] + ((int)a[i + 3] != (int)b[j - 1]);
            int gap4 = table[(i + 3) * (n + 1) + j] < table[(i + 4) * (n + 1) + j - 1] ? table[(i + 3) * (n + 1) + j] : table[(i + 4) * (n + 1) + j - 1];
            table[(i + 4) * (n + 1) + j] = change4 < gap4 + 1 ? change4 : (gap4 + 1);
            int change5 = table[(i + 4) * (n + 1) + j - 1] + ((int)a[i + 4] != (int)b[j - 1]);
            int gap5 = table[(i + 4) * (n + 1) + j] < table[(i + 5) * (n + 1) + j - 1] ? table[(i + 4) * (n + 1) + j] : table[(i + 5) * (n + 1) + j - 1];
            table[(i + 5) * (n + 1) + j] = change5 < gap5 + 1 ? change5 : (gap5 + 1);
            int change6 = table[(i + 5) * (n + 1) + j - 1] + ((int)a[i + 5] != (int)b[j - 1]);
            int gap6 = table[(i + 5) * (n + 1) + j] < table[(i + 6) * (n + 1) + j - 1] ? table[(i + 5) * (n + 1) + j] : table[(i + 6) * (n + 1) + j - 1];
            table[(i + 6) * (n + 1) + j] = change6 < gap6 + 1 ? change6 : (gap6 + 1);
            int change7 = table[(i + 6) * (n + 1) + j - 1] + ((int)a[i + 6] != (int)b[j - 1]);
            int gap7 = table[(i + 6) * (n + 1) + j] < table[(i + 7) * (n + 1) + j - 1] ? table[(i + 6) * (n + 1) + j] : table[(i + 7) * (n + 1) + j - 1];
            table[(i + 7) * (n + 1) + j] = change7 < gap7 + 1 ? change7 : (gap7 + 1);
            int change8 = table[(i + 7) * (n + 1) + j - 1] + ((int)a[i + 7] != (int)b[j - 1]);
            int gap8 = table[(i + 7) * (n + 1) + j] < table[(i + 8) * (n + 1) + j - 1] ? table[(i + 7) * (n + 1) + j] : table[(i + 8) * (n + 1) + j - 1];
            table[(i + 8) * (n + 1) + j] = change8 < gap8 + 1 ? change8 : (gap8 + 1);
            int change9 = table[(i + 8) * (n + 1) + j - 1] + ((int)a[i + 8] != (int)b[j - 1]);
            int gap9 = table[(i + 8) * (n + 1) + j] < table[(i + 9) * (n + 1) + j - 1] ? table[(i + 8) * (n + 1) + j] : table[(i + 9) * (n + 1) + j - 1];
            table[(i + 9) * (n + 1) + j] = change9 < gap9 + 1 ? change9 : (gap9 + 1);
        }
    }
    for (; i < i_end0; i++) {
        const long j_end0 = n + 1;
        long j = 1;
        #pragma GCC unroll 1
        for (; j + 2 <= j_end0; j += 2) {
            int change0 = table[(i - 1) * (n + 1) + j - 1] + ((int)a[i - 1] != (int)b[j - 1]);
            int gap0 = table[(i - 1) * (n + 1) + j] < table[i * (n + 1) + j - 1] ? table[(i - 1) * (n + 1) + j] : table[i * (n + 1) + j - 1];
            table[i * (n + 1) + j] = change0 < gap0 + 1 ? change0 : (gap0 + 1);
            int change1 = table[(i - 1) * (n + 1) + j] + ((int)a[i - 1] != (int)b[j]);
            int gap1 = table[(i - 1) * (n + 1) + j + 1] < table[i * (n + 1) + j] ? table[(i - 1) * (n + 1) + j + 1] : table[i * (n + 1) + j];
            table[i * (n + 1) + j + 1] = change1 < gap1 + 1 ? change1 : (gap1 + 1);
        }
        #pragma GCC unroll 1
        for (; j < j_end0; j++) {
            int change0 = table[(i - 1) * (n + 1) + j - 1] + ((int)a[i - 1] != (int)b[j - 1]);
            int gap0 = table[(i - 1) * (n + 1) + j] < table[i * (n + 1) + j - 1] ? table[(i - 1) * (n + 1) + j] : table[i * (n + 1) + j - 1];
            table[i * (n + 1) + j] = change0 < gap0 + 1 ? change0 : (gap0 + 1);
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_edit_distance_0(int m_given, int n_given, int *table, const unsigned char *a,
    const unsigned char *b)
{
    int fits = 1;
    const long m __attribute__((unused)) = (long)m_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(m >= 1)) return 0;
    if (!(n >= 1)) return 0;
    if (!(n >= -1)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n < n + 1)) return 0;
    /* What is written overlaps nothing else. */
    const long a_first = 0;
    const long a_end = m - 1 + 1;
    const long table_first = 0;
    const long table_end = itercomp_times(itercomp_times(m, n + 1, &fits) + n + 1, 4, &fits);
    const long b_first = 0;
    const long b_end = n - 1 + 1;
    if (!itercomp_apart(a, a_first, a_end, table, table_first, table_end)) return 0;
    if (!itercomp_apart(b, b_first, b_end, table, table_first, table_end)) return 0;
    if (!fits) return 0;
    itercomp_edit_distance_0_loops(m, n, table, a, b);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void edit_distance(int m, int n, const uint8_t *a, const uint8_t *b, int table[m + 1][n + 1])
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
if (itercomp_edit_distance_0(m, n, (int *)table, a, b)) {} else {
#pragma GCC diagnostic pop

    for (int i = 1; i <= m; i++)
        for (int j = 1; j <= n; j++) {
            const int change = table[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            const int gap = table[i - 1][j] < table[i][j - 1] ? table[i - 1][j] : table[i][j - 1];
            table[i][j] = change < gap + 1 ? change : gap + 1;
        } } }
}
