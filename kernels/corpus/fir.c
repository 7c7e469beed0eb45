#include <stddef.h>

/* A finite impulse response filter; x has n + taps - 1 samples. */
void fir(size_t n, size_t taps, const float *restrict x, const float *restrict h, float *restrict y)
{
    for (size_t i = 0; i < n; i++) {
        float sum = 0;
        for (size_t k = 0; k < taps; k++)
            sum += h[k] * x[i + taps - 1 - k];
        y[i] = sum;
    }
}
