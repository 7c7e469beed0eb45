/* Encodes made-up stereo sound into a file, decodes it again, and measures the noise. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "codec.h"

#define RATE 44100
#define CHANNELS 2
#define LOOP (200 * GRANULE) /* samples, after which the sound repeats */

static int16_t sound[LOOP][CHANNELS];

/* Plucked notes of a few partials each, over a little hiss. */
static void compose(void)
{
    uint32_t noise = 1;
    for (int n = 0; n < LOOP; n++) {
        int note = n / (LOOP / 8);
        float t = (float)(n % (LOOP / 8)) / RATE, pitch = 220.0f * exp2f(note * 5 % 12 / 12.0f);
        float tone = 0.0f;
        for (int partial = 1; partial <= 4; partial++)
            tone += sinf(2.0f * (float)M_PI * pitch * partial * t) / partial;
        tone *= 9000.0f * expf(-9.0f * t);
        for (int c = 0; c < CHANNELS; c++) {
            noise = noise * 1664525u + 1013904223u;
            sound[n][c] = (int16_t)(tone * (note % 2 == c ? 1.0f : 0.6f) + (int)(noise >> 26) - 32);
        }
    }
}

int main(int argc, char **argv)
{
    static Encoder encoders[CHANNELS];
    static Decoder decoders[CHANNELS];

    if (argc != 3 || atoi(argv[1]) < 1) {
        fprintf(stderr, "usage: %s SECONDS OUTPUT\n", argv[0]);
        return 2;
    }
    FILE *file = fopen(argv[2], "wb");
    if (!file) {
        perror(argv[2]);
        return 1;
    }
    codec_init();
    compose();

    const long granules = atol(argv[1]) * RATE / GRANULE;
    int64_t signal = 0, noise = 0;
    uint32_t checksum = 0;
    long bytes = 0;
    for (long g = 0; g < granules; g++) {
        uint8_t packet[CHANNELS * MAX_GRANULE_BYTES];
        int16_t decoded[GRANULE][CHANNELS];
        Bits out = {packet, 0, 0}, in = {packet, 0, 0};

        for (int c = 0; c < CHANNELS; c++)
            encode_granule(&encoders[c], &sound[g * GRANULE % LOOP][0] + c, CHANNELS, &out);
        flush_bits(&out);
        bytes += fwrite(packet, 1, out.next - packet, file);
        for (int c = 0; c < CHANNELS; c++)
            decode_granule(&decoders[c], &in, &decoded[0][0] + c, CHANNELS);

        for (int i = 0; i < GRANULE; i++) {
            long at = g * GRANULE + i - CODEC_DELAY;
            for (int c = 0; c < CHANNELS; c++) {
                int64_t wanted = at < 0 ? 0 : sound[at % LOOP][c], error = decoded[i][c] - wanted;
                signal += wanted * wanted;
                noise += error * error;
                checksum = checksum * 31 + (uint16_t)decoded[i][c];
            }
        }
    }
    if (fclose(file)) {
        perror(argv[2]);
        return 1;
    }
    printf("%ld granules in %ld bytes\n", granules, bytes);
    printf("signal to noise %.2f dB, checksum %08x\n", 10.0 * log10((double)signal / noise), (unsigned)checksum);
    printf("time: %.1f times real time\n", atoi(argv[1]) / ((double)clock() / CLOCKS_PER_SEC));
    return 0;
}
