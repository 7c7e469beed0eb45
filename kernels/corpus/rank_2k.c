/* The lower triangle of c += a b' + b a'. */
void rank_2k(int n, int k, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            double sum = c[i * n + j];
            for (int p = 0; p < k; p++)
                sum += a[i * k + p] * b[j * k + p] + b[i * k + p] * a[j * k + p];
            c[i * n + j] = sum;
        }
}
