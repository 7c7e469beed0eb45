#include <stdint.h>

#define FACTOR 4

/* Filters, and keeps every fourth sample. `count` is the number of outputs. */
void fir_decimate(const float *history, const float *coefficients, float *out, uint32_t count,
                  uint16_t taps)
{
    for (; count > 0u; count--, history += FACTOR) {
        const float *x = history, *h = coefficients;
        float sum = 0.0f;
        for (uint16_t left = taps; left > 0u; left--)
            sum += *x++ * *h++;
        *out++ = sum;
    }
}
