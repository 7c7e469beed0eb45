#include <math.h>
#include <stddef.h>

/* Pearson's r between n series of t samples, in the lower triangle. */
void correlation(size_t n, size_t t, const float x[n][t], float z[n][t], float r[n][n])
{
    for (size_t i = 0; i < n; i++) {
        float mean = 0, spread = 0;
        for (size_t k = 0; k < t; k++)
            mean += x[i][k];
        mean /= (float)t;
        for (size_t k = 0; k < t; k++)
            spread += (x[i][k] - mean) * (x[i][k] - mean);
        spread = sqrtf(spread);
        for (size_t k = 0; k < t; k++)
            z[i][k] = (x[i][k] - mean) / spread;
    }
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++) {
            float sum = 0;
            for (size_t k = 0; k < t; k++)
                sum += z[i][k] * z[j][k];
            r[i][j] = sum;
        }
}
