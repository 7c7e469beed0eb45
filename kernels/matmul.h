#ifndef MATMUL_H
#define MATMUL_H

/* c += a * b, for n x n matrices stored by rows. */
void matmul(int n, const double *a, const double *b, double *c);

#endif
