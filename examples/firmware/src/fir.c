#include "dsp.h"

void fir_q15(int n, int taps, const int16_t *x, const int16_t *h, int16_t *y)
{
    for (int i = 0; i < n; i++) {
        int64_t sum = 1 << 14;
        for (int k = 0; k < taps; k++)
            sum += (int32_t)h[k] * x[i + k];
        sum >>= 15;
        y[i] = (int16_t)(sum > INT16_MAX ? INT16_MAX : sum < INT16_MIN ? INT16_MIN : sum);
    }
}
