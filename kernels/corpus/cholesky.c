#include <math.h>

/* Overwrites the lower triangle of a with l, where l l' = a. */
void cholesky(int n, double a[n][n])
{
    for (int j = 0; j < n; j++) {
        double pivot = a[j][j];
        for (int k = 0; k < j; k++)
            pivot -= a[j][k] * a[j][k];
        a[j][j] = sqrt(pivot);
        for (int i = j + 1; i < n; i++) {
            double sum = a[i][j];
            for (int k = 0; k < j; k++)
                sum -= a[i][k] * a[j][k];
            a[i][j] = sum / a[j][j];
        }
    }
}
