// {"STRUCTURE": "time_blocks", "TIME_BLOCKS_BLOCK_T": 16, "TIME_BLOCKS_BLOCK_PLANE": 16, "TIME_BLOCKS_BLOCK_ROW": 16, "TIME_BLOCKS_BLOCK_COLUMN": 196, "TIME_BLOCKS_B1_ORDER": "z_y_x", "TIME_BLOCKS_B1_VECTOR": "x", "TIME_BLOCKS_B1_VECTOR_BYTES": 32, "TIME_BLOCKS_B1_JAM_Z": 3, "TIME_BLOCKS_B1_JAM_Y": 1, "TIME_BLOCKS_B1_JAM_X": 1, "TIME_BLOCKS_B1_TILE_Z": 158, "TIME_BLOCKS_B1_TILE_Y": 158, "TIME_BLOCKS_B1_TILE_X": 158, "TIME_BLOCKS_B1_PAD_BYTES": 0, "TIME_BLOCKS_B1_PREFETCH": 0, "TIME_BLOCKS_B1_UNROLL": 1, "TIME_BLOCKS_B2_ORDER": "z_y_x", "TIME_BLOCKS_B2_VECTOR": "x", "TIME_BLOCKS_B2_VECTOR_BYTES": 32, "TIME_BLOCKS_B2_JAM_Z": 3, "TIME_BLOCKS_B2_JAM_Y": 1, "TIME_BLOCKS_B2_JAM_X": 1, "TIME_BLOCKS_B2_TILE_Z": 158, "TIME_BLOCKS_B2_TILE_Y": 158, "TIME_BLOCKS_B2_TILE_X": 158, "TIME_BLOCKS_B2_PAD_BYTES": 0, "TIME_BLOCKS_B2_PREFETCH": 0, "TIME_BLOCKS_B2_UNROLL": 1}
#define AT(grid, z, y, x) grid[((z) * n + (y)) * n + (x)]
#define AROUND(grid, z, y, x)                                                                      \
    (AT(grid, z - 1, y, x) + AT(grid, z + 1, y, x) + AT(grid, z, y - 1, x) +                       \
     AT(grid, z, y + 1, x) + AT(grid, z, y, x - 1) + AT(grid, z, y, x + 1))

/* Jacobi's iteration for Laplace's equation in a cube, two sweeps a step. */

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

/* Loop 1 of jacobi_3d, by itercomp: STRUCTURE=time_blocks, BLOCK_T=16, BLOCK_PLANE=16,
   BLOCK_ROW=16, BLOCK_COLUMN=196, B1_ORDER=z_y_x, B1_VECTOR=x, B1_VECTOR_BYTES=32, B1_JAM_Z=3,
   B1_JAM_Y=1, B1_JAM_X=1, B1_TILE_Z=0, B1_TILE_Y=0, B1_TILE_X=0, B1_PREFETCH=0, B1_UNROLL=1,
   B2_ORDER=z_y_x, B2_VECTOR=x, B2_VECTOR_BYTES=32, B2_JAM_Z=3, B2_JAM_Y=1, B2_JAM_X=1, B2_TILE_Z=0,
   B2_TILE_Y=0, B2_TILE_X=0, B2_PREFETCH=0, B2_UNROLL=1. */
