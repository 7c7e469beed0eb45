#include "sample.h"

void dot_rows(int n, const sample *a, const sample *x, sample *y)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            y[i] += a[i * n + k] * x[k];
}
