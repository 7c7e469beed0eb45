/* The corpus's kernels as OpenBLAS calls, with the kernels' own signatures. */
#include <cblas.h>
#include <stddef.h>

#define ROWS CblasRowMajor
#define PLAIN CblasNoTrans

__attribute__((constructor)) static void use_one_thread(void)
{
    scipy_openblas_set_num_threads(1);
}

void matmul(int n, const double *a, const double *b, double *c)
{
    scipy_cblas_dgemm(ROWS, PLAIN, PLAIN, n, n, n, 1, a, n, b, n, 1, c, n);
}

void gemm(size_t m, size_t n, size_t k, float alpha, const float *a, const float *b, float beta,
          float *c)
{
    scipy_cblas_sgemm(ROWS, PLAIN, PLAIN, m, n, k, alpha, a, k, b, n, beta, c, n);
}

void rank_k(int n, int k, const double *a, double *c)
{
    scipy_cblas_dsyrk(ROWS, CblasLower, PLAIN, n, k, 1, a, k, 1, c, n);
}

void rank_2k(int n, int k, const double *a, const double *b, double *c)
{
    scipy_cblas_dsyr2k(ROWS, CblasLower, PLAIN, n, k, 1, a, k, b, k, 1, c, n);
}

void symmetric_product(int n, const double *s, const double *b, double *c)
{
    scipy_cblas_dsymm(ROWS, CblasLeft, CblasLower, n, n, 1, s, n, b, n, 0, c, n);
}

void triangular_product(size_t n, const double *u, double *b)
{
    scipy_cblas_dtrmm(ROWS, CblasLeft, CblasUpper, PLAIN, CblasNonUnit, n, n, 1, u, n, b, n);
}

void change_basis(int n, const double *q, const double *a, double *aq, double *out)
{
    scipy_cblas_dgemm(ROWS, PLAIN, PLAIN, n, n, n, 1, a, n, q, n, 0, aq, n);
    scipy_cblas_dgemm(ROWS, CblasTrans, PLAIN, n, n, n, 1, q, n, aq, n, 0, out, n);
}

void normal_product(int m, int n, const double *a, const double *x, double *ax, double *y)
{
    scipy_cblas_dgemv(ROWS, PLAIN, m, n, 1, a, n, x, 1, 0, ax, 1);
    scipy_cblas_dgemv(ROWS, CblasTrans, m, n, 1, a, n, ax, 1, 0, y, 1);
}

void matvec_pair(size_t n, const float *a, const float *x, const float *y, float *right, float *left)
{
    scipy_cblas_sgemv(ROWS, PLAIN, n, n, 1, a, n, x, 1, 0, right, 1);
    scipy_cblas_sgemv(ROWS, CblasTrans, n, n, 1, a, n, y, 1, 0, left, 1);
}

void solve_many(int n, int m, const double *l, double *b)
{
    scipy_cblas_dtrsm(ROWS, CblasLeft, CblasLower, PLAIN, CblasNonUnit, n, m, 1, l, n, b, m);
}

void back_substitute(int n, const float *u, const float *b, float *x)
{
    scipy_cblas_scopy(n, b, 1, x, 1);
    scipy_cblas_strsv(ROWS, CblasUpper, PLAIN, CblasNonUnit, n, u, n, x, 1);
}

void scipy_dpotrf_(const char *triangle, const int *n, double *a, const int *lda, int *info, size_t);

void cholesky(int n, double *a)
{
    int info;
    scipy_dpotrf_("U", &n, a, &n, &info, 1); /* Fortran's upper triangle is C's lower one */
}
