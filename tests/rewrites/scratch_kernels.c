/* Loops whose passes all use one array for their intermediate results. */

/* rows_in_place */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            c[j] = 0;
            for (int k = 0; k < m; k++)
                c[j] += a[i * ld + k] * b[k * ld + j];
        }
        for (int j = 0; j < m; j++)
            a[i * ld + j] = c[j];
    }
}

/* two_sweeps */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    if (m < 1)
        return;
    for (int i = 0; i < n; i++) {
        c[0] = a[i * ld];
        for (int j = 1; j < m; j++)
            c[j] = 0.5f * c[j - 1] + a[i * ld + j];
        b[i * ld + m - 1] = c[m - 1];
        for (int j = m - 2; j >= 0; j--)
            b[i * ld + j] = c[j] - 0.25f * b[i * ld + j + 1];
    }
}

/* shrinking */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = i; j < m; j++)
            c[j] = a[i * ld + j] * 3;
        for (int j = i; j < m; j++)
            for (int k = i; k < m; k++)
                b[i * ld + j] += c[k];
    }
}

/* local_block */
void kernel(int n, int m, int ld, short *a, short *b, int *c)
{
    int half[4][4];
    for (int i = 0; i + 4 <= n; i += 4)
        for (int j = 0; j + 4 <= m; j += 4) {
            for (int p = 0; p < 4; p++)
                for (int q = 0; q < 4; q++)
                    half[p][q] = a[(i + p) * ld + j + q] + b[q];
            for (int p = 0; p < 4; p++)
                for (int q = 0; q < 4; q++)
                    c[(i + p) * ld + j + q] = half[q][p] - half[p][3 - q];
        }
}

/* keeps_first */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 1; j < m; j++)
            c[j] = a[i * ld + j];
        for (int j = 1; j < m; j++)
            b[i * ld + j] = c[j - 1];
    }
}

/* keeps_some */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++)
            if (a[i * ld + j] > 0)
                c[j] = a[i * ld + j];
        for (int j = 0; j < m; j++)
            b[i * ld + j] = c[j];
    }
}

/* keeps_next */
void kernel(int n, int m, int ld, float *a, float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            c[j] = a[i * ld + j];
            b[i * ld + j] = c[m - 1 - j];
        }
}
