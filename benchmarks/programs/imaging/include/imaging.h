/* Operations on images of 8-bit samples, whose channels are interleaved. */
#ifndef IMAGING_H
#define IMAGING_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int width, height, channels;
    size_t stride; /* bytes from one row to the next */
    uint8_t *pixels;
} Image;

static inline uint8_t *image_row(const Image *image, int y)
{
    return image->pixels + (size_t)y * image->stride;
}

static inline int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

Image image_new(int width, int height, int channels);
void image_free(Image *image);
uint32_t image_checksum(const Image *image);
int image_write_ppm(const Image *image, const char *path);

/* From a sensor whose rows are RGRG... and GBGB... in turn. */
void demosaic(Image *rgb, const Image *raw);
void correct_colour(Image *rgb, const float matrix[9]);
void apply_gamma(Image *image, double gamma);
void to_grey(Image *grey, const Image *rgb);

void gaussian_blur(Image *dst, const Image *src, float sigma);
void unsharp_mask(Image *image, const Image *blurred, float amount, int threshold);
void sobel(Image *edges, const Image *grey);

void resize_bilinear(Image *dst, const Image *src);

#endif
