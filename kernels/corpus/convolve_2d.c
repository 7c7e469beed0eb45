/* A k x k filter over an image that is already padded. */
void convolve_2d(int h, int w, int k, const float *in, const float *weights, float *out)
{
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            float sum = 0;
            for (int dy = 0; dy < k; dy++)
                for (int dx = 0; dx < k; dx++)
                    sum += weights[dy * k + dx] * in[(y + dy) * (w + k - 1) + x + dx];
            out[y * w + x] = sum;
        }
}
