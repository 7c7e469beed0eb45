/* The Gauss-Seidel iteration for Poisson's equation on a square. */
void gauss_seidel(int sweeps, int n, const double *f, double *u)
{
    for (int t = 0; t < sweeps; t++)
        for (int i = 1; i < n - 1; i++)
            for (int j = 1; j < n - 1; j++)
                u[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] +
                                       u[i * n + j + 1] - f[i * n + j]);
}
