/* Square matrices in compressed sparse rows. Each row's columns rise. */
#ifndef CSR_H
#define CSR_H

typedef struct {
    int rows;
    int *start;    /* rows + 1 offsets */
    int *diagonal; /* the offset of each row's own entry */
    int *column;
    double *value;
} Csr;

Csr csr_new(int rows, int capacity);
void csr_free(Csr *a);

/* y = A x */
void csr_multiply(const Csr *a, const double *x, double *y);
/* z = M^-1 r, where M is A's symmetric Gauss-Seidel preconditioner */
void csr_precondition(const Csr *a, const double *r, double *z);

#endif
