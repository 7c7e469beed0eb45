/* Overwrites b with x, where l x = b and l is lower triangular. */
void solve_many(int n, int m, const double l[n][n], double b[n][m])
{
    for (int j = 0; j < m; j++)
        for (int i = 0; i < n; i++) {
            for (int k = 0; k < i; k++)
                b[i][j] -= l[i][k] * b[k][j];
            b[i][j] /= l[i][i];
        }
}
