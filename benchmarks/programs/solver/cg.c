#include "cg.h"

#include <math.h>
#include <stdlib.h>

#include "vector.h"

Convergence cg_solve(const Csr *a, const double *b, double *x, double tolerance, int most_iterations)
{
    const int n = a->rows;
    const double scale = sqrt(dot(n, b, b));
    double *r = vector_new(n), *z = vector_new(n), *p = vector_new(n), *q = vector_new(n);
    double rho = 1.0;
    Convergence result = {0, 0.0};

    csr_multiply(a, x, r);
    axpby(n, 1.0, b, -1.0, r);
    while ((result.residual = sqrt(dot(n, r, r)) / scale) > tolerance && result.iterations < most_iterations) {
        csr_precondition(a, r, z);
        double previous = rho;
        rho = dot(n, r, z);
        axpby(n, 1.0, z, result.iterations ? rho / previous : 0.0, p);
        csr_multiply(a, p, q);
        double alpha = rho / dot(n, p, q);
        axpby(n, alpha, p, 1.0, x);
        axpby(n, -alpha, q, 1.0, r);
        result.iterations++;
    }
    free(r);
    free(z);
    free(p);
    free(q);
    return result;
}
