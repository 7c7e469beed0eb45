/* Gives a pointer-style multiply the signature of the indexed one, so that all can race. */
#include SOURCE

void matmul_indexed(float *a, float *b, float *c, int rows, int inner, int columns)
{
#ifdef matmul_struct
    const matrix left = {rows, inner, a}, right = {inner, columns, b};
    matmul_struct(&left, &right, &(matrix){rows, columns, c});
#else
    matmul_walk(a, b, c, rows, inner, columns);
#endif
}
