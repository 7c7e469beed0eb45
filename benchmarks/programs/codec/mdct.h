/* The modified discrete cosine transform of one subband, under a sine window. */
#ifndef MDCT_H
#define MDCT_H

#define LINES 18

void mdct_init(void);
void mdct(const float *block, float *lines);
/* Gives LINES samples, and keeps the block's second half in `overlap`. */
void imdct(const float *lines, float *overlap, float *out);

#endif
