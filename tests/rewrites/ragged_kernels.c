/* Rows whose bounds come from a table. The driver's ints lie between -100 and 100. */

/* product */
typedef struct { int rows; const int *start, *column; const double *value; } Matrix;
void kernel(const Matrix *s, const double *b, double *c)
{
    for (int i = 0; i < s->rows; i++) {
        double sum = 0;
        for (int k = s->start[i]; k < s->start[i + 1]; k++) sum += s->value[k] * b[s->column[k]];
        c[i] = sum;
    }
}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, double *a, double *b, double *c)
{
    TABLE(int, start, n + 1, at ? start[at - 1] + draw(0, m) : 0);
    TABLE(int, column, start[n], draw(0, n - 1));
    const Matrix s = {n, start, column, a};
    kernel(&s, b, c);
}
#endif

/* sweep */
void kernel(int n, const float *a, float *c, const size_t *start, const unsigned *column)
{
    for (int i = n - 1; i >= 0; i--) {
        float sum = c[i];
        for (size_t k = start[i + 1]; k > start[i]; k--) sum -= a[k - 1] * c[column[k - 1]];
        c[i] = sum / 3;
    }
}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, float *a, float *b, float *c)
{
    TABLE(size_t, start, n + 1, at ? (long)start[at - 1] + draw(0, m) : 0);
    TABLE(unsigned, column, start[n], draw(0, n - 1));
    for (int i = 0; i < n; i++)
        for (size_t k = start[i]; k < start[i + 1]; k++)
            if (draw(0, 1)) column[k] = MIN(i + 1, n - 1);
    kernel(n, a, c, start, column);
}
#endif

/* scatter */
void kernel(int n, const double *a, const double *b, double *c, const int *start, const int *row)
{
    int i, k = start[0];
    for (i = 0; i < n; i++) {
        const double *value = a + k;
        for (; k <= start[i + 1] - 1; k += 2) c[row[k]] += *value++ * b[i];
    }
    total = k + i;
}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, double *a, double *b, double *c)
{
    TABLE(int, start, n + 1, at ? start[at - 1] + draw(0, m) : 0);
    TABLE(int, row, start[n], draw(0, n - 1));
    kernel(n, a, b, c, start, row);
}
#endif

/* store_to_a_member */
typedef struct { int rows, mask; const int *start; } Lists;
void kernel(const Lists *s, const int *a, int *c, int *last)
{
    for (int i = 0; i < s->rows; i++) {
        int sum = 0;
        for (int k = s->start[i]; k < s->start[i + 1]; k++) sum += a[k] & s->mask;
        c[i] = sum;
        *last = sum & 63;
    }
}
#ifdef WITH_CALLER
static void caller(int n, int m, int ld, int *a, int *b, int *c)
{
    TABLE(int, start, n + 1, at ? start[at - 1] + draw(0, m) : 0);
    Lists s = {n, 15, start};
    kernel(&s, a, c, &s.mask);
}
#endif
