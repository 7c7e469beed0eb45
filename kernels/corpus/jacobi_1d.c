/* Diffusion along a rod, two sweeps a step. */
void jacobi_1d(int steps, int n, double *u, double *v)
{
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i < n - 1; i++)
            v[i] = 0.5 * u[i] + 0.25 * (u[i - 1] + u[i + 1]);
        for (int i = 1; i < n - 1; i++)
            u[i] = 0.5 * v[i] + 0.25 * (v[i - 1] + v[i + 1]);
    }
}
