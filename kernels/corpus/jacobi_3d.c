#define AT(grid, z, y, x) grid[((z) * n + (y)) * n + (x)]
#define AROUND(grid, z, y, x)                                                                      \
    (AT(grid, z - 1, y, x) + AT(grid, z + 1, y, x) + AT(grid, z, y - 1, x) +                       \
     AT(grid, z, y + 1, x) + AT(grid, z, y, x - 1) + AT(grid, z, y, x + 1))

/* Jacobi's iteration for Laplace's equation in a cube, two sweeps a step. */
void jacobi_3d(int steps, int n, float *u, float *v)
{
    for (int t = 0; t < steps; t++) {
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    AT(v, z, y, x) = AROUND(u, z, y, x) * (1.0f / 6);
        for (int z = 1; z < n - 1; z++)
            for (int y = 1; y < n - 1; y++)
                for (int x = 1; x < n - 1; x++)
                    AT(u, z, y, x) = AROUND(v, z, y, x) * (1.0f / 6);
    }
}
