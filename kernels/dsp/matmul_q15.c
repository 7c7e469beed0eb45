#include <stdint.h>

static inline int32_t saturate(int32_t value, uint32_t bits)
{
    const int32_t greatest = (int32_t)((1u << (bits - 1u)) - 1u), least = -1 - greatest;
    if (value > greatest)
        value = greatest;
    else if (value < least)
        value = least;
    return value;
}

/* No dimension is 0. */
void matmul_q15(const int16_t *a, const int16_t *b, int16_t *c, uint16_t rows, uint16_t inner,
                uint16_t columns)
{
    do {
        uint16_t across = columns;
        do {
            const int16_t *x = a, *y = b + (columns - across);
            uint16_t left = inner;
            int64_t sum = 0;
            do {
                sum += (int32_t)*x++ * *y;
                y += columns;
            } while (--left > 0u);
            *c++ = (int16_t)saturate((int32_t)(sum >> 15), 16);
        } while (--across > 0u);
        a += inner;
    } while (--rows > 0u);
}
