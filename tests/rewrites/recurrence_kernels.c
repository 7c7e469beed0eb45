/* Sums and extremes over elements that the same nest has just finished. */

/* lu_by_rows */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++) {
            for (int k = 0; k < j; k++)
                c[i * ld + j] -= c[i * ld + k] * c[k * ld + j];
            c[i * ld + j] /= 1000 + a[j];
        }
        for (int j = i; j < n; j++)
            for (int k = 0; k < i; k++)
                c[i * ld + j] -= c[i * ld + k] * c[k * ld + j];
    }
}

/* best_of_intervals */
void kernel(int n, int m, int ld, unsigned *a, unsigned *b, unsigned *c)
{
    for (int i = n - 2; i >= 0; i--)
        for (int j = i + 1; j < n; j++) {
            c[i * ld + j] = MAX(c[i * ld + j], c[i * ld + j - 1] + a[i]);
            c[i * ld + j] = MAX(c[(i + 1) * ld + j] + b[j], c[i * ld + j]);
            for (int k = i + 1; k < j; k++)
                c[i * ld + j] = MAX(c[i * ld + j], c[i * ld + k] + c[(k + 1) * ld + j]);
        }
}

/* clamped_intervals */
void kernel(int n, int m, int ld, unsigned *a, unsigned *b, unsigned *c)
{
    for (int i = n - 2; i >= 0; i--)
        for (int j = i + 1; j < n; j++) {
            c[i * ld + j] = MIN(c[i * ld + j], c[i * ld + j - 1]);
            for (int k = i + 1; k < j; k++)
                c[i * ld + j] = MAX(c[i * ld + j], c[i * ld + k] + c[(k + 1) * ld + j]);
        }
}
