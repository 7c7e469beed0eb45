#include <stddef.h>

/* right = a x and left = a' y. */
void matvec_pair(size_t n, const float a[n][n], const float *x, const float *y, float *right,
                 float *left)
{
    for (size_t i = 0; i < n; i++) {
        float row = 0, column = 0;
        for (size_t j = 0; j < n; j++) {
            row += a[i][j] * x[j];
            column += a[j][i] * y[j];
        }
        right[i] = row;
        left[i] = column;
    }
}
