#include <stdint.h>

static inline int16_t to_q15(int64_t q30)
{
    int64_t rounded = (q30 + (1 << 14)) >> 15;
    if (rounded > INT16_MAX)
        return INT16_MAX;
    if (rounded < INT16_MIN)
        return INT16_MIN;
    return (int16_t)rounded;
}

/* A block filter in Q15, with one tap at least. The taps are read from the last to the first. */
void fir_rounded_q15(const int16_t *history, const int16_t *coefficients, int16_t *out,
                     uint32_t count, uint16_t taps)
{
    while (count--) {
        const int16_t *x = history++, *h = coefficients + taps;
        uint16_t left = taps;
        int64_t sum = 0;
        do
            sum += (int32_t)*x++ * *--h;
        while (--left);
        *out++ = to_q15(sum);
    }
}
