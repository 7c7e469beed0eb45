#include <math.h>
#include <stdlib.h>

#include "imaging.h"

#define MAX_RADIUS 15

typedef struct {
    int radius;
    float weights[2 * MAX_RADIUS + 1];
} Kernel;

static Kernel gaussian_kernel(float sigma)
{
    Kernel kernel = {clamp((int)ceilf(3.0f * sigma), 1, MAX_RADIUS), {0}};
    float total = 0.0f;
    for (int i = -kernel.radius; i <= kernel.radius; i++)
        total += kernel.weights[i + kernel.radius] = expf(-0.5f * i * i / (sigma * sigma));
    for (int i = 0; i <= 2 * kernel.radius; i++)
        kernel.weights[i] /= total;
    return kernel;
}

static void blur_rows(float *dst, const Image *src, const Kernel *kernel)
{
    const int width = src->width, channels = src->channels, radius = kernel->radius;
    for (int y = 0; y < src->height; y++) {
        const uint8_t *in = image_row(src, y);
        float *out = dst + (size_t)y * width * channels;
        for (int x = 0; x < width; x++) {
            for (int c = 0; c < channels; c++) {
                float sum = 0.0f;
                for (int k = -radius; k <= radius; k++)
                    sum += kernel->weights[k + radius] * in[clamp(x + k, 0, width - 1) * channels + c];
                out[x * channels + c] = sum;
            }
        }
    }
}

static void blur_columns(Image *dst, const float *src, const Kernel *kernel)
{
    const int samples = dst->width * dst->channels, height = dst->height, radius = kernel->radius;
    for (int y = 0; y < height; y++) {
        uint8_t *out = image_row(dst, y);
        for (int x = 0; x < samples; x++) {
            float sum = 0.0f;
            for (int k = -radius; k <= radius; k++)
                sum += kernel->weights[k + radius] * src[(size_t)clamp(y + k, 0, height - 1) * samples + x];
            out[x] = (uint8_t)(sum + 0.5f);
        }
    }
}

void gaussian_blur(Image *dst, const Image *src, float sigma)
{
    Kernel kernel = gaussian_kernel(sigma);
    float *between = malloc(sizeof *between * src->width * src->height * src->channels);
    if (!between)
        abort();
    blur_rows(between, src, &kernel);
    blur_columns(dst, between, &kernel);
    free(between);
}

void unsharp_mask(Image *image, const Image *blurred, float amount, int threshold)
{
    const int samples = image->width * image->channels, gain = (int)(amount * 256.0f);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = image_row(image, y);
        const uint8_t *soft = image_row(blurred, y);
        for (int x = 0; x < samples; x++) {
            int detail = row[x] - soft[x];
            if (abs(detail) >= threshold)
                row[x] = clamp(row[x] + detail * gain / 256, 0, 255);
        }
    }
}

void sobel(Image *edges, const Image *grey)
{
    for (int y = 1; y < grey->height - 1; y++) {
        const uint8_t *a = image_row(grey, y - 1), *b = image_row(grey, y), *c = image_row(grey, y + 1);
        uint8_t *out = image_row(edges, y);
        for (int x = 1; x < grey->width - 1; x++) {
            int gx = a[x + 1] - a[x - 1] + 2 * (b[x + 1] - b[x - 1]) + c[x + 1] - c[x - 1];
            int gy = c[x - 1] - a[x - 1] + 2 * (c[x] - a[x]) + c[x + 1] - a[x + 1];
            out[x] = clamp((abs(gx) + abs(gy)) / 2, 0, 255);
        }
    }
}
