/* The second loop of the forward DCT, out += half basis^T, in each order. */

void dct2_ijk(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}

void dct2_ikj(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}

void dct2_jik(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            for (int k = 0; k < n; k++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}

void dct2_jki(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int j = 0; j < n; j++)
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}

void dct2_kij(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}

void dct2_kji(int n, const float *restrict half, const float *restrict basis, float *restrict out)
{
    for (int k = 0; k < n; k++)
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++)
                out[i * n + j] += half[i * n + k] * basis[j * n + k];
}
