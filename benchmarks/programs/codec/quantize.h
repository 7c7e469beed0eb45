/* A band is coded as the index of its scale, and `width` bits for each line. */
#ifndef QUANTIZE_H
#define QUANTIZE_H

#include "bits.h"

void quantize_init(void);
void write_band(Bits *out, const float *lines, int count, int width);
void read_band(Bits *in, float *lines, int count, int width);

#endif
