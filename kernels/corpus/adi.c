/* Implicit diffusion in alternating directions, by Thomas's algorithm for (-1, 3, -1). */
void adi(int steps, int n, double u[n][n], double pivot[n])
{
    for (int i = 0; i < n; i++)
        pivot[i] = i == 0 ? 0 : 1 / (3 - pivot[i - 1]);
    for (int t = 0; t < steps; t++) {
        for (int y = 1; y < n - 1; y++) {
            for (int x = 1; x < n - 1; x++)
                u[y][x] = (u[y][x] + u[y][x - 1]) * pivot[x];
            for (int x = n - 2; x > 0; x--)
                u[y][x] += pivot[x] * u[y][x + 1];
        }
        for (int x = 1; x < n - 1; x++) {
            for (int y = 1; y < n - 1; y++)
                u[y][x] = (u[y][x] + u[y - 1][x]) * pivot[y];
            for (int y = n - 2; y > 0; y--)
                u[y][x] += pivot[y] * u[y + 1][x];
        }
    }
}
