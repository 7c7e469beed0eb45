/* The lower triangle of c += a a'. */
void rank_k(int n, int k, const double a[n][k], double c[n][n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            for (int p = 0; p < k; p++)
                c[i][j] += a[i][p] * a[j][p];
}
