// {"STRUCTURE": "strips", "STRIPS_STRIP_Y": 8, "STRIPS_STRIP_X": 1920, "STRIPS_B1_ORDER": "y_x", "STRIPS_B1_VECTOR": "x", "STRIPS_B1_VECTOR_BYTES": 32, "STRIPS_B1_JAM_Y": 8, "STRIPS_B1_JAM_X": 1, "STRIPS_B1_TILE_Y": 1080, "STRIPS_B1_TILE_X": 1920, "STRIPS_B1_PAD_BYTES": 0, "STRIPS_B1_PREFETCH": 0, "STRIPS_B1_UNROLL": 1, "STRIPS_B2_ORDER": "y_dy_dx_x", "STRIPS_B2_VECTOR": "x", "STRIPS_B2_VECTOR_BYTES": 32, "STRIPS_B2_JAM_Y": 1, "STRIPS_B2_JAM_X": 3, "STRIPS_B2_JAM_DY": 1, "STRIPS_B2_JAM_DX": 3, "STRIPS_B2_TILE_Y": 1080, "STRIPS_B2_TILE_X": 1920, "STRIPS_B2_TILE_DY": 7, "STRIPS_B2_TILE_DX": 7, "STRIPS_B2_PACK_WEIGHTS": 0, "STRIPS_B2_PAD_BYTES": 64, "STRIPS_B2_PREFETCH": 0, "STRIPS_B2_UNROLL": 1}
/* A k x k filter over an image that is already padded. */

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

