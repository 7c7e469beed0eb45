#include <stdint.h>

/* c = a b, from 16 into 32 bits. */
void product_i16(int n, const int16_t *a, const int16_t *b, int32_t *c)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i * n + j] = 0;
            for (int k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
        }
}