static __attribute__((noinline, no_instrument_function, optimize("no-tree-loop-distribute-patterns", "no-predictive-commoning"))) void
itercomp_jacobi_3d_0_loops(long steps, long n, long pitch_2, float *__restrict v,
    float *__restrict u)
{
    typedef float float_x8 __attribute__((vector_size(32), aligned(4), may_alias));
    __asm__ __volatile__("" : : : "memory");
    for (long t_block = 0; t_block < steps; t_block += 16) {
        for (long plane_block = 2 * t_block + 1; plane_block < itercomp_min(n + 2 * steps - 2, n + 2 * t_block + 30); plane_block += 16) {
            for (long row_block = itercomp_max(plane_block - n + 3, 2 * t_block + 1); row_block < itercomp_min(itercomp_min(n + plane_block + 13, n + 2 * steps - 2), n + 2 * t_block + 30); row_block += 16) {
                for (long column_block = itercomp_max(itercomp_max(plane_block - n + 3, row_block - n + 3), 2 * t_block + 1); column_block < itercomp_min(itercomp_min(itercomp_min(n + plane_block + 13, n + row_block + 13), n + 2 * steps - 2), n + 2 * t_block + 30); column_block += 196) {
                    for (long t = itercomp_max(itercomp_max(itercomp_max(t_block, itercomp_floor(column_block - n + 2, 2)), itercomp_floor(plane_block - n + 2, 2)), itercomp_floor(row_block - n + 2, 2)); t < itercomp_min(itercomp_min(itercomp_min(itercomp_floor(plane_block + 16, 2), itercomp_floor(row_block + 16, 2)), steps), t_block + 16); t++) {
                        if (n + 2 * t >= column_block + 2 && n + 2 * t >= plane_block + 2 && n + 2 * t >= row_block + 2) {
                            const long z_end0 = itercomp_min(n - 1, plane_block - 2 * t + 16);
                            long z = itercomp_max(1, plane_block - 2 * t);
                            for (; z + 3 <= z_end0; z += 3) {
                                for (long y = itercomp_max(1, row_block - 2 * t); y < itercomp_min(n - 1, row_block - 2 * t + 16); y++) {
                                    const long x_end0 = itercomp_min(n - 1, column_block - 2 * t + 196);
                                    long x = itercomp_max(1, column_block - 2 * t);
                                    if (x + 8 <= x_end0) {
                                        x = x_end0 - 8;
                                        float_x8 v0 = {0};
                                        float_x8 v1 = {0};
                                        float_x8 v2 = {0};
                                        float_x8 u0 = *(const float_x8 *)&u[(z - 1) * pitch_2 + y * n + x];
                                        float_x8 u1 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x];
                                        float_x8 u2 = *(const float_x8 *)&u[z * pitch_2 + (y - 1) * n + x];
                                        float_x8 u3 = *(const float_x8 *)&u[z * pitch_2 + (y + 1) * n + x];
                                        float_x8 u4 = *(const float_x8 *)&u[z * pitch_2 + y * n + x - 1];
                                        float_x8 u5 = *(const float_x8 *)&u[z * pitch_2 + y * n + x + 1];
                                        v0 = (u0 + u1 + u2 + u3 + u4 + u5) * 0.166666672f;
                                        float_x8 u6 = *(const float_x8 *)&u[z * pitch_2 + y * n + x];
                                        float_x8 u7 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x];
                                        float_x8 u8 = *(const float_x8 *)&u[(z + 1) * pitch_2 + (y - 1) * n + x];
                                        float_x8 u9 = *(const float_x8 *)&u[(z + 1) * pitch_2 + (y + 1) * n + x];
                                        float_x8 u10 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x - 1];
                                        float_x8 u11 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x + 1];
                                        v1 = (u6 + u7 + u8 + u9 + u10 + u11) * 0.166666672f;
                                        float_x8 u12 = *(const float_x8 *)&u[(z + 3) * pitch_2 + y * n + x];
                                        float_x8 u13 = *(const float_x8 *)&u[(z + 2) * pitch_2 + (y - 1) * n + x];
                                        float_x8 u14 = *(const float_x8 *)&u[(z + 2) * pitch_2 + (y + 1) * n + x];
                                        float_x8 u15 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x - 1];
                                        float_x8 u16 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x + 1];
                                        v2 = (u1 + u12 + u13 + u14 + u15 + u16) * 0.166666672f;
                                        x = itercomp_max(1, column_block - 2 * t);
                                        for (; x + 8 < x_end0; x += 8) {
                                            float_x8 v3 = {0};
                                            float_x8 v4 = {0};
                                            float_x8 v5 = {0};
                                            float_x8 u17 = *(const float_x8 *)&u[(z - 1) * pitch_2 + y * n + x];
                                            float_x8 u18 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x];
                                            float_x8 u19 = *(const float_x8 *)&u[z * pitch_2 + (y - 1) * n + x];
                                            float_x8 u20 = *(const float_x8 *)&u[z * pitch_2 + (y + 1) * n + x];
                                            float_x8 u21 = *(const float_x8 *)&u[z * pitch_2 + y * n + x - 1];
                                            float_x8 u22 = *(const float_x8 *)&u[z * pitch_2 + y * n + x + 1];
                                            v3 = (u17 + u18 + u19 + u20 + u21 + u22) * 0.166666672f;
                                            float_x8 u23 = *(const float_x8 *)&u[z * pitch_2 + y * n + x];
                                            float_x8 u24 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x];
                                            float_x8 u25 = *(const float_x8 *)&u[(z + 1) * pitch_2 + (y - 1) * n + x];
                                            float_x8 u26 = *(const float_x8 *)&u[(z + 1) * pitch_2 + (y + 1) * n + x];
                                            float_x8 u27 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x - 1];
                                            float_x8 u28 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x + 1];
                                            v4 = (u23 + u24 + u25 + u26 + u27 + u28) * 0.166666672f;
                                            float_x8 u29 = *(const float_x8 *)&u[(z + 3) * pitch_2 + y * n + x];
                                            float_x8 u30 = *(const float_x8 *)&u[(z + 2) * pitch_2 + (y - 1) * n + x];
                                            float_x8 u31 = *(const float_x8 *)&u[(z + 2) * pitch_2 + (y + 1) * n + x];
                                            float_x8 u32 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x - 1];
                                            float_x8 u33 = *(const float_x8 *)&u[(z + 2) * pitch_2 + y * n + x + 1];
                                            v5 = (u18 + u29 + u30 + u31 + u32 + u33) * 0.166666672f;
                                            *(float_x8 *)&v[z * pitch_2 + y * n + x] = v3;
                                            *(float_x8 *)&v[(z + 1) * pitch_2 + y * n + x] = v4;
                                            *(float_x8 *)&v[(z + 2) * pitch_2 + y * n + x] = v5;
                                        }
                                        x = x_end0 - 8;
                                        *(float_x8 *)&v[z * pitch_2 + y * n + x] = v0;
                                        *(float_x8 *)&v[(z + 1) * pitch_2 + y * n + x] = v1;
                                        *(float_x8 *)&v[(z + 2) * pitch_2 + y * n + x] = v2;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; x < x_end0; x++) {
                                            float v0 = 0;
                                            float v1 = 0;
                                            float v2 = 0;
                                            v0 = (u[(z - 1) * pitch_2 + y * n + x] + u[(z + 1) * pitch_2 + y * n + x] + u[z * pitch_2 + (y - 1) * n + x] + u[z * pitch_2 + (y + 1) * n + x] + u[z * pitch_2 + y * n + x - 1] + u[z * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            v1 = (u[z * pitch_2 + y * n + x] + u[(z + 2) * pitch_2 + y * n + x] + u[(z + 1) * pitch_2 + (y - 1) * n + x] + u[(z + 1) * pitch_2 + (y + 1) * n + x] + u[(z + 1) * pitch_2 + y * n + x - 1] + u[(z + 1) * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            v2 = (u[(z + 1) * pitch_2 + y * n + x] + u[(z + 3) * pitch_2 + y * n + x] + u[(z + 2) * pitch_2 + (y - 1) * n + x] + u[(z + 2) * pitch_2 + (y + 1) * n + x] + u[(z + 2) * pitch_2 + y * n + x - 1] + u[(z + 2) * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            v[z * pitch_2 + y * n + x] = v0;
                                            v[(z + 1) * pitch_2 + y * n + x] = v1;
                                            v[(z + 2) * pitch_2 + y * n + x] = v2;
                                        }
                                    }
                                }
                            }
                            for (; z < z_end0; z++) {
                                for (long y = itercomp_max(1, row_block - 2 * t); y < itercomp_min(n - 1, row_block - 2 * t + 16); y++) {
                                    const long x_end0 = itercomp_min(n - 1, column_block - 2 * t + 196);
                                    long x = itercomp_max(1, column_block - 2 * t);
                                    if (x + 8 <= x_end0) {
                                        x = x_end0 - 8;
                                        float_x8 v0 = {0};
                                        float_x8 u0 = *(const float_x8 *)&u[(z - 1) * pitch_2 + y * n + x];
                                        float_x8 u1 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x];
                                        float_x8 u2 = *(const float_x8 *)&u[z * pitch_2 + (y - 1) * n + x];
                                        float_x8 u3 = *(const float_x8 *)&u[z * pitch_2 + (y + 1) * n + x];
                                        float_x8 u4 = *(const float_x8 *)&u[z * pitch_2 + y * n + x - 1];
                                        float_x8 u5 = *(const float_x8 *)&u[z * pitch_2 + y * n + x + 1];
                                        v0 = (u0 + u1 + u2 + u3 + u4 + u5) * 0.166666672f;
                                        x = itercomp_max(1, column_block - 2 * t);
                                        #pragma GCC unroll 1
                                        for (; x + 8 < x_end0; x += 8) {
                                            float_x8 v1 = {0};
                                            float_x8 u6 = *(const float_x8 *)&u[(z - 1) * pitch_2 + y * n + x];
                                            float_x8 u7 = *(const float_x8 *)&u[(z + 1) * pitch_2 + y * n + x];
                                            float_x8 u8 = *(const float_x8 *)&u[z * pitch_2 + (y - 1) * n + x];
                                            float_x8 u9 = *(const float_x8 *)&u[z * pitch_2 + (y + 1) * n + x];
                                            float_x8 u10 = *(const float_x8 *)&u[z * pitch_2 + y * n + x - 1];
                                            float_x8 u11 = *(const float_x8 *)&u[z * pitch_2 + y * n + x + 1];
                                            v1 = (u6 + u7 + u8 + u9 + u10 + u11) * 0.166666672f;
                                            *(float_x8 *)&v[z * pitch_2 + y * n + x] = v1;
                                        }
                                        x = x_end0 - 8;
                                        *(float_x8 *)&v[z * pitch_2 + y * n + x] = v0;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; x < x_end0; x++) {
                                            float v0 = 0;
                                            v0 = (u[(z - 1) * pitch_2 + y * n + x] + u[(z + 1) * pitch_2 + y * n + x] + u[z * pitch_2 + (y - 1) * n + x] + u[z * pitch_2 + (y + 1) * n + x] + u[z * pitch_2 + y * n + x - 1] + u[z * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            v[z * pitch_2 + y * n + x] = v0;
                                        }
                                    }
                                }
                            }
                        }
                        if (plane_block >= 2 * t - 13 && row_block >= 2 * t - 13) {
                            const long z_end0 = itercomp_min(n - 1, plane_block - 2 * t + 15);
                            long z = itercomp_max(1, plane_block - 2 * t - 1);
                            for (; z + 3 <= z_end0; z += 3) {
                                for (long y = itercomp_max(1, row_block - 2 * t - 1); y < itercomp_min(n - 1, row_block - 2 * t + 15); y++) {
                                    const long x_end0 = itercomp_min(n - 1, column_block - 2 * t + 195);
                                    long x = itercomp_max(1, column_block - 2 * t - 1);
                                    if (x + 8 <= x_end0) {
                                        x = x_end0 - 8;
                                        float_x8 u0 = {0};
                                        float_x8 u1 = {0};
                                        float_x8 u2 = {0};
                                        float_x8 v0 = *(const float_x8 *)&v[(z - 1) * pitch_2 + y * n + x];
                                        float_x8 v1 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x];
                                        float_x8 v2 = *(const float_x8 *)&v[z * pitch_2 + (y - 1) * n + x];
                                        float_x8 v3 = *(const float_x8 *)&v[z * pitch_2 + (y + 1) * n + x];
                                        float_x8 v4 = *(const float_x8 *)&v[z * pitch_2 + y * n + x - 1];
                                        float_x8 v5 = *(const float_x8 *)&v[z * pitch_2 + y * n + x + 1];
                                        u0 = (v0 + v1 + v2 + v3 + v4 + v5) * 0.166666672f;
                                        float_x8 v6 = *(const float_x8 *)&v[z * pitch_2 + y * n + x];
                                        float_x8 v7 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x];
                                        float_x8 v8 = *(const float_x8 *)&v[(z + 1) * pitch_2 + (y - 1) * n + x];
                                        float_x8 v9 = *(const float_x8 *)&v[(z + 1) * pitch_2 + (y + 1) * n + x];
                                        float_x8 v10 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x - 1];
                                        float_x8 v11 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x + 1];
                                        u1 = (v6 + v7 + v8 + v9 + v10 + v11) * 0.166666672f;
                                        float_x8 v12 = *(const float_x8 *)&v[(z + 3) * pitch_2 + y * n + x];
                                        float_x8 v13 = *(const float_x8 *)&v[(z + 2) * pitch_2 + (y - 1) * n + x];
                                        float_x8 v14 = *(const float_x8 *)&v[(z + 2) * pitch_2 + (y + 1) * n + x];
                                        float_x8 v15 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x - 1];
                                        float_x8 v16 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x + 1];
                                        u2 = (v1 + v12 + v13 + v14 + v15 + v16) * 0.166666672f;
                                        x = itercomp_max(1, column_block - 2 * t - 1);
                                        for (; x + 8 < x_end0; x += 8) {
                                            float_x8 u3 = {0};
                                            float_x8 u4 = {0};
                                            float_x8 u5 = {0};
                                            float_x8 v17 = *(const float_x8 *)&v[(z - 1) * pitch_2 + y * n + x];
                                            float_x8 v18 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x];
                                            float_x8 v19 = *(const float_x8 *)&v[z * pitch_2 + (y - 1) * n + x];
                                            float_x8 v20 = *(const float_x8 *)&v[z * pitch_2 + (y + 1) * n + x];
                                            float_x8 v21 = *(const float_x8 *)&v[z * pitch_2 + y * n + x - 1];
                                            float_x8 v22 = *(const float_x8 *)&v[z * pitch_2 + y * n + x + 1];
                                            u3 = (v17 + v18 + v19 + v20 + v21 + v22) * 0.166666672f;
                                            float_x8 v23 = *(const float_x8 *)&v[z * pitch_2 + y * n + x];
                                            float_x8 v24 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x];
                                            float_x8 v25 = *(const float_x8 *)&v[(z + 1) * pitch_2 + (y - 1) * n + x];
                                            float_x8 v26 = *(const float_x8 *)&v[(z + 1) * pitch_2 + (y + 1) * n + x];
                                            float_x8 v27 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x - 1];
                                            float_x8 v28 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x + 1];
                                            u4 = (v23 + v24 + v25 + v26 + v27 + v28) * 0.166666672f;
                                            float_x8 v29 = *(const float_x8 *)&v[(z + 3) * pitch_2 + y * n + x];
                                            float_x8 v30 = *(const float_x8 *)&v[(z + 2) * pitch_2 + (y - 1) * n + x];
                                            float_x8 v31 = *(const float_x8 *)&v[(z + 2) * pitch_2 + (y + 1) * n + x];
                                            float_x8 v32 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x - 1];
                                            float_x8 v33 = *(const float_x8 *)&v[(z + 2) * pitch_2 + y * n + x + 1];
                                            u5 = (v18 + v29 + v30 + v31 + v32 + v33) * 0.166666672f;
                                            *(float_x8 *)&u[z * pitch_2 + y * n + x] = u3;
                                            *(float_x8 *)&u[(z + 1) * pitch_2 + y * n + x] = u4;
                                            *(float_x8 *)&u[(z + 2) * pitch_2 + y * n + x] = u5;
                                        }
                                        x = x_end0 - 8;
                                        *(float_x8 *)&u[z * pitch_2 + y * n + x] = u0;
                                        *(float_x8 *)&u[(z + 1) * pitch_2 + y * n + x] = u1;
                                        *(float_x8 *)&u[(z + 2) * pitch_2 + y * n + x] = u2;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; x < x_end0; x++) {
                                            float u0 = 0;
                                            float u1 = 0;
                                            float u2 = 0;
                                            u0 = (v[(z - 1) * pitch_2 + y * n + x] + v[(z + 1) * pitch_2 + y * n + x] + v[z * pitch_2 + (y - 1) * n + x] + v[z * pitch_2 + (y + 1) * n + x] + v[z * pitch_2 + y * n + x - 1] + v[z * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            u1 = (v[z * pitch_2 + y * n + x] + v[(z + 2) * pitch_2 + y * n + x] + v[(z + 1) * pitch_2 + (y - 1) * n + x] + v[(z + 1) * pitch_2 + (y + 1) * n + x] + v[(z + 1) * pitch_2 + y * n + x - 1] + v[(z + 1) * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            u2 = (v[(z + 1) * pitch_2 + y * n + x] + v[(z + 3) * pitch_2 + y * n + x] + v[(z + 2) * pitch_2 + (y - 1) * n + x] + v[(z + 2) * pitch_2 + (y + 1) * n + x] + v[(z + 2) * pitch_2 + y * n + x - 1] + v[(z + 2) * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            u[z * pitch_2 + y * n + x] = u0;
                                            u[(z + 1) * pitch_2 + y * n + x] = u1;
                                            u[(z + 2) * pitch_2 + y * n + x] = u2;
                                        }
                                    }
                                }
                            }
                            for (; z < z_end0; z++) {
                                for (long y = itercomp_max(1, row_block - 2 * t - 1); y < itercomp_min(n - 1, row_block - 2 * t + 15); y++) {
                                    const long x_end0 = itercomp_min(n - 1, column_block - 2 * t + 195);
                                    long x = itercomp_max(1, column_block - 2 * t - 1);
                                    if (x + 8 <= x_end0) {
                                        x = x_end0 - 8;
                                        float_x8 u0 = {0};
                                        float_x8 v0 = *(const float_x8 *)&v[(z - 1) * pitch_2 + y * n + x];
                                        float_x8 v1 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x];
                                        float_x8 v2 = *(const float_x8 *)&v[z * pitch_2 + (y - 1) * n + x];
                                        float_x8 v3 = *(const float_x8 *)&v[z * pitch_2 + (y + 1) * n + x];
                                        float_x8 v4 = *(const float_x8 *)&v[z * pitch_2 + y * n + x - 1];
                                        float_x8 v5 = *(const float_x8 *)&v[z * pitch_2 + y * n + x + 1];
                                        u0 = (v0 + v1 + v2 + v3 + v4 + v5) * 0.166666672f;
                                        x = itercomp_max(1, column_block - 2 * t - 1);
                                        #pragma GCC unroll 1
                                        for (; x + 8 < x_end0; x += 8) {
                                            float_x8 u1 = {0};
                                            float_x8 v6 = *(const float_x8 *)&v[(z - 1) * pitch_2 + y * n + x];
                                            float_x8 v7 = *(const float_x8 *)&v[(z + 1) * pitch_2 + y * n + x];
                                            float_x8 v8 = *(const float_x8 *)&v[z * pitch_2 + (y - 1) * n + x];
                                            float_x8 v9 = *(const float_x8 *)&v[z * pitch_2 + (y + 1) * n + x];
                                            float_x8 v10 = *(const float_x8 *)&v[z * pitch_2 + y * n + x - 1];
                                            float_x8 v11 = *(const float_x8 *)&v[z * pitch_2 + y * n + x + 1];
                                            u1 = (v6 + v7 + v8 + v9 + v10 + v11) * 0.166666672f;
                                            *(float_x8 *)&u[z * pitch_2 + y * n + x] = u1;
                                        }
                                        x = x_end0 - 8;
                                        *(float_x8 *)&u[z * pitch_2 + y * n + x] = u0;
                                    } else {
                                        #pragma GCC unroll 1
                                        for (; x < x_end0; x++) {
                                            float u0 = 0;
                                            u0 = (v[(z - 1) * pitch_2 + y * n + x] + v[(z + 1) * pitch_2 + y * n + x] + v[z * pitch_2 + (y - 1) * n + x] + v[z * pitch_2 + (y + 1) * n + x] + v[z * pitch_2 + y * n + x - 1] + v[z * pitch_2 + y * n + x + 1]) * 0.166666672f;
                                            u[z * pitch_2 + y * n + x] = u0;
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
}

/* Returns 0, having changed nothing, where the original loops must run. */
static __attribute__((noinline, no_instrument_function)) int
itercomp_jacobi_3d_0(int n_given, int steps_given, float *v, float *u)
{
    int fits = 1;
    const long steps __attribute__((unused)) = (long)steps_given;
    const long n __attribute__((unused)) = (long)n_given;
    if (!(itercomp_times(n, n, &fits) <= 1099511627776)) return 0;
    if (!(itercomp_times(n, n, &fits) >= -1099511627776)) return 0;
    const long pitch_2 __attribute__((unused)) = itercomp_times(n, n, &fits);
    if (!(n >= 3)) return 0;
    if (!(steps >= 1)) return 0;
    if (!(pitch_2 >= 0)) return 0;
    if (!(n >= 0)) return 0;
    /* Rows that are written do not overlap. */
    if (!(n - 1 < n)) return 0;
    if (!(n - 1 + itercomp_times(n - 1, n, &fits) < pitch_2)) return 0;
    if (!(n - 1 < n)) return 0;
    if (!(n - 1 + itercomp_times(n - 1, n, &fits) < pitch_2)) return 0;
    /* What is written overlaps nothing else. */
    const long u_first = 0;
    const long u_end = itercomp_times(itercomp_times(n - 1, pitch_2, &fits) + itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    const long v_first = 0;
    const long v_end = itercomp_times(itercomp_times(n - 1, pitch_2, &fits) + itercomp_times(n - 1, n, &fits) + n - 1 + 1, 4, &fits);
    if (!itercomp_apart(u, u_first, u_end, v, v_first, v_end)) return 0;
    if (!fits) return 0;
    itercomp_jacobi_3d_0_loops(steps, n, pitch_2, v, u);
    return 1;
}


#ifdef ITERCOMP_INLINE
#endif
#pragma GCC diagnostic pop

void jacobi_3d(int steps, int n, float *u, float *v)
{
    { if (itercomp_jacobi_3d_0(n, steps, v, u)) {} else {
    for (int t = 0; t < steps; t++) {
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    AT(v, z, y, x) = AROUND(u, z, y, x) * (1.0f / 6);
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    AT(u, z, y, x) = AROUND(v, z, y, x) * (1.0f / 6);
    } } }
}
