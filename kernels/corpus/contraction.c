/* out[a,b,i,j] += sum over c and k of s[a,c,i,k] t[c,b,k,j]. */
void contraction(int n, const double s[n][n][n][n], const double t[n][n][n][n],
                 double out[n][n][n][n])
{
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n; b++)
            for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                    for (int c = 0; c < n; c++)
                        for (int k = 0; k < n; k++)
                            out[a][b][i][j] += s[a][c][i][k] * t[c][b][k][j];
}
