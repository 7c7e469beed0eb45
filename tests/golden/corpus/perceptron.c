// {"NEST1_STRUCTURE": "split", "NEST1_SPLIT_ORDER": "h_s_i", "NEST1_SPLIT_VECTOR": "h", "NEST1_SPLIT_VECTOR_BYTES": 32, "NEST1_SPLIT_JAM_S": 4, "NEST1_SPLIT_JAM_H": 2, "NEST1_SPLIT_JAM_I": 1, "NEST1_SPLIT_TILE_S": 256, "NEST1_SPLIT_TILE_H": 400, "NEST1_SPLIT_TILE_I": 262, "NEST1_SPLIT_PACK_W1": 1, "NEST1_SPLIT_PACK_X": 0, "NEST1_SPLIT_PAD_BYTES": 64, "NEST1_SPLIT_PREFETCH": 0, "NEST1_SPLIT_UNROLL": 2, "NEST2_STRUCTURE": "split", "NEST2_SPLIT_ORDER": "o_s_h", "NEST2_SPLIT_VECTOR": "o", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_S": 4, "NEST2_SPLIT_JAM_O": 2, "NEST2_SPLIT_JAM_H": 1, "NEST2_SPLIT_TILE_S": 256, "NEST2_SPLIT_TILE_O": 100, "NEST2_SPLIT_TILE_H": 200, "NEST2_SPLIT_PACK_W2": 1, "NEST2_SPLIT_PACK_HIDDEN": 0, "NEST2_SPLIT_PAD_BYTES": 64, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 2}
/* Two dense layers with a rectifier between them. */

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

