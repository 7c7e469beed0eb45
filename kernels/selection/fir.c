enum { TAPS = 512 };

/* A finite impulse response filter, added to y; x has n + TAPS - 1 samples. */
void fir(int n, const float *restrict x, const float *restrict h, float *restrict y)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < TAPS; k++)
            y[i] += h[k] * x[i + TAPS - 1 - k];
}
