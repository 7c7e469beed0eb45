#include <stdint.h>

/* Slides a preamble along a signal. Real and imaginary parts alternate. */
void complex_correlate(const float *signal, const float *preamble, float *out, uint32_t length,
                       uint32_t lags)
{
    for (; lags != 0u; lags--, signal += 2) {
        const float *x = signal, *p = preamble;
        float real = 0.0f, imaginary = 0.0f;
        for (uint32_t left = length; left != 0u; left--, x += 2, p += 2) {
            real += x[0] * p[0] + x[1] * p[1];
            imaginary += x[1] * p[0] - x[0] * p[1];
        }
        *out++ = real;
        *out++ = imaginary;
    }
}
