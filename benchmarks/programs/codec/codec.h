/* A transform codec: 32 subbands, each split again by an MDCT of 18 lines. */
#ifndef CODEC_H
#define CODEC_H

#include <stdint.h>

#include "bits.h"
#include "filterbank.h"
#include "mdct.h"

#define GRANULE (BANDS * LINES)
#define MAX_GRANULE_BYTES (8 * GRANULE)
/* From a sample going in to its coming out. */
#define CODEC_DELAY (GRANULE + TAPS - BANDS)

/* Each of these serves one channel, and starts as zeros. */
typedef struct {
    Analysis filterbank;
    float blocks[BANDS][2 * LINES];
} Encoder;

typedef struct {
    Synthesis filterbank;
    float overlap[BANDS][LINES];
} Decoder;

void codec_init(void);
/* Samples lie `stride` apart. */
void encode_granule(Encoder *encoder, const int16_t *pcm, int stride, Bits *out);
void decode_granule(Decoder *decoder, Bits *in, int16_t *pcm, int stride);

#endif
