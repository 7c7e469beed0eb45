#include "image.hpp"

extern "C" void blur_columns(int width, int height, const float *in, float *out)
{
    for (int x = 0; x < width; x++)
        for (int y = 1; y < height - 1; y++) {
            const float *above = in + (y - 1) * width + x;
            out[y * width + x] = 0.25f * (above[0] + 2 * above[width] + above[2 * width]);
        }
}
