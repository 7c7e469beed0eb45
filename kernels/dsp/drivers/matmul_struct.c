#include <itercomp/driver.h>
#include <stdlib.h>

static matrix left, right, product;

static void fill(matrix *square, uint16_t n, unsigned period)
{
    free(square->data);
    *square = (matrix){n, n, malloc(sizeof(float) * n * n)};
    for (uint32_t i = 0; i < (uint32_t)n * n; i++)
        square->data[i] = (float)(i % period) / (float)period - 0.5f;
}

void itercomp_setup(void)
{
    const uint16_t n = (uint16_t)itercomp_arg("n");
    fill(&left, n, 17);
    fill(&right, n, 29);
    fill(&product, n, 1);
}

void itercomp_run(void)
{
    matmul_struct(&left, &right, &product);
}

void itercomp_check(void)
{
    itercomp_output_f32(product.data, (size_t)product.rows * product.columns);
}