/* Loop 1 of convolve_2d, by itercomp: STRUCTURE=strips, STRIP_Y=8, STRIP_X=1920, B1_ORDER=y_x,
   B1_VECTOR=x, B1_VECTOR_BYTES=32, B1_JAM_Y=8, B1_JAM_X=1, B1_TILE_Y=0, B1_TILE_X=0, B1_UNROLL=1,
   B2_ORDER=y_dy_dx_x, B2_VECTOR=x, B2_VECTOR_BYTES=32, B2_JAM_Y=1, B2_JAM_X=3, B2_JAM_DY=1,
   B2_JAM_DX=3, B2_TILE_Y=0, B2_TILE_X=0, B2_TILE_DY=0, B2_TILE_DX=0, B2_PACK_WEIGHTS=0,
   B2_PAD_BYTES=0, B2_PREFETCH=0, B2_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_convolve_2d_0_loops(long h, long w, long k, const float *__restrict weights,
    const float *__restrict in, float *__restrict out)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long y_strip = 0; y_strip < h; y_strip += 8) {
        for (long x_strip = 0; x_strip < w; x_strip += 1920) {
            {
                const long y_end0 = itercomp_min(h, y_strip + 8);
                long y = y_strip;
                for (; y + 8 <= y_end0; y += 8) {
                    const long x_end0 = itercomp_min(w, x_strip + 1920);
                    long x = x_strip;
                    if (x + 8 <= x_end0) {
                        x = x_end0 - 8;
                        float_x8 out0 = {0};
                        float_x8 out1 = {0};
                        float_x8 out2 = {0};
                        float_x8 out3 = {0};
                        float_x8 out4 = {0};
                        float_x8 out5 = {0};
                        float_x8 out6 = {0};
                        float_x8 out7 = {0};
                        out0 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out1 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out2 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out3 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out4 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out5 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out6 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        out7 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        x = x_strip;
                        for (; x + 8 < x_end0; x += 8) {
                            float_x8 out8 = {0};
                            float_x8 out9 = {0};
                            float_x8 out10 = {0};
                            float_x8 out11 = {0};
                            float_x8 out12 = {0};
                            float_x8 out13 = {0};
                            float_x8 out14 = {0};
                            float_x8 out15 = {0};
                            out8 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out9 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out10 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out11 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out12 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out13 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out14 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            out15 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            *(float_x8 *)&out[y * w + x] = out8;
                            *(float_x8 *)&out[(y + 1) * w + x] = out9;
                            *(float_x8 *)&out[(y + 2) * w + x] = out10;
                            *(float_x8 *)&out[(y + 3) * w + x] = out11;
                            *(float_x8 *)&out[(y + 4) * w + x] = out12;
                            *(float_x8 *)&out[(y + 5) * w + x] = out13;
                            *(float_x8 *)&out[(y + 6) * w + x] = out14;
                            *(float_x8 *)&out[(y + 7) * w + x] = out15;
                        }
                        x = x_end0 - 8;
                        *(float_x8 *)&out[y * w + x] = out0;
                        *(float_x8 *)&out[(y + 1) * w + x] = out1;
                        *(float_x8 *)&out[(y + 2) * w + x] = out2;
                        *(float_x8 *)&out[(y + 3) * w + x] = out3;
                        *(float_x8 *)&out[(y + 4) * w + x] = out4;
                        *(float_x8 *)&out[(y + 5) * w + x] = out5;
                        *(float_x8 *)&out[(y + 6) * w + x] = out6;
                        *(float_x8 *)&out[(y + 7) * w + x] = out7;
                    } else {
                        #pragma GCC unroll 1
                        for (; x < x_end0; x++) {
                            float out0 = 0;
                            float out1 = 0;
                            float out2 = 0;
                            float out3 = 0;
                            float out4 = 0;
                            float out5 = 0;
                            float out6 = 0;
                            float out7 = 0;
                            out0 = 0.0f;
                            out1 = 0.0f;
                            out2 = 0.0f;
                            out3 = 0.0f;
                            out4 = 0.0f;
                            out5 = 0.0f;
                            out6 = 0.0f;
                            out7 = 0.0f;
                            out[y * w + x] = out0;
                            out[(y + 1) * w + x] = out1;
                            out[(y + 2) * w + x] = out2;
                            out[(y + 3) * w + x] = out3;
                            out[(y + 4) * w + x] = out4;
                            out[(y + 5) * w + x] = out5;
                            out[(y + 6) * w + x] = out6;
                            out[(y + 7) * w + x] = out7;
                        }
                    }
                }
                for (; y < y_end0; y++) {
                    const long x_end0 = itercomp_min(w, x_strip + 1920);
                    long x = x_strip;
                    if (x + 8 <= x_end0) {
                        x = x_end0 - 8;
                        float_x8 out0 = {0};
                        out0 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                        x = x_strip;
                        #pragma GCC unroll 1
                        for (; x + 8 < x_end0; x += 8) {
                            float_x8 out1 = {0};
                            out1 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                            *(float_x8 *)&out[y * w + x] = out1;
                        }
                        x = x_end0 - 8;
                        *(float_x8 *)&out[y * w + x] = out0;
                    } else {
                        #pragma GCC unroll 1
                        for (; x < x_end0; x++) {
                            float out0 = 0;
                            out0 = 0.0f;
                            out[y * w + x] = out0;
                        }
                    }
                }
            }
            for (long y = y_strip; y < itercomp_min(h, y_strip + 8); y++) {
                for (long dy = 0; dy < k; dy++) {
                    const long dx_end0 = k;
                    long dx = 0;
                    for (; dx + 3 <= dx_end0; dx += 3) {
                        const long x_end0 = itercomp_min(w, x_strip + 1920);
                        long x = x_strip;
                        if (x + 8 <= x_end0) {
                            x = x_end0 - 8;
                            float_x8 out0 = *(const float_x8 *)&out[y * w + x];
                            float_x8 in0 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                            out0 = out0 + weights[dy * k + dx] * in0;
                            float_x8 in1 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 1];
                            out0 = out0 + weights[dy * k + dx + 1] * in1;
                            float_x8 in2 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 2];
                            out0 = out0 + weights[dy * k + dx + 2] * in2;
                            x = x_strip;
                            for (; x + 24 <= x_end0; x += 24) {
                                float_x8 out1 = *(const float_x8 *)&out[y * w + x];
                                float_x8 out2 = *(const float_x8 *)&out[y * w + x + 8];
                                float_x8 out3 = *(const float_x8 *)&out[y * w + x + 16];
                                float_x8 in3 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                                out1 = out1 + weights[dy * k + dx] * in3;
                                float_x8 in4 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 8];
                                out2 = out2 + weights[dy * k + dx] * in4;
                                float_x8 in5 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 16];
                                out3 = out3 + weights[dy * k + dx] * in5;
                                float_x8 in6 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 1];
                                out1 = out1 + weights[dy * k + dx + 1] * in6;
                                float_x8 in7 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 9];
                                out2 = out2 + weights[dy * k + dx + 1] * in7;
                                float_x8 in8 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 17];
                                out3 = out3 + weights[dy * k + dx + 1] * in8;
                                float_x8 in9 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 2];
                                out1 = out1 + weights[dy * k + dx + 2] * in9;
                                float_x8 in10 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 10];
                                out2 = out2 + weights[dy * k + dx + 2] * in10;
                                float_x8 in11 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 18];
                                out3 = out3 + weights[dy * k + dx + 2] * in11;
                                *(float_x8 *)&out[y * w + x] = out1;
                                *(float_x8 *)&out[y * w + x + 8] = out2;
                                *(float_x8 *)&out[y * w + x + 16] = out3;
                            }
                            #pragma GCC unroll 1
                            for (; x + 8 < x_end0; x += 8) {
                                float_x8 out1 = *(const float_x8 *)&out[y * w + x];
                                float_x8 in3 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                                out1 = out1 + weights[dy * k + dx] * in3;
                                float_x8 in4 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 1];
                                out1 = out1 + weights[dy * k + dx + 1] * in4;
                                float_x8 in5 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 2];
                                out1 = out1 + weights[dy * k + dx + 2] * in5;
                                *(float_x8 *)&out[y * w + x] = out1;
                            }
                            x = x_end0 - 8;
                            *(float_x8 *)&out[y * w + x] = out0;
                        } else {
                            #pragma GCC unroll 1
                            for (; x < x_end0; x++) {
                                float out0 = out[y * w + x];
                                out0 = out0 + weights[dy * k + dx] * in[(dy + y) * (k + w - 1) + dx + x];
                                out0 = out0 + weights[dy * k + dx + 1] * in[(dy + y) * (k + w - 1) + dx + x + 1];
                                out0 = out0 + weights[dy * k + dx + 2] * in[(dy + y) * (k + w - 1) + dx + x + 2];
                                out[y * w + x] = out0;
                            }
                        }
                    }
                    for (; dx < dx_end0; dx++) {
                        const long x_end0 = itercomp_min(w, x_strip + 1920);
                        long x = x_strip;
                        if (x + 8 <= x_end0) {
                            x = x_end0 - 8;
                            float_x8 out0 = *(const float_x8 *)&out[y * w + x];
                            float_x8 in0 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                            out0 = out0 + weights[dy * k + dx] * in0;
                            x = x_strip;
                            #pragma GCC unroll 1
                            for (; x + 24 <= x_end0; x += 24) {
                                float_x8 out1 = *(const float_x8 *)&out[y * w + x];
                                float_x8 out2 = *(const float_x8 *)&out[y * w + x + 8];
                                float_x8 out3 = *(const float_x8 *)&out[y * w + x + 16];
                                float_x8 in1 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                                out1 = out1 + weights[dy * k + dx] * in1;
                                float_x8 in2 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 8];
                                out2 = out2 + weights[dy * k + dx] * in2;
                                float_x8 in3 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x + 16];
                                out3 = out3 + weights[dy * k + dx] * in3;
                                *(float_x8 *)&out[y * w + x] = out1;
                                *(float_x8 *)&out[y * w + x + 8] = out2;
                                *(float_x8 *)&out[y * w + x + 16] = out3;
                            }
                            #pragma GCC unroll 1
                            for (; x + 8 < x_end0; x += 8) {
                                float_x8 out1 = *(const float_x8 *)&out[y * w + x];
                                float_x8 in1 = *(const float_x8 *)&in[(dy + y) * (k + w - 1) + dx + x];
                                out1 = out1 + weights[dy * k + dx] * in1;
                                *(float_x8 *)&out[y * w + x] = out1;
                            }
                            x = x_end0 - 8;
                            *(float_x8 *)&out[y * w + x] = out0;
                        } else {
                            #pragma GCC unroll 1
                            for (; x < x_end0; x++) {
                                float out0 = out[y * w + x];
                                out0 = out0 + weights[dy * k + dx] * in[(dy + y) * (k + w - 1) + dx + x];
                                out[y * w + x] = out0;
                            }
                        }
                    }
                }
            }
        }
    }
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_convolve_2d_0(int h_given, int k_given, int w_given, const float *weights, const float *in,
    float *out)
{
    int fits = 1;
    const long h __attribute__((unused)) = (long)h_given;
    const long w __attribute__((unused)) = (long)w_given;
    const long k __attribute__((unused)) = (long)k_given;
    if (!(h >= 1)) return 0;
    if (!(k >= 1)) return 0;
    if (!(w >= 1)) return 0;
    if (!(k + w >= 1)) return 0;
    if (!(w >= 0)) return 0;
    if (!(k >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(w - 1 < w)) return 0;
    /* What is written overlaps nothing else. */
    const long in_first = 0;
    const long in_end = itercomp_times(itercomp_times(h + k - 2, k + w - 1, &fits) + k + w - 2 + 1, 4, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(h - 1, w, &fits) + w - 1 + 1, 4, &fits);
    const long weights_first = 0;
    const long weights_end = itercomp_times(itercomp_times(k - 1, k, &fits) + k - 1 + 1, 4, &fits);
    if (!itercomp_apart(in, in_first, in_end, out, out_first, out_end)) return 0;
    if (!itercomp_apart(out, out_first, out_end, weights, weights_first, weights_end)) return 0;
    if (!fits) return 0;
    itercomp_convolve_2d_0_loops(h, w, k, weights, in, out);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void convolve_2d(int h, int w, int k, const float *in, const float *weights, float *out)
{
    { if (itercomp_convolve_2d_0(h, k, w, weights, in, out)) {} else {
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            float sum = 0;
            for (int dy = 0; dy < k; dy++)
                for (int dx = 0; dx < k; dx++)
                    sum += weights[dy * k + dx] * in[(y + dy) * (w + k - 1) + x + dx];
            out[y * w + x] = sum;
        } } }
}