/* Loop 1 of perceptron, by itercomp: STRUCTURE=split, ORDER=h_s_i, VECTOR=h, VECTOR_BYTES=32,
   JAM_S=4, JAM_H=2, JAM_I=1, TILE_S=0, TILE_H=400, TILE_I=262, PACK_W1=1, PACK_X=0, PAD_BYTES=64,
   PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_perceptron_0_loops(long batch, long width, long inputs, const float *__restrict bias,
    const float *__restrict w1, const float *__restrict x, float *__restrict hidden,
    float *__restrict w1_packed)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long s = 0; s < batch; s++) {
        for (long h = 0; h < width; h++) {
            float hidden0 = 0;
            hidden0 = bias[h];
            hidden[s * width + h] = hidden0;
        }
    }
    for (long h_tile = 0; h_tile < width; h_tile += 400) {
        for (long i_tile = 0; i_tile < inputs; i_tile += 262) {
            for (long h = h_tile; h < itercomp_min(h_tile + 400, width); h += 16) {
                for (long i = i_tile; i < itercomp_min(i_tile + 262, inputs); i++) {
                    if (h_tile >= h - 384 && width >= h + 16) {
                        for (long lane = 0; lane < 16; lane++) {
                            w1_packed[(h - h_tile) / 16 * 4208 + lane + 16 * i - 16 * i_tile] = w1[(lane + h) * inputs + i];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 16; lane++) {
                            w1_packed[(h - h_tile) / 16 * 4208 + lane + 16 * i - 16 * i_tile] = (h_tile >= lane + h - 399 && lane + h < width) ? w1[(lane + h) * inputs + i] : 0.0f;
                        }
                    }
                }
            }
            const long h_end0 = itercomp_min(width, h_tile + 400);
            long h = h_tile;
            for (; h + 16 <= h_end0; h += 16) {
                const long s_end0 = batch;
                long s = 0;
                for (; s + 4 <= s_end0; s += 4) {
                    float_x8 hidden0 = *(const float_x8 *)&hidden[s * width + h];
                    float_x8 hidden1 = *(const float_x8 *)&hidden[s * width + h + 8];
                    float_x8 hidden2 = *(const float_x8 *)&hidden[(s + 1) * width + h];
                    float_x8 hidden3 = *(const float_x8 *)&hidden[(s + 1) * width + h + 8];
                    float_x8 hidden4 = *(const float_x8 *)&hidden[(s + 2) * width + h];
                    float_x8 hidden5 = *(const float_x8 *)&hidden[(s + 2) * width + h + 8];
                    float_x8 hidden6 = *(const float_x8 *)&hidden[(s + 3) * width + h];
                    float_x8 hidden7 = *(const float_x8 *)&hidden[(s + 3) * width + h + 8];
                    #pragma GCC unroll 2
                    for (long i = i_tile; i < itercomp_min(inputs, i_tile + 262); i++) {
                        float_x8 w1_0 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + 16 * i - 16 * i_tile];
                        hidden0 = hidden0 + w1_0 * x[s * inputs + i];
                        float_x8 w1_1 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + 16 * i - 16 * i_tile + 8];
                        hidden1 = hidden1 + w1_1 * x[s * inputs + i];
                        hidden2 = hidden2 + w1_0 * x[(s + 1) * inputs + i];
                        hidden3 = hidden3 + w1_1 * x[(s + 1) * inputs + i];
                        hidden4 = hidden4 + w1_0 * x[(s + 2) * inputs + i];
                        hidden5 = hidden5 + w1_1 * x[(s + 2) * inputs + i];
                        hidden6 = hidden6 + w1_0 * x[(s + 3) * inputs + i];
                        hidden7 = hidden7 + w1_1 * x[(s + 3) * inputs + i];
                    }
                    *(float_x8 *)&hidden[s * width + h] = hidden0;
                    *(float_x8 *)&hidden[s * width + h + 8] = hidden1;
                    *(float_x8 *)&hidden[(s + 1) * width + h] = hidden2;
                    *(float_x8 *)&hidden[(s + 1) * width + h + 8] = hidden3;
                    *(float_x8 *)&hidden[(s + 2) * width + h] = hidden4;
                    *(float_x8 *)&hidden[(s + 2) * width + h + 8] = hidden5;
                    *(float_x8 *)&hidden[(s + 3) * width + h] = hidden6;
                    *(float_x8 *)&hidden[(s + 3) * width + h + 8] = hidden7;
                }
                for (; s < s_end0; s++) {
                    float_x8 hidden0 = *(const float_x8 *)&hidden[s * width + h];
                    float_x8 hidden1 = *(const float_x8 *)&hidden[s * width + h + 8];
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(inputs, i_tile + 262); i++) {
                        float_x8 w1_0 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + 16 * i - 16 * i_tile];
                        hidden0 = hidden0 + w1_0 * x[s * inputs + i];
                        float_x8 w1_1 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + 16 * i - 16 * i_tile + 8];
                        hidden1 = hidden1 + w1_1 * x[s * inputs + i];
                    }
                    *(float_x8 *)&hidden[s * width + h] = hidden0;
                    *(float_x8 *)&hidden[s * width + h + 8] = hidden1;
                }
            }
            for (; h < h_end0; h += 8) {
                const long first_lane0 = 0;
                const long end_lane0 = itercomp_min(8, h_end0 - h);
                const long s_end0 = batch;
                long s = 0;
                for (; s + 4 <= s_end0; s += 4) {
                    float_x8 hidden0;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = hidden[s * width + lane + h];
                            __asm__ __volatile__("");
                        }
                        hidden0 = t0;
                    }
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    hidden0 = (float_x8)((int_x8)hidden0 | ~active0);
                    float_x8 hidden1;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = hidden[(s + 1) * width + lane + h];
                            __asm__ __volatile__("");
                        }
                        hidden1 = t0;
                    }
                    hidden1 = (float_x8)((int_x8)hidden1 | ~active0);
                    float_x8 hidden2;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = hidden[(s + 2) * width + lane + h];
                            __asm__ __volatile__("");
                        }
                        hidden2 = t0;
                    }
                    hidden2 = (float_x8)((int_x8)hidden2 | ~active0);
                    float_x8 hidden3;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = hidden[(s + 3) * width + lane + h];
                            __asm__ __volatile__("");
                        }
                        hidden3 = t0;
                    }
                    hidden3 = (float_x8)((int_x8)hidden3 | ~active0);
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(inputs, i_tile + 262); i++) {
                        float_x8 w1_0 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + (h - h_tile) % 16 + 16 * i - 16 * i_tile];
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        w1_0 = (float_x8)((int_x8)w1_0 | ~active1);
                        hidden0 = hidden0 + w1_0 * x[s * inputs + i];
                        hidden1 = hidden1 + w1_0 * x[(s + 1) * inputs + i];
                        hidden2 = hidden2 + w1_0 * x[(s + 2) * inputs + i];
                        hidden3 = hidden3 + w1_0 * x[(s + 3) * inputs + i];
                    }
                    {
                        const float_x8 t0 = hidden0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            hidden[s * width + lane + h] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const float_x8 t0 = hidden1;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            hidden[(s + 1) * width + lane + h] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const float_x8 t0 = hidden2;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            hidden[(s + 2) * width + lane + h] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    const float_x8 t0 = hidden3;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        hidden[(s + 3) * width + lane + h] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
                for (; s < s_end0; s++) {
                    float_x8 hidden0;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = hidden[s * width + lane + h];
                            __asm__ __volatile__("");
                        }
                        hidden0 = t0;
                    }
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    hidden0 = (float_x8)((int_x8)hidden0 | ~active0);
                    #pragma GCC unroll 1
                    for (long i = i_tile; i < itercomp_min(inputs, i_tile + 262); i++) {
                        float_x8 w1_0 = *(const float_x8 *)&w1_packed[(h - h_tile) / 16 * 4208 + (h - h_tile) % 16 + 16 * i - 16 * i_tile];
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        w1_0 = (float_x8)((int_x8)w1_0 | ~active1);
                        hidden0 = hidden0 + w1_0 * x[s * inputs + i];
                    }
                    const float_x8 t0 = hidden0;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        hidden[s * width + lane + h] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
            }
        }
    }
    for (long s = 0; s < batch; s++) {
        for (long h = 0; h < width; h++) {
            float hidden0 = hidden[s * width + h];
            hidden0 = hidden0 > 0.0f ? hidden0 : 0.0f;
            hidden[s * width + h] = hidden0;
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_perceptron_0(int batch_given, int inputs_given, int width_given, const float *bias,
    const float *w1, const float *x, float *hidden)
{
    int fits = 1;
    const long batch __attribute__((unused)) = (long)batch_given;
    const long width __attribute__((unused)) = (long)width_given;
    const long inputs __attribute__((unused)) = (long)inputs_given;
    if (!(batch >= 1)) return 0;
    if (!(inputs >= 1)) return 0;
    if (!(width >= 1)) return 0;
    if (!(width >= 0)) return 0;
    if (!(inputs >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(width - 1 < width)) return 0;
    /* What is written overlaps nothing else. */
    const long bias_first = 0;
    const long bias_end = itercomp_times(width - 1 + 1, 4, &fits);
    const long hidden_first = 0;
    const long hidden_end = itercomp_times(itercomp_times(batch - 1, width, &fits) + width - 1 + 1, 4, &fits);
    const long w1_first = 0;
    const long w1_end = itercomp_times(itercomp_times(width - 1, inputs, &fits) + inputs - 1 + 1, 4, &fits);
    const long x_first = 0;
    const long x_end = itercomp_times(itercomp_times(batch - 1, inputs, &fits) + inputs - 1 + 1, 4, &fits);
    if (!itercomp_apart(bias, bias_first, bias_end, hidden, hidden_first, hidden_end)) return 0;
    if (!itercomp_apart(hidden, hidden_first, hidden_end, w1, w1_first, w1_end)) return 0;
    if (!itercomp_apart(hidden, hidden_first, hidden_end, x, x_first, x_end)) return 0;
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
    float *const w1_packed = (float *)(void *)(start + 0);
    itercomp_perceptron_0_loops(batch, width, inputs, bias, w1, x, hidden, w1_packed);
    itercomp_release(pool + slot);
    return 1;
}

