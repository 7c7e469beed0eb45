/* A torch circles over a block of mixed metals. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "assemble.h"
#include "cg.h"
#include "vector.h"

static void add_torch(double *heat, int side, int step)
{
    const double cx = side * (0.5 + 0.3 * cos(0.7 * step)), cy = side * (0.5 + 0.3 * sin(0.7 * step));
    double *top = heat + (side - 1) * side * side;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            top[y * side + x] += 1000.0 * exp(-((x - cx) * (x - cx) + (y - cy) * (y - cy)) / 8.0);
}

int main(int argc, char **argv)
{
    if (argc != 3 || atoi(argv[1]) < 2 || atoi(argv[1]) > 400) {
        fprintf(stderr, "usage: %s SIDE STEPS\n", argv[0]);
        return 2;
    }
    const int side = atoi(argv[1]), steps = atoi(argv[2]);
    Csr a = assemble(side, 5.0);
    double *temperature = vector_new(a.rows), *heat = vector_new(a.rows);
    printf("%d unknowns, %d entries\n", a.rows, a.start[a.rows]);

    for (int step = 0; step < steps; step++) {
        memcpy(heat, temperature, a.rows * sizeof *heat);
        add_torch(heat, side, step);
        Convergence c = cg_solve(&a, heat, temperature, 1e-9, 500);
        printf("step %d: %d iterations, residual %.3e, norm %.17g\n", step, c.iterations, c.residual,
               sqrt(dot(a.rows, temperature, temperature)));
    }
    printf("time: %.4f s\n", (double)clock() / CLOCKS_PER_SEC);

    free(temperature);
    free(heat);
    csr_free(&a);
    return 0;
}
