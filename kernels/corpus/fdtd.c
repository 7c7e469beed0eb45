/* Yee's scheme for a transverse magnetic wave in a metal box. */
void fdtd(int steps, int h, int w, float ez[h][w], float hx[h][w], float hy[h][w])
{
    const float courant = 0.5f;
    for (int t = 0; t < steps; t++) {
        for (int y = 0; y < h - 1; y++)
            for (int x = 0; x < w - 1; x++) {
                hx[y][x] -= courant * (ez[y + 1][x] - ez[y][x]);
                hy[y][x] += courant * (ez[y][x + 1] - ez[y][x]);
            }
        for (int y = 1; y < h - 1; y++)
            for (int x = 1; x < w - 1; x++)
                ez[y][x] += courant * (hy[y][x] - hy[y][x - 1] - hx[y][x] + hx[y - 1][x]);
    }
}
