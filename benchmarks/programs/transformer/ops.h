/* The layers that work on floats. */
#ifndef OPS_H
#define OPS_H

void rms_norm(float *out, const float *x, const float *gain, int n);
void softmax(float *x, int n);
void swiglu(float *gate, const float *up, int n);
void add_to(float *x, const float *y, int n);

/* Turns each pair of x by an angle, whose cosine and sine are that pair of `turns`. */
void rotate(float *x, const float *turns, int heads, int head_size);

/* One head's attention to `length` earlier positions, which lie `stride` floats apart. */
void attend(float *out, const float *query, const float *keys, const float *values,
            float *scores, int length, int head_size, int stride);

#endif
