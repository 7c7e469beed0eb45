/* unset_in_the_first_clause */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0, m; i < n; i++) {
        if (i > 0) c[i] = a[i] - m;
        m = 3 * i;
    }
    total = m;
}

/* aimed_after_the_counter_is_set */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) {
        int j = 0;
        double s;
        const double *p;
        for (j = 1, s = 0, p = a + i * ld + j; j < m; j++) s += *p++;
        c[i] = s;
    }
}

/* helpers_global_behind_a_constant */
static double scaled(double x) { return x * total; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    total = 2;
    const double total = 3;
    for (int i = 0; i < n; i++) c[i] = scaled(a[i]) + total;
}

/* helpers_global_behind_a_pointer */
static double w[256];
static double at(int i) { return w[i]; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    w[0] = 5;
    const double *w = b + 1;
    for (int i = 0; i < n; i++) c[i] = at(i) + w[i] * a[i];
}

/* global_changed_through_a_pointer */
static double *where(void) { return &total; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double *p = where();
    for (double gain = total, pass = 0; pass < 2; pass++) {
        *p += 1;
        for (int i = 0; i < n; i++) c[i] += a[i] * gain;
    }
}

/* global_changed_through_a_member */
static struct { int *p; } s = {&rows};
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double *row = c + rows;
    s.p[0] = 0;
    for (int i = 0; i < n; i++) row[i] = a[i];
}

/* global_changed_by_a_callback */
#include <stdlib.h>
static int order(const void *x, const void *y) { rows = 0; return x > y; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double *row = c + rows, pair[2] = {1, 2};
    qsort(pair, 2, sizeof *pair, order);
    for (int i = 0; i < n; i++) row[i] = a[i];
}

/* read_by_a_types_length */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    int k = 0;
    while (k < n) { c[k] = a[k]; k++; }
    typedef double row[k + 1];
    ((row *)b)[1][0] = 7;
}

/* read_by_a_cleanup */
static void done(double *s) { total = *s; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double s __attribute__((cleanup(done))) = 0;
    for (int i = 0; i < n; i++) { s = a[i] * 2; c[i] = s; }
}

/* global_changed_by_a_cleanup */
static void done(int *g) { rows = *g; }
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double *row = c + rows;
    { int g __attribute__((cleanup(done))) = 0; (void)g; }
    for (int i = 0; i < n; i++) row[i] = a[i];
}

/* global_changed_through_a_cast */
static const int *const where = &rows;
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    double *row = c + rows;
    *(int *)where = 0;
    for (int i = 0; i < n; i++) row[i] = a[i];
}

/* pitches_that_share_a_variable */
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    for (int i = 0; i < n; i++) c[i] = a[i * (2 * m + n)] + a[i * (3 * m + 3 * n)];
}

/* member_without_an_address */
struct gains { double g; };
void kernel(int n, int m, int ld, double *a, double *b, double *c)
{
    register struct gains p = {b[0]};
    for (int i = 0; i < n; i++) c[i] = a[i] * p.g;
}
