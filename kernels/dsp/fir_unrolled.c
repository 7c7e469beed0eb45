#include <stdint.h>

/* A block filter whose taps are unrolled by four, with a loop for the remainder. */
void fir_unrolled(const float *history, const float *coefficients, float *out, uint32_t count,
                  uint32_t taps)
{
    const float *x, *h;
    uint32_t left;
    float sum;

    while (count--) {
        x = history++;
        h = coefficients;
        sum = 0.0f;
        left = taps >> 2u;
        while (left > 0u) {
            sum += *x++ * *h++;
            sum += *x++ * *h++;
            sum += *x++ * *h++;
            sum += *x++ * *h++;
            left--;
        }
        left = taps % 4u;
        while (left > 0u) {
            sum += *x++ * *h++;
            left--;
        }
        *out++ = sum;
    }
}
