// {"STRUCTURE": "split", "SPLIT_ORDER": "y_c_dy_o_dx_x", "SPLIT_VECTOR": "x", "SPLIT_VECTOR_BYTES": 32, "SPLIT_JAM_O": 1, "SPLIT_JAM_Y": 8, "SPLIT_JAM_X": 1, "SPLIT_JAM_C": 1, "SPLIT_JAM_DY": 1, "SPLIT_JAM_DX": 3, "SPLIT_TILE_O": 8, "SPLIT_TILE_Y": 24, "SPLIT_TILE_X": 56, "SPLIT_TILE_C": 64, "SPLIT_TILE_DY": 3, "SPLIT_TILE_DX": 3, "SPLIT_PACK_WEIGHTS": 0, "SPLIT_PACK_IN": 0, "SPLIT_PAD_BYTES": 64, "SPLIT_PREFETCH": 0, "SPLIT_UNROLL": 1}
/* A 3 x 3 convolution layer over padded planes. */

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

/* Loop 1 of convolve_channels, by itercomp: STRUCTURE=split, ORDER=y_c_dy_o_dx_x, VECTOR=x,
   VECTOR_BYTES=32, JAM_O=1, JAM_Y=8, JAM_X=1, JAM_C=1, JAM_DY=1, JAM_DX=3, TILE_O=8, TILE_Y=24,
   TILE_X=0, TILE_C=0, PACK_WEIGHTS=0, PACK_IN=0, PAD_BYTES=0, PREFETCH=0, UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_convolve_channels_0_loops(long outputs, long h, long w, long inputs, long pitch_4,
    long pitch_5, const float *__restrict weights, const float *__restrict in,
    float *__restrict out)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long y = 0; y < h; y++) {
        const long x_end0 = w;
        long x = 0;
        for (; x + 8 <= x_end0; x += 8) {
            for (long o = 0; o < outputs; o++) {
                float_x8 out0 = {0};
                out0 = (float_x8){0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f};
                *(float_x8 *)&out[o * pitch_5 + y * w + x] = out0;
            }
        }
        for (; x < x_end0; x++) {
            #pragma GCC unroll 1
            for (long o = 0; o < outputs; o++) {
                float out0 = 0;
                out0 = 0.0f;
                out[o * pitch_5 + y * w + x] = out0;
            }
        }
    }
    for (long y_tile = 0; y_tile < h; y_tile += 24) {
        for (long o_tile = 0; o_tile < outputs; o_tile += 8) {
            const long y_end0 = itercomp_min(h, y_tile + 24);
            long y = y_tile;
            for (; y + 8 <= y_end0; y += 8) {
                for (long c = 0; c < inputs; c++) {
                    for (long dy = 0; dy < 3; dy++) {
                        for (long o = o_tile; o < itercomp_min(outputs, o_tile + 8); o++) {
                            const long dx_end0 = 3;
                            long dx = 0;
                            for (; dx + 3 <= dx_end0; dx += 3) {
                                const long x_end0 = w;
                                long x = 0;
                                if (x + 8 <= x_end0) {
                                    x = x_end0 - 8;
                                    float_x8 out0 = *(const float_x8 *)&out[o * pitch_5 + y * w + x];
                                    float_x8 out1 = *(const float_x8 *)&out[o * pitch_5 + (y + 1) * w + x];
                                    float_x8 out2 = *(const float_x8 *)&out[o * pitch_5 + (y + 2) * w + x];
                                    float_x8 out3 = *(const float_x8 *)&out[o * pitch_5 + (y + 3) * w + x];
                                    float_x8 out4 = *(const float_x8 *)&out[o * pitch_5 + (y + 4) * w + x];
                                    float_x8 out5 = *(const float_x8 *)&out[o * pitch_5 + (y + 5) * w + x];
                                    float_x8 out6 = *(const float_x8 *)&out[o * pitch_5 + (y + 6) * w + x];
                                    float_x8 out7 = *(const float_x8 *)&out[o * pitch_5 + (y + 7) * w + x];
                                    float_x8 in0 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in0;
                                    float_x8 in1 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in1;
                                    float_x8 in2 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in2;
                                    float_x8 in3 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x];
                                    out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in3;
                                    float_x8 in4 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 1];
                                    out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in4;
                                    float_x8 in5 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 2];
                                    out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in5;
                                    float_x8 in6 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x];
                                    out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in6;
                                    float_x8 in7 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 1];
                                    out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in7;
                                    float_x8 in8 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 2];
                                    out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in8;
                                    float_x8 in9 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x];
                                    out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in9;
                                    float_x8 in10 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 1];
                                    out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in10;
                                    float_x8 in11 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 2];
                                    out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in11;
                                    float_x8 in12 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x];
                                    out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in12;
                                    float_x8 in13 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 1];
                                    out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in13;
                                    float_x8 in14 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 2];
                                    out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in14;
                                    float_x8 in15 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x];
                                    out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in15;
                                    float_x8 in16 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 1];
                                    out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in16;
                                    float_x8 in17 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 2];
                                    out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in17;
                                    float_x8 in18 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x];
                                    out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in18;
                                    float_x8 in19 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 1];
                                    out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in19;
                                    float_x8 in20 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 2];
                                    out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in20;
                                    float_x8 in21 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x];
                                    out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in21;
                                    float_x8 in22 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 1];
                                    out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in22;
                                    float_x8 in23 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 2];
                                    out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in23;
                                    x = 0;
                                    for (; x + 8 < x_end0; x += 8) {
                                        float_x8 out8 = *(const float_x8 *)&out[o * pitch_5 + y * w + x];
                                        float_x8 out9 = *(const float_x8 *)&out[o * pitch_5 + (y + 1) * w + x];
                                        float_x8 out10 = *(const float_x8 *)&out[o * pitch_5 + (y + 2) * w + x];
                                        float_x8 out11 = *(const float_x8 *)&out[o * pitch_5 + (y + 3) * w + x];
                                        float_x8 out12 = *(const float_x8 *)&out[o * pitch_5 + (y + 4) * w + x];
                                        float_x8 out13 = *(const float_x8 *)&out[o * pitch_5 + (y + 5) * w + x];
                                        float_x8 out14 = *(const float_x8 *)&out[o * pitch_5 + (y + 6) * w + x];
                                        float_x8 out15 = *(const float_x8 *)&out[o * pitch_5 + (y + 7) * w + x];
                                        float_x8 in24 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                        out8 = out8 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in24;
                                        float_x8 in25 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                        out8 = out8 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in25;
                                        float_x8 in26 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                        out8 = out8 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in26;
                                        float_x8 in27 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x];
                                        out9 = out9 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in27;
                                        float_x8 in28 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 1];
                                        out9 = out9 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in28;
                                        float_x8 in29 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 2];
                                        out9 = out9 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in29;
                                        float_x8 in30 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x];
                                        out10 = out10 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in30;
                                        float_x8 in31 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 1];
                                        out10 = out10 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in31;
                                        float_x8 in32 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 2];
                                        out10 = out10 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in32;
                                        float_x8 in33 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x];
                                        out11 = out11 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in33;
                                        float_x8 in34 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 1];
                                        out11 = out11 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in34;
                                        float_x8 in35 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 2];
                                        out11 = out11 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in35;
                                        float_x8 in36 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x];
                                        out12 = out12 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in36;
                                        float_x8 in37 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 1];
                                        out12 = out12 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in37;
                                        float_x8 in38 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 2];
                                        out12 = out12 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in38;
                                        float_x8 in39 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x];
                                        out13 = out13 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in39;
                                        float_x8 in40 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 1];
                                        out13 = out13 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in40;
                                        float_x8 in41 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 2];
                                        out13 = out13 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in41;
                                        float_x8 in42 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x];
                                        out14 = out14 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in42;
                                        float_x8 in43 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 1];
                                        out14 = out14 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in43;
                                        float_x8 in44 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 2];
                                        out14 = out14 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in44;
                                        float_x8 in45 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x];
                                        out15 = out15 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in45;
                                        float_x8 in46 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 1];
                                        out15 = out15 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in46;
                                        float_x8 in47 = *(const float_x8 *)&in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 2];
                                        out15 = out15 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in47;
                                        *(float_x8 *)&out[o * pitch_5 + y * w + x] = out8;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 1) * w + x] = out9;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 2) * w + x] = out10;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 3) * w + x] = out11;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 4) * w + x] = out12;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 5) * w + x] = out13;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 6) * w + x] = out14;
                                        *(float_x8 *)&out[o * pitch_5 + (y + 7) * w + x] = out15;
                                    }
                                    x = x_end0 - 8;
                                    *(float_x8 *)&out[o * pitch_5 + y * w + x] = out0;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 1) * w + x] = out1;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 2) * w + x] = out2;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 3) * w + x] = out3;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 4) * w + x] = out4;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 5) * w + x] = out5;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 6) * w + x] = out6;
                                    *(float_x8 *)&out[o * pitch_5 + (y + 7) * w + x] = out7;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; x < x_end0; x++) {
                                        float out0 = out[o * pitch_5 + y * w + x];
                                        float out1 = out[o * pitch_5 + (y + 1) * w + x];
                                        float out2 = out[o * pitch_5 + (y + 2) * w + x];
                                        float out3 = out[o * pitch_5 + (y + 3) * w + x];
                                        float out4 = out[o * pitch_5 + (y + 4) * w + x];
                                        float out5 = out[o * pitch_5 + (y + 5) * w + x];
                                        float out6 = out[o * pitch_5 + (y + 6) * w + x];
                                        float out7 = out[o * pitch_5 + (y + 7) * w + x];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 1];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 1) * (w + 2) + dx + x + 2];
                                        out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x];
                                        out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 1];
                                        out2 = out2 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 2) * (w + 2) + dx + x + 2];
                                        out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x];
                                        out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 1];
                                        out3 = out3 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 3) * (w + 2) + dx + x + 2];
                                        out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x];
                                        out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 1];
                                        out4 = out4 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 4) * (w + 2) + dx + x + 2];
                                        out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x];
                                        out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 1];
                                        out5 = out5 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 5) * (w + 2) + dx + x + 2];
                                        out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x];
                                        out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 1];
                                        out6 = out6 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 6) * (w + 2) + dx + x + 2];
                                        out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x];
                                        out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 1];
                                        out7 = out7 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y + 7) * (w + 2) + dx + x + 2];
                                        out[o * pitch_5 + y * w + x] = out0;
                                        out[o * pitch_5 + (y + 1) * w + x] = out1;
                                        out[o * pitch_5 + (y + 2) * w + x] = out2;
                                        out[o * pitch_5 + (y + 3) * w + x] = out3;
                                        out[o * pitch_5 + (y + 4) * w + x] = out4;
                                        out[o * pitch_5 + (y + 5) * w + x] = out5;
                                        out[o * pitch_5 + (y + 6) * w + x] = out6;
                                        out[o * pitch_5 + (y + 7) * w + x] = out7;
                                    }
                                }
                            }
                        }
                    }
                }
            }
            for (; y < y_end0; y++) {
                for (long c = 0; c < inputs; c++) {
                    for (long dy = 0; dy < 3; dy++) {
                        for (long o = o_tile; o < itercomp_min(outputs, o_tile + 8); o++) {
                            const long dx_end0 = 3;
                            long dx = 0;
                            for (; dx + 3 <= dx_end0; dx += 3) {
                                const long x_end0 = w;
                                long x = 0;
                                if (x + 8 <= x_end0) {
                                    x = x_end0 - 8;
                                    float_x8 out0 = *(const float_x8 *)&out[o * pitch_5 + y * w + x];
                                    float_x8 in0 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in0;
                                    float_x8 in1 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in1;
                                    float_x8 in2 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                    out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in2;
                                    x = 0;
                                    #pragma GCC unroll 1
                                    for (; x + 8 < x_end0; x += 8) {
                                        float_x8 out1 = *(const float_x8 *)&out[o * pitch_5 + y * w + x];
                                        float_x8 in3 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in3;
                                        float_x8 in4 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in4;
                                        float_x8 in5 = *(const float_x8 *)&in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                        out1 = out1 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in5;
                                        *(float_x8 *)&out[o * pitch_5 + y * w + x] = out1;
                                    }
                                    x = x_end0 - 8;
                                    *(float_x8 *)&out[o * pitch_5 + y * w + x] = out0;
                                } else {
                                    #pragma GCC unroll 1
                                    for (; x < x_end0; x++) {
                                        float out0 = out[o * pitch_5 + y * w + x];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 1] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 1];
                                        out0 = out0 + weights[o * (9 * inputs) + 9 * c + dx + 3 * dy + 2] * in[c * pitch_4 + (dy + y) * (w + 2) + dx + x + 2];
                                        out[o * pitch_5 + y * w + x] = out0;
                                    }
                                }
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
itercomp_convolve_channels_0(int h_given, int inputs_given, int outputs_given, int w_given,
    const float *weights, const float *in, float *out)
{
    int fits = 1;
    const long outputs __attribute__((unused)) = (long)outputs_given;
    const long h __attribute__((unused)) = (long)h_given;
    const long w __attribute__((unused)) = (long)w_given;
    const long inputs __attribute__((unused)) = (long)inputs_given;
    if (!(itercomp_times(h, w, &fits) + itercomp_times(h, 2, &fits) + itercomp_times(w, 2, &fits) + 4 <= 1099511627776)) return 0;
    if (!(itercomp_times(h, w, &fits) + itercomp_times(h, 2, &fits) + itercomp_times(w, 2, &fits) + 4 >= -1099511627776)) return 0;
    const long pitch_4 __attribute__((unused)) = itercomp_times(h, w, &fits) + itercomp_times(h, 2, &fits) + itercomp_times(w, 2, &fits) + 4;
    if (!(itercomp_times(h, w, &fits) <= 1099511627776)) return 0;
    if (!(itercomp_times(h, w, &fits) >= -1099511627776)) return 0;
    const long pitch_5 __attribute__((unused)) = itercomp_times(h, w, &fits);
    if (!(h >= 1)) return 0;
    if (!(inputs >= 1)) return 0;
    if (!(outputs >= 1)) return 0;
    if (!(w >= 1)) return 0;
    if (!(pitch_4 >= 0)) return 0;
    if (!(w >= -2)) return 0;
    if (!(pitch_5 >= 0)) return 0;
    if (!(w >= 0)) return 0;
    if (!(9 * inputs >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(w - 1 < w)) return 0;
    if (!(w - 1 + itercomp_times(h - 1, w, &fits) < pitch_5)) return 0;
    /* What is written overlaps nothing else. */
    const long in_first = 0;
    const long in_end = itercomp_times(itercomp_times(inputs - 1, pitch_4, &fits) + itercomp_times(h + 1, w + 2, &fits) + w + 1 + 1, 4, &fits);
    const long out_first = 0;
    const long out_end = itercomp_times(itercomp_times(outputs - 1, pitch_5, &fits) + itercomp_times(h - 1, w, &fits) + w - 1 + 1, 4, &fits);
    const long weights_first = 0;
    const long weights_end = itercomp_times(itercomp_times(outputs - 1, 9 * inputs, &fits) + itercomp_times(inputs - 1, 9, &fits) + itercomp_times(2, 3, &fits) + 2 + 1, 4, &fits);
    if (!itercomp_apart(in, in_first, in_end, out, out_first, out_end)) return 0;
    if (!itercomp_apart(out, out_first, out_end, weights, weights_first, weights_end)) return 0;
    if (!fits) return 0;
    itercomp_convolve_channels_0_loops(outputs, h, w, inputs, pitch_4, pitch_5, weights, in, out);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void convolve_channels(int outputs, int inputs, int h, int w, const float in[inputs][h + 2][w + 2],
                       const float weights[outputs][inputs][3][3], float out[outputs][h][w])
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
if (itercomp_convolve_channels_0(h, inputs, outputs, w, (const float *)weights, (const float *)in, (float *)out)) {} else {
#pragma GCC diagnostic pop

    for (int o = 0; o < outputs; o++)
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) {
                float sum = 0;
                for (int c = 0; c < inputs; c++)
                    for (int dy = 0; dy < 3; dy++)
                        for (int dx = 0; dx < 3; dx++)
                            sum += weights[o][c][dy][dx] * in[c][y + dy][x + dx];
                out[o][y][x] = sum;
            } } }
}
