#include "vector.h"

#include <stdlib.h>

double *vector_new(int n)
{
    double *x = calloc(n, sizeof *x);
    if (!x)
        abort();
    return x;
}

double dot(int n, const double *x, const double *y)
{
    double sum = 0.0;
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

void axpby(int n, double a, const double *x, double b, double *y)
{
    for (int i = 0; i < n; i++)
        y[i] = a * x[i] + b * y[i];
}
