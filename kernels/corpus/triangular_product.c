#include <stddef.h>

/* b = u b in place, for an upper triangular u. */
void triangular_product(size_t n, const double *u, double *b)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double sum = 0;
            for (size_t k = i; k < n; k++)
                sum += u[i * n + k] * b[k * n + j];
            b[i * n + j] = sum;
        }
}
