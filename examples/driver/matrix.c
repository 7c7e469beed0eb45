#include "matrix.h"
#include <stdlib.h>

matrix matrix_new(int rows, int columns, unsigned seed)
{
    const matrix m = {rows, columns, malloc(sizeof(float) * rows * columns)};
    if (!m.data)
        abort();
    for (int i = 0; i < rows * columns; i++) {
        seed = seed * 1664525u + 1013904223u;
        m.data[i] = (float)(seed >> 28) - 8;
    }
    return m;
}

void matrix_free(matrix *m)
{
    free(m->data);
    m->data = NULL;
}
