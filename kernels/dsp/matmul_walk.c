#include <stdint.h>

/* The twin of matmul_indexed. */
void matmul_walk(const float *a, const float *b, float *c, uint16_t rows, uint16_t inner,
                 uint16_t columns)
{
    while (rows--) {
        const float *column = b;
        uint16_t across = columns;
        while (across--) {
            const float *x = a, *y = column++;
            float sum = 0.0f;
            for (uint16_t left = inner; left > 0u; left--) {
                sum += *x++ * *y;
                y += columns;
            }
            *c++ = sum;
        }
        a += inner;
    }
}
