/* Solves u x = b for an upper triangular u. */
void back_substitute(int n, const float *u, const float *b, float *x)
{
    for (int i = n - 1; i >= 0; i--) {
        float sum = b[i];
        for (int j = n - 1; j > i; j--)
            sum -= u[i * n + j] * x[j];
        x[i] = sum / u[i * n + i];
    }
}
