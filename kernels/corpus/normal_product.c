/* y = a' (a x), by way of ax. */
void normal_product(int m, int n, const double *a, const double *x, double *ax, double *y)
{
    for (int i = 0; i < m; i++) {
        ax[i] = 0;
        for (int j = 0; j < n; j++)
            ax[i] += a[i * n + j] * x[j];
    }
    for (int j = 0; j < n; j++) {
        y[j] = 0;
        for (int i = 0; i < m; i++)
            y[j] += a[i * n + j] * ax[i];
    }
}
