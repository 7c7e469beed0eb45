#ifndef DSP_H
#define DSP_H

#include <stdint.h>

/* y[i] is the sum of h[k] * x[i + k] in Q15, rounded and saturated. x has n + taps - 1 samples. */
void fir_q15(int n, int taps, const int16_t *x, const int16_t *h, int16_t *y);

/* c = a * b, for n by n matrices. */
void matmul_f32(int n, const float *a, const float *b, float *c);

#endif
