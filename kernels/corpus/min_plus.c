/* The matrix product with min for the sum and + for the product. */
void min_plus(int n, const float *a, const float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) {
                const float via = a[i * n + k] + b[k * n + j];
                c[i * n + j] = via < c[i * n + j] ? via : c[i * n + j];
            }
}
