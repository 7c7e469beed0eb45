/* out = q' a q, by way of aq. */
void change_basis(int n, const double q[n][n], const double a[n][n], double aq[n][n],
                  double out[n][n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            aq[i][j] = 0;
            for (int k = 0; k < n; k++)
                aq[i][j] += a[i][k] * q[k][j];
        }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            out[i][j] = 0;
            for (int k = 0; k < n; k++)
                out[i][j] += q[k][i] * aq[k][j];
        }
}
