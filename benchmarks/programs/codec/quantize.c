#include "quantize.h"

#include <math.h>

#define SCALE_BITS 6
#define SCALES (1 << SCALE_BITS)

static float scales[SCALES]; /* 2 dB apart, rising */

void quantize_init(void)
{
    for (int i = 0; i < SCALES; i++)
        scales[i] = exp2f((i - SCALES) / 3.0f + 3.0f);
}

static float peak(const float *lines, int count)
{
    float top = 0.0f;
    for (int i = 0; i < count; i++)
        if (fabsf(lines[i]) > top)
            top = fabsf(lines[i]);
    return top;
}

static int scale_above(float value)
{
    int index = 0;
    for (int step = SCALES / 2; step; step /= 2)
        if (scales[index + step - 1] < value)
            index += step;
    return index;
}

void write_band(Bits *out, const float *lines, int count, int width)
{
    const int index = scale_above(peak(lines, count)), half = (1 << (width - 1)) - 1;
    const float gain = half / scales[index];
    put_bits(out, index, SCALE_BITS);
    for (int i = 0; i < count; i++)
        put_bits(out, (uint32_t)(lines[i] * gain + half + 0.5f), width);
}

void read_band(Bits *in, float *lines, int count, int width)
{
    const int half = (1 << (width - 1)) - 1;
    const float step = scales[get_bits(in, SCALE_BITS)] / half;
    for (int i = 0; i < count; i++)
        lines[i] = ((int)get_bits(in, width) - half) * step;
}
