/* The forward discrete cosine transform of one n x n block: out = basis block basis^T / 8. */
void fdct(int n, const float *restrict basis, const float *restrict block, float *restrict half,
          float *restrict out)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            half[i * n + j] = 0;
            out[i * n + j] = 0;
        }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                half[i * n + j] += basis[i * n + k] * block[k * n + j];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            out[i * n + j] *= 0.125f;
}
