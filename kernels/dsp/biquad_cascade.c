#include <stdint.h>

/* Second-order sections in transposed direct form II, in place.
   A section has two words of state, and the coefficients b0, b1, b2, k1 and k2.
   The last two are reflection coefficients: between -1 and 1, they keep it stable. */
void biquad_cascade(const float *coefficients, float *state, float *samples, uint32_t count,
                    uint8_t stages)
{
    while (stages--) {
        const float b0 = *coefficients++, b1 = *coefficients++, b2 = *coefficients++;
        const float k1 = *coefficients++, k2 = *coefficients++;
        const float a1 = -k1 * (1.0f + k2), a2 = -k2;
        float d1 = state[0], d2 = state[1];
        float *sample = samples;
        for (uint32_t left = count; left > 0u; left--) {
            const float x = *sample, y = b0 * x + d1;
            d1 = b1 * x + a1 * y + d2;
            d2 = b2 * x + a2 * y;
            *sample++ = y;
        }
        *state++ = d1;
        *state++ = d2;
    }
}
