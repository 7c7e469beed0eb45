/* One layer of a neural network. Its inputs are structs, which no tuner can make up. */
#include "matrix.h"
#include <stdio.h>

static void apply(const matrix *in, const matrix *weights, matrix *out)
{
    float *result = out->data;
    for (int i = 0; i < in->rows; i++)
        for (int j = 0; j < weights->columns; j++) {
            const float *x = in->data + i * in->columns, *w = weights->data + j;
            float sum = 0;
            for (int k = in->columns; k > 0; k--, w += weights->columns)
                sum += *x++ * *w;
            *result++ = sum > 0 ? sum : 0;
        }
}

int main(void)
{
    matrix in = matrix_new(45, 150, 1), weights = matrix_new(150, 70, 2), out = matrix_new(45, 70, 3);
    apply(&in, &weights, &out);
    double total = 0;
    for (int i = 0; i < out.rows * out.columns; i++)
        total += out.data[i] * (i % 7);
    printf("%.0f\n", total);
    matrix_free(&in);
    matrix_free(&weights);
    matrix_free(&out);
    return 0;
}
