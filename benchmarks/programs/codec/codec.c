#include "codec.h"

#include <string.h>

#include "quantize.h"

static const uint8_t WIDTHS[BANDS] = {10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 4, 4, 3, 3, 3, 3,
                                      3,  3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};

void codec_init(void)
{
    filterbank_init();
    mdct_init();
    quantize_init();
}

static int16_t to_pcm(float sample)
{
    float scaled = sample * 32768.0f;
    if (scaled >= 32767.0f)
        return INT16_MAX;
    if (scaled <= -32768.0f)
        return INT16_MIN;
    return (int16_t)(scaled < 0.0f ? scaled - 0.5f : scaled + 0.5f);
}

void encode_granule(Encoder *encoder, const int16_t *pcm, int stride, Bits *out)
{
    for (int slot = 0; slot < LINES; slot++) {
        float samples[BANDS], subbands[BANDS];
        for (int i = 0; i < BANDS; i++)
            samples[i] = pcm[(slot * BANDS + i) * stride] / 32768.0f;
        analyse(&encoder->filterbank, samples, subbands);
        for (int band = 0; band < BANDS; band++)
            encoder->blocks[band][LINES + slot] = subbands[band];
    }
    for (int band = 0; band < BANDS; band++) {
        float lines[LINES], *block = encoder->blocks[band];
        mdct(block, lines);
        memcpy(block, block + LINES, sizeof lines);
        write_band(out, lines, LINES, WIDTHS[band]);
    }
}

void decode_granule(Decoder *decoder, Bits *in, int16_t *pcm, int stride)
{
    float slots[BANDS][LINES];
    for (int band = 0; band < BANDS; band++) {
        float lines[LINES];
        read_band(in, lines, LINES, WIDTHS[band]);
        imdct(lines, decoder->overlap[band], slots[band]);
    }
    for (int slot = 0; slot < LINES; slot++) {
        float subbands[BANDS], samples[BANDS];
        for (int band = 0; band < BANDS; band++)
            subbands[band] = slots[band][slot];
        synthesise(&decoder->filterbank, subbands, samples);
        for (int i = 0; i < BANDS; i++)
            pcm[(slot * BANDS + i) * stride] = to_pcm(samples[i]);
    }
}
