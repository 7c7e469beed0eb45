#ifndef VECTOR_H
#define VECTOR_H

double *vector_new(int n);
double dot(int n, const double *x, const double *y);
/* y = a x + b y */
void axpby(int n, double a, const double *x, double b, double *y);

#endif
