/* Matrices of int8, with one scale for each group of values in a row. */
#ifndef QUANT_H
#define QUANT_H

#include <stdint.h>

typedef struct {
    int rows, cols;
    int group;
    int8_t *values; /* rows x cols */
    float *scales;  /* rows x cols / group */
} QMatrix;

QMatrix qmatrix_new(int rows, int cols, int group);
void qmatrix_free(QMatrix *m);

/* Fills m with rows x cols floats. */
void quantize(QMatrix *m, const float *x);
void dequantize_row(float *out, const QMatrix *m, int row);

/* out[t][i] is row t of x times row i of w. */
void linear(float *out, const QMatrix *x, const QMatrix *w);

#endif
