// {"STRUCTURE": "peeled", "PEELED_B1_ORDER": "from_to", "PEELED_B1_VECTOR": "to", "PEELED_B1_VECTOR_BYTES": 32, "PEELED_B1_JAM_FROM": 5, "PEELED_B1_JAM_TO": 2, "PEELED_B1_TILE_FROM": 599, "PEELED_B1_TILE_TO": 599, "PEELED_B1_PACK_COST_1": 1, "PEELED_B1_PACK_COST_2": 0, "PEELED_B1_PAD_BYTES": 64, "PEELED_B1_PREFETCH": 0, "PEELED_B1_UNROLL": 1, "PEELED_B3_ORDER": "from_to", "PEELED_B3_VECTOR": "to", "PEELED_B3_VECTOR_BYTES": 32, "PEELED_B3_JAM_FROM": 5, "PEELED_B3_JAM_TO": 2, "PEELED_B3_TILE_FROM": 598, "PEELED_B3_TILE_TO": 598, "PEELED_B3_PACK_COST_1": 1, "PEELED_B3_PACK_COST_2": 0, "PEELED_B3_PAD_BYTES": 64, "PEELED_B3_PREFETCH": 0, "PEELED_B3_UNROLL": 1, "PEELED_B7_ORDER": "from_to", "PEELED_B7_VECTOR": "to", "PEELED_B7_VECTOR_BYTES": 32, "PEELED_B7_JAM_FROM": 5, "PEELED_B7_JAM_TO": 2, "PEELED_B7_TILE_FROM": 598, "PEELED_B7_TILE_TO": 598, "PEELED_B7_PACK_COST_1": 1, "PEELED_B7_PACK_COST_2": 0, "PEELED_B7_PAD_BYTES": 64, "PEELED_B7_PREFETCH": 0, "PEELED_B7_UNROLL": 1, "PEELED_B9_ORDER": "from_to", "PEELED_B9_VECTOR": "to", "PEELED_B9_VECTOR_BYTES": 32, "PEELED_B9_JAM_FROM": 5, "PEELED_B9_JAM_TO": 2, "PEELED_B9_TILE_FROM": 599, "PEELED_B9_TILE_TO": 599, "PEELED_B9_PACK_COST_1": 1, "PEELED_B9_PACK_COST_2": 0, "PEELED_B9_PAD_BYTES": 64, "PEELED_B9_PREFETCH": 0, "PEELED_B9_UNROLL": 1}
/* All-pairs shortest paths, by Floyd and Warshall's method. */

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

