/* y += a x, in each order of the loops. */

void mxv_ij(int n, const float *restrict a, const float *restrict x, float *restrict y)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            y[i] += a[i * n + j] * x[j];
}

void mxv_ji(int n, const float *restrict a, const float *restrict x, float *restrict y)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            y[i] += a[i * n + j] * x[j];
}
