/* Squared distances from each row of a to each column of b. */
void distance(int n, const float *a, const float *b, float *out)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            float sum = 0;
            for (int k = 0; k < n; k++) {
                const float step = a[i * n + k] - b[k * n + j];
                sum += step * step;
            }
            out[i * n + j] = sum;
        }
}
