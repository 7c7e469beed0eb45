#include <math.h>

/* Makes n rows of length d orthonormal, in place. */
void gram_schmidt(int n, int d, double v[n][d])
{
    for (int i = 0; i < n; i++) {
        double square = 0;
        for (int k = 0; k < d; k++)
            square += v[i][k] * v[i][k];
        const double length = sqrt(square);
        for (int k = 0; k < d; k++)
            v[i][k] /= length;
        for (int j = i + 1; j < n; j++) {
            double along = 0;
            for (int k = 0; k < d; k++)
                along += v[i][k] * v[j][k];
            for (int k = 0; k < d; k++)
                v[j][k] -= along * v[i][k];
        }
    }
}
