#include <stdio.h>
#include <stdlib.h>

#include "imaging.h"

Image image_new(int width, int height, int channels)
{
    Image image = {width, height, channels, ((size_t)width * channels + 15) & ~(size_t)15, NULL};
    image.pixels = calloc(height, image.stride);
    if (!image.pixels)
        abort();
    return image;
}

void image_free(Image *image)
{
    free(image->pixels);
    image->pixels = NULL;
}

uint32_t image_checksum(const Image *image)
{
    uint32_t sum = 1, weighted = 0;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image_row(image, y);
        for (int x = 0; x < image->width * image->channels; x++) {
            sum += row[x];
            weighted += sum;
        }
    }
    return weighted ^ sum << 16;
}

int image_write_ppm(const Image *image, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return -1;
    fprintf(file, "P%d\n%d %d\n255\n", image->channels == 1 ? 5 : 6, image->width, image->height);
    for (int y = 0; y < image->height; y++)
        fwrite(image_row(image, y), image->channels, image->width, file);
    int failed = ferror(file);
    return fclose(file) || failed ? -1 : 0;
}
