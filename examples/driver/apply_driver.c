/* Compiled at the end of network.c, so it sees `matrix` and the static `apply`. */
#include <itercomp/driver.h>

static matrix inputs, layer, outputs;

void itercomp_setup(void)
{
    const int batch = itercomp_arg("batch"), width = itercomp_arg("width");
    /* This runs before every call, so what the last one made is freed. */
    matrix_free(&inputs);
    matrix_free(&layer);
    matrix_free(&outputs);
    inputs = matrix_new(batch, width, 1);
    layer = matrix_new(width, width, 2);
    outputs = matrix_new(batch, width, 3);
}

void itercomp_run(void)
{
    apply(&inputs, &layer, &outputs);
}

void itercomp_check(void)
{
    itercomp_output_f32(outputs.data, (size_t)outputs.rows * outputs.columns);
}
