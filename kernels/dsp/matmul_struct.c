#include <stdint.h>

typedef struct {
    uint16_t rows, columns;
    float *data;
} matrix;

typedef enum { MATRIX_OK, MATRIX_MISMATCH } matrix_status;

matrix_status matmul_struct(const matrix *a, const matrix *b, matrix *c)
{
    const float *row = a->data;
    float *out = c->data;
    uint16_t rows = a->rows;

    if (a->columns != b->rows || a->rows != c->rows || b->columns != c->columns)
        return MATRIX_MISMATCH;
    while (rows > 0u) {
        const float *column = b->data;
        for (uint16_t across = b->columns; across > 0u; across--) {
            const float *x = row, *y = column++;
            uint16_t left = a->columns;
            float sum = 0.0f;
            while (left--) {
                sum += *x++ * *y;
                y += b->columns;
            }
            *out++ = sum;
        }
        row += a->columns;
        rows--;
    }
    return MATRIX_OK;
}
