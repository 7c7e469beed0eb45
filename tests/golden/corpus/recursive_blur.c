// {"NEST1_STRUCTURE": "split", "NEST1_SPLIT_STRIP_Y": 8, "NEST1_SPLIT_ORDER": "y_x", "NEST1_SPLIT_VECTOR": "none", "NEST1_SPLIT_VECTOR_BYTES": 32, "NEST1_SPLIT_JAM_Y": 8, "NEST1_SPLIT_JAM_X": 1, "NEST1_SPLIT_TILE_Y": 2160, "NEST1_SPLIT_TILE_X": 3840, "NEST1_SPLIT_PAD_BYTES": 0, "NEST1_SPLIT_PREFETCH": 0, "NEST1_SPLIT_UNROLL": 1, "NEST2_STRUCTURE": "split", "NEST2_SPLIT_STRIP_X": 1024, "NEST2_SPLIT_ORDER": "y_x", "NEST2_SPLIT_VECTOR": "x", "NEST2_SPLIT_VECTOR_BYTES": 32, "NEST2_SPLIT_JAM_X": 1, "NEST2_SPLIT_JAM_Y": 12, "NEST2_SPLIT_TILE_X": 3840, "NEST2_SPLIT_TILE_Y": 2160, "NEST2_SPLIT_PAD_BYTES": 0, "NEST2_SPLIT_PREFETCH": 0, "NEST2_SPLIT_UNROLL": 1}
/* A first-order low-pass filter along the rows, then down the columns. */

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

/* Loop 1 of recursive_blur, by itercomp: STRUCTURE=split, STRIP_Y=8, ORDER=y_x, VECTOR=none,
   VECTOR_BYTES=0, JAM_Y=8, JAM_X=1, TILE_Y=0, TILE_X=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns"))) void
itercomp_recursive_blur_0_loops(long h, long w, const float *__restrict in, float *__restrict out,
    float *__restrict state_1)
{
    __asm__ __volatile__("" : : : "memory");
    for (long y_strip = 0; y_strip < h; y_strip += 8) {
        for (long y = y_strip; y < itercomp_min(h, y_strip + 8); y++) {
            float state0 = 0;
            state0 = 0.0f;
            state_1[y - y_strip] = state0;
        }
        const long y_end0 = itercomp_min(h, y_strip + 8);
        long y = y_strip;
        for (; y + 8 <= y_end0; y += 8) {
            float state0 = state_1[y - y_strip];
            float state1 = state_1[y - y_strip + 1];
            float state2 = state_1[y - y_strip + 2];
            float state3 = state_1[y - y_strip + 3];
            float state4 = state_1[y - y_strip + 4];
            float state5 = state_1[y - y_strip + 5];
            float state6 = state_1[y - y_strip + 6];
            float state7 = state_1[y - y_strip + 7];
            for (long x = 0; x < w; x++) {
                float out0 = 0;
                float out1 = 0;
                float out2 = 0;
                float out3 = 0;
                float out4 = 0;
                float out5 = 0;
                float out6 = 0;
                float out7 = 0;
                state0 = state0 + 0.25f * (in[y * w + x] - state0);
                out0 = state0;
                state1 = state1 + 0.25f * (in[(y + 1) * w + x] - state1);
                out1 = state1;
                state2 = state2 + 0.25f * (in[(y + 2) * w + x] - state2);
                out2 = state2;
                state3 = state3 + 0.25f * (in[(y + 3) * w + x] - state3);
                out3 = state3;
                state4 = state4 + 0.25f * (in[(y + 4) * w + x] - state4);
                out4 = state4;
                state5 = state5 + 0.25f * (in[(y + 5) * w + x] - state5);
                out5 = state5;
                state6 = state6 + 0.25f * (in[(y + 6) * w + x] - state6);
                out6 = state6;
                state7 = state7 + 0.25f * (in[(y + 7) * w + x] - state7);
                out7 = state7;
                out[y * w + x] = out0;
                out[(y + 1) * w + x] = out1;
                out[(y + 2) * w + x] = out2;
                out[(y + 3) * w + x] = out3;
                out[(y + 4) * w + x] = out4;
                out[(y + 5) * w + x] = out5;
                out[(y + 6) * w + x] = out6;
                out[(y + 7) * w + x] = out7;
            }
            state_1[y - y_strip] = state0;
            state_1[y - y_strip + 1] = state1;
            state_1[y - y_strip + 2] = state2;
            state_1[y - y_strip + 3] = state3;
            state_1[y - y_strip + 4] = state4;
            state_1[y - y_strip + 5] = state5;
            state_1[y - y_strip + 6] = state6;
            state_1[y - y_strip + 7] = state7;
        }
        for (; y < y_end0; y++) {
            float state0 = state_1[y - y_strip];
            #pragma GCC unroll 1
            for (long x = 0; x < w; x++) {
                float out0 = 0;
                state0 = state0 + 0.25f * (in[y * w + x] - state0);
                out0 = state0;
                out[y * w + x] = out0;
            }
            state_1[y - y_strip] = state0;
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_recursive_blur_0(int h_given, int w_given, const float *in, float *out)
{
    int fits = 1;
    const long h __attribute__((unused)) = (long)h_given;
    const long w __attribute__((unused)) = (long)w_given;
    if (!(h >= 1)) return 0;
    if (!(w >= 1)) return 0;
    if (!(w >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(w - 1 < w)) return 0;
    /* What is written overlaps nothing else. */
    const long in_first = 0;
    const long in_end = itercomp_times(itercomp_times(h - 1, w, &fits) + w - 1 + 1, 4, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(h - 1, w, &fits) + w - 1 + 1, 4, &fits);
    if (!itercomp_apart(in, in_first, in_end, out, out_first, out_end)) return 0;
    if (!fits) return 0;
    float state_1[16] __attribute__((aligned(64)));
    itercomp_recursive_blur_0_loops(h, w, in, out, state_1);
    return 1;
}

