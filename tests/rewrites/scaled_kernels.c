/* Products whose factors are more than an element. */

/* scaled */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    const double alpha = n * 0.37;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < m; k++)
                c[i * ld + j] += alpha * a[i * ld + k] * b[k * ld + j];
}

/* centred */
void kernel(int n, int m, int ld, short *a, float *b, float *c)
{
    for (int p = 0; p < m; p++)
        for (int q = p; q < m; q++)
            for (int s = 0; s < n; s++)
                c[p * ld + q] += (a[s * ld + p] - b[p]) * (-(a[s * ld + q] - b[q]) / 3);
}

/* scaled_by_row */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            for (int k = 0; k < m; k++)
                c[i * ld + j] += a[i] * b[k * ld + j] * a[k];
}
