#include <stdint.h>

/* Frames of Q15 samples become one row of floats a channel. */
void deinterleave(const int16_t *in, float *out, uint32_t frames, uint32_t channels)
{
    for (uint32_t frame = 0; frame < frames; frame++) {
        float *sample = out + frame;
        for (uint32_t left = channels; left--; sample += frames)
            *sample = (float)*in++ * (1.0f / 32768.0f);
    }
}