/* Loop 3 of recursive_blur, by itercomp: STRUCTURE=split, STRIP_X=1024, ORDER=y_x, VECTOR=x,
   VECTOR_BYTES=32, JAM_X=1, JAM_Y=12, TILE_X=0, TILE_Y=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_recursive_blur_2_loops(long w, long h, float *__restrict out, float *__restrict state_2_1)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long x_strip = 0; x_strip < w; x_strip += 1024) {
        for (long x = x_strip; x < itercomp_min(w, x_strip + 1024); x++) {
            float state_2_0 = 0;
            state_2_0 = 0.0f;
            state_2_1[x - x_strip] = state_2_0;
        }
        const long y_end0 = h;
        long y = 0;
        for (; y + 12 <= y_end0; y += 12) {
            const long x_end0 = itercomp_min(w, x_strip + 1024);
            long x = x_strip;
            if (x + 8 <= x_end0) {
                x = x_end0 - 8;
                float_x8 state_2_0 = *(const float_x8 *)&state_2_1[x - x_strip];
                float_x8 out0 = *(const float_x8 *)&out[y * w + x];
                float_x8 out1 = *(const float_x8 *)&out[(y + 1) * w + x];
                float_x8 out2 = *(const float_x8 *)&out[(y + 2) * w + x];
                float_x8 out3 = *(const float_x8 *)&out[(y + 3) * w + x];
                float_x8 out4 = *(const float_x8 *)&out[(y + 4) * w + x];
                float_x8 out5 = *(const float_x8 *)&out[(y + 5) * w + x];
                float_x8 out6 = *(const float_x8 *)&out[(y + 6) * w + x];
                float_x8 out7 = *(const float_x8 *)&out[(y + 7) * w + x];
                float_x8 out8 = *(const float_x8 *)&out[(y + 8) * w + x];
                float_x8 out9 = *(const float_x8 *)&out[(y + 9) * w + x];
                float_x8 out10 = *(const float_x8 *)&out[(y + 10) * w + x];
                float_x8 out11 = *(const float_x8 *)&out[(y + 11) * w + x];
                state_2_0 = state_2_0 + 0.25f * (out0 - state_2_0);
                out0 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out1 - state_2_0);
                out1 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out2 - state_2_0);
                out2 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out3 - state_2_0);
                out3 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out4 - state_2_0);
                out4 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out5 - state_2_0);
                out5 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out6 - state_2_0);
                out6 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out7 - state_2_0);
                out7 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out8 - state_2_0);
                out8 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out9 - state_2_0);
                out9 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out10 - state_2_0);
                out10 = state_2_0;
                state_2_0 = state_2_0 + 0.25f * (out11 - state_2_0);
                out11 = state_2_0;
                x = x_strip;
                for (; x + 8 < x_end0; x += 8) {
                    float_x8 state_2_2 = *(const float_x8 *)&state_2_1[x - x_strip];
                    float_x8 out12 = *(const float_x8 *)&out[y * w + x];
                    float_x8 out13 = *(const float_x8 *)&out[(y + 1) * w + x];
                    float_x8 out14 = *(const float_x8 *)&out[(y + 2) * w + x];
                    float_x8 out15 = *(const float_x8 *)&out[(y + 3) * w + x];
                    float_x8 out16 = *(const float_x8 *)&out[(y + 4) * w + x];
                    float_x8 out17 = *(const float_x8 *)&out[(y + 5) * w + x];
                    float_x8 out18 = *(const float_x8 *)&out[(y + 6) * w + x];
                    float_x8 out19 = *(const float_x8 *)&out[(y + 7) * w + x];
                    float_x8 out20 = *(const float_x8 *)&out[(y + 8) * w + x];
                    float_x8 out21 = *(const float_x8 *)&out[(y + 9) * w + x];
                    float_x8 out22 = *(const float_x8 *)&out[(y + 10) * w + x];
                    float_x8 out23 = *(const float_x8 *)&out[(y + 11) * w + x];
                    state_2_2 = state_2_2 + 0.25f * (out12 - state_2_2);
                    out12 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out13 - state_2_2);
                    out13 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out14 - state_2_2);
                    out14 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out15 - state_2_2);
                    out15 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out16 - state_2_2);
                    out16 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out17 - state_2_2);
                    out17 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out18 - state_2_2);
                    out18 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out19 - state_2_2);
                    out19 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out20 - state_2_2);
                    out20 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out21 - state_2_2);
                    out21 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out22 - state_2_2);
                    out22 = state_2_2;
                    state_2_2 = state_2_2 + 0.25f * (out23 - state_2_2);
                    out23 = state_2_2;
                    *(float_x8 *)&state_2_1[x - x_strip] = state_2_2;
                    *(float_x8 *)&out[y * w + x] = out12;
                    *(float_x8 *)&out[(y + 1) * w + x] = out13;
                    *(float_x8 *)&out[(y + 2) * w + x] = out14;
                    *(float_x8 *)&out[(y + 3) * w + x] = out15;
                    *(float_x8 *)&out[(y + 4) * w + x] = out16;
                    *(float_x8 *)&out[(y + 5) * w + x] = out17;
                    *(float_x8 *)&out[(y + 6) * w + x] = out18;
                    *(float_x8 *)&out[(y + 7) * w + x] = out19;
                    *(float_x8 *)&out[(y + 8) * w + x] = out20;
                    *(float_x8 *)&out[(y + 9) * w + x] = out21;
                    *(float_x8 *)&out[(y + 10) * w + x] = out22;
                    *(float_x8 *)&out[(y + 11) * w + x] = out23;
                }
                x = x_end0 - 8;
                *(float_x8 *)&state_2_1[x - x_strip] = state_2_0;
                *(float_x8 *)&out[y * w + x] = out0;
                *(float_x8 *)&out[(y + 1) * w + x] = out1;
                *(float_x8 *)&out[(y + 2) * w + x] = out2;
                *(float_x8 *)&out[(y + 3) * w + x] = out3;
                *(float_x8 *)&out[(y + 4) * w + x] = out4;
                *(float_x8 *)&out[(y + 5) * w + x] = out5;
                *(float_x8 *)&out[(y + 6) * w + x] = out6;
                *(float_x8 *)&out[(y + 7) * w + x] = out7;
                *(float_x8 *)&out[(y + 8) * w + x] = out8;
                *(float_x8 *)&out[(y + 9) * w + x] = out9;
                *(float_x8 *)&out[(y + 10) * w + x] = out10;
                *(float_x8 *)&out[(y + 11) * w + x] = out11;
            } else {
                #pragma GCC unroll 1
                for (; x < x_end0; x++) {
                    float state_2_0 = state_2_1[x - x_strip];
                    float out0 = out[y * w + x];
                    float out1 = out[(y + 1) * w + x];
                    float out2 = out[(y + 2) * w + x];
                    float out3 = out[(y + 3) * w + x];
                    float out4 = out[(y + 4) * w + x];
                    float out5 = out[(y + 5) * w + x];
                    float out6 = out[(y + 6) * w + x];
                    float out7 = out[(y + 7) * w + x];
                    float out8 = out[(y + 8) * w + x];
                    float out9 = out[(y + 9) * w + x];
                    float out10 = out[(y + 10) * w + x];
                    float out11 = out[(y + 11) * w + x];
                    state_2_0 = state_2_0 + 0.25f * (out0 - state_2_0);
                    out0 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out1 - state_2_0);
                    out1 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out2 - state_2_0);
                    out2 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out3 - state_2_0);
                    out3 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out4 - state_2_0);
                    out4 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out5 - state_2_0);
                    out5 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out6 - state_2_0);
                    out6 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out7 - state_2_0);
                    out7 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out8 - state_2_0);
                    out8 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out9 - state_2_0);
                    out9 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out10 - state_2_0);
                    out10 = state_2_0;
                    state_2_0 = state_2_0 + 0.25f * (out11 - state_2_0);
                    out11 = state_2_0;
                    state_2_1[x - x_strip] = state_2_0;
                    out[y * w + x] = out0;
                    out[(y + 1) * w + x] = out1;
                    out[(y + 2) * w + x] = out2;
                    out[(y + 3) * w + x] = out3;
                    out[(y + 4) * w + x] = out4;
                    out[(y + 5) * w + x] = out5;
                    out[(y + 6) * w + x] = out6;
                    out[(y + 7) * w + x] = out7;
                    out[(y + 8) * w + x] = out8;
                    out[(y + 9) * w + x] = out9;
                    out[(y + 10) * w + x] = out10;
                    out[(y + 11) * w + x] = out11;
                }
            }
        }
        for (; y < y_end0; y++) {
            const long x_end0 = itercomp_min(w, x_strip + 1024);
            long x = x_strip;
            if (x + 8 <= x_end0) {
                x = x_end0 - 8;
                float_x8 state_2_0 = *(const float_x8 *)&state_2_1[x - x_strip];
                float_x8 out0 = *(const float_x8 *)&out[y * w + x];
                state_2_0 = state_2_0 + 0.25f * (out0 - state_2_0);
                out0 = state_2_0;
                x = x_strip;
                #pragma GCC unroll 1
                for (; x + 8 < x_end0; x += 8) {
                    float_x8 state_2_2 = *(const float_x8 *)&state_2_1[x - x_strip];
                    float_x8 out1 = *(const float_x8 *)&out[y * w + x];
                    state_2_2 = state_2_2 + 0.25f * (out1 - state_2_2);
                    out1 = state_2_2;
                    *(float_x8 *)&state_2_1[x - x_strip] = state_2_2;
                    *(float_x8 *)&out[y * w + x] = out1;
                }
                x = x_end0 - 8;
                *(float_x8 *)&state_2_1[x - x_strip] = state_2_0;
                *(float_x8 *)&out[y * w + x] = out0;
            } else {
                #pragma GCC unroll 1
                for (; x < x_end0; x++) {
                    float state_2_0 = state_2_1[x - x_strip];
                    float out0 = out[y * w + x];
                    state_2_0 = state_2_0 + 0.25f * (out0 - state_2_0);
                    out0 = state_2_0;
                    state_2_1[x - x_strip] = state_2_0;
                    out[y * w + x] = out0;
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_recursive_blur_2(int h_given, int w_given, float *out)
{
    int fits = 1;
    const long w __attribute__((unused)) = (long)w_given;
    const long h __attribute__((unused)) = (long)h_given;
    if (!(h >= 1)) return 0;
    if (!(w >= 1)) return 0;
    if (!(w >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(w - 1 < w)) return 0;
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
    float *const state_2_1 = (float *)(void *)(start + 0);
    itercomp_recursive_blur_2_loops(w, h, out, state_2_1);
    itercomp_release(pool + slot);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#ifdef ITERCOMP_FREE
#endif
#pragma GCC diagnostic pop

void recursive_blur(int h, int w, const float *in, float *out)
{
    { if (itercomp_recursive_blur_0(h, w, in, out)) {} else {
    for (int y = 0; y < h; y++) {
        float state = 0;
        for (int x = 0; x < w; x++) {
            state += 0.25f * (in[y * w + x] - state);
            out[y * w + x] = state;
        }
    } } }
    { if (itercomp_recursive_blur_2(h, w, out)) {} else {
    for (int x = 0; x < w; x++) {
        float state = 0;
        for (int y = 0; y < h; y++) {
            state += 0.25f * (out[y * w + x] - state);
            out[y * w + x] = state;
        }
    } } }
}
