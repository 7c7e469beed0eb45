#include "imaging.h"

static inline float lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}

void resize_bilinear(Image *dst, const Image *src)
{
    const int channels = src->channels;
    const float step_x = (float)(src->width - 1) / dst->width;
    const float step_y = (float)(src->height - 1) / dst->height;
    for (int y = 0; y < dst->height; y++) {
        float sy = (y + 0.5f) * step_y;
        int top = (int)sy;
        const uint8_t *upper = image_row(src, top), *lower = image_row(src, top + 1);
        uint8_t *out = image_row(dst, y);
        for (int x = 0; x < dst->width; x++) {
            float sx = (x + 0.5f) * step_x;
            int left = (int)sx;
            for (int c = 0; c < channels; c++) {
                int at = left * channels + c;
                float a = lerp(upper[at], upper[at + channels], sx - left);
                float b = lerp(lower[at], lower[at + channels], sx - left);
                out[x * channels + c] = (uint8_t)(lerp(a, b, sy - top) + 0.5f);
            }
        }
    }
}
