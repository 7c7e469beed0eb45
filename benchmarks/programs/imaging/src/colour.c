#include <math.h>

#include "imaging.h"

/* Reflecting keeps a neighbour's colour in the mosaic. */
static int reflect(int i, int size)
{
    return i < 0 ? -i : i >= size ? 2 * size - 2 - i : i;
}

void demosaic(Image *rgb, const Image *raw)
{
    for (int y = 0; y < raw->height; y++) {
        const uint8_t *above = image_row(raw, reflect(y - 1, raw->height));
        const uint8_t *row = image_row(raw, y);
        const uint8_t *below = image_row(raw, reflect(y + 1, raw->height));
        uint8_t *out = image_row(rgb, y);
        for (int x = 0; x < raw->width; x++, out += 3) {
            int left = reflect(x - 1, raw->width), right = reflect(x + 1, raw->width);
            int across = row[left] + row[right], upright = above[x] + below[x];
            if ((x ^ y) & 1) {
                out[0] = ((y & 1 ? upright : across) + 1) / 2;
                out[1] = row[x];
                out[2] = ((y & 1 ? across : upright) + 1) / 2;
            } else {
                int corners = (above[left] + above[right] + below[left] + below[right] + 2) / 4;
                out[0] = y & 1 ? corners : row[x];
                out[1] = (across + upright + 2) / 4;
                out[2] = y & 1 ? row[x] : corners;
            }
        }
    }
}

void correct_colour(Image *rgb, const float matrix[9])
{
    int m[9];
    for (int i = 0; i < 9; i++)
        m[i] = (int)lroundf(matrix[i] * 1024.0f);
    for (int y = 0; y < rgb->height; y++) {
        uint8_t *p = image_row(rgb, y);
        for (int x = 0; x < rgb->width; x++, p += 3) {
            int r = p[0], g = p[1], b = p[2];
            p[0] = clamp((m[0] * r + m[1] * g + m[2] * b + 512) >> 10, 0, 255);
            p[1] = clamp((m[3] * r + m[4] * g + m[5] * b + 512) >> 10, 0, 255);
            p[2] = clamp((m[6] * r + m[7] * g + m[8] * b + 512) >> 10, 0, 255);
        }
    }
}

void apply_gamma(Image *image, double gamma)
{
    uint8_t table[256];
    for (int i = 0; i < 256; i++)
        table[i] = (uint8_t)(255.0 * pow(i / 255.0, 1.0 / gamma) + 0.5);
    const int samples = image->width * image->channels;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = image_row(image, y);
        for (int x = 0; x < samples; x++)
            row[x] = table[row[x]];
    }
}

void to_grey(Image *grey, const Image *rgb)
{
    for (int y = 0; y < rgb->height; y++) {
        const uint8_t *in = image_row(rgb, y);
        uint8_t *out = image_row(grey, y);
        for (int x = 0; x < rgb->width; x++)
            out[x] = (77 * in[3 * x] + 150 * in[3 * x + 1] + 29 * in[3 * x + 2] + 128) >> 8;
    }
}
