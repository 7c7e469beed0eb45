/* Preconditioned conjugate gradients. */
#ifndef CG_H
#define CG_H

#include "csr.h"

typedef struct {
    int iterations;
    double residual; /* relative to b */
} Convergence;

/* x holds a first guess. */
Convergence cg_solve(const Csr *a, const double *b, double *x, double tolerance, int most_iterations);

#endif