/* Loop 4 of perceptron, by itercomp: STRUCTURE=split, ORDER=o_s_h, VECTOR=o, VECTOR_BYTES=32,
   JAM_S=4, JAM_O=2, JAM_H=1, TILE_S=0, TILE_O=112, TILE_H=200, PACK_W2=1, PACK_HIDDEN=0,
   PAD_BYTES=64, PREFETCH=0, UNROLL=2. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_perceptron_3_loops(long batch, long outputs, long width, const float *__restrict w2,
    const float *__restrict hidden, float *__restrict y, float *__restrict w2_packed)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    typedef int int_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    {
        const long o_end0 = outputs;
        long o = 0;
        for (; o + 8 <= o_end0; o += 8) {
            for (long s = 0; s < batch; s++) {
                float_x8 y0 = {0};
                y0 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                *(float_x8 *)&y[s * outputs + o] = y0;
            }
        }
        for (; o < o_end0; o++) {
            #pragma GCC unroll 1
            for (long s = 0; s < batch; s++) {
                float y0 = 0;
                y0 = 0.0f;
                y[s * outputs + o] = y0;
            }
        }
    }
    for (long o_tile = 0; o_tile < outputs; o_tile += 112) {
        for (long h_tile = 0; h_tile < width; h_tile += 200) {
            for (long o = o_tile; o < itercomp_min(o_tile + 112, outputs); o += 16) {
                for (long h = h_tile; h < itercomp_min(h_tile + 200, width); h++) {
                    if (o_tile >= o - 96 && outputs >= o + 16) {
                        for (long lane = 0; lane < 16; lane++) {
                            w2_packed[(o - o_tile) / 16 * 3216 + lane + 16 * h - 16 * h_tile] = w2[(lane + o) * width + h];
                        }
                    } else {
                        #pragma GCC unroll 1
                        for (long lane = 0; lane < 16; lane++) {
                            w2_packed[(o - o_tile) / 16 * 3216 + lane + 16 * h - 16 * h_tile] = (o_tile >= lane + o - 111 && lane + o < outputs) ? w2[(lane + o) * width + h] : 0.0f;
                        }
                    }
                }
            }
            const long o_end0 = itercomp_min(outputs, o_tile + 112);
            long o = o_tile;
            for (; o + 16 <= o_end0; o += 16) {
                const long s_end0 = batch;
                long s = 0;
                for (; s + 4 <= s_end0; s += 4) {
                    float_x8 y0 = *(const float_x8 *)&y[s * outputs + o];
                    float_x8 y1 = *(const float_x8 *)&y[s * outputs + o + 8];
                    float_x8 y2 = *(const float_x8 *)&y[(s + 1) * outputs + o];
                    float_x8 y3 = *(const float_x8 *)&y[(s + 1) * outputs + o + 8];
                    float_x8 y4 = *(const float_x8 *)&y[(s + 2) * outputs + o];
                    float_x8 y5 = *(const float_x8 *)&y[(s + 2) * outputs + o + 8];
                    float_x8 y6 = *(const float_x8 *)&y[(s + 3) * outputs + o];
                    float_x8 y7 = *(const float_x8 *)&y[(s + 3) * outputs + o + 8];
                    #pragma GCC unroll 2
                    for (long h = h_tile; h < itercomp_min(width, h_tile + 200); h++) {
                        float_x8 w2_0 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + 16 * h - 16 * h_tile];
                        y0 = y0 + w2_0 * hidden[s * width + h];
                        float_x8 w2_1 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + 16 * h - 16 * h_tile + 8];
                        y1 = y1 + w2_1 * hidden[s * width + h];
                        y2 = y2 + w2_0 * hidden[(s + 1) * width + h];
                        y3 = y3 + w2_1 * hidden[(s + 1) * width + h];
                        y4 = y4 + w2_0 * hidden[(s + 2) * width + h];
                        y5 = y5 + w2_1 * hidden[(s + 2) * width + h];
                        y6 = y6 + w2_0 * hidden[(s + 3) * width + h];
                        y7 = y7 + w2_1 * hidden[(s + 3) * width + h];
                    }
                    *(float_x8 *)&y[s * outputs + o] = y0;
                    *(float_x8 *)&y[s * outputs + o + 8] = y1;
                    *(float_x8 *)&y[(s + 1) * outputs + o] = y2;
                    *(float_x8 *)&y[(s + 1) * outputs + o + 8] = y3;
                    *(float_x8 *)&y[(s + 2) * outputs + o] = y4;
                    *(float_x8 *)&y[(s + 2) * outputs + o + 8] = y5;
                    *(float_x8 *)&y[(s + 3) * outputs + o] = y6;
                    *(float_x8 *)&y[(s + 3) * outputs + o + 8] = y7;
                }
                for (; s < s_end0; s++) {
                    float_x8 y0 = *(const float_x8 *)&y[s * outputs + o];
                    float_x8 y1 = *(const float_x8 *)&y[s * outputs + o + 8];
                    #pragma GCC unroll 1
                    for (long h = h_tile; h < itercomp_min(width, h_tile + 200); h++) {
                        float_x8 w2_0 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + 16 * h - 16 * h_tile];
                        y0 = y0 + w2_0 * hidden[s * width + h];
                        float_x8 w2_1 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + 16 * h - 16 * h_tile + 8];
                        y1 = y1 + w2_1 * hidden[s * width + h];
                    }
                    *(float_x8 *)&y[s * outputs + o] = y0;
                    *(float_x8 *)&y[s * outputs + o + 8] = y1;
                }
            }
            for (; o < o_end0; o += 8) {
                const long first_lane0 = 0;
                const long end_lane0 = itercomp_min(8, o_end0 - o);
                const long s_end0 = batch;
                long s = 0;
                for (; s + 4 <= s_end0; s += 4) {
                    float_x8 y0;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = y[s * outputs + lane + o];
                            __asm__ __volatile__("");
                        }
                        y0 = t0;
                    }
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    y0 = (float_x8)((int_x8)y0 | ~active0);
                    float_x8 y1;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = y[(s + 1) * outputs + lane + o];
                            __asm__ __volatile__("");
                        }
                        y1 = t0;
                    }
                    y1 = (float_x8)((int_x8)y1 | ~active0);
                    float_x8 y2;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = y[(s + 2) * outputs + lane + o];
                            __asm__ __volatile__("");
                        }
                        y2 = t0;
                    }
                    y2 = (float_x8)((int_x8)y2 | ~active0);
                    float_x8 y3;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = y[(s + 3) * outputs + lane + o];
                            __asm__ __volatile__("");
                        }
                        y3 = t0;
                    }
                    y3 = (float_x8)((int_x8)y3 | ~active0);
                    #pragma GCC unroll 1
                    for (long h = h_tile; h < itercomp_min(width, h_tile + 200); h++) {
                        float_x8 w2_0 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + (o - o_tile) % 16 + 16 * h - 16 * h_tile];
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        w2_0 = (float_x8)((int_x8)w2_0 | ~active1);
                        y0 = y0 + w2_0 * hidden[s * width + h];
                        y1 = y1 + w2_0 * hidden[(s + 1) * width + h];
                        y2 = y2 + w2_0 * hidden[(s + 2) * width + h];
                        y3 = y3 + w2_0 * hidden[(s + 3) * width + h];
                    }
                    {
                        const float_x8 t0 = y0;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            y[s * outputs + lane + o] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const float_x8 t0 = y1;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            y[(s + 1) * outputs + lane + o] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    {
                        const float_x8 t0 = y2;
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            y[(s + 2) * outputs + lane + o] = t0[lane];
                            __asm__ __volatile__("");
                        }
                    }
                    const float_x8 t0 = y3;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        y[(s + 3) * outputs + lane + o] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
                for (; s < s_end0; s++) {
                    float_x8 y0;
                    {
                        float_x8 t0 = {0};
                        #pragma GCC unroll 1
                        for (long lane = first_lane0; lane < end_lane0; lane++) {
                            t0[lane] = y[s * outputs + lane + o];
                            __asm__ __volatile__("");
                        }
                        y0 = t0;
                    }
                    const int_x8 active0 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                    y0 = (float_x8)((int_x8)y0 | ~active0);
                    #pragma GCC unroll 1
                    for (long h = h_tile; h < itercomp_min(width, h_tile + 200); h++) {
                        float_x8 w2_0 = *(const float_x8 *)&w2_packed[(o - o_tile) / 16 * 3216 + (o - o_tile) % 16 + 16 * h - 16 * h_tile];
                        const int_x8 active1 = (int_x8)(((int_x8){0, 1, 2, 3, 4, 5, 6, 7} >= (int)first_lane0) & ((int_x8){0, 1, 2, 3, 4, 5, 6, 7} < (int)end_lane0));
                        w2_0 = (float_x8)((int_x8)w2_0 | ~active1);
                        y0 = y0 + w2_0 * hidden[s * width + h];
                    }
                    const float_x8 t0 = y0;
                    #pragma GCC unroll 1
                    for (long lane = first_lane0; lane < end_lane0; lane++) {
                        y[s * outputs + lane + o] = t0[lane];
                        __asm__ __volatile__("");
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_perceptron_3(int batch_given, int outputs_given, int width_given, const float *w2,
    const float *hidden, float *y)
{
    int fits = 1;
    const long batch __attribute__((unused)) = (long)batch_given;
    const long outputs __attribute__((unused)) = (long)outputs_given;
    const long width __attribute__((unused)) = (long)width_given;
    if (!(batch >= 1)) return 0;
    if (!(outputs >= 1)) return 0;
    if (!(width >= 1)) return 0;
    if (!(width >= 0)) return 0;
    if (!(outputs >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(outputs - 1 < outputs)) return 0;
    /* What is written overlaps nothing else. */
    const long hidden_first = 0;
    const long hidden_end = itercomp_times(itercomp_times(batch - 1, width, &fits) + width - 1 + 1, 4, &fits);
    const long y_first = 0;
    const long y_end = itercomp_times(itercomp_times(batch - 1, outputs, &fits) + outputs - 1 + 1, 4, &fits);
    const long w2_first = 0;
    const long w2_end = itercomp_times(itercomp_times(outputs - 1, width, &fits) + width - 1 + 1, 4, &fits);
    if (!itercomp_apart(hidden, hidden_first, hidden_end, y, y_first, y_end)) return 0;
    if (!itercomp_apart(w2, w2_first, w2_end, y, y_first, y_end)) return 0;
    if (!fits) return 0;
    /* Buffers for 32 calls at once. */
    __asm__(".ifndef itercomp_pool1_32x131072\n"
            ".pushsection .bss.itercomp_pool1_32x131072,\"awG\",%nobits,itercomp_pool1_32x131072,comdat\n"
            ".weak itercomp_pool1_32x131072\n"
            ".hidden itercomp_pool1_32x131072\n"
            ".balign 64\n"
            "itercomp_pool1_32x131072: .zero 4194304\n"
            ".popsection\n"
            ".endif");
    extern char itercomp_pool1_32x131072[] __asm__("itercomp_pool1_32x131072");
    char *const pool = itercomp_pool1_32x131072;
    const long slot = itercomp_claim(pool, 32, 131072, __builtin_frame_address(0));
    if (slot < 0) return 0;
    char *const start = pool + slot + 64;
    float *const w2_packed = (float *)(void *)(start + 0);
    itercomp_perceptron_3_loops(batch, outputs, width, w2, hidden, y, w2_packed);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void perceptron(int batch, int inputs, int width, int outputs, const float *x, const float *w1,
                const float *bias, const float *w2, float *hidden, float *y)
{
    { if (itercomp_perceptron_0(batch, inputs, width, bias, w1, x, hidden)) {} else {
    for (int s = 0; s < batch; s++)
        for (int h = 0; h < width; h++) {
            float sum = bias[h];
            for (int i = 0; i < inputs; i++)
                sum += w1[h * inputs + i] * x[s * inputs + i];
            hidden[s * width + h] = sum > 0 ? sum : 0;
        } } }
    { if (itercomp_perceptron_3(batch, outputs, width, w2, hidden, y)) {} else {
    for (int s = 0; s < batch; s++)
        for (int o = 0; o < outputs; o++) {
            float sum = 0;
            for (int h = 0; h < width; h++)
                sum += w2[o * width + h] * hidden[s * width + h];
            y[s * outputs + o] = sum;
        } } }
}
