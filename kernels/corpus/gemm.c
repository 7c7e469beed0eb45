#include <stddef.h>

/* c = alpha a b + beta c. */
void gemm(size_t m, size_t n, size_t k, float alpha, const float *a, const float *b, float beta,
          float *c)
{
    for (size_t i = 0; i < m; i++)
        for (size_t j = 0; j < n; j++) {
            float sum = 0;
            for (size_t p = 0; p < k; p++)
                sum += a[i * k + p] * b[p * n + j];
            c[i * n + j] = alpha * sum + beta * c[i * n + j];
        }
}
