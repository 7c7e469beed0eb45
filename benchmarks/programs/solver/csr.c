#include "csr.h"

#include <stdlib.h>

Csr csr_new(int rows, int capacity)
{
    Csr a = {rows, calloc(rows + 1, sizeof(int)), calloc(rows, sizeof(int)), calloc(capacity, sizeof(int)),
             calloc(capacity, sizeof(double))};
    if (!a.start || !a.diagonal || !a.column || !a.value)
        abort();
    return a;
}

void csr_free(Csr *a)
{
    free(a->start);
    free(a->diagonal);
    free(a->column);
    free(a->value);
}

void csr_multiply(const Csr *a, const double *x, double *y)
{
    for (int i = 0; i < a->rows; i++) {
        double sum = 0.0;
        for (int k = a->start[i]; k < a->start[i + 1]; k++)
            sum += a->value[k] * x[a->column[k]];
        y[i] = sum;
    }
}

static void forward_sweep(const Csr *a, const double *r, double *z)
{
    for (int i = 0; i < a->rows; i++) {
        double sum = r[i];
        for (int k = a->start[i]; k < a->diagonal[i]; k++)
            sum -= a->value[k] * z[a->column[k]];
        z[i] = sum / a->value[a->diagonal[i]];
    }
}

static void backward_sweep(const Csr *a, double *z)
{
    for (int i = a->rows - 1; i >= 0; i--) {
        double sum = 0.0;
        for (int k = a->start[i + 1] - 1; k > a->diagonal[i]; k--)
            sum += a->value[k] * z[a->column[k]];
        z[i] -= sum / a->value[a->diagonal[i]];
    }
}

void csr_precondition(const Csr *a, const double *r, double *z)
{
    forward_sweep(a, r, z);
    backward_sweep(a, z);
}
