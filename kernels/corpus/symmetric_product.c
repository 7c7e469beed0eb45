/* c = s b, where only the lower triangle of the symmetric s is stored. */
void symmetric_product(int n, const double s[n][n], const double b[n][n], double c[n][n])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k <= i; k++)
                sum += s[i][k] * b[k][j];
            for (int k = i + 1; k < n; k++)
                sum += s[k][i] * b[k][j];
            c[i][j] = sum;
        }
}
