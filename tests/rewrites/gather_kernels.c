/* Kernels whose indices or bounds come from data. The driver's ints lie between -100 and 100. */

/* neighbour_list */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++) {
        float x = 0, y = -0.0f, z = 1, v = 0;
        for (int k = b[i] & 3; k < m; k++) {
            const size_t j = (size_t)(b[i + k] + 100) / 8;
            const float dx = a[3 * i] - a[3 * j], dy = a[3 * i + 1] - a[3 * j + 1], dz = a[3 * i + 2] - a[3 * j + 2];
            const float r = sqrtf(dx * dx + dy * dy + dz), w = r < 1 ? 1 / (r + 2) : 0;
            x += dx * w;
            y -= dy * w;
            z += dz * w;
            v = w + v;
        }
        c[4 * i] = x, c[4 * i + 1] = y, c[4 * i + 2] = z, c[4 * i + 3] = v;
    }
}

/* conditional_sum */
void kernel(int n, int m, int ld, const double *a, const int *b, double *c)
{
    double sum = -0.0;
    for (int k = 0; k < n; k++) {
        const int j = b[k] / 8;
        const double re = a[2 * j], im = a[2 * j + 1];
        if (re > 0.5) sum = im / re + sum;
    }
    c[0] = sum;
}

/* sum_and_store */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    float sum = 0;
    int count = 0;
    for (int k = 0; k < n; k++) {
        const float *p = a + 4 * (b[k] / 8);
        c[k + 2] = p[0] * p[3];
        sum += p[1] - p[2];
        count += b[k];
    }
    c[0] = sum, c[1] = (float)count;
}

/* rows_from_a_table */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int f = 0; f < m; f++) {
            float sum = 0;
            for (int k = 0; k < 3; k++) {
                int other = (b[3 * i + k] + 100) / 32;
                sum += a[k] * a[other * ld + f];
            }
            c[i * ld + f] = sum;
        }
}

/* resize */
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, uint8_t *c)
{
    for (int y = 0; y < n; y++) {
        const int top = (int)((y + 0.5f) * 0.7f);
        const uint8_t *upper = a + (size_t)top * ld, *lower = a + (size_t)(top + 1) * ld;
        for (int x = 0; x < m; x++) {
            const float sx = (x + 0.5f) * 1.3f;
            int left = (int)sx;
            if (left > m - 2) left = m - 2;
            for (int k = 0; k < 3; k++) {
                const int at = left * 3 + k;
                const float both = upper[at] + 0.25f * upper[at + 3] + lower[at];
                c[y * 3 * ld + x * 3 + k] = (uint8_t)(0.4f * both);
            }
        }
    }
}

/* signed_neighbours */
void kernel(int n, int m, int ld, const int16_t *a, const int8_t *b, int16_t *c)
{
    for (int i = 0; i < n; i++) c[i] = (int16_t)((a[b[i]] + 3 * a[b[i] + 1] - a[b[i] + 2]) >> 3);
}

/* table_in_place */
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, uint8_t *c)
{
    for (int y = 0; y < n; y++)
        for (int x = 0; x < m; x++) c[y * ld + x] = a[c[y * ld + x]];
}

/* two_lookups */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    for (int i = 0; i < n; i++) c[i] = a[b[a[i] / 2] / 4];
}

/* guarded_lookup */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++) c[i] = b[i] > 90 && b[i + b[i] - 90] > 0 ? a[b[i] - 90] : 0;
}

/* wrapping_index */
void kernel(int n, int m, int ld, const float *a, const uint32_t *b, float *c)
{
    for (int i = 0; i < n; i++) {
        const uint32_t j = 0xfffffff8u + b[i] % 8;
        c[i] = a[j + 8] - a[j + 9];
    }
}

/* own_table */
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, float *c)
{
    float table[4][128];
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 128; j++) table[i][j] = (float)(i * m + j);
    for (int i = 0; i < n; i++) c[i] = table[a[i] >> 6][b[i] >> 1] + table[2][a[i] & 7];
}

/* index_is_reassigned */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++) {
        int j = b[i] / 4;
        const int first = j + 1;
        if (j < 0) j = -j;
        const float x = a[j];
        if (x > 0) j = 3;
        c[i] = a[first] + x + a[j + 1];
    }
}

/* bounds_from_a_table */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    for (int i = 0; i < n; i++)
        for (int f = 0; f < m; f++) {
            int most = -100;
            for (int k = b[i] / 32; k < b[i + 1] / 16; k++) most = MAX(most, a[k * 3 + f]);
            c[i * ld + f] = most;
        }
}

/* costly_terms */
void kernel(int n, int m, int ld, const float *a, const float *b, float *c)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < m; k++) c[i] += a[i * ld + k] / (2 + b[k]);
}

/* within_a_radius */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++) {
        float x = 0;
        for (int k = b[i] & 3; k < m; k++) {
            const int j = (b[i + k] + 100) / 8;
            const float gap = 0.5f - a[j] * a[j];
            if (j == 3 || !(gap > 0)) continue;
            x += sqrtf(gap) * (a[-1 - j] - a[40 + i]) * a[ld * i + k + 80] * a[j];
        }
        c[i] = x;
    }
}

/* seldom_a_root */
void kernel(int n, int m, int ld, const double *a, const double *b, double *c)
{
    for (int i = 0; i < n; i++) c[i] = a[i] > 0.9 ? sqrt(a[i] - 0.9) + b[i] * sqrt(b[n]) : 1;
}

/* walk_from_an_index */
void kernel(int n, int m, int ld, const float *a, const int *b, float *c)
{
    for (int i = 0; i < n; i++) {
        const float *p = a + b[i] / 4;
        float sum = 0;
        for (int k = 0; k < 4; k++) sum += *p++ * a[k];
        c[i] = sum;
    }
}

/* ends_are_used_later */
void kernel(int n, int m, int ld, const int *a, const int *b, int *c)
{
    const int *p;
    int k;
    for (p = a + b[0] / 4, k = 0; k < n; k++, p++) c[1] ^= p[0];
    c[0] = (int)(p - a) + k;
    for (k = 0; k < n; k++) c[k + 2] = a[k];
}
