/* Neighbouring nests that can share tiles. */

/* there_and_back */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        double sum = 0;
        for (int j = 0; j < m; j++)
            sum += a[i * ld + j] * a[j];
        b[i] = sum;
    }
    for (int j = 0; j < m; j++) {
        c[j] = 0;
        for (int i = 0; i < n; i++)
            c[j] += a[i * ld + j] * b[i];
    }
}

/* separable_blur */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    int x, y;
    for (y = 0; y < n; y++)
        for (x = 1; x < m - 1; x++)
            b[y * ld + x] = a[y * ld + x - 1] + a[y * ld + x + 1];
    for (y = 2; y < n - 2; y++)
        for (x = 1; x < m - 1; x++)
            c[y * ld + x] = b[(y - 2) * ld + x] + b[(y + 2) * ld + x];
    for (y = 0; y < n; y++)
        for (x = 0; x < m; x++)
            a[y * ld + x] -= c[y * ld + x];
}

/* temporaries */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int y = 0; y < n; y++) {
        float carried;
        for (int x = 0; x < m; x++) {
            float now = a[y * ld + x] * 3;
            carried = x ? carried + now : now;
            b[y * ld + x] = carried * now;
        }
    }
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            c[y * ld + x] = b[y * ld + x] - a[y * ld + x];
}

/* last_counter */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    int j;
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++)
            b[i] += a[i * ld + k] * a[k];
    for (j = 0; j < m; j++)
        for (int i = 0; i < n; i++)
            c[j] += a[i * ld + j] * b[i];
    total = j;
}

/* upside_down */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            b[y * ld + x] += a[y * ld + x];
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            c[y * ld + x] = b[(n - 1 - y) * ld + x];
}

/* normalise */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    float sum = 1;
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            sum += a[y * ld + x] * a[y * ld + x];
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++)
            c[y * ld + x] = a[y * ld + x] / sum;
}
