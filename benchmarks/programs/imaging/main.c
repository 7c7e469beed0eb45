/* Develops a burst of made-up raw frames, and writes a preview of the last. */
#include <stdio.h>
#include <stdlib.h>

#include "imaging.h"

static const float CAMERA_TO_SRGB[9] = {1.66f, -0.52f, -0.14f, -0.21f, 1.49f, -0.28f, 0.03f, -0.55f, 1.52f};

/* Coloured tiles under a slope of light, with noise. The camera pans from frame to frame. */
static void expose(Image *raw, int frame)
{
    uint32_t noise = 12345u + frame;
    for (int y = 0; y < raw->height; y++) {
        uint8_t *row = image_row(raw, y);
        int light = 48 * y / raw->height;
        for (int x = 0; x < raw->width; x++) {
            uint32_t tile = ((uint32_t)(x + 5 * frame) / 64 * 31 + y / 48) * 2654435761u;
            int channel = (x & 1) + (y & 1);
            noise = noise * 1664525u + 1013904223u;
            row[x] = (tile >> (8 + 8 * channel) & 127) + light + (noise >> 29);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 5 || atoi(argv[1]) < 8 || atoi(argv[2]) < 8) {
        fprintf(stderr, "usage: %s WIDTH HEIGHT FRAMES PREVIEW.ppm\n", argv[0]);
        return 2;
    }
    const int width = atoi(argv[1]), height = atoi(argv[2]), frames = atoi(argv[3]);
    Image raw = image_new(width, height, 1), rgb = image_new(width, height, 3);
    Image blurred = image_new(width, height, 3), preview = image_new(width * 5 / 8, height * 5 / 8, 3);
    Image grey = image_new(width, height, 1), edges = image_new(width, height, 1);

    for (int frame = 0; frame < frames; frame++) {
        expose(&raw, frame);
        demosaic(&rgb, &raw);
        correct_colour(&rgb, CAMERA_TO_SRGB);
        apply_gamma(&rgb, 2.2);
        gaussian_blur(&blurred, &rgb, 1.2f);
        unsharp_mask(&rgb, &blurred, 0.8f, 3);
        to_grey(&grey, &rgb);
        sobel(&edges, &grey);
        resize_bilinear(&preview, &rgb);
        printf("frame %d: image %08x, edges %08x, preview %08x\n", frame, (unsigned)image_checksum(&rgb),
               (unsigned)image_checksum(&edges), (unsigned)image_checksum(&preview));
    }
    if (image_write_ppm(&preview, argv[4])) {
        perror(argv[4]);
        return 1;
    }

    Image *all[] = {&raw, &rgb, &blurred, &preview, &grey, &edges};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        image_free(all[i]);
    return 0;
}
