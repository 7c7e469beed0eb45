#ifndef MATRIX_H
#define MATRIX_H

typedef struct {
    int rows, columns;
    float *data;
} matrix;

/* Filled with small whole numbers that depend on `seed` alone. */
matrix matrix_new(int rows, int columns, unsigned seed);
void matrix_free(matrix *m);

#endif