/* Loop 1 of shortest_paths, by itercomp: STRUCTURE=peeled, B1_ORDER=from_to, B1_VECTOR=to,
   B1_VECTOR_BYTES=32, B1_JAM_FROM=5, B1_JAM_TO=2, B1_TILE_FROM=600, B1_TILE_TO=0, B1_PACK_COST_1=1,
   B1_PACK_COST_2=0, B1_PAD_BYTES=64, B1_UNROLL=1, B3_ORDER=from_to, B3_VECTOR=to,
   B3_VECTOR_BYTES=32, B3_JAM_FROM=5, B3_JAM_TO=2, B3_TILE_FROM=600, B3_TILE_TO=0, B3_PACK_COST_1=1,
   B3_PACK_COST_2=0, B3_PAD_BYTES=64, B3_UNROLL=1, B7_ORDER=from_to, B7_VECTOR=to,
   B7_VECTOR_BYTES=32, B7_JAM_FROM=5, B7_JAM_TO=2, B7_TILE_FROM=600, B7_TILE_TO=0, B7_PACK_COST_1=1,
   B7_PACK_COST_2=0, B7_PAD_BYTES=64, B7_UNROLL=1, B9_ORDER=from_to, B9_VECTOR=to,
   B9_VECTOR_BYTES=32, B9_JAM_FROM=5, B9_JAM_TO=2, B9_TILE_FROM=600, B9_TILE_TO=0, B9_PACK_COST_1=1,
   B9_PACK_COST_2=0, B9_PAD_BYTES=64, B9_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_0(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = via;
    long to = 0;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[(from + 1) * n + to];
        int_x8 cost2 = *(const int_x8 *)&cost[(from + 2) * n + to];
        int_x8 cost3 = *(const int_x8 *)&cost[(from + 3) * n + to];
        int_x8 cost4 = *(const int_x8 *)&cost[(from + 4) * n + to];
        int_x8 cost5 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost5);
        int_x8 t3 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t3[lane] = t2[lane] < cost1[lane] ? t2[lane] : cost1[lane];
        }
        cost1 = t3;
        const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost5);
        int_x8 t5 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t5[lane] = t4[lane] < cost2[lane] ? t4[lane] : cost2[lane];
        }
        cost2 = t5;
        const int_x8 t6 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost5);
        int_x8 t7 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t7[lane] = t6[lane] < cost3[lane] ? t6[lane] : cost3[lane];
        }
        cost3 = t7;
        const int_x8 t8 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost5);
        int_x8 t9 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t9[lane] = t8[lane] < cost4[lane] ? t8[lane] : cost4[lane];
        }
        cost4 = t9;
        to = 0;
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 1) * n + to + 8];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[(from + 2) * n + to + 8];
            int_x8 cost12 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost13 = *(const int_x8 *)&cost[(from + 3) * n + to + 8];
            int_x8 cost14 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost15 = *(const int_x8 *)&cost[(from + 4) * n + to + 8];
            int_x8 cost16 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost17 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost16);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost17);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost16);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost17);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost16);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            const int_x8 t20 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost17);
            int_x8 t21 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t21[lane] = t20[lane] < cost11[lane] ? t20[lane] : cost11[lane];
            }
            cost11 = t21;
            const int_x8 t22 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost16);
            int_x8 t23 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t23[lane] = t22[lane] < cost12[lane] ? t22[lane] : cost12[lane];
            }
            cost12 = t23;
            const int_x8 t24 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost17);
            int_x8 t25 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t25[lane] = t24[lane] < cost13[lane] ? t24[lane] : cost13[lane];
            }
            cost13 = t25;
            const int_x8 t26 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost16);
            int_x8 t27 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t27[lane] = t26[lane] < cost14[lane] ? t26[lane] : cost14[lane];
            }
            cost14 = t27;
            const int_x8 t28 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost17);
            int_x8 t29 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t29[lane] = t28[lane] < cost15[lane] ? t28[lane] : cost15[lane];
            }
            cost15 = t29;
            {
                const int_x8 t30 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost10;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost11;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost12;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost13;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost14;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 4) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            const int_x8 t30 = cost15;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to + 8] = t30[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost11);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost11);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost11);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost11);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost11);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            {
                const int_x8 t20 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            const int_x8 t20 = cost10;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to] = t20[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        {
            const int_x8 t10 = cost0;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost1;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 1) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 2) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 3) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        const int_x8 t10 = cost4;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[(from + 4) * n + lane + to] = t10[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[(from + 1) * n + to];
            int cost2 = cost[(from + 2) * n + to];
            int cost3 = cost[(from + 3) * n + to];
            int cost4 = cost[(from + 4) * n + to];
            int cost5 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost5 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost5;
            }
            if (cost_packed2[from - from_tile + 1] + cost5 < cost1) {
                cost1 = cost_packed2[from - from_tile + 1] + cost5;
            }
            if (cost_packed2[from - from_tile + 2] + cost5 < cost2) {
                cost2 = cost_packed2[from - from_tile + 2] + cost5;
            }
            if (cost_packed2[from - from_tile + 3] + cost5 < cost3) {
                cost3 = cost_packed2[from - from_tile + 3] + cost5;
            }
            if (cost_packed2[from - from_tile + 4] + cost5 < cost4) {
                cost4 = cost_packed2[from - from_tile + 4] + cost5;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
            const int new1 = cost1;
            if (cost[(from + 1) * n + to] != new1) {
                cost[(from + 1) * n + to] = new1;
            }
            const int new2 = cost2;
            if (cost[(from + 2) * n + to] != new2) {
                cost[(from + 2) * n + to] = new2;
            }
            const int new3 = cost3;
            if (cost[(from + 3) * n + to] != new3) {
                cost[(from + 3) * n + to] = new3;
            }
            const int new4 = cost4;
            if (cost[(from + 4) * n + to] != new4) {
                cost[(from + 4) * n + to] = new4;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_1(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = via;
    long to = 0;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost1);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        to = 0;
        #pragma GCC unroll 1
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost5 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost4);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
            int_x8 t5 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t5[lane] = t4[lane] < cost3[lane] ? t4[lane] : cost3[lane];
            }
            cost3 = t5;
            {
                const int_x8 t6 = cost2;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t6[lane];
                        }
                    }
                }
            }
            const int_x8 t6 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to + 8] = t6[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost3);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t4[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        const int_x8 t2 = cost0;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[from * n + lane + to] = t2[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost1 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost1;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_2(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = via;
    long to = 0;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[(from + 1) * n + to];
        int_x8 cost2 = *(const int_x8 *)&cost[(from + 2) * n + to];
        int_x8 cost3 = *(const int_x8 *)&cost[(from + 3) * n + to];
        int_x8 cost4 = *(const int_x8 *)&cost[(from + 4) * n + to];
        int_x8 cost5 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost5);
        int_x8 t3 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t3[lane] = t2[lane] < cost1[lane] ? t2[lane] : cost1[lane];
        }
        cost1 = t3;
        const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost5);
        int_x8 t5 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t5[lane] = t4[lane] < cost2[lane] ? t4[lane] : cost2[lane];
        }
        cost2 = t5;
        const int_x8 t6 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost5);
        int_x8 t7 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t7[lane] = t6[lane] < cost3[lane] ? t6[lane] : cost3[lane];
        }
        cost3 = t7;
        const int_x8 t8 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost5);
        int_x8 t9 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t9[lane] = t8[lane] < cost4[lane] ? t8[lane] : cost4[lane];
        }
        cost4 = t9;
        to = 0;
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 1) * n + to + 8];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[(from + 2) * n + to + 8];
            int_x8 cost12 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost13 = *(const int_x8 *)&cost[(from + 3) * n + to + 8];
            int_x8 cost14 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost15 = *(const int_x8 *)&cost[(from + 4) * n + to + 8];
            int_x8 cost16 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost17 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost16);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost17);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost16);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost17);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost16);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            const int_x8 t20 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost17);
            int_x8 t21 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t21[lane] = t20[lane] < cost11[lane] ? t20[lane] : cost11[lane];
            }
            cost11 = t21;
            const int_x8 t22 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost16);
            int_x8 t23 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t23[lane] = t22[lane] < cost12[lane] ? t22[lane] : cost12[lane];
            }
            cost12 = t23;
            const int_x8 t24 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost17);
            int_x8 t25 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t25[lane] = t24[lane] < cost13[lane] ? t24[lane] : cost13[lane];
            }
            cost13 = t25;
            const int_x8 t26 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost16);
            int_x8 t27 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t27[lane] = t26[lane] < cost14[lane] ? t26[lane] : cost14[lane];
            }
            cost14 = t27;
            const int_x8 t28 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost17);
            int_x8 t29 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t29[lane] = t28[lane] < cost15[lane] ? t28[lane] : cost15[lane];
            }
            cost15 = t29;
            {
                const int_x8 t30 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost10;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost11;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost12;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost13;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost14;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 4) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            const int_x8 t30 = cost15;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to + 8] = t30[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost11);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost11);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost11);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost11);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost11);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            {
                const int_x8 t20 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            const int_x8 t20 = cost10;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to] = t20[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        {
            const int_x8 t10 = cost0;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost1;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 1) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 2) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 3) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        const int_x8 t10 = cost4;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[(from + 4) * n + lane + to] = t10[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[(from + 1) * n + to];
            int cost2 = cost[(from + 2) * n + to];
            int cost3 = cost[(from + 3) * n + to];
            int cost4 = cost[(from + 4) * n + to];
            int cost5 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost5 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost5;
            }
            if (cost_packed2[from - from_tile + 1] + cost5 < cost1) {
                cost1 = cost_packed2[from - from_tile + 1] + cost5;
            }
            if (cost_packed2[from - from_tile + 2] + cost5 < cost2) {
                cost2 = cost_packed2[from - from_tile + 2] + cost5;
            }
            if (cost_packed2[from - from_tile + 3] + cost5 < cost3) {
                cost3 = cost_packed2[from - from_tile + 3] + cost5;
            }
            if (cost_packed2[from - from_tile + 4] + cost5 < cost4) {
                cost4 = cost_packed2[from - from_tile + 4] + cost5;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
            const int new1 = cost1;
            if (cost[(from + 1) * n + to] != new1) {
                cost[(from + 1) * n + to] = new1;
            }
            const int new2 = cost2;
            if (cost[(from + 2) * n + to] != new2) {
                cost[(from + 2) * n + to] = new2;
            }
            const int new3 = cost3;
            if (cost[(from + 3) * n + to] != new3) {
                cost[(from + 3) * n + to] = new3;
            }
            const int new4 = cost4;
            if (cost[(from + 4) * n + to] != new4) {
                cost[(from + 4) * n + to] = new4;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_3(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = via;
    long to = 0;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost1);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        to = 0;
        #pragma GCC unroll 1
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost5 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost4);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
            int_x8 t5 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t5[lane] = t4[lane] < cost3[lane] ? t4[lane] : cost3[lane];
            }
            cost3 = t5;
            {
                const int_x8 t6 = cost2;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t6[lane];
                        }
                    }
                }
            }
            const int_x8 t6 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to + 8] = t6[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost3);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t4[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        const int_x8 t2 = cost0;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[from * n + lane + to] = t2[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost1 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost1;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_4(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = n;
    long to = via + 1;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[(from + 1) * n + to];
        int_x8 cost2 = *(const int_x8 *)&cost[(from + 2) * n + to];
        int_x8 cost3 = *(const int_x8 *)&cost[(from + 3) * n + to];
        int_x8 cost4 = *(const int_x8 *)&cost[(from + 4) * n + to];
        int_x8 cost5 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost5);
        int_x8 t3 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t3[lane] = t2[lane] < cost1[lane] ? t2[lane] : cost1[lane];
        }
        cost1 = t3;
        const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost5);
        int_x8 t5 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t5[lane] = t4[lane] < cost2[lane] ? t4[lane] : cost2[lane];
        }
        cost2 = t5;
        const int_x8 t6 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost5);
        int_x8 t7 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t7[lane] = t6[lane] < cost3[lane] ? t6[lane] : cost3[lane];
        }
        cost3 = t7;
        const int_x8 t8 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost5);
        int_x8 t9 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t9[lane] = t8[lane] < cost4[lane] ? t8[lane] : cost4[lane];
        }
        cost4 = t9;
        to = via + 1;
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 1) * n + to + 8];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[(from + 2) * n + to + 8];
            int_x8 cost12 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost13 = *(const int_x8 *)&cost[(from + 3) * n + to + 8];
            int_x8 cost14 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost15 = *(const int_x8 *)&cost[(from + 4) * n + to + 8];
            int_x8 cost16 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost17 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost16);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost17);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost16);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost17);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost16);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            const int_x8 t20 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost17);
            int_x8 t21 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t21[lane] = t20[lane] < cost11[lane] ? t20[lane] : cost11[lane];
            }
            cost11 = t21;
            const int_x8 t22 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost16);
            int_x8 t23 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t23[lane] = t22[lane] < cost12[lane] ? t22[lane] : cost12[lane];
            }
            cost12 = t23;
            const int_x8 t24 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost17);
            int_x8 t25 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t25[lane] = t24[lane] < cost13[lane] ? t24[lane] : cost13[lane];
            }
            cost13 = t25;
            const int_x8 t26 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost16);
            int_x8 t27 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t27[lane] = t26[lane] < cost14[lane] ? t26[lane] : cost14[lane];
            }
            cost14 = t27;
            const int_x8 t28 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost17);
            int_x8 t29 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t29[lane] = t28[lane] < cost15[lane] ? t28[lane] : cost15[lane];
            }
            cost15 = t29;
            {
                const int_x8 t30 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost10;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost11;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost12;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost13;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost14;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 4) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            const int_x8 t30 = cost15;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to + 8] = t30[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost11);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost11);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost11);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost11);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost11);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            {
                const int_x8 t20 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            const int_x8 t20 = cost10;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to] = t20[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        {
            const int_x8 t10 = cost0;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost1;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 1) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 2) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 3) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        const int_x8 t10 = cost4;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[(from + 4) * n + lane + to] = t10[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[(from + 1) * n + to];
            int cost2 = cost[(from + 2) * n + to];
            int cost3 = cost[(from + 3) * n + to];
            int cost4 = cost[(from + 4) * n + to];
            int cost5 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost5 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost5;
            }
            if (cost_packed2[from - from_tile + 1] + cost5 < cost1) {
                cost1 = cost_packed2[from - from_tile + 1] + cost5;
            }
            if (cost_packed2[from - from_tile + 2] + cost5 < cost2) {
                cost2 = cost_packed2[from - from_tile + 2] + cost5;
            }
            if (cost_packed2[from - from_tile + 3] + cost5 < cost3) {
                cost3 = cost_packed2[from - from_tile + 3] + cost5;
            }
            if (cost_packed2[from - from_tile + 4] + cost5 < cost4) {
                cost4 = cost_packed2[from - from_tile + 4] + cost5;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
            const int new1 = cost1;
            if (cost[(from + 1) * n + to] != new1) {
                cost[(from + 1) * n + to] = new1;
            }
            const int new2 = cost2;
            if (cost[(from + 2) * n + to] != new2) {
                cost[(from + 2) * n + to] = new2;
            }
            const int new3 = cost3;
            if (cost[(from + 3) * n + to] != new3) {
                cost[(from + 3) * n + to] = new3;
            }
            const int new4 = cost4;
            if (cost[(from + 4) * n + to] != new4) {
                cost[(from + 4) * n + to] = new4;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_5(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = n;
    long to = via + 1;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost1);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        to = via + 1;
        #pragma GCC unroll 1
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost5 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost4);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
            int_x8 t5 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t5[lane] = t4[lane] < cost3[lane] ? t4[lane] : cost3[lane];
            }
            cost3 = t5;
            {
                const int_x8 t6 = cost2;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t6[lane];
                        }
                    }
                }
            }
            const int_x8 t6 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to + 8] = t6[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost3);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t4[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        const int_x8 t2 = cost0;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[from * n + lane + to] = t2[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost1 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost1;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_6(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = n;
    long to = via + 1;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[(from + 1) * n + to];
        int_x8 cost2 = *(const int_x8 *)&cost[(from + 2) * n + to];
        int_x8 cost3 = *(const int_x8 *)&cost[(from + 3) * n + to];
        int_x8 cost4 = *(const int_x8 *)&cost[(from + 4) * n + to];
        int_x8 cost5 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost5);
        int_x8 t3 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t3[lane] = t2[lane] < cost1[lane] ? t2[lane] : cost1[lane];
        }
        cost1 = t3;
        const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost5);
        int_x8 t5 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t5[lane] = t4[lane] < cost2[lane] ? t4[lane] : cost2[lane];
        }
        cost2 = t5;
        const int_x8 t6 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost5);
        int_x8 t7 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t7[lane] = t6[lane] < cost3[lane] ? t6[lane] : cost3[lane];
        }
        cost3 = t7;
        const int_x8 t8 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost5);
        int_x8 t9 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t9[lane] = t8[lane] < cost4[lane] ? t8[lane] : cost4[lane];
        }
        cost4 = t9;
        to = via + 1;
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 1) * n + to + 8];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[(from + 2) * n + to + 8];
            int_x8 cost12 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost13 = *(const int_x8 *)&cost[(from + 3) * n + to + 8];
            int_x8 cost14 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost15 = *(const int_x8 *)&cost[(from + 4) * n + to + 8];
            int_x8 cost16 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost17 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost16);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost17);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost16);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost17);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost16);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            const int_x8 t20 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost17);
            int_x8 t21 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t21[lane] = t20[lane] < cost11[lane] ? t20[lane] : cost11[lane];
            }
            cost11 = t21;
            const int_x8 t22 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost16);
            int_x8 t23 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t23[lane] = t22[lane] < cost12[lane] ? t22[lane] : cost12[lane];
            }
            cost12 = t23;
            const int_x8 t24 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost17);
            int_x8 t25 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t25[lane] = t24[lane] < cost13[lane] ? t24[lane] : cost13[lane];
            }
            cost13 = t25;
            const int_x8 t26 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost16);
            int_x8 t27 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t27[lane] = t26[lane] < cost14[lane] ? t26[lane] : cost14[lane];
            }
            cost14 = t27;
            const int_x8 t28 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost17);
            int_x8 t29 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t29[lane] = t28[lane] < cost15[lane] ? t28[lane] : cost15[lane];
            }
            cost15 = t29;
            {
                const int_x8 t30 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost10;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost11;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost12;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost13;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to + 8];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to + 8] = t30[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t30 = cost14;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 4) * n + lane + to] = t30[lane];
                        }
                    }
                }
            }
            const int_x8 t30 = cost15;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t30 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to + 8] = t30[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost6 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost7 = *(const int_x8 *)&cost[(from + 1) * n + to];
            int_x8 cost8 = *(const int_x8 *)&cost[(from + 2) * n + to];
            int_x8 cost9 = *(const int_x8 *)&cost[(from + 3) * n + to];
            int_x8 cost10 = *(const int_x8 *)&cost[(from + 4) * n + to];
            int_x8 cost11 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t10 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost11);
            int_x8 t11 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t11[lane] = t10[lane] < cost6[lane] ? t10[lane] : cost6[lane];
            }
            cost6 = t11;
            const int_x8 t12 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 1] + (unsigned_int_x8)cost11);
            int_x8 t13 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t13[lane] = t12[lane] < cost7[lane] ? t12[lane] : cost7[lane];
            }
            cost7 = t13;
            const int_x8 t14 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 2] + (unsigned_int_x8)cost11);
            int_x8 t15 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t15[lane] = t14[lane] < cost8[lane] ? t14[lane] : cost8[lane];
            }
            cost8 = t15;
            const int_x8 t16 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 3] + (unsigned_int_x8)cost11);
            int_x8 t17 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t17[lane] = t16[lane] < cost9[lane] ? t16[lane] : cost9[lane];
            }
            cost9 = t17;
            const int_x8 t18 = (int_x8)((unsigned int)cost_packed2[from - from_tile + 4] + (unsigned_int_x8)cost11);
            int_x8 t19 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t19[lane] = t18[lane] < cost10[lane] ? t18[lane] : cost10[lane];
            }
            cost10 = t19;
            {
                const int_x8 t20 = cost6;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost7;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 1) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost8;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 2) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            {
                const int_x8 t20 = cost9;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[(from + 3) * n + lane + to] = t20[lane];
                        }
                    }
                }
            }
            const int_x8 t20 = cost10;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t20 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 4) * n + lane + to] = t20[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        {
            const int_x8 t10 = cost0;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost1;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 1) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 1) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 2) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 2) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        {
            const int_x8 t10 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 3) * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[(from + 3) * n + lane + to] = t10[lane];
                    }
                }
            }
        }
        const int_x8 t10 = cost4;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t10 ^ *(const unsigned_int_x8 *)&cost[(from + 4) * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[(from + 4) * n + lane + to] = t10[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[(from + 1) * n + to];
            int cost2 = cost[(from + 2) * n + to];
            int cost3 = cost[(from + 3) * n + to];
            int cost4 = cost[(from + 4) * n + to];
            int cost5 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost5 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost5;
            }
            if (cost_packed2[from - from_tile + 1] + cost5 < cost1) {
                cost1 = cost_packed2[from - from_tile + 1] + cost5;
            }
            if (cost_packed2[from - from_tile + 2] + cost5 < cost2) {
                cost2 = cost_packed2[from - from_tile + 2] + cost5;
            }
            if (cost_packed2[from - from_tile + 3] + cost5 < cost3) {
                cost3 = cost_packed2[from - from_tile + 3] + cost5;
            }
            if (cost_packed2[from - from_tile + 4] + cost5 < cost4) {
                cost4 = cost_packed2[from - from_tile + 4] + cost5;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
            const int new1 = cost1;
            if (cost[(from + 1) * n + to] != new1) {
                cost[(from + 1) * n + to] = new1;
            }
            const int new2 = cost2;
            if (cost[(from + 2) * n + to] != new2) {
                cost[(from + 2) * n + to] = new2;
            }
            const int new3 = cost3;
            if (cost[(from + 3) * n + to] != new3) {
                cost[(from + 3) * n + to] = new3;
            }
            const int new4 = cost4;
            if (cost[(from + 4) * n + to] != new4) {
                cost[(from + 4) * n + to] = new4;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece1_7(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via, long from_tile, long from)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    const long to_end0 = n;
    long to = via + 1;
    if (to + 8 <= to_end0) {
        to = to_end0 - 8;
        int_x8 cost0 = *(const int_x8 *)&cost[from * n + to];
        int_x8 cost1 = *(const int_x8 *)&cost[via * n + to];
        const int_x8 t0 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost1);
        int_x8 t1 = {0};
        for (long lane = 0; lane < 8; lane++) {
            t1[lane] = t0[lane] < cost0[lane] ? t0[lane] : cost0[lane];
        }
        cost0 = t1;
        to = via + 1;
        #pragma GCC unroll 1
        for (; to + 16 <= to_end0; to += 16) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[from * n + to + 8];
            int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
            int_x8 cost5 = *(const int_x8 *)&cost[via * n + to + 8];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost4);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost5);
            int_x8 t5 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t5[lane] = t4[lane] < cost3[lane] ? t4[lane] : cost3[lane];
            }
            cost3 = t5;
            {
                const int_x8 t6 = cost2;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t6[lane];
                        }
                    }
                }
            }
            const int_x8 t6 = cost3;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t6 ^ *(const unsigned_int_x8 *)&cost[from * n + to + 8];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to + 8] = t6[lane];
                    }
                }
            }
        }
        #pragma GCC unroll 1
        for (; to + 8 < to_end0; to += 8) {
            int_x8 cost2 = *(const int_x8 *)&cost[from * n + to];
            int_x8 cost3 = *(const int_x8 *)&cost[via * n + to];
            const int_x8 t2 = (int_x8)((unsigned int)cost_packed2[from - from_tile] + (unsigned_int_x8)cost3);
            int_x8 t3 = {0};
            for (long lane = 0; lane < 8; lane++) {
                t3[lane] = t2[lane] < cost2[lane] ? t2[lane] : cost2[lane];
            }
            cost2 = t3;
            const int_x8 t4 = cost2;
            const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
            if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                #pragma GCC unroll 1
                for (long lane = 0; lane < 8; lane++) {
                    if (changes0[lane]) {
                        cost[from * n + lane + to] = t4[lane];
                    }
                }
            }
        }
        to = to_end0 - 8;
        const int_x8 t2 = cost0;
        const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
        if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
            #pragma GCC unroll 1
            for (long lane = 0; lane < 8; lane++) {
                if (changes0[lane]) {
                    cost[from * n + lane + to] = t2[lane];
                }
            }
        }
    } else {
        #pragma GCC unroll 1
        for (; to < to_end0; to++) {
            int cost0 = cost[from * n + to];
            int cost1 = cost[via * n + to];
            if (cost_packed2[from - from_tile] + cost1 < cost0) {
                cost0 = cost_packed2[from - from_tile] + cost1;
            }
            const int new0 = cost0;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_shortest_paths_0_loops_piece2_8(long n, int *__restrict cost, int *__restrict cost_packed2,
    long via)
{
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef unsigned int unsigned_int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef long long long_long_x4 __attribute__((vector_size(32), aligned(8), may_alias));
    __asm__ __volatile__("" : : : "memory");
    if (via >= 1) {
        for (long from_tile = 0; from_tile < via; from_tile += 600) {
            for (long from = from_tile; from < itercomp_min(from_tile + 600, via); from++) {
                cost_packed2[from - from_tile] = cost[from * n + via];
            }
            const long from_end0 = itercomp_min(via, from_tile + 600);
            long from = from_tile;
            for (; from + 5 <= from_end0; from += 5) {
                itercomp_shortest_paths_0_loops_piece1_0(n, cost, cost_packed2, via, from_tile, from);
            }
            for (; from < from_end0; from++) {
                itercomp_shortest_paths_0_loops_piece1_1(n, cost, cost_packed2, via, from_tile, from);
            }
        }
    }
    if (via >= 1) {
        for (long from = via; from < via + 1; from++) {
            int cost0 = cost[from * n + via];
            const long to_end0 = via;
            long to = 0;
            if (to + 8 <= to_end0) {
                to = to_end0 - 8;
                int_x8 cost1 = *(const int_x8 *)&cost[from * n + to];
                int_x8 cost2 = *(const int_x8 *)&cost[via * n + to];
                const int_x8 t0 = (int_x8)((unsigned int)cost0 + (unsigned_int_x8)cost2);
                int_x8 t1 = {0};
                for (long lane = 0; lane < 8; lane++) {
                    t1[lane] = t0[lane] < cost1[lane] ? t0[lane] : cost1[lane];
                }
                cost1 = t1;
                to = 0;
                for (; to + 8 < to_end0; to += 8) {
                    int_x8 cost3 = *(const int_x8 *)&cost[from * n + to];
                    int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
                    const int_x8 t2 = (int_x8)((unsigned int)cost0 + (unsigned_int_x8)cost4);
                    int_x8 t3 = {0};
                    for (long lane = 0; lane < 8; lane++) {
                        t3[lane] = t2[lane] < cost3[lane] ? t2[lane] : cost3[lane];
                    }
                    cost3 = t3;
                    const int_x8 t4 = cost3;
                    const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                    if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            if (changes0[lane]) {
                                cost[from * n + lane + to] = t4[lane];
                            }
                        }
                    }
                }
                to = to_end0 - 8;
                const int_x8 t2 = cost1;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t2[lane];
                        }
                    }
                }
            } else {
                #pragma GCC unroll 1
                for (; to < to_end0; to++) {
                    int cost1 = cost[from * n + to];
                    int cost2 = cost[via * n + to];
                    if (cost0 + cost2 < cost1) {
                        cost1 = cost0 + cost2;
                    }
                    const int new0 = cost1;
                    if (cost[from * n + to] != new0) {
                        cost[from * n + to] = new0;
                    }
                }
            }
        }
    }
    if (n >= via + 2 && via >= 1) {
        for (long from_tile = via + 1; from_tile < n; from_tile += 600) {
            for (long from = from_tile; from < itercomp_min(from_tile + 600, n); from++) {
                cost_packed2[from - from_tile] = cost[from * n + via];
            }
            const long from_end0 = itercomp_min(n, from_tile + 600);
            long from = from_tile;
            for (; from + 5 <= from_end0; from += 5) {
                itercomp_shortest_paths_0_loops_piece1_2(n, cost, cost_packed2, via, from_tile, from);
            }
            for (; from < from_end0; from++) {
                itercomp_shortest_paths_0_loops_piece1_3(n, cost, cost_packed2, via, from_tile, from);
            }
        }
    }
    if (via >= 1) {
        for (long to = via; to < via + 1; to++) {
            int cost0 = cost[via * n + to];
            for (long from = 0; from < via; from++) {
                int cost1 = cost[from * n + to];
                int cost2 = cost[from * n + via];
                if (cost2 + cost0 < cost1) {
                    cost1 = cost2 + cost0;
                }
                const int new0 = cost1;
                if (cost[from * n + to] != new0) {
                    cost[from * n + to] = new0;
                }
            }
        }
    }
    for (long to = via; to < via + 1; to++) {
        int cost0 = cost[via * n + to];
        for (long from = via; from < via + 1; from++) {
            int cost1 = cost[from * n + to];
            int cost2 = cost[from * n + via];
            if (cost2 + cost0 < cost1) {
                cost1 = cost2 + cost0;
            }
            const int new0 = cost1;
            if (cost[from * n + to] != new0) {
                cost[from * n + to] = new0;
            }
        }
    }
    if (n >= via + 2) {
        for (long to = via; to < via + 1; to++) {
            int cost0 = cost[via * n + to];
            for (long from = via + 1; from < n; from++) {
                int cost1 = cost[from * n + to];
                int cost2 = cost[from * n + via];
                if (cost2 + cost0 < cost1) {
                    cost1 = cost2 + cost0;
                }
                const int new0 = cost1;
                if (cost[from * n + to] != new0) {
                    cost[from * n + to] = new0;
                }
            }
        }
    }
    if (n >= via + 2 && via >= 1) {
        for (long from_tile = 0; from_tile < via; from_tile += 600) {
            for (long from = from_tile; from < itercomp_min(from_tile + 600, via); from++) {
                cost_packed2[from - from_tile] = cost[from * n + via];
            }
            const long from_end0 = itercomp_min(via, from_tile + 600);
            long from = from_tile;
            for (; from + 5 <= from_end0; from += 5) {
                itercomp_shortest_paths_0_loops_piece1_4(n, cost, cost_packed2, via, from_tile, from);
            }
            for (; from < from_end0; from++) {
                itercomp_shortest_paths_0_loops_piece1_5(n, cost, cost_packed2, via, from_tile, from);
            }
        }
    }
    if (n >= via + 2) {
        for (long from = via; from < via + 1; from++) {
            int cost0 = cost[from * n + via];
            const long to_end0 = n;
            long to = via + 1;
            if (to + 8 <= to_end0) {
                to = to_end0 - 8;
                int_x8 cost1 = *(const int_x8 *)&cost[from * n + to];
                int_x8 cost2 = *(const int_x8 *)&cost[via * n + to];
                const int_x8 t0 = (int_x8)((unsigned int)cost0 + (unsigned_int_x8)cost2);
                int_x8 t1 = {0};
                for (long lane = 0; lane < 8; lane++) {
                    t1[lane] = t0[lane] < cost1[lane] ? t0[lane] : cost1[lane];
                }
                cost1 = t1;
                to = via + 1;
                for (; to + 8 < to_end0; to += 8) {
                    int_x8 cost3 = *(const int_x8 *)&cost[from * n + to];
                    int_x8 cost4 = *(const int_x8 *)&cost[via * n + to];
                    const int_x8 t2 = (int_x8)((unsigned int)cost0 + (unsigned_int_x8)cost4);
                    int_x8 t3 = {0};
                    for (long lane = 0; lane < 8; lane++) {
                        t3[lane] = t2[lane] < cost3[lane] ? t2[lane] : cost3[lane];
                    }
                    cost3 = t3;
                    const int_x8 t4 = cost3;
                    const unsigned_int_x8 changes0 = (unsigned_int_x8)t4 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                    if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 8; lane++) {
                            if (changes0[lane]) {
                                cost[from * n + lane + to] = t4[lane];
                            }
                        }
                    }
                }
                to = to_end0 - 8;
                const int_x8 t2 = cost1;
                const unsigned_int_x8 changes0 = (unsigned_int_x8)t2 ^ *(const unsigned_int_x8 *)&cost[from * n + to];
                if (!__builtin_ia32_ptestz256((long_long_x4)changes0, (long_long_x4)changes0)) {
                    #pragma GCC unroll 1
                    for (long lane = 0; lane < 8; lane++) {
                        if (changes0[lane]) {
                            cost[from * n + lane + to] = t2[lane];
                        }
                    }
                }
            } else {
                #pragma GCC unroll 1
                for (; to < to_end0; to++) {
                    int cost1 = cost[from * n + to];
                    int cost2 = cost[via * n + to];
                    if (cost0 + cost2 < cost1) {
                        cost1 = cost0 + cost2;
                    }
                    const int new0 = cost1;
                    if (cost[from * n + to] != new0) {
                        cost[from * n + to] = new0;
                    }
                }
            }
        }
    }
    if (n >= via + 2) {
        for (long from_tile = via + 1; from_tile < n; from_tile += 600) {
            for (long from = from_tile; from < itercomp_min(from_tile + 600, n); from++) {
                cost_packed2[from - from_tile] = cost[from * n + via];
            }
            const long from_end0 = itercomp_min(n, from_tile + 600);
            long from = from_tile;
            for (; from + 5 <= from_end0; from += 5) {
                itercomp_shortest_paths_0_loops_piece1_6(n, cost, cost_packed2, via, from_tile, from);
            }
            for (; from < from_end0; from++) {
                itercomp_shortest_paths_0_loops_piece1_7(n, cost, cost_packed2, via, from_tile, from);
            }
        }
    }
}

static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_shortest_paths_0_loops(long n, int *__restrict cost, int *__restrict cost_packed2)
{
    __asm__ __volatile__("" : : : "memory");
    for (long via = 0; via < n; via++) {
        itercomp_shortest_paths_0_loops_piece2_8(n, cost, cost_packed2, via);
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_shortest_paths_0(int n_given, int *cost)
{
    int fits = 1;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(n >= 1)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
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
    int *const cost_packed2 = (int *)(void *)(start + 0);
    itercomp_shortest_paths_0_loops(n, cost, cost_packed2);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void shortest_paths(int n, int cost[n][n])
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
if (itercomp_shortest_paths_0(n, (int *)cost)) {} else {
#pragma GCC diagnostic pop

    for (int via = 0; via < n; via++)
        for (int from = 0; from < n; from++)
            for (int to = 0; to < n; to++)
                if (cost[from][via] + cost[via][to] < cost[from][to])
                    cost[from][to] = cost[from][via] + cost[via][to]; } }
}
