/* A first-order low-pass filter along the rows, then down the columns. */
void recursive_blur(int h, int w, const float *in, float *out)
{
    for (int y = 0; y < h; y++) {
        float state = 0;
        for (int x = 0; x < w; x++) {
            state += 0.25f * (in[y * w + x] - state);
            out[y * w + x] = state;
        }
    }
    for (int x = 0; x < w; x++) {
        float state = 0;
        for (int y = 0; y < h; y++) {
            state += 0.25f * (out[y * w + x] - state);
            out[y * w + x] = state;
        }
    }
}
