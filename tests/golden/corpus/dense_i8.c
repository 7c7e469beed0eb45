// {"STRUCTURE": "split", "SPLIT_STRIP_S": 256, "SPLIT_STRIP_O": 1000, "SPLIT_ORDER": "o_s_i", "SPLIT_VECTOR": "i", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_S": 1, "SPLIT_JAM_O": 10, "SPLIT_JAM_I": 2, "SPLIT_TILE_S": 512, "SPLIT_TILE_O": 1000, "SPLIT_TILE_I": 1024, "SPLIT_PACK_X": 0, "SPLIT_PACK_WEIGHTS": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 1}
#include <stdint.h>

/* A quantised dense layer, scaled back into 8 bits. */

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

/* Loop 1 of dense_i8, by itercomp: STRUCTURE=split, STRIP_S=256, STRIP_O=1000, ORDER=o_s_i,
   VECTOR=i, VECTOR_BYTES=32, JAM_S=1, JAM_O=10, JAM_I=2, TILE_S=0, TILE_O=0, TILE_I=0, PACK_X=0,
   PACK_WEIGHTS=0, PAD_BYTES=0, PREFETCH=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_dense_i8_0_loops(long batch, long outputs, long inputs, const int *__restrict bias,
    const signed char *__restrict x, const signed char *__restrict weights,
    signed char *__restrict y, int *__restrict sum_1)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef signed char signed_char_x16 __attribute__((vector_size(16), aligned(1), may_alias));
    typedef short short_x16 __attribute__((vector_size(32), aligned(2), may_alias));
    typedef char char_x16 __attribute__((vector_size(16), aligned(1), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef signed char signed_char_x8 __attribute__((vector_size(8), aligned(1), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long s_strip = 0; s_strip < batch; s_strip += 256) {
        for (long o_strip = 0; o_strip < outputs; o_strip += 1000) {
            for (long s = s_strip; s < itercomp_min(batch, s_strip + 256); s++) {
                for (long o = o_strip; o < itercomp_min(outputs, o_strip + 1000); o++) {
                    int sum0 = 0;
                    sum0 = bias[o];
                    sum_1[o + 1000 * s - o_strip - 1000 * s_strip] = sum0;
                }
            }
            {
                const long o_end0 = itercomp_min(outputs, o_strip + 1000);
                long o = o_strip;
                for (; o + 10 <= o_end0; o += 10) {
                    for (long s = s_strip; s < itercomp_min(batch, s_strip + 256); s++) {
                        int sum0 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip];
                        int sum1 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 1];
                        int sum2 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 2];
                        int sum3 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 3];
                        int sum4 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 4];
                        int sum5 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 5];
                        int sum6 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 6];
                        int sum7 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 7];
                        int sum8 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 8];
                        int sum9 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 9];
                        {
                            const long i_end0 = inputs;
                            long i = 0;
                            int_x8 sum_part0 = {0};
                            int_x8 sum_part1 = {0};
                            int_x8 sum_part2 = {0};
                            int_x8 sum_part3 = {0};
                            int_x8 sum_part4 = {0};
                            int_x8 sum_part5 = {0};
                            int_x8 sum_part6 = {0};
                            int_x8 sum_part7 = {0};
                            int_x8 sum_part8 = {0};
                            int_x8 sum_part9 = {0};
                            int_x8 sum_part10 = {0};
                            int_x8 sum_part11 = {0};
                            int_x8 sum_part12 = {0};
                            int_x8 sum_part13 = {0};
                            int_x8 sum_part14 = {0};
                            int_x8 sum_part15 = {0};
                            int_x8 sum_part16 = {0};
                            int_x8 sum_part17 = {0};
                            int_x8 sum_part18 = {0};
                            int_x8 sum_part19 = {0};
                            for (; i + 16 <= i_end0; i += 16) {
                                const signed_char_x16 pair0 = *(const signed_char_x16 *)&x[s * inputs + i];
                                const short_x16 pair1 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair0);
                                const signed_char_x16 pair2 = *(const signed_char_x16 *)&weights[o * inputs + i];
                                const short_x16 pair3 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair2);
                                const int_x8 t0 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair3);
                                sum_part0 = (int_x8)((unsigned_int_x8)sum_part0 + (unsigned_int_x8)t0);
                                const signed_char_x16 pair4 = *(const signed_char_x16 *)&weights[(o + 1) * inputs + i];
                                const short_x16 pair5 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair4);
                                const int_x8 t1 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair5);
                                sum_part2 = (int_x8)((unsigned_int_x8)sum_part2 + (unsigned_int_x8)t1);
                                const signed_char_x16 pair6 = *(const signed_char_x16 *)&weights[(o + 2) * inputs + i];
                                const short_x16 pair7 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair6);
                                const int_x8 t2 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair7);
                                sum_part4 = (int_x8)((unsigned_int_x8)sum_part4 + (unsigned_int_x8)t2);
                                const signed_char_x16 pair8 = *(const signed_char_x16 *)&weights[(o + 3) * inputs + i];
                                const short_x16 pair9 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair8);
                                const int_x8 t3 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair9);
                                sum_part6 = (int_x8)((unsigned_int_x8)sum_part6 + (unsigned_int_x8)t3);
                                const signed_char_x16 pair10 = *(const signed_char_x16 *)&weights[(o + 4) * inputs + i];
                                const short_x16 pair11 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair10);
                                const int_x8 t4 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair11);
                                sum_part8 = (int_x8)((unsigned_int_x8)sum_part8 + (unsigned_int_x8)t4);
                                const signed_char_x16 pair12 = *(const signed_char_x16 *)&weights[(o + 5) * inputs + i];
                                const short_x16 pair13 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair12);
                                const int_x8 t5 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair13);
                                sum_part10 = (int_x8)((unsigned_int_x8)sum_part10 + (unsigned_int_x8)t5);
                                const signed_char_x16 pair14 = *(const signed_char_x16 *)&weights[(o + 6) * inputs + i];
                                const short_x16 pair15 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair14);
                                const int_x8 t6 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair15);
                                sum_part12 = (int_x8)((unsigned_int_x8)sum_part12 + (unsigned_int_x8)t6);
                                const signed_char_x16 pair16 = *(const signed_char_x16 *)&weights[(o + 7) * inputs + i];
                                const short_x16 pair17 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair16);
                                const int_x8 t7 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair17);
                                sum_part14 = (int_x8)((unsigned_int_x8)sum_part14 + (unsigned_int_x8)t7);
                                const signed_char_x16 pair18 = *(const signed_char_x16 *)&weights[(o + 8) * inputs + i];
                                const short_x16 pair19 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair18);
                                const int_x8 t8 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair19);
                                sum_part16 = (int_x8)((unsigned_int_x8)sum_part16 + (unsigned_int_x8)t8);
                                const signed_char_x16 pair20 = *(const signed_char_x16 *)&weights[(o + 9) * inputs + i];
                                const short_x16 pair21 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair20);
                                const int_x8 t9 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair21);
                                sum_part18 = (int_x8)((unsigned_int_x8)sum_part18 + (unsigned_int_x8)t9);
                            }
                            const unsigned_int_x8 t0 = (unsigned_int_x8)sum_part0 + (unsigned_int_x8)sum_part1;
                            const unsigned_int_x8 t1 = (unsigned_int_x8)sum_part2 + (unsigned_int_x8)sum_part3;
                            const unsigned_int_x8 t2 = (unsigned_int_x8)sum_part4 + (unsigned_int_x8)sum_part5;
                            const unsigned_int_x8 t3 = (unsigned_int_x8)sum_part6 + (unsigned_int_x8)sum_part7;
                            const unsigned_int_x8 t4 = (unsigned_int_x8)sum_part8 + (unsigned_int_x8)sum_part9;
                            const unsigned_int_x8 t5 = (unsigned_int_x8)sum_part10 + (unsigned_int_x8)sum_part11;
                            const unsigned_int_x8 t6 = (unsigned_int_x8)sum_part12 + (unsigned_int_x8)sum_part13;
                            const unsigned_int_x8 t7 = (unsigned_int_x8)sum_part14 + (unsigned_int_x8)sum_part15;
                            const unsigned_int_x8 t8 = (unsigned_int_x8)sum_part16 + (unsigned_int_x8)sum_part17;
                            const unsigned_int_x8 t9 = (unsigned_int_x8)sum_part18 + (unsigned_int_x8)sum_part19;
                            const unsigned_int_x8 sums0 = __builtin_shufflevector(t0, t2, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t0, t2, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums1 = __builtin_shufflevector(t1, t3, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t1, t3, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums2 = __builtin_shufflevector(sums0, sums1, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums0, sums1, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums3 = __builtin_shufflevector(t4, t6, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t4, t6, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums4 = __builtin_shufflevector(t5, t7, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t5, t7, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums5 = __builtin_shufflevector(sums3, sums4, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums3, sums4, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums6 = __builtin_shufflevector(t8, t9, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t8, t9, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums7 = __builtin_shufflevector(sums6, sums6, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums6, sums6, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums8 = __builtin_shufflevector(sums2, sums5, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums2, sums5, 4, 5, 6, 7, 12, 13, 14, 15);
                            const unsigned_int_x8 sums9 = __builtin_shufflevector(sums7, sums7, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums7, sums7, 4, 5, 6, 7, 12, 13, 14, 15);
                            sum0 = (int)((unsigned int)sum0 + sums8[0]);
                            sum1 = (int)((unsigned int)sum1 + sums8[1]);
                            sum2 = (int)((unsigned int)sum2 + sums8[2]);
                            sum3 = (int)((unsigned int)sum3 + sums8[3]);
                            sum4 = (int)((unsigned int)sum4 + sums8[4]);
                            sum5 = (int)((unsigned int)sum5 + sums8[5]);
                            sum6 = (int)((unsigned int)sum6 + sums8[6]);
                            sum7 = (int)((unsigned int)sum7 + sums8[7]);
                            sum8 = (int)((unsigned int)sum8 + sums9[0]);
                            sum9 = (int)((unsigned int)sum9 + sums9[2]);
                            int_x8 sum_part20 = {0};
                            int_x8 sum_part21 = {0};
                            int_x8 sum_part22 = {0};
                            int_x8 sum_part23 = {0};
                            int_x8 sum_part24 = {0};
                            int_x8 sum_part25 = {0};
                            int_x8 sum_part26 = {0};
                            int_x8 sum_part27 = {0};
                            int_x8 sum_part28 = {0};
                            int_x8 sum_part29 = {0};
                            #pragma GCC unroll 1
                            for (; i + 8 <= i_end0; i += 8) {
                                signed_char_x8 x0 = *(const signed_char_x8 *)&x[s * inputs + i];
                                signed_char_x8 weights0 = *(const signed_char_x8 *)&weights[o * inputs + i];
                                sum_part20 = (int_x8)((unsigned_int_x8)sum_part20 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights0[0], (int)weights0[1], (int)weights0[2], (int)weights0[3], (int)weights0[4], (int)weights0[5], (int)weights0[6], (int)weights0[7]}));
                                signed_char_x8 weights1 = *(const signed_char_x8 *)&weights[(o + 1) * inputs + i];
                                sum_part21 = (int_x8)((unsigned_int_x8)sum_part21 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights1[0], (int)weights1[1], (int)weights1[2], (int)weights1[3], (int)weights1[4], (int)weights1[5], (int)weights1[6], (int)weights1[7]}));
                                signed_char_x8 weights2 = *(const signed_char_x8 *)&weights[(o + 2) * inputs + i];
                                sum_part22 = (int_x8)((unsigned_int_x8)sum_part22 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights2[0], (int)weights2[1], (int)weights2[2], (int)weights2[3], (int)weights2[4], (int)weights2[5], (int)weights2[6], (int)weights2[7]}));
                                signed_char_x8 weights3 = *(const signed_char_x8 *)&weights[(o + 3) * inputs + i];
                                sum_part23 = (int_x8)((unsigned_int_x8)sum_part23 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights3[0], (int)weights3[1], (int)weights3[2], (int)weights3[3], (int)weights3[4], (int)weights3[5], (int)weights3[6], (int)weights3[7]}));
                                signed_char_x8 weights4 = *(const signed_char_x8 *)&weights[(o + 4) * inputs + i];
                                sum_part24 = (int_x8)((unsigned_int_x8)sum_part24 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights4[0], (int)weights4[1], (int)weights4[2], (int)weights4[3], (int)weights4[4], (int)weights4[5], (int)weights4[6], (int)weights4[7]}));
                                signed_char_x8 weights5 = *(const signed_char_x8 *)&weights[(o + 5) * inputs + i];
                                sum_part25 = (int_x8)((unsigned_int_x8)sum_part25 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights5[0], (int)weights5[1], (int)weights5[2], (int)weights5[3], (int)weights5[4], (int)weights5[5], (int)weights5[6], (int)weights5[7]}));
                                signed_char_x8 weights6 = *(const signed_char_x8 *)&weights[(o + 6) * inputs + i];
                                sum_part26 = (int_x8)((unsigned_int_x8)sum_part26 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights6[0], (int)weights6[1], (int)weights6[2], (int)weights6[3], (int)weights6[4], (int)weights6[5], (int)weights6[6], (int)weights6[7]}));
                                signed_char_x8 weights7 = *(const signed_char_x8 *)&weights[(o + 7) * inputs + i];
                                sum_part27 = (int_x8)((unsigned_int_x8)sum_part27 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights7[0], (int)weights7[1], (int)weights7[2], (int)weights7[3], (int)weights7[4], (int)weights7[5], (int)weights7[6], (int)weights7[7]}));
                                signed_char_x8 weights8 = *(const signed_char_x8 *)&weights[(o + 8) * inputs + i];
                                sum_part28 = (int_x8)((unsigned_int_x8)sum_part28 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights8[0], (int)weights8[1], (int)weights8[2], (int)weights8[3], (int)weights8[4], (int)weights8[5], (int)weights8[6], (int)weights8[7]}));
                                signed_char_x8 weights9 = *(const signed_char_x8 *)&weights[(o + 9) * inputs + i];
                                sum_part29 = (int_x8)((unsigned_int_x8)sum_part29 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights9[0], (int)weights9[1], (int)weights9[2], (int)weights9[3], (int)weights9[4], (int)weights9[5], (int)weights9[6], (int)weights9[7]}));
                            }
                            const unsigned_int_x8 t10 = (unsigned_int_x8)sum_part20;
                            const unsigned_int_x8 t11 = (unsigned_int_x8)sum_part21;
                            const unsigned_int_x8 t12 = (unsigned_int_x8)sum_part22;
                            const unsigned_int_x8 t13 = (unsigned_int_x8)sum_part23;
                            const unsigned_int_x8 t14 = (unsigned_int_x8)sum_part24;
                            const unsigned_int_x8 t15 = (unsigned_int_x8)sum_part25;
                            const unsigned_int_x8 t16 = (unsigned_int_x8)sum_part26;
                            const unsigned_int_x8 t17 = (unsigned_int_x8)sum_part27;
                            const unsigned_int_x8 t18 = (unsigned_int_x8)sum_part28;
                            const unsigned_int_x8 t19 = (unsigned_int_x8)sum_part29;
                            const unsigned_int_x8 sums10 = __builtin_shufflevector(t10, t12, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t10, t12, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums11 = __builtin_shufflevector(t11, t13, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t11, t13, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums12 = __builtin_shufflevector(sums10, sums11, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums10, sums11, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums13 = __builtin_shufflevector(t14, t16, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t14, t16, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums14 = __builtin_shufflevector(t15, t17, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t15, t17, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums15 = __builtin_shufflevector(sums13, sums14, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums13, sums14, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums16 = __builtin_shufflevector(t18, t19, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t18, t19, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums17 = __builtin_shufflevector(sums16, sums16, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums16, sums16, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums18 = __builtin_shufflevector(sums12, sums15, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums12, sums15, 4, 5, 6, 7, 12, 13, 14, 15);
                            const unsigned_int_x8 sums19 = __builtin_shufflevector(sums17, sums17, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums17, sums17, 4, 5, 6, 7, 12, 13, 14, 15);
                            sum0 = (int)((unsigned int)sum0 + sums18[0]);
                            sum1 = (int)((unsigned int)sum1 + sums18[1]);
                            sum2 = (int)((unsigned int)sum2 + sums18[2]);
                            sum3 = (int)((unsigned int)sum3 + sums18[3]);
                            sum4 = (int)((unsigned int)sum4 + sums18[4]);
                            sum5 = (int)((unsigned int)sum5 + sums18[5]);
                            sum6 = (int)((unsigned int)sum6 + sums18[6]);
                            sum7 = (int)((unsigned int)sum7 + sums18[7]);
                            sum8 = (int)((unsigned int)sum8 + sums19[0]);
                            sum9 = (int)((unsigned int)sum9 + sums19[2]);
                            #pragma GCC unroll 1
                            for (; i < i_end0; i++) {
                                sum0 = sum0 + (int)x[s * inputs + i] * (int)weights[o * inputs + i];
                                sum1 = sum1 + (int)x[s * inputs + i] * (int)weights[(o + 1) * inputs + i];
                                sum2 = sum2 + (int)x[s * inputs + i] * (int)weights[(o + 2) * inputs + i];
                                sum3 = sum3 + (int)x[s * inputs + i] * (int)weights[(o + 3) * inputs + i];
                                sum4 = sum4 + (int)x[s * inputs + i] * (int)weights[(o + 4) * inputs + i];
                                sum5 = sum5 + (int)x[s * inputs + i] * (int)weights[(o + 5) * inputs + i];
                                sum6 = sum6 + (int)x[s * inputs + i] * (int)weights[(o + 6) * inputs + i];
                                sum7 = sum7 + (int)x[s * inputs + i] * (int)weights[(o + 7) * inputs + i];
                                sum8 = sum8 + (int)x[s * inputs + i] * (int)weights[(o + 8) * inputs + i];
                                sum9 = sum9 + (int)x[s * inputs + i] * (int)weights[(o + 9) * inputs + i];
                            }
                        }
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip] = sum0;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 1] = sum1;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 2] = sum2;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 3] = sum3;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 4] = sum4;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 5] = sum5;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 6] = sum6;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 7] = sum7;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 8] = sum8;
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip + 9] = sum9;
                    }
                }
                for (; o < o_end0; o++) {
                    for (long s = s_strip; s < itercomp_min(batch, s_strip + 256); s++) {
                        int sum0 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip];
                        {
                            const long i_end0 = inputs;
                            long i = 0;
                            int_x8 sum_part0 = {0};
                            int_x8 sum_part1 = {0};
                            #pragma GCC unroll 1
                            for (; i + 16 <= i_end0; i += 16) {
                                const signed_char_x16 pair0 = *(const signed_char_x16 *)&x[s * inputs + i];
                                const short_x16 pair1 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair0);
                                const signed_char_x16 pair2 = *(const signed_char_x16 *)&weights[o * inputs + i];
                                const short_x16 pair3 = (short_x16)__builtin_ia32_pmovsxbw256((char_x16)pair2);
                                const int_x8 t0 = (int_x8)__builtin_ia32_pmaddwd256(pair1, pair3);
                                sum_part0 = (int_x8)((unsigned_int_x8)sum_part0 + (unsigned_int_x8)t0);
                            }
                            const unsigned_int_x8 t0 = (unsigned_int_x8)sum_part0 + (unsigned_int_x8)sum_part1;
                            const unsigned_int_x8 sums0 = __builtin_shufflevector(t0, t0, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t0, t0, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums1 = __builtin_shufflevector(sums0, sums0, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums0, sums0, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums2 = __builtin_shufflevector(sums1, sums1, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums1, sums1, 4, 5, 6, 7, 12, 13, 14, 15);
                            sum0 = (int)((unsigned int)sum0 + sums2[0]);
                            int_x8 sum_part2 = {0};
                            #pragma GCC unroll 1
                            for (; i + 8 <= i_end0; i += 8) {
                                signed_char_x8 x0 = *(const signed_char_x8 *)&x[s * inputs + i];
                                signed_char_x8 weights0 = *(const signed_char_x8 *)&weights[o * inputs + i];
                                sum_part2 = (int_x8)((unsigned_int_x8)sum_part2 + (unsigned_int_x8)((int_x8){(int)x0[0], (int)x0[1], (int)x0[2], (int)x0[3], (int)x0[4], (int)x0[5], (int)x0[6], (int)x0[7]} * (int_x8){(int)weights0[0], (int)weights0[1], (int)weights0[2], (int)weights0[3], (int)weights0[4], (int)weights0[5], (int)weights0[6], (int)weights0[7]}));
                            }
                            const unsigned_int_x8 t1 = (unsigned_int_x8)sum_part2;
                            const unsigned_int_x8 sums3 = __builtin_shufflevector(t1, t1, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(t1, t1, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums4 = __builtin_shufflevector(sums3, sums3, 0, 8, 1, 9, 4, 12, 5, 13) + __builtin_shufflevector(sums3, sums3, 2, 10, 3, 11, 6, 14, 7, 15);
                            const unsigned_int_x8 sums5 = __builtin_shufflevector(sums4, sums4, 0, 1, 2, 3, 8, 9, 10, 11) + __builtin_shufflevector(sums4, sums4, 4, 5, 6, 7, 12, 13, 14, 15);
                            sum0 = (int)((unsigned int)sum0 + sums5[0]);
                            #pragma GCC unroll 1
                            for (; i < i_end0; i++) {
                                sum0 = sum0 + (int)x[s * inputs + i] * (int)weights[o * inputs + i];
                            }
                        }
                        sum_1[o + 1000 * s - o_strip - 1000 * s_strip] = sum0;
                    }
                }
            }
            for (long s = s_strip; s < itercomp_min(batch, s_strip + 256); s++) {
                for (long o = o_strip; o < itercomp_min(outputs, o_strip + 1000); o++) {
                    signed char y0 = 0;
                    int sum0 = sum_1[o + 1000 * s - o_strip - 1000 * s_strip] >> 12;
                    y0 = (signed char)(sum0 > 127 ? 127 : (sum0 < (-128) ? (-128) : sum0));
                    y[s * outputs + o] = y0;
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_dense_i8_0(int batch_given, int inputs_given, int outputs_given, const int *bias,
    const signed char *x, const signed char *weights, signed char *y)
{
    int fits = 1;
    const long batch __attribute__((unused)) = (long)batch_given;
    const long outputs __attribute__((unused)) = (long)outputs_given;
    const long inputs __attribute__((unused)) = (long)inputs_given;
    if (!(batch >= 1)) return 0;
    if (!(inputs >= 1)) return 0;
    if (!(outputs >= 1)) return 0;
    if (!(inputs >= 0)) return 0;
    if (!(outputs >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(outputs - 1 < outputs)) return 0;
    /* What is written overlaps nothing else. */
    const long bias_first = 0;
    const long bias_end = itercomp_times(outputs - 1 + 1, 4, &fits);
    const long y_first = 0;
    const long y_end = itercomp_times(batch - 1, outputs, &fits) + outputs - 1 + 1;
    const long weights_first = 0;
    const long weights_end = itercomp_times(outputs - 1, inputs, &fits) + inputs - 1 + 1;
    const long x_first = 0;
    const long x_end = itercomp_times(batch - 1, inputs, &fits) + inputs - 1 + 1;
    if (!itercomp_apart(bias, bias_first, bias_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(weights, weights_first, weights_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(x, x_first, x_end, y, y_first, y_end)) return 0;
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
    int *const sum_1 = (int *)(void *)(start + 0);
    itercomp_dense_i8_0_loops(batch, outputs, inputs, bias, x, weights, y, sum_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void dense_i8(int batch, int inputs, int outputs, const int8_t *x, const int8_t *weights,
              const int32_t *bias, int8_t *y)
{
    { if (itercomp_dense_i8_0(batch, inputs, outputs, bias, x, weights, y)) {} else {
    for (int s = 0; s < batch; s++)
        for (int o = 0; o < outputs; o++) {
            int32_t sum = bias[o];
            for (int i = 0; i < inputs; i++)
                sum += x[s * inputs + i] * weights[o * inputs + i];
            sum >>= 12;
            y[s * outputs + o] = (int8_t)(sum > 127 ? 127 : sum < -128 ? -128 : sum);
        } } }
}
