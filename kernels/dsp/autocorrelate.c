#include <stdint.h>

/* The window shrinks as the lag grows. */
void autocorrelate(const float *signal, float *out, int32_t length, int32_t lags)
{
    const float *const end = signal + length;
    for (int32_t lag = 0; lag < lags; lag++) {
        const float *early = signal, *late = signal + lag;
        float sum = 0.0f;
        while (late < end)
            sum += *early++ * *late++;
        *out++ = sum;
    }
}
