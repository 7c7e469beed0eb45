#include <stdint.h>

/* A block filter. `history` holds count + taps - 1 samples, the oldest first. */
void fir_f32(const float *history, const float *coefficients, float *out, uint32_t count,
             uint16_t taps)
{
    while (count > 0u) {
        const float *x = history, *h = coefficients;
        uint32_t left = taps;
        float sum = 0.0f;
        while (left > 0u) {
            sum += *x++ * *h++;
            left--;
        }
        *out++ = sum;
        history++;
        count--;
    }
}
